// Judging every tile anew would take several times as long. These numbers are equal where a
// verdict would be nearly so, and one verdict then serves for all. That leaves some luck unseen,
// but brings no bias, since it does not depend on which tile really came.
import { nextSeat, type Seat } from '../../game/engine/state';
import { countInMask, type KindMask } from '../../game/hand/useful';
import { isThreePlayer } from '../../game/rules/tile-set';
import { copyCounts, countOf, pairedRanks, sumOfRanks, unitOf } from '../../game/tiles/counts';
import {
  HONOURS,
  NORTH,
  isHonour,
  isOrphan,
  isRed,
  type Kind,
  type Tile,
} from '../../game/tiles/tile';
import { has, type Board, type Sketch } from './board';
import { ORPHANS, sumOverSuits, twoSided } from './inputs';
import type { Turn } from './turn';

/** Steps of ukeire for each doubling, by shanten: near hands need finer ones. */
const FINENESS = [16, 4, 2.5];

const mixed = (hash: number, value: number): number =>
  (Math.imul(hash, 65_599) + value) & 0xfffffff;

/** From this shanten on, useful draws are judged as two: the simples, and the rest. */
const FAR = 3;

/** Gives a number that is equal for draws that are judged as one, or -1 for one that stands alone. */
export function drawSorter(
  turn: Turn,
  pons: readonly Readonly<KindMask>[],
): (tile: Tile) => number {
  const { board, seat } = turn;
  const { table, sketches, sittings } = board;
  const own = sketches[seat];
  const singular = copyCounts(turn.tempting);
  const include = (kinds: Readonly<KindMask>): void => {
    for (let suit = 0; suit < 4; suit++) singular[suit] |= kinds[suit];
  };
  if (own.shanten < FAR) include(own.useful);
  if (isThreePlayer(table.rules)) singular[HONOURS] |= unitOf(NORTH);
  sketches.forEach(({ shanten, useful }, other) => {
    if (other === seat) return;
    include(pons[other]);
    if (shanten === 0 || (!sittings[other].isClosed && other === nextSeat(table, seat))) {
      include(useful);
    }
  });
  return (tile) => {
    if (isRed(tile) || has(singular, tile)) return -1;
    const step = has(own.useful, tile) ? 1 + Number(isOrphan(tile)) : 0;
    return 2 * step + Number(turn.deadly.length > 0 && has(board.fears[seat].safe, tile));
  };
}

/** For the hand that the drawer keeps. */
export function likenessOf(board: Board, seat: Seat, sketch: Sketch): number {
  const { counts, shanten, useful, dora, base } = sketch;
  const { isClosed, valueHonours } = board.sittings[seat];
  const live = countInMask(board.wall, useful);
  const values = counts[3] & (7 * pairedRanks(counts[3] & (7 * valueHonours[3])));
  let hash = mixed(shanten, Math.round((FINENESS[shanten] ?? 1.5) * Math.log2(1 + live)));
  hash = mixed(mixed(hash, dora), sumOfRanks(values));
  hash = mixed(hash, Math.min(2, countInMask(counts, board.fears[seat].safe)));
  if (!isClosed) hash = mixed(hash, Math.min(3, countInMask(counts, ORPHANS)));
  if (shanten === 1) hash = mixed(hash, sumOverSuits(counts, twoSided));
  if (shanten === 0) hash = useful.reduce(mixed, mixed(hash, Math.round(base)));
  for (const other of board.sketches) {
    if (other.shanten > 0 || other === board.sketches[seat]) continue;
    hash = mixed(hash, countInMask(counts, other.ronWaits));
  }
  return hash;
}

/** For an opponent of the drawer, and 0 for no effect. `newWaits` are the drawer's, if they changed. */
export function effectOn(
  board: Board,
  seat: Seat,
  pons: Readonly<KindMask>,
  drawn: Kind,
  offered: Kind,
  newWaits: Readonly<KindMask> | null,
): number {
  const { table, sittings } = board;
  const { counts, shanten, useful } = board.sketches[seat];
  let effect = 0;
  if (shanten === 0 && has(useful, drawn)) effect = 1 + drawn;
  else if (has(pons, drawn)) effect = -1;
  if (sittings[seat].inRiichi) return effect;

  let call = 0;
  if (offered >= 0 && has(pons, offered)) call = 1;
  else if (offered >= 0 && !sittings[seat].isClosed && has(useful, offered)) {
    const mayChi = seat === nextSeat(table, table.turn) && !isHonour(offered);
    call = mayChi || countOf(counts, offered) > 1 ? 2 : 0;
  }
  const news = newWaits ? 1 + Number(countInMask(counts, newWaits) > 0) : 0;
  return mixed(mixed(effect, call), news);
}
