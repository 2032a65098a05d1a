// The parent's side of a worker thread. The thread's entry point calls `exposeToParent`.
import { isDeepStrictEqual } from 'node:util';
import type { Worker } from 'node:worker_threads';
import { wrap, type Remote } from 'comlink';
import nodeEndpoint from 'comlink/dist/umd/node-adapter';
import { createWatchdog, type Activity } from '../../../bots/host/node/watchdog';
import { InputError } from '../../../game/errors';
import { toPrintable } from '../../report/text';
import type { Invoke, SerializedError } from './expose';

type Methods<Api> = Record<keyof Api, (...args: never[]) => unknown>;

const CHECK_SECONDS = 0.25;
const SHUTDOWN_MS = 1500;

/** Several threads load the same file, and one warning is enough. */
const warned = new Set<string>();

export function warnOnce(message: string, key = message): void {
  if (!warned.has(key)) console.error(`warning: ${toPrintable(message)}`);
  warned.add(key);
}

/** The thread has crashed or was terminated. If a bot caused that, `stack` is the thread's own. */
export class WorkerStoppedError extends Error {
  override name = 'WorkerStoppedError';
  /** Whether a user's file took too long to load. The message then names it. */
  isLoadTimeout = false;
}

/** The error to show if a thread has stopped while it was loading these files. */
export function toLoadError(
  { message, isLoadTimeout }: WorkerStoppedError,
  files: string,
): InputError {
  return new InputError(isLoadTimeout ? message : `${files} failed to load: ${message}`);
}

function deserializeError({ message, stack, input }: SerializedError): Error {
  if (!input) return Object.assign(new Error(message), { stack });
  const { code, params, position } = input;
  return Object.assign(new InputError(message, position), { stack, code, params });
}

/**
 * Calls the methods that a worker thread exposes, and rejects the pending calls if it stops.
 *
 * The thread runs calls one at a time and in order, so the first call to be rejected is the one
 * that it hung or crashed in. An idle worker does not keep the process alive. A thread that
 * takes too long to load a user's file is stopped.
 */
export class SupervisedWorker<Api extends Methods<Api>> {
  /** Why the thread stopped, or null while it accepts calls. A worker is never restarted. */
  failure: WorkerStoppedError | null = null;
  private readonly invoke: Remote<Invoke>;
  /** The `reject` function of each pending call, oldest first. */
  private readonly pending = new Set<(error: Error) => void>();
  private readonly reportActivity = createWatchdog(warnOnce, (reason) => {
    void this.terminate(reason);
    this.failure!.isLoadTimeout = true;
  });

  constructor(private readonly worker: Worker) {
    this.invoke = wrap<Invoke>(nodeEndpoint(worker));
    worker
      .on('message', (message: { crash?: SerializedError; activity?: Activity } | null) => {
        if (message?.activity !== undefined && !this.failure) this.reportActivity(message.activity);
        if (message?.crash) this.fail(message.crash);
      })
      .on('error', ({ code, message, stack }: NodeJS.ErrnoException) =>
        this.fail({
          message: code === 'ERR_WORKER_OUT_OF_MEMORY' ? 'it ran out of memory' : message,
          stack,
        }),
      )
      .on('exit', () => this.fail({ message: 'its thread stopped' }))
      .unref();
  }

  /**
   * Arguments and results are copied by structured cloning, which shares a SharedArrayBuffer.
   * An error that the method throws keeps its stack, and an InputError its class, code and
   * parameters; the thread stays usable.
   */
  async call<Name extends keyof Api & string>(
    method: Name,
    ...args: Parameters<Api[Name]>
  ): Promise<Awaited<ReturnType<Api[Name]>>> {
    if (this.failure) throw this.failure;
    let abort!: (error: Error) => void;
    const reply = new Promise<Awaited<ReturnType<Invoke>>>((resolve, reject) => {
      abort = reject;
      this.invoke(method, args).then(resolve, reject);
    });
    if (this.pending.add(abort).size === 1) this.worker.ref();
    try {
      const outcome = await reply;
      if ('error' in outcome) throw deserializeError(outcome.error);
      return outcome.value as Awaited<ReturnType<Api[Name]>>;
    } finally {
      this.pending.delete(abort);
      // A thread that is being terminated stays referenced, so that `terminate` can resolve.
      if (this.pending.size === 0 && !this.failure) this.worker.unref();
    }
  }

  /**
   * Polls the thread's progress, which it keeps in shared memory, and calls `onStall` for as long as
   * that stays the same during a call. Null is never a stall. Returns a function that stops polling.
   */
  watch(readProgress: () => unknown, onStall: (seconds: number) => void): () => void {
    let last: unknown = null;
    // Count checks instead of reading the clock, which keeps running while the machine sleeps.
    let checks = 0;
    const timer = setInterval(() => {
      const progress = this.pending.size > 0 ? readProgress() : null;
      checks = progress !== null && isDeepStrictEqual(progress, last) ? checks + 1 : 0;
      last = progress;
      if (checks > 0) onStall(checks * CHECK_SECONDS);
    }, 1000 * CHECK_SECONDS).unref();
    return () => clearInterval(timer);
  }

  /** Like `terminate`, but an idle thread first gets a moment to end its bots' processes. */
  async close(): Promise<void> {
    if (this.pending.size === 0 && !this.failure) {
      let timer: NodeJS.Timeout | undefined;
      const timeout = new Promise((resolve) => (timer = setTimeout(resolve, SHUTDOWN_MS)));
      await Promise.race([this.invoke(null, []), timeout]);
      clearTimeout(timer);
    }
    await this.terminate();
  }

  /** Stops the thread whatever it is doing, except in native code. Pending calls get `reason`. */
  async terminate(reason = 'its thread was stopped'): Promise<void> {
    this.fail({ message: reason });
    await this.worker.terminate();
  }

  private fail({ message, stack }: SerializedError): void {
    if (this.failure) return;
    const failure = Object.assign(new WorkerStoppedError(message), stack && { stack });
    this.failure = failure;
    this.reportActivity(null);
    // Node delivers a stopped thread's last replies in the same tick. Those calls settle first.
    setImmediate(() => this.pending.forEach((abort) => abort(failure)));
  }
}
