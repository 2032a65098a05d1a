import { wrap } from 'comlink';
import type { AdviceService } from './adviser';

let connection: { remote: AdviceService; failure: Promise<never> } | undefined;

function startWorker(): NonNullable<typeof connection> {
  const worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
  // A worker that fails to load never responds, so calls race with this. The next call retries.
  const failure = new Promise<never>((_, reject) =>
    worker.addEventListener('error', () => {
      connection = undefined;
      reject(Object.assign(new Error('the bot could not be loaded'), { code: 'botNotLoaded' }));
    }),
  );
  return { remote: wrap<AdviceService>(worker), failure };
}

function callWorker<Result>(call: (remote: AdviceService) => Promise<Result>): Promise<Result> {
  const { remote, failure } = (connection ??= startWorker());
  return Promise.race([call(remote), failure]);
}

/** An adviser that runs in a Web Worker, which is downloaded on the first call. */
export const workerAdviser: AdviceService = {
  advise: (view) => callWorker((remote) => remote.advise(view)),
  review: (transcript, seat) => callWorker((remote) => remote.review(transcript, seat)),
};
