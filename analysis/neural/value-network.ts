// The value network, which predicts the error in the search's score of an action.
import { SUITS, createFeatureWriter, type FeatureSet, type FloatArray } from '../features/encoding';
import { Network, createSuitNetworks, type Layers } from '../models/network';
import type { Utility } from '../placement/payoffs';
import { ACTION_FEATURES, ActionContext } from './action-features';
import type { CandidateAction, DecisionContext } from './decision-context';
import { HAND_WIDTH, writeHandFeatures } from './hand-features';
import { TABLE_FEATURES } from './table-features';

const CANDIDATE_FEATURES: FeatureSet<ActionContext> = {
  ...ACTION_FEATURES,
  // The score gap to the best action. The search overstates gaps, and this input lets the network
  // shrink them without reversing the order. `stake` is about the utility of a mangan.
  trail: ({ decision, evaluation }) =>
    (20 * (decision.evaluations[0].score - evaluation.score)) / decision.stake,
};

export const VALUE_COLUMNS = [...Object.keys(TABLE_FEATURES), ...Object.keys(CANDIDATE_FEATURES)];
/** The size of a suit's embedding. The embeddings are sum-pooled and appended to the features. */
export const EMBEDDING_WIDTH = 16;
/** The number of inputs: the named features, then a row for each suit of the hand. */
export const VALUE_INPUTS = VALUE_COLUMNS.length + SUITS * HAND_WIDTH;

const ACTION_OFFSET = Object.keys(TABLE_FEATURES).length;
const writeTable = createFeatureWriter(TABLE_FEATURES);
const writeAction = createFeatureWriter(CANDIDATE_FEATURES);

/** Writes the value network's inputs for one action. That part of `out` must be zeroed. */
export function writeValueInputs(action: ActionContext, out: FloatArray, at: number): void {
  writeTable(action.decision, out, at);
  writeAction(action, out, at + ACTION_OFFSET);
  writeHandFeatures(action, out, at + VALUE_COLUMNS.length);
}

/** Returns the residual to add to the search's score. It is scaled by the chance of no deal-in. */
export type ValueNetwork = (decision: DecisionContext, candidate: CandidateAction) => Utility;

export function createValueNetwork(numbers: Layers, honours: Layers, layers: Layers): ValueNetwork {
  const inputs = new Float64Array(VALUE_INPUTS);
  const columns = inputs.subarray(0, VALUE_COLUMNS.length);
  const embedHand = createSuitNetworks(numbers, honours, inputs.subarray(columns.length));
  const network = new Network(layers, true);
  const activations = network.createActivations();
  const [mainInput] = activations;
  return (decision, { evaluation, risk }) => {
    writeValueInputs(new ActionContext(decision, evaluation), inputs.fill(0), 0);
    mainInput.fill(0).set(columns);
    for (const embedding of embedHand()) {
      for (let at = 0; at < EMBEDDING_WIDTH; at++) mainInput[columns.length + at] += embedding[at];
    }
    return (1 - risk) * decision.stake * network.run(activations)[0];
  };
}
