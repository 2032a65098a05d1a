// Starts game threads. It has no imports from this package, so that the command can start a thread
// before it loads its other modules.
import { Worker } from 'node:worker_threads';

/** Without this limit, V8 keeps growing the young generation for minutes, with no gain in speed. */
export const THREAD_LIMITS = { maxYoungGenerationSizeMb: 12 };

let spare: Worker | null = null;

/** Users' bots get copies of their views. Under the limit, collecting those takes 1/7 of the time. */
export function startThread(hasUserCode: boolean): Worker {
  const resourceLimits = hasUserCode ? {} : THREAD_LIMITS;
  const worker = spare ?? new Worker(require.resolve('./worker'), { resourceLimits });
  spare = null;
  return worker;
}

/** Preloads a thread for users' bots, in parallel with the command, which takes as long to load. */
export function startSpareThread(): void {
  spare = startThread(true);
  spare.unref();
}
