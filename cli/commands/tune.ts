import type { Command } from 'commander';
import { renderTuningPage } from '../../arena/report/node/tuning-page';
import { tuningResults, formatTuning } from '../../arena/report/tuning';
import { addRunOptions, runCommand, type Flags } from '../simulation/command';

export function define(command: Command): void {
  const presentation = { results: tuningResults, text: formatTuning, page: renderTuningPage };
  command
    .argument('[actor]', "a bot's name or a .ts or .js file, with its starting values")
    .option(
      '--param <name=values>',
      'LOW..HIGH or LOW..HIGH:STEP to search, or A,B,C to compare; repeatable',
      (param: string, earlier: string[] = []) => [...earlier, param],
    );
  addRunOptions(command, [1, 2, 3]).action((actor: string | undefined, flags: Flags) =>
    runCommand(command, { ...flags, 0: actor }, presentation),
  );
}
