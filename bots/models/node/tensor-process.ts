// A model that stays in its own program. docs/models.md has the protocol.
import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Observer } from '../../../analysis/observers/observer';
import { ACTION_COUNT, type Action } from '../../../game/engine/actions';
import { InputError, messageOf, quote } from '../../../game/errors';
import { BrokenLink, excerpt, parseLine, type Trace } from '../../mjai/link';
import { DEFAULT_TIMEOUT, checkSeconds } from '../../mjai/node/arguments';
import { splitCommand } from '../../mjai/node/process';
import { ProcessLink } from '../../mjai/node/process-link';
import { ModelBot, observerFrom, type Model, type ModelOptions, type Questions } from './model-bot';

/** How to start a `TensorProcess`. */
export interface TensorProcessOptions extends ModelOptions {
  /** Run without a shell. */
  readonly command: string;
  /** Seconds for the answer to a batch. */
  readonly timeout?: number;
  /** Seconds for the program to load its model. */
  readonly startup?: number;
  /** The folder to run it in. */
  readonly cwd?: string;
}

interface Launch {
  readonly words: readonly string[];
  readonly cwd: string;
  readonly timeout: number;
  readonly startup: number;
}

const PROTOCOL_VERSION = 1;
const DEFAULT_STARTUP = 120;
/** A program that has broken down so often in a row is left alone for a while. */
const MAX_FAILURES = 3;
const REST_MILLISECONDS = 60_000;

const show: Trace = (direction, line) => direction === '!' && console.error(line);

class Program implements Model {
  private link: ProcessLink | null = null;
  private failures = { count: 0, last: '', at: 0 };

  constructor(
    private readonly launch: Launch,
    readonly observer: Observer,
  ) {}

  async start(): Promise<ProcessLink> {
    const { words, cwd, startup } = this.launch;
    const link = (this.link = new ProcessLink(words, cwd, show));
    // While we wait for it, a timer keeps this thread alive.
    link.setIdle(true);
    const deadline = performance.now() + 1000 * startup;
    try {
      for (;;) {
        const secondsLeft = Math.ceil((deadline - performance.now()) / 1000);
        if (secondsLeft <= 0) throw new BrokenLink(`no reply within ${startup} s`);
        const line = await link.receive(Math.min(secondsLeft, startup));
        const { type, version } = Object(parseLine(line)) as Record<string, unknown>;
        // A program may print what it likes while it loads.
        if (type !== 'ready') console.error(line);
        else if (version === PROTOCOL_VERSION) return link;
        else throw new BrokenLink(`it speaks version ${quote(version)}, not ${PROTOCOL_VERSION}`);
      }
    } catch (error) {
      throw this.brokenDown(`the program did not get as far as serve(): ${messageOf(error)}`);
    }
  }

  async answer({ observations, masks, legal }: Questions): Promise<Action[]> {
    const { count, last, at } = this.failures;
    if (count >= MAX_FAILURES && performance.now() - at < REST_MILLISECONDS) {
      throw new InputError(`the program keeps failing, so it was not asked; last time: ${last}`);
    }
    const link = this.link ?? (await this.start());
    const rows = legal.length;
    const head = { observations: [rows, ...this.observer.shape], masks: [rows, ACTION_COUNT] };
    link.sendBytes([
      Buffer.from(`${JSON.stringify(head)}\n`),
      new Uint8Array(observations.buffer, observations.byteOffset, observations.byteLength),
      masks,
    ]);
    const line = await link.receive(this.launch.timeout).catch((error) => {
      throw this.brokenDown(messageOf(error));
    });
    const { actions, error } = Object(parseLine(line)) as Record<string, unknown>;
    if (typeof error === 'string') throw new InputError(error);
    if (!Array.isArray(actions) || actions.length !== rows || !actions.every(Number.isInteger)) {
      throw this.brokenDown(`expected ${rows} actions, not ${excerpt(line)}`);
    }
    this.failures.count = 0;
    return actions as Action[];
  }

  /** Ends the program, since its next line could not be matched with a question. */
  private brokenDown(cause: string): InputError {
    const lastWords = this.link?.errorOutput().split('\n').at(-1);
    const last = lastWords ? `${cause}; it last said: ${lastWords}` : cause;
    void this.link?.close('at once');
    this.link = null;
    this.failures = { count: this.failures.count + 1, last, at: performance.now() };
    return new InputError(last);
  }
}

/** Sends batches of observations to one long-lived program, such as Python's `serve`. */
export class TensorProcess extends ModelBot {
  static readonly parameters = ['command', 'observer', 'timeout', 'startup', 'cwd'];

  constructor(options: TensorProcessOptions) {
    const command = options?.command;
    if (typeof command !== 'string' || command.trim() === '') {
      throw new InputError('it needs a command as text, as in TensorProcess(python3 model.py)');
    }
    const launch = {
      words: splitCommand(command),
      cwd: resolve(String(options.cwd ?? '.')),
      timeout: checkSeconds('timeout', options.timeout ?? DEFAULT_TIMEOUT),
      startup: checkSeconds('startup', options.startup ?? DEFAULT_STARTUP),
    };
    super(options, JSON.stringify(launch), async () => {
      if (!statSync(launch.cwd, { throwIfNoEntry: false })?.isDirectory()) {
        throw new InputError(`there is no folder ${quote(options.cwd)}`);
      }
      const program = new Program(launch, await observerFrom(options));
      await program.start();
      return program;
    });
  }
}
