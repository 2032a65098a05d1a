// A tolerant JSON parser: one document or many, compact or pretty-printed, perhaps truncated.

import type { InputError } from '../game/errors';
import { recordError } from './messages';

export interface JsonDocument {
  readonly value: unknown;
  /** The line on which the document starts. */
  readonly line: number;
  /** The position, from 1, of a document that is an item of a list which starts on that line. */
  readonly item?: number;
}

export interface JsonFile {
  readonly documents: readonly JsonDocument[];
  readonly isTruncated: boolean;
}

/** Whitespace or a comment. */
const TRIVIA = /\s+|\/\/.*|\/\*[^]*?(?:\*\/|$)/y;
/**
 * A string (perhaps unterminated), or a bare word or number. Strings are matched lazily, because a
 * repeated group overflows the stack on a million escapes.
 */
const LITERAL = /"[^\n]*?(?<!\\)(?:\\\\)*"|"[^\n]*|[^][^\s{}[\],:"/]*/y;
const MAX_DEPTH = 16;

/** The tokens other than comments. `depth` counts the brackets that are open after the token. */
export function* jsonTokens(
  text: string,
): Generator<{ token: string; end: number; depth: number }> {
  let depth = 0;
  for (let end = 0; end < text.length;) {
    const start = end++;
    let token = text[start];
    if (token === '{' || token === '[') depth++;
    else if (token === '}' || token === ']') depth--;
    else if (token !== ',' && token !== ':') {
      TRIVIA.lastIndex = LITERAL.lastIndex = start;
      if (token !== '"' && TRIVIA.test(text)) {
        end = TRIVIA.lastIndex;
        continue;
      }
      LITERAL.test(text);
      end = LITERAL.lastIndex;
      token = text.slice(start, end);
    }
    yield { token, end, depth };
  }
}

/** An array or object that has been opened. For an object, `key` is the member being parsed. */
interface Container {
  readonly value: unknown[] | Record<string, unknown>;
  key: string;
}

/**
 * Parses a series of documents, allowing comments and trailing commas. If the text is truncated
 * within its first document, that document's complete rounds or events are kept.
 * `JSON.parse` can do none of this, and its errors have no line numbers.
 */
export function parseJsonDocuments(input: string, firstLine = 1): JsonFile {
  const text = input.trimEnd();
  const documents: JsonDocument[] = [];
  const open: Container[] = [];
  let expected = 'value' as 'value' | 'property name' | 'colon' | 'comma';
  let [line, lineOffset] = [firstLine, 0];

  const lineAt = (offset: number): number =>
    line + (text.slice(lineOffset, offset).match(/\r\n?|\n/g)?.length ?? 0);
  const add = (value: unknown): void => {
    const parent = open.at(-1);
    if (!parent) documents.push({ value, line });
    else if (Array.isArray(parent.value)) parent.value.push(value);
    else parent.value[parent.key] = value;
    expected = parent ? 'comma' : 'value';
  };
  /** Returns false if the token is not valid here. */
  const accept = (token: string): boolean => {
    const parent = open.at(-1);
    const isArray = Array.isArray(parent?.value);
    const item = isArray ? 'value' : 'property name';
    const close = isArray ? ']' : '}';
    if (token === close && (expected === 'comma' || expected === item)) add(open.pop()!.value);
    else if (token === ',' && expected === 'comma') expected = item;
    else if (token === ':' && expected === 'colon') expected = 'value';
    else if (expected === 'value' && (token === '[' || token === '{')) {
      open.push({ value: token === '[' ? [] : Object.create(null), key: '' });
      expected = token === '[' ? 'value' : 'property name';
    } else {
      const literal = parseLiteral(token);
      if (expected === 'value' && literal !== undefined) add(literal);
      else if (expected !== 'property name' || typeof literal !== 'string') return false;
      else {
        parent!.key = literal;
        expected = 'colon';
      }
    }
    return true;
  };

  for (const { token, end } of jsonTokens(text)) {
    const start = end - token.length;
    if (open.length === 0) {
      [line, lineOffset] = [lineAt(start), start];
      if (token === ',') continue;
      if (token === ']' || token === '}') throw syntaxError('the JSON closes a bracket too many');
      if (token !== '[' && token !== '{') {
        throw syntaxError(`line ${line} has text that is not JSON`);
      }
    } else if (end === text.length && token !== ']' && token !== '}') {
      // The text is truncated, perhaps in the middle of this token.
      break;
    }
    if (!accept(token)) {
      const place = `line ${lineAt(start)}, column ${start - text.lastIndexOf('\n', start)}`;
      throw syntaxError(
        `the JSON from line ${line} is malformed: ${expected} expected at ${place}`,
      );
    }
    if (open.length > MAX_DEPTH) {
      throw syntaxError(`the JSON on line ${lineAt(start)} is nested more than ${MAX_DEPTH} deep`);
    }
  }

  const isTruncated = open.length > 0;
  open.splice(documents.length > 0 ? 0 : containersToKeep(open));
  while (open.length > 0) add(open.pop()!.value);
  return { documents, isTruncated };
}

function syntaxError(detail: string): InputError {
  return recordError('invalidSyntax', { detail });
}

/** The value of a string, number, boolean or null. Undefined for any other token. */
function parseLiteral(token: string): unknown {
  // Fast paths for nearly every token: a short whole number, or a string without escapes.
  if (/^(?:0|[1-9]\d{0,8})$/.test(token)) return Number(token);
  if (/^"[ !#-[\]-\uffff]*"$/.test(token)) return token.slice(1, -1);
  try {
    return JSON.parse(token);
  } catch {
    return undefined;
  }
}

/** Keeps the outermost unfinished list if it holds rounds or events; otherwise only the document. */
function containersToKeep(open: readonly Container[]): number {
  const list = open.findIndex(({ value }) => Array.isArray(value));
  return list >= 0 && typeof (open[list].value as unknown[])[0] === 'object' ? list + 1 : 1;
}

/** Parses the document at the start of a text, and ignores whatever follows it. */
export function parseFirstDocument(text: string): JsonFile {
  for (const { end, depth } of jsonTokens(text)) {
    if (depth <= 0) return parseJsonDocuments(text.slice(0, end));
  }
  return parseJsonDocuments(text);
}

export function hasField<Name extends string>(
  value: unknown,
  name: Name,
): value is Record<Name, unknown> {
  return typeof value === 'object' && value !== null && Object.hasOwn(value, name);
}
