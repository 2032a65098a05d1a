// The bots of one match.
import { seatBot, type SeatedBot } from '../../bots/arena/seated-bot';
import { BUILT_IN_BOTS } from '../../bots/built-in';
import { actionOfChoice, type Choice } from '../../bots/riichi-bot';
import type { Action } from '../../game/engine/actions';
import { eventFor, type GameEvent } from '../../game/engine/events';
import type { Seat, State } from '../../game/engine/state';
import { borrowView, defaultAction, whyIllegal, type SeatView } from '../../game/engine/view';
import { messageOf } from '../../game/errors';
import { randomSeed } from '../../game/random/seed';
import type { Services } from '../match/room';

export class BotSeats {
  /** Unrelated to the walls, so that it tells nothing of them. */
  private readonly seed = randomSeed();
  private readonly light = new Map<Seat, SeatedBot>();
  private readonly releases = new Map<Seat, () => void>();
  /** The whole match so far, from when a bot on a thread first needs it. */
  private events: Promise<GameEvent[]> | null = null;

  constructor(
    private readonly matchId: string,
    private readonly services: Services,
    private readonly readHistory: () => Promise<GameEvent[]>,
  ) {}

  /** Always gives a legal action: the default one, if the bot fails. */
  async decide(state: State, seat: Seat, name: string): Promise<Action> {
    const view = borrowView(state, seat);
    try {
      const action = actionOfChoice(await this.ask(view, name));
      const refusal = whyIllegal(view, action);
      if (refusal) throw new Error(refusal.message);
      return action;
    } catch (error) {
      this.services.metrics.botFaults.inc();
      this.services.log.warn(
        { match: this.matchId, seat, bot: name, fault: messageOf(error) },
        'a bot made a fault',
      );
      return defaultAction(view);
    }
  }

  isSlow(name: string | undefined): boolean {
    return name !== undefined && this.services.roster.threadOf(name) !== undefined;
  }

  observe(latest: readonly GameEvent[]): void {
    this.events &&= this.events.then((events) => (events.push(...latest), events));
  }

  release(): void {
    for (const release of this.releases.values()) release();
  }

  private async ask(view: SeatView, name: string): Promise<Choice> {
    const { seat, table } = view;
    const thread = this.services.roster.threadOf(name);
    if (!thread) {
      if (!Object.hasOwn(BUILT_IN_BOTS, name))
        throw new Error('this server no longer offers the bot');
      if (!this.light.has(seat))
        this.light.set(seat, seatBot({ Bot: BUILT_IN_BOTS[name] }, table.rules, this.seed, seat));
      return this.light.get(seat)!.decide(view);
    }

    const key = `${this.matchId}/${seat}`;
    this.releases.set(seat, () => thread.release(key));
    // Without its history a bot can still play from its view.
    const events = await (this.events ??= this.readHistory().catch(() => []));
    return thread.decide(key, this.seed, view, (told) =>
      events.slice(told).map((event) => eventFor(event, seat)),
    );
  }
}
