import { wrap } from 'comlink';
import type { Adviser } from './adviser';

let started: { remote: Adviser; failure: Promise<never> } | undefined;

function start(): NonNullable<typeof started> {
  const worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
  // A worker that cannot be loaded never answers. The next question tries again.
  const failure = new Promise<never>((_, reject) =>
    worker.addEventListener('error', () => {
      started = undefined;
      reject(Object.assign(new Error('the bot could not be loaded'), { code: 'botNotLoaded' }));
    }),
  );
  return { remote: wrap<Adviser>(worker), failure };
}

function ask<Answer>(question: (remote: Adviser) => Promise<Answer>): Promise<Answer> {
  const { remote, failure } = (started ??= start());
  return Promise.race([question(remote), failure]);
}

/** The bot is downloaded when it is first asked. */
export const workerAdviser: Adviser = {
  advise: (view) => ask((remote) => remote.advise(view)),
  review: (transcript, seat) => ask((remote) => remote.review(transcript, seat)),
};
