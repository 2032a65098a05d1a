// Plays a planned run, and keeps its files and its progress bar up to date.
import { StoppedAtFault } from '../../arena/match/match';
import { CsvFile } from '../../arena/report/node/csv';
import type { Pool } from '../../arena/run/node/pool';
import { simulate } from '../../arena/run/node/simulate';
import { VERSION } from '../../arena/run/node/version';
import type { Plan, Progress } from '../../arena/run/plan';
import {
  emptyTally,
  type FaultReport,
  type PlayedGame,
  type Tally,
} from '../../arena/statistics/tally';
import { InputError } from '../../game/errors';
import { outputsFrom } from '../options';
import { tell } from '../output';
import { startProgress } from '../progress';

interface RunOptions {
  readonly threads: number;
  readonly redis?: string;
  readonly workerWait: number;
  readonly strict?: boolean;
  readonly earlier: Progress | null;
  readonly saveProgress?: (progress: Progress) => void;
  /** Writes games to standard output. */
  readonly printGames?: (games: readonly PlayedGame[]) => Promise<void>;
}

interface Ending extends Progress {
  /** The fault at which a strict run stopped. */
  readonly fault?: FaultReport;
  readonly failure?: InputError;
}

const SAVE_MILLISECONDS = 1000;

/** A progress bar may be on the line. */
function notify(message: string): void {
  if (process.stderr.isTTY) process.stderr.write('\r\x1b[K');
  tell(message);
}

/** Gives how far the run got: to its end, a failure or Ctrl-C. A second Ctrl-C ends the process. */
export async function runPlan(plan: Plan, options: RunOptions): Promise<Ending> {
  const { experiment, games } = plan;
  const { earlier, saveProgress, printGames, redis, workerWait: waitSeconds } = options;
  const outputs = await outputsFrom(plan);

  const started = performance.now();
  const openCsv = (path: string): CsvFile =>
    new CsvFile(path, experiment.actors, earlier?.csvBytes ?? 0);
  // A new file is begun with its first rows, so that a run which cannot start replaces nothing.
  let csv = plan.csv && earlier ? openCsv(plan.csv) : undefined;
  const progressAt = (tally: Tally): Progress => ({
    playedBy: VERSION,
    plan,
    tally,
    elapsedSeconds:
      Math.round(1000 * (earlier?.elapsedSeconds ?? 0) + performance.now() - started) / 1000,
    csvBytes: csv?.bytes ?? 0,
  });
  const onGames = async (played: readonly PlayedGame[]): Promise<void> => {
    if (plan.csv) (csv ??= openCsv(plan.csv)).add(played);
    await printGames?.(played);
  };

  // Lines that scroll by on the same terminal show progress well enough.
  const bar = printGames && process.stdout.isTTY ? null : await startProgress(games, 'games');
  let latest = earlier ?? progressAt(emptyTally(experiment.rules.seats));
  let savedAt = -Infinity;
  const onProgress = (tally: Tally): void => {
    latest = progressAt(tally);
    bar?.update(tally.games);
    if (performance.now() - savedAt < SAVE_MILLISECONDS) return;
    saveProgress?.(latest);
    savedAt = performance.now();
  };

  const interruption = new AbortController();
  const { signal } = interruption;
  const interrupt = (): void => interruption.abort();
  process.once('SIGINT', interrupt).once('SIGTERM', interrupt);
  const openQueue = async (url: string): Promise<Pool> => {
    const { QueuePool } = await import('../../arena/run/node/queue/queue-pool');
    return QueuePool.open(experiment, { url, waitSeconds, notify, signal });
  };
  let cause: Pick<Ending, 'fault' | 'failure'> = {};
  try {
    await simulate(experiment, {
      games,
      threads: options.threads,
      openPool: redis === undefined ? undefined : () => openQueue(redis),
      from: earlier?.tally,
      signal,
      outputs,
      strict: options.strict,
      onGames: plan.csv || printGames ? onGames : undefined,
      onProgress,
    }).finally(() => bar?.stop());
  } catch (error) {
    if (error instanceof StoppedAtFault) cause = { fault: error.fault as FaultReport };
    else if (error instanceof InputError) cause = { failure: error };
    else throw error;
  } finally {
    process.off('SIGINT', interrupt).off('SIGTERM', interrupt);
  }
  if (latest.tally.games > 0) saveProgress?.({ ...latest, plan });
  return { ...latest, plan, ...cause };
}
