import { spawn, type ChildProcessWithoutNullStreams } from 'node:child_process';
import type { Socket } from 'node:net';
import { BrokenLink, type Trace } from '../link';
import { HAS_GROUPS, spawnGuarded } from './reaper';
import { StreamLink } from './stream-link';

/** For a program to end by itself once its input has. */
const EXIT_MILLISECONDS = 1000;
/** For its last output to arrive. Only a child that has left its group holds the pipes longer. */
const DRAIN_MILLISECONDS = 200;
const KEPT_ERROR_CHARACTERS = 600;

/** A child process, which is started without a shell. */
export class ProcessLink extends StreamLink {
  private readonly child: ChildProcessWithoutNullStreams;
  private readonly kill: () => void;
  private readonly closed: Promise<void>;
  private errors = '';

  constructor([program, ...args]: readonly string[], cwd: string, trace?: Trace) {
    // mjai.app runs `python -u`, so its bots do not flush their replies.
    const env = { PYTHONUNBUFFERED: '1', ...process.env };
    const { child, kill } = spawnGuarded(() =>
      spawn(program, args, { cwd, env, detached: HAS_GROUPS, windowsHide: true }),
    );
    super(child.stdout, child.stdin);
    this.trace = trace;
    this.child = child;
    this.kill = kill;

    // Writing to a dead process fails, but its exit says more.
    child.stdin.on('error', () => undefined);
    child.stderr.setEncoding('utf8').on('data', (text: string) => {
      this.errors = (this.errors + text).slice(-KEPT_ERROR_CHARACTERS);
      for (const line of text.trimEnd().split('\n')) this.trace?.('!', line);
    });
    child.on('error', (error) => this.fail(new BrokenLink(`it did not start: ${error.message}`)));
    child.on('exit', () => {
      kill();
      setTimeout(() => this.dropPipes(), DRAIN_MILLISECONDS).unref();
    });
    this.closed = new Promise((resolve) =>
      child.on('close', (code, signal) => {
        const how = signal ? `was ended by ${signal}` : `exited with code ${code}`;
        this.fail(new BrokenLink(`the process ${how}`));
        resolve();
      }),
    );
  }

  /** The bytes must stay as they are until the program has answered. */
  sendBytes(parts: readonly Uint8Array[]): void {
    const { stdin } = this.child;
    stdin.cork();
    for (const part of parts) stdin.write(part);
    stdin.uncork();
  }

  errorOutput(): string {
    return this.errors.trim();
  }

  async close(manner: 'gently' | 'at once'): Promise<void> {
    this.child.stdin.end();
    const timer = setTimeout(this.kill, manner === 'gently' ? EXIT_MILLISECONDS : 0);
    await this.closed;
    clearTimeout(timer);
  }

  /** A process that waits for its next game does not keep ours from ending. */
  setIdle(isIdle: boolean): void {
    const { child } = this;
    for (const handle of [child, ...([child.stdin, child.stdout, child.stderr] as Socket[])]) {
      if (isIdle) handle.unref();
      else handle.ref();
    }
  }

  private dropPipes(): void {
    this.child.stdout.destroy();
    this.child.stderr.destroy();
  }
}
