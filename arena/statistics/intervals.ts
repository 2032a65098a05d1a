// Mean ranks and rank differences, with 95% confidence intervals.
// eslint-disable-next-line @typescript-eslint/triple-slash-reference -- for every tsconfig that reaches this file
/// <reference path="./jstat.d.ts" />
import jStat from 'jstat';
import { dot } from './conjugate-gradients';
import type { ActorTally, RankSums, Tally } from './schemas';
import { addRankSums } from './tally';
import { RANK_SCALE } from './units';

/** A 95% confidence interval, or null if there are too few games for one. */
export type Interval = readonly [low: number, high: number] | null;

export interface Estimate {
  readonly mean: number;
  readonly ci95: Interval;
}

export interface Moments {
  readonly samples: number;
  readonly mean: number;
  /** The variance of one sample's mean, not that of `mean`. */
  readonly variance: number;
}

export interface Difference extends Estimate, Moments {
  /** The games of either side in which any seat had a fault. */
  readonly faultyGames: number;
  /** The most that `mean` could move if the games with a fault had ended in any other way. */
  readonly faultBias: number;
}

/** With fewer samples, an interval would span almost every possible value. */
const MIN_SAMPLES_FOR_INTERVAL = 5;
/** How often an interval may miss. */
export const ERROR_RATE = 0.05;
/** Beyond this, jstat loses accuracy, and the true quantile changes by less than 3e-7. */
const MAX_DEGREES_OF_FREEDOM = 1e7;

/** The critical value of Student's t distribution for a two-sided interval. */
export function studentT(degreesOfFreedom: number, errorRate = ERROR_RATE): number {
  return jStat.studentt.inv(1 - errorRate / 2, Math.min(degreesOfFreedom, MAX_DEGREES_OF_FREEDOM));
}

export const halfWidth = (interval: NonNullable<Interval>): number =>
  (interval[1] - interval[0]) / 2;

interface BoundedMoments extends Moments {
  /** The mean with the pseudo-observations. */
  readonly centre: number;
  readonly range: Range;
}

type Range = readonly [min: number, max: number];

const clamp = (value: number, [min, max]: Range): number => Math.min(max, Math.max(min, value));

/**
 * Estimates a mean that lies in a known range, from the samples' mean and the sum of their squared
 * deviations.
 *
 * Ranks take few values and can be very skewed, so samples often agree by chance, and their variance
 * is too small or even zero. So this adds one pseudo-observation at each end of the range, as Agresti
 * and Caffo do for proportions (The American Statistician 54(4), 2000). Their influence fades as
 * 1 / samples.
 */
export function boundedMoments(
  samples: number,
  sampleMean: number,
  squares: number,
  range: Range,
): BoundedMoments {
  const [min, max] = range;
  // After few games, a luck-adjusted mean may lie outside the range.
  const mean = clamp(sampleMean, range);
  const centre = (samples * mean + min + max) / (samples + 2);
  const added = samples * (mean - centre) ** 2 + (min - centre) ** 2 + (max - centre) ** 2;
  return { samples, mean, variance: (squares + added) / (samples + 1), centre, range };
}

/** The t interval of the samples together with the pseudo-observations. */
export function intervalOf(moments: BoundedMoments, errorRate?: number): Interval {
  const { samples, variance, centre, range } = moments;
  if (samples < MIN_SAMPLES_FOR_INTERVAL) return null;
  const margin = studentT(samples + 1, errorRate) * Math.sqrt(variance / (samples + 2));
  return [clamp(centre - margin, range), clamp(centre + margin, range)];
}

interface EstimateOptions {
  /** Whether an actor plays only one game of each sample, as the variants of a tuning run do. */
  readonly playApart?: boolean;
  /** A lower rate than ERROR_RATE makes up for stopping at, or selecting, an extreme result. */
  readonly errorRate?: number;
}

interface SampleShape extends EstimateOptions {
  readonly actors: number;
  readonly seats: number;
  /** How many seats of a sample an actor takes, on average. */
  readonly gamesPerSample: number;
  /** By actor, its games in which any seat had a fault. */
  readonly faultyGames?: readonly number[];
}

/** Estimates any linear combination of the actors' ranks, from their sums and cross products. */
export class RankTotals {
  constructor(
    private readonly sums: Readonly<RankSums>,
    readonly shape: SampleShape,
    private readonly isAdjusted = false,
  ) {}

  get samples(): number {
    return this.sums.samples;
  }

  get games(): number {
    return Math.round(this.samples * this.shape.gamesPerSample);
  }

  /** The same ranks adjusted for luck, or null if luck was not measured. */
  get adjusted(): RankTotals | null {
    const { sums, shape } = this;
    return sums.ranks.length > shape.actors ? new RankTotals(sums, shape, true) : null;
  }

