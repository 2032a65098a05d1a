// Some rows of a batch, or all of them. A row's games do not depend on how the rows are shared out.
import { ACTION_COUNT, type Action } from '../game/engine/actions';
import { finalOutcome } from '../game/engine/outcome';
import type { State } from '../game/engine/state';
import { InputError, messageOf } from '../game/errors';
import type { Key } from '../game/random/chacha';
import { STREAMS, deriveSeed, keyFromSeed, type Seed } from '../game/random/seed';
import type { BatchBuffers } from './batch-buffers';
import { Episode, after, reseeded, type Pending } from './episode';
import { checkPosition, type Setup } from './setup';

export const MAX_GAMES = 65_536;
/** Only from a position can so many games in a row give the learner nothing to choose. */
const MAX_SKIPPED = 1000;

export class BatchRows {
  private key: Key = [];
  private positions: readonly Readonly<State>[] = [];
  /** These two are by row of the whole batch. */
  private episodes: Episode[] = [];
  private gamesStarted: number[] = [];

  /** It plays the rows from `first` to before `end`, of a batch that has `size`. */
  constructor(
    private readonly setup: Setup,
    private readonly size: number,
    private readonly first = 0,
    private readonly end = size,
  ) {}

  reset(
    buffers: BatchBuffers,
    seed: Seed,
    positions: readonly Readonly<State>[],
    mayWait: boolean,
  ): Pending {
    if (!Array.isArray(positions)) throw new InputError('positions is a list of states');
    for (const position of positions) checkPosition(this.setup, position);
    this.key = keyFromSeed(seed);
    this.positions = positions.map((position) => reseeded(position, seed));
    void this.close();
    this.gamesStarted = new Array<number>(this.size).fill(0);
    return this.forEachRow((row) => {
      this.writeResults(buffers, row, null);
      return this.startGame(buffers, row, mayWait);
    });
  }

  check(actions: ArrayLike<Action>): void {
    if (this.episodes.length === 0) throw new InputError('there are no games yet: call reset');
    if (actions?.length !== this.size) {
      throw new InputError(`a step needs ${this.size} actions, one for each game`);
    }
    let row = this.first;
    try {
      for (; row < this.end; row++) this.episodes[row].check(actions[row]);
    } catch (error) {
      (error as Error).message = `game ${row}: ${messageOf(error)}`;
      throw error;
    }
  }

  step(buffers: BatchBuffers, actions: ArrayLike<Action>, mayWait: boolean): Pending {
    this.check(actions);
    return this.forEachRow((row) => {
      const episode = this.episodes[row];
      return after(episode.play(actions[row], mayWait), () => {
        this.writeResults(buffers, row, episode);
        return episode.isOver ? this.startGame(buffers, row, mayWait) : this.observe(buffers, row);
      });
    });
  }

  async close(): Promise<void> {
    await Promise.all(this.episodes.splice(0).map((episode) => episode.close()));
  }

  /** The rows wait side by side, so that their bots' decisions can be batched. */
  private forEachRow(play: (row: number) => Pending): Pending {
    const waiting: Promise<void>[] = [];
    const abandon = (error: unknown): never => {
      // A step that only some games have made cannot be gone on from.
      void Promise.allSettled(waiting);
      void this.close();
      throw error;
    };
    try {
      for (let row = this.first; row < this.end; row++) {
        const pending = play(row);
        if (pending) waiting.push(pending);
      }
    } catch (error) {
      abandon(error);
    }
    if (waiting.length === 0) return;
    return Promise.allSettled(waiting).then((endings) => {
      for (const ending of endings) if (ending.status === 'rejected') abandon(ending.reason);
    });
  }

  /** A row's seeds do not depend on when the other rows' games end. */
  private startGame(buffers: BatchBuffers, row: number, mayWait: boolean, skipped = 0): Pending {
    if (skipped === MAX_SKIPPED) {
      throw new InputError(`the learner had no choice in ${MAX_SKIPPED} games in a row`);
    }
    const { positions } = this;
    const index = row + this.size * this.gamesStarted[row]++;
    const seed = deriveSeed(this.key, STREAMS.gameSeeds, index);
    const position =
      positions.length > 0 ? reseeded(positions[index % positions.length], seed) : undefined;
    const episode = (this.episodes[row] = new Episode(this.setup, seed, position));
    // A game of one round may end before the learner has a choice.
    return after(episode.play(null, mayWait), () =>
      episode.isOver
        ? this.startGame(buffers, row, mayWait, skipped + 1)
        : this.observe(buffers, row),
    );
  }

  /** Without an episode, it writes zeros. */
  private writeResults(buffers: BatchBuffers, row: number, episode: Episode | null): void {
    const { rewards, dones, roundEnds, ranks, luck } = buffers;
    const { seats } = this.setup.rules;
    const outcome = episode?.isOver ? finalOutcome(episode.state.table) : null;
    for (let seat = 0; seat < seats; seat++) {
      rewards[row * seats + seat] = episode ? episode.rewards[seat] : 0;
      if (luck) luck[row * seats + seat] = episode ? episode.luck[seat] : 0;
      if (ranks) ranks[row * seats + seat] = outcome ? outcome.ranks[seat] : 0;
    }
    dones[row] = outcome ? 1 : 0;
    if (roundEnds) roundEnds[row] = episode?.hasRoundEnded ? 1 : 0;
  }

  /** Clearing row by row keeps each in the cache while it is written. */
  private observe(buffers: BatchBuffers, row: number): void {
    const { observations, masks, seats, teacherActions, states } = buffers;
    const { observationSize, stateObserver, stateSize, teacher } = this.setup;
    const episode = this.episodes[row];
    observations.fill(0, row * observationSize, (row + 1) * observationSize);
    masks.fill(0, row * ACTION_COUNT, (row + 1) * ACTION_COUNT);
    episode.observe(observations, masks, row);
    seats[row] = episode.seat;
    if (teacher) teacherActions![row] = episode.teacherAction!;
    if (!stateObserver) return;
    states!.fill(0, row * stateSize, (row + 1) * stateSize);
    stateObserver.observeState(episode.state, episode.seat, states!, row * stateSize);
  }
}
