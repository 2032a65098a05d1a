// A league's results: the fields of `league --json`, and the tables that show them.
import type { RunState } from '../run/plan';
import { countHeadToHead, fitRatings } from '../statistics/ratings';
import { summariseActor, type ActorStatistics } from '../statistics/statistics';
import type { FaultReport } from '../statistics/tally';
import {
  FAULTS_METRIC,
  MAIN_METRICS,
  formatRows,
  formatRunSummary,
  joinParagraphs,
  rankMetrics,
  type Metric,
  type RunFacts,
} from './metrics';
import { formatWithSign } from './text';

/** An actor's rating in a league, with the same statistics as in a simulation. */
export interface Rating extends ActorStatistics {
  /** Its index in the list of actors, from 0. */
  readonly actor: number;
  /** On the Elo scale, with the league's average at 0. */
  readonly rating: number;
  readonly ratingCi95: readonly [number, number];
  /** An actor that takes two seats in a game counts it twice. */
  readonly games: number;
}

/** What `riichi league --json` prints. */
export interface LeagueResults extends RunFacts {
  readonly rounds: number;
  /** Best first. An actor that has not played yet is omitted. */
  readonly ratings: readonly Rating[];
  /** Entry [a][b] is how often `ratings[a]` finished above `ratings[b]`. */
  readonly finishedAbove: readonly (readonly number[])[];
  readonly firstFaults: readonly FaultReport[];
}

export function leagueResults({ plan, tally, elapsedSeconds }: RunState): LeagueResults {
  const { seed, actors: names, rules } = plan.experiment;
  const { games, rounds, orders = {}, firstFaults } = tally;
  const ratings = fitRatings(orders, names.length)
    .flatMap(({ mean: rating, ci95: ratingCi95 }, actor) => {
      const totals = tally.actors[actor];
      const played = totals.placements.reduce((sum, times) => sum + times);
      if (played === 0) return [];
      const own = summariseActor(totals, names[actor], rules.startScore, plan.rankPoints);
      return Object.assign({ name: own.name, actor, rating, ratingCi95, games: played }, own);
    })
    .sort((a, b) => b.rating - a.rating);
  const above = countHeadToHead(orders, names.length);
  return {
    seed,
    games,
    rounds,
    elapsedSeconds,
    ratings,
    finishedAbove: ratings.map((one) => ratings.map((other) => above[one.actor][other.actor])),
    firstFaults,
    ...(games < plan.games && { interrupted: true }),
  };
}

/** Entry [a][b] is the fraction of their games together in which a finished above b, if any. */
export function headToHeadRates({ finishedAbove }: LeagueResults): (number | null)[][] {
  return finishedAbove.map((row, a) =>
    row.map((above, b) => {
      const shared = above + finishedAbove[b][a];
      return shared === 0 ? null : above / shared;
    }),
  );
}

export const formatHeadToHead = (share: number | null): string =>
  share === null ? '–' : `${Math.round(100 * share)}%`;

export const RATING_METRICS: readonly Metric<Rating>[] = [
  ['Rating', ({ rating }) => formatWithSign(rating)],
  ['95% interval', ({ ratingCi95 }) => ratingCi95.map((end) => formatWithSign(end)).join(' to ')],
  ['Games', ({ games }) => games],
];

export function formatLeague(results: LeagueResults): string {
  const { ratings } = results;
  const label = ({ actor, name }: Rating): string => `${actor} ${name}`;
  const rates = headToHeadRates(results);
  const opponents = ratings.map(({ actor }, column): Metric<Rating> => [
    String(actor),
    (_, row) => formatHeadToHead(rates[row][column]),
  ]);
  return joinParagraphs(
    formatRows(ratings, [
      ['Actor', label],
      ...RATING_METRICS,
      ...rankMetrics(ratings),
      ...MAIN_METRICS,
      FAULTS_METRIC,
    ]),
    formatRows(ratings, [['Finished above', label], ...opponents]),
    formatRunSummary(results),
  );
}
