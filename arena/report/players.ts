// The statistics of recorded games: the fields of `stats --json`, and the tables that show them.
import type { PlayerStatistics } from '../statistics/players';
import {
  MAIN_FIGURES,
  MAX_COLUMNS,
  furtherTable,
  paragraphs,
  placeFigures,
  rankFigures,
  rowsTable,
} from './figures';
import { count, grouped, shortened } from './text';

export interface RecordResults {
  readonly games: number;
  /** Games that stop before their end, and are left out. */
  readonly unfinished: number;
  /** Where luck is measured: the games that hide some hands, and so count only in plain figures. */
  readonly withoutLuck?: number;
  /** Files that cannot be read, or disagree with their rules. */
  readonly skipped: number;
  readonly players: readonly PlayerStatistics[];
  readonly interrupted?: true;
}

const LONGEST_NAME = 40;

export function playerLabel({ name, seats }: PlayerStatistics): string {
  const shown = shortened(name.replace(/\s/g, ' '), LONGEST_NAME);
  return `${shown || '(no name)'}${seats === 3 ? ' (three players)' : ''}`;
}

export function recordsLine(
  { games, unfinished, withoutLuck = 0, skipped, players }: RecordResults,
  most: number,
): string {
  return [
    `${count(games, 'game')} and ${count(players.length, 'player')}.`,
    players.length > most &&
      `The table has the ${grouped(most)} with the most games; --top shows more.`,
    withoutLuck > 0 && `Luck is unknown where hands are hidden: ${count(withoutLuck, 'game')}.`,
    unfinished > 0 && `Left out as unfinished: ${count(unfinished, 'game')}.`,
    skipped > 0 && `Skipped: ${count(skipped, 'file')}.`,
  ]
    .filter(Boolean)
    .join(' ');
}

/** Shows the `most` players with the most games. */
export function playersText(results: RecordResults, most: number): string {
  const players = results.players.slice(0, most);
  return paragraphs(
    rowsTable(players, [
      ['Player', playerLabel],
      ['Games', ({ games }) => games],
      ...rankFigures(players),
      ...placeFigures(players),
      ...MAIN_FIGURES,
    ]),
    players.length <= MAX_COLUMNS && furtherTable(players, players.map(playerLabel)),
    recordsLine(results, most),
  );
}
