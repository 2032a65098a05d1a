import { existsSync } from 'node:fs';
import type { Command } from 'commander';
import { count, printable } from '../../arena/report/text';
import type { Trainer } from '../../arena/training/fitting/trainer';
import type { Checkpoint } from '../../bots/evaluation/checkpoint';
import { InputError } from '../../game/errors';
import { filesAt } from '../../game/records/node/files';
import {
  addRuleOptions,
  ruleChangesFrom,
  rulesFrom,
  seedFrom,
  wholeNumber,
  type RuleFlags,
} from '../options';
import { print } from '../output';
import { startProgress } from '../progress';

interface Flags extends RuleFlags {
  readonly output: string;
  readonly force?: boolean;
  readonly games?: number;
  readonly seed?: string;
  readonly from?: string;
  readonly json?: boolean;
}

const MOST_GAMES = 1_000_000;

export function addTrain(program: Command): void {
  const command = program
    .command('train')
    .description("fit ExpertBot's estimates to records or self-play, and check them")
    .argument('[path...]', 'records in any format, or folders to search')
    .requiredOption('-o, --output <file>', 'the checkpoint to write')
    .option('--force', 'replace the output file')
    .option('-g, --games <number>', 'games of self-play', wholeNumber(1, MOST_GAMES))
    .option('-s, --seed <seed>', 'for self-play (default: random)')
    .option(
      '--from <checkpoint>',
      'start from this one, and play with it (default: the shipped one)',
    )
    .option('--json', 'print JSON');
  addRuleOptions(command, "tenhou, or each record's own").action(run);
}

async function run(paths: string[], flags: Flags): Promise<void> {
  const { output, force, games, from } = flags;
  if (paths.length === 0 && games === undefined) {
    throw new InputError('name some records, or give --games for self-play');
  }
  const taken = new InputError(`${output} already exists; add --force to replace it`);
  if (!force && existsSync(output)) throw taken;

  const { SHIPPED_CHECKPOINT } = await import('../../bots/evaluation/checkpoint');
  const { Trainer } = await import('../../arena/training/fitting/trainer');
  const { readCheckpoint } = await import('../../arena/seat/node/checkpoint-file');
  const { checkWritable, saveFile } = await import('../../game/records/node/save');
  const base = from === undefined ? SHIPPED_CHECKPOINT : readCheckpoint(from);
  checkWritable(output);

  const trainer = new Trainer();
  const skipped = await addRecords(trainer, paths, flags);
  if (games !== undefined) await addSelfPlay(trainer, games, base, flags);
  const { checkpoint, tables } = trainer.finish(base);
  if (tables.length === 0) throw new InputError(`no games found in ${paths.join(', ')}`);
  if (!saveFile(output, `${JSON.stringify(checkpoint, null, 2)}\n`, { replace: force })) {
    throw taken;
  }

  if (flags.json) return print(JSON.stringify({ output, skipped, tables }));
  const { calibrationText } = await import('../training-report');
  for (const table of tables) await print(`${calibrationText(table)}\n`);
  const note = skipped > 0 ? `; skipped ${count(skipped, 'file')}` : '';
  await print(printable(`Wrote ${output}${note}.`));
}

/** Returns how many files were of no use. They do not change the exit code. */
async function addRecords(
  trainer: Trainer,
  paths: readonly string[],
  flags: Flags,
): Promise<number> {
  if (paths.length === 0) return 0;
  const { UsableGames } = await import('../records');
  const changes = await ruleChangesFrom(flags);
  const files = paths.flatMap((path) => [...filesAt(path)]);
  const progress = await startProgress(files.length, 'files');
  let done = 0;
  const games = new UsableGames(paths, { changes, onFile: () => progress.update(done++) });
  try {
    for (const { game } of games) trainer.add(game);
  } finally {
    progress.stop();
  }
  return games.skipped;
}

async function addSelfPlay(
  trainer: Trainer,
  games: number,
  checkpoint: Checkpoint,
  flags: Flags,
): Promise<void> {
  const { selfPlay } = await import('../../arena/training/fitting/self-play');
  const rules = await rulesFrom(flags);
  const seed = await seedFrom(flags);
  const progress = await startProgress(games, 'games');
  try {
    for (let index = 0; index < games; index++) {
      trainer.add(await selfPlay(checkpoint, rules, seed, index));
      progress.update(index + 1);
    }
  } finally {
    progress.stop();
  }
}
