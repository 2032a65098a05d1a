// Means of ranks with their 95% intervals: of one actor, between two, and as a run goes on.
import { addRankSums, emptyRankSums, type RankSums, type Tally } from './tally';

export interface Estimate {
  readonly mean: number;
  readonly ci95: readonly [number, number];
}

/** Student's t at 97.5% for 1 to 5 degrees of freedom, where the series below is too coarse. */
const SMALL_SAMPLE_T = [12.706, 4.303, 3.182, 2.776, 2.571];
const NORMAL_Z = 1.959964;

/** Released results depend on these digits, so an exact quantile cannot replace it. */
export function studentT95(freedom: number): number {
  if (freedom <= SMALL_SAMPLE_T.length) return SMALL_SAMPLE_T[freedom - 1];
  // The Cornish–Fisher expansion.
  const z = NORMAL_Z;
  const first = (z ** 3 + z) / 4;
  const second = (5 * z ** 5 + 16 * z ** 3 + 3 * z) / 96;
  const third = (3 * z ** 7 + 19 * z ** 5 + 17 * z ** 3 - 15 * z) / 384;
  return z + first / freedom + second / freedom ** 2 + third / freedom ** 3;
}

/** Half the width of the 95% interval of a mean. One sample bounds nothing. */
function marginOfMean(sum: number, sumOfSquares: number, samples: number): number {
  if (samples < 2) return Infinity;
  const variance = Math.max(0, sumOfSquares - (sum * sum) / samples) / (samples - 1);
  return studentT95(samples - 1) * Math.sqrt(variance / samples);
}

const dot = (a: readonly number[], b: readonly number[]): number =>
  a.reduce((sum, value, at) => sum + value * b[at], 0);

/** A run's ranks, from its start to some point. */
export class RankTotals {
  constructor(
    private readonly sums: Readonly<RankSums>,
    private readonly gamesPerSample: number,
  ) {}

  get samples(): number {
    return this.sums.samples;
  }

  get games(): number {
    return this.samples * this.gamesPerSample;
  }

  averageRank(actor: number): Estimate {
    const { ranks } = this.sums;
    return this.estimate(
      ranks.map((_, other) => Number(other === actor)),
      1,
      ranks.length,
    );
  }

  /** The average rank of some actors less that of others, paired within each sample. */
  difference(first: readonly number[], second: readonly number[]): Estimate {
    const { ranks } = this.sums;
    const share = (group: readonly number[], actor: number): number =>
      group.includes(actor) ? 1 / group.length : 0;
    const weights = ranks.map((_, actor) => share(first, actor) - share(second, actor));
    return this.estimate(weights, 1 - ranks.length, ranks.length - 1);
  }

  private estimate(weights: readonly number[], least: number, most: number): Estimate {
    const { ranks, products, samples } = this.sums;
    const sum = dot(weights, ranks);
    const sumOfSquares = dot(
      weights,
      products.map((row) => dot(weights, row)),
    );
    const mean = sum / this.games;
    const margin = marginOfMean(sum, sumOfSquares, samples) / this.gamesPerSample;
    return { mean, ci95: [Math.max(least, mean - margin), Math.min(most, mean + margin)] };
  }
}

/** The totals after each stretch of a run. The last are those of all its games. */
export function convergenceOf({ stretches, actors, games }: Readonly<Tally>): RankTotals[] {
  const parts = Object.values(stretches);
  const samples = parts.reduce((sum, part) => sum + part.samples, 0);
  const running = emptyRankSums(actors.length);
  return parts.map(
    (part) => new RankTotals(structuredClone(addRankSums(running, part)), games / samples),
  );
}
