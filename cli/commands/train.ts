import { existsSync } from 'node:fs';
import type { Command } from 'commander';
import { count, printable } from '../../arena/report/text';
import { readCheckpoint } from '../../arena/seat/node/checkpoint-file';
import { Trainer } from '../../arena/training/fitting/trainer';
import { SHIPPED_CHECKPOINT } from '../../bots/evaluation/checkpoint';
import { InputError } from '../../game/errors';
import { filesAt } from '../../game/records/node/files';
import { checkWritable, saveFile } from '../../game/records/node/save';
import { onlySeatOf } from '../../game/records/transcript';
import {
  addRuleOptions,
  ruleChangesFrom,
  threadsOption,
  wholeNumber,
  type RuleFlags,
} from '../options';
import { print } from '../output';
import { startProgress } from '../progress';
import { UsableGames } from '../records';
import { selfPlay } from '../self-play';
import { calibrationText } from '../training-report';

interface Flags extends RuleFlags {
  readonly output: string;
  readonly force?: boolean;
  readonly games?: number;
  readonly threads: number;
  readonly seed?: string;
  readonly from?: string;
  readonly json?: boolean;
}

const MOST_GAMES = 1_000_000;

export function define(command: Command): void {
  command
    .argument('[path...]', 'records in any format, or folders to search')
    .requiredOption('-o, --output <file>', 'the checkpoint to write')
    .option('--force', 'replace the output file')
    .option('-g, --games <number>', 'games of self-play', wholeNumber(1, MOST_GAMES))
    .option('-s, --seed <seed>', 'for self-play (default: random)')
    .addOption(threadsOption())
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

  const base = from === undefined ? SHIPPED_CHECKPOINT : readCheckpoint(from);
  checkWritable(output);

  const trainer = new Trainer();
  const skipped = await addRecords(trainer, paths, flags);
  if (games !== undefined) {
    const quote = from?.includes('"') ? "'" : '"';
    const defaultActor = from ? `ExpertBot(checkpoint=${quote}${from}${quote})` : 'ExpertBot';
    await selfPlay(games, { ...flags, defaultActor }, (game) => trainer.add(game));
  }
  const { checkpoint, tables } = trainer.finish(base);
  if (tables.length === 0) throw new InputError(`no games found in ${paths.join(', ')}`);
  if (!saveFile(output, `${JSON.stringify(checkpoint, null, 2)}\n`, { replace: force })) {
    throw taken;
  }

  if (flags.json) return print(JSON.stringify({ output, skipped, tables }));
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
  const changes = await ruleChangesFrom(flags);
  const files = paths.flatMap((path) => [...filesAt(path)]);
  const progress = await startProgress(files.length, 'files');
  let done = 0;
  const games = new UsableGames(paths, { changes, onFile: () => progress.update(done++) });
  try {
    for (const { name, game } of games) {
      if (onlySeatOf(game) === null) trainer.add(game);
      else {
        games.skip({
          name,
          error: new InputError("this is one seat's log, and training needs every hand"),
        });
      }
    }
  } finally {
    progress.stop();
  }
  return games.skipped;
}
