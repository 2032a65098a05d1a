import type { Rules } from '../rules/options';
import { doraFrom } from '../rules/tile-set';
import { countOf } from '../tiles/counts';
import { isClosed } from '../tiles/meld';
import { NORTH, isRed, type Tile } from '../tiles/tile';
import { findYaku, findYakuman, mayBeYakuman, type ScoringContext } from './find-yaku';
import { fuParts, totalFu, type FuPart } from './fu';
import { tallySets } from './patterns';
import { LIMIT_BASE, baseOf, limitOf, paymentFor, type Limit, type Payment } from './points';
import { shapesOf, type Shape } from './shapes';
import { countedTilesOf, isRenhou, type Win } from './win';
import { YAKU, YAKU_WHEN_CLOSED, YAKU_WHEN_OPEN, type ScoredYaku, type YakuId } from './yaku';

/** The value of a winning hand, with its yaku, fu and payments. */
export interface Score {
  /** The yaku, then each kind of dora that counts. */
  readonly yaku: readonly ScoredYaku[];
  /** `han` and `fu` are 0 for a true yakuman. A counted one keeps them, with `yakuman` 0. */
  readonly han: number;
  readonly fu: number;
  readonly yakuman: number;
  readonly limit: Limit | null;
  /** The total paid, without honba or sticks. */
  readonly points: number;
  readonly payment: Payment;
  readonly fuParts: readonly FuPart[];
  /** The decomposition of the hand that scores highest. */
  readonly shape: Shape;
}

/** Scores a hand that is known to be possible. Null if it is incomplete or has no yaku. */
export function scoreWin(
  win: Win,
  rules: Rules,
  { concealed, all } = countedTilesOf(win),
): Score | null {
  const closed = isClosed(win.melds);
  const context: ScoringContext = {
    win,
    rules,
    tiles: all,
    closed,
    yaku: closed ? YAKU_WHEN_CLOSED : YAKU_WHEN_OPEN,
  };

  let best: Score | null = null;
  const shapes = shapesOf(win, concealed);
  for (let index = 0; index < shapes.length; index++) {
    const score = scoreShape(context, shapes[index]);
    if (score && (!best || isBetter(score, best))) best = score;
  }
  return best;
}

function isBetter(a: Score, b: Score): boolean {
  return (a.points - b.points || a.yakuman - b.yakuman || a.han - b.han || a.fu - b.fu) > 0;
}

function scoreShape(context: ScoringContext, shape: Shape): Score | null {
  const tally = tallySets(shape);
  if (mayBeYakuman(context, tally)) {
    const yakuman = findYakuman(context, shape, tally);
    if (yakuman.length > 0) return scoreYakuman(context, shape, yakuman);
  }
  const yaku = findYaku(context, shape, tally);
  const { win, rules } = context;
  const isEnough = rules.minHan === 1 ? yaku.length > 0 : hanOf(yaku) >= rules.minHan;
  const score = isEnough ? scoreByHan(context, shape, addDora(context, yaku)) : null;
  if (!isRenhou(win) || rules.renhou === 'none') return score;
  // Renhou is a mangan by itself, in place of the other yaku and the dora.
  const renhou = scoreByHan(context, shape, [context.yaku.renhou]);
  return score && score.points > renhou.points ? score : renhou;
}

function hanOf(yaku: readonly ScoredYaku[]): number {
  return yaku.reduce((sum, scored) => sum + scored.han, 0);
}

function scoreYakuman({ win, rules }: ScoringContext, shape: Shape, ids: YakuId[]): Score {
  const yaku = ids.map((id) => ({
    id,
    han: 0,
    yakuman: rules.doubleYakuman && YAKU[id].yakuman === 2 ? 2 : 1,
  }));
  const multiples = yaku.map((scored) => scored.yakuman);
  const yakuman = rules.yakumanAddUp ? multiples.reduce((a, b) => a + b) : Math.max(...multiples);
  const payment = paymentFor(yakuman * LIMIT_BASE.yakuman, win.seatWind === 0, win.tsumo, rules);
  const points = payment.total;
  return { yaku, han: 0, fu: 0, yakuman, limit: 'yakuman', points, payment, fuParts: [], shape };
}

function scoreByHan(context: ScoringContext, shape: Shape, yaku: ScoredYaku[]): Score {
  const { win, rules, closed } = context;
  const han = hanOf(yaku);
  const parts = fuParts(win, shape, closed, rules);
  const fu = totalFu(parts);
  const limit = limitOf(han, fu, rules);
  const base = baseOf(han, fu, rules, limit);
  const payment = paymentFor(base, win.seatWind === 0, win.tsumo, rules);
  return {
    yaku,
    han,
    fu,
    yakuman: 0,
    limit,
    points: payment.total,
    payment,
    fuParts: parts,
    shape,
  };
}

function addDora(context: ScoringContext, yaku: ScoredYaku[]): ScoredYaku[] {
  const { win, rules } = context;
  // A North that is set aside is a dora in itself, and again if an indicator points at it.
  const dora = countDora(context, win.doraIndicators) + win.norths;
  const ura = win.riichi !== 'none' && rules.uraDora ? countDora(context, win.uraIndicators) : 0;
  let red = countRed(win.tiles);
  for (let index = 0; index < win.melds.length; index++) red += countRed(win.melds[index].tiles);

  if (dora > 0) yaku.push({ id: 'dora', han: dora, yakuman: 0 });
  if (red > 0) yaku.push({ id: 'akaDora', han: red, yakuman: 0 });
  if (ura > 0) yaku.push({ id: 'uraDora', han: ura, yakuman: 0 });
  return yaku;
}

function countDora({ win, rules, tiles }: ScoringContext, indicators: readonly Tile[]): number {
  let count = 0;
  for (let index = 0; index < indicators.length; index++) {
    const dora = doraFrom(rules, indicators[index]);
    count += countOf(tiles, dora) + (dora === NORTH ? win.norths : 0);
  }
  return count;
}

function countRed(tiles: readonly Tile[]): number {
  let count = 0;
  for (let index = 0; index < tiles.length; index++) count += Number(isRed(tiles[index]));
  return count;
}
