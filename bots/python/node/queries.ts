// Answers Python's questions about hands and views. A bot's host answers them between its
// decisions, and `riichi env` answers them for any other Python program.
import { InputError, catchInputError, quote, withMessage } from '../../../game/errors';
import { firstRound } from '../../../game/engine/state';
import { hasChoice, type SeatView } from '../../../game/engine/view';
import { rankDiscards, shanten, ukeire, waits } from '../../../game/hand/analysis';
import type { Rules } from '../../../game/rules/options';
import { resolveRules, type RulesInput } from '../../../game/rules/resolve';
import type { Score } from '../../../game/score/score';
import { scoreHand } from '../../../game/score/score-hand';
import { hashText } from '../../../records/node/save';
import { hasFileArgument, parseActorSpec, toConstructorOptions } from '../../host/actor-spec';
import { BUILT_IN_BOTS } from '../../host/node/built-in';
import { encodeRows, type Reply } from '../rows';
import { decodeViews, encodeViewGroups } from '../view-codec';
import { BULK_HELPERS, VIEW_HELPERS } from '../view-helpers';

/** Only the Python package of the same release sends these, so only users' values are checked. */
export type Query = { readonly rules?: RulesInput } & (
  | { readonly type: 'hands'; readonly name: string; readonly hands: string[]; first?: number }
  | { readonly type: 'position'; readonly line: string }
  /** `views` is in base 64. Without it, the query is about the batch that the bot is deciding. */
  | { readonly type: 'bulk'; readonly name: string; readonly views?: string }
  | {
      readonly type: 'view';
      readonly name: string;
      readonly argument: unknown;
      readonly views?: string;
      readonly row: number;
    }
);

const QUERY_TYPES: readonly unknown[] = ['hands', 'position', 'bulk', 'view'];

export function isQuery(message: unknown): message is Query {
  return QUERY_TYPES.includes((message as Partial<Query> | null)?.type);
}

function lookUp<Helper>(helpers: Readonly<Record<string, Helper>>, name: string): Helper {
  if (Object.hasOwn(helpers, name)) return helpers[name];
  throw new InputError(`there is no helper ${quote(name)}`);
}

export function encodeBulk(name: string, views: readonly SeatView[]): Int32Array {
  return encodeRows(views, lookUp(BULK_HELPERS, name));
}

/** Many hands have the same score, so each different one is sent once. */
function shareScores(scores: readonly (Score | null)[]): object {
  const indices = new Map<string, number>();
  const distinct: (Omit<Score, 'shape' | 'fuParts'> | null)[] = [null];
  const values = scores.map((score) => {
    if (!score) return 0;
    const { yaku, han, fu, yakuman, limit, points, payment } = score;
    let key = `${fu} ${points} ${payment.fromDealer} ${payment.fromEachNonDealer}`;
    for (const scored of yaku) key += scored.id + scored.han;
    let index = indices.get(key);
    if (index === undefined) {
      index = distinct.push({ yaku, han, fu, yakuman, limit, points, payment }) - 1;
      indices.set(key, index);
    }
    return index;
  });
  return { distinct, values };
}

const HAND_FUNCTIONS: Readonly<Record<string, (hand: string, rules: Rules) => unknown>> = {
  shanten,
  waits,
  ukeire: (hand) => ukeire(hand),
  rankDiscards: (hand) => rankDiscards(hand),
  scoreHand,
};

/** `first` is the index of the first hand, if these are part of a batch. */
function evaluateHands(name: string, hands: string[], rules: Rules, first?: number): object {
  const evaluate = lookUp(HAND_FUNCTIONS, name);
  const values = hands.map((hand, index) => {
    const value = catchInputError(() => evaluate(hand, rules));
    if (!(value instanceof InputError)) return value;
    const prefix = first === undefined ? '' : `hand ${first + index}, `;
    throw withMessage(value, `${prefix}${quote(hand)}: ${value.message}`);
  });
  return evaluate === scoreHand ? shareScores(values as (Score | null)[]) : { values };
}

/** The bot is new, and is seeded by the view, so the same view always gets the same answer. */
async function askBuiltInBot(view: SeatView, text: unknown): Promise<object> {
  const spec = parseActorSpec(String(text));
  if (!Object.hasOwn(BUILT_IN_BOTS, spec.name)) {
    const names = Object.keys(BUILT_IN_BOTS).join(', ');
    throw new InputError(`a view can ask ${names}, not ${quote(spec.name)}`);
  }
  if (!hasChoice(view)) throw new InputError('the seat has nothing to decide in this view');
  const Bot = BUILT_IN_BOTS[spec.name];
  const given = { Bot, options: toConstructorOptions(spec, Bot) };
  const actor = hasFileArgument(Object.keys(given.options ?? {}))
    ? (await import('../../host/node/model-files')).withModelFiles(given)
    : given;
  const { table, hand } = view;
  const seed = hashText(`${table.decision} ${hand.tiles.join()} ${table.faceUp.join()}`);
  // Built-in bots decide from the view alone, so the round's history need not be rebuilt.
  const events = [{ type: 'nextRound', start: firstRound(table.rules) }] as const;
  const answer = await (await import('../../host/opinions')).askBot({ view, events }, actor, seed);
  if ('message' in answer) throw new InputError(answer.message);
  return { action: answer.chosen, options: answer.advice, ...answer.explanation };
}

/** Consecutive queries nearly always have the same rules, and models are cached by that object. */
let lastRules = { json: '', rules: resolveRules() };

function rulesOf({ rules }: Query): Rules {
  const json = JSON.stringify(rules ?? 'tenhou');
  if (json !== lastRules.json) lastRules = { json, rules: resolveRules(rules ?? 'tenhou') };
  return lastRules.rules;
}

/** `deciding` is the batch of views that a bot's process is working on. */
export async function answerQuery(
  query: Query,
  deciding: readonly SeatView[] = [],
): Promise<Reply> {
  if (query.type === 'position') {
    const { parsePositionLine } = await import('../../../records/position/read-line');
    return encodeViewGroups([parsePositionLine(query.line, rulesOf(query))]);
  }
  const { name } = query;
  if (query.type === 'hands') {
    return { header: evaluateHands(name, query.hands, rulesOf(query), query.first) };
  }
  // The copy aligns the bytes.
  const bytes = query.views && Uint8Array.from(Buffer.from(query.views, 'base64'));
  const views = bytes ? decodeViews(new Int32Array(bytes.buffer), rulesOf(query)) : deciding;
  if (query.type === 'bulk') return { header: {}, blocks: [encodeBulk(name, views)] };
  const helper = name === 'ask' ? askBuiltInBot : lookUp(VIEW_HELPERS, name);
  return { header: { value: await helper(views[query.row], query.argument) } };
}
