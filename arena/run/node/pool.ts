// Where a run's jobs are played.
import { InputError } from '../../../game/errors';
import { runJob, type Job, type JobResult } from './job';
import type { ThreadReply } from './worker';

export interface Pool {
  /** How many jobs it plays at once. It may change while a run goes on. */
  readonly threads: number;
  /** Long enough to hide the cost of a message, and short enough for progress and an even finish. */
  readonly jobMilliseconds: number;
  /** How many jobs to hand over for each thread before the first is done. */
  readonly jobsPerThread: number;
  run(job: Job): Promise<JobResult>;
  destroy(): Promise<void>;
}

const LOCAL_JOB_MILLISECONDS = 150;

/** One thread needs no worker. Waiting a tick lets the progress bar and signals through. */
export const THIS_THREAD: Pool = {
  threads: 1,
  jobMilliseconds: LOCAL_JOB_MILLISECONDS,
  jobsPerThread: 1,
  run: (job) => new Promise(setImmediate).then(() => runJob(job)),
  destroy: () => Promise.resolve(),
};

export async function threadPool(threads: number): Promise<Pool> {
  const { Piscina } = await import('piscina');
  const pool = new Piscina<Job, ThreadReply>({
    filename: require.resolve('./worker'),
    minThreads: threads,
    maxThreads: threads,
    // V8 would go on growing this for minutes, with nothing to gain from it.
    resourceLimits: { maxYoungGenerationSizeMb: 12 },
    // Blocking between jobs would hold back what a bot has logged.
    atomics: 'disabled',
  });
  // A thread's death also rejects its job, which is where it is reported.
  pool.on('error', () => undefined);
  return {
    threads,
    jobMilliseconds: LOCAL_JOB_MILLISECONDS,
    jobsPerThread: 4,
    async run(job) {
      const reply = await pool
        .run(job)
        .catch((error: Error) => `a thread stopped: ${error.message}`);
      if (typeof reply === 'string') throw new InputError(reply);
      return reply;
    },
    destroy: () => pool.destroy(),
  };
}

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
