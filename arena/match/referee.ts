import type { Action } from '../../game/engine/actions';
import type { Listener } from '../../game/engine/events';
import { initialState, type Seat, type State } from '../../game/engine/state';
import { applyLegal, passIdleSeats } from '../../game/engine/transitions';
import type { Key } from '../../game/random/chacha';
import type { Rules } from '../../game/rules/options';

/** Holds a game's state and applies actions to it, on behalf of the game loop. */
export interface Referee {
  readonly state: State;
  /** The action must be legal. */
  play(seat: Seat, action: Action): void;
  passIdleSeats(): void;
}

export interface RefereeOptions {
  readonly rules: Rules;
  readonly seed: string;
  /** The random key that is derived from `seed`. */
  readonly key: Key;
  readonly listener: Listener | undefined;
  /** A state to continue from, instead of a new game. The referee mutates it. */
  readonly position?: State;
}

export type RefereeClass = new (options: RefereeOptions) => Referee;

/** Calls the engine directly, which is hundreds of times faster than boardgame.io's reducer. */
export class EngineReferee implements Referee {
  readonly state: State;
  protected readonly listener: Listener | undefined;

  constructor({ rules, key, listener, position }: RefereeOptions) {
    this.state = position ?? initialState(rules, key);
    this.listener = listener;
  }

  play(seat: Seat, action: Action): void {
    applyLegal(this.state, seat, action, this.listener);
  }

  passIdleSeats(): void {
    passIdleSeats(this.state, this.listener);
  }
}
