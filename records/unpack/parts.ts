// Cuts a file of many games, between games, into texts that are no larger than one game may be.
import { createScanner } from 'jsonc-parser';
import { decodeText } from '../decode';
import { MAX_FILE_BYTES, tooLargeError } from '../limits';
import { joined, type ByteReader } from './streams';

export interface FoundText {
  readonly name: string;
  readonly text: string;
  /** Only for a part of a file that is too large to take whole. */
  readonly firstLine?: number;
  readonly error?: undefined;
}

const GAME_START = /^\s*(?:<mjloggm|https?:|[[{].*"(?:start_game|format|log|head|mjai_log)")/s;
const LONGEST_GAME_START = 2000;
const NESTING: Partial<Record<string, number>> = { '{': 1, '[': 1, '}': -1, ']': -1 };

/** Every format ends in ASCII. Anything after that is a cut, perhaps within a character. */
function textOf(bytes: Uint8Array): string {
  return decodeText(bytes.subarray(0, bytes.findLastIndex((byte) => byte < 0x80) + 1 || undefined));
}

/** Where each item but the first begins, if the text is a JSON list. */
function itemStarts(text: string): number[] {
  const starts: number[] = [];
  if (!/^(?:\xef\xbb\xbf)?\s*\[/.test(text)) return starts;
  const scanner = createScanner(text, true);
  for (let depth = 0; scanner.getPosition() < text.length;) {
    scanner.scan();
    const token = text[scanner.getTokenOffset()];
    depth += NESTING[token] ?? 0;
    if (depth === 1 && token === ',') starts.push(scanner.getPosition());
  }
  return starts;
}

/** Where lines begin, and where files were joined that did not end their last line. */
function lineStarts(text: string): number[] {
  const ends = text.matchAll(/\n(?=[<h[{])|\}(?=\{)|>(?=<mjloggm)/g);
  return Array.from(ends, ({ index }) => index + 1);
}

function lastGameAmong(starts: readonly number[], text: string): number | undefined {
  return starts.findLast((start, at) => {
    const end = Math.min(start + LONGEST_GAME_START, starts[at + 1] ?? Infinity);
    return GAME_START.test(text.slice(start, end));
  });
}

/** Before the last game that begins in the bytes. A list is cut into two lists. */
function cut(bytes: Uint8Array): [part: Uint8Array, rest: Uint8Array] | null {
  const text = new TextDecoder('latin1').decode(bytes);
  const item = lastGameAmong(itemStarts(text), text);
  if (item !== undefined) {
    const [open, close] = new TextEncoder().encode('[]');
    return [bytes.subarray(0, item).with(-1, close), bytes.subarray(item - 1).with(0, open)];
  }
  const line = lastGameAmong(lineStarts(text), text);
  return line === undefined ? null : [bytes.subarray(0, line), bytes.subarray(line)];
}

export function* partsOf(
  name: string,
  reader: ByteReader,
  isUnpacked: boolean,
): Generator<FoundText> {
  let firstLine: number | undefined;
  let rest: Uint8Array = new Uint8Array();
  for (;;) {
    const bytes = joined([rest, reader.take(MAX_FILE_BYTES - rest.length)]);
    if (reader.peek(1).length === 0) return yield { name, text: textOf(bytes), firstLine };

    const halves = cut(bytes);
    if (!halves) throw tooLargeError(isUnpacked ? 'this unpacks to a file' : undefined);
    const text = textOf(halves[0]);
    yield { name, text, firstLine: (firstLine ??= 1) };
    firstLine += text.split('\n').length - 1;
    rest = halves[1];
  }
}
