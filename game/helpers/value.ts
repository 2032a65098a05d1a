// Which tiles are worth han in this round.
import { seatWind, type Seat } from '../engine/state';
import { checkedView, checkSeat, checkedSeatView, type SeatView, type View } from '../engine/view';
import { doraFrom } from '../rules/tile-set';
import { yakuhaiValue } from '../score/fu';
import { checkTiles, checkedTile, isRed, kindOf, type Kind, type Tile } from '../tiles/tile';

/** The kind that each dora indicator on the table points at. */
export function doraKinds(view: View): Kind[] {
  const { rules, doraIndicators } = checkedView(view).table;
  return doraIndicators.map((indicator) => doraFrom(rules, indicator));
}

/** How many han these tiles would add to a win as dora and red fives. */
export function countDora(view: View, tiles: readonly Tile[]): number {
  const { rules, doraIndicators } = checkedView(view).table;
  checkTiles(tiles);
  let han = 0;
  for (const tile of tiles) {
    if (isRed(tile)) han++;
    for (const indicator of doraIndicators) if (doraFrom(rules, indicator) === kindOf(tile)) han++;
  }
  return han;
}

/** Whether a triplet of this tile is a yaku for the viewer, or for another seat (yakuhai). */
export function isValueHonour(view: SeatView, tile: Tile, seat?: Seat): boolean {
  const { table } = checkedSeatView(view);
  if (seat !== undefined) checkSeat(table, seat);
  const winds = { roundWind: table.wind, seatWind: seatWind(table, seat ?? view.seat) };
  return yakuhaiValue(kindOf(checkedTile(tile)), winds) > 0;
}
