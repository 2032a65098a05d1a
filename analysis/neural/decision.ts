// All that the features of one decision are read from.
import type { Action } from '../../game/engine/actions';
import type { Seat } from '../../game/engine/state';
import type { SeatView } from '../../game/engine/view';
import { LIMIT_BASE } from '../../game/score/points';
import type { Worth } from '../evaluation/payoffs';
import type { Situation } from '../evaluation/situation';
import type { Threat } from '../evaluation/threats';
import { evaluateActions, type Adviser, type ActionEvaluation } from '../expert/adviser';
import { HandGraph } from '../search/graph';
import { WaitScorer } from '../search/waits';

/** By name, in the order of a network's inputs. Trained weights depend on both. */
export type FeatureSet<Input> = Readonly<Record<string, (input: Input) => number | boolean>>;

/** Keeps the features in range when no ordinary hand could change the seat's place. */
const MIN_STAKE = 0.05;

export function isDeciding({ table, mustAct }: SeatView): boolean {
  return mustAct && (table.step === 'turn' || table.step === 'callWindow');
}

export class Decision {
  readonly situation: Situation;
  /** ExpertBot's view of each action, best first. */
  readonly appraisals: readonly ActionEvaluation[];
  /** The worth of the scores as they stand, and of neither winning nor dealing in. */
  readonly currentUtility: Worth;
  readonly idle: Worth;
  /** About what a mangan is worth. Gains are measured in it, so that all rounds look alike. */
  readonly stake: Worth;
  /** The opponent who is likeliest to be tenpai comes first. */
  readonly threats: readonly Threat[];
  private scorer?: WaitScorer;

  constructor(
    adviser: Adviser,
    readonly view: SeatView,
    actions: readonly Action[],
  ) {
    this.situation = adviser.situationOf(view);
    this.appraisals = evaluateActions(this.situation, actions);
    const { payoffs, threats, timeline, draws } = this.situation;
    const { wind, dealer, honba, sticks, players } = view.table;
    const scores = players.map(({ score }) => score);
    this.currentUtility = payoffs.worthOf({
      scores,
      next: { wind, dealer, honba, sticks, scores },
    });
    this.idle = timeline.baseline[draws];
    this.threats = threats.toSorted((a, b) => b.tenpai - a.tenpai);

    const won = payoffs.ownWinOfBase(LIMIT_BASE.mangan, false);
    const lost = threats.reduce(
      (sum, { opponent }) => sum + this.manganDealInUtility(opponent.seat),
      0,
    );
    this.stake = MIN_STAKE + Math.max(0, won - lost / threats.length) / 2;
  }

  get waitScorer(): WaitScorer {
    return (this.scorer ??= new WaitScorer(this.situation, new HandGraph(this.situation)));
  }

  /** The worth of dealing into an opponent's mangan. */
  manganDealInUtility(winner: Seat): Worth {
    return this.situation.payoffs.win(winner, this.view.seat, LIMIT_BASE.mangan);
  }

  /** A difference in worth as a feature: in stakes, and pressed together where it is large. */
  inStakes(difference: Worth): number {
    return Math.asinh(difference / this.stake);
  }
}

/** Makes a function that writes each of the features of a case, one after another. */
export function writerOf<Input>(
  features: FeatureSet<Input>,
): (input: Input, out: Float32Array | Float64Array, at: number) => void {
  const extractors = Object.values(features);
  return (input, out, at) => {
    for (let index = 0; index < extractors.length; index++)
      out[at + index] = +extractors[index](input);
  };
}
