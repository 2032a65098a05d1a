// The policy's inputs for one option. A `...Lead` is the difference from the first option.
// The constants only scale each input to about ±1. docs/observers.md gives the meanings.
import { actionInfo } from '../../game/engine/actions';
import { sevenPairsShanten } from '../../game/hand/shanten';
import { countInMask, sizeOfMask } from '../../game/hand/useful';
import { baseOf, LIMIT_BASE } from '../../game/score/points';
import { copyCounts, countOf } from '../../game/tiles/counts';
import { isHonour, isRed, kindOf, rankOf, type Kind } from '../../game/tiles/tile';
import { planeOffsets } from '../features/encoding';
import {
  ORPHANS,
  addToMask,
  countInSuits,
  edgeDistance,
  hasKind,
  intersect,
  ittsuKinds,
  kindsIn,
  pairsIn,
  sanshokuKinds,
  sujiOf,
  twoSided,
} from '../features/kinds';
import { doubleRiichiHan, hasOwnYaku, scoreWait, withMelds } from '../features/waits';
import type { Afterstate } from './afterstate';
import type { Shortlist } from './shortlist';
import { TABLE_INPUTS, safetyLater } from './table-inputs';

// prettier-ignore
const ACTION = ['riichi', 'chi', 'pon', 'kan', 'north', 'ends'] as const;
// prettier-ignore
const HAND = [
  'tenpai', 'oneAway', 'shanten', 'shantenLead', 'ukeire', 'ukeireLead', 'liveShare', 'logValue',
  'logValueLead', 'logWeightLead', 'gain', 'gainLead', 'closedShare', 'valueHonourShare',
  'simplesShare', 'flushShare', 'tripletsShare', 'sevenPairsShare', 'orphansShare', 'open', 'melds',
  'dora', 'valueHan', 'pairs', 'twoSided', 'orphans', 'sanshoku', 'ittsu', 'sevenPairsNearest',
  'usefulDora', 'usefulOrphans', 'usefulPons', 'usefulDiscarded', 'usefulSafe', 'spentSafety',
] as const;
// prettier-ignore
const WAITS = ['tsumoTiles', 'ronTiles', 'winGain', 'riichiGain', 'waitValue'] as const;
// prettier-ignore
const TILE = [
  'risk', 'cost', 'costLead', 'laterCost', 'honour', 'edge', 'tileDora', 'besideDora', 'copiesKept',
  'copiesUnseen', 'neighboursSeen', 'ownHan', 'feedsHan', 'spareCost', 'spareLaterCost',
] as const;

export const OPTION_INPUTS = [...ACTION, ...HAND, ...WAITS, ...TILE] as const;

const AT = planeOffsets([...TABLE_INPUTS, ...OPTION_INPUTS], 1);

/** Writes them after the table's inputs in `row`. */
export function writeOptionInputs(list: Shortlist, option: Afterstate, row: number[]): void {
  const { type } = actionInfo(option.action);
  row[AT.riichi] = Number(type === 'riichi');
  row[AT.chi] = Number(type === 'chi');
  row[AT.pon] = Number(type === 'pon');
  row[AT.kan] = Number(type === 'openKan' || type === 'closedKan' || type === 'addedKan');
  row[AT.north] = Number(type === 'north');
  row[AT.ends] = Number(type === 'nineTerminals' || type === 'tsumo' || type === 'ron');
  writeProgress(option, list.options[0], row);
  writeShape(list, option, row);
  if (option.shanten === 0) writeWaits(list, option, type === 'riichi', row);
  else clear(row, AT.tsumoTiles, WAITS.length);
  if (option.exposed >= 0) writeTile(list, option, row);
  else clear(row, AT.risk, TILE.length);
}

function clear(row: number[], start: number, length: number): void {
  for (let at = start; at < start + length; at++) row[at] = 0;
}

/** Keeps the sign and small values, and compresses large ones to within ±4. */
const squash = (value: number): number => value / (1 + Math.abs(value) / 4);
/** Near log(a / b) for a ratio near 1, and within ±2. */
const relativeLead = (a: number, b: number): number => (2 * (a - b)) / (a + b);

