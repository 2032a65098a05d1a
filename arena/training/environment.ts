import { actionOfChoice, type Choice } from '../../bots/riichi-bot';
import { ACTION_COUNT } from '../../game/engine/actions';
import { clone } from '../../game/engine/clone';
import { outcome } from '../../game/engine/engine';
import type { Outcome } from '../../game/engine/outcome';
import type { Seat, State } from '../../game/engine/state';
import { viewOf, type SeatView } from '../../game/engine/view';
import { InputError } from '../../game/errors';
import { randomSeed, type Seed } from '../../game/random/seed';
import type { Fault } from '../match/game-loop';
import { Episode, setupFrom, type EnvironmentOptions, type Setup } from './episode';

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

  /** Starts the game that `riichi play` deals for this seed. */
  reset(seed: Seed = randomSeed()): TimeStep {
    this.#episode?.close();
    this.#episode = new Episode(this.#setup, seed);
    return this.#timeStep();
  }

  /** An illegal action throws an `IllegalActionError` and changes nothing. */
  step(choice: Choice): TimeStep {
    const action = actionOfChoice(choice);
    this.#current.check(action);
    this.#current.play(action);
    return this.#timeStep();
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

  #timeStep(): TimeStep {
    const episode = this.#current;
    const observation = new Float32Array(this.#setup.observationSize);
    const mask = new Uint8Array(ACTION_COUNT);
    episode.observe(observation, mask, 0);
    const { seat, rewards, isOver, state } = episode;
    return {
      seat,
      observation,
      mask,
      rewards: [...rewards],
      done: isOver,
      outcome: outcome(state),
    };
  }
}
