// Spreads review jobs over threads, and returns their results in order.
import { setImmediate as yieldToEventLoop } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import { least } from 'd3-array';
import { unlessAborted } from '../../arena/run/node/job';
import { THREAD_LIMITS } from '../../arena/run/node/start-thread';
import { SupervisedWorker, WorkerStoppedError } from '../../arena/workers/node/supervised-worker';
import { InputError } from '../../game/errors';
import { runReviewJob, type GameReview, type ReviewJob } from './job';
import type { ReviewThreadApi } from './worker';

export interface NamedJob extends ReviewJob {
  readonly name: string;
}

interface Thread {
  readonly worker: SupervisedWorker<ReviewThreadApi>;
  pending: number;
}

/** A game stays in memory until its turn to be counted, so only a few may be in progress. */
const JOBS_PER_THREAD = 3;

function startThread(): Thread {
  const worker = new Worker(require.resolve('./worker'), { resourceLimits: THREAD_LIMITS });
  return { worker: new SupervisedWorker(worker), pending: 0 };
}

async function runOn(thread: Thread, job: NamedJob): Promise<GameReview> {
  thread.pending++;
  try {
    return await thread.worker.call('runReviewJob', job);
  } catch (error) {
    if (!(error instanceof WorkerStoppedError)) throw error;
    throw new InputError(`${job.bot} stopped while it reviewed ${job.name}: ${error.message}`);
  } finally {
    thread.pending--;
  }
}

/** Stops early if the signal aborts. With one thread, the jobs run on this one. */
export async function* reviewInOrder(
  jobs: AsyncIterable<NamedJob>,
  maxThreads: number,
  signal: AbortSignal,
): AsyncGenerator<[NamedJob, GameReview]> {
  const threads: Thread[] = [];
  const running: [NamedJob, Promise<GameReview>][] = [];

  function submit(job: NamedJob): Promise<GameReview> {
    if (maxThreads === 1) return runReviewJob(job);
    if (threads.length < maxThreads) threads.push(startThread());
    return runOn(
      least(threads, ({ pending }) => pending)!,
      job,
    );
  }

  async function* collect(maxRunning: number): AsyncGenerator<[NamedJob, GameReview]> {
    while (running.length > maxRunning && !signal.aborted) {
      const [job, pending] = running.shift()!;
      const review = await unlessAborted(pending, signal);
      if (review) yield [job, review];
    }
  }

  try {
    for await (const job of jobs) {
      const pending = submit(job);
      // A rejection is handled later, when the job is awaited in order.
      pending.catch(() => undefined);
      running.push([job, pending]);
      yield* collect(maxThreads === 1 ? 0 : maxThreads * JOBS_PER_THREAD - 1);
      // Reading is synchronous, and would otherwise block signals and the threads' messages.
      await yieldToEventLoop();
      if (signal.aborted) return;
    }
    yield* collect(0);
  } finally {
    await Promise.all(threads.map(({ worker }) => worker.terminate()));
  }
}
