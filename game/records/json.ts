// JSON as people save it: one document or many, on one line or pretty-printed, perhaps cut short.
import { InputError, messageOf } from '../errors';

export interface JsonDocument {
  readonly value: unknown;
  /** The line that it starts on. */
  readonly line: number;
}

export interface JsonFile {
  readonly documents: readonly JsonDocument[];
  readonly isCutShort: boolean;
}

const DEEPEST = 16;
/** A game's rounds are items of a list in the document, so whole rounds end at this depth. */
const ROUND_DEPTH = 2;

function parse(text: string, line: number): JsonDocument {
  try {
    return { value: JSON.parse(text), line };
  } catch (error) {
    throw new InputError(
      `the JSON from line ${line} is malformed: ${messageOf(error).slice(0, 120)}`,
    );
  }
}

/** The index of the quote that ends the string which opens at `start`, or the end of the text. */
function endOfString(text: string, start: number): number {
  let at = start + 1;
  while (at < text.length && text[at] !== '"') at += text[at] === '\\' ? 2 : 1;
  return at;
}

/** Finds where each document ends by counting brackets, and leaves the rest to JSON.parse. */
export function splitJson(text: string): JsonFile {
  const documents: JsonDocument[] = [];
  const closers: string[] = [];
  let [line, firstLine, start] = [1, 1, 0];
  let lastWhole: { end: number; closers: string } | null = null;

  for (let at = 0; at < text.length; at++) {
    const character = text[at];
    if (character === '\n') line++;
    else if (character === '{' || character === '[') {
      if (closers.length === 0) [start, firstLine, lastWhole] = [at, line, null];
      if (closers.push(character === '{' ? '}' : ']') > DEEPEST) {
        throw new InputError(`the JSON on line ${line} is nested more than ${DEEPEST} deep`);
      }
    } else if (closers.length === 0) {
      if (/\S/.test(character)) throw new InputError(`line ${line} has text that is not JSON`);
    } else if (character === '"') at = endOfString(text, at);
    else if (character === '}' || character === ']') {
      closers.pop();
      if (closers.length === 0) documents.push(parse(text.slice(start, at + 1), firstLine));
      else if (closers.length <= ROUND_DEPTH) {
        lastWhole = { end: at + 1, closers: closers.toReversed().join('') };
      }
    }
  }
  if (closers.length === 0) return { documents, isCutShort: false };

  const rest = text.slice(start);
  if (rest.startsWith('{') && rest.includes('\n{"type"')) {
    throw new InputError(`the JSON on line ${firstLine} is never closed`);
  }
  // Where there are many documents, each is one event or one round, and half of one is no use.
  if (lastWhole && documents.length === 0) {
    documents.push(parse(text.slice(start, lastWhole.end) + lastWhole.closers, firstLine));
  }
  return { documents, isCutShort: true };
}

export function hasField<Name extends string>(
  value: unknown,
  name: Name,
): value is Record<Name, unknown> {
  return typeof value === 'object' && value !== null && Object.hasOwn(value, name);
}
