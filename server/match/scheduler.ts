// Decides when the server moves for a seat (a bot, an expired clock or an absent player), and which
// action it plays. Room applies the moves. Times are in milliseconds of `performance.now()`.
import { randomInt } from 'node:crypto';
import type { Action } from '../../game/engine/actions';
import { waitingSeats } from '../../game/engine/engine';
import type { Claim, Seat, State, Step } from '../../game/engine/state';
import { borrowView, defaultAction, hasChoice } from '../../game/engine/view';
import { isPerson, type MatchSetup } from '../../protocol/lobby';
import { needsInput } from '../bgio/snapshots';
import type { MatchBots } from '../bots/seats';
import type { Services } from '../services';
import { getSeats, hasStarted, type MatchData, type StoredState } from '../storage/match-data';
import { timeLeft } from './clocks';
import type { Subscribers } from './subscribers';

/**
 * A pause after a discard would reveal that someone can call it, so the server adds decoy pauses.
 * They are about as frequent as real chances to call, and last about as long as declining one.
 */
const DECOY_CHANCE = 0.2;
/** "In bot delays" means in multiples of the match's `botDelayMs`. */
const MEAN_DECOY_IN_BOT_DELAYS = 3;
const MAX_UNTIMED_DECOY_MILLISECONDS = 30_000;

const RESULT_PAUSE_IN_BOT_DELAYS = 8;

/** A number in [0, 1) from a cryptographic generator, so that decoys cannot be predicted. */
export const secureRandom = (): number => randomInt(2 ** 32) / 2 ** 32;

interface Participants {
  /** The number of connected players that the step is waiting for. */
  readonly activePlayers: number;
  /** Whether the step is waiting for a bot with a noticeable thinking time. */
  readonly isSlowBotActive: boolean;
  /** The number of connected players and spectators. */
  readonly connections: number;
}

/** Samples the minimum delay before the server moves in a step. It never depends on a hand. */
export function samplePause(
  step: Step,
  { botDelayMs, clock }: MatchSetup,
  { activePlayers, isSlowBotActive, connections }: Participants,
  random = secureRandom,
): number {
  if (step === 'turn') return botDelayMs;
  if (step === 'settlement') {
    return activePlayers > 0 ? 0 : RESULT_PAUSE_IN_BOT_DELAYS * botDelayMs;
  }

  // Timing leaks information only if one participant can cause a delay and another can observe it.
  const couldLeak = isSlowBotActive ? connections > 0 : activePlayers > 0 && connections > 1;
  if (step !== 'callWindow' || !couldLeak || random() >= DECOY_CHANCE) return 0;
  // Exponentially distributed, so that a pause of any length could be a decoy.
  const decoy = -MEAN_DECOY_IN_BOT_DELAYS * botDelayMs * Math.log(1 - random());
  return Math.min(decoy, clock ? 1000 * clock.turnSeconds : MAX_UNTIMED_DECOY_MILLISECONDS);
}

/** The parts of a Room that the scheduler reads. */
interface RoomView {
  readonly state: StoredState;
  readonly match: MatchData;
  readonly subscribers: Subscribers;
}

export class MoveScheduler {
  /** When the current decision began, and the minimum delay before the server moves in it. */
  private openedAt = 0;
  private pause = 0;
  private botChoices = new Map<Seat, Action>();
  /** When the server starts to play for each seat, if it is disconnected. */
  private readonly graceEndsAt = new Map<Seat, number>();
  /** Whether the match has human players and none of them is connected. */
  private isDeserted = false;
  /** When the match and its clocks were suspended because it was deserted. */
  private suspendedAt: number | null = null;

  constructor(
    private readonly room: RoomView,
    private readonly bots: MatchBots,
    private readonly services: Services,
  ) {}

  /** How long the current decision has been open. */
  get elapsed(): number {
    return (this.suspendedAt ?? performance.now()) - this.openedAt;
  }

