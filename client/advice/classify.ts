// Classifies a bot's options for display: which explanation applies, and which grade.
import type { Reason } from '../../analysis/expert/advice';
import { isSameChoice } from '../../analysis/review/disagreements';
import type { ReviewedDecision } from '../../analysis/review/review';
import { setsToMake } from '../../game/engine/state';
import type { SeatView } from '../../game/engine/view';
import { shantenOf } from '../../game/hand/shanten';
import type { adviceEn } from './en';

export function explanationKey(
  { kind, shanten }: Reason,
  { table, hand, seat }: SeatView,
): keyof typeof adviceEn.reasons {
  const bestShanten = Math.max(0, shantenOf(hand.counts, setsToMake(table, seat)));
  if (kind === 'build' && shanten > bestShanten) return 'stepBack';
  if (kind === 'call' && shanten >= bestShanten) return 'callForShape';
  if (kind === 'fold' && table.players.some(({ riichi }) => riichi !== 'none')) {
    return 'foldToRiichi';
  }
  return kind;
}

/** The minimum cost of each grade, in expected places. Smaller costs are estimation noise. */
export const MIN_COST = { slip: 0.01, mistake: 0.05, blunder: 0.15 } as const;

export const GRADES = ['best', 'fine', 'slip', 'mistake', 'blunder'] as const;
export type Grade = (typeof GRADES)[number];

export function gradeOfCost(cost: number): Grade {
  return (
    (['blunder', 'mistake', 'slip'] as const).find((grade) => cost >= MIN_COST[grade]) ?? 'fine'
  );
}

export function gradeOf({ played, options, cost }: ReviewedDecision): Grade {
  return isSameChoice(played, options[0].action) ? 'best' : gradeOfCost(cost);
}
