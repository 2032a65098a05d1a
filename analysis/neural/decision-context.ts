// One decision as the networks see it: the search's results, and the actions worth rescoring.
import { actionInfo, type Action } from '../../game/engine/actions';
import type { Seat } from '../../game/engine/state';
import { legalActions, type SeatView } from '../../game/engine/view';
import { LIMIT_BASE } from '../../game/score/points';
import type { ExpertAdviser } from '../expert/adviser';
import {
  evaluateActions,
  hasPlay,
  type Evaluation,
  type PlayEvaluation,
} from '../expert/evaluation';
import type { Threat } from '../opponents/threats';
import { MIN_STAKE, type Utility } from '../placement/payoffs';
import { HandGraph } from '../search/hand-graph';
import type { Situation } from '../search/situation';
import { WaitScorer } from '../search/wait-scorer';

export class DecisionContext {
  readonly situation: Situation;
  /** ExpertBot's evaluation of each action, best first. */
  readonly evaluations: readonly Evaluation[];
  /** The utility of the current scores, and that of neither winning nor dealing in. */
  readonly currentUtility: Utility;
  readonly baseline: Utility;
  /** About the utility of a mangan. Dividing gains by it normalises them across rounds. */
  readonly stake: Utility;
  /** Sorted by descending chance of tenpai. */
  readonly threats: readonly Threat[];
  private scorer?: WaitScorer;

  constructor(
    adviser: ExpertAdviser,
    readonly view: SeatView,
    actions: readonly Action[] = legalActions(view),
  ) {
    this.situation = adviser.situationOf(view);
    this.evaluations = evaluateActions(this.situation, actions);
    const { payoffs, threats, baseline } = this.situation;
    const { wind, dealer, honba, sticks, players } = view.table;
    const scores = players.map(({ score }) => score);
    const next = { wind, dealer, honba, sticks, scores };
    this.currentUtility = payoffs.utilityOf({ scores, next });
    this.baseline = baseline;
    this.threats = threats.toSorted((a, b) => b.tenpai - a.tenpai);

    const won = payoffs.ownWinOfBase(LIMIT_BASE.mangan, false);
    const lost = threats.reduce((sum, { opponent }) => sum + this.manganDealIn(opponent.seat), 0);
    this.stake = MIN_STAKE + Math.max(0, won - lost / threats.length) / 2;
  }

  get waitScorer(): WaitScorer {
    return (this.scorer ??= new WaitScorer(this.situation, new HandGraph(this.situation)));
  }

  /** The utility of dealing in to an opponent's mangan. */
  manganDealIn(winner: Seat): Utility {
    return this.situation.payoffs.win(winner, this.view.seat, LIMIT_BASE.mangan);
  }

  /** Converts a utility difference to a feature: divided by the stake, and compressed by asinh. */
  inStakes(difference: Utility): number {
    return Math.asinh(difference / this.stake);
  }
}

export const MAX_CANDIDATES = 4;

/** The uncertainty of a score gap, in stakes: a constant, plus terms for how the actions differ. */
const SCORE_ERROR = { always: 0.005, otherType: 0.03, otherShanten: 0.006 };
/** Further terms, as shares of the difference in discard cost and of the best action's gain. */
const COST_ERROR = 0.15;
const GAIN_ERROR = 0.02;
/** An action that trails the best by at least this many uncertainties is not a candidate. */
const MAX_GAP = 3.5;

export interface CandidateAction {
  readonly evaluation: PlayEvaluation;
  /** How far its score trails the best, in units of that gap's approximate error. */
  readonly gap: number;
  /** The chance and the expected cost of dealing in with this action itself. */
  readonly risk: number;
  readonly cost: Utility;
}

/**
 * Selects the actions that score close enough to the best for the value network to rescore them.
 * The best comes first. There are none if that action ends the round.
 */
export function selectCandidates(decision: DecisionContext): CandidateAction[] {
  const { evaluations, situation, stake, baseline } = decision;
  const [best] = evaluations;
  if (!hasPlay(best)) return [];
  const costOf = ({ play }: PlayEvaluation): Utility => situation.discardCost(play.exposedTile);

  return (
    evaluations
      .filter(hasPlay)
      // Only danger matters between two folds, where the value network's output proved to be noise.
      .filter((evaluation) => evaluation === best || !(best.thenFolds && evaluation.thenFolds))
      .map((evaluation): CandidateAction => {
        const { type } = actionInfo(evaluation.action);
        const inStakes =
          SCORE_ERROR.always +
          SCORE_ERROR.otherType * Number(type !== actionInfo(best.action).type) +
          SCORE_ERROR.otherShanten *
            Number(evaluation.play.node.shanten !== best.play.node.shanten);
        const uncertainty =
          stake * inStakes +
          COST_ERROR * Math.abs(costOf(evaluation) - costOf(best)) +
          GAIN_ERROR * Math.max(0, best.score - baseline);
        // The discard after a call is a separate decision.
        const discards = type === 'discard' || type === 'riichi';
        const risk = discards ? evaluation.dealInChance : 0;
        const gap = (best.score - evaluation.score) / uncertainty;
        return { evaluation, gap, risk, cost: discards ? costOf(evaluation) : 0 };
      })
      .filter(({ gap }) => gap < MAX_GAP)
      .sort((a, b) => a.gap - b.gap)
      .slice(0, MAX_CANDIDATES)
  );
}
