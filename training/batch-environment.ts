import type { Fault } from '../bots/host/hosted-bot';
import type { Action } from '../game/engine/actions';
import type { State } from '../game/engine/state';
import { InputError, quote } from '../game/errors';
import type { Seed } from '../game/random/seed';
import { Batch, MAX_BATCH_SIZE } from './batch';
import { ARRAY_TYPES, allocateBuffers, type BatchBuffers } from './batch-buffers';
import { resolveConfig, type EnvironmentOptions } from './config';

/** The options of a `BatchEnvironment`. */
export interface BatchOptions extends EnvironmentOptions {
  /** The number of games that are played side by side. */
  readonly size: number;
}

/** Plays many games at once into the caller's arrays. A finished game is reset automatically. */
export class BatchEnvironment {
  readonly size: number;
  readonly observationShape: readonly number[];
  /** The first 1,000 faults that occurred between steps, in a bot's `observe` or `dispose`. */
  readonly faults: readonly Fault[];
  readonly #batch: Batch;

  constructor(options: BatchOptions) {
    const size = options?.size;
    if (!Number.isInteger(size) || size < 1 || size > MAX_BATCH_SIZE) {
      throw new InputError(`a batch's size is from 1 to ${MAX_BATCH_SIZE}, not ${quote(size)}`);
    }
    const config = resolveConfig(options, ['size']);
    this.size = size;
    this.observationShape = config.observer.shape;
    this.faults = config.faults;
    this.#batch = new Batch(config, { size });
  }

  /** Allocates buffers. Any arrays of the same types and lengths work, also in shared memory. */
  createBuffers(): BatchBuffers {
    return allocateBuffers(this.#batch.specs, this.size);
  }

  /** Starts new games. With `positions`, they start from copies of those, in a cycle. */
  reset(buffers: BatchBuffers, seed?: Seed, positions: readonly Readonly<State>[] = []): void {
    void this.#batch.reset(this.#checked(buffers), seed, positions, false);
  }

  /** Plays one action in each game. If any is illegal, it throws and no game changes. */
  step(buffers: BatchBuffers, actions: ArrayLike<Action>): void {
    void this.#batch.step(this.#checked(buffers), actions, false);
  }

  /** Like `reset`, for bots that may answer with a promise. */
  async resetAsync(
    buffers: BatchBuffers,
    seed?: Seed,
    positions: readonly Readonly<State>[] = [],
  ): Promise<void> {
    await this.#batch.reset(this.#checked(buffers), seed, positions, true);
  }

  /** Like `step`, for bots that may answer with a promise. The games await them concurrently. */
  async stepAsync(buffers: BatchBuffers, actions: ArrayLike<Action>): Promise<void> {
    await this.#batch.step(this.#checked(buffers), actions, true);
  }

  /** Abandons the games, and waits until their bots have been disposed of. */
  close(): Promise<void> {
    return this.#batch.close();
  }

  #checked(buffers: BatchBuffers): BatchBuffers {
    for (const { name, type, width, isOptional } of this.#batch.specs) {
      const array = buffers?.[name];
      if (isOptional && array === undefined) continue;
      const [Type, length] = [ARRAY_TYPES[type], this.size * width];
      // Not instanceof: the array may come from another realm.
      if (array?.[Symbol.toStringTag] === Type.name && array.length === length) continue;
      throw new InputError(`${name} must be a ${Type.name} of length ${length}`);
    }
    return buffers;
  }
}
