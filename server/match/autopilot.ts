// Says when the server acts for a seat, and what it then plays. The room makes the moves.
// Times are in milliseconds, on the scale of `performance.now()`.
import type { Action } from '../../game/engine/actions';
import { waitingSeats } from '../../game/engine/engine';
import type { Claim, Seat, State } from '../../game/engine/state';
import { borrowView, defaultAction, hasChoice } from '../../game/engine/view';
import { isPerson } from '../../protocol/lobby';
import { isAsked } from '../bgio/snapshots';
import type { BotSeats } from '../bots/seats';
import type { Limits } from '../settings';
import { seatsIn, type MatchData, type StoredState } from '../storage/stored';
import type { Audience } from './audience';
import { timeLeft } from './clocks';
import { pauseFor } from './pauses';

/** What the autopilot reads of its room. */
interface RoomView {
  readonly state: StoredState;
  readonly match: MatchData;
  readonly audience: Audience;
}

export class Autopilot {
  private openedAt = 0;
  private pause = 0;
  private botChoices = new Map<Seat, Action>();
  /** From when a seat that is not connected is played for. */
  private readonly absentFrom = new Map<Seat, number>();
  /** Whether the match has people, and none of them is connected. */
  private isDeserted = false;
  /** Since when the match and its clocks have stood still for them. */
  private stoppedAt: number | null = null;

  constructor(
    private readonly room: RoomView,
    private readonly bots: BotSeats,
    private readonly limits: Limits,
  ) {}

  /** How long the current decision has been open. */
  get elapsed(): number {
    return (this.stoppedAt ?? performance.now()) - this.openedAt;
  }

  /** The least time before the server acts in the decision that `G` has just reached. */
  drawPause(G: State): number {
    const { match, audience } = this.room;
    const asked = waitingSeats(G);
    return pauseFor(G.table.step, match.setupData, {
      peopleAsked: asked.filter((seat) => audience.at(seat).length > 0).length,
      isSlowBotAsked: asked.some((seat) => this.bots.isSlow(match.setupData.bots[seat])),
      onlookers: audience.size,
    });
  }

  /** Starts the clocks of a new decision. Gives a promise for each bot that it sets thinking. */
  openDecision(pause: number): Promise<void>[] {
    const { state, match } = this.room;
    // A map for each decision, so that a late answer lands in one that nobody reads.
    const choices = new Map<Seat, Action>();
    this.botChoices = choices;
    this.openedAt = this.stoppedAt ?? performance.now();
    this.pause = pause;
    return waitingSeats(state.G)
      .filter((seat) => this.isBotWithChoice(seat))
      .map(async (seat) => {
        choices.set(seat, await this.bots.decide(state.G, seat, match.setupData.bots[seat]!));
      });
  }

  /** Gives a seat's player so long to connect before they are played for. */
  waitFor(seat: Seat, seconds: number): void {
    this.absentFrom.set(seat, performance.now() + 1000 * seconds);
  }

  /** Stops the match when its last person goes, and sets it going when the first comes back. */
  countPeople(): void {
    const { match, audience } = this.room;
    const people = seatsIn(match).filter(isPerson);
    const isDeserted = people.length > 0 && people.every(({ id }) => audience.at(id).length === 0);
    if (isDeserted && !this.isDeserted) this.stoppedAt = performance.now();
    this.isDeserted = isDeserted;
    if (isDeserted || this.stoppedAt === null) return;
    // Those who lost their connection together do not get it back in the same second.
    for (const [seat, from] of this.absentFrom) {
      if (from > this.stoppedAt) this.waitFor(seat, this.limits.connectGraceSeconds);
    }
    this.goOn();
  }

  get isStopped(): boolean {
    return this.stoppedAt !== null;
  }

  /** Infinity while there are only people without a clock, or thinking bots, to wait for. */
  nextMoveAt(): number {
    if (this.stoppedAt !== null) return this.stoppedAt + 1000 * this.limits.waitingRoomSeconds;
    return Math.min(...waitingSeats(this.room.state.G).map((seat) => this.dueAt(seat)));
  }

  dueMoves(): Claim[] {
    const { G } = this.room.state;
    const now = performance.now();
    if (this.isStopped && now < this.nextMoveAt()) return [];
    this.goOn();
    return waitingSeats(G)
      .filter((seat) => this.dueAt(seat) <= now)
      .map((seat) => ({
        seat,
        action: this.botChoices.get(seat) ?? defaultAction(borrowView(G, seat)),
      }));
  }

  private goOn(): void {
    if (this.stoppedAt !== null) this.openedAt += performance.now() - this.stoppedAt;
    this.stoppedAt = null;
  }

  private isBotWithChoice(seat: Seat): boolean {
    const { state, match } = this.room;
    return match.players[seat].isBot === true && hasChoice(borrowView(state.G, seat));
  }

  private dueAt(seat: Seat): number {
    const { state, match, audience } = this.room;
    const afterPause = this.openedAt + this.pause;
    if (this.isBotWithChoice(seat)) return this.botChoices.has(seat) ? afterPause : Infinity;
    if (match.players[seat].isBot || !isAsked(state.G, seat)) return afterPause;

    const time = timeLeft(state, match, seat, 0);
    const expiry = time ? this.openedAt + time.turnMs + time.bankMs : Infinity;
    if (audience.at(seat).length > 0) return expiry;
    return Math.min(expiry, Math.max(afterPause, this.absentFrom.get(seat) ?? 0));
  }
}
