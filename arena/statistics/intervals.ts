// Mean ranks and rank differences, with 95% confidence intervals.
// eslint-disable-next-line @typescript-eslint/triple-slash-reference -- for every tsconfig that reaches this file
/// <reference path="./jstat.d.ts" />
import jStat from 'jstat';
import type { ActorTally, RankSums, Tally } from './schemas';
import { LUCK_SCALE, addRankSums } from './tally';

export interface Estimate {
  readonly mean: number;
  readonly ci95: readonly [number, number];
}

export interface Moments {
  readonly samples: number;
  readonly mean: number;
  /** The variance of one sample's mean, not that of `mean`. */
  readonly variance: number;
}

/** The 97.5% quantile of the standard normal distribution. */
export const NORMAL_Z = 1.959964;
/** Beyond this, jstat loses accuracy, and the true quantile changes by less than 3e-7. */
const MAX_DEGREES_OF_FREEDOM = 1e7;

/** The 97.5% quantile of Student's t distribution, for a two-sided 95% interval. */
export function studentT95(degreesOfFreedom: number): number {
  return jStat.studentt.inv(0.975, Math.min(degreesOfFreedom, MAX_DEGREES_OF_FREEDOM));
}

const dot = (a: readonly number[], b: readonly number[]): number =>
  a.reduce((sum, value, index) => sum + value * b[index], 0);

interface SampleShape {
  readonly actors: number;
  readonly seats: number;
  /** How many games of a sample an actor plays. */
  readonly gamesPerSample: number;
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
    return this.samples * this.shape.gamesPerSample;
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
    return this.estimate(this.adjustWeights(this.groupWeights([actor])), 1, this.shape.seats);
  }

  /** The average number of ranks that luck gained. */
  averageLuck(actor: number): Estimate & Moments {
    const { seats } = this.shape;
    const weights = this.groupWeights([actor]).map((share) => share / LUCK_SCALE);
    return this.estimate([...this.groupWeights([]), ...weights], 1 - seats, seats - 1);
  }

  /** The average rank of the first group minus that of the second, paired within each sample. */
  difference(first: readonly number[], second: readonly number[]): Estimate & Moments {
    const { seats } = this.shape;
    const secondWeights = this.groupWeights(second);
    const weights = this.groupWeights(first).map((share, actor) => share - secondWeights[actor]);
    return this.estimate(this.adjustWeights(weights), 1 - seats, seats - 1);
  }

  private groupWeights(group: readonly number[]): number[] {
    return Array.from({ length: this.shape.actors }, (_, actor) =>
      group.includes(actor) ? 1 / group.length : 0,
    );
  }

  /** adjusted rank = rank + ranks gained by luck, so each luck term gets its actor's weight. */
  private adjustWeights(weights: readonly number[]): readonly number[] {
    return this.isAdjusted
      ? [...weights, ...weights.map((weight) => weight / LUCK_SCALE)]
      : weights;
  }

  private estimate(weights: readonly number[], min: number, max: number): Estimate & Moments {
    const { ranks, products, samples } = this.sums;
    const { gamesPerSample } = this.shape;
    const sum = dot(weights, ranks);
    const weightedRows = products.map((row) => dot(weights, row));
    const squares = dot(weights, weightedRows);
    const mean = sum / this.games;
    // A single sample gives no estimate of the variance.
    const variance =
      samples < 2 ? Infinity : Math.max(0, squares - (sum * sum) / samples) / (samples - 1);
    const t = studentT95(Math.max(1, samples - 1));
    const margin = (t * Math.sqrt(variance / samples)) / gamesPerSample;
    // Clamp the interval to [min, max], but keep the mean in it: after few games, an adjusted mean
    // may lie outside that range.
    const low = Math.min(mean, Math.max(min, mean - margin));
    const high = Math.max(mean, Math.min(max, mean + margin));
    return { samples, mean, variance: variance / gamesPerSample ** 2, ci95: [low, high] };
  }
}

/** The totals of a whole run. Pass `gamesPerSample` for actors that do not play in every game. */
export function sumRanks(tally: Readonly<Tally>, gamesPerSample?: number): RankTotals {
  const { stretches, actors, games } = tally;
  const sums = Object.values(stretches).reduce<RankSums | undefined>(addRankSums, undefined)!;
  const seats = actors[0].placements.length;
  gamesPerSample ??= games / sums.samples;
  return new RankTotals(sums, { actors: actors.length, seats, gamesPerSample });
}

/** The cumulative totals after each stretch of a run. The last covers all its games. */
export function cumulativeRankTotals(tally: Readonly<Tally>): RankTotals[] {
  const { shape } = sumRanks(tally);
  let running: RankSums | undefined;
  return Object.values(tally.stretches).map((part) => {
    running = addRankSums(structuredClone(running), part);
    return new RankTotals(running, shape);
  });
}

/** One actor's plain and luck-adjusted totals, as actor 0 and with each game as a sample. */
export function sumActorRanks(totals: Readonly<ActorTally>): [RankTotals, RankTotals | null] {
  const { placements, withLuck } = totals;
  const shape = { actors: 1, seats: placements.length, gamesPerSample: 1 };
  const sumOfPower = (power: number): number =>
    placements.reduce((sum, times, place) => sum + times * (place + 1) ** power, 0);
  const sums = { samples: sumOfPower(0), ranks: [sumOfPower(1)], products: [[sumOfPower(2)]] };
  return [new RankTotals(sums, shape), withLuck ? new RankTotals(withLuck, shape, true) : null];
}
