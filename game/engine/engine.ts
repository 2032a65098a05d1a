// The engine as its users call it: every action is checked before anything changes.
import { InputError } from '../errors';
import { checkFields } from '../fields';
import type { Key } from '../random/chacha';
import { keyFromSeed, type Seed } from '../random/seed';
import { resolveRules, type RulesInput } from '../rules/resolve';
import type { Action } from './actions';
import { clone } from './clone';
import type { Listener } from './events';
import { finalOutcome, type Outcome } from './outcome';
import type { Refusal } from './refusals';
import { initialState, seatsOf, type Seat, type State } from './state';
import { applyLegal } from './transitions';
import { borrowView, checkSeat, isWaitingOn, whyIllegal, type View } from './view';

export interface GameOptions {
  /** Tenhou's four-player rules by default. */
  readonly rules?: RulesInput;
  /** Fixes every wall. Without it, the first deal draws a secret key. */
  readonly seed?: Seed;
}

/** The key of a game's walls. A misspelt seed would give other walls unnoticed, so it is refused. */
export function keyOf(options: GameOptions): Key | null {
  checkFields('a game', options, ['rules', 'seed']);
  return options.seed === undefined ? null : keyFromSeed(options.seed);
}

export class IllegalActionError extends InputError {
  override name = 'IllegalActionError';

  constructor(
    readonly seat: Seat,
    readonly refusal: Refusal,
  ) {
    super(`seat ${seat}: ${refusal.message}`);
  }
}

/** A game before its first deal, which follows once every seat has played READY. */
export function createState(options: GameOptions = {}): State {
  const key = keyOf(options);
  return initialState(resolveRules(options.rules), key);
}

/** The seats that have yet to act, lowest first; none once the game is over. */
export function waitingSeats(state: Readonly<State>): Seat[] {
  return seatsOf(state.table.rules).filter((seat) => isWaitingOn(state, seat));
}

/** Plays an action in place, up to the next decision. An illegal one throws and changes nothing. */
export function apply(state: State, seat: Seat, action: Action, listener?: Listener): void {
  checkSeat(state, seat);
  const refusal = whyIllegal(borrowView(state, seat), action);
  if (refusal) throw new IllegalActionError(seat, refusal);
  applyLegal(state, seat, action, listener);
}

/** The same on a copy, which it returns. */
export function proceed(
  state: Readonly<State>,
  seat: Seat,
  action: Action,
  listener?: Listener,
): State {
  const next = clone(state);
  apply(next, seat, action, listener);
  return next;
}

/** The final ranking, or null while the game goes on. */
export function outcome({ table }: Readonly<State> | View): Outcome | null {
  return table.step === 'over' ? finalOutcome(table) : null;
}
