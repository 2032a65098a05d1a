// The entry point of a game thread.
import { parentPort } from 'node:worker_threads';
import { sendConsoleToStandardError } from '../../../bots/host/node/console';
import { needsOneThread } from '../../../bots/host/node/load-actor';
import { located } from '../../../bots/host/node/source-line';
import { InputError } from '../../../game/errors';
import { BotCallTracker } from './activity';
import type { Death, Reply, Request } from './game-thread';
import { loadActors, runJob } from './job';
import { runLuckJob } from './luck-job';

const port = parentPort!;
let isDead = false;

async function answer(request: Request, activity: BotCallTracker): Promise<Reply> {
  try {
    if ('trial' in request) {
      return { needsOneThread: (await loadActors(request.trial)).some(needsOneThread) };
    }
    if ('measure' in request) return { luck: await runLuckJob(request.measure) };
    activity.hungCalls = request.hangs;
    return { result: await runJob(request.job, activity) };
  } catch (error) {
    // An error loses its class between threads.
    if (error instanceof InputError && !activity.isPlaying) return { refusal: error.message };
    throw error;
  }
}

function die(cause: Error, message = located(cause)): void {
  if (isDead) return;
  isDead = true;
  port.postMessage({ death: { message, stack: cause?.stack } satisfies Death });
  process.exit();
}

sendConsoleToStandardError();
process.on('uncaughtException', (error, origin) => {
  const what =
    origin === 'unhandledRejection' ? 'a rejection was not handled' : 'an error was not caught';
  die(error, `${what}: ${located(error)}`);
});
process.on('beforeExit', () => die(new Error('its promise never settled')));
process.on('exit', (code) => die(new Error(`it called process.exit(${code})`)));

function onRequest(request: Request, activity: BotCallTracker): void {
  // Without the port, a promise that nothing can settle ends the thread instead of hanging it.
  port.unref();
  answer(request, activity).then(
    (reply) => {
      port.ref();
      const send = (): void => port.postMessage(reply);
      // What a bot has logged must be out before the thread may be ended.
      if (process.stderr.writableLength > 0) process.stderr.write('', send);
      else send();
    },
    (error: Error) => die(error),
  );
}

port.once('message', (memory: SharedArrayBuffer) => {
  const activity = new BotCallTracker(memory);
  port.on('message', (request: Request) => onRequest(request, activity));
});
