import type { Rules } from '../../game/rules/options';
import type { Tally } from './tally';

export interface ActorStatistics {
  readonly name: string;
  readonly averageRank: number;
  readonly averageRankCi95: readonly [number, number];
  readonly averageScoreDelta: number;
  readonly placements: readonly number[];
  /** The four rates are shares of all rounds. */
  readonly winRate: number;
  readonly dealInRate: number;
  readonly riichiRate: number;
  readonly callRate: number;
  readonly faults: number;
}

/** Student's t at 97.5% for 1 to 5 degrees of freedom, where the series below is too coarse. */
const SMALL_SAMPLE_T = [12.706, 4.303, 3.182, 2.776, 2.571];
const NORMAL_Z = 1.959964;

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

export function actorStatistics(
  tally: Readonly<Tally>,
  names: readonly string[],
  rules: Rules,
): ActorStatistics[] {
  const { games, samples, rounds } = tally;
  return tally.actors.map((totals, actor) => {
    const ranks = totals.placements.reduce((sum, count, place) => sum + count * (place + 1), 0);
    const averageRank = ranks / games;
    const margin = marginOfMean(ranks, totals.rankSquares, samples) / (games / samples);
    return {
      name: names[actor],
      averageRank,
      averageRankCi95: [
        Math.max(1, averageRank - margin),
        Math.min(rules.seats, averageRank + margin),
      ],
      averageScoreDelta: (totals.score - games * rules.startScore) / games,
      placements: totals.placements,
      winRate: totals.wins / rounds,
      dealInRate: totals.dealIns / rounds,
      riichiRate: totals.riichis / rounds,
      callRate: totals.calls / rounds,
      faults: totals.faults,
    };
  });
}
