import { ACTION_COUNT, type Action } from '../../game/engine/actions';
import { InputError, messageOf, quote } from '../../game/errors';
import type { Key } from '../../game/random/chacha';
import { STREAMS, deriveSeed, keyFromSeed, randomSeed, type Seed } from '../../game/random/seed';
import type { Fault } from '../match/game-loop';
import { Episode, setupFrom, type EnvironmentOptions, type Setup } from './episode';

/** What a `BatchEnvironment` is made with. */
export interface BatchOptions extends EnvironmentOptions {
  /** How many games are played side by side. */
  readonly size: number;
}

/** Each array has a row for each game. */
export interface BatchBuffers {
  readonly observations: Float32Array;
  readonly masks: Uint8Array;
  /** The seat that is to choose. */
  readonly seats: Uint8Array;
  /** By seat, since the step before. */
  readonly rewards: Float32Array;
  /** 1 where that step ended a game. The rewards are then its last, and the rest is of a new game. */
  readonly dones: Uint8Array;
}

const MOST_GAMES = 65_536;

/** Many games that write into the caller's arrays. A game that ends is followed by the next. */
export class BatchEnvironment {
  readonly size: number;
  readonly observationShape: readonly number[];
  /** The first 1,000 faults that came between steps, from a bot's `observe` or `dispose`. */
  readonly faults: readonly Fault[];
  readonly #setup: Setup;
  #key: Key = [];
  #episodes: Episode[] = [];
  #gamesStarted: number[] = [];

  constructor(options: BatchOptions) {
    const size = options?.size;
    if (!Number.isInteger(size) || size < 1 || size > MOST_GAMES) {
      throw new InputError(`a batch's size is from 1 to ${MOST_GAMES}, not ${quote(size)}`);
    }
    this.size = size;
    this.#setup = setupFrom(options, ['size']);
    this.observationShape = this.#setup.observer.shape;
    this.faults = this.#setup.faults;
  }

  /** Arrays that fit. Any others of these types and lengths will do, in shared memory too. */
  createBuffers(): BatchBuffers {
    const entries = this.#layout().map(([name, Type, length]) => [name, new Type(length)]);
    return Object.fromEntries(entries) as BatchBuffers;
  }

  reset(buffers: BatchBuffers, seed: Seed = randomSeed()): void {
    this.#checkBuffers(buffers);
    this.#key = keyFromSeed(seed);
    for (const episode of this.#episodes) episode.close();
    this.#gamesStarted = new Array<number>(this.size).fill(0);
    this.#episodes = this.#gamesStarted.map((_, row) => this.#nextGame(row));
    buffers.rewards.fill(0);
    buffers.dones.fill(0);
    for (let row = 0; row < this.size; row++) this.#observe(buffers, row);
  }

  /** Plays one action in each game. If any is illegal, it throws and no game changes. */
  step(buffers: BatchBuffers, actions: ArrayLike<Action>): void {
    this.#checkBuffers(buffers);
    this.#checkActions(actions);
    const { seats } = this.#setup.rules;
    for (let row = 0; row < this.size; row++) {
      const episode = this.#episodes[row];
      episode.play(actions[row]);
      for (let seat = 0; seat < seats; seat++) {
        buffers.rewards[row * seats + seat] = episode.rewards[seat];
      }
      buffers.dones[row] = Number(episode.isOver);
      if (episode.isOver) this.#episodes[row] = this.#nextGame(row);
      this.#observe(buffers, row);
    }
  }

  /** A row's seeds do not depend on when the other rows' games end. */
  #nextGame(row: number): Episode {
    for (;;) {
      const index = row + this.size * this.#gamesStarted[row]++;
      const episode = new Episode(this.#setup, deriveSeed(this.#key, STREAMS.gameSeeds, index));
      // A game of one round may end before the learner has a choice.
      if (!episode.isOver) return episode;
    }
  }

  /** Clearing row by row keeps each in the cache while it is written. */
  #observe({ observations, masks, seats }: BatchBuffers, row: number): void {
    const { observationSize } = this.#setup;
    observations.fill(0, row * observationSize, (row + 1) * observationSize);
    masks.fill(0, row * ACTION_COUNT, (row + 1) * ACTION_COUNT);
    this.#episodes[row].observe(observations, masks, row);
    seats[row] = this.#episodes[row].seat;
  }

  #layout(): [keyof BatchBuffers, new (length: number) => Float32Array | Uint8Array, number][] {
    const { size } = this;
    return [
      ['observations', Float32Array, size * this.#setup.observationSize],
      ['masks', Uint8Array, size * ACTION_COUNT],
      ['seats', Uint8Array, size],
      ['rewards', Float32Array, size * this.#setup.rules.seats],
      ['dones', Uint8Array, size],
    ];
  }

  #checkBuffers(buffers: BatchBuffers): void {
    for (const [name, Type, length] of this.#layout()) {
      const array = buffers?.[name];
      // Not instanceof: the array may come from another realm.
      if (array?.[Symbol.toStringTag] === Type.name && array.length === length) continue;
      throw new InputError(`${name} must be a ${Type.name} of length ${length}`);
    }
  }

  #checkActions(actions: ArrayLike<Action>): void {
    if (this.#episodes.length === 0) throw new InputError('there are no games yet: call reset');
    if (actions?.length !== this.size) {
      throw new InputError(`a step needs ${this.size} actions, one for each game`);
    }
    let row = 0;
    try {
      for (; row < this.size; row++) this.#episodes[row].check(actions[row]);
    } catch (error) {
      (error as Error).message = `game ${row}: ${messageOf(error)}`;
      throw error;
    }
  }
}
