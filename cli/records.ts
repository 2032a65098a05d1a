// Loads records for commands, and reports bad files and warnings. `verify` has its own report.
import { isDeepStrictEqual } from 'node:util';
import { Option } from 'commander';
import { count } from '../arena/report/text';
import { InputError } from '../game/errors';
import type { RuleSettings } from '../game/rules/resolve';
import type { Failure } from '../records/find';
import { ADDRESS_NAME, walkRecords, type FoundGame, type WalkOptions } from '../records/node/walk';
import { RecordMismatch, type Transcript } from '../records/record';
import { wholeNumber } from './options';
import { CheckFailed, EXIT, tell } from './output';

export const RECORD_HELP = 'a record in any format, a tenhou.net/6 URL, or - for standard input';
export const RECORDS_HELP = 'records in any format, archives, or folders to search';

/** A record that disagrees with the engine takes precedence over a file that cannot be read. */
export function exitCodeAfter(previous: number, { error }: Failure): number {
  return error instanceof RecordMismatch ? EXIT.checkFailed : previous || EXIT.badInput;
}

function toCommandError({ name, error }: Failure): Error {
  return error instanceof RecordMismatch
    ? new CheckFailed(`${name} ${error.round}: ${error.message}`)
    : new InputError(`${name}: ${error.message}`);
}

function printWarnings({ name, game }: { name: string; game: Transcript }): void {
  for (const warning of game.warnings) tell(`warning: ${name}: ${warning}`);
}

/** Walls, seeds and warnings are not compared, since they depend on a record's format. */
export function isSameGame(a: Transcript, b: Transcript): boolean {
  const content = ({ players, rounds, outcome }: Transcript): unknown[] => [
    players,
    rounds.map(({ events }) => events),
    outcome,
  ];
  return isDeepStrictEqual(content(a), content(b));
}

/** Iterates over games. A bad file is skipped with a warning, unless it is the only file. */
export class UsableGames {
  skipped = 0;
  /** The exit code that reflects the skipped files. */
  exitCode: number = EXIT.success;

  constructor(
    private readonly paths: readonly string[],
    private readonly options: WalkOptions,
  ) {}

  *[Symbol.iterator](): Generator<{ name: string; game: Transcript }> {
    const { paths, options } = this;
    for (const found of walkRecords(paths, options)) {
      if (!found.error) {
        printWarnings(found);
        yield found;
      } else if (paths.length === 1 && [paths[0], ADDRESS_NAME].includes(found.name)) {
        throw toCommandError(found);
      } else this.skip(found);
    }
  }

  skip(failure: Failure): void {
    tell(`warning: skipped ${toCommandError(failure).message}`);
    this.skipped++;
    this.exitCode = exitCodeAfter(this.exitCode, failure);
  }
}

/** Loads a single game. If the path holds several, `number` selects one, counting from 1. */
export function loadGame(
  path: string,
  changes: RuleSettings | undefined,
  number?: number,
): Transcript {
  let [chosen, failure]: [FoundGame?, Failure?] = [];
  let games = 0;
  for (const found of walkRecords([path], { changes, lenient: true })) {
    // A file that is not a record, such as an archive's README, is not counted.
    if (found.error instanceof InputError && !/#\d+$/.test(found.name)) {
      failure ??= found as Failure;
    } else if (++games === (number ?? 1)) chosen = found;
    if (games === (number ?? 2)) break;
  }
  if (games === 0) {
    throw failure ? toCommandError(failure) : new InputError(`no games found in ${path}`);
  }
  if (!chosen) throw new InputError(`${path} holds only ${count(games, 'game')}`);
  if (number === undefined && games > 1) {
    throw new InputError(`${path} holds several games; pick one with --game 1, --game 2 and so on`);
  }
  if (chosen.error) throw toCommandError(chosen);
  if (failure) tell(`warning: skipped ${toCommandError(failure).message}`);
  printWarnings(chosen);
  return chosen.game;
}

export function gameOption(): Option {
  return new Option(
    '--game <number>',
    'select a game in a file, archive or folder, counting from 1',
  ).argParser(wholeNumber(1, 10_000_000));
}
