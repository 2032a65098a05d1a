// ExpertBot's search between two networks: the opponent model before it, the value network after.
import type { Action } from '../../game/engine/actions';
import { legalActions, type SeatView } from '../../game/engine/view';
import type { Advice } from '../expert/advice';
import { ExpertAdviser } from '../expert/adviser';
import { SHIPPED_CHECKPOINT } from '../expert/checkpoint';
import { DEFAULT_PARAMETERS, type ExpertParameters } from '../expert/parameters';
import type { Utility } from '../placement/payoffs';
import type { BeliefRefiner } from '../search/situation';
import { DecisionContext, selectCandidates, type CandidateAction } from './decision-context';
import { createOpponentModel } from './opponent-model';
import { createValueNetwork, type ValueNetwork } from './value-network';
import { SHIPPED_WEIGHTS, loadWeights, type NeuralWeights } from './weights';

/**
 * ExpertBot's search is narrow for speed. This one covers more hands, especially those that raise
 * shanten for a better shape, and takes about a fifth longer.
 */
const WIDE_SEARCH: ExpertParameters = {
  ...DEFAULT_PARAMETERS,
  oneAwayBudget: 10_000,
  twoAwayBudget: 10_000,
  mostRivals: 14,
  rivalMargin: 0.5,
  stepBackMargin: 0.4,
  mostBranches: 8,
};

type Networks = readonly [opponentModel: BeliefRefiner, valueNetwork: ValueNetwork];

/**
 * A bot is created for each game, so each set of weights is validated and built only once.
 * Decisions never overlap, so all the bots of a thread can share the networks' buffers.
 */
const cache = new WeakMap<NeuralWeights, Networks>();

function loadNetworks(weights: NeuralWeights): Networks {
  if (!cache.has(weights)) {
    const { numbers, honours, ownNumbers, ownHonours, judge } = loadWeights(weights);
    const valueNetwork = createValueNetwork(ownNumbers, ownHonours, judge);
    cache.set(weights, [createOpponentModel(numbers, honours), valueNetwork]);
  }
  return cache.get(weights)!;
}

/** The networks were trained on four-player games only, so three-player games do not use them. */
const isSupported = ({ table }: SeatView): boolean => table.rules.seats === 4;

export class NeuralAdviser extends ExpertAdviser {
  private readonly valueNetwork: ValueNetwork;

  constructor(weights = SHIPPED_WEIGHTS, parameters = WIDE_SEARCH) {
    const [opponentModel, valueNetwork] = loadNetworks(weights);
    super(parameters, SHIPPED_CHECKPOINT, (table, linear) =>
      isSupported(table.view) ? opponentModel(table, linear) : linear,
    );
    this.valueNetwork = valueNetwork;
  }

  override advise(view: SeatView, actions: readonly Action[] = legalActions(view)): Advice[] {
    if (!isSupported(view)) return super.advise(view, actions);
    const decision = new DecisionContext(this, view, actions);
    const corrections = this.correctionsOf(decision);
    const advice = decision.evaluations.map(({ action, score, reason }) => {
      return { action, score: score + (corrections.get(action) ?? 0), reason };
    });
    return advice.sort((a, b) => b.score - a.score);
  }

  correctionOf(decision: DecisionContext, candidate: CandidateAction): Utility {
    return isSupported(decision.view) ? this.valueNetwork(decision, candidate) : 0;
  }

  /** Relative to the search's best action, which therefore stays above every non-candidate. */
  private correctionsOf(decision: DecisionContext): Map<Action, Utility> {
    const candidates = selectCandidates(decision);
    if (candidates.length < 2) return new Map();
    const raw = candidates.map((candidate) => this.correctionOf(decision, candidate));
    return new Map(candidates.map(({ evaluation }, at) => [evaluation.action, raw[at] - raw[0]]));
  }
}
