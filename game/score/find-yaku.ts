// Which yaku a shape has. They are listed in the order that Tenhou shows them.
import type { Rules } from '../rules/options';
import type { Counts } from '../tiles/counts';
import { EAST, HONOURS, WHITE, isDragon, isHonour, isWind, kindOf, rankOf } from '../tiles/tile';
import { isPinfu } from './fu';
import {
  dragonTriplets,
  hasHonours,
  hasSimples,
  hasStraight,
  hasTerminals,
  isAllGreen,
  isInThreeSuits,
  nineGatesExtra,
  numberSuits,
  identicalRunPairs,
  windTriplets,
  type SetTally,
} from './patterns';
import type { Shape } from './shapes';
import { isRenhou, winningTile, type Win } from './win';
import {
  DRAGON_YAKU,
  ROUND_WIND_YAKU,
  SEAT_WIND_YAKU,
  type ScoredYaku,
  type ScoredYakuById,
  type YakuId,
} from './yaku';

/** The inputs that are common to all shapes of one hand. */
export interface ScoringContext {
  readonly win: Win;
  readonly rules: Rules;
  /** All its tiles, melds included. */
  readonly tiles: Readonly<Counts>;
  readonly closed: boolean;
  /** The han of each yaku for this hand, which depends on whether it is closed. */
  readonly yaku: ScoredYakuById;
}

/** Every yakuman is won on the first draw, has at most one run, or keeps to one suit. */
export function mayBeYakuman({ win, tiles }: ScoringContext, { runCount }: SetTally): boolean {
  return runCount <= 1 || numberSuits(tiles) <= 1 || win.occasion === 'first';
}

export function findYakuman(
  { win, rules, tiles }: ScoringContext,
  shape: Shape,
  tally: SetTally,
): YakuId[] {
  const found: YakuId[] = [];
  if (win.occasion === 'first' && win.tsumo) found.push(win.seatWind === 0 ? 'tenhou' : 'chiihou');
  if (isRenhou(win) && rules.renhou === 'yakuman') found.push('renhou');
  const hasAnyWait = rules.tenhouAnyWait && found[0] === 'tenhou';
  if (dragonTriplets(tally) === 3) found.push('daisangen');
  if (tally.concealedTriplets === 4) {
    found.push(hasAnyWait || shape.wait === 'pair' ? 'suuankouTanki' : 'suuankou');
  }
  if (numberSuits(tiles) === 0) found.push('tsuuiisou');
  if (isAllGreen(tiles)) found.push('ryuuiisou');
  if (!hasSimples(tiles) && !hasHonours(tiles)) found.push('chinroutou');

  const extraRank = win.melds.length === 0 ? nineGatesExtra(tiles) : -1;
  if (extraRank >= 0) {
    const isPure = hasAnyWait || extraRank === rankOf(kindOf(winningTile(win)));
    found.push(isPure ? 'junseiChuuren' : 'chuuren');
  }
  if (shape.form === 'thirteenOrphans') {
    found.push(hasAnyWait || shape.wait === 'thirteenSided' ? 'kokushi13' : 'kokushi');
  }
  const winds = windTriplets(tally);
  if (winds === 4) found.push('daisuushii');
  if (winds === 3 && isWind(shape.pair!)) found.push('shousuushii');
  if (tally.kans === 4) found.push('suukantsu');
  return found;
}

export function findYaku(context: ScoringContext, shape: Shape, tally: SetTally): ScoredYaku[] {
  const found: ScoredYaku[] = [];
  addSituationYaku(context, found);
  if (shape.form === 'sevenPairs') found.push(context.yaku.chiitoitsu);
  else addSetYaku(context, shape, tally, found);
  addTileYaku(context, tally, found);
  return found;
}

function addSituationYaku({ win, rules, closed, yaku }: ScoringContext, found: ScoredYaku[]): void {
  if (win.riichi !== 'none') found.push(win.riichi === 'double' ? yaku.doubleRiichi : yaku.riichi);
  if (win.ippatsu && rules.ippatsu) found.push(yaku.ippatsu);
  if (win.occasion === 'robbedKan') found.push(yaku.chankan);
  if (win.occasion === 'replacement') found.push(yaku.rinshan);
  if (win.occasion === 'last') found.push(win.tsumo ? yaku.haitei : yaku.houtei);
  if (win.tsumo && closed) found.push(yaku.menzenTsumo);
}

function addSetYaku(
  context: ScoringContext,
  shape: Shape,
  tally: SetTally,
  found: ScoredYaku[],
): void {
  const { win, closed, yaku } = context;
  if (closed && tally.runCount === 4 && isPinfu(win, shape)) found.push(yaku.pinfu);
  const runPairs = closed ? identicalRunPairs(tally) : 0;
  if (runPairs > 0) found.push(runPairs === 2 ? yaku.ryanpeikou : yaku.iipeikou);
  if (hasStraight(tally)) found.push(yaku.ittsu);
  if (isInThreeSuits(tally.runs)) found.push(yaku.sanshoku);
  if (tally.runCount === 4) return;

  if (dragonTriplets(tally) === 2 && isDragon(shape.pair!)) found.push(yaku.shousangen);
  if (tally.kans === 3) found.push(yaku.sankantsu);
  if (tally.concealedTriplets === 3) found.push(yaku.sanankou);
  if (tally.runCount === 0) found.push(yaku.toitoi);
  if (isInThreeSuits(tally.triplets)) found.push(yaku.sanshokuDoukou);

  if (tally.triplets[HONOURS] === 0) return;
  for (let index = 0; index < 4; index++) {
    const { kind } = shape.sets[index];
    if (!isHonour(kind)) continue;
    if (isDragon(kind)) found.push(yaku[DRAGON_YAKU[kind - WHITE]]);
    if (kind === EAST + win.roundWind) found.push(yaku[ROUND_WIND_YAKU[win.roundWind]]);
    if (kind === EAST + win.seatWind) found.push(yaku[SEAT_WIND_YAKU[win.seatWind]]);
  }
}

function addTileYaku(
  { tiles, closed, rules, yaku }: ScoringContext,
  tally: SetTally,
  found: ScoredYaku[],
): void {
  const honours = hasHonours(tiles);
  if (!honours && !hasTerminals(tiles) && (closed || rules.openTanyao)) found.push(yaku.tanyao);
  if (!hasSimples(tiles)) found.push(yaku.honroutou);
  else if (tally.isOutside) found.push(honours ? yaku.chanta : yaku.junchan);
  if (numberSuits(tiles) === 1) found.push(honours ? yaku.honitsu : yaku.chinitsu);
}
