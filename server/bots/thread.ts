// Runs one bot, for all its seats, off the event loop.
import { Worker } from 'node:worker_threads';
import { THREAD_LIMITS } from '../../arena/run/node/start-thread';
import { isBuiltIn } from '../../bots/built-in';
import type { SeatedBot } from '../../bots/host/actor';
import { loadActor } from '../../bots/host/node/load-actor';
import type { Seating } from '../../bots/riichi-bot';
import type { Action } from '../../game/engine/actions';
import type { GameEvent } from '../../game/engine/events';
import type { SeatView } from '../../game/engine/view';
import { PRESETS } from '../../game/rules/presets';
import { builtPath } from '../built';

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
  isLoaded: boolean;
}

interface Pending {
  readonly question: Question;
  resolve(action: Action): void;
  reject(error: Error): void;
}

/** Enough that the thread seldom waits for a busy event loop. */
const MAX_SENT = 6;

/**
 * The thread answers what it is sent in order. Only the first is timed, so a time limit measures
 * the bot and not its backlog.
 */
export class BotThread {
  private running: Running | null = null;
  private readonly sent: Pending[] = [];
  /** Calls are sent first. A table waits for those, whereas a bot pauses on its turn anyway. */
  private readonly calls: Pending[] = [];
  private readonly turns: Pending[] = [];
  private deadline: NodeJS.Timeout | undefined;
  private isClosed = false;
  private seatsGiven = 0;
  private listens = true;

  constructor(
    private readonly actor: string,
    private readonly timeoutSeconds: number,
  ) {}

  async check(): Promise<void> {
    const { Bot } = await loadActor(this.actor, PRESETS.tenhou);
    // Another's bot may give itself `observe` in its constructor.
    this.listens = !isBuiltIn(Bot) || 'observe' in Bot.prototype;
  }

  seat({ seed }: Seating): SeatedBot {
    const key = this.seatsGiven++;
    const events: GameEvent[] = [];
    return {
      observe: this.listens ? (event) => void events.push(event) : undefined,
      decide: (view) => this.ask({ key, seed, view, events }),
      dispose: () => this.release(key),
    };
  }

  async close(): Promise<void> {
    this.isClosed = true;
    // The matches have closed, so nobody reads these answers.
    this.sent.length = this.calls.length = this.turns.length = 0;
    await this.stop();
  }

  private ask(question: Question): Promise<Action> {
    if (this.isClosed) throw new Error('the server is stopping');
    return new Promise((resolve, reject) => {
      const queue = question.view.table.step === 'turn' ? this.turns : this.calls;
      queue.push({ question, resolve, reject });
      const wasIdle = this.sent.length === 0;
      this.sendMore();
      if (wasIdle) this.timeNextAnswer();
    });
  }

  private sendMore(): void {
    while (this.sent.length < MAX_SENT) {
      const next = this.calls.shift() ?? this.turns.shift();
      if (!next) return;
      this.sent.push(next);
      this.send(next.question);
    }
  }

  private send(question: Question): void {
    const { worker, told } = (this.running ??= this.start());
    const { key, events } = question;
    worker.postMessage({ ...question, events: events.slice(told.get(key)) } satisfies Request);
    told.set(key, events.length);
  }

  private release(key: number): void {
    // The match has closed. A question that was sent now would make its bot anew, for ever.
    for (const queue of [this.calls, this.turns]) {
      const index = queue.findIndex(({ question }) => question.key === key);
      if (index >= 0) queue.splice(index, 1);
    }
    if (this.running?.told.delete(key)) {
      this.running.worker.postMessage({ release: key } satisfies Request);
    }
  }

  private start(): Running {
    const worker = new Worker(builtPath('server/bots/worker.js'), {
      workerData: this.actor,
      resourceLimits: THREAD_LIMITS,
    });
    const running = { worker, told: new Map<number, number>(), isLoaded: false };
    worker.on('message', (reply: Reply | 'loaded') => {
      if (this.running !== running) return;
      if (reply === 'loaded') running.isLoaded = true;
      else if ('fault' in reply) this.sent.shift()?.reject(new Error(reply.fault));
      else this.sent.shift()?.resolve(reply.action);
      this.sendMore();
      this.timeNextAnswer();
    });
    worker.on('error', (error: Error) => this.running === running && this.replace(error));
    worker.on(
      'exit',
      () => this.running === running && this.replace(new Error('its thread stopped')),
    );
    return running;
  }

  private async stop(): Promise<void> {
    const { running } = this;
    this.running = null;
    clearTimeout(this.deadline);
    await running?.worker.terminate();
  }

  /** Fails the question that the thread hung or died on. A new thread gets the rest, and their games. */
  private replace(error: Error): void {
    void this.stop();
    this.sent.shift()?.reject(error);
    for (const { question } of this.sent) this.send(question);
    this.sendMore();
    this.timeNextAnswer();
  }

  private timeNextAnswer(): void {
    clearTimeout(this.deadline);
    if (this.sent.length === 0) return;
    const milliseconds = this.running?.isLoaded
      ? 1000 * this.timeoutSeconds
      : START_UP_MILLISECONDS;
    const giveUp = (): void => this.replace(new Error(`no answer within ${milliseconds / 1000} s`));
    this.deadline = setTimeout(giveUp, milliseconds);
  }
}
