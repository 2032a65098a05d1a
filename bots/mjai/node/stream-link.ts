// Cuts a stream into lines, however its packets fall.
import type { Readable, Writable } from 'node:stream';
import { BrokenLink, Silence, type Link, type Trace } from '../link';

/** In characters, with any blank lines before it. */
const LONGEST_LINE = 1_000_000;
/** With this many lines unread, reading pauses, so a flood takes no memory. */
const MOST_UNREAD = 64;

export abstract class StreamLink implements Link {
  trace: Trace | undefined;
  private readonly unread: string[] = [];
  private partial = '';
  private blanks = 0;
  private failure: BrokenLink | null = null;
  private wake: (() => void) | null = null;

  constructor(
    private readonly input: Readable,
    private readonly output: Writable,
    private readonly longestLine = LONGEST_LINE,
  ) {
    input.setEncoding('utf8');
    input.on('data', (text: string) => this.take(text));
    // The last line may lack its newline.
    input.on('end', () => this.take('\n'));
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
        reject(new Silence(`no reply within ${seconds} s`));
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
    const { longestLine, trace } = this;
    const pieces = text.split('\n');
    for (const [index, piece] of pieces.entries()) {
      this.partial += piece;
      if (this.blanks + this.partial.length > longestLine) {
        this.input.pause();
        return this.fail(new BrokenLink(`a line is longer than ${longestLine} characters`));
      }
      if (index === pieces.length - 1) break;
      // This also drops a carriage return and a byte-order mark.
      const line = this.partial.trim();
      this.blanks = line === '' ? this.blanks + this.partial.length + 1 : 0;
      this.partial = '';
      if (line === '') continue;
      trace?.('<', line);
      this.unread.push(line);
    }
    if (this.unread.length >= MOST_UNREAD) this.input.pause();
    this.wake?.();
  }
}
