import type { Action } from '../../game/engine/actions';
import type { Listener } from '../../game/engine/events';
import { initialState, type Seat, type State } from '../../game/engine/state';
import { applyLegal, passIdleSeats } from '../../game/engine/transitions';
import type { Key } from '../../game/random/chacha';
import type { Rules } from '../../game/rules/options';

/** Keeps a game's state for the match runner. */
export interface Referee {
  readonly state: State;
  /** The action must be legal. */
  play(seat: Seat, action: Action): void;
  passIdleSeats(): void;
}

export interface RefereeOptions {
  readonly rules: Rules;
  readonly seed: string;
  /** The key of that seed. */
  readonly key: Key;
  readonly listener: Listener | undefined;
  /** A state to play on from, in place of a new game. The referee changes it. */
  readonly position?: State;
}

export type RefereeClass = new (options: RefereeOptions) => Referee;

/** Calls the engine directly, which is some hundred times faster than boardgame.io's reducer. */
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
