// The thread's side of a SupervisedWorker.
import { parentPort } from 'node:worker_threads';
import { expose } from 'comlink';
import nodeEndpoint from 'comlink/dist/umd/node-adapter';
import { shutDown } from '../../../bots/host/node/shutdown';
import { formatErrorWithSource } from '../../../bots/host/node/source-line';
import { setSupervisor } from '../../../bots/host/node/watchdog';
import { InputError, messageOf } from '../../../game/errors';

/** Structured cloning and comlink would both drop an error's class and its own fields. */
export interface SerializedError {
  readonly message: string;
  readonly stack?: string;
  readonly input?: Pick<InputError, 'code' | 'params' | 'position'>;
}

type Outcome = { readonly value: unknown } | { readonly error: SerializedError };
/** A null method asks the thread to end its bots' processes. */
export type Invoke = (method: string | null, args: unknown[]) => Promise<Outcome>;

function serializeError(thrown: unknown, message = messageOf(thrown)): SerializedError {
  const stack = String((thrown as Partial<Error> | null)?.stack ?? message);
  if (!(thrown instanceof InputError)) return { message, stack };
  const { code, params, position } = thrown;
  return { message, stack, input: { code, params, position } };
}

/** Tells the parent why this thread ends, with the line of the user's code that caused it. */
function reportCrashes(): void {
  let hasCrashed = false;
  function crash(cause: unknown, prefix = ''): void {
    if (hasCrashed) return;
    hasCrashed = true;
    parentPort!.postMessage({
      crash: serializeError(cause, prefix + formatErrorWithSource(cause)),
    });
    process.exit();
  }
  process.on('uncaughtException', (error, origin) => {
    const isRejection = origin === 'unhandledRejection';
    crash(error, isRejection ? 'a rejection was not handled: ' : 'an error was not caught: ');
  });
  process.on('beforeExit', () => crash(new Error('its promise never settled')));
  process.on('exit', (code) => crash(new Error(`it called process.exit(${code})`)));
}

/** Lets the parent's SupervisedWorker call the methods of `api`, one at a time and in order. */
export function exposeToParent(api: object): void {
  const port = parentPort!;
  let pendingCalls = 0;
  let lastCall: Promise<Outcome>;

  async function run(method: string | null, args: unknown[]): Promise<Outcome> {
    // With the port unreferenced, a promise that nothing can settle empties the event loop.
    port.unref();
    try {
      if (method === null) return { value: await shutDown() };
      return { value: await Reflect.apply(Reflect.get(api, method), api, args) };
    } catch (error) {
      return { error: serializeError(error) };
    } finally {
      port.ref();
      // Flush what a bot has logged, since the parent may terminate the thread after the reply.
      if (process.stderr.writableLength > 0) {
        await new Promise((resolve) => process.stderr.write('', resolve));
      }
      pendingCalls--;
    }
  }

  const invoke: Invoke = (method, args) => {
    if (pendingCalls++ === 0) return (lastCall = run(method, args));
    // A turn of the event loop sends the previous reply, which this call would hold up if it hung.
    const turn = lastCall.then(() => new Promise(setImmediate));
    return (lastCall = turn.then(() => run(method, args)));
  };

  reportCrashes();
  setSupervisor({ report: (activity) => port.postMessage({ activity }) });
  expose(invoke, nodeEndpoint(port));
}