function writeProgress(option: Afterstate, first: Afterstate, row: number[]): void {
  const { shanten, ukeire, routes, weight } = option;
  row[AT.tenpai] = Number(shanten === 0);
  row[AT.oneAway] = Number(shanten === 1);
  row[AT.shanten] = shanten / 3;
  row[AT.shantenLead] = first.shanten - shanten;
  row[AT.ukeire] = squash(ukeire / 12);
  row[AT.ukeireLead] =
    shanten === first.shanten ? 3 * relativeLead(ukeire + 1, first.ukeire + 1) : 0;
  row[AT.liveShare] = 4 * (1 - option.liveShare);
  row[AT.logValue] = 1.5 + option.logValue / 4;
  row[AT.logValueLead] = squash(3 * (option.logValue - first.logValue));
  row[AT.logWeightLead] = squash(3 * relativeLead(weight, first.weight));
  row[AT.gain] = 4 * option.gain;
  row[AT.gainLead] = squash(40 * (option.gain - first.gain));

  const scale = 2 / weight;
  row[AT.closedShare] = scale * routes.closed;
  row[AT.valueHonourShare] = scale * routes.valueHonour;
  row[AT.simplesShare] = scale * routes.simples;
  row[AT.flushShare] = roundedShare(scale * routes.flush);
  row[AT.tripletsShare] = roundedShare(scale * routes.triplets);
  row[AT.sevenPairsShare] = roundedShare(scale * routes.sevenPairs);
  row[AT.orphansShare] = roundedShare(scale * routes.thirteenOrphans);
}

/** The network skips inputs that do not change, so make the negligible ones exactly 0. */
const roundedShare = (share: number): number => (share < 0.02 ? 0 : share);

function writeShape({ table, dangers }: Shortlist, option: Afterstate, row: number[]): void {
  const { counts, melded, useful, ukeire, shanten } = option;
  const all = melded.melds.length > 0 ? withMelds(counts, melded) : counts;
  const pairs = pairsIn(counts);
  row[AT.open] = Number(!melded.isClosed);
  row[AT.melds] = melded.melds.length / 2;
  row[AT.dora] = Math.min(6, option.dora) / 2;
  row[AT.valueHan] = melded.summary.valueHan;
  row[AT.pairs] = sizeOfMask(pairs) / 2;
  row[AT.twoSided] = countInSuits(counts, twoSided) / 3;
  row[AT.orphans] = squash(countInMask(all, ORPHANS) / 2);
  row[AT.sanshoku] = Math.max(0, sanshokuKinds(all) - 5) / 2;
  row[AT.ittsu] = Math.max(0, ittsuKinds(all) - 5) / 2;
  row[AT.sevenPairsNearest] = Number(
    melded.melds.length === 0 && sevenPairsShanten(counts) === shanten,
  );

  const { unseenCounts, doraKinds, self } = table;
  const scale = 2 / Math.max(1, ukeire);
  row[AT.usefulDora] = scale * countInMask(unseenCounts, intersect(useful, doraKinds));
  row[AT.usefulOrphans] = scale * countInMask(unseenCounts, intersect(useful, ORPHANS));
  row[AT.usefulPons] = scale * countInMask(unseenCounts, intersect(useful, pairs));
  row[AT.usefulDiscarded] = scale * countInMask(unseenCounts, intersect(useful, self.discarded));
  const safe = shanten <= 1 && dangers.threats.at(0)?.opponent.safe;
  row[AT.usefulSafe] = safe ? scale * countInMask(unseenCounts, intersect(useful, safe)) : 0;

  let safety = option.exposed < 0 ? 0 : safetyLater(dangers.laterCost[kindOf(option.exposed)]);
  for (const tile of option.spent) safety += safetyLater(dangers.laterCost[kindOf(tile)]);
  row[AT.spentSafety] = safety;
}

/** How often opponents discard an honour, a terminal and so on, relative to drawing it. */
const FEED_BY_EDGE = [1.7, 1.5, 1.2, 0.85, 0.7, 0.7];
const SUJI_FEED = 1.3;
const DAMA_FEED = 1.6;
/** A wait wins about half the time if its tiles times the tiles left in the wall come to this. */
const EVEN_ODDS = 500;
/** The mean han from ura dora, ippatsu and tsumo after a riichi, and from tsumo without one. */
const EXTRA_HAN = { riichi: 1, closed: 0.4 };

