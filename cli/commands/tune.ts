import type { Command } from 'commander';
import { formatTuning, tuningResults } from '../../arena/report/tuning';
import { collectValues } from '../options';
import { addRunOptions, runCommand } from '../simulation/command';
import type { RunFlags } from '../simulation/plan';

export function define(command: Command): void {
  command
    .argument(
      '[actor]',
      'the bot to tune, with its starting values: a name, or a .ts, .js or .py file',
    )
    .option(
      '--param <name=values>',
      'an argument to tune: LOW..HIGH[:STEP] searches a range, A,B,C compares values; repeatable',
      collectValues,
    );
  addRunOptions(command, [1, 2, 3]).action((actor: string | undefined, flags: RunFlags) =>
    runCommand(command, { ...flags, 0: actor }, tuningResults, formatTuning),
  );
}
