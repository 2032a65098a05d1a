// The bots of one match.
import { BUILT_IN_BOTS } from '../../bots/built-in';
import { HostedBot, hostBot, type FaultPolicy } from '../../bots/host/hosted-bot';
import type { Action } from '../../game/engine/actions';
import type { GameEvent } from '../../game/engine/events';
import type { Seat, State } from '../../game/engine/state';
import { borrowView, defaultAction, type SeatView } from '../../game/engine/view';
import { messageOf } from '../../game/errors';
import { randomSeed } from '../../game/random/seed';
import type { Services } from '../services';

export function reportFault(
  { metrics, log }: Services,
  place: { readonly match: string; readonly seat: Seat; readonly bot: string },
  fault: string,
): void {
  metrics.botFaults.inc();
  log.warn({ ...place, fault }, 'a bot made a fault');
}

interface BotSeat {
  readonly bot: HostedBot;
  /** How many of the match's events it has heard. */
  told: number;
}

export class BotSeats {
  /** Unrelated to the walls, so that it tells nothing of them. */
  private readonly seed = randomSeed();
  private readonly seats = new Map<Seat, BotSeat>();
  /** The whole match so far, from when a bot that listens first needs it. */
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
    const report = (fault: string): void =>
      reportFault(this.services, { match: this.matchId, seat, bot: name }, fault);
    if (this.isReleased) return defaultAction(view);
    try {
      if (!this.seats.has(seat)) {
        this.seats.set(seat, { bot: this.host(view, name, report), told: 0 });
      }
    } catch (error) {
      report(messageOf(error));
      return defaultAction(view);
    }
    const seated = this.seats.get(seat)!;
    await this.catchUp(seated);
    return this.isReleased ? defaultAction(view) : seated.bot.decide(view);
  }

  isSlow(name: string | undefined): boolean {
    return name !== undefined && this.services.roster.isSlow(name);
  }

  observe(latest: readonly GameEvent[]): void {
    this.events &&= this.events.then((events) => {
      events.push(...latest);
      return events;
    });
  }

  release(): void {
    this.isReleased = true;
    // With the last events, a bot learns how the match ended.
    for (const seated of this.seats.values()) {
      void this.catchUp(seated).then(() => seated.bot.dispose());
    }
    this.seats.clear();
  }

  private host(
    { seat, table }: SeatView,
    name: string,
    report: (fault: string) => void,
  ): HostedBot {
    const seating = { rules: table.rules, seed: this.seed, seat, onFault: report };
    const onFault: FaultPolicy = ({ message }) => report(message);
    const offered = this.services.roster.offeredAs(name);
    if (offered) return new HostedBot(offered.seat(seating), seat, onFault);
    if (!Object.hasOwn(BUILT_IN_BOTS, name)) {
      throw new Error('this server no longer offers the bot');
    }
    return hostBot({ Bot: BUILT_IN_BOTS[name] }, seating, onFault);
  }

  private async catchUp(seated: BotSeat): Promise<void> {
    if (!seated.bot.listens) return;
    // Without its history a bot can still play from its view.
    const events = await (this.events ??= this.readHistory().catch(() => []));
    while (seated.told < events.length) void seated.bot.tell(events[seated.told++]);
  }
}
