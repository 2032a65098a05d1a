// What the commands that fit a model have in common: their games, and their output file.
import { existsSync } from 'node:fs';
import type { Command } from 'commander';
import { count, printable } from '../arena/report/text';
import { InputError } from '../game/errors';
import { filesAt } from '../records/node/files';
import { checkWritable, saveFile } from '../records/node/save';
import type { Transcript } from '../records/record';
import { onlySeatOf } from '../records/transcript';
import {
  addRuleOptions,
  ruleChangesFrom,
  threadsOption,
  wholeNumber,
  type RuleFlags,
} from './options';
import { startProgress } from './progress';
import { UsableGames } from './records';
import { selfPlay } from './self-play';

export interface FittingFlags extends RuleFlags {
  readonly output: string;
  readonly force?: boolean;
  readonly games?: number;
  readonly threads: number;
  readonly seed?: string;
  readonly from?: string;
  readonly json?: boolean;
}

/** `what` names the file that is written. */
export function addFittingOptions(command: Command, what: string, mostGames: number): Command {
  command
    .argument('[path...]', 'records in any format, or folders to search')
    .requiredOption('-o, --output <file>', `the ${what} to write`)
    .option('--force', 'replace the output file')
    .option('-g, --games <number>', 'games of self-play', wholeNumber(1, mostGames))
    .option('-s, --seed <seed>', 'for self-play (default: random)')
    .addOption(threadsOption())
    .option('--json', 'print JSON');
  return addRuleOptions(command, "tenhou, or each record's own");
}

const NEEDS_HANDS = "this is one seat's log, and training needs every hand";

const taken = (output: string): InputError =>
  new InputError(`${output} already exists; add --force to replace it`);

/**
 * Gives `learn` the records and then the games of self-play, once the output is known to be free.
 * Returns how many files were of no use. They do not change the exit code.
 */
export async function gatherGames(
  paths: readonly string[],
  flags: FittingFlags & { readonly defaultActor: string },
  learn: (game: Transcript) => void,
): Promise<number> {
  const { output, force, games } = flags;
  if (paths.length === 0 && games === undefined) {
    throw new InputError('name some records, or give --games for self-play');
  }
  if (!force && existsSync(output)) throw taken(output);
  checkWritable(output);
  const skipped = paths.length > 0 ? await readRecords(paths, flags, learn) : 0;
  if (games !== undefined) await selfPlay(games, flags, learn);
  return skipped;
}

async function readRecords(
  paths: readonly string[],
  flags: FittingFlags,
  learn: (game: Transcript) => void,
): Promise<number> {
  const changes = await ruleChangesFrom(flags);
  const files = paths.flatMap((path) => [...filesAt(path)]);
  const progress = await startProgress(files.length, 'files');
  let done = 0;
  const games = new UsableGames(paths, { changes, onFile: () => progress.update(done++) });
  try {
    for (const { name, game } of games) {
      if (onlySeatOf(game) === null) learn(game);
      else games.skip({ name, error: new InputError(NEEDS_HANDS) });
    }
  } finally {
    progress.stop();
  }
  return games.skipped;
}

export function saveFit({ output, force }: FittingFlags, text: string): void {
  if (!saveFile(output, `${text}\n`, { replace: force })) throw taken(output);
}

export function savedText({ output }: FittingFlags, skipped: number): string {
  return printable(`Wrote ${output}${skipped > 0 ? `; skipped ${count(skipped, 'file')}` : ''}.`);
}
