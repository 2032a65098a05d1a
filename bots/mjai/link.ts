// A line-based connection to another program, and the supervisor that reopens it after a failure.
import { InputError, messageOf } from '../../game/errors';
import { toInputError } from '../errors';

/** Sends and receives lines of text, over a socket or a child process's pipes. */
export interface Link {
  send(lines: readonly string[]): void;
  /** Rejects with a LinkError. A timeout of `Infinity` waits indefinitely. */
  receive(timeoutSeconds: number): Promise<string>;
  /** Removes and returns the lines that have arrived but have not been read. */
  takeUnread(): string[];
  /** Announces that the peer may send one more line, for a link that limits its rate. */
  expectReply?(): void;
  /** The most recent output on the program's standard error. */
  stderrTail?(): string;
  /** A graceful close gives the program a moment to exit before it is killed. */
  close(mode: 'graceful' | 'force'): Promise<void>;
}

export interface Timeouts {
  /** Seconds to wait for a reply. */
  readonly timeout: number;
  /** The part of `timeout` that is a time bank. */
  readonly bank?: number;
  /** Additional seconds to wait for a process's first reply. */
  readonly startup: number;
}

/** The link is unusable: the program is gone, or its replies no longer match the requests. */
export class LinkError extends InputError {}

export class LinkTimeoutError extends LinkError {}

/** Nothing answers at the host's address. */
export class UnreachableError extends LinkError {}

/** Called with each line: `>` was sent, `<` was received, and `!` came on standard error. */
export type TraceListener = (direction: '>' | '<' | '!', line: string) => void;

const MAX_EXCERPT_LENGTH = 160;

/** Truncates a line for an error message. */
export function excerpt(line: string): string {
  return line.length > MAX_EXCERPT_LENGTH ? `${line.slice(0, MAX_EXCERPT_LENGTH)}…` : line;
}

/** Returns undefined if the line is not JSON. */
export function tryParseJson(line: string): unknown {
  try {
    return JSON.parse(line);
  } catch {
    return undefined;
  }
}

/** After this many link errors in a row, restarts are suspended. */
const MAX_FAILURES = 3;

interface SupervisorOptions<Session> {
  /** Starts the program or connects to it. */
  open(isRestart: boolean): Session | Promise<Session>;
  /** Formats the program's standard error, which is appended to the message of any failure. */
  formatStderr(tail: string): string;
  /** How long restarts stay suspended. By default, until `allowRetry` is called. */
  readonly cooldownMs?: number;
  /** After this many timeouts in a row, the program is never restarted. */
  readonly maxTimeouts?: number;
}

/** Opens a link on demand, reopens it after a LinkError, and gives up if it keeps failing. */
export class LinkSupervisor<Session extends { readonly link: Link }> {
  /** Null before the first request, and after a LinkError. */
  session: Session | null = null;
  private failures = 0;
  private timeouts = 0;
  private lastFailure = { message: '', time: 0 };

  constructor(private readonly options: SupervisorOptions<Session>) {}

  /** Runs one request, and rejects with an InputError if it fails. The request is not retried. */
  async run<Result>(request: (session: Session) => Promise<Result>): Promise<Result> {
    const { cooldownMs = Infinity, maxTimeouts = Infinity } = this.options;
    const { message, time } = this.lastFailure;
    const isSuspended = this.failures >= MAX_FAILURES && performance.now() - time < cooldownMs;
    if (isSuspended || this.timeouts >= maxTimeouts) {
      throw new InputError(`the program keeps failing, so it was not asked; last time: ${message}`);
    }
    try {
      const result = await request((this.session ??= await this.options.open(this.failures > 0)));
      this.failures = this.timeouts = 0;
      return result;
    } catch (error) {
      const link = this.session?.link;
      if (error instanceof LinkError) {
        this.failures++;
        this.timeouts = error instanceof LinkTimeoutError ? this.timeouts + 1 : 0;
        this.lastFailure = { message: error.message, time: performance.now() };
        this.session = null;
        await link?.close('force');
      }
      const stderr = link?.stderrTail?.();
      const suffix = stderr ? this.options.formatStderr(stderr) : '';
      throw toInputError(error, messageOf(error) + suffix);
    }
  }

  /** Allows one more attempt, if restarts are suspended. */
  allowRetry(): void {
    this.failures = Math.min(this.failures, MAX_FAILURES - 1);
  }
}
