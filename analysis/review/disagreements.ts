// Separate from review.ts, so that a page can rank a review's decisions without loading the bot.
import { isSameChoice } from '../../game/engine/actions';
import type { ReviewedDecision } from './review';

/** The decisions in which the player did not choose the best option, costliest first. */
export function disagreementsIn(decisions: readonly ReviewedDecision[]): ReviewedDecision[] {
  return decisions
    .filter(({ played, options }) => !isSameChoice(played, options[0].action))
    .sort((a, b) => b.cost - a.cost);
}
