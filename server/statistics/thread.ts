// A thread that measures games and fits ratings. It starts when it is needed, and after a crash.
import { Worker } from 'node:worker_threads';
import { SupervisedWorker } from '../../arena/workers/node/supervised-worker';
import { builtPath } from '../built-files';
import { KeyedQueue } from '../keyed-queue';
import { ServerRefusal } from '../refusal';
import type { StatisticsApi } from './worker';

export class StatisticsThread {
  /** One call at a time, so that a crash fails only the call that caused it. */
  private readonly queue = new KeyedQueue();
  private worker: SupervisedWorker<StatisticsApi> | null = null;
  private isClosed = false;

  call<Name extends keyof StatisticsApi>(
    method: Name,
    ...args: Parameters<StatisticsApi[Name]>
  ): Promise<Awaited<ReturnType<StatisticsApi[Name]>>> {
    return this.queue.run('call', () => {
      if (this.isClosed) throw new ServerRefusal('serverFailed', 'the server is stopping');
      if (!this.worker || this.worker.failure) {
        this.worker = new SupervisedWorker(new Worker(builtPath('server/statistics/worker.js')));
      }
      return this.worker.call(method, ...args);
    });
  }

  async close(): Promise<void> {
    this.isClosed = true;
    await this.worker?.terminate();
  }
}
