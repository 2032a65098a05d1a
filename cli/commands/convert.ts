import { Option, type Command } from 'commander';
import { InputError } from '../../game/errors';
import { FORMATS, type RecordFormat } from '../../records/formats';
import { fileContents, saveFile } from '../../records/node/save';
import { writeRecord } from '../../records/write';
import { addRuleOptions, ruleChangesFrom, type RuleFlags } from '../options';
import { write } from '../output';
import { gameOption, loadGame } from '../records';

interface Flags extends RuleFlags {
  readonly game?: number;
  readonly to: RecordFormat;
  readonly output?: string;
  readonly force?: boolean;
}

export function define(command: Command): void {
  command
    .argument('<path>', 'a record in any format, a tenhou.net/6 address, or - for standard input')
    .addOption(
      new Option('--to <format>', 'the format to write')
        .choices(Object.keys(FORMATS))
        .makeOptionMandatory(),
    )
    .option('-o, --output <file>', 'default: standard output')
    .option('--force', 'replace the output file if it holds something else');
  addRuleOptions(command.addOption(gameOption()), "the record's own").action(run);
}

async function run(path: string, flags: Flags): Promise<void> {
  const text = writeRecord(loadGame(path, await ruleChangesFrom(flags), flags.game), flags.to);
  const contents = fileContents(text, flags.to);
  if (flags.output === undefined || flags.output === '-') {
    await write(process.stdout.isTTY ? text : contents);
  } else if (!saveFile(flags.output, contents, { replace: flags.force })) {
    throw new InputError(`${flags.output} already holds something else; add --force to replace it`);
  }
}
