// Runs one bot, for all its seats, on a worker thread that is replaced if it hangs or crashes.
import { Worker } from 'node:worker_threads';
import PQueue from 'p-queue';
import { THREAD_LIMITS } from '../../arena/run/node/start-thread';
import {
  SupervisedWorker,
  toLoadError,
  WorkerStoppedError,
} from '../../arena/workers/node/supervised-worker';
import type { BotInstance } from '../../bots/host/actor';
import { isModulePath, parseActorSpec } from '../../bots/host/actor-spec';
import { loadActor } from '../../bots/host/node/load-actor';
import { isBuiltIn, type SeatContext } from '../../bots/riichi-bot';
import type { Action } from '../../game/engine/actions';
import type { GameEvent } from '../../game/engine/events';
import { defaultAction, type SeatView } from '../../game/engine/view';
import { messageOf } from '../../game/errors';
import { PRESETS } from '../../game/rules/presets';
import { builtPath } from '../built-files';
import type { BotApi } from './worker';

/** Requests are pipelined, so that the thread seldom waits for a busy event loop. */
const MAX_IN_FLIGHT = 6;

/** One seat's instance of the bot. Its events are kept for replay to a replacement thread. */
interface Instance {
  readonly id: number;
  readonly seed: string;
  readonly events: GameEvent[];
  isReleased: boolean;
}

class BotWorker extends SupervisedWorker<BotApi> {
  /** By instance ID, the number of events that this thread has received. */
  readonly eventsSent = new Map<number, number>();
  /** Whether the request that stopped the thread has been identified and rejected. */
  hasFoundCulprit = false;
  /** Settles once the bot has loaded. SupervisedWorker limits the time for that. */
  readonly loading: Promise<void>;
  private watchdog: Promise<void>;

  constructor(spec: string) {
    super(new Worker(builtPath('server/bots/worker.js'), { resourceLimits: THREAD_LIMITS }));
    this.loading = this.call('load', spec);
    this.watchdog = this.loading.catch((error) => this.terminate(messageOf(error)));
  }

  /** The timer starts once the earlier calls have settled, so queueing time is excluded. */
  withTimeout<Result>(reply: Promise<Result>, seconds: number): Promise<Result> {
    this.watchdog = this.watchdog.then(async () => {
      const expire = (): void => void this.terminate(`no answer within ${seconds} s`);
      const timer = setTimeout(expire, 1000 * seconds);
      await Promise.allSettled([reply]);
      clearTimeout(timer);
    });
    return reply;
  }
}

export class BotThread {
  private worker: BotWorker | null = null;
  private readonly queue = new PQueue({ concurrency: MAX_IN_FLIGHT });
  private isClosed = false;
  private nextId = 0;
  private observesEvents = true;

  constructor(
    private readonly spec: string,
    private readonly timeoutSeconds: number,
  ) {}

  async load(): Promise<void> {
    // A user's bot may assign `observe` in its constructor, so it always receives events.
    if (isModulePath(parseActorSpec(this.spec).name)) {
      // Its code must not run on this thread, which could not recover from a loop.
      this.worker = new BotWorker(this.spec);
      return this.worker.loading.catch((error: unknown) => {
        throw error instanceof WorkerStoppedError ? toLoadError(error, this.spec) : error;
      });
    }
    const { Bot } = await loadActor(this.spec, PRESETS.tenhou);
    this.observesEvents = !isBuiltIn(Bot) || 'observe' in Bot.prototype;
  }

  seat({ seed }: SeatContext): BotInstance {
    const instance: Instance = { id: this.nextId++, seed, events: [], isReleased: false };
    return {
      observe: this.observesEvents ? (event) => void instance.events.push(event) : undefined,
      decide: (view) => {
        // Call decisions (chi, pon, ron) go first: on a turn, `botDelayMs` hides the latency.
        const priority = view.table.step === 'turn' ? 0 : 1;
        return this.queue.add(() => this.send(instance, view), { priority });
      },
      dispose: () => {
        instance.isReleased = true;
        if (!this.worker?.eventsSent.delete(instance.id)) return;
        this.worker.call('release', instance.id).catch(() => undefined);
      },
    };
  }

  async close(): Promise<void> {
    this.isClosed = true;
    await this.worker?.close();
  }

  private async send(instance: Instance, view: SeatView): Promise<Action> {
    // The match has closed, and a request would create an instance that is never released.
    if (instance.isReleased || this.isClosed) return defaultAction(view);
    if (!this.worker || this.worker.failure) this.worker = new BotWorker(this.spec);
    const { worker } = this;
    const { id, seed, events } = instance;
    const reply = worker.call('decide', id, seed, view, events.slice(worker.eventsSent.get(id)));
    worker.eventsSent.set(id, events.length);
    return worker.withTimeout(reply, this.timeoutSeconds).catch((error: unknown) => {
      if (!(error instanceof WorkerStoppedError)) throw error;
      // The oldest pending request is the one that hung or crashed. The others are retried.
      if (worker.hasFoundCulprit || this.isClosed) return this.send(instance, view);
      worker.hasFoundCulprit = true;
      throw error;
    });
  }
}
