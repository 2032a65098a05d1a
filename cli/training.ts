// The options and input games of `train` and `train-luck`. `dataset` shares self-play.
import { existsSync } from 'node:fs';
import type { Command } from 'commander';
import { formatCount, toPrintable } from '../arena/report/text';
import { runExperiment } from '../arena/run/node/runner';
import { InputError } from '../game/errors';
import { listFiles } from '../records/node/files';
import { checkWritable } from '../records/node/save';
import type { Transcript } from '../records/record';
import { onlySeatOf } from '../records/transcript';
import {
  resolveSeatActors,
  loadRules,
  resolveSeedFlag,
  addRuleOptions,
  loadRuleOverrides,
  threadsOption,
  integerParser,
  type GameFlags,
  type RuleFlags,
} from './options';
import { fileExistsError, printMessage, startProgress } from './output';
import { RECORDS_HELP, GameLoader } from './records';

export interface FittingFlags extends RuleFlags {
  readonly output: string;
  readonly force?: boolean;
  readonly games?: number;
  readonly threads: number;
  readonly seed?: string;
  readonly from?: string;
  readonly json?: boolean;
}

/** `what` describes the output file in the help. */
export function addFittingOptions(command: Command, what: string, maxGames: number): Command {
  command
    .argument('[path...]', RECORDS_HELP)
    .requiredOption('-o, --output <file>', `the ${what} to write`)
    .option('--force', 'overwrite the file if it exists')
    .option('-g, --games <number>', 'number of self-play games', integerParser(1, maxGames))
    .option('-s, --seed <seed>', 'random seed for self-play (default: random)')
    .addOption(threadsOption())
    .option('--json', 'print JSON');
  return addRuleOptions(command, "tenhou, or each record's own");
}

const NEEDS_HANDS = "this is one seat's log, and training needs every hand";

/**
 * Checks that the output can be written, then adds the records and the self-play games to
 * the trainer. Returns the number of skipped files, which do not affect the exit code.
 */
export async function loadTrainingGames(
  paths: readonly string[],
  flags: FittingFlags & { readonly defaultActor: string },
  trainer: { add(game: Transcript): void },
): Promise<number> {
  const { output, force, games } = flags;
  if (paths.length === 0 && games === undefined) {
    throw new InputError('name some records, or give --games for self-play');
  }
  if (!force && existsSync(output)) throw fileExistsError(output);
  checkWritable(output);

  const changes = await loadRuleOverrides(flags);
  const files = paths.flatMap((path) => [...listFiles(path)]);
  const progress = paths.length > 0 ? await startProgress(files.length, 'files') : null;
  let done = 0;
  const records = new GameLoader(paths, { changes, onFile: () => progress?.update(done++) });
  try {
    for (const { name, game } of records) {
      if (onlySeatOf(game) === null) trainer.add(game);
      else records.skip({ name, error: new InputError(NEEDS_HANDS) });
    }
  } finally {
    progress?.stop();
  }
  if (games !== undefined) await selfPlay(games, flags, (game) => trainer.add(game));
  return records.skipped;
}

/** Plays the games that `riichi simulate` would, and passes them to `onGame` in order. */
export async function selfPlay(
  games: number,
  flags: Omit<GameFlags, 'engine'> & { readonly threads: number },
  onGame: (game: Transcript) => unknown,
): Promise<{ seed: string; faults: number }> {
  const rules = await loadRules(flags);
  const actors = resolveSeatActors(flags, rules);
  const seed = resolveSeedFlag(flags);
  const progress = await startProgress(games, 'games');
  const tally = await runExperiment(
    { rules, seed, actors, duplicate: false, engine: 'direct' },
    {
      games,
      threads: flags.threads,
      keepsTranscripts: true,
      async onGames(played) {
        for (const { transcript } of played) await onGame(transcript!);
      },
      onProgress: (done) => progress.update(done.tally.games),
    },
  ).finally(() => progress.stop());

  const faults = tally.actors.reduce((sum, actor) => sum + actor.faults, 0);
  if (faults > 0) {
    const summary = `${formatCount(faults, 'fault')}, each stored as the default action`;
    printMessage(`warning: ${summary}; the first: ${tally.firstFaults[0].message}`);
  }
  return { seed, faults };
}

export function formatSaved({ output }: FittingFlags, skipped: number): string {
  const skippedText = skipped > 0 ? `; skipped ${formatCount(skipped, 'file')}` : '';
  return toPrintable(`Wrote ${output}${skippedText}.`);
}
