// What every long command shares: threads or workers, Ctrl-C, and going on afterwards.
import { isDeepStrictEqual } from 'node:util';
import type { Command } from 'commander';
import { riichiCommand } from '../../arena/report/node/command-line';
import type { Lineup } from '../../arena/run/node/job';
import type { JobPool } from '../../arena/run/node/pool';
import { InputError } from '../../game/errors';
import { threadsOption, wholeNumber } from '../options';
import { notify } from '../progress';

export interface PoolFlags {
  readonly threads: number;
  readonly redis?: string;
  readonly workerWait: number;
}

export const SAVE_MILLISECONDS = 1000;

/** `row` is what a row of the CSV file stands for. */
export function addLongRunOptions(command: Command, row: string): Command {
  return command
    .addOption(threadsOption())
    .option('--luck', 'also give ranks with the luck of deals and draws taken out')
    .option('--resume <file>', 'keep the progress in this file, and go on from it if it exists')
    .option('--redis <url>', 'let workers on other machines do the work')
    .option(
      '--worker-wait <seconds>',
      'how long to wait for a first worker',
      wholeNumber(0, 1e7),
      30,
    )
    .option('--report <file>', 'write a page of results, in HTML')
    .option('--csv [file]', `write a row for each ${row}, by default to standard output`)
    .option('--force', 'let --report and --csv replace a file that is no such output')
    .option('--json', 'print JSON');
}

export async function openQueuePool(
  cast: Lineup,
  flags: PoolFlags,
  signal: AbortSignal,
): Promise<JobPool> {
  const { QueuePool } = await import('../../arena/run/node/queue/queue-pool');
  return QueuePool.open(cast, { url: flags.redis!, waitSeconds: flags.workerWait, notify, signal });
}

/** Ctrl-C and SIGTERM give the work its signal. A second one ends the process. */
export async function withInterruptSignal<Result>(
  work: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  const interruption = new AbortController();
  const interrupt = (): void => interruption.abort();
  process.once('SIGINT', interrupt).once('SIGTERM', interrupt);
  try {
    return await work(interruption.signal);
  } finally {
    process.off('SIGINT', interrupt).off('SIGTERM', interrupt);
  }
}

/** The address of Redis may hold a password, so it is not repeated. */
export function adviceToResume(command: string, file: string, { redis }: PoolFlags): string {
  const again = riichiCommand(command, '--resume', file);
  return `To go on${redis ? ', add your --redis to this' : ''}:\n  ${again}`;
}

/** A flag may repeat what the first start was given, or be left out. */
export function checkUnchanged(what: string, given: unknown, stored: unknown): void {
  if (given === undefined || isDeepStrictEqual(given, stored)) return;
  throw new InputError(
    `the run to resume has ${what}: leave that flag out, or resume into another file`,
  );
}
