// Finds the games in a file or an archive, a game at a time.
import { InputError } from '../game/errors';
import type { RuleSettings } from '../game/rules/resolve';
import { attempt } from './attempt';
import { byName } from './file-names';
import { gamesIn } from './games';
import { checkedRecord } from './read';
import { RecordMismatch, isLaterRound, type GameRecord } from './record';
import type { FoundText, Unreadable } from './unpack/texts';

/** What was found at `name` is of no use. */
export interface Failure {
  readonly name: string;
  readonly error: InputError | RecordMismatch;
}

interface NamedRecord {
  readonly name: string;
  readonly record: GameRecord;
  /** This game alone, in its own format. A game that is joined from several files has none. */
  readonly text?: () => string;
  readonly error?: undefined;
}

export type FoundRecord = NamedRecord | Failure;

/** Gives what is wrong with a record in its place, so that it does not stop the others. */
export function orFailure<Found>(name: string, find: () => Found): Found | Failure {
  try {
    return find();
  } catch (error) {
    if (error instanceof InputError || error instanceof RecordMismatch) return { name, error };
    throw error;
  }
}

/** The games of a file that holds several are named `file#1`, `file#2` and so on. */
export function* recordsIn(
  texts: Iterable<FoundText | Unreadable>,
  changes?: RuleSettings,
): Generator<FoundRecord> {
  let [file, number] = ['', 0];
  for (const found of texts) {
    const readers = found.error
      ? found
      : orFailure(found.name, () => gamesIn(found.text, found.firstLine));
    const firstLine = found.error ? undefined : found.firstLine;
    if (found.name !== file) [file, number] = [found.name, 0];
    if ('error' in readers) {
      yield readers;
      continue;
    }
    for (const { read, text } of readers) {
      const name = readers.length > 1 || firstLine ? `${found.name}#${++number}` : found.name;
      yield orFailure(name, () => ({ name, record: checkedRecord(read(), changes), text }));
    }
  }
}

const folderOf = ({ name }: FoundRecord): string => name.replace(/[\\/]?[^\\/]*$/, '');
const isNumbered = ({ name }: FoundRecord): boolean => /(?:^|[\\/])\d+\.[^\\/#]*$/.test(name);

/** No game has nearly this many, so a folder of single rounds need not be held whole. */
const MAX_ROUND_FILES = 200;

/** Files that are only numbered, as mahjong_server's are, need merely be in order. */
function isNextRound(earlier: NamedRecord, later: NamedRecord): boolean {
  const [{ players, rules, rounds, final }, next] = [earlier.record, later.record];
  const isLater = isLaterRound(rounds[0].start, next.rounds[0].start);
  if (final || !isLater || String(players) !== String(next.players)) return false;
  if (isNumbered(earlier) && isNumbered(later)) return true;
  const pair = attempt({ ...earlier.record, rounds: [...rounds, ...next.rounds] }, rules);
  return (
    pair.rounds.length === 2 &&
    pair.findings.every(({ stage }) => stage !== 'sequel' && stage !== 'end')
  );
}

function* gamesOfRounds(files: NamedRecord[]): Generator<NamedRecord> {
  const games: NamedRecord[][] = [];
  for (const file of files.sort((a, b) => byName(a.name, b.name))) {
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
    const { final, warnings } = last.record;
    const name = games.length === 1 ? folderOf(first) || '.' : first.name;
    yield { name, record: { ...first.record, rounds, final, warnings } };
  }
}

/** Takes the files of a folder that each hold the next round of one game as that game. */
export function* withRoundsJoined(found: Iterable<FoundRecord>): Generator<FoundRecord> {
  const waiting: NamedRecord[] = [];
  for (const one of found) {
    // A stray file among the rounds does not divide the game.
    if (!one.error && waiting.length > 0) {
      const isApart = one.record.rounds.length > 1 || folderOf(one) !== folderOf(waiting[0]);
      if (isApart || waiting.length >= MAX_ROUND_FILES) yield* gamesOfRounds(waiting.splice(0));
    }
    if (!one.error && one.record.rounds.length === 1) waiting.push(one);
    else yield one;
  }
  yield* gamesOfRounds(waiting);
}
