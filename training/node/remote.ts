// An object on a thread of its own. This file is that thread's entry point too.
import { Worker, parentPort, workerData } from 'node:worker_threads';
import { sendOutputToStandardError } from '../../bots/host/node/console';
import { located } from '../../bots/host/node/source-line';
import { InputError } from '../../game/errors';

type Methods<Target> = Record<keyof Target, (...given: never[]) => Promise<unknown>>;

/** How an object is called wherever it is. One call at a time; shared memory is not copied. */
export interface Callable<Target extends Methods<Target>> {
  call<Name extends keyof Target>(
    method: Name,
    ...given: Parameters<Target[Name]>
  ): ReturnType<Target[Name]>;
  stop(): Promise<unknown>;
}

type Call = { readonly method: string; readonly given: unknown[] };
type Reply = { readonly value: unknown } | { readonly error: string };

function invoke(target: object, { method, given }: Call): Promise<unknown> {
  return Reflect.apply(Reflect.get(target, method), target, given) as Promise<unknown>;
}

export function onThisThread<Target extends Methods<Target>>(target: Target): Callable<Target> {
  const call = (method: string, ...given: unknown[]): unknown => invoke(target, { method, given });
  return { call, stop: () => Promise.resolve() } as Callable<Target>;
}

/** `module` is the path of the file that exports the class under its own name. */
export function onNewThread<Target extends Methods<Target>>(
  { name }: new () => Target,
  module: string,
): Callable<Target> {
  let onReply: ((reply: Reply) => void) | undefined;
  let death: string | undefined;
  const die = (cause: string): void => {
    death ??= cause;
    onReply?.({ error: death });
  };
  const worker = new Worker(__filename, { workerData: { entry: __filename, module, name } })
    .on('message', (reply: Reply) => onReply?.(reply))
    .on('error', (error) => die(`an error was not caught: ${located(error)}`))
    .on('exit', () => die('a bot or an observer ended its thread, or its promise never settled'));

  const call = (method: string, ...given: unknown[]): unknown =>
    new Promise((resolve, reject) => {
      onReply = (reply) =>
        'error' in reply ? reject(new InputError(reply.error)) : resolve(reply.value);
      if (death) onReply({ error: death });
      else worker.postMessage({ method, given } satisfies Call);
    });
  return { call, stop: () => worker.terminate() } as Callable<Target>;
}

function answerCalls({ module, name }: { module: string; name: string }): void {
  const port = parentPort!;
  const target = new (require(module) as Record<string, new () => object>)[name]();
  const reply = (message: Reply): void => {
    port.ref();
    port.postMessage(message);
  };
  sendOutputToStandardError();
  port.on('message', (call: Call) => {
    // Without the port, a promise that nothing can settle ends the thread instead of hanging it.
    port.unref();
    invoke(target, call).then(
      (value) => reply({ value }),
      (error) => reply({ error: located(error) }),
    );
  });
}

if (workerData?.entry === __filename) answerCalls(workerData);
