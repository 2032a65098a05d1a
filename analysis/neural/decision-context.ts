// The context from which the features of one decision are computed.
import type { Action } from '../../game/engine/actions';
import type { Seat } from '../../game/engine/state';
import type { SeatView } from '../../game/engine/view';
import { LIMIT_BASE } from '../../game/score/points';
import { evaluateActions, type ExpertAdviser, type Evaluation } from '../expert/adviser';
import type { FeatureSet } from '../models/linear-model';
import type { FloatArray } from '../models/network';
import type { Threat } from '../opponents/threats';
import type { Utility } from '../placement/payoffs';
import { HandGraph } from '../search/hand-graph';
import type { Situation } from '../search/situation';
import { WaitScorer } from '../search/wait-scorer';

/** Keeps the features in range when no ordinary hand could change the seat's place. */
const MIN_STAKE = 0.05;

export function isDeciding({ table, mustAct }: SeatView): boolean {
  return mustAct && (table.step === 'turn' || table.step === 'callWindow');
}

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
    actions: readonly Action[],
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

/** Creates a function that writes an input's features to consecutive elements of an array. */
export function createFeatureWriter<Input>(
  features: FeatureSet<Input>,
): (input: Input, out: FloatArray, at: number) => void {
  const list = Object.values(features);
  return (input, out, at) => {
    for (let index = 0; index < list.length; index++) out[at + index] = +list[index](input);
  };
}
