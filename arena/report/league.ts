// A league's results: the fields of `league --json`, and the tables that show them.
import type { Standing } from '../run/plan';
import { fitRatings, timesAbove } from '../statistics/ratings';
import { ownStatistics, usualRankPoints, type ActorStatistics } from '../statistics/statistics';
import type { FaultReport } from '../statistics/tally';
import {
  FAULTS,
  MAIN_FIGURES,
  paragraphs,
  rankFigures,
  rowsTable,
  totalsLine,
  type Figure,
  type RunFacts,
} from './figures';
import { signed } from './text';

/** An actor's strength in a league, with the figures that a simulation would give it. */
export interface Rating extends ActorStatistics {
  /** Its place in the list of actors, from 0. */
  readonly actor: number;
  /** On Elo's scale, with the league's average at 0. */
  readonly rating: number;
  readonly ratingCi95: readonly [number, number];
  /** An actor that takes two seats in a game counts it twice. */
  readonly games: number;
}

/** What `riichi league --json` prints. */
export interface LeagueResults extends RunFacts {
  readonly rounds: number;
  /** Best first. An actor that has not yet played has none. */
  readonly ratings: readonly Rating[];
  /** How often one actor finished above another, with both in the order of `ratings`. */
  readonly finishedAbove: readonly (readonly number[])[];
  readonly firstFaults: readonly FaultReport[];
}

export function leagueResults({ plan, tally, elapsedSeconds }: Standing): LeagueResults {
  const { seed, actors: names, rules } = plan.experiment;
  const { rankPoints = usualRankPoints(rules.seats) } = plan;
  const { games, rounds, orders = {}, firstFaults } = tally;
  const ratings = fitRatings(orders, names.length)
    .flatMap(({ mean: rating, ci95: ratingCi95 }, actor) => {
      const totals = tally.actors[actor];
      const played = totals.placements.reduce((sum, times) => sum + times);
      if (played === 0) return [];
      const own = ownStatistics(totals, names[actor], rules.startScore, rankPoints);
      return Object.assign({ name: own.name, actor, rating, ratingCi95, games: played }, own);
    })
    .sort((a, b) => b.rating - a.rating);
  const above = timesAbove(orders, names.length);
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

/** Of the games that two actors shared, the share in which the first finished higher. */
export function shareAbove(
  { finishedAbove }: LeagueResults,
  row: number,
  column: number,
): number | null {
  const shared = finishedAbove[row][column] + finishedAbove[column][row];
  return shared === 0 ? null : finishedAbove[row][column] / shared;
}

export const shareText = (share: number | null): string =>
  share === null ? '–' : `${Math.round(100 * share)}%`;

export const RATING_FIGURES: readonly Figure<Rating>[] = [
  ['Rating', ({ rating }) => signed(rating)],
  ['95% interval', ({ ratingCi95: [low, high] }) => `${signed(low)} to ${signed(high)}`],
  ['Games', ({ games }) => games],
];

export function leagueText(results: LeagueResults): string {
  const { ratings } = results;
  const label = ({ actor, name }: Rating): string => `${actor} ${name}`;
  const opponents = ratings.map(({ actor }, column): Figure<Rating> => [
    String(actor),
    (_, row) => shareText(shareAbove(results, row, column)),
  ]);
  return paragraphs(
    rowsTable(ratings, [
      ['Actor', label],
      ...RATING_FIGURES,
      ...rankFigures(ratings),
      ...MAIN_FIGURES,
      FAULTS,
    ]),
    rowsTable(ratings, [['Finished above', label], ...opponents]),
    totalsLine(results),
  );
}
