// Starts game threads. It imports nothing of ours, so that one can start before the rest is loaded.
import { Worker } from 'node:worker_threads';

/** V8 would go on growing its space for new objects for minutes, with nothing to gain from it. */
export const THREAD_LIMITS = { maxYoungGenerationSizeMb: 12 };

let spare: Worker | null = null;

function newWorker(): Worker {
  return new Worker(require.resolve('./worker'), { resourceLimits: THREAD_LIMITS });
}

/** A thread takes as long to load as the command does, so the command has one load meanwhile. */
export function startSpareThread(): void {
  spare = newWorker();
  spare.unref();
}

export function startThread(): Worker {
  const worker = spare ?? newWorker();
  spare = null;
  worker.ref();
  return worker;
}
