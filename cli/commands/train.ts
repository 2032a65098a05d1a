import type { Command } from 'commander';
import { SHIPPED_CHECKPOINT } from '../../analysis/evaluation/checkpoint';
import { readCheckpoint } from '../../bots/host/node/checkpoint-file';
import { InputError } from '../../game/errors';
import { Trainer } from '../../training/fitting/trainer';
import { addFittingOptions, gatherGames, saveFit, savedText, type FittingFlags } from '../fitting';
import { print } from '../output';
import { calibrationText } from '../training-report';

const MAX_GAMES = 1_000_000;

export function define(command: Command): void {
  addFittingOptions(command, 'checkpoint', MAX_GAMES)
    .option(
      '--from <checkpoint>',
      'start from this one, and play with it (default: the shipped one)',
    )
    .action(run);
}

async function run(paths: string[], flags: FittingFlags): Promise<void> {
  const { output, from } = flags;
  const base = from === undefined ? SHIPPED_CHECKPOINT : readCheckpoint(from);
  const quote = from?.includes('"') ? "'" : '"';
  const defaultActor = from ? `ExpertBot(checkpoint=${quote}${from}${quote})` : 'ExpertBot';

  const trainer = new Trainer();
  const skipped = await gatherGames(paths, { ...flags, defaultActor }, (game) => trainer.add(game));
  const { checkpoint, tables } = trainer.finish(base);
  if (tables.length === 0) throw new InputError(`no games found in ${paths.join(', ')}`);
  saveFit(flags, JSON.stringify(checkpoint, null, 2));

  if (flags.json) return print(JSON.stringify({ output, skipped, tables }));
  for (const table of tables) await print(`${calibrationText(table)}\n`);
  await print(savedText(flags, skipped));
}
