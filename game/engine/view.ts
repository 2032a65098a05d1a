// A seat's view of the game, and the queries on it.
import { InputError, quote } from '../errors';
import { isInPlay } from '../rules/tile-set';
import { countOf } from '../tiles/counts';
import { COPIES, type Kind, type Tile } from '../tiles/tile';
import { RON, TSUMO, discardAction, type Action } from './actions';
import { deepCopyHand, deepCopyTable } from './clone';
import { actionsOf, canClaim, defaultActionOf } from './legal-actions';
import { refusalOf } from './legality';
import { describeRefusal, type Refusal } from './refusals';
import type { Hand, Seat, State, Table } from './state';
import { furitenOf, type Furiten } from './winning';

/** What one player can see: the table and their own hand. */
export interface SeatView {
  readonly seat: Seat;
  readonly table: Readonly<Table>;
  readonly hand: Readonly<Hand>;
  /** Whether the game waits for this seat. */
  readonly mustAct: boolean;
}

/** What a spectator can see: the table alone. */
export interface SpectatorView {
  readonly seat: null;
  readonly table: Readonly<Table>;
  readonly hand: null;
  readonly mustAct: false;
}

/** A player's view or a spectator's. */
export type View = SeatView | SpectatorView;

export function isWaitingOn(state: Readonly<State>, seat: Seat): boolean {
  return (state.waiting & (1 << seat)) !== 0;
}

// These checks look at one field each, which is enough to catch a state passed as a view.

export function checkState(state: Readonly<State>): void {
  if (state?.hands && state.table) return;
  throw new InputError(`expected a full state, as createState gives, not ${quote(state)}`);
}

export function tableOf(position: { readonly table: Readonly<Table> }): Readonly<Table> {
  if (position?.table?.players) return position.table;
  throw new InputError(`expected a state or a view, not ${quote(position)}`);
}

export function checkedView(view: View): View {
  if (typeof view?.mustAct === 'boolean' && view.table) return view;
  throw new InputError(`expected a view, as viewOf(state, seat) gives, not ${quote(view)}`);
}

export function checkedSeatView(view: SeatView): SeatView {
  if (checkedView(view).hand) return view;
  throw new InputError("expected a seat's view, not a spectator's");
}

export function checkSeat(table: Readonly<Table>, seat: Seat): void {
  if (!table?.players) throw new InputError(`expected a view's table, not ${quote(table)}`);
  if (Number.isInteger(seat) && seat >= 0 && seat < table.players.length) return;
  throw new InputError(`seats are 0 to ${table.players.length - 1}, not ${quote(seat)}`);
}

/** A deep copy of what a seat can see. Pass null for a spectator. */
export function viewOf(state: Readonly<State>, seat: Seat): SeatView;
export function viewOf(state: Readonly<State>, seat: Seat | null): View;
export function viewOf(state: Readonly<State>, seat: Seat | null): View {
  checkState(state);
  const table = deepCopyTable(state.table);
  if (seat === null) return { seat, table, hand: null, mustAct: false };
  checkSeat(table, seat);
  return { seat, table, hand: deepCopyHand(state.hands[seat]), mustAct: isWaitingOn(state, seat) };
}

/** A view that shares the state's objects. It is read-only, and valid until the next action. */
export function borrowView(state: Readonly<State>, seat: Seat): SeatView {
  return { seat, table: state.table, hand: state.hands[seat], mustAct: isWaitingOn(state, seat) };
}

function isActive(view: View): view is SeatView & { mustAct: true } {
  return checkedView(view).mustAct;
}

/** Every action that the seat may play now; none unless the game waits for it. */
export function legalActions(view: View): Action[] {
  return isActive(view) ? actionsOf(view.table, view.hand) : [];
}

/** Whether the seat has something to decide: a turn, or more than a pass in a call window. */
export function hasChoice(view: View): boolean {
  if (!isActive(view)) return false;
  const { table, hand } = view;
  return table.step === 'turn' || (table.step === 'callWindow' && canClaim(table, hand));
}

/** Whether the seat may play this action now. */
export function isLegal(view: View, action: Action): boolean {
  return isActive(view) && refusalOf(view.table, view.hand, action) === null;
}

/** Why the seat may not play this, or null if it may. */
export function whyIllegal(view: View, action: Action): Refusal | null {
  const code = isActive(view) ? refusalOf(view.table, view.hand, action) : 'notAsked';
  return code && describeRefusal(action, code);
}

/** TSUMO or RON if the seat can win now, and otherwise null. */
export function winningAction(view: SeatView): Action | null {
  if (checkedSeatView(view).hand.waits.length === 0) return null;
  const action = view.table.step === 'turn' ? TSUMO : RON;
  return view.mustAct && refusalOf(view.table, view.hand, action) === null ? action : null;
}

/** The action played for a seat that does not choose: discard the drawn tile, pass, or ready. */
export function defaultAction(view: SeatView): Action {
  return defaultActionOf(checkedSeatView(view).table, view.hand);
}

export function discardOf(view: SeatView, tile: Tile): Action {
  return discardAction(tile, tile === view.hand.drawn);
}

export function unseenCopies({ table, hand }: SeatView, kind: Kind): number {
  if (!isInPlay(table.rules, kind)) return 0;
  return COPIES - countOf(table.faceUp, kind) - countOf(hand.counts, kind);
}

/** Why the seat cannot win by ron for now, or null if it is not furiten. */
export function furiten(view: SeatView): Furiten | null {
  return furitenOf(checkedSeatView(view).table, view.hand);
}
