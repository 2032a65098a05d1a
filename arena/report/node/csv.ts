// CSV output, with a row for each game or for each player.
import { stringify } from 'csv-stringify/sync';
import { midranks } from '../../../game/engine/midranks';
import type { Experiment } from '../../run/plan';
import type { PlayedGame } from '../../statistics/tally';
import { RANK_SCALE } from '../../statistics/units';

const GAME_COLUMNS = ['game', 'seed', 'rounds'];
const SEAT_COLUMNS: Readonly<Record<string, (game: PlayedGame, seat: number) => number>> = {
  rank: ({ outcome }, seat) => midranks(outcome.ranks)[seat],
  score: ({ outcome }, seat) => outcome.scores[seat],
  result: ({ outcome }, seat) => outcome.results[seat],
  wins: ({ counts }, seat) => counts[seat].wins,
  deal_ins: ({ counts }, seat) => counts[seat].dealIns,
  riichis: ({ counts }, seat) => counts[seat].riichis,
  calls: ({ counts }, seat) => counts[seat].calls,
  faults: ({ faults }, seat) => faults.filter((fault) => fault.seat === seat).length,
};

/** Prevents CSV injection: a spreadsheet evaluates text like `=1+1`, even after a leading space. */
const FORMULA_ESCAPING = {
  escape_formulas: true,
  cast: { string: (text: string) => text.replace(/^ /, "' ") },
};

/** Columns are grouped by actor, or by seat if the actors change from game to game. */
export function formatCsvHeader(
  { rules, schedule, luck }: Experiment,
  hasFingerprints: boolean,
): string {
  const [group, second] = schedule ? ['seat', 'actor'] : ['actor', 'seat'];
  const names = ['name', second, ...Object.keys(SEAT_COLUMNS), ...(luck ? ['luck'] : [])];
  const columns = Array.from({ length: rules.seats }, (_, index) =>
    names.map((name) => `${group}${index}_${name}`),
  );
  const fingerprints = hasFingerprints
    ? columns.map((_, index) => `${group}${index}_fingerprint`)
    : [];
  return stringify([[...GAME_COLUMNS, ...columns.flat(), ...fingerprints]]);
}

function toRow(
  game: PlayedGame,
  { actors, schedule }: Experiment,
  fingerprintIds?: readonly string[],
): (string | number)[] {
  const { seating, luck } = game;
  const cells = [...seating.keys()].flatMap((index) => {
    const [seat, actor] = schedule ? [index, seating[index]] : [seating.indexOf(index), index];
    const values = Object.values(SEAT_COLUMNS).map((getValue) => getValue(game, seat));
    if (luck) values.push(luck[seat] / RANK_SCALE);
    return [actors[actor], schedule ? actor : seat, ...values];
  });
  const ids =
    fingerprintIds && schedule ? seating.map((actor) => fingerprintIds[actor]) : fingerprintIds;
  return [game.index, game.seed, game.rounds, ...cells, ...(ids ?? [])];
}

/** `fingerprintIds` are by actor. */
export function formatCsvRows(
  games: readonly PlayedGame[],
  experiment: Experiment,
  fingerprintIds?: readonly string[],
): string {
  const rows = games.map((game) => toRow(game, experiment, fingerprintIds));
  return stringify(rows, FORMULA_ESCAPING);
}

/** Each field of the JSON is a column, named by its path, such as `after_call_win_rate`. */
function flatten(value: unknown, path: string): [string, unknown][] {
  if (path.endsWith('ci95')) value ??= [null, null];
  if (typeof value !== 'object' || value === null) return [[path, value]];
  const items = path.endsWith('ci95') ? ['low', 'high'] : ['1st', '2nd', '3rd', '4th'];
  return Object.entries(value).flatMap(([key, part]) => {
    const name = Array.isArray(value)
      ? items[Number(key)]
      : key.replace(/[A-Z]/g, '_$&').toLowerCase();
    return flatten(part, path ? `${path}_${name}` : name);
  });
}

export function formatPlayersCsv(players: readonly object[]): string {
  const rows = players.map((player) => Object.fromEntries(flatten(player, '')));
  const columns = [...new Set(rows.flatMap(Object.keys))];
  return stringify(rows, { ...FORMULA_ESCAPING, header: true, columns });
}
