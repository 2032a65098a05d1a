// Tolerant JSON parsing: one document or many, compact or pretty-printed, perhaps truncated.
// package.json maps `#jsonc-parser` to the ES build for bundlers, since the UMD one breaks esbuild.
import { createScanner, printParseErrorCode, visit } from '#jsonc-parser';
import type { InputError } from '../game/errors';
import { recordError } from './messages';

export interface JsonDocument {
  readonly value: unknown;
  /** The line on which the document starts. */
  readonly line: number;
  /** The position, from 1, of a document that is an item of a list which starts on that line. */
  readonly item?: number;
  /** The seat that the document's review or URL names. It is not validated. */
  readonly viewpoint?: unknown;
}

export interface JsonFile {
  readonly documents: readonly JsonDocument[];
  readonly isTruncated: boolean;
}

const MAX_DEPTH = 16;

const syntaxError = (detail: string): InputError => recordError('invalidSyntax', { detail });

/**
 * Parses a series of documents, allowing comments and trailing commas. If the text is truncated
 * within its first document, that document's complete rounds or events are kept.
 */
export function parseJsonDocuments(text: string, firstLine = 1): JsonFile {
  // The documents are read as the items of one list, between which commas may be missing.
  const list = `[${text.trimEnd()}`;
  const documents: JsonDocument[] = [];
  const open: { value: unknown[] | Record<string, unknown>; key: string; line: number }[] = [];
  let malformed: InputError | undefined;
  // Set if the text is truncated. Unfinished values that are nested deeper are dropped.
  let keptDepth: number | undefined;

  const notJson = (line: number): InputError =>
    syntaxError(`line ${line + firstLine} has text that is not JSON`);
  const add = (value: unknown, line: number): void => {
    const parent = open.at(-1)!;
    if (open.length === 1) documents.push({ value, line });
    else if (Array.isArray(parent.value)) parent.value.push(value);
    else parent.value[parent.key] = value;
  };
  const begin = (value: unknown[] | Record<string, unknown>, line: number): void => {
    if (open.push({ value, key: '', line }) <= MAX_DEPTH + 1) return;
    throw syntaxError(`the JSON on line ${line} is nested more than ${MAX_DEPTH} deep`);
  };
  const end = (offset: number): void => {
    const isAtEnd = offset >= list.length;
    if (open.length === 1 && !isAtEnd) throw syntaxError('the JSON closes a bracket too many');
    if (open.length === 1) return;
    if (isAtEnd) keptDepth ??= documents.length > 0 ? 0 : depthToKeep(open);
    const { value, line } = open.pop()!;
    if (!isAtEnd || open.length <= keptDepth!) add(value, line);
  };

  visit(
    list,
    {
      onObjectBegin: (_at, _length, line) => begin(Object.create(null) as never, line + firstLine),
      onArrayBegin: (_at, _length, line) => begin([], line + firstLine),
      onObjectEnd: end,
      onArrayEnd: end,
      onObjectProperty: (key) => void (open.at(-1)!.key = key),
      onLiteralValue(value, at, length, line) {
        if (open.length === 1) throw notJson(line);
        if (at + length < list.length) add(value, line + firstLine);
      },
      onError(code, at, length, line, column) {
        const name = printParseErrorCode(code);
        if (length === 0 || (open.length === 1 && name === 'CommaExpected')) return;
        if (open.length === 1) throw notJson(line);
        const cause = name.replace(/\B[A-Z]/g, ' $&').toLowerCase();
        const place = `line ${line + firstLine}, column ${line === 0 ? column : column + 1}`;
        malformed = syntaxError(
          `the JSON from line ${open[1].line} is malformed: ${cause} at ${place}`,
        );
        // The last token may merely be cut in half.
        if (at + length < list.length) throw malformed;
      },
    },
    { allowTrailingComma: true },
  );
  if (malformed && keptDepth === undefined) throw malformed;
  return { documents, isTruncated: keptDepth !== undefined };
}

/** The offset after each comma or closing bracket, with the number of brackets still open. */
export function* jsonBoundaries(text: string): Generator<[end: number, depth: number]> {
  const scanner = createScanner(text, true);
  for (let depth = 0; scanner.getPosition() < text.length;) {
    scanner.scan();
    const token = text[scanner.getTokenOffset()];
    if (token === '{' || token === '[') depth++;
    else if (token === '}' || token === ']') yield [scanner.getPosition(), --depth];
    else if (token === ',') yield [scanner.getPosition(), depth];
  }
}

/** Parses the document at the start of a text, and ignores whatever follows it. */
export function parseFirstDocument(text: string): JsonFile {
  for (const [end, depth] of jsonBoundaries(text)) {
    if (depth <= 0) return parseJsonDocuments(text.slice(0, end));
  }
  return parseJsonDocuments(text);
}

/** Keeps the outermost unfinished list if it holds rounds or events; otherwise only the document. */
function depthToKeep(open: readonly { value: unknown }[]): number {
  const depth = open.findIndex(({ value }, at) => at > 0 && Array.isArray(value));
  return depth > 0 && typeof (open[depth].value as unknown[])[0] === 'object' ? depth : 1;
}

export function hasField<Name extends string>(
  value: unknown,
  name: Name,
): value is Record<Name, unknown> {
  return typeof value === 'object' && value !== null && Object.hasOwn(value, name);
}

/** The value at a path of fields and indices, or undefined if there is none. */
export function valueAt(value: unknown, ...path: readonly (string | number)[]): unknown {
  return path
    .map(String)
    .reduce((parent, key) => (hasField(parent, key) ? parent[key] : undefined), value);
}

/** Normalises Protocol Buffers' JSON, whose fields may be in camel case, and may be null. */
export function toSnakeCase(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(toSnakeCase);
  if (typeof value !== 'object' || value === null) return value;
  const entries = Object.entries(value).filter(([, item]) => item !== null);
  return Object.fromEntries(
    entries.map(([key, item]) => [
      key.replace(/[A-Z]|(?<=Point|weima)\d/g, '_$&').toLowerCase(),
      toSnakeCase(item),
    ]),
  );
}
