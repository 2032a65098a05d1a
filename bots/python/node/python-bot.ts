// The actor `FILE.py`. Each thread runs one Python process for a file, which holds the bots of all
// its seats and games. The decisions that are pending together travel in one message.
import { statSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import type { Action } from '../../../game/engine/actions';
import type { GameEvent } from '../../../game/engine/events';
import type { SeatView } from '../../../game/engine/view';
import { InputError, messageOf } from '../../../game/errors';
import type { Rules } from '../../../game/rules/options';
import { BotStoppedError, cacheUnlessFailed, toInputError } from '../../errors';
import { onShutdown } from '../../host/node/shutdown';
import type { TimeLimit } from '../../host/node/time-limit';
import { whileLoading } from '../../host/node/watchdog';
import { LinkSupervisor, LinkTimeoutError } from '../../mjai/link';
import {
  RiichiBot,
  actionOfAnswer,
  type Answer,
  type BotClass,
  type ReasonsListener,
  type SeatContext,
} from '../../riichi-bot';
import { encodeViews } from '../view-codec';
import {
  PythonProcess,
  formatFailure,
  toError,
  type ClassFacts,
  type PythonFailure,
} from './python-process';
import { encodeBulk } from './queries';

/** How long a process that keeps failing is left stopped, by a host that does not stop itself. */
const COOLDOWN_MS = 60_000;

type Arguments = Readonly<Record<string, unknown>>;

/** One seat's bot in one game. Python constructs it when it is first needed. */
interface Instance extends SeatContext {
  readonly id: number;
  readonly arguments: Arguments;
  readonly limit: TimeLimit;
  /** All of them, since a restarted process receives them again. */
  readonly events: GameEvent[];
  /** The process that has constructed it, and the number of events that it has received. */
  process: PythonProcess | null;
  eventsSent: number;
}

/** A decision or, without a view, the end of a game. */
interface Call {
  readonly instance: Instance;
  readonly view: SeatView | null;
  readonly onReasons: ReasonsListener | undefined;
  readonly resolve: (action: Action) => void;
  readonly reject: (error: unknown) => void;
}

interface BatchReply {
  /** One for each view. */
  readonly answers: readonly (Answer | { readonly failure: PythonFailure })[];
  /** The failures of `observe` and `dispose`, by instance. */
  readonly failures: readonly [id: number, failure: PythonFailure][];
  /** The bulk helpers that the bot has used lately, which are sent with the next views. */
  readonly helpers: readonly string[];
}

class PythonFile {
  facts!: ClassFacts;
  /** Instances that Python can forget, since they need no last call. */
  readonly released: number[] = [];
  private readonly pending: Call[] = [];
  private isFlushing = false;
  private helpers: readonly string[] = [];
  /** The rules that the process has received last. */
  private sent: { readonly process: PythonProcess; readonly rules: Rules } | undefined;
  /** The arguments with which `load` has been called, and must be called after a restart. */
  private readonly loaded: Arguments[] = [];
  private readonly supervisor = new LinkSupervisor({
    open: () => this.start(),
    // It has already been forwarded to this process's standard error.
    formatStderr: () => '',
    cooldownMs: COOLDOWN_MS,
  });
  private lastRequest: Promise<unknown> = Promise.resolve();

  constructor(private readonly path: string) {
    onShutdown(async () => this.supervisor.session?.link.close('graceful'));
  }

  /** Runs requests one at a time, on a process that has imported the file. */
  run<Result>(request: (process: PythonProcess) => Promise<Result>): Promise<Result> {
    const result = this.lastRequest.then(() => this.supervisor.run(request));
    this.lastRequest = result.catch(() => undefined);
    return result;
  }

  async load(args: Arguments, rules: Rules | undefined): Promise<void> {
    await this.run((process) => process.load({ type: 'load', arguments: args, rules }));
    this.loaded.push({ arguments: args, rules });
  }

  enqueue(call: Call): void {
    this.pending.push(call);
    if (this.isFlushing) return;
    this.isFlushing = true;
    // By the next turn of the event loop, every unblocked game has reached a decision.
    setImmediate(() => void this.flush());
  }

  private async start(): Promise<PythonProcess> {
    const process = new PythonProcess();
    try {
      this.facts = await process.load({ type: 'import', path: resolve(this.path) });
      for (const request of this.loaded) await process.load({ type: 'load', ...request });
      return process;
    } catch (error) {
      await process.link.close('force');
      throw error;
    }
  }

  private async flush(): Promise<void> {
    const { pending } = this;
    const { rules } = pending[0].instance;
    const others = pending.findIndex(({ instance }) => instance.rules !== rules);
    const calls = pending.splice(0, others < 0 ? pending.length : others);
    try {
      await this.run((process) => this.exchange(process, calls, rules));
    } catch (error) {
      const cause = messageOf(error);
      const message = cause.includes(basename(this.path)) ? cause : `${this.path}: ${cause}`;
      for (const { reject } of calls) reject(new BotStoppedError(message));
    }
    this.isFlushing = pending.length > 0;
    if (this.isFlushing) setImmediate(() => void this.flush());
  }

  private async exchange(process: PythonProcess, calls: Call[], rules: Rules): Promise<void> {
    const decisions = calls.filter(({ view }) => view);
    const views = decisions.map(({ view }) => view!);
    const [create, events]: unknown[][] = [[], []];
    let seconds = 0;
    for (const { instance } of calls) {
      const { id, limit } = instance;
      seconds = Math.max(seconds, limit.seconds);
      if (instance.process !== process) {
        create.push([id, instance.arguments, instance.seat, instance.seed]);
        [instance.process, instance.eventsSent] = [process, 0];
      }
      if (instance.eventsSent < instance.events.length) {
        events.push([id, instance.events.slice(instance.eventsSent)]);
        instance.eventsSent = instance.events.length;
      }
    }
    const endings = calls.filter(({ view }) => !view);
    const header = {
      type: 'decide',
      rules: this.sent?.process === process && this.sent.rules === rules ? undefined : rules,
      seconds,
      create,
      events,
      decide: decisions.map(({ instance }) => instance.id),
      release: [...this.released.splice(0), ...endings.map(({ instance }) => instance.id)],
      explains: decisions.some(({ onReasons }) => onReasons),
      isTimeoutFatal: calls.some(({ instance }) => instance.limit.isFatal),
      helpers: this.helpers,
    };
    this.sent = { process, rules };
    const blocks = [encodeViews(views), ...this.helpers.map((name) => encodeBulk(name, views))];
    const reply = await process.request<BatchReply | { readonly timeout: PythonFailure }>(
      header,
      blocks,
      seconds,
      views,
    );
    if ('timeout' in reply) {
      const limit = seconds === this.facts.timeout ? "the class's timeout" : 'the decision timeout';
      throw new LinkTimeoutError(`${formatFailure(reply.timeout)}; raise ${limit} to allow more`);
    }
    this.helpers = reply.helpers;
    for (const [id, failure] of reply.failures) {
      calls.find(({ instance }) => instance.id === id)?.instance.onFault?.(formatFailure(failure));
    }
    decisions.forEach((call, row) => settle(call, reply.answers[row]));
    for (const { resolve } of endings) resolve(0);
  }
}

function settle({ resolve, reject, onReasons }: Call, answer: BatchReply['answers'][number]): void {
  if (typeof answer === 'object' && 'failure' in answer) return reject(toError(answer.failure));
  try {
    resolve(actionOfAnswer(answer, onReasons));
  } catch (error) {
    reject(error);
  }
}

let nextInstanceId = 0;

function createBotClass(file: PythonFile): BotClass {
  const { parameters, defaults, integers, observes, disposes, timeout } = file.facts;
  const argumentsIn = (options: Arguments): Arguments =>
    Object.fromEntries(parameters.map((name) => [name, options[name]]));

  return class PythonBot extends RiichiBot {
    static readonly parameters = parameters;
    static readonly defaults = defaults;
    static readonly ranges = Object.fromEntries(integers.map((name) => [name, { isWhole: true }]));
    static readonly readsOnly = true;
    static readonly timesItself = true;

    static load(options: Arguments, rules?: Rules): Promise<void> {
      return file.load(argumentsIn(options), rules);
    }

    private readonly instance: Instance;

    constructor(options: SeatContext & Arguments & { readonly timeLimit?: TimeLimit }) {
      super(options);
      const { rules, seed, seat, onFault, timeLimit } = options;
      const events: GameEvent[] = [];
      this.instance = {
        id: nextInstanceId++,
        rules,
        seed,
        seat,
        onFault,
        arguments: argumentsIn(options),
        limit: timeLimit ?? { seconds: timeout, isFatal: true },
        events,
        process: null,
        eventsSent: 0,
      };
      if (observes) this.observe = (event) => void events.push(event);
    }

    choose(view: SeatView): Promise<Action> {
      return this.decide(view);
    }

    /** Unlike `choose`, this knows whether the host wants an explanation. */
    override decide(view: SeatView | null, onReasons?: ReasonsListener): Promise<Action> {
      const { instance } = this;
      return new Promise((resolve, reject) =>
        file.enqueue({ instance, view, onReasons, resolve, reject }),
      );
    }

    override async dispose(): Promise<void> {
      const { id, process, events } = this.instance;
      // After a crash there is nothing left to dispose of.
      if (process ? process.link.isBroken : events.length === 0) return;
      if (observes || disposes) await this.decide(null);
      else file.released.push(id);
    }
  };
}

/** This thread's classes, by the file's absolute path. */
const classes = new Map<string, Promise<BotClass>>();

/** Imports the file in a new process, unless this thread has done so already. */
export function loadPythonBot(path: string): Promise<BotClass> {
  return cacheUnlessFailed(classes, resolve(path), async () => {
    if (!statSync(path, { throwIfNoEntry: false })) throw new InputError(`${path}: no such file`);
    const file = new PythonFile(path);
    try {
      await whileLoading(path, () => file.run(async () => undefined));
    } catch (error) {
      throw toInputError(error, `${path} failed to load: ${messageOf(error)}`);
    }
    return createBotClass(file);
  });
}
