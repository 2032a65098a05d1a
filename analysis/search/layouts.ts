// Sums a weight over every way to lay out sets and a pair in one suit.

/** The summed weight of the ways to lay out 0 to 4 sets, each without and then with the pair. */
export type DecompositionWeights = readonly number[];

/** What one rank contributes to the weight of a layout. */
export interface RankWeights {
  /** The most runs that may pass through it. */
  maxRuns: number;
  /** By the copies that the layout uses. Beyond four it is 0. */
  readonly byCopies: Float64Array;
  /** A further factor if three of them are a triplet. */
  triplet: number;
}

const CELLS = 10;

/** Copies of this hold fractions from the start, which spares V8 from converting and growing them. */
const FLOAT_TEMPLATE: DecompositionWeights = new Array<number>(CELLS).fill(NaN);

export const NO_TILES: DecompositionWeights = FLOAT_TEMPLATE.slice().fill(0).fill(1, 0, 1);

/** The layouts of two groups of tiles that share no suit. */
export function convolve(
  first: DecompositionWeights,
  second: DecompositionWeights,
): DecompositionWeights {
  const both = FLOAT_TEMPLATE.slice();
  for (let sets = 0; 2 * sets < CELLS; sets++) {
    let unpaired = 0;
    for (let own = 0; own <= sets; own++) unpaired += first[2 * own] * second[2 * (sets - own)];
    both[2 * sets] = unpaired;
    both[2 * sets + 1] = completeWeight(first, second, sets);
  }
  return both;
}

/** The weight of exactly that many sets and a pair from two groups together. */
export function completeWeight(
  first: DecompositionWeights,
  second: DecompositionWeights,
  sets: number,
): number {
  let sum = 0;
  for (let cell = 0; cell <= 2 * sets + 1; cell++) sum += first[cell] * second[2 * sets + 1 - cell];
  return sum;
}

// Layouts in progress. A state counts the runs that end at the next rank, and at the one after.
const STATES = 3 * 3;
const STAGE = STATES * CELLS;

/**
 * Goes up a suit a rank at a time. It keeps the stage before each rank, since the hands of one
 * decision differ in a rank or two, and the work below those can stand.
 */
export class SuitDecomposer {
  /** By rank, for the caller to fill in. */
  readonly weights: readonly RankWeights[];
  private readonly stages: Float64Array;
  /** By stage, a bit for each state that has layouts. */
  private readonly reached: Int32Array;

  constructor(ranks: number) {
    this.weights = Array.from({ length: ranks }, () => ({
      maxRuns: 0,
      byCopies: new Float64Array(8),
      triplet: 0,
    }));
    this.stages = new Float64Array((ranks + 1) * STAGE);
    this.reached = new Int32Array(ranks + 1);
    this.stages[0] = this.reached[0] = 1;
  }

  /** No weight below the rank `changed` may have changed since the last call. */
  compute(changed: number): DecompositionWeights {
    const ranks = this.weights.length;
    for (let rank = changed; rank < ranks; rank++) this.advanceRank(rank, rank + 2 < ranks);
    const sums = FLOAT_TEMPLATE.slice();
    for (let cell = 0; cell < CELLS; cell++) sums[cell] = this.stages[ranks * STAGE + cell];
    return sums;
  }

  private advanceRank(rank: number, mayStartRuns: boolean): void {
    const { stages } = this;
    const weights = this.weights[rank];
    let reached = 0;
    for (let states = this.reached[rank]; states !== 0; states &= states - 1) {
      const state = 31 - Math.clz32(states & -states);
      const midway = state % 3;
      const openRuns = midway + ((state / 3) | 0);
      const maxStarting = Math.min(mayStartRuns ? 2 : 0, weights.maxRuns - openRuns);
      for (let starting = 0; starting <= maxStarting; starting++) {
        const next = 3 * midway + starting;
        const to = (rank + 1) * STAGE + next * CELLS;
        if (((reached >> next) & 1) === 0) {
          for (let cell = 0; cell < CELLS; cell++) stages[to + cell] = 0;
        }
        reached |= 1 << next;
        extend(stages, weights, rank * STAGE + state * CELLS, to, openRuns, starting);
      }
    }
    this.reached[rank + 1] = reached;
  }
}

/** Carries the layouts of one state over a rank: with the runs alone, the pair, or a triplet. */
function extend(
  stages: Float64Array,
  { byCopies, triplet }: RankWeights,
  from: number,
  to: number,
  openRuns: number,
  starting: number,
): void {
  const alone = byCopies[openRuns + starting];
  const withPair = byCopies[openRuns + starting + 2];
  const withTriplet = byCopies[openRuns + starting + 3] * triplet;
  // The layouts with one set fewer, which a triplet brings up to this many.
  let fewerUnpaired = 0;
  let fewerPaired = 0;
  for (let cell = 2 * openRuns; cell < CELLS - 2 * starting; cell += 2) {
    const unpaired = stages[from + cell];
    const paired = stages[from + cell + 1];
    const at = to + cell + 2 * starting;
    stages[at] = stages[at] + fewerUnpaired * withTriplet + unpaired * alone;
    stages[at + 1] =
      stages[at + 1] + fewerPaired * withTriplet + (paired * alone + unpaired * withPair);
    fewerUnpaired = unpaired;
    fewerPaired = paired;
  }
}
