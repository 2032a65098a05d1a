// Means of ranks with their 95% intervals: of one actor, between two, and as a run goes on.
import { LUCK_UNIT, addRankSums, type ActorTally, type RankSums, type Tally } from './tally';

export interface Estimate {
  readonly mean: number;
  readonly ci95: readonly [number, number];
}

export interface Moments {
  readonly samples: number;
  readonly mean: number;
  /** Of one sample's mean. */
  readonly variance: number;
}

/** Student's t at 97.5% for 1 to 5 degrees of freedom, where the series below is too coarse. */
const SMALL_SAMPLE_T = [12.706, 4.303, 3.182, 2.776, 2.571];
export const NORMAL_Z = 1.959964;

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

const dot = (a: readonly number[], b: readonly number[]): number =>
  a.reduce((sum, value, at) => sum + value * b[at], 0);

interface Shape {
  readonly actors: number;
  readonly seats: number;
  /** How many games of a sample an actor plays. */
  readonly gamesPerSample: number;
}

/** Some actors' ranks over some games. */
export class RankTotals {
  constructor(
    private readonly sums: Readonly<RankSums>,
    private readonly shape: Shape,
    private readonly isAdjusted = false,
  ) {}

  get samples(): number {
    return this.sums.samples;
  }

  get games(): number {
    return this.samples * this.shape.gamesPerSample;
  }

  /** The same ranks with their luck taken out, if it was measured. */
  get adjusted(): RankTotals | null {
    const { sums, shape } = this;
    return sums.ranks.length > shape.actors ? new RankTotals(sums, shape, true) : null;
  }

  /** The ranks to judge by: the adjusted ones, if there are any. */
  get finest(): RankTotals {
    return this.adjusted ?? this;
  }

  averageRank(actor: number): Estimate & Moments {
    return this.estimate(this.withLuck(this.sharesOf([actor])), 1, this.shape.seats);
  }

  /** In ranks gained. */
  averageLuck(actor: number): Estimate & Moments {
    const { seats } = this.shape;
    const weights = this.sharesOf([actor]).map((share) => share / LUCK_UNIT);
    return this.estimate([...this.sharesOf([]), ...weights], 1 - seats, seats - 1);
  }

  /** The average rank of some actors less that of others, paired within each sample. */
  difference(first: readonly number[], second: readonly number[]): Estimate & Moments {
    const { seats } = this.shape;
    const less = this.sharesOf(second);
    const weights = this.sharesOf(first).map((share, actor) => share - less[actor]);
    return this.estimate(this.withLuck(weights), 1 - seats, seats - 1);
  }

  private sharesOf(group: readonly number[]): number[] {
    return Array.from({ length: this.shape.actors }, (_, actor) =>
      group.includes(actor) ? 1 / group.length : 0,
    );
  }

  /** Without the ranks that luck gained, an actor's rank is higher by as many. */
  private withLuck(weights: readonly number[]): readonly number[] {
    return this.isAdjusted ? [...weights, ...weights.map((weight) => weight / LUCK_UNIT)] : weights;
  }

  private estimate(weights: readonly number[], least: number, most: number): Estimate & Moments {
    const { ranks, products, samples } = this.sums;
    const { gamesPerSample } = this.shape;
    const sum = dot(weights, ranks);
    const squares = dot(
      weights,
      products.map((row) => dot(weights, row)),
    );
    const mean = sum / this.games;
    // One sample bounds nothing.
    const variance =
      samples < 2 ? Infinity : Math.max(0, squares - (sum * sum) / samples) / (samples - 1);
    const t = studentT95(Math.max(1, samples - 1));
    const margin = (t * Math.sqrt(variance / samples)) / gamesPerSample;
    // After a few games, an adjusted mean may lie beyond any real rank.
    const low = Math.min(mean, Math.max(least, mean - margin));
    const high = Math.max(mean, Math.min(most, mean + margin));
    return { samples, mean, variance: variance / gamesPerSample ** 2, ci95: [low, high] };
  }
}

function shapeOf({ stretches, actors, games }: Readonly<Tally>, gamesPerSample?: number): Shape {
  const samples = Object.values(stretches).reduce((sum, part) => sum + part.samples, 0);
  const seats = actors[0].placements.length;
  return { actors: actors.length, seats, gamesPerSample: gamesPerSample ?? games / samples };
}

/** Of all of a run's games. Give `gamesPerSample` for actors that do not play in every game. */
export function rankTotalsOf(tally: Readonly<Tally>, gamesPerSample?: number): RankTotals {
  const sums = Object.values(tally.stretches).reduce<RankSums | undefined>(addRankSums, undefined);
  return new RankTotals(sums!, shapeOf(tally, gamesPerSample));
}

/** The totals after each stretch of a run. The last are those of all its games. */
export function convergenceOf(tally: Readonly<Tally>): RankTotals[] {
  const shape = shapeOf(tally);
  let running: RankSums | undefined;
  return Object.values(tally.stretches).map((part) => {
    running = addRankSums(structuredClone(running), part);
    return new RankTotals(running, shape);
  });
}

/** One actor's ranks as actor 0, with each game a sample: in all its games, and in those with luck. */
export function ownRanks({
  placements,
  withLuck,
}: Readonly<ActorTally>): [RankTotals, RankTotals | null] {
  const shape = { actors: 1, seats: placements.length, gamesPerSample: 1 };
  const sumOfPower = (power: number): number =>
    placements.reduce((sum, times, place) => sum + times * (place + 1) ** power, 0);
  const sums = { samples: sumOfPower(0), ranks: [sumOfPower(1)], products: [[sumOfPower(2)]] };
  return [new RankTotals(sums, shape), withLuck ? new RankTotals(withLuck, shape, true) : null];
}
