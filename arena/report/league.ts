// A league's results: the fields of `league --json`, and the tables that show them.
import type { RunState } from '../run/plan';
import { halfWidth, type Interval } from '../statistics/intervals';
import { countHeadToHead, fitRatings } from '../statistics/ratings';
import { countSeats, summariseActor, type ActorStatistics } from '../statistics/statistics';
import type { ActorTally } from '../statistics/schemas';
import { countFaults, type FaultReport } from '../statistics/tally';
import {
  FAULTS_METRIC,
  MAIN_METRICS,
  MAX_COLUMNS,
  formatConclusions,
  formatRows,
  formatRunFooter,
  fingerprintFacts,
  withFingerprint,
  joinParagraphs,
  orDash,
  rankMetrics,
  sharedPlaceCaveats,
  type Conclusion,
  type Metric,
  type RunFacts,
} from './metrics';
import { formatCount, formatWithSign, truncate } from './text';

/** An actor's rating in a league, with the same statistics as in a simulation. */
export interface Rating extends ActorStatistics {
  /** Its index in the list of actors, from 0. */
  readonly actor: number;
  /**
   * On the Elo scale, with the league's average at 0. Adjusted for luck if that was measured. Null if
   * it is withheld.
   */
  readonly rating: number | null;
  readonly ratingCi95: Interval;
  /** Present if faults could explain the actor's place in the league. */
  readonly withheld?: true;
  /** An actor that takes two seats in a game counts it twice. */
  readonly games: number;
}

/** What `riichi league --json` prints. */
export interface LeagueResults extends RunFacts {
  readonly rounds: number;
  /** Best first, and then the withheld ones. An actor that has not played yet is omitted. */
  readonly ratings: readonly Rating[];
  /** Entry [a][b] is how often `ratings[a]` finished above `ratings[b]`. A tie counts half. */
  readonly finishedAbove: readonly (readonly number[])[];
  readonly firstFaults: readonly FaultReport[];
}

/**
 * Whether the actor's games with a fault, had they ended otherwise, could move its average rank past
 * that of another actor, and by more than chance does.
 */
function couldFaultsExplain(own: Rating, all: readonly Rating[], totals: ActorTally): boolean {
  const faultyShare = Math.min(totals.faults, totals.faultyGames) / totals.ranks!.samples;
  const bias = (own.placements.length - 1) * faultyShare;
  const rankOf = (rating: Rating): number => rating.adjustedRank ?? rating.averageRank;
  const interval = own.adjustedRankCi95 ?? own.averageRankCi95;
  if (bias <= (interval ? halfWidth(interval) : 0)) return false;
  return all.some((other) => other !== own && Math.abs(rankOf(other) - rankOf(own)) <= bias);
}

function withholdFaulty(all: readonly Rating[], totals: readonly ActorTally[]): Rating[] {
  const sound = all.filter((own) => !couldFaultsExplain(own, all, totals[own.actor]));
  // A single sound actor has been measured only against faulty ones.
  const rated = sound.length > 1 ? sound : [];
  const withheld = all
    .filter((own) => !rated.includes(own))
    .sort((a, b) => a.actor - b.actor)
    .map((own): Rating => ({ ...own, rating: null, ratingCi95: null, withheld: true }));
  return [...rated, ...withheld];
}

export function leagueResults(state: RunState): LeagueResults {
  const { plan, tally, elapsedSeconds } = state;
  const { seed, actors: names, rules } = plan.experiment;
  const { games, rounds, orders = {}, orderLuck, firstFaults } = tally;
  const fitted = fitRatings(orders, names.length, orderLuck)
    .flatMap(({ mean: rating, ci95: ratingCi95 }, actor) => {
      const totals = tally.actors[actor];
      const played = countSeats(totals);
      if (played === 0) return [];
      const own = summariseActor(totals, names[actor], rules.startScore, plan.rankPoints);
      return Object.assign(
        { name: own.name, actor, rating, ratingCi95, games: played },
        withFingerprint(own, state),
      );
    })
    .sort((a, b) => b.rating - a.rating);
  const ratings = withholdFaulty(fitted, tally.actors);
  const above = countHeadToHead(orders, names.length);
  return {
    seed,
    games,
    rounds,
    elapsedSeconds,
    ratings,
    finishedAbove: ratings.map((one) => ratings.map((other) => above[one.actor][other.actor])),
    faults: countFaults(tally),
    firstFaults,
    ...fingerprintFacts(state),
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
  ['Rating', ({ rating }) => (rating === null ? 'withheld' : formatWithSign(rating))],
  [
    '95% interval',
    ({ ratingCi95 }) =>
      orDash(ratingCi95, (ends) => ends.map((end) => formatWithSign(end)).join(' to ')),
  ],
  ['Games', ({ games }) => games],
];

const MAX_RIVALS_NAMED = 3;

/** Intervals that do not overlap separate two ratings, however the ratings are correlated. */
function describeLeader([leader, ...others]: readonly Rating[]): Conclusion {
  const who = ({ name, actor }: Rating): string => `${name} (${actor})`;
  const rated = others.filter(({ withheld }) => !withheld);
  const rivals = rated.filter(
    ({ ratingCi95 }) => !ratingCi95 || !leader.ratingCi95 || ratingCi95[1] >= leader.ratingCi95[0],
  );
  if (rivals.length === 0) {
    const lead = formatCount(Math.round(leader.rating! - rated[0].rating!), 'point');
    const field = rated.length < others.length ? ' of the rated actors' : '';
    const text = `${who(leader)} is the strongest${field}, ${lead} ahead of ${who(rated[0])}: significant.`;
    return { text, isSignificant: true };
  }
  const names = rivals.slice(0, MAX_RIVALS_NAMED).map(who).join(', ');
  const more =
    rivals.length > MAX_RIVALS_NAMED ? ` and ${rivals.length - MAX_RIVALS_NAMED} more` : '';
  const text = `${who(leader)} has the highest rating, but these games do not separate it from ${names}${more}.`;
  return { text, isSignificant: false };
}

export function leagueConclusions({ ratings, games }: LeagueResults): Conclusion[] {
  const hasRatings = !ratings[0].withheld;
  const texts = ratings.flatMap(({ name, actor, faults, withheld }) => {
    if (faults === 0) return [];
    const [who, counted] = [`${name} (${actor})`, formatCount(faults, 'fault')];
    if (!hasRatings) return `${who} made ${counted}.`;
    return withheld
      ? `No rating for ${who}: its ${counted} could explain its place. The other ratings include the games against it.`
      : `The rating of ${who} includes ${counted}.`;
  });
  if (!hasRatings) texts.unshift('No ratings: faults could explain the result.');
  else if ('adjustedRank' in ratings[0]) texts.push('The ratings are adjusted for luck.');
  const conclusions = texts.map((text) => ({ text, isSignificant: false }));
  if (hasRatings) conclusions.unshift(describeLeader(ratings));
  return [...conclusions, ...sharedPlaceCaveats(ratings, games)];
}

const MAX_COLUMN_NAME = 13;

export function formatLeague(results: LeagueResults): string {
  const { ratings } = results;
  const label = ({ actor, name }: Rating): string => `${actor} ${name}`;
  const rates = headToHeadRates(results);
  const opponents = ratings.map(({ actor, name }, column): Metric<Rating> => [
    ratings.length > MAX_COLUMNS ? String(actor) : `${actor} ${truncate(name, MAX_COLUMN_NAME)}`,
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
    formatConclusions(leagueConclusions(results)),
    formatRunFooter(results),
  );
}
