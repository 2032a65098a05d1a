// The few actions that come near enough to ExpertBot's best for the judge to weigh them again.
import { actionInfo } from '../../game/engine/actions';
import type { Worth } from '../evaluation/payoffs';
import type { ActionEvaluation } from '../expert/adviser';
import type { Decision } from './decision';

export const MAX_RIVALS = 4;

/** In stakes, how far ExpertBot may misjudge two like actions, and what each difference adds. */
const SCORE_ERROR = { always: 0.005, otherType: 0.03, otherShanten: 0.006 };
/** The same as shares: of the difference in the discards' costs, and of the best action's gain. */
const COST_ERROR = 0.15;
const GAIN_ERROR = 0.02;
/** An action that trails by more than so many doubts is no rival. */
const MAX_GAP = 3.5;

export interface Rival {
  readonly appraisal: Required<ActionEvaluation>;
  /** About how far the gap between its score and the best may be wrong. */
  readonly uncertainty: Worth;
  /** The chance and the expected cost of dealing in with this very action. */
  readonly risk: number;
  readonly cost: Worth;
}

const hasPlay = (appraisal: ActionEvaluation): appraisal is Required<ActionEvaluation> =>
  'working' in appraisal;

/** Between two ways to fold only danger counts, and the judge's opinion was found to be noise. */
const isFold = ({ reason }: ActionEvaluation): boolean => reason.kind === 'fold';

/** The best action comes first. There are none if it ends the round. */
export function rivalsAt({ appraisals, situation, stake, idle }: Decision): Rival[] {
  const [best] = appraisals;
  if (!hasPlay(best)) return [];
  const costOf = ({ working: { play } }: Required<ActionEvaluation>): Worth =>
    play.exposedTile === null ? 0 : situation.discardCost(play.exposedTile);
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
      // A call's discard is a decision of its own.
      const discards = type === 'discard' || type === 'riichi';
      const risk = discards ? appraisal.reason.dealInChance : 0;
      return { appraisal, uncertainty, risk, cost: discards ? costOf(appraisal) : 0 };
    })
    .filter((candidate) => gapOf(candidate) < MAX_GAP)
    .sort((a, b) => gapOf(a) - gapOf(b))
    .slice(0, MAX_RIVALS);
}