  /** The luck-adjusted ranks if there are any, since they have less variance. */
  get preferred(): RankTotals {
    return this.adjusted ?? this;
  }

  averageRank(actor: number): Estimate & Moments {
    return this.estimate(this.adjustWeights(this.groupWeights([actor])), 1, [1, this.shape.seats]);
  }

  /** The average number of ranks that luck gained. */
  averageLuck(actor: number): Estimate & Moments {
    const max = this.shape.seats - 1;
    return this.estimate([...this.groupWeights([]), ...this.groupWeights([actor])], 1, [-max, max]);
  }

  /** The average rank of the first group minus that of the second, paired within each sample. */
  difference(first: readonly number[], second: readonly number[]): Difference {
    const { seats, faultyGames = [], playApart } = this.shape;
    // With integer weights, equal ranks give a difference of exactly 0.
    const secondWeights = this.groupWeights(second);
    const weights = this.groupWeights(first).map(
      (weight, actor) => weight * second.length - secondWeights[actor] * first.length,
    );
    // At the extreme, one group takes the first places and the other the last.
    const max = playApart ? seats - 1 : seats - (first.length + second.length) / 2;
    const faulty = [first, second].map(([actor]) => faultyGames[actor] ?? 0);
    return {
      ...this.estimate(this.adjustWeights(weights), first.length * second.length, [-max, max]),
      faultyGames: playApart ? faulty[0] + faulty[1] : faulty[0],
      faultBias: (max * (faulty[0] + faulty[1])) / this.games,
    };
  }

  private groupWeights(group: readonly number[]): number[] {
    return Array.from({ length: this.shape.actors }, (_, actor) => Number(group.includes(actor)));
  }

  /** adjusted rank = rank + ranks gained by luck, so each luck term gets its actor's weight. */
  private adjustWeights(weights: readonly number[]): readonly number[] {
    return this.isAdjusted ? [...weights, ...weights] : weights;
  }

  private estimate(weights: readonly number[], divisor: number, range: Range): Estimate & Moments {
    const { ranks, products, samples } = this.sums;
    const sum = dot(weights, ranks);
    const weightedRows = products.map((row) => dot(weights, row));
    const squares = Math.max(0, dot(weights, weightedRows) - (sum * sum) / samples);
    const unit = RANK_SCALE * divisor;
    const { gamesPerSample, errorRate } = this.shape;
    const mean = sum / (unit * this.games);
    const moments = boundedMoments(samples, mean, squares / (unit * gamesPerSample) ** 2, range);
    return { ...moments, ci95: intervalOf(moments, errorRate) };
  }
}

/** The totals of a whole run. */
export function sumRanks(tally: Readonly<Tally>, options: EstimateOptions = {}): RankTotals {
  const { stretches, actors, games } = tally;
  const sums = Object.values(stretches).reduce<RankSums | undefined>(addRankSums, undefined)!;
  return new RankTotals(sums, {
    actors: actors.length,
    seats: actors[0].placements.length,
    gamesPerSample: options.playApart ? 1 : games / sums.samples,
    faultyGames: actors.map(({ faultyGames }) => faultyGames),
    ...options,
  });
}

/** The cumulative totals after each stretch of a run. The last covers all its games. */
export function cumulativeRankTotals(
  tally: Readonly<Tally>,
  { shape } = sumRanks(tally),
): RankTotals[] {
  let running: RankSums | undefined;
  return Object.values(tally.stretches).map((part) => {
    running = addRankSums(structuredClone(running), part);
    return new RankTotals(running, shape);
  });
}

/**
 * An average over seats is a ratio of two sums over games, since an actor's number of seats varies.
 * Its variance is that of each game's residual, value - average * seats (the delta method).
 */
function averageOverSeats(sums: Readonly<RankSums>, seats: number): RankTotals {
  const { samples } = sums;
  const [seatsTaken, ...ranks] = sums.ranks;
  const residuals = ranks.map((sum, column) => [
    -sum / seatsTaken,
    ...ranks.map((_, other) => Number(other === column)),
  ]);
  const products = residuals.map((left, i) => {
    const weightedRows = sums.products.map((row) => dot(left, row));
    return residuals.map((right, j) => dot(right, weightedRows) + (ranks[i] * ranks[j]) / samples);
  });
  const shape = { actors: 1, seats, gamesPerSample: seatsTaken / samples };
  return new RankTotals({ samples, ranks, products }, shape);
}

/** One actor's plain and luck-adjusted totals, as actor 0 and with each game as a sample. */
export function sumActorRanks(totals: Readonly<ActorTally>): [RankTotals, RankTotals | null] {
  const { placements, ranks, withLuck } = totals;
  const adjusted = withLuck ? averageOverSeats(withLuck, placements.length).adjusted : null;
  return [averageOverSeats(ranks!, placements.length), adjusted];
}
