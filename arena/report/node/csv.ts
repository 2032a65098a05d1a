// A run as a table with a row for each game.
import { appendFileSync, statSync, truncateSync } from 'node:fs';
import { stringify } from 'csv-stringify/sync';
import { InputError } from '../../../game/errors';
import { namingFile } from '../../../game/records/node/file-errors';
import { saveFile } from '../../../game/records/node/save';
import type { PlayedGame } from '../../statistics/tally';

const GAME_COLUMNS = ['game', 'seed', 'rounds'];
const ACTOR_COLUMNS = [
  'name',
  'seat',
  'rank',
  'score',
  'result',
  'wins',
  'deal_ins',
  'riichis',
  'calls',
  'faults',
];

/** A spreadsheet would run text that begins like a formula, even after a space. */
const SAFE_TEXT = {
  escape_formulas: true,
  cast: { string: (text: string) => text.replace(/^ /, "' ") },
};

export function csvHead(names: readonly string[]): string {
  const columns = names.flatMap((_, actor) =>
    ACTOR_COLUMNS.map((column) => `actor${actor}_${column}`),
  );
  return stringify([[...GAME_COLUMNS, ...columns]]);
}

export function csvRow(game: PlayedGame, names: readonly string[]): string {
  const { ranks, scores, results } = game.outcome;
  const cells = names.flatMap((name, actor) => {
    const seat = game.seating.indexOf(actor);
    const { wins, dealIns, riichis, calls } = game.counts[seat];
    const faults = game.faults.filter((fault) => fault.seat === seat).length;
    const standing = [seat, ranks[seat], scores[seat], results[seat]];
    return [name, ...standing, wins, dealIns, riichis, calls, faults];
  });
  return stringify([[game.index, game.seed, game.rounds, ...cells]], SAFE_TEXT);
}

export class CsvFile {
  /** Its length so far. */
  bytes: number;

  /** Starts the file, or goes on after the first `keptBytes` of an interrupted run's. */
  constructor(
    private readonly path: string,
    private readonly names: readonly string[],
    keptBytes: number,
  ) {
    this.bytes = keptBytes || Buffer.byteLength(csvHead(names));
    if (keptBytes === 0) saveFile(path, csvHead(names), { replace: true });
    namingFile(path, () => {
      if (statSync(path).size < this.bytes) {
        throw new InputError('rows of the earlier games are missing from it');
      }
      truncateSync(path, this.bytes);
    });
  }

  add(games: readonly PlayedGame[]): void {
    const rows = games.map((game) => csvRow(game, this.names)).join('');
    namingFile(this.path, () => appendFileSync(this.path, rows));
    this.bytes += Buffer.byteLength(rows);
  }
}
