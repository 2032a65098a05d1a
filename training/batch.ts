// The environment's core: games played side by side, one per row of the output buffers.
// Environment, BatchEnvironment and each thread of `riichi env` drive one Batch.
import { ACTION_COUNT, READY, type Action } from '../game/engine/actions';
import { clone } from '../game/engine/clone';
import { finalOutcome } from '../game/engine/outcome';
import type { State } from '../game/engine/state';
import { borrowView } from '../game/engine/view';
import { InputError, messageOf } from '../game/errors';
import { STREAMS, deriveSeed, keyFromSeed, randomSeed, type Seed } from '../game/random/seed';
import { bufferSpecs, type BatchBuffers, type BufferSpec } from './batch-buffers';
import { checkPosition, type EnvironmentConfig } from './config';
import { Episode, andThen, type Pending } from './episode';

export const MAX_BATCH_SIZE = 65_536;
/** Only a starting position can give the learner no choice in this many consecutive games. */
const MAX_SKIPPED_GAMES = 1000;

interface BatchLayout {
  readonly size: number;
  /** Plays one game, with the seed as given, and stays at its end instead of starting the next. */
  readonly isSingleGame?: boolean;
  /** A row stays at its game's end for one step, as in Gymnasium's next-step autoreset. */
  readonly resetsAtNextStep?: boolean;
  /** The range [first, end) that this object plays, if threads share the batch. */
  readonly rows?: readonly [first: number, end: number];
}

/** True for each selected row of the whole batch. */
export type RowMask = readonly boolean[];

export interface ResetOptions {
  /** Resets only these. Without a seed or positions, each starts the next game of its sequence. */
  readonly rows?: RowMask;
  /** Each row then plays the games of a batch of one with its seed. Null is a random seed. */
  readonly rowSeeds?: readonly (Seed | null)[];
}

/** With `allowAsync`, a bot may answer with a promise, and the call then returns one. */
export class Batch {
  readonly specs: readonly BufferSpec[];
  /** Indexed by row of the whole batch, like `nextGames`. */
  readonly episodes: Episode[] = [];
  /** Each creates its row's next game. */
  private readonly nextGames: (() => Episode)[] = [];
  private readonly first: number;
  private readonly end: number;

  constructor(
    readonly config: EnvironmentConfig,
    private readonly layout: BatchLayout,
  ) {
    this.specs = bufferSpecs(config);
    [this.first, this.end] = layout.rows ?? [0, layout.size];
  }

  /**
   * Starts the games that `riichi simulate` deals for the seed, or cycles through `positions`. A
   * row plays the games with the indices row, row + size, row + 2 * size, and so on.
   */
  reset(
    out: BatchBuffers,
    seed: Seed | undefined,
    positions: readonly Readonly<State>[],
    allowAsync: boolean,
    { rows, rowSeeds }: ResetOptions = {},
  ): Pending {
    const { size } = this.layout;
    if (!Array.isArray(positions)) throw new InputError('positions is a list of states');
    for (const position of positions) checkPosition(this.config, position);
    const copies = positions.map((position) => clone(position));
    const createGame = this.gameFactory(seed, copies);
    const ownFactories = rowSeeds?.map((own, row) => {
      const first = row % Math.max(1, copies.length);
      return this.gameFactory(own ?? undefined, [
        ...copies.slice(first),
        ...copies.slice(0, first),
      ]);
    });
    const keepsSequence = rows && seed === undefined && !rowSeeds && copies.length === 0;
    return this.forEachRow((row) => {
      if (rows && !rows[row]) return this.writeResults(out, row, null);
      let started = 0;
      if (ownFactories) this.nextGames[row] = () => ownFactories[row](started++);
      else if (!keepsSequence) this.nextGames[row] = () => createGame(row + size * started++);
      return this.restart(out, row, allowAsync);
    });
  }

  /** Throws if `step` would reject these actions. */
  check(actions: ArrayLike<Action>, restarts?: RowMask): void {
    const { size } = this.layout;
    if (this.episodes.length === 0) throw new InputError('there are no games yet: call reset');
    if (actions?.length !== size) {
      throw new InputError(`a step needs ${size} actions, one for each game`);
    }
    let row = this.first;
    try {
      for (; row < this.end; row++) {
        if (!this.isRestarting(row, restarts)) this.episodes[row].check(actions[row]);
      }
    } catch (error) {
      // Not withMessage, which would lose the class of an IllegalActionError.
      throw Object.assign(error as Error, { message: `game ${row}: ${messageOf(error)}` });
    }
  }

  /** The rows in `restarts` abandon their games and start the next, instead of playing. */
  step(
    out: BatchBuffers,
    actions: ArrayLike<Action>,
    allowAsync: boolean,
    restarts?: RowMask,
  ): Pending {
    this.check(actions, restarts);
    return this.forEachRow((row) => {
      if (this.isRestarting(row, restarts)) return this.restart(out, row, allowAsync);
      const episode = this.episodes[row];
      return andThen(episode.play(actions[row], allowAsync), () => {
        this.writeResults(out, row, episode);
        if (!this.needsNextGame(row)) return this.writeObservation(out, row);
        if (this.layout.resetsAtNextStep) return this.writeEnd(out, row);
        return this.startGame(out, row, allowAsync);
      });
    });
  }

