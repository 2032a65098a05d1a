// The bases of all links: a bounded buffer of received lines, and one that a stream fills.
import type { Readable, Writable } from 'node:stream';
import split2 from 'split2';
import type { InputError } from '../../../game/errors';
import { LinkError, LinkTimeoutError, type Link, type TraceListener } from '../link';

/** In characters, including any blank lines that precede the line. */
export const MAX_LINE_LENGTH = 1_000_000;
/** Reading pauses at this many unread lines, so that a flood of input cannot exhaust memory. */
const MAX_UNREAD_LINES = 64;

export abstract class BufferedLink implements Link {
  trace: TraceListener | undefined;
  /** How many replies the peer owes. A host that limits its rate counts them down. */
  repliesExpected = 0;
  private readonly unread: string[] = [];
  private failure: InputError | null = null;
  /** Settles the pending `receive`, if there is a line or a failure to settle it with. */
  private wake: (() => void) | null = null;

  constructor(protected readonly input: { pause(): unknown; resume(): unknown }) {}

  get isBroken(): boolean {
    return this.failure !== null;
  }

  abstract close(mode: 'graceful' | 'force'): Promise<void>;
  protected abstract write(lines: readonly string[]): void;

  send(lines: readonly string[]): void {
    for (const line of lines) this.trace?.('>', line);
    if (lines.length > 0) this.write(lines);
  }

  receive(seconds: number): Promise<string> {
    return new Promise((resolve, reject) => {
      const expire = (): void => {
        this.wake = null;
        reject(new LinkTimeoutError(`no reply within ${Number(seconds.toFixed(3))} s`));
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

  expectReply(): void {
    this.repliesExpected++;
  }

  takeUnread(): string[] {
    return this.unread.splice(0);
  }

  /** Marks the link as broken. Buffered lines can still be read. Only the first error is kept. */
  protected fail(failure: InputError): void {
    this.failure ??= failure;
    this.wake?.();
  }

  protected push(line: string): void {
    if (this.failure) return;
    this.trace?.('<', line);
    if (this.unread.push(line) >= MAX_UNREAD_LINES) this.input.pause();
    this.wake?.();
  }
}

export abstract class StreamLink extends BufferedLink {
  /** The total length of the blank lines since the last non-blank one. */
  private blankLength = 0;

  constructor(
    input: Readable,
    private readonly output: Writable,
    private readonly maxLineLength = MAX_LINE_LENGTH,
  ) {
    super(input);
    const lines = split2('\n', (text: string) => this.onLine(text), { maxLength: maxLineLength });
    lines.on('error', () => this.failOnLongLine());
    // Unlike `pipe`, a direct write emits every line before the input's `close` event is handled.
    input.on('data', (bytes: Buffer) => lines.write(bytes));
    input.on('end', () => lines.write('\n'));
  }

  protected write(lines: readonly string[]): void {
    if (this.output.writable) this.output.write(`${lines.join('\n')}\n`);
  }

  private onLine(text: string): void {
    if (this.isBroken) return;
    if (this.blankLength + text.length > this.maxLineLength) return this.failOnLongLine();
    // This also drops a carriage return and a byte-order mark.
    const line = text.trim();
    this.blankLength = line === '' ? this.blankLength + text.length + 1 : 0;
    if (line !== '') this.push(line);
  }

  private failOnLongLine(): void {
    this.input.pause();
    this.fail(new LinkError(`a line is longer than ${this.maxLineLength} characters`));
  }
}
