// The statistics of recorded games: the fields of `stats --json`, and the tables that show them.
import type { PlayerStatistics } from '../statistics/players';
import { RATING_METRICS } from './league';
import {
  FAULTS_METRIC,
  MAIN_METRICS,
  MAX_COLUMNS,
  formatDetails,
  formatRows,
  joinParagraphs,
  placementMetrics,
  rankMetrics,
  type Metric,
} from './metrics';
import { formatCount, formatInteger, formatWithSign, truncate } from './text';

export interface StatsResults {
  readonly games: number;
  /** Games whose record ends early. They are not counted. */
  readonly unfinished: number;
  /** Copies of games that were already counted. */
  readonly copies?: number;
  /** With `--luck`: the games with hidden hands, which count only in the unadjusted statistics. */
  readonly withoutLuck?: number;
  /** Files that cannot be read, or disagree with their rules. */
  readonly skipped: number;
  readonly players: readonly PlayerStatistics[];
  readonly interrupted?: true;
}

const MAX_NAME_LENGTH = 40;

export function formatPlayerName({ name, seats }: PlayerStatistics): string {
  const shown = truncate(name.replace(/\s/g, ' '), MAX_NAME_LENGTH);
  return `${shown || '(no name)'}${seats === 3 ? ' (three players)' : ''}`;
}

export const PLAYER_RATING_METRICS: readonly Metric<PlayerStatistics>[] = [
  ...RATING_METRICS.map(([name, format]): Metric<PlayerStatistics> => [
    name,
    (player, actor) => format({ ...player, actor }, actor),
  ]),
  ['Points', ({ totalPoints }) => formatWithSign(totalPoints, 1)],
];

/** Most records mark no faults. */
export function playerMetrics(players: readonly PlayerStatistics[]): readonly Metric[] {
  return players.some(({ faults }) => faults > 0) ? [...MAIN_METRICS, FAULTS_METRIC] : MAIN_METRICS;
}

export function formatRecordSummary(
  { games, unfinished, copies = 0, withoutLuck = 0, skipped, players }: StatsResults,
  maxPlayers: number,
): string {
  return [
    `${formatCount(games, 'game')} and ${formatCount(players.length, 'player')}.`,
    players.length > maxPlayers &&
      `The table has the ${formatInteger(maxPlayers)} with the most games; --top shows more.`,
    withoutLuck > 0 &&
      `Luck is unknown where hands are hidden: ${formatCount(withoutLuck, 'game')}.`,
    unfinished > 0 && `Left out as unfinished: ${formatCount(unfinished, 'game')}.`,
    copies > 0 && `Skipped as copies: ${formatCount(copies, 'game')}.`,
    skipped > 0 && `Skipped: ${formatCount(skipped, 'file')}.`,
  ]
    .filter(Boolean)
    .join(' ');
}

/** Shows the `maxPlayers` players with the most games. */
export function formatPlayers(results: StatsResults, maxPlayers: number): string {
  const players = results.players.slice(0, maxPlayers);
  if (players.length === 0) return formatRecordSummary(results, maxPlayers);
  return joinParagraphs(
    formatRows(players, [
      ['Player', formatPlayerName],
      ...PLAYER_RATING_METRICS,
      ...rankMetrics(players),
      ...placementMetrics(players),
      ...playerMetrics(players),
    ]),
    players.length <= MAX_COLUMNS && formatDetails(players, formatPlayerName),
    formatRecordSummary(results, maxPlayers),
  );
}
