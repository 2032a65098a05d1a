// Groups similar draws and hands into buckets that share one prediction, since running the network
// for every tile takes several times as long. Bucketing leaves some luck unmeasured, but adds no
// bias, because the buckets do not depend on which tile was actually drawn.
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
  kindOf,
  type Tile,
} from '../../game/tiles/tile';
import { ORPHANS, countInSuits, hasKind, twoSided } from '../features/kinds';
import type { DiscardPredictor, TurnResult } from './discard-predictor';
import type { HandSummary, StateSummary } from './summaries';

/** Buckets per doubling of the ukeire, by shanten. Hands near tenpai need finer ones. */
const UKEIRE_RESOLUTION = [16, 4, 2.5];

const mixHash = (hash: number, value: number): number =>
  (Math.imul(hash, 65_599) + value) & 0xfffffff;

/** From this shanten up, useful draws fall into only two buckets: simples and the rest. */
const FAR_SHANTEN = 3;

/** Returns a function that gives a draw's bucket, or -1 if the draw must be evaluated by itself. */
export function createDrawBucketer(predictor: DiscardPredictor): (tile: Tile) => number {
  const { summary, seat } = predictor;
  const { table, hands, players } = summary;
  const own = hands[seat];
  const unbucketed = copyCounts(predictor.improvements);
  const include = (kinds: Readonly<KindMask>): void => {
    for (let suit = 0; suit < 4; suit++) unbucketed[suit] |= kinds[suit];
  };
  if (own.shanten < FAR_SHANTEN) include(own.useful);
  if (isThreePlayer(table.rules)) unbucketed[HONOURS] |= unitOf(NORTH);
  hands.forEach(({ shanten, useful, pons }, other) => {
    if (other === seat) return;
    include(pons);
    if (shanten === 0 || (!players[other].isClosed && other === nextSeat(table, seat))) {
      include(useful);
    }
  });
  return (tile) => {
    if (isRed(tile) || hasKind(unbucketed, tile)) return -1;
    const progress = hasKind(own.useful, tile) ? 1 + Number(isOrphan(tile)) : 0;
    const isSafe = predictor.dealIns.length > 0 && hasKind(summary.threats[seat].safe, tile);
    return 2 * progress + Number(isSafe);
  };
}

/** The bucket of the hand that the drawer keeps. */
export function handBucket(summary: StateSummary, seat: Seat, hand: HandSummary): number {
  const { counts, shanten, useful, dora, base } = hand;
  const { isClosed, valueHonours } = summary.players[seat];
  const live = countInMask(summary.wall, useful);
  const values = counts[3] & (7 * pairedRanks(counts[3] & (7 * valueHonours[3])));
  const ukeire = Math.round((UKEIRE_RESOLUTION[shanten] ?? 1.5) * Math.log2(1 + live));
  let hash = mixHash(mixHash(mixHash(shanten, ukeire), dora), sumOfRanks(values));
  hash = mixHash(hash, Math.min(2, countInMask(counts, summary.threats[seat].safe)));
  if (!isClosed) hash = mixHash(hash, Math.min(3, countInMask(counts, ORPHANS)));
  if (shanten === 1) hash = mixHash(hash, countInSuits(counts, twoSided));
  if (shanten === 0) hash = useful.reduce(mixHash, mixHash(hash, Math.round(base)));
  for (const other of summary.hands) {
    if (other.shanten > 0 || other === summary.hands[seat]) continue;
    hash = mixHash(hash, countInMask(counts, other.ronWaits));
  }
  return hash;
}

/** The bucket of a turn's effect on an opponent of the drawer, or 0 if it has none. */
export function opponentBucket(predictor: DiscardPredictor, after: TurnResult, seat: Seat): number {
  const { table, players, hands } = predictor.summary;
  const { counts, shanten, useful, pons } = hands[seat];
  const { offered } = after;
  const drawn = kindOf(predictor.drawn);
  let effect = 0;
  if (shanten === 0 && hasKind(useful, drawn)) effect = 1 + drawn;
  else if (hasKind(pons, drawn)) effect = -1;
  if (players[seat].inRiichi) return effect;

  let call = 0;
  if (offered >= 0 && hasKind(pons, offered)) call = 1;
  else if (offered >= 0 && !players[seat].isClosed && hasKind(useful, offered)) {
    const mayChi = seat === nextSeat(table, table.turn) && !isHonour(offered);
    call = mayChi || countOf(counts, offered) > 1 ? 2 : 0;
  }
  const kept = after.hands[table.turn];
  const hasNewWaits = kept !== hands[table.turn] && kept.shanten === 0;
  const waitChange = hasNewWaits ? 1 + Number(countInMask(counts, kept.ronWaits) > 0) : 0;
  return mixHash(mixHash(effect, call), waitChange);
}
