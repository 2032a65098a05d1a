// Runs one of the operator's mjai programs, for all its seats. Its adapter only waits, and keeps
// its own time limits, so unlike other offered bots it needs no thread and no queue.
import { loadActor } from '../../arena/seat/node/load-actor';
import { seatBot, type Actor, type SeatedBot } from '../../arena/seat/seated-bot';
import type { Choice, Seating } from '../../bots/riichi-bot';
import { InputError } from '../../game/errors';
import { PRESETS } from '../../game/rules/presets';
import type { OfferedBot, Question, Untold } from './offered';

interface Seated {
  readonly bot: SeatedBot;
  told: number;
}

export class BotPrograms implements OfferedBot {
  private readonly seats = new Map<string, Seated>();
  private readonly leaving = new Set<Promise<void>>();
  private actor: Actor | undefined;

  constructor(
    private readonly text: string,
    private readonly mostSeats: number,
  ) {}

  async check(): Promise<void> {
    this.actor = await loadActor(this.text, PRESETS.tenhou);
  }

  async decide({ key, seed, view, untold, onFault }: Question): Promise<Choice> {
    if (!this.seats.has(key)) {
      this.seat(key, seed, { rules: view.table.rules, seat: view.seat, onFault });
    }
    const seated = this.seats.get(key)!;
    this.tell(seated, untold);
    return seated.bot.decide(view);
  }

  release(key: string, untold: Untold): void {
    const seated = this.seats.get(key);
    if (!seated) return;
    this.seats.delete(key);
    this.tell(seated, untold);
    const left: Promise<void> = Promise.resolve(seated.bot.dispose?.()).then(
      () => void this.leaving.delete(left),
    );
    this.leaving.add(left);
  }

  async close(): Promise<void> {
    for (const key of this.seats.keys()) this.release(key, () => []);
    await Promise.all(this.leaving);
  }

  private seat(key: string, seed: string, { rules, seat, onFault }: Seating): void {
    if (this.seats.size >= this.mostSeats) {
      throw new InputError(`the bot already plays in ${this.mostSeats} seats`);
    }
    this.seats.set(key, { bot: seatBot(this.actor!, rules, seed, seat, onFault), told: 0 });
  }

  private tell(seated: Seated, untold: Untold): void {
    const events = untold(seated.told);
    seated.told += events.length;
    for (const event of events) seated.bot.observe?.(event);
  }
}
