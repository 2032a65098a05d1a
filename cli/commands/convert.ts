import { Option, type Command } from 'commander';
import { FORMATS, type RecordFormat } from '../../records/formats';
import { fileContents } from '../../records/node/save';
import { writeRecord } from '../../records/write';
import { saveOutput, write } from '../output';
import { RECORD_HELP, addRecordOptions, loadGame, type RecordFlags } from '../records';

interface Flags extends RecordFlags {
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
  addRecordOptions(command).action(run);
}

async function run(path: string, flags: Flags): Promise<void> {
  const { to: format, output = '-', force } = flags;
  const text = writeRecord(await loadGame(path, flags), format);
  const contents = fileContents(text, format);
  if (output === '-') await write(process.stdout.isTTY ? text : contents);
  else saveOutput(output, contents, force);
}
