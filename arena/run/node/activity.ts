// What a game thread is doing. It lies in shared memory, so it can be read when a bot has hung or
// killed that thread.
import { seatBot, type Actor, type SeatedBot } from '../../../bots/host/actor';
import type { Choice } from '../../../bots/riichi-bot';
import type { Seat } from '../../../game/engine/state';

/** A call into a bot's code. Calls are counted from 1 in each game. */
export interface BotCall {
  readonly game: number;
  readonly seat: Seat;
  readonly call: number;
}

const [GAME, SEAT, CALL, GAMES_IN_FLIGHT] = [0, 1, 2, 3];

const HUNG_BOT: SeatedBot = {
  decide() {
    throw new Error('it hung its thread, and is not asked again in this game');
  },
};

export class BotCallTracker {
  /** Calls that have hung an earlier thread. From each on, that seat's bot is left alone. */
  hungCalls: readonly BotCall[] = [];
  private readonly cells: Int32Array;
  /** Decisions whose promise is still open, oldest first. */
  private readonly pendingCalls = new Set<BotCall>();

  constructor(readonly memory = new SharedArrayBuffer(4 * Int32Array.BYTES_PER_ELEMENT)) {
    this.cells = new Int32Array(memory);
  }

  /** The call that the thread is in or waits for, or else its last. Null before a job's first. */
  get call(): BotCall | null {
    const [game, seat, call] = [GAME, SEAT, CALL].map((cell) => Atomics.load(this.cells, cell));
    return call === 0 ? null : { game, seat, call };
  }

  /** False between games, when time goes to records and statistics. */
  get isPlaying(): boolean {
    return Atomics.load(this.cells, GAMES_IN_FLIGHT) > 0;
  }

  clear(): void {
    this.cells.fill(0);
  }

  /** Gives the game's actors again, with each call into their bots noted. */
  beginGame(game: number, actors: readonly Actor[]): Actor[] {
    const { cells } = this;
    cells[GAMES_IN_FLIGHT]++;
    let calls = 0;
    return actors.map((actor, seat) => {
      const hang = this.hungCalls.find((one) => one.game === game && one.seat === seat);
      const beginCall = (): boolean => {
        cells[GAME] = game;
        cells[SEAT] = seat;
        cells[CALL] = ++calls;
        return !hang || calls < hang.call;
      };
      const track = (bot: SeatedBot): SeatedBot => ({
        decide: (view, onReasons) => {
          const choice = (beginCall() ? bot : HUNG_BOT).decide(view, onReasons);
          return typeof choice === 'object'
            ? this.trackPending({ game, seat, call: calls }, choice)
            : choice;
        },
        observe: bot.observe && ((event) => (beginCall() ? bot.observe!(event) : undefined)),
        dispose: bot.dispose && (() => (beginCall() ? bot.dispose!() : undefined)),
      });
      return { ...actor, seat: (seating) => track(beginCall() ? seatBot(actor, seating) : HUNG_BOT) };
    });
  }

  endGame(): void {
    this.cells[GAMES_IN_FLIGHT]--;
    // The game that has ended cannot be the one that holds the thread up.
    const [oldest] = this.pendingCalls;
    if (oldest) this.cells.set([oldest.game, oldest.seat, oldest.call]);
  }

  private async trackPending(call: BotCall, choice: Promise<Choice>): Promise<Choice> {
    this.pendingCalls.add(call);
    try {
      return await choice;
    } finally {
      this.pendingCalls.delete(call);
    }
  }
}
