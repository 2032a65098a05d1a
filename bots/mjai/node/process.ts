import { InputError, quote } from '../../../game/errors';
import { MjaiAdapter } from '../adapter';
import { PIPE_DIALECTS, type PipeDialect } from '../dialects';
import type { Link, Trace } from '../link';
import { DEFAULT_TIMEOUT, checkSeconds, traceFor, withSeat, type MjaiOptions } from './arguments';
import { checkProgram, splitCommand } from './command';
import { ProcessLink } from './process-link';

export interface MjaiProcessOptions extends MjaiOptions {
  /** Run without a shell. `{seat}` is replaced by the seat's number. */
  readonly command: string;
  readonly dialect?: PipeDialect;
  readonly cwd?: string;
}

/** As on mjai.app. */
const DEFAULT_STARTUP = 20;

/** An mjai program on pipes. Each game has a process of its own. */
export class MjaiProcess extends MjaiAdapter {
  static readonly parameters = ['command', 'dialect', 'timeout', 'startup', 'cwd', 'log'];

  readonly #words: string[];
  readonly #cwd: string | undefined;
  readonly #trace: Trace | undefined;

  constructor(options: MjaiProcessOptions) {
    const { command = '', dialect = 'mortal', cwd } = options ?? {};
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
    this.#cwd = cwd === undefined ? cwd : String(cwd);
    this.#trace = traceFor(options);
  }

  preflight(): void {
    checkProgram(this.#words[0], this.#cwd);
  }

  protected connect(): Link {
    return new ProcessLink(this.#words, this.#cwd, this.#trace);
  }
}
