// What the two networks are told. Every input lies between 0 and 4. A model's weights are in
// this order, so any change here needs a new model with a new version.
import { WINDS_IN_GAME } from '../../game/engine/progression';
import { turnsAfter, type Seat } from '../../game/engine/state';
import { TERMINAL_RANKS, sevenPairsShanten } from '../../game/hand/shanten';
import { countInMask, sizeOfMask, type KindMask } from '../../game/hand/useful';
import {
  EACH_RANK,
  countOf,
  heldRanks,
  noCounts,
  pairedRanks,
  sumOfRanks,
  type Counts,
} from '../../game/tiles/counts';
import { KIND_COUNT, isHonour, isRed, kindOf, suitOf, type Kind } from '../../game/tiles/tile';
import { depthOf } from '../evaluation/kinds';
import { has, type Board, type Sketch } from './board';
import type { Habits } from './chances';
import type { Turn } from './turn';

/** The hands after a turn. */
export interface Layout {
  readonly sketches: readonly Sketch[];
  /** What the seat whose turn it is will probably discard, or -1. */
  readonly offered: Kind;
  readonly drawsAgain: boolean;
}

export const SEAT_INPUTS = 72;
export const DISCARD_INPUTS = 47;

export const ORPHANS: Readonly<KindMask> = [
  TERMINAL_RANKS,
  TERMINAL_RANKS,
  TERMINAL_RANKS,
  EACH_RANK,
];
const TWOS_AND_EIGHTS: Readonly<KindMask> = [0o010_000_010, 0o010_000_010, 0o010_000_010, 0];
/** The lower tiles of two-sided shapes. */
const TWO_TO_SEVEN = 0o001_111_110;

const bit = (isSo: boolean): number => (isSo ? 1 : 0);
/** By a number of tiles. */
const LOG_ONE_PLUS = Float64Array.from({ length: 4 * KIND_COUNT + 1 }, (_, tiles) =>
  Math.log1p(tiles),
);
const capped = (value: number, most: number): number => Math.min(value, most) / (most / 2);

/** Several times faster than `**`. */
function wholePower(base: number, exponent: number): number {
  let power = 1;
  for (let left = exponent; left > 0; left--) power *= base;
  return power;
}

function both(a: Readonly<KindMask>, b: Readonly<KindMask>): KindMask {
  return [a[0] & b[0], a[1] & b[1], a[2] & b[2], a[3] & b[3]];
}

function pairsIn(counts: Readonly<Counts>): KindMask {
  return [
    pairedRanks(counts[0]),
    pairedRanks(counts[1]),
    pairedRanks(counts[2]),
    pairedRanks(counts[3]),
  ];
}

/** The number kinds whose every two-sided wait has its other end among the safe ones. */
function sujiOf(safe: Readonly<KindMask>): KindMask {
  const inSuit = (ranks: number): number =>
    ((ranks << 9) | 0o111) & ((ranks >> 9) | 0o111_000_000) & EACH_RANK;
  return [inSuit(safe[0]), inSuit(safe[1]), inSuit(safe[2]), 0];
}

export function sumOverSuits(counts: Readonly<Counts>, ranksOf: (held: number) => number): number {
  return sumOfRanks(
    ranksOf(heldRanks(counts[0])) + ranksOf(heldRanks(counts[1])) + ranksOf(heldRanks(counts[2])),
  );
}

export const twoSided = (held: number): number => held & (held >> 3) & TWO_TO_SEVEN;
const runs = (held: number): number => held & (held >> 3) & (held >> 6);
const alone = (held: number): number =>
  held & ~((held << 3) | (held >> 3) | (held << 6) | (held >> 6));

/** How many kinds of the mask the hand holds and could drop without getting further from tenpai. */
function spareKinds({ spare }: Sketch, mask: Readonly<KindMask>): number {
  return countInMask(spare, mask);
}

const boldness = ({ pushes, dilemmas }: Habits): number => (2 * (pushes + 1)) / (dilemmas + 3);
const wastefulness = ({ wastedTurns, freeTurns }: Habits): number =>
  (3 * wastedTurns) / (freeTurns + 5);

