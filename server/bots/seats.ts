// The bots of one match.
import { HostedBot, hostBot, type FaultHandler } from '../../bots/host/hosted-bot';
import { BUILT_IN_BOTS } from '../../bots/host/node/built-in';
import type { Action } from '../../game/engine/actions';
import type { GameEvent } from '../../game/engine/events';
import type { Seat, State } from '../../game/engine/state';
import { borrowView, defaultAction, type SeatView } from '../../game/engine/view';
import { messageOf } from '../../game/errors';
import { randomSeed } from '../../game/random/seed';
import type { Services } from '../services';

export function reportFault(
  { metrics, log }: Services,
  source: { readonly match: string; readonly seat: Seat; readonly bot: string },
  fault: string,
): void {
  metrics.botFaults.inc();
  log.warn({ ...source, fault }, 'a bot made a fault');
}

interface BotSeat {
  readonly bot: HostedBot;
  /** The number of the match's events that the bot has received. */
  eventsSent: number;
}

export class MatchBots {
  /** Independent of the match's key, so that it leaks nothing about the walls. */
  private readonly seed = randomSeed();
  private readonly seats = new Map<Seat, BotSeat>();
  /** All events of the match. Loaded when a bot that observes events first needs them. */
  private events: Promise<GameEvent[]> | null = null;
  private isReleased = false;

  constructor(
    private readonly matchId: string,
    private readonly services: Services,
    private readonly readHistory: () => Promise<GameEvent[]>,
  ) {}

  /** Always returns a legal action: the default action if the bot fails. */
  async decide(state: State, seat: Seat, name: string): Promise<Action> {
    const view = borrowView(state, seat);
    const report = (fault: string): void =>
      reportFault(this.services, { match: this.matchId, seat, bot: name }, fault);
    if (this.isReleased) return defaultAction(view);
    try {
      if (!this.seats.has(seat)) {
        this.seats.set(seat, { bot: this.createBot(view, name, report), eventsSent: 0 });
      }
    } catch (error) {
      report(messageOf(error));
      return defaultAction(view);
    }
    const seated = this.seats.get(seat)!;
    await this.sendNewEvents(seated);
    return this.isReleased ? defaultAction(view) : seated.bot.decide(view);
  }

  observe(latest: readonly GameEvent[]): void {
    this.events &&= this.events.then((events) => {
      events.push(...latest);
      return events;
    });
  }

  release(): void {
    this.isReleased = true;
    // Send the final events first, so that the bot sees how the match ended.
    for (const seated of this.seats.values()) {
      void this.sendNewEvents(seated).then(() => seated.bot.dispose());
    }
    this.seats.clear();
  }

  private createBot(
    { seat, table }: SeatView,
    name: string,
    report: (fault: string) => void,
  ): HostedBot {
    const seating = { rules: table.rules, seed: this.seed, seat, onFault: report };
    const onFault: FaultHandler = ({ message }) => report(message);
    const runner = this.services.botRegistry.runnerFor(name);
    if (runner) return new HostedBot(runner.seat(seating), seat, onFault);
    if (!Object.hasOwn(BUILT_IN_BOTS, name)) {
      throw new Error('this server no longer offers the bot');
    }
    return hostBot({ Bot: BUILT_IN_BOTS[name] }, seating, onFault);
  }

  private async sendNewEvents(seated: BotSeat): Promise<void> {
    if (!seated.bot.observesEvents) return;
    // If the log cannot be read, a bot can still play from its view.
    const events = await (this.events ??= this.readHistory().catch(() => []));
    while (seated.eventsSent < events.length) {
      void seated.bot.sendEvent(events[seated.eventsSent++]);
    }
  }
}
