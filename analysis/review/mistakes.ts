// Sorts a review's disagreements into categories, and charges a repeated decision once.
import { actionInfo, isSameChoice, type Action } from '../../game/engine/actions';
import type { Advice } from '../expert/advice';
import { compareOptions, distinctOptions, type Comparison } from '../explanation/comparison';
import type { ReviewedDecision } from './review';

export const CATEGORIES = [
  'efficiency',
  'pushFold',
  'safeTile',
  'riichi',
  'call',
  'kan',
  'other',
] as const;

/** The kind of decision at which a player and a reviewer disagree. */
export type Category = (typeof CATEGORIES)[number];

/** A reviewed decision. `chosen` is the reviewer's action, and by default its best option. */
export type Judgement = ReviewedDecision & { readonly chosen?: Action };

/** A disagreement between a player and a reviewer. */
export type Mistake<Decision extends Judgement = Judgement> = Decision & {
  readonly chosen: Action;
  readonly category: Category;
  /** The other turns of the round at which the player made the same decision, at no higher cost. */
  readonly repeats: readonly (Decision & { readonly chosen: Action })[];
};

/** Deal-in chances. Below the first, no opponent is a threat; within the second, tiles are alike. */
const RISK = { threat: 0.025, margin: 0.005 };
/** The expected points that a riskier discard must add to be a push for value. */
const MIN_PUSH_POINTS = 100;

export function adviceFor({ options }: ReviewedDecision, action: Action): Advice {
  return (
    options.find((option) => option.action === action) ??
    options.find((option) => isSameChoice(option.action, action))!
  );
}

export function categoryOf(decision: ReviewedDecision, chosen: Action): Category {
  const types = [decision.played, chosen].map((action) => actionInfo(action).type);
  const has = (pattern: RegExp): boolean => types.some((type) => pattern.test(type));
  if (has(/tsumo|ron|north|nineTerminals/)) return 'other';
  if (has(/Kan/)) return 'kan';
  if (has(/chi$|pon|pass/) && decision.view.table.offer) return 'call';

  const [safer, riskier] = [decision.played, chosen]
    .map((action) => adviceFor(decision, action).reason)
    .sort((a, b) => a.dealInChance - b.dealInChance);
  const isThreatened = decision.options.some(({ reason }) => reason.dealInChance >= RISK.threat);
  const risk = riskier.dealInChance - safer.dealInChance;
  const isAboutRisk = isThreatened && risk >= RISK.margin;
  if (types[0] !== types[1]) return isAboutRisk && safer.shanten > 0 ? 'pushFold' : 'riichi';

  if (!isAboutRisk) {
    return safer.kind === 'fold' && riskier.kind === 'fold' ? 'safeTile' : 'efficiency';
  }
  const lead = safer.shanten - riskier.shanten || riskier.ukeire - safer.ukeire;
  const gain = riskier.winChance * riskier.points - safer.winChance * safer.points;
  // The safer tile is better for the hand too, so nothing is traded between attack and defence.
  if (gain <= -MIN_PUSH_POINTS) return risk < RISK.threat ? 'efficiency' : 'safeTile';
  // A risk that leaves the hand no better is not a push, but the wrong tile to defend with.
  return lead > 0 || gain >= MIN_PUSH_POINTS ? 'pushFold' : 'safeTile';
}

/** Decisions with the same key are one: the player declines the same advice again in a round. */
function decisionKey(decision: ReviewedDecision, chosen: Action, category: Category): string {
  const { type, tiles } = actionInfo(chosen);
  // The tile of a riichi is whichever was drawn, and a pass is a different one for each call.
  const subject = type === 'pass' ? decision.played : type === 'riichi' ? '' : tiles;
  return [decision.round, category, type, subject].join(' ');
}

/** One seat's mistakes in a game, costliest first. A repeated one is charged at its costliest turn. */
export function findMistakes<Decision extends Judgement>(
  decisions: readonly Decision[],
): Mistake<Decision>[] {
  const mistakes = new Map<string, Mistake<Decision>>();
  for (const decision of decisions.toSorted((a, b) => b.cost - a.cost)) {
    const { played, options, chosen = options[0].action } = decision;
    if (isSameChoice(played, chosen)) continue;
    const category = categoryOf(decision, chosen);
    const key = decisionKey(decision, chosen, category);
    const first = mistakes.get(key);
    const found = { ...decision, chosen };
    const repeats = first ? [...first.repeats, found] : [];
    mistakes.set(key, { ...(first ?? { ...found, category }), repeats });
  }
  return [...mistakes.values()];
}

/** Why the reviewer's choice is better. Null unless the estimates in places say that it is. */
export function comparisonOf(mistake: Mistake): Comparison | null {
  const { view, played, chosen, cost, reviewer } = mistake;
  if (reviewer || cost < 0) return null;
  return compareOptions(view, adviceFor(mistake, chosen), adviceFor(mistake, played));
}

/** In places. A smaller cost is within the error of the built-in bots' estimates. */
const NOISE = 0.01;

/** Whether a mistake is clear enough to be set as a problem. */
export function isClear({ cost, reviewer }: Judgement): boolean {
  return reviewer ? cost > 0 : cost >= NOISE;
}

/** The reviewer's choice, and any option that it rates as good and clearly above the played one. */
export function acceptedAnswers(mistake: Mistake): Action[] {
  const { options, chosen, cost, reviewer } = mistake;
  const margin = reviewer ? 0 : Math.min(NOISE, cost / 2);
  const best = adviceFor(mistake, chosen);
  const good = options.filter((option) => option !== best && option.score > best.score - margin);
  return distinctOptions([best, ...good]).map(({ action }) => action);
}