const NO_CROSSINGS = {
  heldWaits: 0,
  spareWaits: 0,
  heldPons: 0,
  sparePons: 0,
  deadly: 0,
  spareDeadly: 0,
  tenpai: 0,
  rivalWaits: 0,
  feeders: 0,
  nearest: 3,
};

/** What a seat's hand has to do with the others'. */
function crossings(
  board: Board,
  { sketches }: Layout,
  seat: Seat,
  pons: Readonly<KindMask>,
): typeof NO_CROSSINGS {
  const own = sketches[seat];
  const mayPon = sizeOfMask(pons) > 0;
  const sums = { ...NO_CROSSINGS };
  for (let other = 0; other < sketches.length; other++) {
    if (other === seat) continue;
    const theirs = sketches[other];
    const isLocked = board.sittings[other].inRiichi;
    sums.nearest = Math.min(sums.nearest, theirs.shanten);
    sums.feeders += isLocked || theirs.shanten === 0 ? 2 : boldness(board.scene.habits[other]);
    if (theirs.shanten === 0) {
      sums.tenpai++;
      sums.rivalWaits += countInMask(board.wall, theirs.useful);
      sums.deadly += countInMask(own.counts, theirs.ronWaits);
      sums.spareDeadly += spareKinds(own, theirs.ronWaits);
    }
    if (isLocked) continue;
    if (own.shanten === 0) {
      sums.heldWaits += countInMask(theirs.counts, own.ronWaits);
      sums.spareWaits += spareKinds(theirs, own.ronWaits);
    } else if (mayPon) {
      sums.heldPons += countInMask(theirs.counts, pons);
      sums.sparePons += spareKinds(theirs, pons);
    }
  }
  return sums;
}

/** The useful kinds that a hand would probably pon: value honours, or any once it may be open. */
export function ponsOf(board: Board, seat: Seat, { counts, useful }: Sketch): KindMask {
  const { isClosed, valueHonours } = board.sittings[seat];
  const pairs = pairsIn(counts);
  const values = pairs[3] & valueHonours[3];
  const pons = isClosed ? noCounts() : both(pairs, useful);
  pons[3] |= values;
  return pons;
}

/** The number tiles beside the longest suit. A melded one counts twice, since it cannot go. */
function outsideFlush(counts: Readonly<Counts>, melded: Readonly<Counts>): number {
  let all = 0;
  let longest = 0;
  for (let suit = 0; suit < 3; suit++) {
    const tiles = sumOfRanks(counts[suit]) + 2 * sumOfRanks(melded[suit]);
    all += tiles;
    longest = Math.max(longest, tiles);
  }
  return all - longest;
}

