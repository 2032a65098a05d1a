// Stops a thread on which a user's bot or observer does not return, and names it. The thread reports
// each call in shared memory, because a message for each would cost more than most calls.
import { parentPort, Worker, workerData, type ResourceLimits } from 'node:worker_threads';
import { exposeToParent } from '../../arena/workers/node/expose';
import { SupervisedWorker, warnOnce } from '../../arena/workers/node/supervised-worker';
import { redirectStdoutToStderr } from '../../bots/host/node/console';
import { SLOW_SECONDS, setSupervisor } from '../../bots/host/node/watchdog';

/** The default time limit for one call, which is also that of mjai programs and `TensorProcess`. */
export const DEFAULT_CALL_SECONDS = 10;

/** The shared memory holds two counters and then the name of the running code, in UTF-8. */
const [REPORTS, NAME_LENGTH, NAME_OFFSET, MEMORY_BYTES] = [0, 1, 8, 1024];

function viewsOf(memory: SharedArrayBuffer): { cells: Int32Array; name: Buffer } {
  return { cells: new Int32Array(memory, 0, 2), name: Buffer.from(memory, NAME_OFFSET) };
}

type Methods<Api> = Record<keyof Api, (...args: never[]) => unknown>;

/** A worker, or this thread in its place. */
export type Thread<Api extends Methods<Api>> = Pick<
  SupervisedWorker<Api>,
  'call' | 'terminate' | 'close'
>;

export function onThisThread<Api extends Methods<Api>>(api: Api): Thread<Api> {
  return {
    call: async (method, ...args) => Reflect.apply(api[method], api, args) as never,
    terminate: async () => undefined,
    close: async () => undefined,
  };
}

/** `file` must call `serveParent`. `option` names the setting that raises the limit. */
export function startWatchedWorker<Api extends Methods<Api>>(
  file: string,
  limit: { readonly seconds: number; readonly option: string },
  resourceLimits?: ResourceLimits,
): SupervisedWorker<Api> {
  const memory = new SharedArrayBuffer(MEMORY_BYTES);
  const { cells, name } = viewsOf(memory);
  const thread = new Worker(file, { workerData: memory, resourceLimits });
  const worker = new SupervisedWorker<Api>(thread);
  const stop = worker.watch(
    () => (Atomics.load(cells, NAME_LENGTH) > 0 ? Atomics.load(cells, REPORTS) : null),
    (seconds) => {
      const message = `${name.toString('utf8', 0, cells[NAME_LENGTH])} has taken ${seconds} s over one decision`;
      if (seconds >= limit.seconds) {
        void worker.terminate(`${message}; set ${limit.option} to allow more`);
      } else if (seconds === SLOW_SECONDS) warnOnce(message);
    },
  );
  thread.once('exit', stop);
  return worker;
}

/** The entry point of a watched worker. */
export function serveParent(api: object): void {
  const { cells, name } = viewsOf(workerData as SharedArrayBuffer);
  let wasLoading = false;
  redirectStdoutToStderr();
  exposeToParent(api);
  setSupervisor({
    watchesCalls: true,
    report(activity) {
      // Loading has a limit of its own, which every SupervisedWorker enforces.
      const isLoading = activity?.isLoading ?? false;
      if (isLoading || wasLoading) parentPort!.postMessage({ activity });
      wasLoading = isLoading;
      cells[NAME_LENGTH] = activity && !isLoading ? name.write(activity.name) : 0;
      cells[REPORTS]++;
    },
  });
}
