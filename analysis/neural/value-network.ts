// The value network, which predicts the error in the search's score of an action.
import type { FeatureSet } from '../models/linear-model';
import { GatedNetwork, type FloatArray, type LayerRows } from '../models/network';
import type { Utility } from '../placement/payoffs';
import { ACTION_FEATURES, ActionContext } from './action-features';
import type { CandidateAction } from './candidates';
import { createFeatureWriter, type DecisionContext } from './decision-context';
import { HAND_WIDTH, writeHandFeatures } from './hand-features';
import { SUITS, SuitNetworks } from './suit-rows';
import { TABLE_FEATURES } from './table-features';

const CANDIDATE_FEATURES: FeatureSet<ActionContext> = {
  ...ACTION_FEATURES,
  // The search overstates its score gaps. The network needs the gap to shrink it without reversal.
  trail: ({ decision, score }) => (20 * (decision.evaluations[0].score - score)) / decision.stake,
};

export const VALUE_COLUMNS = [...Object.keys(TABLE_FEATURES), ...Object.keys(CANDIDATE_FEATURES)];
/** The size of a suit's embedding. The sum over the suits follows the columns in the main input. */
export const EMBEDDING_WIDTH = 16;
/** The number of inputs: the named columns, then a row for each suit of the hand. */
export const VALUE_INPUTS = VALUE_COLUMNS.length + SUITS * HAND_WIDTH;

const ACTION_OFFSET = Object.keys(TABLE_FEATURES).length;
const writeTable = createFeatureWriter(TABLE_FEATURES);
const writeAction = createFeatureWriter(CANDIDATE_FEATURES);

/** Writes the value network's inputs for one action. That part of `out` must be zeroed. */
export function writeValueInputs(
  decision: DecisionContext,
  { evaluation }: CandidateAction,
  out: FloatArray,
  at: number,
): void {
  const action = new ActionContext(decision, evaluation.score, evaluation);
  writeTable(decision, out, at);
  writeAction(action, out, at + ACTION_OFFSET);
  writeHandFeatures(action, out, at + VALUE_COLUMNS.length);
}

type Layers = readonly LayerRows[];

export class ValueNetwork {
  private readonly inputs = new Float64Array(VALUE_INPUTS);
  private readonly columns = this.inputs.subarray(0, VALUE_COLUMNS.length);
  private readonly handEncoder: SuitNetworks;
  private readonly joined = new Float64Array(VALUE_COLUMNS.length + EMBEDDING_WIDTH);
  private readonly network: GatedNetwork;

  constructor(numbers: Layers, honours: Layers, layers: Layers) {
    const handRows = this.inputs.subarray(this.columns.length);
    this.handEncoder = new SuitNetworks(numbers, honours, handRows);
    this.network = new GatedNetwork(layers);
  }

  /** The residual to add to the search's score. It applies only if the tile does not deal in. */
  correction(decision: DecisionContext, candidate: CandidateAction): Utility {
    const { inputs, columns, joined } = this;
    writeValueInputs(decision, candidate, inputs.fill(0), 0);
    joined.fill(0).set(columns);
    for (const embedding of this.handEncoder.run()) {
      for (let at = 0; at < EMBEDDING_WIDTH; at++) joined[columns.length + at] += embedding[at];
    }
    return (1 - candidate.risk) * decision.stake * this.network.run(joined)[0];
  }
}