/** For the network that judges how the round will end for a seat. */
export function seatInputs(board: Board, layout: Layout, seat: Seat): number[] {
  const { table, wall, wallSize } = board;
  const { rules, tilesLeft, turn } = table;
  const { inRiichi, isClosed, calls, melded, valueHonours, discarded } = board.sittings[seat];
  const fears = board.fears[seat];
  const habits = board.scene.habits[seat];
  const player = table.players[seat];
  const sketch = layout.sketches[seat];
  const { counts, shanten, useful, dora, ronWaits, armedWaits, base } = sketch;
  const { offered } = layout;

  const ahead = (turnsAfter(table, turn, seat) || rules.seats) - 1;
  const draws = Math.max(0, Math.ceil((tilesLeft - ahead) / rules.seats));
  const live = countInMask(wall, useful);
  const liveRons = shanten === 0 ? countInMask(wall, ronWaits) : 0;
  const misses = 1 - live / wallSize;
  const pons = ponsOf(board, seat, sketch);
  const crossed = crossings(board, layout, seat, pons);
  const pairs = pairsIn(counts);
  const honours = counts[3] + melded[3];
  const valueTriplets = sumOfRanks(((honours >> 2) | ((honours >> 1) & honours)) & valueHonours[3]);
  const valuePairs = pairs[3] & valueHonours[3] & ~counts[3];
  const isOffered = offered >= 0 && seat !== turn && !inRiichi && has(useful, offered);
  let place = 0;
  for (const { score } of table.players) place += bit(score > player.score);

  return [
    // The time.
    draws / 6,
    1 / (1 + draws),
    bit(draws === 0),
    tilesLeft / 30,
    ahead / 3,
    bit(rules.seats === 3),
    bit(layout.drawsAgain && seat === turn),
    // How near the hand is, and how many of the tiles that it needs are really left.
    bit(shanten === 0),
    bit(shanten === 1),
    bit(shanten === 2),
    Math.max(0, shanten - 2) / 2,
    shanten === 0 ? LOG_ONE_PLUS[live] : 0,
    shanten === 1 ? LOG_ONE_PLUS[live] / 2 : 0,
    shanten > 1 ? LOG_ONE_PLUS[live] / 2 : 0,
    bit(live === 0),
    2 * (1 - wholePower(misses, Math.min(draws, 8))),
    4 * (1 - misses * misses * misses),
    // Its waits.
    LOG_ONE_PLUS[liveRons],
    liveRons && capped(countInMask(wall, both(ronWaits, ORPHANS)), 4),
    liveRons && capped(countInMask(wall, both(ronWaits, TWOS_AND_EIGHTS)), 4),
    liveRons && capped(countInMask(wall, both(ronWaits, sujiOf(discarded))), 4),
    liveRons && capped(countInMask(wall, both(ronWaits, fears.partlySafe)), 4),
    bit(shanten === 0 && sizeOfMask(ronWaits) > 0),
    bit(shanten === 0 && sizeOfMask(armedWaits) > 0),
    shanten === 0
      ? capped(countInMask(board.faceDown, useful) - countInMask(counts, useful), 8)
      : 0,
    capped(crossed.heldWaits, 4),
    capped(crossed.spareWaits, 2),
    // Its shape.
    sizeOfMask(pairs) / 3,
    bit(calls === 0 && sevenPairsShanten(counts) === shanten),
    sumOverSuits(counts, twoSided) / 3,
    sumOverSuits(counts, runs) / 3,
    sumOverSuits(counts, alone) / 3,
    sumOfRanks(heldRanks(counts[3]) & ~pairs[3]) / 3,
    // Its calls.
    bit(!isClosed),
    calls / 2,
    capped(countInMask(wall, pons), 4),
    capped(crossed.heldPons, 2),
    capped(crossed.sparePons, 2),
    bit(offered >= 0 && seat !== turn && !inRiichi && has(pons, offered)),
    bit(isOffered && has(pairs, offered)),
    bit(isOffered && ahead === 0 && !isHonour(offered)),
    // Its yaku and value.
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
    // Its danger.
    bit(fears.riichis > 0),
    bit(fears.riichis > 1),
    fears.mostCalls / 2,
    bit(fears.isDealer),
    capped(countInMask(counts, fears.safe), 4),
    capped(crossed.deadly, 3),
    capped(crossed.spareDeadly, 2),
    crossed.tenpai / 2,
    capped(crossed.rivalWaits, 8),
    crossed.nearest / 2,
    crossed.feeders / 3,
    // The player.
    bit(seat === table.dealer),
    place / 2,
    bit(isLate(board)),
    boldness(habits),
    wastefulness(habits),
    capped(habits.calls / (habits.rounds + 1), 1),
    capped(habits.safeInARow, 3),
    capped(Math.max(0, shanten - habits.bestShanten), 2),
  ];
}

function isLate({ table: { rules, wind, dealer } }: Board): boolean {
  return wind * rules.seats + dealer + 1 >= WINDS_IN_GAME[rules.length] * rules.seats;
}

