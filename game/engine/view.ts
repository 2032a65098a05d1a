// What one seat may know, and all that can be asked of it.
import { InputError, quote } from '../errors';
import { isInPlay } from '../rules/tile-set';
import { countOf } from '../tiles/counts';
import { COPIES, type Kind, type Tile } from '../tiles/tile';
import { RON, TSUMO, discardAction, type Action } from './actions';
import { detachedHand, detachedTable } from './clone';
import { actionsOf, canClaim, defaultActionOf } from './legal-actions';
import { refusalOf } from './legality';
import { describeRefusal, type Refusal } from './refusals';
import type { Hand, Seat, State, Table } from './state';
import { furitenOf, type Furiten } from './winning';

export interface SeatView {
  readonly seat: Seat;
  readonly table: Readonly<Table>;
  readonly hand: Readonly<Hand>;
  /** Whether the game waits for this seat. */
  readonly mustAct: boolean;
}

export interface SpectatorView {
  readonly seat: null;
  readonly table: Readonly<Table>;
  readonly hand: null;
  readonly mustAct: false;
}

export type View = SeatView | SpectatorView;

export function isWaitingOn(state: Readonly<State>, seat: Seat): boolean {
  return (state.waiting & (1 << seat)) !== 0;
}

export function checkSeat({ hands }: Readonly<State>, seat: Seat): void {
  if (Number.isInteger(seat) && seat >= 0 && seat < hands.length) return;
  throw new InputError(`seats are 0 to ${hands.length - 1}, not ${quote(seat)}`);
}

/** A copy of what a seat knows or, for null, of what a spectator does. */
export function viewOf(state: Readonly<State>, seat: Seat): SeatView;
export function viewOf(state: Readonly<State>, seat: Seat | null): View;
export function viewOf(state: Readonly<State>, seat: Seat | null): View {
  const table = detachedTable(state.table);
  if (seat === null) return { seat, table, hand: null, mustAct: false };
  checkSeat(state, seat);
  return { seat, table, hand: detachedHand(state.hands[seat]), mustAct: isWaitingOn(state, seat) };
}

/** The same without the copy, for code that only reads it, and only until the next action. */
export function borrowView(state: Readonly<State>, seat: Seat): SeatView {
  return { seat, table: state.table, hand: state.hands[seat], mustAct: isWaitingOn(state, seat) };
}

export function legalActions(view: View): Action[] {
  return view.mustAct ? actionsOf(view.table, view.hand) : [];
}

/** Whether the seat has something to decide: a turn, or more than a pass in a call window. */
export function hasChoice(view: View): boolean {
  if (!view.mustAct) return false;
  const { table, hand } = view;
  return table.step === 'turn' || (table.step === 'callWindow' && canClaim(table, hand));
}

export function isLegal(view: View, action: Action): boolean {
  return view.mustAct && refusalOf(view.table, view.hand, action) === null;
}

/** Why the seat may not play this, or null if it may. */
export function whyIllegal(view: View, action: Action): Refusal | null {
  const code = view.mustAct ? refusalOf(view.table, view.hand, action) : 'notAsked';
  return code && describeRefusal(action, code);
}

/** TSUMO or RON if the seat can win now, and otherwise null. */
export function winningAction(view: SeatView): Action | null {
  if (view.hand.waits.length === 0) return null;
  const action = view.table.step === 'turn' ? TSUMO : RON;
  return isLegal(view, action) ? action : null;
}

/** The action that changes least: discard the drawn tile, pass, or say ready. */
export function defaultAction(view: SeatView): Action {
  return defaultActionOf(view.table, view.hand);
}

/** The action that discards a tile: the drawn one if it is the same, else one from the hand. */
export function discardOf(view: SeatView, tile: Tile): Action {
  return discardAction(tile, tile === view.hand.drawn);
}

/** How many copies of a kind this seat can see neither on the table nor in its hand. */
export function unseenCopies({ table, hand }: SeatView, kind: Kind): number {
  if (!isInPlay(table.rules, kind)) return 0;
  return COPIES - countOf(table.faceUp, kind) - countOf(hand.counts, kind);
}

/** Why the seat cannot win by ron for now, or null if it is not furiten. */
export function furiten(view: SeatView): Furiten | null {
  return furitenOf(view.table, view.hand);
}
