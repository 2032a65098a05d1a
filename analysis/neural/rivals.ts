// The few actions that come near enough to ExpertBot's best for the judge to weigh them again.
import { actionInfo } from '../../game/engine/actions';
import type { Worth } from '../evaluation/payoffs';
import type { Appraisal } from '../expert/adviser';
import type { Decision } from './decision';

export const MAX_RIVALS = 4;

/** In stakes, how far ExpertBot may misjudge two like actions, and what each difference adds. */
const DOUBT = { always: 0.005, otherType: 0.03, otherShanten: 0.006 };
/** The same as shares: of the difference in the discards' costs, and of the best action's gain. */
const DOUBT_OF_COST = 0.15;
const DOUBT_OF_GAIN = 0.02;
/** An action that trails by more than so many doubts is no rival. */
const MAX_DOUBTS = 3.5;

export interface Rival {
  readonly appraisal: Required<Appraisal>;
  /** About how far the gap between its score and the best may be wrong. */
  readonly doubt: Worth;
  /** The chance and the expected cost of dealing in with this very action. */
  readonly risk: number;
  readonly cost: Worth;
}

const playsOn = (appraisal: Appraisal): appraisal is Required<Appraisal> => 'working' in appraisal;

/** Between two ways to fold only danger counts, and the judge's opinion was found to be noise. */
const folds = ({ reason }: Appraisal): boolean => reason.kind === 'fold';

/** The best action comes first. There are none if it ends the round. */
export function rivalsAt({ appraisals, situation, stake, idle }: Decision): Rival[] {
  const [best] = appraisals;
  if (!playsOn(best)) return [];
  const costOf = ({ working: { play } }: Required<Appraisal>): Worth =>
    play.offered === null ? 0 : situation.discardCost(play.offered);
  const trail = ({ appraisal, doubt }: Rival): number => (best.score - appraisal.score) / doubt;

  return appraisals
    .filter(playsOn)
    .filter((appraisal) => appraisal === best || !(folds(best) && folds(appraisal)))
    .map((appraisal): Rival => {
      const { type } = actionInfo(appraisal.action);
      const inStakes =
        DOUBT.always +
        DOUBT.otherType * Number(type !== actionInfo(best.action).type) +
        DOUBT.otherShanten * Number(appraisal.reason.shanten !== best.reason.shanten);
      const doubt =
        stake * inStakes +
        DOUBT_OF_COST * Math.abs(costOf(appraisal) - costOf(best)) +
        DOUBT_OF_GAIN * Math.max(0, best.score - idle);
      // A call's discard is a decision of its own.
      const discards = type === 'discard' || type === 'riichi';
      const risk = discards ? appraisal.reason.dealInChance : 0;
      return { appraisal, doubt, risk, cost: discards ? costOf(appraisal) : 0 };
    })
    .filter((rival) => trail(rival) < MAX_DOUBTS)
    .sort((a, b) => trail(a) - trail(b))
    .slice(0, MAX_RIVALS);
}
