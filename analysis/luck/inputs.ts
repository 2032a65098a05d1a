// The inputs of the seat network and the discard network. Every input lies between 0 and 4. A
// model's weights follow this order, so any change here needs a new model with a new version.
import type { Seat } from '../../game/engine/state';
import { sevenPairsShanten } from '../../game/hand/shanten';
import { countInMask, sizeOfMask, type KindMask } from '../../game/hand/useful';
import { countOf, heldRanks, pairedRanks, sumOfRanks, type Counts } from '../../game/tiles/counts';
import { KIND_COUNT, isHonour, isRed, kindOf, type Kind } from '../../game/tiles/tile';
import {
  ORPHANS,
  countInSuits,
  countNeighbours,
  edgeDistance,
  hasKind,
  intersect,
  isolated,
  pairsIn,
  sujiOf,
  twoSided,
} from '../features/kinds';
import { roundsLeftAt } from '../placement/standing';
import { opponentDrawsFirst, ownDrawsLeft } from '../search/timeline';
import type { PlayStyle } from './chance-events';
import type { DiscardPredictor, TurnResult } from './discard-predictor';
import type { StateSummary } from './summaries';

export const SEAT_INPUTS = 72;
export const DISCARD_INPUTS = 47;

const TWOS_AND_EIGHTS: Readonly<KindMask> = [0o010_000_010, 0o010_000_010, 0o010_000_010, 0];

const bit = (condition: boolean): number => (condition ? 1 : 0);
/** log(1 + n) for every possible number of tiles. */
const LOG_ONE_PLUS = Float64Array.from({ length: 4 * KIND_COUNT + 1 }, (_, tiles) =>
  Math.log1p(tiles),
);
/** Clamps to `max`, and scales the result to the range 0 to 2. */
const capped = (value: number, max: number): number => Math.min(value, max) / (max / 2);

/** Several times faster than `**`. */
function integerPower(base: number, exponent: number): number {
  let power = 1;
  for (let left = exponent; left > 0; left--) power *= base;
  return power;
}

const runs = (suit: number): number => {
  const held = heldRanks(suit);
  return held & (held >> 3) & (held >> 6);
};

const pushRate = ({ pushes, pushOrFolds }: PlayStyle): number =>
  (2 * (pushes + 1)) / (pushOrFolds + 3);
const inefficiency = ({ inefficientDiscards, freeDiscards }: PlayStyle): number =>
  (3 * inefficientDiscards) / (freeDiscards + 5);

const NO_INTERACTIONS = {
  // Tiles that the seat can ron or pon: in the other hands, and among their spare kinds.
  heldWaits: 0,
  spareWaits: 0,
  heldPons: 0,
  sparePons: 0,
  // Tiles that would deal in: in the seat's hand, and among its spare kinds.
  dealIns: 0,
  spareDealIns: 0,
  tenpai: 0,
  opponentWaits: 0,
  pushRates: 0,
  minShanten: 3,
};
type Interactions = typeof NO_INTERACTIONS;

/** Counts how a seat's hand and the other hands feed and compete with each other. */
function countInteractions(summary: StateSummary, { hands }: TurnResult, seat: Seat): Interactions {
  const own = hands[seat];
  const mayPon = sizeOfMask(own.pons) > 0;
  const sums = { ...NO_INTERACTIONS };
  for (let other = 0; other < hands.length; other++) {
    if (other === seat) continue;
    const theirs = hands[other];
    const { inRiichi } = summary.players[other];
    sums.minShanten = Math.min(sums.minShanten, theirs.shanten);
    sums.pushRates += inRiichi || theirs.shanten === 0 ? 2 : pushRate(summary.state.styles[other]);
    if (theirs.shanten === 0) {
      sums.tenpai++;
      sums.opponentWaits += countInMask(summary.wall, theirs.useful);
      sums.dealIns += countInMask(own.counts, theirs.ronWaits);
      sums.spareDealIns += countInMask(own.spare, theirs.ronWaits);
    }
    if (inRiichi) continue;
    if (own.shanten === 0) {
      sums.heldWaits += countInMask(theirs.counts, own.ronWaits);
      sums.spareWaits += countInMask(theirs.spare, own.ronWaits);
    } else if (mayPon) {
      sums.heldPons += countInMask(theirs.counts, own.pons);
      sums.sparePons += countInMask(theirs.spare, own.pons);
    }
  }
  return sums;
}

/** Counts the number tiles outside the longest suit. Melded ones cannot go, so they count twice. */
function outsideFlush(counts: Readonly<Counts>, melded: Readonly<Counts>): number {
  const inSuit = (suit: number): number => sumOfRanks(counts[suit]) + 2 * sumOfRanks(melded[suit]);
  return inSuit(0) + inSuit(1) + inSuit(2) - Math.max(inSuit(0), inSuit(1), inSuit(2));
}

