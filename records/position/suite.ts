// A suite is a text file of positions with accepted answers: `POSITION => ACTION | ACTION # comment`.
import {
  actionInfo,
  findAction,
  formatAction,
  parseAction,
  type Action,
} from '../../game/engine/actions';
import { legalActions, whyIllegal, type SeatView } from '../../game/engine/view';
import { InputError } from '../../game/errors';
import type { RulesInput } from '../../game/rules/resolve';
import { toHalfWidth } from '../../game/tiles/scan';
import { readPositionLine, type LinePosition } from './read-line';
import { formatPositionLine } from './write-line';

export interface Problem extends LinePosition {
  /** Empty if the line has no `=>`. */
  readonly answers: readonly Action[];
  readonly comment: string;
}

/** Drops `drawn`, which gives the action that names either copy of the tile. */
export function eitherCopy(action: Action): Action {
  const { type, tiles } = actionInfo(action);
  return findAction(type, tiles)!;
}

export function isAccepted(answers: readonly Action[], action: Action): boolean {
  return answers.includes(action) || answers.includes(eitherCopy(action));
}

/** A tile alone is a discard, as in a book of problems. */
function parseAnswer(text: string): Action {
  return parseAction(text.trim().replace(/^([mpsz]\d|\d[mpsz])$/, 'discard $1'));
}

/** Returns null for a line with no position. Throws if an answer cannot be played. */
export function parseProblem(line: string, rules?: RulesInput): Problem | null {
  const [text, ...comment] = line.split(/[#＃]/);
  if (text.trim() === '') return null;
  const [position, ...lists] = toHalfWidth(text).split('=>');
  if (lists.length > 1) throw new InputError('a line has one "=>"; separate its answers with "|"');
  const { view, events } = readPositionLine(position, rules);
  const answers = lists.flatMap((list) => list.split('|')).map(parseAnswer);
  for (const answer of answers) {
    if (legalActions(view).some((action) => isAccepted([answer], action))) continue;
    throw new InputError(`an answer cannot be played: ${whyIllegal(view, answer)!.message}`);
  }
  return { view, events, answers, comment: comment.join('#').trim() };
}

export function formatProblem(view: SeatView, answers: readonly Action[], comment: string): string {
  const accepted = answers.map((answer) => formatAction(eitherCopy(answer))).join(' | ');
  return `${formatPositionLine(view)} => ${accepted} # ${comment.replace(/\p{Cc}/gu, ' ')}`;
}
