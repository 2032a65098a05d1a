import { statSync } from 'node:fs';
import { basename, delimiter, resolve } from 'node:path';
import which from 'which';
import { InputError, quote } from '../../../game/errors';
import { MjaiAdapter } from '../adapter';
import { PIPE_DIALECTS, type PipeDialect } from '../dialects';
import type { Link, Trace } from '../link';
import { DEFAULT_TIMEOUT, checkSeconds, traceFor, withSeat, type MjaiOptions } from './arguments';
import { ProcessLink } from './process-link';

/** How to start an `MjaiProcess`, and how it speaks. */
export interface MjaiProcessOptions extends MjaiOptions {
  /** Run without a shell. `{seat}` is replaced by the seat's number. */
  readonly command: string;
  /** By default `mortal`. */
  readonly dialect?: PipeDialect;
  /** The folder to run it in. */
  readonly cwd?: string;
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

/** An mjai program on pipes. Each game has a process of its own. */
export class MjaiProcess extends MjaiAdapter {
  static readonly parameters = ['command', 'dialect', 'timeout', 'startup', 'cwd', 'log'];

  readonly #words: string[];
  readonly #cwd: string;
  readonly #trace: Trace | undefined;

  constructor(options: MjaiProcessOptions) {
    const { command = '', dialect = 'mortal', cwd = '.' } = options ?? {};
    if (typeof command !== 'string' || command.trim() === '') {
      throw new InputError('it needs a command as text, as in MjaiProcess(python3 bot.py {seat})');
    }
    if (!Object.hasOwn(PIPE_DIALECTS, dialect)) {
      const names = Object.keys(PIPE_DIALECTS).join(', ');
      throw new InputError(`there is no dialect ${quote(dialect)}; the dialects are ${names}`);
    }
    super(options, {
      Dialect: PIPE_DIALECTS[dialect],
      timeout: checkSeconds('timeout', options.timeout ?? DEFAULT_TIMEOUT),
      startup: checkSeconds('startup', options.startup ?? DEFAULT_STARTUP),
    });
    this.#words = splitCommand(withSeat(command, options));
    this.#cwd = String(cwd);
    this.#trace = traceFor(options);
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
    return new ProcessLink(this.#words, this.#cwd, this.#trace);
  }
}
