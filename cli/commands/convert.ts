import { Option, type Command } from 'commander';
import { InputError } from '../../game/errors';
import { FORMATS, type RecordFormat } from '../../records/formats';
import { fileContents, saveFile } from '../../records/node/save';
import { writeRecord } from '../../records/write';
import { addRuleOptions, loadRuleOverrides, type RuleFlags } from '../options';
import { write } from '../output';
import { RECORD_HELP, gameOption, loadGame } from '../records';

interface Flags extends RuleFlags {
  readonly game?: number;
  readonly to: RecordFormat;
  readonly output?: string;
  readonly force?: boolean;
}

export function define(command: Command): void {
  command
    .argument('<path>', RECORD_HELP)
    .addOption(
      new Option('--to <format>', 'output format')
        .choices(Object.keys(FORMATS))
        .makeOptionMandatory(),
    )
    .option('-o, --output <file>', 'output file (default: standard output)')
    .option('--force', 'overwrite the file if it exists');
  addRuleOptions(command.addOption(gameOption()), "the record's own").action(run);
}

async function run(path: string, flags: Flags): Promise<void> {
  const text = writeRecord(loadGame(path, await loadRuleOverrides(flags), flags.game), flags.to);
  const contents = fileContents(text, flags.to);
  if (flags.output === undefined || flags.output === '-') {
    await write(process.stdout.isTTY ? text : contents);
  } else if (!saveFile(flags.output, contents, { replace: flags.force })) {
    throw new InputError(`${flags.output} already exists; add --force to overwrite it`);
  }
}
