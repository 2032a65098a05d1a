import { statSync } from 'node:fs';
import { basename, delimiter, resolve } from 'node:path';
import which from 'which';
import { InputError, quote } from '../../../game/errors';
import { MjaiAdapter } from '../adapter';
import { PIPE_DIALECTS, type PipeDialect } from '../dialects';
import type { Link, Trace } from '../link';
import {
  DEFAULT_TIMEOUT,
  checkSeconds,
  checkStyle,
  traceFor,
  withSeat,
  type MjaiOptions,
} from './arguments';
import { ProcessLink } from './process-link';

/** How to start an `MjaiProcess`, and how it speaks. */
export interface MjaiProcessOptions extends MjaiOptions {
  /** Run without a shell. `{seat}` is replaced by the seat's number. */
  readonly command: string;
  /** By default `mortal`. */
  readonly dialect?: PipeDialect;
  /** The folder to run it in. */
  readonly cwd?: string;
  /** Keeps the process for later games, so that it loads its model only once. */
  readonly reuse?: boolean;
}

/** As on mjai.app. */
const DEFAULT_STARTUP = 20;

/** Splits at spaces outside quotes. Unlike a shell, it leaves `\`, `$` and `|` alone, for paths. */
export function splitCommand(command: string): string[] {
  const QUOTED = /"([^"]*)"|'([^']*)'/g;
  if (/["']/.test(command.replace(QUOTED, ''))) {
    throw new InputError(`a quote is never closed in ${quote(command)}`);
  }
  const words = command.match(/(?:"[^"]*"|'[^']*'|[^\s"'])+/g) ?? [];
  return words.map((word) => word.replace(QUOTED, '$1$2'));
}

/** The processes that wait for another game, by how they were started. */
const idleLinks = new Map<string, ProcessLink[]>();

/** An mjai program on pipes. Unless it is reused, each game has a process of its own. */
export class MjaiProcess extends MjaiAdapter {
  static readonly parameters = [
    'command',
    'dialect',
    'timeout',
    'startup',
    'cwd',
    'log',
    'style',
    'reuse',
  ];

  readonly #words: string[];
  readonly #cwd: string;
  readonly #trace: Trace | undefined;
  /** Null if the process is not reused. */
  readonly #idle: ProcessLink[] | null = null;
  /** Seconds for the reply to `end_game`, in the dialect that has one. */
  readonly #lastReplySeconds: number | null;

  constructor(options: MjaiProcessOptions) {
    const { command = '', dialect = 'mortal', cwd = '.', reuse = false } = options ?? {};
    if (typeof command !== 'string' || command.trim() === '') {
      throw new InputError('it needs a command as text, as in MjaiProcess(python3 bot.py {seat})');
    }
    if (!Object.hasOwn(PIPE_DIALECTS, dialect)) {
      const names = Object.keys(PIPE_DIALECTS).join(', ');
      throw new InputError(`there is no dialect ${quote(dialect)}; the dialects are ${names}`);
    }
    if (typeof reuse !== 'boolean') {
      throw new InputError(`reuse is true or false, not ${quote(reuse)}`);
    }
    const timeout = checkSeconds('timeout', options.timeout ?? DEFAULT_TIMEOUT);
    super(options, {
      Dialect: PIPE_DIALECTS[dialect],
      style: checkStyle(options.style),
      timeout,
      startup: checkSeconds('startup', options.startup ?? DEFAULT_STARTUP),
    });
    this.#words = splitCommand(withSeat(command, options));
    this.#cwd = String(cwd);
    this.#trace = traceFor(options);
    this.#lastReplySeconds = dialect === 'batch' ? timeout : null;
    if (!reuse) return;
    const key = JSON.stringify([this.#words, resolve(this.#cwd), dialect]);
    this.#idle = idleLinks.get(key) ?? [];
    idleLinks.set(key, this.#idle);
  }

  /** Makes a mistyped command one error at the start, and not a fault at every decision. */
  preflight(): void {
    const [program] = this.#words;
    if (!statSync(this.#cwd, { throwIfNoEntry: false })?.isDirectory()) {
      throw new InputError(`there is no folder ${quote(this.#cwd)}`);
    }
    // A relative path starts in that folder, and on Windows so does the search for a bare name.
    const folders = (process.env.PATH ?? '').split(delimiter);
    if (process.platform === 'win32') folders.push('.');
    const path = folders.map((folder) => resolve(this.#cwd, folder)).join(delimiter);
    const name = basename(program) === program ? program : resolve(this.#cwd, program);
    if (!which.sync(name, { path, nothrow: true })) {
      throw new InputError(`there is no program ${quote(program)} that can be run`);
    }
  }

  protected connect(): Link {
    const link = this.#idle?.pop();
    if (!link) return new ProcessLink(this.#words, this.#cwd, this.#trace);
    if (link.isBroken) return this.connect();
    link.trace = this.#trace;
    link.setIdle(false);
    link.takeUnread();
    return link;
  }

  protected override async release(link: ProcessLink, isOver: boolean): Promise<void> {
    if (!this.#idle || !isOver) return link.close('gently');
    try {
      if (this.#lastReplySeconds !== null) await link.receive(this.#lastReplySeconds);
    } catch {
      return link.close('at once');
    }
    link.setIdle(true);
    this.#idle.push(link);
  }
}
