// Tile safety: what the visible tiles prove about an opponent's waits.
import type { Player, Seat, Table } from '../engine/state';
import { checkSeat, checkedSeatView, unseenCopies, type SeatView } from '../engine/view';
import { passedKinds } from '../engine/winning';
import {
  checkedTile,
  isHonour,
  kindOf,
  rankOf,
  sortTiles,
  type Kind,
  type Tile,
} from '../tiles/tile';

/** The kinds that would make a player furiten if it waited for them. A kind may come twice. */
export function safeKindsOf(table: Readonly<Table>, player: Readonly<Player>): Kind[] {
  const kinds = passedKinds(table, player);
  for (const { tile } of player.river) kinds.push(kindOf(tile));
  return kinds;
}

function safeKinds(view: SeatView, seat: Seat): Kind[] {
  checkSeat(checkedSeatView(view).table, seat);
  return safeKindsOf(view.table, view.table.players[seat]);
}

/**
 * Whether a seat cannot ron on this tile (genbutsu), because it has discarded that kind, or has
 * let it pass since its riichi or its last discard.
 */
export function isSafe(view: SeatView, seat: Seat, tile: Tile): boolean {
  return safeKinds(view, seat).includes(kindOf(checkedTile(tile)));
}

/** The different tiles in the viewer's hand that are safe against a seat, in order. */
export function safeTiles(view: SeatView, seat: Seat): Tile[] {
  const safe = safeKinds(view, seat);
  return sortTiles([...new Set(view.hand.tiles)]).filter((tile) => safe.includes(kindOf(tile)));
}

/** The directions from a number tile in which the two tiles of a two-sided wait on it can lie. */
function sidesOf(kind: Kind): number[] {
  return [-1, 1].filter((side) => (side < 0 ? rankOf(kind) >= 3 : rankOf(kind) <= 5));
}

/** Whether the other end of every two-sided wait on this number tile is safe against a seat. */
export function isSuji(view: SeatView, seat: Seat, tile: Tile): boolean {
  return isSujiAmong(safeKinds(view, seat), kindOf(checkedTile(tile)));
}

/** Like `isSuji`, given the kinds that are safe. */
export function isSujiAmong(safe: readonly Kind[], kind: Kind): boolean {
  return !isHonour(kind) && sidesOf(kind).every((side) => safe.includes(kind + 3 * side));
}

/** Whether every two-sided wait on this number tile needs a kind of which the viewer sees all four. */
export function isKabe(view: SeatView, tile: Tile): boolean {
  checkedSeatView(view);
  const kind = kindOf(checkedTile(tile));
  const isGone = (step: number): boolean => unseenCopies(view, kind + step) === 0;
  return !isHonour(kind) && sidesOf(kind).every((side) => isGone(side) || isGone(2 * side));
}
