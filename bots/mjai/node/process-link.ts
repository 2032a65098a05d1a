import type { Socket } from 'node:net';
import { LinkError, type TraceListener } from '../link';
import type { ProgramCommand } from './command';
import { spawnTree, type ProcessTree } from './process-tree';
import { StreamLink } from './stream-link';

/** How long a program has to exit after its input is closed. */
const EXIT_GRACE_MS = 1000;
/** How long to read after the exit. A descendant that escaped the kill can hold the pipes open. */
const DRAIN_MS = 200;
const STDERR_TAIL_LENGTH = 600;

/** A link over the standard streams of a new child process. */
export class ProcessLink extends StreamLink {
  private readonly tree: ProcessTree;
  private readonly closed: Promise<void>;
  private stderr = '';

  constructor(command: ProgramCommand, trace?: TraceListener) {
    const tree = spawnTree(command);
    const { child } = tree;
    super(child.stdout, child.stdin);
    this.trace = trace;
    this.tree = tree;

    // A write to a dead process fails, but the exit status makes a better error message.
    child.stdin.on('error', () => undefined);
    child.stderr.setEncoding('utf8').on('data', (text: string) => {
      this.stderr = (this.stderr + text).slice(-STDERR_TAIL_LENGTH);
      for (const line of text.trimEnd().split(/\r?\n/)) this.trace?.('!', line);
    });
    child.on('error', (error) => this.fail(new LinkError(`it did not start: ${error.message}`)));
    child.on('exit', () => {
      for (const pipe of [child.stdout, child.stderr]) {
        setTimeout(() => pipe.destroy(), DRAIN_MS).unref();
      }
    });
    this.closed = new Promise((resolve) =>
      child.on('close', (code, signal) => {
        const how = signal ? `was ended by ${signal}` : `exited with code ${code}`;
        this.fail(new LinkError(`the process ${how}`));
        resolve();
      }),
    );
  }

  /** The bytes are not copied, so they must not change until the program has replied. */
  sendBytes(parts: readonly Uint8Array[]): void {
    const { stdin } = this.tree.child;
    stdin.cork();
    for (const part of parts) stdin.write(part);
    stdin.uncork();
  }

  stderrTail(): string {
    return this.stderr.trim();
  }

  async close(mode: 'graceful' | 'force'): Promise<void> {
    this.setIdle(false);
    // Kill first: on Windows, the descendants cannot be found once the root has exited.
    if (mode === 'force') this.tree.kill();
    this.tree.child.stdin.end();
    const timer = setTimeout(this.tree.kill, EXIT_GRACE_MS);
    await this.closed;
    clearTimeout(timer);
  }

  /** An idle process does not keep this thread's event loop alive. */
  setIdle(isIdle: boolean): void {
    const { child } = this.tree;
    for (const handle of [child, ...([child.stdin, child.stdout, child.stderr] as Socket[])]) {
      if (isIdle) handle.unref();
      else handle.ref();
    }
  }
}