  async close(): Promise<void> {
    await Promise.all(this.episodes.map((episode) => episode.close()));
  }

  /** Returns a function that creates the seed's game with a given index. */
  private gameFactory(
    givenSeed: Seed | undefined,
    positions: readonly State[],
  ): (index: number) => Episode {
    const { isSingleGame } = this.layout;
    const seed = givenSeed === undefined ? randomSeed() : givenSeed;
    const key = keyFromSeed(seed);
    const keepsKey = isSingleGame && givenSeed === undefined;
    return (index) => {
      const gameSeed = isSingleGame ? seed : deriveSeed(key, STREAMS.gameSeeds, index);
      const position =
        positions.length > 0 ? clone(positions[index % positions.length]) : undefined;
      // The key deals the rounds after the position's own.
      if (position && !keepsKey) Object.assign(position, { key: keyFromSeed(gameSeed) });
      return new Episode(this.config, gameSeed, position);
    };
  }

  private isRestarting(row: number, restarts: RowMask | undefined): boolean {
    return Boolean(restarts?.[row] || (this.layout.resetsAtNextStep && this.episodes[row].isOver));
  }

  private restart(out: BatchBuffers, row: number, allowAsync: boolean): Pending {
    void this.episodes[row]?.close();
    this.writeResults(out, row, null);
    return this.startGame(out, row, allowAsync);
  }

  /** Starts every row before it awaits any, so that their bots' decisions can be batched. */
  private forEachRow(play: (row: number) => Pending): Pending {
    const waiting: Promise<void>[] = [];
    try {
      for (let row = this.first; row < this.end; row++) {
        const pending = play(row);
        if (pending) waiting.push(pending);
      }
    } catch (error) {
      void Promise.allSettled(waiting);
      this.abort(error);
    }
    if (waiting.length === 0) return;
    return Promise.allSettled(waiting).then((results) => {
      for (const result of results) if (result.status === 'rejected') this.abort(result.reason);
    });
  }

  /** Ends all games, because a step that only some of them have made cannot be resumed. */
  private abort(error: unknown): never {
    void this.close();
    throw error;
  }

  /** A row's games depend neither on the other rows nor on how threads share the rows. */
  private startGame(out: BatchBuffers, row: number, allowAsync: boolean, skipped = 0): Pending {
    if (skipped === MAX_SKIPPED_GAMES) {
      throw new InputError(`the learner had no choice in ${MAX_SKIPPED_GAMES} games in a row`);
    }
    this.episodes[row] = this.nextGames[row]();
    return andThen(this.episodes[row].play(null, allowAsync), () => {
      // A one-round game may end before the learner has a choice.
      if (this.needsNextGame(row)) return this.startGame(out, row, allowAsync, skipped + 1);
      this.writeObservation(out, row);
    });
  }

  private needsNextGame(row: number): boolean {
    return this.episodes[row].isOver && !this.layout.isSingleGame;
  }

  /** Writes zeros if `episode` is null. */
  private writeResults(out: BatchBuffers, row: number, episode: Episode | null): void {
    const { rewards, dones, roundEnds, ranks, luck } = out;
    const { seats } = this.config.rules;
    const outcome = episode?.isOver ? finalOutcome(episode.state.table) : null;
    for (let seat = 0; seat < seats; seat++) {
      rewards[row * seats + seat] = episode ? episode.rewards[seat] : 0;
      if (luck) luck[row * seats + seat] = episode ? episode.luck[seat] : 0;
      if (ranks) ranks[row * seats + seat] = outcome ? outcome.ranks[seat] : 0;
    }
    dones[row] = outcome ? 1 : 0;
    if (roundEnds) roundEnds[row] = episode?.hasRoundEnded ? 1 : 0;
  }

  private clearObservation({ observations, masks, states }: BatchBuffers, row: number): void {
    const { observationSize, stateSize } = this.config;
    observations.fill(0, row * observationSize, (row + 1) * observationSize);
    masks.fill(0, row * ACTION_COUNT, (row + 1) * ACTION_COUNT);
    states?.fill(0, row * stateSize, (row + 1) * stateSize);
  }

  /** The next action is ignored, but a masked policy needs one that is legal. */
  private writeEnd(out: BatchBuffers, row: number): void {
    this.clearObservation(out, row);
    out.masks[row * ACTION_COUNT + READY] = 1;
    if (out.teacherActions) out.teacherActions[row] = READY;
  }

  private writeObservation(out: BatchBuffers, row: number): void {
    const { observations, masks, seats, teacherActions, states } = out;
    const { observer, observationSize, stateObserver, stateSize, teacher } = this.config;
    const { state, seat, legal, teacherAction } = this.episodes[row];
    // A single game gets new, zeroed arrays at each step. Others are cleared row by row, which
    // keeps each row in the CPU cache while it is written.
    if (!this.layout.isSingleGame) this.clearObservation(out, row);
    observer.observe(borrowView(state, seat), observations, row * observationSize);
    for (const action of legal) masks[row * ACTION_COUNT + action] = 1;
    seats[row] = seat;
    if (teacher) teacherActions![row] = teacherAction!;
    stateObserver?.observeState(state, seat, states!, row * stateSize);
  }
}