/** The inputs of the seat network, which predicts how the round ends for a seat. */
export function seatInputs(summary: StateSummary, after: TurnResult, seat: Seat): number[] {
  const { table, wall, wallSize } = summary;
  const { rules, tilesLeft, turn } = table;
  const { inRiichi, isClosed, calls, melded, valueHonours, discarded } = summary.players[seat];
  const threats = summary.threats[seat];
  const style = summary.state.styles[seat];
  const player = table.players[seat];
  const { counts, shanten, useful, pons, dora, ronWaits, readyWaits, base } = after.hands[seat];
  const { offered } = after;

  const seatsAhead = opponentDrawsFirst(table, seat);
  const draws = Math.max(0, ownDrawsLeft(table, seatsAhead));
  const live = countInMask(wall, useful);
  const liveRons = shanten === 0 ? countInMask(wall, ronWaits) : 0;
  const missChance = 1 - live / wallSize;
  const interactions = countInteractions(summary, after, seat);
  const pairs = pairsIn(counts);
  const honours = counts[3] + melded[3];
  const valueTriplets = sumOfRanks(((honours >> 2) | ((honours >> 1) & honours)) & valueHonours[3]);
  const valuePairs = pairs[3] & valueHonours[3] & ~counts[3];
  const isOffered = offered >= 0 && seat !== turn && !inRiichi && hasKind(useful, offered);
  let place = 0;
  for (const { score } of table.players) place += bit(score > player.score);

  return [
    // Remaining draws.
    draws / 6,
    1 / (1 + draws),
    bit(draws === 0),
    tilesLeft / 30,
    seatsAhead / 3,
    bit(rules.seats === 3),
    bit(after.drawsAgain && seat === turn),
    // Shanten, and ukeire in the actual wall.
    bit(shanten === 0),
    bit(shanten === 1),
    bit(shanten === 2),
    Math.max(0, shanten - 2) / 2,
    shanten === 0 ? LOG_ONE_PLUS[live] : 0,
    shanten === 1 ? LOG_ONE_PLUS[live] / 2 : 0,
    shanten > 1 ? LOG_ONE_PLUS[live] / 2 : 0,
    bit(live === 0),
    2 * (1 - integerPower(missChance, Math.min(draws, 8))),
    4 * (1 - missChance * missChance * missChance),
    // Waits.
    LOG_ONE_PLUS[liveRons],
    liveRons && capped(countInMask(wall, intersect(ronWaits, ORPHANS)), 4),
    liveRons && capped(countInMask(wall, intersect(ronWaits, TWOS_AND_EIGHTS)), 4),
    liveRons && capped(countInMask(wall, intersect(ronWaits, sujiOf(discarded))), 4),
    liveRons && capped(countInMask(wall, intersect(ronWaits, threats.partlySafe)), 4),
    bit(shanten === 0 && sizeOfMask(ronWaits) > 0),
    bit(shanten === 0 && sizeOfMask(readyWaits) > 0),
    shanten === 0
      ? capped(countInMask(summary.faceDown, useful) - countInMask(counts, useful), 8)
      : 0,
    capped(interactions.heldWaits, 4),
    capped(interactions.spareWaits, 2),
    // Shape.
    sizeOfMask(pairs) / 3,
    bit(calls === 0 && sevenPairsShanten(counts) === shanten),
    countInSuits(counts, twoSided) / 3,
    countInSuits(counts, runs) / 3,
    countInSuits(counts, isolated) / 3,
    sumOfRanks(heldRanks(counts[3]) & ~pairs[3]) / 3,
    // Calls.
    bit(!isClosed),
    calls / 2,
    capped(countInMask(wall, pons), 4),
    capped(interactions.heldPons, 2),
    capped(interactions.sparePons, 2),
    bit(offered >= 0 && seat !== turn && !inRiichi && hasKind(pons, offered)),
    bit(isOffered && hasKind(pairs, offered)),
    bit(isOffered && seatsAhead === 0 && !isHonour(offered)),
    // Yaku and value.
    bit(inRiichi),
    bit(player.ippatsu),
    capped(valueTriplets, 2),
    capped(sumOfRanks(valuePairs), 2),
    sumOfRanks(heldRanks(counts[3]) & ~pairs[3] & valueHonours[3]) / 2,
    capped(countInMask(counts, ORPHANS) + 2 * countInMask(melded, ORPHANS), 5),
    capped(outsideFlush(counts, melded), 6),
    capped(dora, 6),
    bit(dora === 0),
    base > 0 ? Math.min(4, Math.log(base / 200)) : 0,
    bit(base >= 2000),
    (table.doraIndicators.length - 1) / 2,
    // Danger.
    bit(threats.riichis > 0),
    bit(threats.riichis > 1),
    threats.maxCalls / 2,
    bit(threats.isDealer),
    capped(countInMask(counts, threats.safe), 4),
    capped(interactions.dealIns, 3),
    capped(interactions.spareDealIns, 2),
    interactions.tenpai / 2,
    capped(interactions.opponentWaits, 8),
    interactions.minShanten / 2,
    interactions.pushRates / 3,
    // Standing and play style.
    bit(seat === table.dealer),
    place / 2,
    bit(roundsLeftAt(rules, table) <= 1),
    pushRate(style),
    inefficiency(style),
    capped(style.calls / (style.rounds + 1), 1),
    capped(style.safeStreak, 3),
    capped(Math.max(0, shanten - style.bestShanten), 2),
  ];
}

