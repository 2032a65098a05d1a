// Public wrappers that validate their arguments. The engine calls the unchecked versions, for speed.
import * as actions from './engine/actions';
import * as copies from './engine/clone';
import type { GameEvent, Listener } from './engine/events';
import * as events from './engine/events';
import * as states from './engine/state';
import type { Seat, State, Table } from './engine/state';
import * as transitions from './engine/transitions';
import * as views from './engine/view';
import { InputError, quote } from './errors';
import type { Rules } from './rules/options';
import { resolveRules } from './rules/resolve';
import * as tileSet from './rules/tile-set';
import * as tiles from './tiles/tile';
import { checkTiles, checkedTile, sortTiles as sorted, type Kind, type Tile } from './tiles/tile';

/** The kind of a tile: the tile itself, or the plain five for a red one. */
export function kindOf(tile: Tile): Kind {
  return tiles.kindOf(checkedTile(tile));
}

/** Whether a tile is a red five. */
export function isRed(tile: Tile): boolean {
  return tiles.isRed(checkedTile(tile));
}

/** Whether a tile is a wind or a dragon. */
export function isHonour(kind: Kind): boolean {
  return tiles.isHonour(kindOf(kind));
}

/** Whether a tile is a one, a nine or an honour. */
export function isOrphan(kind: Kind): boolean {
  return tiles.isOrphan(kindOf(kind));
}

/** A copy of the tiles in order of kind, with a red five after the plain ones. */
export function sortTiles(tiles: readonly Tile[]): Tile[] {
  checkTiles(tiles);
  return sorted(tiles);
}

/** The dora that an indicator points at: the next kind in play of its suit, winds or dragons. */
export function doraFrom(rules: Rules, indicator: Tile): Kind {
  if (typeof rules === 'number' || indicator === undefined) {
    throw new InputError('doraFrom takes the rules and then an indicator');
  }
  const hasSeats = rules?.seats === 3 || rules?.seats === 4;
  return tileSet.doraFrom(hasSeats ? rules : resolveRules(rules), checkedTile(indicator));
}

/** What an action does: its type, its tiles, and whether it discards the tile just drawn. */
export function actionInfo(action: actions.Action): actions.ActionInfo {
  return actions.frozenActionInfo(action);
}

/** The wind that a seat has in this round: 0, East, for the dealer. */
export function seatWind(table: Readonly<Table>, seat: Seat): tiles.Wind {
  views.checkSeat(table, seat);
  return states.seatWind(table, seat);
}

/** The action that discards a tile: the drawn one if it is the same, else one from the hand. */
export function discardOf(view: views.SeatView, tile: Tile): actions.Action {
  return views.discardOf(views.checkedSeatView(view), checkedTile(tile));
}

/** How many copies of a kind this seat can see neither on the table nor in its hand. */
export function unseenCopies(view: views.SeatView, kind: Kind): number {
  return views.unseenCopies(views.checkedSeatView(view), kindOf(kind));
}

/** Copies a state, so that actions can be applied without changing the original. */
export function clone(state: Readonly<State>): State {
  views.checkState(state);
  return copies.clone(state);
}

/** Resets `state` to a saved clone. The saved clone is unchanged and can be reused. */
export function restore(state: State, saved: Readonly<State>): void {
  views.checkState(state);
  Object.assign(state, clone(saved));
}

/** In a call window, passes for every seat that has no other legal action. */
export function passIdleSeats(state: State, listener?: Listener): void {
  views.checkState(state);
  events.checkListener(listener);
  transitions.passIdleSeats(state, listener);
}

/** Hides the tiles in an event that a seat may not see. Pass null for a spectator. */
export function eventFor(event: GameEvent, seat: Seat | null): GameEvent {
  events.checkEvent(event);
  if ([0, 1, 2, 3, null].includes(seat ?? null)) return events.eventFor(event, seat);
  throw new InputError(`a seat is a number from 0 to 3, or null, not ${quote(seat)}`);
}
