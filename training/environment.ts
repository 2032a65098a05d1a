import type { Fault } from '../bots/host/hosted-bot';
import type { Choice } from '../bots/riichi-bot';
import { parseAction, type Action } from '../game/engine/actions';
import { clone } from '../game/engine/clone';
import { outcome } from '../game/engine/engine';
import type { Outcome } from '../game/engine/outcome';
import type { Seat, State } from '../game/engine/state';
import { viewOf, type SeatView } from '../game/engine/view';
import { InputError, quote } from '../game/errors';
import type { Seed } from '../game/random/seed';
import { Batch, MAX_BATCH_SIZE } from './batch';
import { allocateBuffers, ARRAY_TYPES, type BatchBuffers } from './batch-buffers';
import { resolveConfig, type EnvironmentOptions } from './config';
import type { Episode, Pending } from './episode';

/** The result of `reset` or `step`. Its arrays are newly allocated, so you may keep them. */
export interface TimeStep {
  /** The seat to act or, once the game is over, one of the learner's seats. */
  readonly seat: Seat;
  readonly observation: Float32Array;
  /** 1 for each legal action. */
  readonly mask: Uint8Array;
  /** By seat, the reward since the previous step. */
  readonly rewards: readonly number[];
  readonly done: boolean;
  readonly outcome: Outcome | null;
  /** Whether a round has ended since the previous step. */
  readonly roundEnded: boolean;
  /** Only with `luck`: by seat, the luck of the tiles since the action, within its round. */
  readonly luck?: readonly number[];
  /** Only with a `teacher`, and until the game is over. */
  readonly teacherAction?: Action;
  /** Only with a `stateObserver`. */
  readonly stateObservation?: Float32Array;
}

/** Plays one game at a time, and stops wherever a learner has more than one legal action. */
export class Environment {
  readonly observationShape: readonly number[];
  /** The first 1,000 faults that occurred between steps, in a bot's `observe` or `dispose`. */
  readonly faults: readonly Fault[];
  readonly #batch: Batch;
  #buffers: BatchBuffers;

  constructor(options: EnvironmentOptions = {}) {
    const config = resolveConfig(options);
    this.observationShape = config.observer.shape;
    this.faults = config.faults;
    this.#batch = new Batch(config, { size: 1, isSingleGame: true });
    this.#buffers = allocateBuffers(this.#batch.specs, 1);
  }

  /** Starts the game that `riichi play` deals for this seed, or resumes a copy of a position. */
  reset(seed?: Seed, position?: Readonly<State>): TimeStep {
    void this.#start(seed, position, false);
    return this.#timeStep();
  }

  /** Plays an action. An illegal one throws an `IllegalActionError` and changes nothing. */
  step(choice: Choice): TimeStep {
    void this.#play(choice, false);
    return this.#timeStep();
  }

  /** Like `reset`, for bots that may answer with a promise. */
  async resetAsync(seed?: Seed, position?: Readonly<State>): Promise<TimeStep> {
    await this.#start(seed, position, true);
    return this.#timeStep();
  }

  /** Like `step`, for bots that may answer with a promise. */
  async stepAsync(choice: Choice): Promise<TimeStep> {
    await this.#play(choice, true);
    return this.#timeStep();
  }

  /** Abandons the game, and waits until its bots have been disposed of. */
  close(): Promise<void> {
    return this.#batch.close();
  }

  /** A copy of the view of the seat to act. */
  view(): SeatView {
    return viewOf(this.#current.state, this.#current.seat);
  }

  /** A copy of the full state, hidden tiles included. */
  state(): State {
    return clone(this.#current.state);
  }

  get #current(): Episode {
    if (this.#batch.episodes.length > 0) return this.#batch.episodes[0];
    throw new InputError('there is no game yet: call reset');
  }

  #start(
    seed: Seed | undefined,
    position: Readonly<State> | undefined,
    allowAsync: boolean,
  ): Pending {
    const positions = position === undefined ? [] : [position];
    return this.#batch.reset(this.#newBuffers(), seed, positions, allowAsync);
  }

  #play(choice: Choice, allowAsync: boolean): Pending {
    const action = typeof choice === 'string' ? parseAction(choice) : choice;
    // The batch's own check would put a row number in the message.
    this.#current.check(action);
    return this.#batch.step(this.#newBuffers(), [action], allowAsync);
  }

  /** Replaces the arrays that a TimeStep hands to the caller. */
  #newBuffers(): BatchBuffers {
    const { observations, masks, states, seats, rewards, dones, teacherActions } = this.#buffers;
    // Not a spread, which is slower.
    return (this.#buffers = {
      seats,
      rewards,
      dones,
      teacherActions,
      observations: new Float32Array(observations.length),
      masks: new Uint8Array(masks.length),
      states: states && new Float32Array(states.length),
    });
  }

  /** Rewards and luck come from the episode, because the buffers round them to 32 bits. */
  #timeStep(): TimeStep {
    const { seat, rewards, luck, isOver, state, hasRoundEnded, teacherAction } = this.#current;
    const { observations, masks, states } = this.#buffers;
    return {
      seat,
      observation: observations,
      mask: masks,
      rewards: [...rewards],
      done: isOver,
      outcome: outcome(state),
      roundEnded: hasRoundEnded,
      ...(this.#batch.config.reportsLuck && { luck: [...luck] }),
      ...(teacherAction !== null && { teacherAction }),
      ...(states && { stateObservation: states }),
    };
  }
}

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
