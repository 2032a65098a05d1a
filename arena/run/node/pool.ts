// The interface between the runner and whatever plays its jobs: this thread, workers or the queue.
import {
  measureLuck,
  runJob,
  type BotIncident,
  type Job,
  type JobResult,
  type LuckBySeat,
  type LuckJob,
} from './job';

export interface JobOptions {
  /** Called, possibly more than once, while a decision is taking unusually long. */
  readonly onSlow?: (incident: BotIncident) => void;
  /** Abandons the job. */
  readonly signal?: AbortSignal;
}

export interface JobPool {
  /** How many jobs run at once. It may change during a run. */
  readonly threads: number;
  /** The target length of a job. Longer jobs cost less messaging; shorter ones balance better. */
  readonly jobMilliseconds: number;
  /** How many jobs to keep submitted for each thread. */
  readonly jobsPerThread: number;
  run(job: Job, options?: JobOptions): Promise<JobResult>;
  measureLuck(games: LuckJob): Promise<LuckBySeat[]>;
  destroy(): Promise<void>;
}

export const LOCAL_JOB_MILLISECONDS = 150;

/** For one thread and no user code. It yields before each job, for signals and the progress bar. */
export const MAIN_THREAD_POOL: JobPool = {
  threads: 1,
  jobMilliseconds: LOCAL_JOB_MILLISECONDS,
  jobsPerThread: 1,
  run: (job) => new Promise(setImmediate).then(() => runJob(job)),
  measureLuck,
  destroy: () => Promise.resolve(),
};

/** Resolves to the promise's value, or to null as soon as the signal aborts. */
export function unlessAborted<Value>(
  promise: Promise<Value>,
  signal?: AbortSignal,
): Promise<Value | null> {
  return new Promise((resolve, reject) => {
    const abort = (): void => resolve(null);
    signal?.addEventListener('abort', abort);
    if (signal?.aborted) abort();
    void promise.then(resolve, reject).finally(() => signal?.removeEventListener('abort', abort));
  });
}
