// Evaluates one line of hand notation, and checks it against the expected score if it has one.
import stringWidth from 'string-width';
import { InputError } from '../../game/errors';
import type { Ukeire } from '../../game/hand/analysis';
import type { Rules } from '../../game/rules/options';
import {
  isPartialHand,
  waitsWithoutPair,
  calculate,
  matchesExpected,
  type Calculation,
  type ScoredWait,
} from '../../game/score/calculate';
import { groupsOf } from '../../game/score/groups';
import { parseHandLine, hasExpectedScore } from '../../game/score/notation';
import type { Score } from '../../game/score/score';
import type { Win } from '../../game/score/win';
import type { ScoreLabels } from '../../game/score/words';
import { YAKU } from '../../game/score/yaku';
import { formatTile, formatTiles } from '../../game/tiles/notation';
import type { Tile } from '../../game/tiles/tile';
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
  words: ScoreLabels,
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
  const warnings = parsed.warnings.map(({ message }) => message);
  const result = calculate(win, rules);
  const json = {
    input,
    ...calculationToJson(win, result),
    ...(warnings.length > 0 && { warnings }),
  };
  const lines = [input, ...formatCalculation(win, result, words, isDetailed).map(indent)];
  if (!expected) return { warnings, json, lines };

  const isOk = matchesExpected(result, expected);
  const check = isOk ? 'ok' : 'mismatch';
  const verdict = words.check(isOk, `${expected.fu},${expected.han},${expected.points}`);
  return { warnings, check, json: { ...json, check }, lines: [...lines, indent(verdict)] };
}

function errorReport(input: string, { message, position }: InputError): HandReport {
  const check = hasExpectedScore(input) ? 'mismatch' : undefined;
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

function scoreToJson(score: Score | null): object {
  if (!score) return { fu: 0, han: 0, yakuman: 0, points: 0, yaku: [] };
  const { fu, han, yakuman, points, limit, payment } = score;
  const yaku = score.yaku.map(({ id, han, yakuman }) => ({
    name: YAKU[id].japanese,
    han,
    ...(yakuman ? { yakuman } : {}),
  }));
  return { fu, han, yakuman, points, yaku, limit, payment };
}

function waitsToJson(hand: Win, waits: readonly ScoredWait[]): object[] {
  return waits.map(({ kind, unseen, score }) => ({
    tile: formatTile(kind),
    unseen,
    ...(isPartialHand(hand) ? {} : scoreToJson(score)),
  }));
}

function ukeireToJson({ useful, total }: Ukeire): object {
  return {
    ukeire: total,
    useful: useful.map(({ kind, unseen }) => ({ tile: formatTile(kind), unseen })),
  };
}

function discardToJson(option: Ukeire & { readonly tile: Tile }): object {
  return { tile: formatTile(option.tile), ...ukeireToJson(option) };
}

/** The fields of `calc --json`, which do not depend on the language. */
function calculationToJson(hand: Win, result: Calculation): object {
  const short = isPartialHand(hand) && {
    short: true,
    waitsBesidePair: waitsWithoutPair(hand).map(formatTile),
  };
  const head = { kind: result.kind, shanten: result.shanten, ...short };
  switch (result.kind) {
    case 'win': {
      const { score } = result;
      const fuParts = score.fuParts.map(({ reason, fu }) => ({ reason, fu }));
      return {
        ...head,
        ...scoreToJson(score),
        sets: groupsOf(hand, score).map(formatTiles),
        wait: score.shape.wait,
        fuParts,
      };
    }
    case 'noYaku':
      return { ...head, ...scoreToJson(null) };
    case 'complete':
      return head;
    case 'tenpai':
      return { ...head, waits: waitsToJson(hand, result.waits) };
    case 'discards':
      return {
        ...head,
        discards: result.discards.map(({ tile, waits, furiten }) => ({
          tile: formatTile(tile),
          furiten,
          waits: waitsToJson(hand, waits),
        })),
      };
    case 'notReady':
      if (result.ukeire) return { ...head, ...ukeireToJson(result.ukeire) };
      return { ...head, discards: result.discards.map(discardToJson) };
  }
}