function writeWaits(list: Shortlist, option: Afterstate, declares: boolean, row: number[]): void {
  const { table, stakes } = list;
  const { view, rules, unseen, self } = table;
  const { melded, counts, useful, exposed, reds } = option;
  const riichi = declares || self.inRiichi;
  const discarded = copyCounts(self.discarded);
  if (exposed >= 0) addToMask(discarded, exposed);
  const isFuriten = sizeOfMask(intersect(useful, discarded)) > 0;
  const suji = sujiOf(discarded);
  const riichiHan = EXTRA_HAN.riichi + doubleRiichiHan(view);
  const gainAt = (han: number, fu: number): number => {
    const whole = Math.floor(han);
    const [low, high] = [baseOf(whole, fu, rules), baseOf(whole + 1, fu, rules)];
    return stakes.gain(low + (han - whole) * (high - low));
  };

  let tsumoTiles = 0;
  let ronTiles = 0;
  let gains = 0;
  let riichiGains = 0;
  for (const kind of kindsIn(useful)) {
    const score = unseen[kind] > 0 && scoreWait(view, melded, counts, kind, false);
    if (!score) continue;
    const canRon = !isFuriten && (riichi || hasOwnYaku(score));
    const feed = FEED_BY_EDGE[edgeDistance(kind) + 1] * (hasKind(suji, kind) ? SUJI_FEED : 1);
    const ron = canRon ? unseen[kind] * feed : 0;
    const han = score.han + reds;
    const best = stakes.gain(LIMIT_BASE.yakuman);
    const ifRiichi = score.yakuman > 0 ? best : gainAt(han + riichiHan, score.fu);
    const closedHan = canRon ? han - 1 + EXTRA_HAN.closed : han;
    const ifDama = score.yakuman > 0 ? best : gainAt(melded.isClosed ? closedHan : han, score.fu);
    tsumoTiles += unseen[kind];
    ronTiles += ron;
    gains += (unseen[kind] + ron) * (riichi ? ifRiichi : ifDama);
    riichiGains += (unseen[kind] + ron) * (ifRiichi - ifDama);
  }
  const tiles = tsumoTiles + ronTiles;
  const winGain = tiles > 0 ? gains / tiles : 0;
  const offered = (riichi ? 1 : DAMA_FEED) * ronTiles;
  const odds = ((tsumoTiles + offered) * view.table.tilesLeft) / EVEN_ODDS;
  row[AT.tsumoTiles] = squash(tsumoTiles / 3);
  row[AT.ronTiles] = squash(ronTiles / 3);
  row[AT.winGain] = 2 * winGain;
  row[AT.riichiGain] = melded.isClosed && tiles > 0 ? (3 * riichiGains) / tiles : 0;
  row[AT.waitValue] = (5 * winGain * odds) / (1 + odds);
}

function writeTile(list: Shortlist, option: Afterstate, row: number[]): void {
  const { table, dangers, options } = list;
  const { dora, unseen, self, opponents } = table;
  const kind = kindOf(option.exposed);
  const honour = isHonour(kind);
  row[AT.risk] = 15 * dangers.risk[kind];
  row[AT.cost] = 20 * option.cost;
  row[AT.costLead] = squash(80 * (options[0].cost - option.cost));
  row[AT.laterCost] = 15 * dangers.laterCost[kind];
  row[AT.honour] = Number(honour);
  row[AT.edge] = honour ? 0 : Math.min(3, edgeDistance(kind)) / 2;
  row[AT.tileDora] = dora[kind] + Number(isRed(option.exposed));
  row[AT.besideDora] = honour ? 0 : sumOverNeighbours(kind, dora, 0);
  row[AT.copiesKept] = countOf(option.counts, kind);
  row[AT.copiesUnseen] = unseen[kind] / 2;
  row[AT.neighboursSeen] = honour ? 0 : -sumOverNeighbours(kind, unseen, 3) / 2;
  row[AT.ownHan] = honour ? self.yakuhaiHan(kind) : 0;

  let han = 0;
  if (honour) for (const opponent of opponents) han += opponent.yakuhaiHan(kind);
  row[AT.feedsHan] = (han * unseen[kind] * (unseen[kind] - 1)) / 12;

  // The hand will have to discard this tile too, if it goes on.
  const spare =
    option.shanten > 0 && (list.spare?.exposed === option.exposed ? list.nextSpare : list.spare);
  row[AT.spareCost] = spare ? 20 * spare.cost : 0;
  row[AT.spareLaterCost] = spare ? 15 * dangers.laterCost[kindOf(spare.exposed)] : 0;
}

/** Sums `values` minus `usual` over the kinds one rank away and, at half weight, two ranks away. */
function sumOverNeighbours(kind: Kind, values: readonly number[], usual: number): number {
  const rank = rankOf(kind);
  let sum = 0;
  for (let step = 1; step <= 2; step++) {
    if (rank >= step) sum += (values[kind - step] - usual) / step;
    if (rank + step < 9) sum += (values[kind + step] - usual) / step;
  }
  return sum;
}
