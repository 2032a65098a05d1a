// What the dialects need of a socket or of a process's pipes.
import { InputError } from '../../game/errors';

/** Lines of text to and from another program. */
export interface Link {
  send(lines: readonly string[]): void;
  /** Rejects with a BrokenLink. `Infinity` waits for ever. */
  receive(seconds: number): Promise<string>;
  /** Takes the lines that have arrived and that nobody has waited for. */
  takeUnread(): string[];
  /** What the program has lately said on its standard error. */
  errorOutput?(): string;
  /** A program that is merely being left gets a moment to end by itself. */
  close(manner: 'gently' | 'at once'): Promise<void>;
}

/** The other program is gone, or its next line can no longer be matched with a question. */
export class BrokenLink extends InputError {}

/** The time ran out. */
export class TimedOut extends BrokenLink {}

/** Hears each line: `>` was sent, `<` was received, and `!` came on standard error. */
export type Trace = (direction: '>' | '<' | '!', line: string) => void;

const LONGEST_EXCERPT = 160;

/** Shows a line in a message. */
export function excerpt(line: string): string {
  return line.length > LONGEST_EXCERPT ? `${line.slice(0, LONGEST_EXCERPT)}…` : line;
}

/** Undefined if the line is not JSON. */
export function parseLine(line: string): unknown {
  try {
    return JSON.parse(line);
  } catch {
    return undefined;
  }
}
