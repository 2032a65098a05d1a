// Runs one of the operator's mjai programs, for all its seats. Its adapter only waits, and keeps
// its own time limits, so unlike other offered bots it needs no thread and no queue.
import { seatBot, type Actor, type SeatedBot } from '../../bots/host/actor';
import { loadActor } from '../../bots/host/node/load-actor';
import type { Seating } from '../../bots/riichi-bot';
import { InputError } from '../../game/errors';
import { PRESETS } from '../../game/rules/presets';

export class BotPrograms {
  private readonly playing = new Set<SeatedBot>();
  private readonly leaving = new Set<Promise<void>>();
  private actor: Actor | undefined;

  constructor(
    private readonly text: string,
    private readonly mostSeats: number,
  ) {}

  async check(): Promise<void> {
    this.actor = await loadActor(this.text, PRESETS.tenhou);
  }

  seat(seating: Seating): SeatedBot {
    if (this.playing.size >= this.mostSeats) {
      throw new InputError(`the bot already plays in ${this.mostSeats} seats`);
    }
    const bot = seatBot(this.actor!, seating);
    this.playing.add(bot);
    return {
      decide: (view) => bot.decide(view),
      observe: (event) => bot.observe?.(event),
      dispose: () => this.release(bot),
    };
  }

  async close(): Promise<void> {
    for (const bot of this.playing) void this.release(bot);
    await Promise.all(this.leaving);
  }

  private async release(bot: SeatedBot): Promise<void> {
    if (!this.playing.delete(bot)) return;
    const left = Promise.resolve(bot.dispose?.());
    this.leaving.add(left);
    await left.finally(() => this.leaving.delete(left));
  }
}
