// Starts game threads. It imports nothing of ours, so that one can start before the rest is loaded.
import { Worker } from 'node:worker_threads';

/** V8 would go on growing its space for new objects for minutes, with nothing to gain from it. */
export const THREAD_LIMITS = { maxYoungGenerationSizeMb: 12 };

let spare: Worker | null = null;

/** Users' bots get copies of their views, and a seventh of the time would go to collecting those. */
function newWorker(hasUsersCode: boolean): Worker {
  const resourceLimits = hasUsersCode ? {} : THREAD_LIMITS;
  return new Worker(require.resolve('./worker'), { resourceLimits });
}

/** For users' code. A thread takes as long to load as the command does, so one loads meanwhile. */
export function startSpareThread(): void {
  spare = newWorker(true);
  spare.unref();
}

export function startThread(hasUsersCode: boolean): Worker {
  const worker = spare ?? newWorker(hasUsersCode);
  spare = null;
  worker.ref();
  return worker;
}
