// Records which bot call a game thread is in. The record is in shared memory, so the main thread can
// read it even after that bot has hung or crashed the thread.
import { createBotInstance, type Actor, type BotInstance } from '../../../bots/host/actor';
import type { Seat } from '../../../game/engine/state';

/** A call into a bot's code. Calls are numbered from 1 in each game. */
export interface BotCall {
  readonly game: number;
  readonly seat: Seat;
  readonly call: number;
}

/** Indices into the shared memory. */
const [GAME, SEAT, CALL, GAMES_IN_FLIGHT] = [0, 1, 2, 3];

const HUNG_BOT: BotInstance = {
  decide() {
    throw new Error('it hung its thread, and is not called again in this game');
  },
};

/** Tracks one job. The game thread writes to `cells`, and the main thread reads them. */
export class BotCallTracker {
  /** Decisions whose promise has not settled, oldest first. */
  private readonly pendingCalls = new Set<BotCall>();

  /** `hungCalls` hung an earlier attempt at the job. They and that bot's later calls are skipped. */
  constructor(
    private readonly hungCalls: readonly BotCall[] = [],
    readonly cells = new Int32Array(new SharedArrayBuffer(4 * Int32Array.BYTES_PER_ELEMENT)),
  ) {}

  /** The call that is running or awaited, or else the last one. Null before the job's first call. */
  get call(): BotCall | null {
    const [game, seat, call] = [GAME, SEAT, CALL].map((cell) => Atomics.load(this.cells, cell));
    return call === 0 ? null : { game, seat, call };
  }

  /** False between games, while the thread writes records and updates statistics. */
  get isPlaying(): boolean {
    return Atomics.load(this.cells, GAMES_IN_FLIGHT) > 0;
  }

  /** Wraps a game's actors so that every call into their bots is recorded. */
  beginGame(game: number, actors: readonly Actor[]): Actor[] {
    const { cells } = this;
    cells[GAMES_IN_FLIGHT]++;
    let calls = 0;
    return actors.map((actor, seat) => {
      const hung = this.hungCalls.find((call) => call.game === game && call.seat === seat);
      /** Returns false if the call must be skipped. */
      const beginCall = (): boolean => {
        cells[GAME] = game;
        cells[SEAT] = seat;
        cells[CALL] = ++calls;
        return !hung || calls < hung.call;
      };
      const track = (bot: BotInstance): BotInstance => ({
        decide: (view, onReasons) => {
          const choice = (beginCall() ? bot : HUNG_BOT).decide(view, onReasons);
          return typeof choice === 'object'
            ? this.trackPending({ game, seat, call: calls }, choice)
            : choice;
        },
        observe: bot.observe && ((event) => (beginCall() ? bot.observe!(event) : undefined)),
        dispose: bot.dispose && (() => (beginCall() ? bot.dispose!() : undefined)),
      });
      const seatTracked: Actor['seat'] = (seating) =>
        track(beginCall() ? createBotInstance(actor, seating) : HUNG_BOT);
      return { ...actor, seat: seatTracked };
    });
  }

  endGame(): void {
    this.cells[GAMES_IN_FLIGHT]--;
    // A finished game cannot be what blocks the thread, so point at the oldest pending decision.
    const [oldest] = this.pendingCalls;
    if (oldest) this.cells.set([oldest.game, oldest.seat, oldest.call]);
  }

  private trackPending<Value>(call: BotCall, choice: Promise<Value>): Promise<Value> {
    this.pendingCalls.add(call);
    return Promise.resolve(choice).finally(() => this.pendingCalls.delete(call));
  }
}
