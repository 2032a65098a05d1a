// Where a run's jobs are played.
import { runJob, type BotIncident, type Job, type JobResult } from './job';
import { runLuckJob, type LuckBySeat, type LuckJob } from './luck-job';

export interface JobOptions {
  /** Hears of a decision that has taken long and is still not made, perhaps more than once. */
  readonly onSlow?: (incident: BotIncident) => void;
  /** Abandons the job. */
  readonly signal?: AbortSignal;
}

export interface JobPool {
  /** How many jobs it plays at once. It may change while a run goes on. */
  readonly threads: number;
  /** Long enough to hide the cost of a message, and short enough for progress and an even finish. */
  readonly jobMilliseconds: number;
  /** How many jobs to hand over for each thread before the first is done. */
  readonly jobsPerThread: number;
  run(job: Job, watch?: JobOptions): Promise<JobResult>;
  measureLuck(games: LuckJob): Promise<LuckBySeat[]>;
  destroy(): Promise<void>;
}

export const LOCAL_JOB_MILLISECONDS = 150;

/** For one thread without users' code. Waiting a tick lets the progress bar and signals through. */
export const MAIN_THREAD_POOL: JobPool = {
  threads: 1,
  jobMilliseconds: LOCAL_JOB_MILLISECONDS,
  jobsPerThread: 1,
  run: (job) => new Promise(setImmediate).then(() => runJob(job)),
  measureLuck: runLuckJob,
  destroy: () => Promise.resolve(),
};

/** What is awaited, or null as soon as the signal comes. */
export function unlessAborted<Value>(
  work: Promise<Value>,
  signal?: AbortSignal,
): Promise<Value | null> {
  return new Promise((resolve, reject) => {
    const abort = (): void => resolve(null);
    signal?.addEventListener('abort', abort);
    if (signal?.aborted) abort();
    void work.then(resolve, reject).finally(() => signal?.removeEventListener('abort', abort));
  });
}
