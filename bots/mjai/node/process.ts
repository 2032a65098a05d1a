import { resolve } from 'node:path';
import { InputError, quote } from '../../../game/errors';
import { checkBotOptions } from '../../riichi-bot';
import { MjaiAdapter } from '../adapter';
import { PIPE_DIALECTS, type PipeDialect } from '../dialects';
import type { Link, TraceListener } from '../link';
import {
  checkChoice,
  checkCommand,
  createTrace,
  resolveStyle,
  resolveTimeouts,
  substituteSeat,
  type MjaiOptions,
} from './options';
import { checkRunnable, parseCommand, ProcessLink, type ProgramCommand } from './process-link';

/** The options of `MjaiProcess`: the command to run, its dialect and its time limits. */
export interface MjaiProcessOptions extends MjaiOptions {
  /** The command line, which is run without a shell. `{seat}` is replaced by the seat number. */
  readonly command: string;
  /** By default `mortal`. */
  readonly dialect?: PipeDialect;
  /** The program's working directory. */
  readonly cwd?: string;
  /** Keeps the process for later games, so that it loads its model only once. */
  readonly reuse?: boolean;
}

/** The same limit as on mjai.app. */
const DEFAULT_STARTUP_SECONDS = 20;

/** Idle processes that `reuse` keeps between games, by command and dialect. */
const pools = new Map<string, ProcessLink[]>();

/** A bot that runs an mjai program as a child process: one for each game, unless `reuse` is set. */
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

  readonly #command: ProgramCommand;
  readonly #trace: TraceListener | undefined;
  /** Null if the process is not reused. */
  readonly #pool: ProcessLink[] | null = null;
  /** Seconds to wait for the reply to `end_game`. Null if the dialect has no such reply. */
  readonly #endGameTimeout: number | null;

  constructor(options: MjaiProcessOptions) {
    const command = checkCommand(options?.command, 'MjaiProcess(python3 bot.py {seat})');
    if (new.target === MjaiProcess) checkBotOptions(MjaiProcess, options);
    const { dialect = 'mortal', cwd, reuse = false } = options;
    checkChoice('dialect', dialect, Object.keys(PIPE_DIALECTS));
    if (typeof reuse !== 'boolean') {
      throw new InputError(`reuse is true or false, not ${quote(reuse)}`);
    }
    const timeouts = resolveTimeouts(options, DEFAULT_STARTUP_SECONDS);
    super(options, { Dialect: PIPE_DIALECTS[dialect], style: resolveStyle(options), ...timeouts });
    this.#command = parseCommand(substituteSeat(command, options), cwd);
    this.#trace = createTrace(options);
    this.#endGameTimeout = dialect === 'batch' ? timeouts.timeout : null;
    if (!reuse) return;
    const key = JSON.stringify([
      this.#command.argv,
      resolve(this.#command.cwd),
      dialect,
      !this.#trace,
    ]);
    this.#pool = pools.get(key) ?? [];
    pools.set(key, this.#pool);
  }

  /** Checks that the working directory and the program exist. */
  preflight(): void {
    checkRunnable(this.#command);
  }

  protected connect(): Link {
    const link = this.#pool?.pop();
    if (!link) return new ProcessLink(this.#command, this.#trace);
    if (link.isBroken) return this.connect();
    link.trace = this.#trace;
    link.setIdle(false);
    link.takeUnread();
    return link;
  }

  protected override async release(link: ProcessLink, isOver: boolean): Promise<void> {
    if (!this.#pool || !isOver) return link.close('graceful');
    try {
      if (this.#endGameTimeout !== null) await link.receive(this.#endGameTimeout);
    } catch {
      return link.close('force');
    }
    link.setIdle(true);
    this.#pool.push(link);
  }
}
