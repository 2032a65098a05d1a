import type { Command } from 'commander';
import { CHECK_RULES, checkBot, type CheckResult } from '../../arena/match/check-bot';
import { SITUATIONS } from '../../arena/match/check-situations';
import { formatCount, toPrintable } from '../../arena/report/text';
import { isModulePath, parseActorSpec } from '../../bots/host/actor-spec';
import { loadActor } from '../../bots/host/node/load-actor';
import { withTimeLimit } from '../../bots/host/node/time-limit';
import { decisionTimeoutOption } from '../options';
import { CheckFailedError, print } from '../output';

/** The same as an mjai program's. */
const DEFAULT_TIMEOUT_SECONDS = 10;

interface Flags {
  readonly decisionTimeout: number;
  readonly json?: boolean;
}

export function define(command: Command): void {
  command
    .argument('<actor>', "a bot's name, a .ts, .js or .py file, or MjaiProcess(command)")
    .addOption(decisionTimeoutOption().default(DEFAULT_TIMEOUT_SECONDS))
    .option('--json', 'print JSON')
    .action(run);
}

function formatResult({ name, status, fault, transcript = [] }: CheckResult): string {
  const details = fault === undefined ? [] : [...fault.split('\n'), '', ...transcript, ''];
  const head = `${(status === 'failed' ? 'FAILED' : status).padEnd(10)}${name}`;
  return toPrintable([head, ...details.map((line) => line && `    ${line}`)].join('\n'));
}

async function run(text: string, { json, decisionTimeout }: Flags): Promise<void> {
  const loaded = await loadActor(text, CHECK_RULES);
  // A program has time limits of its own, which allow for its start.
  const isTimed = isModulePath(parseActorSpec(text).name) && !('preflight' in loaded.Bot.prototype);
  const actor = withTimeLimit(loaded, isTimed ? decisionTimeout : undefined);

  const checks: CheckResult[] = [];
  for (const situation of SITUATIONS) {
    checks.push(await checkBot(actor, situation));
    if (!json) await print(formatResult(checks.at(-1)!));
    // A bot that fails the first check cannot play at all, and each further check might time out.
    if (checks[0].status === 'failed') break;
  }

  const [passed, declined, failed] = ['passed', 'declined', 'failed'].map(
    (wanted) => checks.filter(({ status }) => status === wanted).length,
  );
  const notRun = SITUATIONS.length - checks.length;
  const totals = `${passed} passed, ${declined} declined by the bot, ${failed} failed`;
  await print(
    json
      ? JSON.stringify({ actor: text, passed, declined, failed, notRun, checks })
      : `\n${totals}${notRun > 0 ? `, ${notRun} not run` : ''}`,
  );
  if (failed > 0) throw new CheckFailedError(`the bot failed ${formatCount(failed, 'check')}`);
}