  /** The minimum delay before the server moves in the decision that `G` has just reached. */
  nextPause(G: State): number {
    const { match, subscribers } = this.room;
    const { botRegistry } = this.services;
    const waiting = waitingSeats(G);
    return samplePause(G.table.step, match.setupData, {
      activePlayers: waiting.filter((seat) => subscribers.at(seat).length > 0).length,
      isSlowBotActive: waiting.some((seat) => botRegistry.isSlow(match.setupData.bots[seat])),
      connections: subscribers.size,
    });
  }

  /** Starts the clocks of a new decision, and its bots. Calls `onChoice` as each bot answers. */
  openDecision(pause: number, onChoice: () => void): void {
    const { state, match } = this.room;
    // A new map for each decision, so that a late answer to an earlier one is ignored.
    const choices = (this.botChoices = new Map<Seat, Action>());
    this.openedAt = this.suspendedAt ?? performance.now();
    this.pause = pause;
    for (const seat of waitingSeats(state.G).filter((seat) => this.isBotWithChoice(seat))) {
      void this.bots.decide(state.G, seat, match.setupData.bots[seat]!).then((action) => {
        choices.set(seat, action);
        onChoice();
      });
    }
  }

  /** Gives a seat's player `seconds` to connect before the server plays for them. */
  startGracePeriod(seat: Seat, seconds: number): void {
    this.graceEndsAt.set(seat, performance.now() + 1000 * seconds);
  }

  /** Suspends the match when its last human disconnects, and resumes it when one reconnects. */
  updatePresence(): void {
    const { match, subscribers } = this.room;
    if (!hasStarted(match)) return;
    const people = getSeats(match).filter(isPerson);
    const isDeserted =
      people.length > 0 && people.every(({ id }) => subscribers.at(id).length === 0);
    if (isDeserted && !this.isDeserted) this.suspendedAt = performance.now();
    this.isDeserted = isDeserted;
    if (isDeserted || this.suspendedAt === null) return;
    // Players who disconnected together will not all reconnect at once, so restart the timers.
    for (const [seat, endsAt] of this.graceEndsAt) {
      if (endsAt > this.suspendedAt) {
        this.startGracePeriod(seat, this.services.limits.connectGraceSeconds);
      }
    }
    this.resume();
  }

  get isSuspended(): boolean {
    return this.suspendedAt !== null;
  }

  /** When the server moves next. Infinity while it waits for untimed humans or thinking bots. */
  nextMoveAt(): number {
    if (this.suspendedAt !== null) {
      // If nobody reconnects within this limit, the server resumes and plays for them.
      return this.suspendedAt + 1000 * this.services.limits.waitingRoomSeconds;
    }
    return Math.min(...waitingSeats(this.room.state.G).map((seat) => this.dueAt(seat)));
  }

  dueMoves(): Claim[] {
    const { G } = this.room.state;
    const now = performance.now();
    if (this.isSuspended && now < this.nextMoveAt()) return [];
    this.resume();
    return waitingSeats(G)
      .filter((seat) => this.dueAt(seat) <= now)
      .map((seat) => ({
        seat,
        action: this.botChoices.get(seat) ?? defaultAction(borrowView(G, seat)),
      }));
  }

  private resume(): void {
    if (this.suspendedAt !== null) this.openedAt += performance.now() - this.suspendedAt;
    this.suspendedAt = null;
  }

  private isBotWithChoice(seat: Seat): boolean {
    const { state, match } = this.room;
    return match.players[seat].isBot === true && hasChoice(borrowView(state.G, seat));
  }

  private dueAt(seat: Seat): number {
    const { state, match, subscribers } = this.room;
    const afterPause = this.openedAt + this.pause;
    if (this.isBotWithChoice(seat)) return this.botChoices.has(seat) ? afterPause : Infinity;
    if (match.players[seat].isBot || !needsInput(state.G, seat)) return afterPause;

    const time = timeLeft(state, match, seat, 0);
    const expiry = time ? this.openedAt + time.turnMs + time.bankMs : Infinity;
    if (subscribers.at(seat).length > 0) return expiry;
    return Math.min(expiry, Math.max(afterPause, this.graceEndsAt.get(seat) ?? 0));
  }
}
