// The context from which the features of one decision are computed.
import type { Action } from '../../game/engine/actions';
import type { Seat } from '../../game/engine/state';
import type { SeatView } from '../../game/engine/view';
import { LIMIT_BASE } from '../../game/score/points';
import type { FeatureSet } from '../evaluation/model';
import type { Worth } from '../evaluation/payoffs';
import type { Situation } from '../evaluation/situation';
import type { Threat } from '../evaluation/threats';
import { evaluateActions, type Adviser, type Evaluation } from '../expert/adviser';
import type { FloatArray } from '../network';
import { HandGraph } from '../search/graph';
import { WaitScorer } from '../search/waits';

/** Keeps the features in range when no ordinary hand could change the seat's place. */
const MIN_STAKE = 0.05;

export function isDeciding({ table, mustAct }: SeatView): boolean {
  return mustAct && (table.step === 'turn' || table.step === 'callWindow');
}

export class Decision {
  readonly situation: Situation;
  /** ExpertBot's evaluation of each action, best first. */
  readonly appraisals: readonly Evaluation[];
  /** The utility of the current scores, and that of neither winning nor dealing in. */
  readonly currentUtility: Worth;
  readonly idle: Worth;
  /** About the utility of a mangan. Dividing gains by it normalises them across rounds. */
  readonly stake: Worth;
  /** Sorted by descending chance of tenpai. */
  readonly threats: readonly Threat[];
  private scorer?: WaitScorer;

  constructor(
    adviser: Adviser,
    readonly view: SeatView,
    actions: readonly Action[],
  ) {
    this.situation = adviser.situationOf(view);
    this.appraisals = evaluateActions(this.situation, actions);
    const { payoffs, threats, baseline } = this.situation;
    const { wind, dealer, honba, sticks, players } = view.table;
    const scores = players.map(({ score }) => score);
    const next = { wind, dealer, honba, sticks, scores };
    this.currentUtility = payoffs.worthOf({ scores, next });
    this.idle = baseline;
    this.threats = threats.toSorted((a, b) => b.tenpai - a.tenpai);

    const won = payoffs.ownWinOfBase(LIMIT_BASE.mangan, false);
    const lost = threats.reduce((sum, { opponent }) => sum + this.manganDealIn(opponent.seat), 0);
    this.stake = MIN_STAKE + Math.max(0, won - lost / threats.length) / 2;
  }

  get waitScorer(): WaitScorer {
    return (this.scorer ??= new WaitScorer(this.situation, new HandGraph(this.situation)));
  }

  /** The utility of dealing in to an opponent's mangan. */
  manganDealIn(winner: Seat): Worth {
    return this.situation.payoffs.win(winner, this.view.seat, LIMIT_BASE.mangan);
  }

  /** Converts a utility difference to a feature: divided by the stake, and compressed by asinh. */
  inStakes(difference: Worth): number {
    return Math.asinh(difference / this.stake);
  }
}

/** Creates a function that writes an input's features to consecutive elements of an array. */
export function writerOf<Input>(
  features: FeatureSet<Input>,
): (input: Input, out: FloatArray, at: number) => void {
  const list = Object.values(features);
  return (input, out, at) => {
    for (let index = 0; index < list.length; index++) out[at + index] = +list[index](input);
  };
}
