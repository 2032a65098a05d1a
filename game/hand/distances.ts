// The dynamic programme that fills the shanten tables: one suit's distance to sets and a pair.
import { countAtRank } from '../tiles/counts';

/**
 * How many tiles are missing for 0, 1, 2, 3 and 4 sets: five lanes of six bits in one integer,
 * so that the search below adds and compares all five at once.
 */
type Lanes = number;

/** The number of tiles that a group is missing for 0 to 4 sets, without and with a pair. */
export interface Distances {
  readonly withoutPair: Lanes;
  readonly withPair: Lanes;
}

const LANE_BITS = 6;
const ALL_LANES = 2 ** 30 - 1;
const ONE_IN_EACH = 0o01_01_01_01_01;
const TOP_BITS = 32 * ONE_IN_EACH;
/** No hand lacks more than 14 tiles, and 16 + 14 still leaves each lane's top bit free. */
const IMPOSSIBLE = 16 * ONE_IN_EACH;

export function missingFor(lanes: Lanes, sets: number): number {
  return (lanes >> (LANE_BITS * sets)) & 63;
}

function laneMin(a: Lanes, b: Lanes): Lanes {
  const whereBIsLess = ((a | TOP_BITS) - b) & TOP_BITS;
  const mask = whereBIsLess - (whereBIsLess >> 5);
  return (b & mask) | (a & ~mask);
}

/** The distances after adding `sets` more sets, which are themselves missing `missing` tiles. */
function extend(lanes: Lanes, sets: number, missing: number): Lanes {
  const shift = LANE_BITS * sets;
  const fewerSets = IMPOSSIBLE & ((1 << shift) - 1);
  return (((lanes << shift) & ALL_LANES) | fewerSets) + missing * ONE_IN_EACH;
}

/** Min-plus convolution of two groups that share no suit: d(n) = min over k of a(n - k) + b(k). */
export function combineDistances(first: Distances, second: Distances): Distances {
  let withoutPair = IMPOSSIBLE;
  let withPair = IMPOSSIBLE;
  for (let sets = 0; sets <= 4; sets++) {
    const plain = missingFor(second.withoutPair, sets);
    const paired = missingFor(second.withPair, sets);
    withoutPair = laneMin(withoutPair, extend(first.withoutPair, sets, plain));
    withPair = laneMin(withPair, extend(first.withPair, sets, plain));
    withPair = laneMin(withPair, extend(first.withoutPair, sets, paired));
  }
  return { withoutPair, withPair };
}

/** Three equal runs are the same tiles as three triplets, so two from one rank are enough. */
const MAX_RUNS = 2;

// The table keeps distances for each state of unfinished runs: those that end at the next rank,
// and those that end at the one after. A state has two cells, without and with the pair.
const CELLS = 2 * 3 * 3;
const cellOf = (ending: number, midway: number): number => 2 * (3 * ending + midway);
const current = new Int32Array(CELLS);
const next = new Int32Array(CELLS);

/** Minimises over every placement of sets and a pair in one suit, one rank at a time. */
export function suitDistances(suit: number, hasRuns: boolean): Distances {
  const start = hasRuns ? cellsAfterLowRanks(suit & LOW_RANKS_MASK) : INITIAL_CELLS;
  searchRanks(start, suit, hasRuns ? LOW_RANKS : 0, hasRuns ? 9 : 7, hasRuns);
  return { withoutPair: current[0], withPair: current[1] };
}

const INITIAL_CELLS = Array.from({ length: CELLS }, (_, cell) =>
  cell === 0 ? IMPOSSIBLE - missingFor(IMPOSSIBLE, 0) : IMPOSSIBLE,
);

// Most of the search goes into a suit's low ranks, and many suits have the same ones.
const LOW_RANKS = 6;
const LOW_RANKS_MASK = 0o777_777;
const lowRanksCache = new Map<number, readonly Lanes[]>();

function cellsAfterLowRanks(ranks: number): readonly Lanes[] {
  if (!lowRanksCache.has(ranks)) {
    searchRanks(INITIAL_CELLS, ranks, 0, LOW_RANKS, true);
    lowRanksCache.set(ranks, Array.from(current));
  }
  return lowRanksCache.get(ranks)!;
}

function searchRanks(
  start: readonly Lanes[],
  suit: number,
  first: number,
  end: number,
  hasRuns: boolean,
): void {
  const maxRunsFrom = (low: number): number => (hasRuns && low >= 0 && low <= 6 ? MAX_RUNS : 0);
  for (let cell = 0; cell < CELLS; cell++) current[cell] = start[cell];
  for (let rank = first; rank < end; rank++) {
    const held = countAtRank(suit, rank);
    for (let cell = 0; cell < CELLS; cell++) next[cell] = IMPOSSIBLE;
    for (let ending = maxRunsFrom(rank - 2); ending >= 0; ending--) {
      for (let midway = maxRunsFrom(rank - 1); midway >= 0; midway--) {
        for (let starting = maxRunsFrom(rank); starting >= 0; starting--) {
          placeSetsAtRank(held, ending, midway, starting);
        }
      }
    }
    for (let cell = 0; cell < CELLS; cell++) current[cell] = next[cell];
  }
}

/** Places the given runs over a rank: alone, with the pair, or with a triplet. */
function placeSetsAtRank(held: number, ending: number, midway: number, starting: number): void {
  const from = cellOf(ending, midway);
  const to = cellOf(midway, starting);
  const inRuns = ending + midway + starting;

  // No placement uses a fifth copy, which is why a hand cannot wait for one.
  if (inRuns > 4) return;
  const forRuns = Math.max(0, inRuns - held);
  relax(to, extend(current[from], starting, forRuns));
  relax(to + 1, extend(current[from + 1], starting, forRuns));

  if (inRuns + 2 > 4) return;
  relax(to + 1, extend(current[from], starting, Math.max(0, inRuns + 2 - held)));

  if (inRuns + 3 > 4) return;
  const forTriplet = Math.max(0, inRuns + 3 - held);
  relax(to, extend(current[from], starting + 1, forTriplet));
  relax(to + 1, extend(current[from + 1], starting + 1, forTriplet));
}

function relax(cell: number, lanes: Lanes): void {
  next[cell] = laneMin(next[cell], lanes);
}
