// JSON as people save it: one document or many, on one line or pretty-printed, perhaps cut short.
import { createScanner, printParseErrorCode, visit } from 'jsonc-parser';
import { InputError } from '../game/errors';

export interface JsonDocument {
  readonly value: unknown;
  /** The line that it starts on. */
  readonly line: number;
  /** Its place from 1, if it was taken out of a list that starts on that line. */
  readonly item?: number;
}

export interface JsonFile {
  readonly documents: readonly JsonDocument[];
  readonly isCutShort: boolean;
}

const DEEPEST = 16;
const BRACKETS: Partial<Record<string, number>> = { '{': 1, '}': -1 };

/** Of a first document that is cut short, the whole items of the list that it stops in are kept. */
export function splitJson(text: string, firstLine = 1): JsonFile {
  // The documents are read as the items of one list, between which commas may be missing.
  const list = `[${text.trimEnd()}`;
  const documents: JsonDocument[] = [];
  const open: { value: unknown[] | Record<string, unknown>; key: string; line: number }[] = [];
  let malformed: InputError | undefined;
  let keptDepth: number | undefined;

  const add = (value: unknown, line: number): void => {
    const parent = open.at(-1)!;
    if (open.length === 1) documents.push({ value, line });
    else if (Array.isArray(parent.value)) parent.value.push(value);
    else parent.value[parent.key] = value;
  };
  const begin = (value: unknown[] | Record<string, unknown>, line: number): void => {
    if (open.push({ value, key: '', line }) <= DEEPEST + 1) return;
    throw new InputError(`the JSON on line ${line} is nested more than ${DEEPEST} deep`);
  };
  const end = (offset: number): void => {
    const isCut = offset >= list.length;
    if (open.length === 1 && !isCut) throw new InputError('the JSON closes a bracket too many');
    if (open.length === 1) return;
    if (isCut) keptDepth ??= documents.length > 0 ? 0 : depthOfRounds(open);
    const { value, line } = open.pop()!;
    if (!isCut || open.length <= keptDepth!) add(value, line);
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
        if (open.length === 1) {
          throw new InputError(`line ${line + firstLine} has text that is not JSON`);
        }
        if (at + length < list.length) add(value, line + firstLine);
      },
      onError(code, at, length, line, column) {
        const name = printParseErrorCode(code);
        if (length === 0 || (open.length === 1 && name === 'CommaExpected')) return;
        if (open.length === 1) {
          throw new InputError(`line ${line + firstLine} has text that is not JSON`);
        }
        const cause = name.replace(/\B[A-Z]/g, ' $&').toLowerCase();
        const place = `line ${line + firstLine}, column ${line === 0 ? column : column + 1}`;
        malformed = new InputError(
          `the JSON from line ${open[1].line} is malformed: ${cause} at ${place}`,
        );
        // The last token may merely be cut in half.
        if (at + length < list.length) throw malformed;
      },
    },
    { allowTrailingComma: true },
  );
  if (malformed && keptDepth === undefined) throw malformed;
  return { documents, isCutShort: keptDepth !== undefined };
}

/** The document that a text begins with, whatever follows it. */
export function firstJson(text: string): JsonFile {
  const scanner = createScanner(text, true);
  let depth = 0;
  do {
    scanner.scan();
    depth += BRACKETS[text[scanner.getTokenOffset()]] ?? 0;
  } while (depth > 0 && scanner.getPosition() < text.length);
  return splitJson(text.slice(0, scanner.getPosition()));
}

/** The depth of the outermost unfinished list if it holds rounds or events, or else the document's. */
function depthOfRounds(open: readonly { value: unknown }[]): number {
  const depth = open.findIndex(({ value }, at) => at > 0 && Array.isArray(value));
  return depth > 0 && typeof (open[depth].value as unknown[])[0] === 'object' ? depth : 1;
}

export function hasField<Name extends string>(
  value: unknown,
  name: Name,
): value is Record<Name, unknown> {
  return typeof value === 'object' && value !== null && Object.hasOwn(value, name);
}
