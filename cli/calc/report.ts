// Evaluates one line of hand notation, and checks it against the expected score if it has one.
import stringWidth from 'string-width';
import { InputError } from '../../game/errors';
import type { Rules } from '../../game/rules/options';
import { calculate, isAsExpected } from '../../game/score/calculate';
import { parseHandLine, statesExpected } from '../../game/score/notation';
import type { Words } from '../../game/score/words';
import { calculationToJson } from './json';
import { formatCalculation, indent } from './text';

export interface HandReport {
  /** Why the line is invalid. */
  readonly error?: string;
  readonly warnings?: readonly string[];
  readonly check?: 'ok' | 'mismatch';
  readonly json: object;
  readonly lines: readonly string[];
}

/** mahjong_server scores tenhou and chiihou whether or not the hand is marked as a ron. */
function markFirstDrawAsTsumo(line: string): string {
  return /[天地]和/.test(line) ? line.replace(/^([^,/+]*)\+/, '$1 ') : line;
}

export function createHandReport(
  input: string,
  rules: Rules,
  words: Words,
  isDetailed: boolean,
  isLenient = false,
): HandReport {
  let parsed: ReturnType<typeof parseHandLine>;
  try {
    parsed = parseHandLine(isLenient ? markFirstDrawAsTsumo(input) : input, rules);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return errorReport(input, error);
  }
  const { win, expected } = parsed;
  const warnings = parsed.codedWarnings.map(({ message }) => message);
  const result = calculate(win, rules);
  const json = {
    input,
    ...calculationToJson(win, result),
    ...(warnings.length > 0 && { warnings }),
  };
  const lines = [input, ...formatCalculation(win, result, words, isDetailed).map(indent)];
  if (!expected) return { warnings, json, lines };

  const isOk = isAsExpected(result, expected);
  const check = isOk ? 'ok' : 'mismatch';
  const verdict = words.check(isOk, `${expected.fu},${expected.han},${expected.points}`);
  return { warnings, check, json: { ...json, check }, lines: [...lines, indent(verdict)] };
}

function errorReport(input: string, { message, position }: InputError): HandReport {
  const check = statesExpected(input) ? 'mismatch' : undefined;
  const shown = [...input.slice(0, 200)];
  const caret =
    position && position <= shown.length
      ? [`${' '.repeat(stringWidth(shown.slice(0, position - 1).join('')))}^`]
      : [];
  return {
    error: message,
    check,
    json: { input, kind: 'error', message, position, check },
    lines: [shown.join(''), ...caret],
  };
}
