// Selects the actions that score close enough to the best for the value network to rescore them.
import { actionInfo } from '../../game/engine/actions';
import type { Worth } from '../evaluation/payoffs';
import type { Evaluation } from '../expert/adviser';
import type { Decision } from './decision';

export const MAX_RIVALS = 4;

/** The uncertainty of a score gap, in stakes: a constant, plus terms for how the actions differ. */
const SCORE_ERROR = { always: 0.005, otherType: 0.03, otherShanten: 0.006 };
/** Further terms, as shares of the difference in discard cost and of the best action's gain. */
const COST_ERROR = 0.15;
const GAIN_ERROR = 0.02;
/** An action that trails the best by at least this many uncertainties is not a candidate. */
const MAX_GAP = 3.5;

export interface Rival {
  readonly appraisal: Required<Evaluation>;
  /** The approximate error in the gap between its score and the best. */
  readonly uncertainty: Worth;
  /** The chance and the expected cost of dealing in with this action itself. */
  readonly risk: number;
  readonly cost: Worth;
}

const hasPlay = (appraisal: Evaluation): appraisal is Required<Evaluation> => !!appraisal.working;

/** Only danger matters between two folds, where the value network's output proved to be noise. */
const isFold = ({ reason }: Evaluation): boolean => reason.kind === 'fold';

/** Returns the candidates with the best action first, or none if that action ends the round. */
export function rivalsAt({ appraisals, situation, stake, idle }: Decision): Rival[] {
  const [best] = appraisals;
  if (!hasPlay(best)) return [];
  const costOf = ({ working }: Evaluation): Worth =>
    situation.discardCost(working!.play.exposedTile);
  const gapOf = ({ appraisal, uncertainty }: Rival): number =>
    (best.score - appraisal.score) / uncertainty;

  return appraisals
    .filter(hasPlay)
    .filter((appraisal) => appraisal === best || !(isFold(best) && isFold(appraisal)))
    .map((appraisal): Rival => {
      const { type } = actionInfo(appraisal.action);
      const inStakes =
        SCORE_ERROR.always +
        SCORE_ERROR.otherType * Number(type !== actionInfo(best.action).type) +
        SCORE_ERROR.otherShanten * Number(appraisal.reason.shanten !== best.reason.shanten);
      const uncertainty =
        stake * inStakes +
        COST_ERROR * Math.abs(costOf(appraisal) - costOf(best)) +
        GAIN_ERROR * Math.max(0, best.score - idle);
      // The discard after a call is a separate decision.
      const discards = type === 'discard' || type === 'riichi';
      const risk = discards ? appraisal.reason.dealInChance : 0;
      return { appraisal, uncertainty, risk, cost: discards ? costOf(appraisal) : 0 };
    })
    .filter((candidate) => gapOf(candidate) < MAX_GAP)
    .sort((a, b) => gapOf(a) - gapOf(b))
    .slice(0, MAX_RIVALS);
}
