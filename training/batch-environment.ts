import type { Fault } from '../bots/host/hosted-bot';
import type { Action } from '../game/engine/actions';
import type { State } from '../game/engine/state';
import { InputError, quote } from '../game/errors';
import { randomSeed, type Seed } from '../game/random/seed';
import {
  buffersFor,
  checkBuffers,
  columnsOf,
  type BatchBuffers,
  type Column,
} from './batch-buffers';
import { BatchRows, MAX_GAMES } from './batch-rows';
import { setupFrom, type EnvironmentOptions } from './setup';

/** What a `BatchEnvironment` is made with. */
export interface BatchOptions extends EnvironmentOptions {
  /** How many games are played side by side. */
  readonly size: number;
}

/** Many games that write into the caller's arrays. A game that ends is followed by the next. */
export class BatchEnvironment {
  readonly size: number;
  readonly observationShape: readonly number[];
  /** The first 1,000 faults that came between steps, from a bot's `observe` or `dispose`. */
  readonly faults: readonly Fault[];
  readonly #columns: readonly Column[];
  readonly #rows: BatchRows;

  constructor(options: BatchOptions) {
    const size = options?.size;
    if (!Number.isInteger(size) || size < 1 || size > MAX_GAMES) {
      throw new InputError(`a batch's size is from 1 to ${MAX_GAMES}, not ${quote(size)}`);
    }
    const setup = setupFrom(options, ['size']);
    this.size = size;
    this.observationShape = setup.observer.shape;
    this.faults = setup.faults;
    this.#columns = columnsOf(setup);
    this.#rows = new BatchRows(setup, size);
  }

  /** Arrays that fit. Any others of these types and lengths will do, in shared memory too. */
  createBuffers(): BatchBuffers {
    return buffersFor(this.#columns, this.size);
  }

  /** With `positions`, the games start from copies of them, one after another and round again. */
  reset(
    buffers: BatchBuffers,
    seed: Seed = randomSeed(),
    positions: readonly Readonly<State>[] = [],
  ): void {
    void this.#rows.reset(this.#checked(buffers), seed, positions, false);
  }

  /** Plays one action in each game. If any is illegal, it throws and no game changes. */
  step(buffers: BatchBuffers, actions: ArrayLike<Action>): void {
    void this.#rows.step(this.#checked(buffers), actions, false);
  }

  /** Like `reset`, for bots that may answer with a promise. */
  async resetAsync(
    buffers: BatchBuffers,
    seed: Seed = randomSeed(),
    positions: readonly Readonly<State>[] = [],
  ): Promise<void> {
    await this.#rows.reset(this.#checked(buffers), seed, positions, true);
  }

  /** Like `step`, for bots that may answer with a promise. The games wait for them side by side. */
  async stepAsync(buffers: BatchBuffers, actions: ArrayLike<Action>): Promise<void> {
    await this.#rows.step(this.#checked(buffers), actions, true);
  }

  /** Abandons the games, and waits until their bots have been disposed of. */
  close(): Promise<void> {
    return this.#rows.close();
  }

  #checked(buffers: BatchBuffers): BatchBuffers {
    checkBuffers(buffers, this.#columns, this.size);
    return buffers;
  }
}
