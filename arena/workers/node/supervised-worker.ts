// The parent's side of a worker thread. The thread's entry point calls `exposeToParent`.
import type { Worker } from 'node:worker_threads';
import { wrap, type Remote } from 'comlink';
import nodeEndpoint from 'comlink/dist/umd/node-adapter';
import { InputError } from '../../../game/errors';
import type { Invoke, SerializedError } from './expose';

type Methods<Api> = Record<keyof Api, (...args: never[]) => unknown>;

/** The thread has crashed or was terminated. If a bot caused that, `stack` is the thread's own. */
export class WorkerStoppedError extends Error {
  override name = 'WorkerStoppedError';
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
 * that it hung or crashed in. An idle worker does not keep the process alive.
 */
export class SupervisedWorker<Api extends Methods<Api>> {
  /** Why the thread stopped, or null while it accepts calls. A worker is never restarted. */
  failure: WorkerStoppedError | null = null;
  private readonly invoke: Remote<Invoke>;
  /** The `reject` function of each pending call, oldest first. */
  private readonly pending = new Set<(error: Error) => void>();

  constructor(private readonly worker: Worker) {
    this.invoke = wrap<Invoke>(nodeEndpoint(worker));
    worker
      .on('message', (message: { crash?: SerializedError } | null) => {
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

  /** Stops the thread whatever it is doing, except in native code. Pending calls get `reason`. */
  async terminate(reason = 'its thread was stopped'): Promise<void> {
    this.fail({ message: reason });
    await this.worker.terminate();
  }

  private fail({ message, stack }: SerializedError): void {
    if (this.failure) return;
    const failure = Object.assign(new WorkerStoppedError(message), stack && { stack });
    this.failure = failure;
    // Node delivers a stopped thread's last replies in the same tick. Those calls settle first.
    setImmediate(() => this.pending.forEach((abort) => abort(failure)));
  }
}