/** The inputs of the discard network, which predicts if a seat not in riichi discards `kind`. */
export function discardInputs(predictor: DiscardPredictor, kind: Kind): number[] {
  const { summary, seat, counts, shanten, utility, best, candidates } = predictor;
  const { table } = summary;
  const threats = summary.threats[seat];
  const style = summary.state.styles[seat];
  const before = summary.hands[seat];
  const { calls, valueHonours } = summary.players[seat];
  const suji = sujiOf(threats.safe);
  const unseenOf = (held: Kind): number => countOf(summary.faceDown, held) - countOf(counts, held);
  /** The apparent risk of a kind, from 0 to 2. */
  const riskOf = (held: Kind): number => {
    if (hasKind(threats.safe, held)) return 0;
    if (isHonour(held)) return 0.1 + 0.25 * unseenOf(held);
    return (hasKind(suji, held) ? 0.35 : 1) * (1.1 + 0.3 * Math.min(3, edgeDistance(held)));
  };

  const risk = riskOf(kind);
  const others = {
    better: 0,
    similar: 0,
    safer: 0,
    saferAtShanten: 0,
    minRisk: 2,
    minRiskAtShanten: 2,
    saferUtility: 0,
  };
  for (const other of candidates) {
    if (other === kind) continue;
    const otherRisk = riskOf(other);
    others.minRisk = Math.min(others.minRisk, otherRisk);
    if (otherRisk < risk) others.safer++;
    if (shanten[other] > shanten[best]) continue;
    others.minRiskAtShanten = Math.min(others.minRiskAtShanten, otherRisk);
    if (utility[other] > utility[kind]) others.better++;
    if (utility[other] > 0.85 * utility[best]) others.similar++;
    if (otherRisk >= risk) continue;
    others.saferAtShanten++;
    others.saferUtility = Math.max(others.saferUtility, utility[other] / utility[best]);
  }
  const keepsShanten = shanten[kind] === shanten[best];
  const share = keepsShanten ? utility[kind] / utility[best] : 0;
  const edge = edgeDistance(kind);

  return [
    // The tile's role in the hand.
    bit(kind === kindOf(predictor.drawn)),
    bit(kind === best),
    bit(keepsShanten),
    2 * share,
    2 * share ** 8,
    capped(others.better, 3),
    capped(others.similar, 4),
    countOf(counts, kind) - 1,
    countNeighbours(counts, kind, 1),
    countNeighbours(counts, kind, 2),
    bit(edge < 0),
    bit(edge === 0),
    bit(edge === 1),
    bit(hasKind(valueHonours, kind)),
    unseenOf(kind) / 2,
    bit(summary.dora[kind] > 0 || isRed(predictor.faceOf(kind))),
    // The hand.
    bit(shanten[best] <= 0),
    bit(shanten[best] === 1),
    capped(Math.max(0, shanten[best] - 1), 3),
    bit(shanten[best] < before.shanten),
    Math.log(utility[best] + 1) / 2,
    capped(before.dora, 5),
    calls / 2,
    bit(sizeOfMask(before.ronWaits) > 0),
    sumOfRanks(heldRanks(counts[3]) & ~pairedRanks(counts[3])) / 2,
    capped(countInMask(counts, ORPHANS), 4),
    // The risk as the player sees it.
    bit(threats.riichis > 0),
    bit(threats.riichis > 1),
    threats.maxCalls / 2,
    bit(threats.isDealer),
    risk,
    bit(hasKind(threats.safe, kind)),
    bit(hasKind(threats.partlySafe, kind)),
    others.minRisk,
    others.minRiskAtShanten,
    capped(others.safer, 4),
    capped(others.saferAtShanten, 2),
    others.saferUtility,
    capped(countInMask(counts, threats.safe), 4),
    // Remaining draws and play style.
    table.tilesLeft / 30,
    bit(table.tilesLeft < 8),
    bit(seat === table.dealer),
    bit(table.rules.seats === 3),
    pushRate(style),
    inefficiency(style),
    capped(style.safeStreak, 3),
    capped(Math.max(0, before.shanten - style.bestShanten), 2),
  ];
}
