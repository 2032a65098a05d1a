// Runs one of the operator's bots, for all its seats, off the event loop.
import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import type { SeatedBot } from '../../arena/seat/actor';
import { loadActor } from '../../arena/seat/node/load-actor';
import type { Seating } from '../../bots/riichi-bot';
import type { Action } from '../../game/engine/actions';
import type { GameEvent } from '../../game/engine/events';
import type { SeatView } from '../../game/engine/view';
import { PRESETS } from '../../game/rules/presets';
import { Queues } from '../queues';

interface Question {
  /** Names one instance of the bot. */
  readonly key: number;
  readonly seed: string;
  readonly view: SeatView;
  readonly events: readonly GameEvent[];
}

export type Request = Question | { readonly release: number };
export type Reply = { readonly action: Action } | { readonly fault: string };

/** Compiling a bot or loading its weights may take longer than a decision. */
const START_UP_MILLISECONDS = 60_000;

interface Running {
  readonly worker: Worker;
  /** How many events each seat's instance has been told. */
  readonly told: Map<number, number>;
}

export class BotThread {
  private running: Running | null = null;
  private isClosed = false;
  private seatsGiven = 0;
  /** One decision at a time, so that a time limit measures the bot and not its backlog. */
  private readonly turns = new Queues();

  constructor(
    private readonly actor: string,
    private readonly timeoutSeconds: number,
  ) {}

  async check(): Promise<void> {
    await loadActor(this.actor, PRESETS.tenhou);
  }

  seat({ seed }: Seating): SeatedBot {
    const key = this.seatsGiven++;
    const events: GameEvent[] = [];
    return {
      observe: (event) => void events.push(event),
      decide: (view) => this.turns.run('', () => this.ask({ key, seed, view, events })),
      dispose: () => this.turns.run('', () => this.release(key)),
    };
  }

  async close(): Promise<void> {
    this.isClosed = true;
    await this.running?.worker.terminate();
  }

  /** A thread that hangs or dies is replaced, and its bots are then told their games again. */
  private async ask(question: Question): Promise<Action> {
    const { worker, told } = this.running ?? (await this.start());
    const { key, events } = question;
    worker.postMessage({ ...question, events: events.slice(told.get(key)) } satisfies Request);
    told.set(key, events.length);
    const reply = (await this.nextMessage(worker, 1000 * this.timeoutSeconds)) as Reply;
    if ('fault' in reply) throw new Error(reply.fault);
    return reply.action;
  }

  private release(key: number): void {
    if (this.running?.told.delete(key)) {
      this.running.worker.postMessage({ release: key } satisfies Request);
    }
  }

  private async start(): Promise<Running> {
    if (this.isClosed) throw new Error('the server is stopping');
    const worker = new Worker(require.resolve('./worker'), { workerData: this.actor });
    const running = (this.running = { worker, told: new Map<number, number>() });
    // An error that nobody waits for must not reach the server; 'exit' follows it.
    worker.on('error', () => undefined);
    worker.on('exit', () => {
      if (this.running === running) this.running = null;
    });
    await this.nextMessage(worker, START_UP_MILLISECONDS);
    return running;
  }

  private async nextMessage(worker: Worker, milliseconds: number): Promise<unknown> {
    const stop = new AbortController();
    const timer = setTimeout(
      () => stop.abort(new Error(`no answer within ${milliseconds / 1000} s`)),
      milliseconds,
    );
    const onExit = (): void => stop.abort(new Error('its thread stopped'));
    worker.once('exit', onExit);
    try {
      return ((await once(worker, 'message', { signal: stop.signal })) as unknown[])[0];
    } catch (error) {
      this.running = null;
      void worker.terminate();
      throw stop.signal.reason ?? error;
    } finally {
      clearTimeout(timer);
      worker.off('exit', onExit);
    }
  }
}
