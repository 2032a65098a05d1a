import type { Command } from 'commander';
import { formatCount, formatInteger, toPrintable } from '../../arena/report/text';
import { InputError } from '../../game/errors';
import { walkRecords } from '../../records/node/walk';
import { resultOf } from '../../records/transcript';
import { addRuleOptions, loadRuleOverrides, type RuleFlags } from '../options';
import { EXIT, print, printMessage } from '../output';
import { RECORDS_HELP, exitCodeAfter } from '../records';

interface Flags extends RuleFlags {
  readonly json?: boolean;
}

/** The fields of `verify --json`. `rounds` and `wins` count only the files that agree. */
interface Report {
  files: number;
  agreed: number;
  rounds: number;
  wins: number;
  /** `round` is null for a file that cannot be read. */
  failures: { file: string; round: string | null; message: string }[];
  warnings: { file: string; message: string }[];
}

export function define(command: Command): void {
  command.argument('<path...>', RECORDS_HELP).option('--json', 'print JSON');
  addRuleOptions(command, "each record's own").action(run);
}

async function run(paths: string[], flags: Flags): Promise<void> {
  const report: Report = { files: 0, agreed: 0, rounds: 0, wins: 0, failures: [], warnings: [] };
  let exitCode: number = EXIT.success;
  for (const found of walkRecords(paths, { changes: await loadRuleOverrides(flags) })) {
    const { name: file, error } = found;
    report.files++;
    if (error) {
      const round = 'round' in error ? error.round : null;
      report.failures.push({ file, round, message: error.message });
      exitCode = exitCodeAfter(exitCode, found);
      if (round === null) printMessage(`error: ${file}: ${error.message}`);
      else if (!flags.json) await print(toPrintable(`${file} ${round}: ${error.message}`));
      continue;
    }
    const { rounds, warnings } = found.game;
    report.agreed++;
    report.rounds += rounds.length;
    for (const round of rounds) report.wins += resultOf(round)?.winners.length ?? 0;
    for (const message of warnings) {
      report.warnings.push({ file, message });
      printMessage(`warning: ${file}: ${message}`);
    }
  }
  if (report.files === 0) throw new InputError(`no files found in ${paths.join(', ')}`);

  const { files, agreed, rounds, wins } = report;
  const totals = `${formatCount(rounds, 'round')} and ${formatCount(wins, 'win')} checked`;
  await print(
    flags.json
      ? JSON.stringify(report)
      : `${formatInteger(agreed)} of ${formatCount(files, 'file')} agreed; ${totals}.`,
  );
  process.exitCode = exitCode;
}
