import type { Fault } from '../bots/host/hosted-bot';
import { actionOfChoice, type Choice } from '../bots/riichi-bot';
import { ACTION_COUNT, type Action } from '../game/engine/actions';
import { clone } from '../game/engine/clone';
import { outcome } from '../game/engine/engine';
import type { Outcome } from '../game/engine/outcome';
import type { Seat, State } from '../game/engine/state';
import { viewOf, type SeatView } from '../game/engine/view';
import { InputError } from '../game/errors';
import { randomSeed, type Seed } from '../game/random/seed';
import { Episode, reseeded, type Pending } from './episode';
import { checkPosition, setupFrom, type EnvironmentOptions, type Setup } from './setup';

/** Its arrays are new at each step, so they may be kept. */
export interface TimeStep {
  /** The seat that is to choose or, once the game is over, one that learns. */
  readonly seat: Seat;
  readonly observation: Float32Array;
  /** 1 for each action that is legal. */
  readonly mask: Uint8Array;
  /** By seat, since the step before. */
  readonly rewards: readonly number[];
  readonly done: boolean;
  readonly outcome: Outcome | null;
  /** Whether a round has ended since the step before. */
  readonly roundEnded: boolean;
  /** Only with `luck`: by seat, what the tiles have brought since the action, within its round. */
  readonly luck?: readonly number[];
  /** Only with a `teacher`, and until the game is over. */
  readonly teacherAction?: Action;
  /** Only with a `stateObserver`. */
  readonly stateObservation?: Float32Array;
}

/** One game at a time. It stops only where a seat that learns has more than one legal action. */
export class Environment {
  readonly observationShape: readonly number[];
  /** The first 1,000 faults that came between steps, from a bot's `observe` or `dispose`. */
  readonly faults: readonly Fault[];
  readonly #setup: Setup;
  #episode: Episode | null = null;

  constructor(options: EnvironmentOptions = {}) {
    this.#setup = setupFrom(options);
    this.observationShape = this.#setup.observer.shape;
    this.faults = this.#setup.faults;
  }

  /** Starts the game that `riichi play` deals for this seed, or plays on from a copy of a position. */
  reset(seed?: Seed, position?: Readonly<State>): TimeStep {
    void this.#start(seed, position, false);
    return this.#timeStep();
  }

  /** An illegal action throws an `IllegalActionError` and changes nothing. */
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
  async close(): Promise<void> {
    await this.#episode?.close();
  }

  /** A copy of what the seat that is to choose knows. */
  view(): SeatView {
    return viewOf(this.#current.state, this.#current.seat);
  }

  /** A copy of the full state, hidden tiles included. */
  state(): State {
    return clone(this.#current.state);
  }

  get #current(): Episode {
    if (this.#episode) return this.#episode;
    throw new InputError('there is no game yet: call reset');
  }

  #start(
    given: Seed | undefined,
    position: Readonly<State> | undefined,
    mayWait: boolean,
  ): Pending {
    const seed = given === undefined ? randomSeed() : given;
    if (position !== undefined) checkPosition(this.#setup, position);
    const start = position && (given === undefined ? clone(position) : reseeded(position, seed));
    void this.close();
    this.#episode = new Episode(this.#setup, seed, start);
    return this.#episode.play(null, mayWait);
  }

  #play(choice: Choice, mayWait: boolean): Pending {
    const action = actionOfChoice(choice);
    this.#current.check(action);
    return this.#current.play(action, mayWait);
  }

  #timeStep(): TimeStep {
    const episode = this.#current;
    const observation = new Float32Array(this.#setup.observationSize);
    const mask = new Uint8Array(ACTION_COUNT);
    episode.observe(observation, mask, 0);
    const { seat, rewards, isOver, state, teacherAction } = episode;
    const { stateObserver, stateSize, reportsLuck } = this.#setup;
    const stateObservation = stateObserver && new Float32Array(stateSize);
    stateObserver?.observeState(state, seat, stateObservation!, 0);
    return {
      seat,
      observation,
      mask,
      rewards: [...rewards],
      done: isOver,
      outcome: outcome(state),
      roundEnded: episode.hasRoundEnded,
      ...(reportsLuck && { luck: [...episode.luck] }),
      ...(teacherAction !== null && { teacherAction }),
      ...(stateObservation && { stateObservation }),
    };
  }
}
