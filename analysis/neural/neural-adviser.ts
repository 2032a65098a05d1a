// ExpertBot's search between networks: the opponent model before it and the value network after it
// or, with three players, the policy after it.
import { actionInfo, isSameChoice, type Action } from '../../game/engine/actions';
import { legalActions, type SeatView } from '../../game/engine/view';
import type { Advice } from '../expert/advice';
import { ExpertAdviser } from '../expert/adviser';
import { SHIPPED_CHECKPOINT } from '../expert/checkpoint';
import { DEFAULT_PARAMETERS, type ExpertParameters } from '../expert/parameters';
import { withReasons } from '../expert/reasons';
import type { Utility } from '../placement/payoffs';
import { policyWith, type Policy, type ScoredAction } from '../policy/policy';
import type { PolicyWeights } from '../policy/weights';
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
  regularSteps: 1,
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

/** The opponent model and the value network were trained on four-player games only. */
const hasFourPlayers = ({ table }: SeatView): boolean => table.rules.seats === 4;

/** The policy's share in a candidate's score. With four players, this made the bot weaker. */
const POLICY_SHARE = 0.5;

export class NeuralAdviser extends ExpertAdviser {
  private readonly valueNetwork: ValueNetwork;

  constructor(
    weights = SHIPPED_WEIGHTS,
    private readonly policy?: Policy,
  ) {
    const [opponentModel, valueNetwork] = loadNetworks(weights);
    super(WIDE_SEARCH, SHIPPED_CHECKPOINT, (table, linear) =>
      hasFourPlayers(table.view) ? opponentModel(table, linear) : linear,
    );
    this.valueNetwork = valueNetwork;
  }

  override advise(view: SeatView, actions: readonly Action[] = legalActions(view)): Advice[] {
    return this.adviceFor(new DecisionContext(this, view, actions));
  }

  adviceFor(decision: DecisionContext): Advice[] {
    const corrections = this.correctionsOf(decision);
    const advice = withReasons(decision.situation, decision.evaluations).map(
      ({ action, score, reason }) => {
        return { action, score: score + (corrections.get(action) ?? 0), reason };
      },
    );
    return advice.sort((a, b) => b.score - a.score);
  }

  /**
   * The value network's correction of each candidate. It does not decide between riichi and the
   * other actions, where playouts favour the search: the first of each group gets the same amount.
   */
  networkCorrections(decision: DecisionContext, candidates: readonly CandidateAction[]): Utility[] {
    if (!hasFourPlayers(decision.view)) return candidates.map(() => 0);
    const raw = candidates.map((candidate) => this.valueNetwork(decision, candidate));
    const isRiichi = candidates.map(
      ({ evaluation }) => actionInfo(evaluation.action).type === 'riichi',
    );
    const shift = raw[isRiichi.indexOf(false)] - raw[isRiichi.indexOf(true)] || 0;
    return raw.map((correction, at) => (isRiichi[at] ? correction + shift : correction));
  }

  /** Relative to the search's best action, which therefore stays above every non-candidate. */
  private correctionsOf(decision: DecisionContext): Map<Action, Utility> {
    const candidates = selectCandidates(decision);
    if (candidates.length < 2) return new Map();
    const corrections = this.networkCorrections(decision, candidates);
    const rescored = candidates.map(({ evaluation: { action, score } }, at): ScoredAction => {
      return { action, score: score + corrections[at] };
    });
    const policy = hasFourPlayers(decision.view) ? undefined : this.policy;
    const final = policy ? blend(rescored, policy.values(decision.view)) : rescored;
    const raw = final.map(({ score }, at) => score - candidates[at].evaluation.score);
    return new Map(final.map(({ action }, at) => [action, raw[at] - raw[0]]));
  }
}

export function neuralAdviserWith(weights?: NeuralWeights, policy?: PolicyWeights): NeuralAdviser {
  return new NeuralAdviser(weights, policyWith(policy));
}

/**
 * Averages two sets of scores. Only the policy's differences have a meaning, so its best action
 * keeps its score, as does any action that the policy did not score.
 */
function blend(own: readonly ScoredAction[], policy: readonly ScoredAction[]): ScoredAction[] {
  const values = own.map(
    ({ action }) => policy.find((other) => isSameChoice(action, other.action))?.score ?? -Infinity,
  );
  const anchor = values.indexOf(Math.max(...values));
  return own.map(({ action, score }, at) => {
    if (values[at] === -Infinity) return { action, score };
    const byPolicy = own[anchor].score + values[at] - values[anchor];
    return { action, score: score + POLICY_SHARE * (byPolicy - score) };
  });
}
