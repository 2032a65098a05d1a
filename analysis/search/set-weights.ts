// Sums a weight over every arrangement of sets and a pair in one suit, by dynamic programming.

/** At index 2 * sets + pairs, the total weight of the arrangements of 0-4 sets and 0-1 pairs. */
export type SetWeights = readonly number[];

/** The factors that one rank contributes to the weight of an arrangement. */
export interface RankWeights {
  /** The maximum number of runs that may include the rank. */
  maxRuns: number;
  /** The factor by the number of copies used. It is 0 beyond four. */
  readonly byCopies: Float64Array;
  /** A further factor if three of them are a triplet. */
  triplet: number;
}

const CELLS = 10;

/** Copies of this are float arrays of the right length, so V8 never converts or grows them. */
const FLOAT_TEMPLATE: SetWeights = new Array<number>(CELLS).fill(NaN);

export const NO_TILES: SetWeights = FLOAT_TEMPLATE.slice().fill(0).fill(1, 0, 1);

/** Combines the weights of two groups of tiles that share no suit. */
export function convolve(first: SetWeights, second: SetWeights): SetWeights {
  const both = FLOAT_TEMPLATE.slice();
  for (let sets = 0; 2 * sets < CELLS; sets++) {
    let unpaired = 0;
    for (let own = 0; own <= sets; own++) unpaired += first[2 * own] * second[2 * (sets - own)];
    both[2 * sets] = unpaired;
    both[2 * sets + 1] = completeWeight(first, second, sets);
  }
  return both;
}

/** The total weight of exactly `sets` sets and a pair, from two groups together. */
export function completeWeight(first: SetWeights, second: SetWeights, sets: number): number {
  let sum = 0;
  for (let cell = 0; cell <= 2 * sets + 1; cell++) sum += first[cell] * second[2 * sets + 1 - cell];
  return sum;
}

// A state is 3 * (runs that end at the next rank) + (runs that end at the rank after it).
const STATES = 3 * 3;
const STAGE = STATES * CELLS;

/**
 * Processes a suit from its lowest rank up. It keeps the partial sums before each rank, because the
 * hands of one decision differ in only a rank or two, and the sums below those can be reused.
 */
export class SuitWeigher {
  /** The inputs, by rank. The caller fills them in. */
  readonly weights: readonly RankWeights[];
  private readonly stages: Float64Array;
  /** By stage, a bit for each state that some arrangement reaches. */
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

  /** Recomputes from the rank `changed`. Lower ranks' weights must not have changed. */
  compute(changed: number): SetWeights {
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

/** Extends one state's sums over a rank: with the runs alone, with the pair, or with a triplet. */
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
  // The sums for one set fewer, which a triplet brings up to the current count.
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
