// Cuts a stream into lines, however its packets fall.
import type { Readable, Writable } from 'node:stream';
import split2 from 'split2';
import { BrokenLink, TimedOut, type Link, type Trace } from '../link';

/** In characters, with any blank lines before it. */
const LONGEST_LINE = 1_000_000;
/** With this many lines unread, reading pauses, so a flood takes no memory. */
const MAX_UNREAD = 64;

export abstract class StreamLink implements Link {
  trace: Trace | undefined;
  private readonly unread: string[] = [];
  /** The characters since the last line that was not blank. */
  private blanks = 0;
  private failure: BrokenLink | null = null;
  private wake: (() => void) | null = null;

  constructor(
    private readonly input: Readable,
    private readonly output: Writable,
    private readonly longestLine = LONGEST_LINE,
  ) {
    const lines = split2('\n', (text: string) => this.take(text), { maxLength: longestLine });
    lines.on('error', () => this.refuseLongLine());
    // Written to rather than piped, it gives each line before the stream's end can be heard.
    input.on('data', (bytes: Buffer) => lines.write(bytes));
    input.on('end', () => lines.write('\n'));
  }

  get isBroken(): boolean {
    return this.failure !== null;
  }

  abstract close(manner: 'gently' | 'at once'): Promise<void>;

  send(lines: readonly string[]): void {
    for (const line of lines) this.trace?.('>', line);
    if (lines.length > 0 && this.output.writable) this.output.write(`${lines.join('\n')}\n`);
  }

  receive(seconds: number): Promise<string> {
    return new Promise((resolve, reject) => {
      const expire = (): void => {
        this.wake = null;
        reject(new TimedOut(`no reply within ${seconds} s`));
      };
      const timer = seconds === Infinity ? undefined : setTimeout(expire, 1000 * seconds);
      this.wake = () => {
        if (this.unread.length === 0 && !this.failure) return void this.input.resume();
        clearTimeout(timer);
        this.wake = null;
        if (this.unread.length > 0) resolve(this.unread.shift()!);
        else reject(this.failure);
      };
      this.wake();
    });
  }

  takeUnread(): string[] {
    return this.unread.splice(0);
  }

  /** Lines that have arrived can still be read. Only the first reason is kept. */
  protected fail(failure: BrokenLink): void {
    this.failure ??= failure;
    this.wake?.();
  }

  private take(text: string): void {
    if (this.failure) return;
    if (this.blanks + text.length > this.longestLine) return this.refuseLongLine();
    // This also drops a carriage return and a byte-order mark.
    const line = text.trim();
    this.blanks = line === '' ? this.blanks + text.length + 1 : 0;
    if (line === '') return;
    this.trace?.('<', line);
    if (this.unread.push(line) >= MAX_UNREAD) this.input.pause();
    this.wake?.();
  }

  private refuseLongLine(): void {
    this.input.pause();
    this.fail(new BrokenLink(`a line is longer than ${this.longestLine} characters`));
  }
}
