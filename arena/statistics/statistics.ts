// Computes each actor's statistics, and comparisons between actors, from a run's totals.
import type { Rules } from '../../game/rules/options';
import { sumRanks, sumActorRanks, type RankTotals } from './intervals';
import type { RoundCounts } from './round-counts';
import type { ActorTally, Tally } from './schemas';

/**
 * Results of the rounds in which an actor declared riichi, or opened its hand. Each field is null
 * if there were no such rounds.
 */
export interface RoundOutcomes {
  readonly winRate: number | null;
  readonly dealInRate: number | null;
  readonly averageScoreDelta: number | null;
}

/** An average rank with its 95% interval, and the luck-adjusted rank if luck was measured. */
export interface RankStatistics {
  readonly averageRank: number;
  readonly averageRankCi95: readonly [number, number];
  readonly adjustedRank?: number;
  readonly adjustedRankCi95?: readonly [number, number];
  /** The ranks that luck gained in an average game. */
  readonly averageLuck?: number;
  readonly averageLuckCi95?: readonly [number, number];
}

/** One actor's results and style of play. */
export interface ActorStatistics extends RankStatistics {
  readonly name: string;
  readonly averageScoreDelta: number;
  readonly placements: readonly number[];
  /** This rate and the next four are fractions of all rounds. */
  readonly winRate: number;
  readonly dealInRate: number;
  readonly riichiRate: number;
  readonly callRate: number;
  readonly drawRate: number;
  readonly faults: number;
  /** The fraction of games that ended with a negative score. */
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

/** One side's average rank minus the other's. A negative value means that the first is better. */
export interface RankDifference {
  readonly rankDifference: number;
  readonly rankDifferenceCi95: readonly [number, number];
  readonly significant: boolean;
  /** The three `adjusted` fields use luck-adjusted ranks, and are present if luck was measured. */
  readonly adjustedRankDifference?: number;
  readonly adjustedRankDifferenceCi95?: readonly [number, number];
  readonly adjustedSignificant?: boolean;
}

/** The rank difference between two groups of actors, each made of the copies of one bot. */
export interface Comparison extends RankDifference {
  readonly actors: readonly [readonly number[], readonly number[]];
}

/** Ranks take few values, so a handful of samples can agree by chance and show no variance. */
export const MIN_SAMPLES_FOR_INFERENCE = 10;

/** Tenhou's points for a seventh dan in the Houou room, the usual scale for comparing bots. */
function defaultRankPoints(seats: number): number[] {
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

export function rankStatistics(
  ranks: RankTotals,
  actor: number,
  adjusted = ranks.adjusted,
): RankStatistics {
  const plain = ranks.averageRank(actor);
  const statistics = { averageRank: plain.mean, averageRankCi95: plain.ci95 };
  if (!adjusted) return statistics;
  const [rank, luck] = [adjusted.averageRank(actor), adjusted.averageLuck(actor)];
  return {
    ...statistics,
    adjustedRank: rank.mean,
    adjustedRankCi95: rank.ci95,
    averageLuck: luck.mean,
    averageLuckCi95: luck.ci95,
  };
}

/** Treats each of the actor's games as a sample, as is right for a league or for records. */
export function summariseActor(
  totals: Readonly<ActorTally>,
  name: string,
  startScore: number,
  rankPoints: readonly number[] = defaultRankPoints(totals.placements.length),
): ActorStatistics {
  const { placements, counts, rounds, score, result, busts, faults } = totals;
  const [ranks, adjusted] = sumActorRanks(totals);
  const { games } = ranks;
  return {
    name,
    ...rankStatistics(ranks, 0, adjusted),
    averageScoreDelta: (score - games * startScore) / games,
    placements,
    winRate: counts.wins / rounds,
    dealInRate: counts.dealIns / rounds,
    riichiRate: counts.riichis / rounds,
    callRate: counts.calls / rounds,
    drawRate: totals.draws / rounds,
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
  };
}

/** Summarises a simulation's actors, with intervals over its samples, which may be duplicate sets. */
export function summariseActors(
  tally: Readonly<Tally>,
  names: readonly string[],
  rules: Rules,
  rankPoints?: readonly number[],
): ActorStatistics[] {
  const ranks = sumRanks(tally);
  return tally.actors.map((totals, actor) => ({
    ...summariseActor(totals, names[actor], rules.startScore, rankPoints),
    ...rankStatistics(ranks, actor),
  }));
}

export function rankDifference(
  ranks: RankTotals,
  first: readonly number[],
  second: readonly number[],
): RankDifference {
  const isSignificant = ([low, high]: readonly number[]): boolean =>
    ranks.samples >= MIN_SAMPLES_FOR_INFERENCE && (low > 0 || high < 0);
  const plain = ranks.difference(first, second);
  const adjusted = ranks.adjusted?.difference(first, second);
  return {
    rankDifference: plain.mean,
    rankDifferenceCi95: plain.ci95,
    significant: isSignificant(plain.ci95),
    ...(adjusted && {
      adjustedRankDifference: adjusted.mean,
      adjustedRankDifferenceCi95: adjusted.ci95,
      adjustedSignificant: isSignificant(adjusted.ci95),
    }),
  };
}

/** Copies of one actor are pooled. If all actors are the same, the first two are compared. */
export function compareActors(tally: Readonly<Tally>, names: readonly string[]): Comparison[] {
  const byName = [...new Set(names)].map((name) =>
    [...names.keys()].filter((actor) => names[actor] === name),
  );
  const groups = byName.length > 1 ? byName : [[0], [1]];
  const ranks = sumRanks(tally);
  return groups.flatMap((first, index) =>
    groups.slice(index + 1).map((second): Comparison => ({
      actors: [first, second],
      ...rankDifference(ranks, first, second),
    })),
  );
}

/** How many unadjusted games would give equally narrow intervals. Null if there are too few. */
export function equivalentGames(tally: Readonly<Tally>): number | null {
  const ranks = sumRanks(tally);
  const totalVariance = (totals: RankTotals): number =>
    tally.actors.reduce((sum, _, actor) => sum + totals.averageRank(actor).variance, 0);
  const [plain, adjusted] = [ranks, ranks.preferred].map(totalVariance);
  // The threshold allows for floating-point error in a variance that should be zero.
  if (ranks.samples < MIN_SAMPLES_FOR_INFERENCE || Math.min(plain, adjusted) < 1e-9) return null;
  return Math.round((tally.games * plain) / adjusted);
}