/** For the network that judges whether a drawer who is not in riichi discards a kind. */
export function discardInputs(turn: Turn, kind: Kind): number[] {
  const { board, seat, counts, shanten, merit, best, held } = turn;
  const { table } = board;
  const fears = board.fears[seat];
  const habits = board.scene.habits[seat];
  const before = board.sketches[seat];
  const { calls, valueHonours } = board.sittings[seat];
  const suji = sujiOf(fears.safe);
  const unseenOf = (one: Kind): number => countOf(board.faceDown, one) - countOf(counts, one);
  /** Roughly how risky a kind looks, from 0 to 2. */
  const riskOf = (one: Kind): number => {
    if (has(fears.safe, one)) return 0;
    if (isHonour(one)) return 0.1 + 0.25 * unseenOf(one);
    return (has(suji, one) ? 0.35 : 1) * (1.1 + 0.3 * Math.min(3, depthOf(one)));
  };

  const risk = riskOf(kind);
  const rivals = {
    better: 0,
    alike: 0,
    safer: 0,
    saferKeeping: 0,
    leastRisk: 2,
    leastKeeping: 2,
    safeMerit: 0,
  };
  for (const other of held) {
    if (other === kind) continue;
    const otherRisk = riskOf(other);
    rivals.leastRisk = Math.min(rivals.leastRisk, otherRisk);
    if (otherRisk < risk) rivals.safer++;
    if (shanten[other] > shanten[best]) continue;
    rivals.leastKeeping = Math.min(rivals.leastKeeping, otherRisk);
    if (merit[other] > merit[kind]) rivals.better++;
    if (merit[other] > 0.85 * merit[best]) rivals.alike++;
    if (otherRisk >= risk) continue;
    rivals.saferKeeping++;
    rivals.safeMerit = Math.max(rivals.safeMerit, merit[other] / merit[best]);
  }
  const keeps = shanten[kind] === shanten[best];
  const share = keeps ? merit[kind] / merit[best] : 0;
  const depth = depthOf(kind);
  const near = (step: number): boolean =>
    depth >= 0 &&
    suitOf(kind + step) === suitOf(kind) &&
    kind + step >= 0 &&
    has(counts, kind + step);

  return [
    // The tile in the hand.
    bit(kind === kindOf(turn.drawn)),
    bit(kind === best),
    bit(keeps),
    2 * share,
    2 * share ** 8,
    capped(rivals.better, 3),
    capped(rivals.alike, 4),
    countOf(counts, kind) - 1,
    bit(near(1)) + bit(near(-1)),
    bit(near(2)) + bit(near(-2)),
    bit(depth < 0),
    bit(depth === 0),
    bit(depth === 1),
    bit(has(valueHonours, kind)),
    unseenOf(kind) / 2,
    bit(board.dora[kind] > 0 || isRed(turn.faceOf(kind))),
    // The hand.
    bit(shanten[best] <= 0),
    bit(shanten[best] === 1),
    capped(Math.max(0, shanten[best] - 1), 3),
    bit(shanten[best] < before.shanten),
    Math.log(merit[best] + 1) / 2,
    capped(before.dora, 5),
    calls / 2,
    bit(sizeOfMask(before.ronWaits) > 0),
    sumOfRanks(heldRanks(counts[3]) & ~pairedRanks(counts[3])) / 2,
    capped(countInMask(counts, ORPHANS), 4),
    // The risk as the player sees it.
    bit(fears.riichis > 0),
    bit(fears.riichis > 1),
    fears.mostCalls / 2,
    bit(fears.isDealer),
    risk,
    bit(has(fears.safe, kind)),
    bit(has(fears.partlySafe, kind)),
    rivals.leastRisk,
    rivals.leastKeeping,
    capped(rivals.safer, 4),
    capped(rivals.saferKeeping, 2),
    rivals.safeMerit,
    capped(countInMask(counts, fears.safe), 4),
    // The player and the time.
    table.tilesLeft / 30,
    bit(table.tilesLeft < 8),
    bit(seat === table.dealer),
    bit(table.rules.seats === 3),
    boldness(habits),
    wastefulness(habits),
    capped(habits.safeInARow, 3),
    capped(Math.max(0, before.shanten - habits.bestShanten), 2),
  ];
}
