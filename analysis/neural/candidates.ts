// Selects the actions that score close enough to the best for the value network to rescore them.
import { actionInfo } from '../../game/engine/actions';
import type { Evaluation } from '../expert/adviser';
import type { Utility } from '../placement/payoffs';
import type { DecisionContext } from './decision-context';

export const MAX_CANDIDATES = 4;

/** The uncertainty of a score gap, in stakes: a constant, plus terms for how the actions differ. */
const SCORE_ERROR = { always: 0.005, otherType: 0.03, otherShanten: 0.006 };
/** Further terms, as shares of the difference in discard cost and of the best action's gain. */
const COST_ERROR = 0.15;
const GAIN_ERROR = 0.02;
/** An action that trails the best by at least this many uncertainties is not a candidate. */
const MAX_GAP = 3.5;

export interface CandidateAction {
  readonly evaluation: Required<Evaluation>;
  /** The approximate error in the gap between its score and the best. */
  readonly uncertainty: Utility;
  /** The chance and the expected cost of dealing in with this action itself. */
  readonly risk: number;
  readonly cost: Utility;
}

const hasPlay = (evaluation: Evaluation): evaluation is Required<Evaluation> =>
  !!evaluation.details;

/** Only danger matters between two folds, where the value network's output proved to be noise. */
const isFold = ({ reason }: Evaluation): boolean => reason.kind === 'fold';

/** Returns the candidates with the best action first, or none if that action ends the round. */
export function selectCandidates({
  evaluations,
  situation,
  stake,
  baseline,
}: DecisionContext): CandidateAction[] {
  const [best] = evaluations;
  if (!hasPlay(best)) return [];
  const costOf = ({ details }: Evaluation): Utility =>
    situation.discardCost(details!.play.exposedTile);
  const gapOf = ({ evaluation, uncertainty }: CandidateAction): number =>
    (best.score - evaluation.score) / uncertainty;

  return evaluations
    .filter(hasPlay)
    .filter((evaluation) => evaluation === best || !(isFold(best) && isFold(evaluation)))
    .map((evaluation): CandidateAction => {
      const { type } = actionInfo(evaluation.action);
      const inStakes =
        SCORE_ERROR.always +
        SCORE_ERROR.otherType * Number(type !== actionInfo(best.action).type) +
        SCORE_ERROR.otherShanten * Number(evaluation.reason.shanten !== best.reason.shanten);
      const uncertainty =
        stake * inStakes +
        COST_ERROR * Math.abs(costOf(evaluation) - costOf(best)) +
        GAIN_ERROR * Math.max(0, best.score - baseline);
      // The discard after a call is a separate decision.
      const discards = type === 'discard' || type === 'riichi';
      const risk = discards ? evaluation.reason.dealInChance : 0;
      return { evaluation, uncertainty, risk, cost: discards ? costOf(evaluation) : 0 };
    })
    .filter((candidate) => gapOf(candidate) < MAX_GAP)
    .sort((a, b) => gapOf(a) - gapOf(b))
    .slice(0, MAX_CANDIDATES);
}
