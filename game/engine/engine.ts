// The engine's public interface: every action is validated before anything changes.
import { InputError } from '../errors';
import type { Action } from './actions';
import { clone } from './clone';
import { checkListener, type Listener } from './events';
import { finalOutcome, type Outcome } from './outcome';
import type { Refusal } from './refusals';
import { seatsOf, type Seat, type State } from './state';
import { applyLegal } from './transitions';
import {
  borrowView,
  checkSeat,
  checkState,
  isWaitingOn,
  tableOf,
  whyIllegal,
  type View,
} from './view';

/** Thrown for an action that the rules forbid; `refusal` says why. */
export class IllegalActionError extends InputError {
  override name = 'IllegalActionError';

  constructor(
    readonly seat: Seat,
    readonly refusal: Refusal,
  ) {
    super(`seat ${seat}: ${refusal.message}`);
    this.code = 'illegalAction';
    this.params = { seat, reason: refusal.code };
  }
}

/** The seats that have yet to act, lowest first; none once the game is over. */
export function waitingSeats(state: Readonly<State>): Seat[] {
  checkState(state);
  return seatsOf(state.table.rules).filter((seat) => isWaitingOn(state, seat));
}

/** Plays an action in place, up to the next decision. An illegal one throws and changes nothing. */
export function apply(state: State, seat: Seat, action: Action, listener?: Listener): void {
  checkState(state);
  checkSeat(state.table, seat);
  checkListener(listener);
  const refusal = whyIllegal(borrowView(state, seat), action);
  if (refusal) throw new IllegalActionError(seat, refusal);
  applyLegal(state, seat, action, listener);
}

/** Plays an action on a copy of the state, and returns the copy. */
export function proceed(
  state: Readonly<State>,
  seat: Seat,
  action: Action,
  listener?: Listener,
): State {
  checkState(state);
  const next = clone(state);
  apply(next, seat, action, listener);
  return next;
}

/** The final ranking, or null until the game is over. */
export function outcome(position: Readonly<State> | View): Outcome | null {
  const table = tableOf(position);
  return table.step === 'over' ? finalOutcome(table) : null;
}
