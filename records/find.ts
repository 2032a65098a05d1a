// Lazily finds the games in a file or an archive.
import { InputError } from '../game/errors';
import type { RuleSettings } from '../game/rules/resolve';
import { viewpointInUrl } from './embedded';
import { compareNames } from './formats';
import { finishRecord, splitGames } from './read';
import { RecordMismatch, isLaterRound, type GameRecord } from './record';
import { replayGame } from './replay-game';
import type { FoundText } from './unpack/unpack';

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

function withViewpointIn(fileName: string, record: GameRecord): GameRecord {
  const viewpoint = viewpointInUrl(fileName) ?? Infinity;
  return viewpoint < record.rules.seats ? { ...record, viewpoint } : record;
}

/** Reads each game of the texts. Several in one file are named `file#1`, `file#2` and so on. */
export async function* findRecords(
  texts: AsyncIterable<FoundText> | Iterable<FoundText>,
  changes?: RuleSettings,
): AsyncGenerator<FoundRecord> {
  let [file, number] = ['', 0];
  for await (const found of texts) {
    if (found.error) {
      yield found;
      continue;
    }
    const { firstLine, truncation } = found;
    if (found.name !== file || !firstLine) [file, number] = [found.name, 0];
    const games = catchFailure(file, () => splitGames(found.text, firstLine));
    if ('error' in games) {
      yield { name: file, error: truncation ?? games.error };
      continue;
    }
    const isAlone = games.length === 1 && !firstLine;
    for (const game of games) {
      const { read, text } = game;
      const name = isAlone ? file : `${file}#${++number}`;
      const one = catchFailure<NamedRecord>(name, () => ({
        name,
        record: withViewpointIn(file, finishRecord(read(), changes)),
        text,
      }));
      const isCut = truncation && game === games.at(-1);
      if (!isCut || !one.error) yield one;
      // A file's only game warns by itself that it stops early, as it would if it were not packed.
      if (isCut && (one.error || one.record.final || !isAlone)) {
        yield { name: file, error: truncation };
      }
    }
  }
}

const folderOf = ({ name }: FoundRecord): string => name.replace(/[\\/]?[^\\/]*$/, '');
const isNumbered = ({ name }: FoundRecord): boolean => /(?:^|[\\/])\d+\.[^\\/#]*$/.test(name);

const isOneRound = ({ rounds, badRounds }: GameRecord): boolean =>
  rounds.length === 1 && !badRounds?.length;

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
export async function* joinRoundFiles(
  found: AsyncIterable<FoundRecord>,
): AsyncGenerator<FoundRecord> {
  const pending: NamedRecord[] = [];
  for await (const one of found) {
    // A stray file among the rounds does not divide the game.
    if (!one.error && pending.length > 0) {
      const endsGroup = !isOneRound(one.record) || folderOf(one) !== folderOf(pending[0]);
      if (endsGroup || pending.length >= MAX_ROUND_FILES) yield* groupIntoGames(pending.splice(0));
    }
    if (!one.error && isOneRound(one.record)) pending.push(one);
    else yield one;
  }
  yield* groupIntoGames(pending);
}
