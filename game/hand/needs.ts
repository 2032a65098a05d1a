import { countAtRank } from '../tiles/counts';

/**
 * How many tiles are missing for 0, 1, 2, 3 and 4 sets: five lanes of six bits in one integer,
 * so that the search below adds and compares all five at once.
 */
type Lanes = number;

/** What some tiles lack to become a part of a hand. */
export interface Needs {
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

function least(a: Lanes, b: Lanes): Lanes {
  const whereBIsLess = ((a | TOP_BITS) - b) & TOP_BITS;
  const mask = whereBIsLess - (whereBIsLess >> 5);
  return (b & mask) | (a & ~mask);
}

/** The needs after adding more sets, which lack `missing` tiles themselves. */
function extend(lanes: Lanes, sets: number, missing: number): Lanes {
  const shift = LANE_BITS * sets;
  const fewerSets = IMPOSSIBLE & ((1 << shift) - 1);
  return (((lanes << shift) & ALL_LANES) | fewerSets) + missing * ONE_IN_EACH;
}

/** The needs of two groups of tiles that share no suit. */
export function combineNeeds(first: Needs, second: Needs): Needs {
  let withoutPair = IMPOSSIBLE;
  let withPair = IMPOSSIBLE;
  for (let sets = 0; sets <= 4; sets++) {
    const plain = missingFor(second.withoutPair, sets);
    const paired = missingFor(second.withPair, sets);
    withoutPair = least(withoutPair, extend(first.withoutPair, sets, plain));
    withPair = least(withPair, extend(first.withPair, sets, plain));
    withPair = least(withPair, extend(first.withoutPair, sets, paired));
  }
  return { withoutPair, withPair };
}

/** Three equal runs are the same tiles as three triplets, so two from one rank are enough. */
const MAX_RUNS = 2;

// The search keeps needs for each state of unfinished runs: those that end at the next rank,
// and those that end at the one after. A state has two cells, without and with the pair.
const CELLS = 2 * 3 * 3;
const cellOf = (ending: number, midway: number): number => 2 * (3 * ending + midway);
const searched = new Int32Array(CELLS);
const extended = new Int32Array(CELLS);

/** Tries every layout of sets and a pair on one suit, going up a rank at a time. */
export function suitNeeds(suit: number, hasRuns: boolean): Needs {
  const start = hasRuns ? lowRanksSearched(suit & LOW_RANKS_MASK) : NOTHING_SEARCHED;
  searchRanks(start, suit, hasRuns ? LOW_RANKS : 0, hasRuns ? 9 : 7, hasRuns);
  return { withoutPair: searched[0], withPair: searched[1] };
}

const NOTHING_SEARCHED = Array.from({ length: CELLS }, (_, cell) =>
  cell === 0 ? IMPOSSIBLE - missingFor(IMPOSSIBLE, 0) : IMPOSSIBLE,
);

// Most of the search goes into a suit's low ranks, and many suits have the same ones.
const LOW_RANKS = 6;
const LOW_RANKS_MASK = 0o777_777;
const searchesByLowRanks = new Map<number, readonly Lanes[]>();

function lowRanksSearched(ranks: number): readonly Lanes[] {
  if (!searchesByLowRanks.has(ranks)) {
    searchRanks(NOTHING_SEARCHED, ranks, 0, LOW_RANKS, true);
    searchesByLowRanks.set(ranks, Array.from(searched));
  }
  return searchesByLowRanks.get(ranks)!;
}

function searchRanks(
  start: readonly Lanes[],
  suit: number,
  first: number,
  end: number,
  hasRuns: boolean,
): void {
  const mostRunsFrom = (low: number): number => (hasRuns && low >= 0 && low <= 6 ? MAX_RUNS : 0);
  for (let cell = 0; cell < CELLS; cell++) searched[cell] = start[cell];
  for (let rank = first; rank < end; rank++) {
    const held = countAtRank(suit, rank);
    for (let cell = 0; cell < CELLS; cell++) extended[cell] = IMPOSSIBLE;
    for (let ending = mostRunsFrom(rank - 2); ending >= 0; ending--) {
      for (let midway = mostRunsFrom(rank - 1); midway >= 0; midway--) {
        for (let starting = mostRunsFrom(rank); starting >= 0; starting--) {
          layOutRank(held, ending, midway, starting);
        }
      }
    }
    for (let cell = 0; cell < CELLS; cell++) searched[cell] = extended[cell];
  }
}

/** Lays the given runs over a rank: alone, with the pair, or with a triplet. */
function layOutRank(held: number, ending: number, midway: number, starting: number): void {
  const from = cellOf(ending, midway);
  const to = cellOf(midway, starting);
  const inRuns = ending + midway + starting;

  // No layout uses a fifth copy, which is why a hand cannot wait for one.
  if (inRuns > 4) return;
  const forRuns = Math.max(0, inRuns - held);
  consider(to, extend(searched[from], starting, forRuns));
  consider(to + 1, extend(searched[from + 1], starting, forRuns));

  if (inRuns + 2 > 4) return;
  consider(to + 1, extend(searched[from], starting, Math.max(0, inRuns + 2 - held)));

  if (inRuns + 3 > 4) return;
  const forTriplet = Math.max(0, inRuns + 3 - held);
  consider(to, extend(searched[from], starting + 1, forTriplet));
  consider(to + 1, extend(searched[from + 1], starting + 1, forTriplet));
}

function consider(cell: number, lanes: Lanes): void {
  extended[cell] = least(extended[cell], lanes);
}
