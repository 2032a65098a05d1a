// Separate from review.ts, so that a page can rank a review's decisions without loading the bot.
import { actionInfo, type Action } from '../../game/engine/actions';
import type { ReviewedDecision } from './review';

/** Discarding the drawn tile, or an equal one from the hand, counts as the same choice. */
export function isSameChoice(first: Action, second: Action): boolean {
  const [a, b] = [actionInfo(first), actionInfo(second)];
  return a.type === b.type && a.tiles.join() === b.tiles.join();
}

/** The decisions in which the player did not choose the best option, costliest first. */
export function disagreementsIn(decisions: readonly ReviewedDecision[]): ReviewedDecision[] {
  return decisions
    .filter(({ played, options }) => !isSameChoice(played, options[0].action))
    .sort((a, b) => b.cost - a.cost);
}
