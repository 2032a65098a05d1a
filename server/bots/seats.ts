// The bots of one match.
import { seatBot, type SeatedBot } from '../../arena/seat/seated-bot';
import { BUILT_IN_BOTS } from '../../bots/built-in';
import { actionOfChoice, type Choice } from '../../bots/riichi-bot';
import type { Action } from '../../game/engine/actions';
import { eventFor, type GameEvent } from '../../game/engine/events';
import type { Seat, State } from '../../game/engine/state';
import { borrowView, defaultAction, whyIllegal, type SeatView } from '../../game/engine/view';
import { messageOf } from '../../game/errors';
import { randomSeed } from '../../game/random/seed';
import type { Services } from '../services';
import type { OfferedBot, Untold } from './offered';

export function reportFault(
  { metrics, log }: Services,
  place: { readonly match: string; readonly seat: Seat; readonly bot: string },
  fault: string,
): void {
  metrics.botFaults.inc();
  log.warn({ ...place, fault }, 'a bot made a fault');
}

export class BotSeats {
  /** Unrelated to the walls, so that it tells nothing of them. */
  private readonly seed = randomSeed();
  /** The bots that run on the server's own thread. */
  private readonly builtIn = new Map<Seat, SeatedBot>();
  private readonly releases = new Map<Seat, () => void>();
  /** The whole match so far, from when an offered bot first needs it. */
  private events: Promise<GameEvent[]> | null = null;
  private isReleased = false;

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
      reportFault(this.services, { match: this.matchId, seat, bot: name }, messageOf(error));
      return defaultAction(view);
    }
  }

  isSlow(name: string | undefined): boolean {
    return name !== undefined && this.services.roster.offeredAs(name) !== undefined;
  }

  observe(latest: readonly GameEvent[]): void {
    this.events &&= this.events.then((events) => {
      events.push(...latest);
      return events;
    });
  }

  release(): void {
    this.isReleased = true;
    // This waits for the last events, with which a bot learns how the match ended.
    void this.events?.then(() => this.releases.forEach((release) => release()));
  }

  private async ask(view: SeatView, name: string): Promise<Choice> {
    const offered = this.services.roster.offeredAs(name);
    return offered ? this.askOffered(view, name, offered) : this.builtInAt(view, name).decide(view);
  }

  private builtInAt({ seat, table }: SeatView, name: string): SeatedBot {
    if (!Object.hasOwn(BUILT_IN_BOTS, name)) {
      throw new Error('this server no longer offers the bot');
    }
    if (!this.builtIn.has(seat)) {
      this.builtIn.set(seat, seatBot({ Bot: BUILT_IN_BOTS[name] }, table.rules, this.seed, seat));
    }
    return this.builtIn.get(seat)!;
  }

  private async askOffered(view: SeatView, name: string, offered: OfferedBot): Promise<Choice> {
    const { seat } = view;
    const key = `${this.matchId}/${seat}`;
    // Without its history a bot can still play from its view.
    const events = await (this.events ??= this.readHistory().catch(() => []));
    if (this.isReleased) throw new Error('the match has closed');
    const untold: Untold = (told) => events.slice(told).map((event) => eventFor(event, seat));
    const onFault = (fault: string): void =>
      reportFault(this.services, { match: this.matchId, seat, bot: name }, fault);
    this.releases.set(seat, () => offered.release(key, untold));
    return offered.decide({ key, seed: this.seed, view, untold, onFault });
  }
}
