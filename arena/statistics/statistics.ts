// What a run's totals say of each actor, and of one against another.
import type { Rules } from '../../game/rules/options';
import { convergenceOf } from './intervals';
import type { RoundCounts } from './round-counts';
import type { Tally } from './tally';

/** Of the rounds in which an actor declared riichi, or opened its hand. Null if there were none. */
export interface RoundOutcomes {
  readonly winRate: number | null;
  readonly dealInRate: number | null;
  readonly averageScoreDelta: number | null;
}

export interface ActorStatistics {
  readonly name: string;
  readonly averageRank: number;
  readonly averageRankCi95: readonly [number, number];
  readonly averageScoreDelta: number;
  readonly placements: readonly number[];
  /** The five rates are shares of all rounds. */
  readonly winRate: number;
  readonly dealInRate: number;
  readonly riichiRate: number;
  readonly callRate: number;
  readonly drawRate: number;
  readonly faults: number;
  /** A share of all games. */
  readonly bustRate: number;
  /** After uma and oka, in thousands. */
  readonly averageResult: number;
  readonly averageRankPoints: number;
  readonly averageWinValue: number | null;
  readonly averageDealInValue: number | null;
  readonly averageWinTurn: number | null;
  readonly afterRiichi: RoundOutcomes;
  readonly afterCall: RoundOutcomes;
}

export interface Comparison {
  /** Two groups of actors, each of one name. */
  readonly actors: readonly [readonly number[], readonly number[]];
  /** The first's average rank less the second's, so below 0 the first is better. */
  readonly rankDifference: number;
  readonly rankDifferenceCi95: readonly [number, number];
  readonly significant: boolean;
}

/** Ranks take few values, so a handful of samples can agree by chance and show no spread at all. */
export const LEAST_SAMPLES_TO_JUDGE = 10;

/** Tenhou's for a seventh dan in the highest room, which is how bots are usually compared. */
function usualRankPoints({ seats }: Rules): number[] {
  return seats === 3 ? [135, 0, -135] : [90, 45, 0, -135];
}

const mean = (sum: number, count: number): number | null => (count === 0 ? null : sum / count);

function outcomesAfter(counts: RoundCounts, move: 'riichi' | 'call'): RoundOutcomes {
  const rounds = counts[`${move}s`];
  return {
    winRate: mean(counts[`${move}Wins`], rounds),
    dealInRate: mean(counts[`${move}DealIns`], rounds),
    averageScoreDelta: mean(counts[`${move}Points`], rounds),
  };
}

export function actorStatistics(
  tally: Readonly<Tally>,
  names: readonly string[],
  rules: Rules,
  rankPoints: readonly number[] = usualRankPoints(rules),
): ActorStatistics[] {
  const { games, rounds } = tally;
  const ranks = convergenceOf(tally).at(-1)!;
  return tally.actors.map(({ placements, counts, score, result, busts, faults }, actor) => ({
    name: names[actor],
    averageRank: ranks.averageRank(actor).mean,
    averageRankCi95: ranks.averageRank(actor).ci95,
    averageScoreDelta: (score - games * rules.startScore) / games,
    placements,
    winRate: counts.wins / rounds,
    dealInRate: counts.dealIns / rounds,
    riichiRate: counts.riichis / rounds,
    callRate: counts.calls / rounds,
    drawRate: tally.draws / rounds,
    faults,
    bustRate: busts / games,
    averageResult: result / 1000 / games,
    averageRankPoints:
      placements.reduce((sum, count, place) => sum + count * rankPoints[place], 0) / games,
    averageWinValue: mean(counts.winPoints, counts.wins),
    averageDealInValue: mean(counts.dealInPoints, counts.dealIns),
    averageWinTurn: mean(counts.winTurns, counts.wins),
    afterRiichi: outcomesAfter(counts, 'riichi'),
    afterCall: outcomesAfter(counts, 'call'),
  }));
}

/** Copies of one actor count together, unless all are the same: then the first two are compared. */
export function comparisons(tally: Readonly<Tally>, names: readonly string[]): Comparison[] {
  const byName = [...new Set(names)].map((name) =>
    [...names.keys()].filter((actor) => names[actor] === name),
  );
  const groups = byName.length > 1 ? byName : [[0], [1]];
  const ranks = convergenceOf(tally).at(-1)!;
  return groups.flatMap((first, index) =>
    groups.slice(index + 1).map((second): Comparison => {
      const { mean, ci95 } = ranks.difference(first, second);
      const significant = ranks.samples >= LEAST_SAMPLES_TO_JUDGE && (ci95[0] > 0 || ci95[1] < 0);
      return {
        actors: [first, second],
        rankDifference: mean,
        rankDifferenceCi95: ci95,
        significant,
      };
    }),
  );
}
