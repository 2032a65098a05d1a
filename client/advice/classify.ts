// Grades a player's decisions by their cost.
import { isSameChoice } from '../../game/engine/actions';
import type { ReviewedDecision } from '../../analysis/review/review';

/** The minimum cost of each grade, in expected places. Smaller costs are estimation noise. */
export const MIN_COST = { slip: 0.01, mistake: 0.05, blunder: 0.15 } as const;

export const GRADES = ['best', 'fine', 'slip', 'mistake', 'blunder'] as const;

/** A cost on another reviewer's own scale is not graded: its choice only `differs`. */
export type Grade = (typeof GRADES)[number] | 'differs';

export function gradeOfCost(cost: number, reviewer?: string): Grade {
  if (reviewer) return cost > 0 ? 'differs' : 'fine';
  return (
    (['blunder', 'mistake', 'slip'] as const).find((grade) => cost >= MIN_COST[grade]) ?? 'fine'
  );
}

export function gradeOf({ played, options, cost, reviewer }: ReviewedDecision): Grade {
  return isSameChoice(played, options[0].action) ? 'best' : gradeOfCost(cost, reviewer);
}
