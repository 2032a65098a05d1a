// Works out one line of notation, and checks it against the value that it expects.
import stringWidth from 'string-width';
import { InputError } from '../../game/errors';
import type { Rules } from '../../game/rules/options';
import { calculate, isAsExpected } from '../../game/score/calculate';
import { parseHandLine, statesExpected } from '../../game/score/notation';
import type { Words } from '../../game/score/words';
import { calculationJson } from './json';
import { calculationLines, indent } from './text';

export interface HandReport {
  /** Why the hand is impossible. */
  readonly error?: string;
  readonly check?: 'ok' | 'mismatch';
  readonly json: object;
  readonly lines: readonly string[];
}

export function reportOn(
  input: string,
  rules: Rules,
  words: Words,
  isDetailed: boolean,
): HandReport {
  let parsed: ReturnType<typeof parseHandLine>;
  try {
    parsed = parseHandLine(input, rules);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return impossible(input, error);
  }
  const { win, expected } = parsed;
  const result = calculate(win, rules);
  const json = { input, ...calculationJson(win, result) };
  const lines = [input, ...calculationLines(win, result, words, isDetailed).map(indent)];
  if (!expected) return { json, lines };

  const isOk = isAsExpected(result, expected);
  const check = isOk ? 'ok' : 'mismatch';
  const verdict = words.check(isOk, `${expected.fu},${expected.han},${expected.points}`);
  return { check, json: { ...json, check }, lines: [...lines, indent(verdict)] };
}

function impossible(input: string, { message, position }: InputError): HandReport {
  const check = statesExpected(input) ? 'mismatch' : undefined;
  const shown = input.slice(0, 200);
  const caret =
    position && position <= shown.length
      ? [`${' '.repeat(stringWidth(shown.slice(0, position - 1)))}^`]
      : [];
  return {
    error: message,
    check,
    json: { input, kind: 'error', message, position, check },
    lines: [shown, ...caret],
  };
}
