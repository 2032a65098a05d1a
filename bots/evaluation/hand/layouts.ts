// Sums a weight over every way to lay out sets and a pair in one suit.

/** The summed weight of the ways to lay out 0 to 4 sets, each without and then with the pair. */
export type Layouts = readonly number[];

/** What one rank contributes to the weight of a layout. */
interface RankWeights {
  /** The most runs that may pass through it. */
  mostRuns: number;
  /** By the copies that the layout uses. Beyond four it is 0. */
  readonly byCopies: Float64Array;
  /** A further factor if three of them are a triplet. */
  triplet: number;
}

const CELLS = 10;

export const NO_TILES: Layouts = Array.from({ length: CELLS }, (_, cell) => Number(cell === 0));

/** The layouts of two groups of tiles that share no suit. */
export function product(first: Layouts, second: Layouts): Layouts {
  const both: number[] = [];
  for (let sets = 0; 2 * sets < CELLS; sets++) {
    let unpaired = 0;
    for (let own = 0; own <= sets; own++) unpaired += first[2 * own] * second[2 * (sets - own)];
    both.push(unpaired, complete(first, second, sets));
  }
  return both;
}

/** The weight of exactly that many sets and a pair from two groups together. */
export function complete(first: Layouts, second: Layouts, sets: number): number {
  let sum = 0;
  for (let cell = 0; cell <= 2 * sets + 1; cell++) sum += first[cell] * second[2 * sets + 1 - cell];
  return sum;
}

// Layouts in progress. A state counts the runs that end at the next rank, and at the one after.
const STATES = 3 * 3;
let current = new Float64Array(STATES * CELLS);
let following = new Float64Array(STATES * CELLS);
const weights: RankWeights = { mostRuns: 0, byCopies: new Float64Array(8), triplet: 0 };

/** Goes up the suit a rank at a time. `weigh` fills in the weights of each. */
export function layOut(ranks: number, weigh: (rank: number, into: RankWeights) => void): Layouts {
  for (let cell = 0; cell < CELLS; cell++) current[cell] = NO_TILES[cell];
  let reached = 1;
  for (let rank = 0; rank < ranks; rank++) {
    weigh(rank, weights);
    reached = crossRank(reached, rank + 2 < ranks);
    const done = current;
    current = following;
    following = done;
  }
  const layouts: number[] = [];
  for (let cell = 0; cell < CELLS; cell++) layouts.push(current[cell]);
  return layouts;
}

/** Takes and gives a bit for each state that has layouts. */
function crossRank(before: number, mayStartRuns: boolean): number {
  let reached = 0;
  for (let state = 0; state < STATES; state++) {
    if (((before >> state) & 1) === 0) continue;
    const midway = state % 3;
    const begun = midway + (state - midway) / 3;
    const mostStarting = Math.min(mayStartRuns ? 2 : 0, weights.mostRuns - begun);
    for (let starting = 0; starting <= mostStarting; starting++) {
      const next = 3 * midway + starting;
      if (((reached >> next) & 1) === 0) {
        for (let cell = 0; cell < CELLS; cell++) following[next * CELLS + cell] = 0;
      }
      reached |= 1 << next;
      extend(state, next, begun, starting);
    }
  }
  return reached;
}

/** Carries the layouts of one state over a rank: with the runs alone, the pair, or a triplet. */
function extend(state: number, next: number, begun: number, starting: number): void {
  const source = current;
  const target = following;
  const from = state * CELLS;
  const to = next * CELLS + 2 * starting;
  const alone = weights.byCopies[begun + starting];
  const withPair = weights.byCopies[begun + starting + 2];
  const withTriplet = weights.byCopies[begun + starting + 3] * weights.triplet;
  const end = CELLS - 2 * starting;
  for (let cell = 2 * begun; cell < end; cell += 2) {
    const unpaired = source[from + cell];
    const paired = source[from + cell + 1];
    target[to + cell] += unpaired * alone;
    target[to + cell + 1] += paired * alone + unpaired * withPair;
    if (cell + 2 >= end) return;
    target[to + cell + 2] += unpaired * withTriplet;
    target[to + cell + 3] += paired * withTriplet;
  }
}
