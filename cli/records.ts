// Loads records for commands, and reports bad files and warnings. `verify` has its own report.
import { isDeepStrictEqual } from 'node:util';
import type { Command } from 'commander';
import { formatCount } from '../arena/report/text';
import { InputError } from '../game/errors';
import type { RecordFailure } from '../records/find';
import {
  URL_SOURCE_NAME,
  walkRecords,
  type FoundGame,
  type WalkOptions,
} from '../records/node/walk';
import { RecordMismatch, type Transcript } from '../records/record';
import { addRuleOptions, integerParser, loadRuleOverrides, type RuleFlags } from './options';
import { CheckFailedError, EXIT, printMessage } from './output';

export const RECORD_HELP = 'a record in any format, a tenhou.net/6 URL, or - for standard input';
export const RECORDS_HELP = 'records in any format, archives, or folders to search';

/** A record that disagrees with the engine takes precedence over a file that cannot be read. */
export function exitCodeAfter(previous: number, { error }: RecordFailure): number {
  return error instanceof RecordMismatch ? EXIT.checkFailed : previous || EXIT.badInput;
}

function toCommandError({ name, error }: RecordFailure): Error {
  return error instanceof RecordMismatch
    ? new CheckFailedError(`${name} ${error.round}: ${error.message}`)
    : new InputError(`${name}: ${error.message}`);
}

function printWarnings({ name, game }: { name: string; game: Transcript }): void {
  for (const warning of game.warnings) printMessage(`warning: ${name}: ${warning}`);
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
export class GameLoader {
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
      } else if (paths.length === 1 && [paths[0], URL_SOURCE_NAME].includes(found.name)) {
        throw toCommandError(found);
      } else this.skip(found);
    }
  }

  skip(failure: RecordFailure): void {
    printMessage(`warning: skipped ${toCommandError(failure).message}`);
    this.skipped++;
    this.exitCode = exitCodeAfter(this.exitCode, failure);
  }
}

export interface RecordFlags extends RuleFlags {
  readonly game?: number;
}

/** Adds the options of `loadGame`. */
export function addRecordOptions(command: Command): Command {
  const help = 'select a game in a file, archive or folder, counting from 1';
  command.option('--game <number>', help, integerParser(1, 10_000_000));
  return addRuleOptions(command, "the record's own");
}

/** Loads a single game. If the path holds several, `--game` selects one. */
export async function loadGame(path: string, flags: RecordFlags): Promise<Transcript> {
  const { game: number } = flags;
  const changes = await loadRuleOverrides(flags);
  let [chosen, failure]: [FoundGame?, RecordFailure?] = [];
  let games = 0;
  for (const found of walkRecords([path], { changes, lenient: true })) {
    // A file that is not a record, such as an archive's README, is not counted.
    if (found.error instanceof InputError && !/#\d+$/.test(found.name)) {
      failure ??= found as RecordFailure;
    } else if (++games === (number ?? 1)) chosen = found;
    if (games === (number ?? 2)) break;
  }
  if (games === 0) {
    throw failure ? toCommandError(failure) : new InputError(`no games found in ${path}`);
  }
  if (!chosen) throw new InputError(`${path} holds only ${formatCount(games, 'game')}`);
  if (number === undefined && games > 1) {
    throw new InputError(`${path} holds several games; pick one with --game 1, --game 2 and so on`);
  }
  if (chosen.error) throw toCommandError(chosen);
  if (failure) printMessage(`warning: skipped ${toCommandError(failure).message}`);
  printWarnings(chosen);
  return chosen.game;
}
