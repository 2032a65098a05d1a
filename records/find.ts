// Lazily finds the games in a file or an archive.
import { InputError } from '../game/errors';
import type { RuleSettings } from '../game/rules/resolve';
import { compareNames } from './formats';
import { finishRecord, splitGames } from './read';
import { RecordMismatch, isLaterRound, type GameRecord } from './record';
import { replayGame } from './replay-game';
import type { FoundText } from './unpack/texts';

/** A file or a game that could not be read or replayed. */
export interface RecordFailure {
  readonly name: string;
  readonly error: InputError | RecordMismatch;
}

interface NamedRecord {
  readonly name: string;
  readonly record: GameRecord;
  /** The source text of this game alone. Absent for a game that is joined from several files. */
  readonly text?: () => string;
  readonly error?: undefined;
}

export type FoundRecord = NamedRecord | RecordFailure;

/** Returns an error instead of throwing it, so that one bad record does not stop the rest. */
export function catchFailure<Found>(name: string, find: () => Found): Found | RecordFailure {
  try {
    return find();
  } catch (error) {
    if (error instanceof InputError || error instanceof RecordMismatch) return { name, error };
    throw error;
  }
}

/** Reads each game of the texts. Several in one file are named `file#1`, `file#2` and so on. */
export function* findRecords(
  texts: Iterable<FoundText>,
  changes?: RuleSettings,
): Generator<FoundRecord> {
  let [file, number] = ['', 0];
  for (const found of texts) {
    if (found.name !== file) [file, number] = [found.name, 0];
    const games = found.error
      ? found
      : catchFailure(file, () => splitGames(found.text, found.firstLine));
    if ('error' in games) {
      yield games;
      continue;
    }
    for (const { read, text } of games) {
      const name = games.length > 1 || found.firstLine ? `${file}#${++number}` : file;
      yield catchFailure(name, () => ({ name, record: finishRecord(read(), changes), text }));
    }
  }
}

const folderOf = ({ name }: FoundRecord): string => name.replace(/[\\/]?[^\\/]*$/, '');
const isNumbered = ({ name }: FoundRecord): boolean => /(?:^|[\\/])\d+\.[^\\/#]*$/.test(name);

/** Far more rounds than any game has. It bounds the memory for a folder of single rounds. */
const MAX_ROUND_FILES = 200;

/**
 * Whether `later` continues `earlier`. Numbered files, as mahjong_server's are, need only be in
 * order.
 */
function isNextRound(earlier: NamedRecord, later: NamedRecord): boolean {
  const [{ players, rules, rounds, final }, next] = [earlier.record, later.record];
  const isLater = isLaterRound(rounds[0].start, next.rounds[0].start);
  if (final || !isLater || String(players) !== String(next.players)) return false;
  if (isNumbered(earlier) && isNumbered(later)) return true;
  const pair = replayGame({ ...earlier.record, rounds: [...rounds, ...next.rounds] }, rules);
  return (
    pair.rounds.length === 2 &&
    pair.findings.every(({ stage }) => stage !== 'nextRound' && stage !== 'end')
  );
}

function* groupIntoGames(files: NamedRecord[]): Generator<NamedRecord> {
  const games: NamedRecord[][] = [];
  for (const file of files.sort((a, b) => compareNames(a.name, b.name))) {
    const game = games.at(-1);
    if (game && isNextRound(game.at(-1)!, file)) game.push(file);
    else games.push([file]);
  }
  for (const game of games) {
    if (game.length === 1) {
      yield game[0];
      continue;
    }
    const [first, last] = [game[0], game.at(-1)!];
    const rounds = game.flatMap(({ record }) => record.rounds);
    const { final, warnings, codedWarnings } = last.record;
    const name = games.length === 1 ? folderOf(first) || '.' : first.name;
    yield { name, record: { ...first.record, rounds, final, warnings, codedWarnings } };
  }
}

/** Joins files of one folder that hold consecutive rounds of a game into one record. */
export function* joinRoundFiles(found: Iterable<FoundRecord>): Generator<FoundRecord> {
  const pending: NamedRecord[] = [];
  for (const one of found) {
    // A stray file among the rounds does not divide the game.
    if (!one.error && pending.length > 0) {
      const endsGroup = one.record.rounds.length > 1 || folderOf(one) !== folderOf(pending[0]);
      if (endsGroup || pending.length >= MAX_ROUND_FILES) yield* groupIntoGames(pending.splice(0));
    }
    if (!one.error && one.record.rounds.length === 1) pending.push(one);
    else yield one;
  }
  yield* groupIntoGames(pending);
}
