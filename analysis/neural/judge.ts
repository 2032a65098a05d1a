// The value network, which predicts the error in the search's score of an action.
import type { FeatureSet } from '../evaluation/model';
import type { Worth } from '../evaluation/payoffs';
import { GatedNetwork, type FloatArray, type LayerRows } from '../network';
import { ACTION_FEATURES, Candidate } from './action-features';
import { writerOf, type Decision } from './decision';
import { HAND_WIDTH, writeHandFeatures } from './hand-features';
import type { Rival } from './rivals';
import { SUITS, SuitNetworks } from './suit-rows';
import { TABLE_FEATURES } from './table-features';

const CANDIDATE_FEATURES: FeatureSet<Candidate> = {
  ...ACTION_FEATURES,
  // The search overstates its score gaps. The network needs the gap to shrink it without reversal.
  trail: ({ decision, score }) => (20 * (decision.appraisals[0].score - score)) / decision.stake,
};

export const JUDGE_COLUMNS = [...Object.keys(TABLE_FEATURES), ...Object.keys(CANDIDATE_FEATURES)];
/** The size of a suit's embedding. The sum over the suits follows the columns in the main input. */
export const EMBEDDING_WIDTH = 16;
/** The number of inputs: the named columns, then a row for each suit of the hand. */
export const JUDGE_INPUTS = JUDGE_COLUMNS.length + SUITS * HAND_WIDTH;

const ACTION_OFFSET = Object.keys(TABLE_FEATURES).length;
const writeTable = writerOf(TABLE_FEATURES);
const writeAction = writerOf(CANDIDATE_FEATURES);

/** Writes the value network's inputs for one action. That part of `out` must be zeroed. */
export function writeRival(
  decision: Decision,
  { appraisal }: Rival,
  out: FloatArray,
  at: number,
): void {
  const action = new Candidate(decision, appraisal.score, appraisal);
  writeTable(decision, out, at);
  writeAction(action, out, at + ACTION_OFFSET);
  writeHandFeatures(action, out, at + JUDGE_COLUMNS.length);
}

type Layers = readonly LayerRows[];

export class ValueNetwork {
  private readonly inputs = new Float64Array(JUDGE_INPUTS);
  private readonly columns = this.inputs.subarray(0, JUDGE_COLUMNS.length);
  private readonly handEncoder: SuitNetworks;
  private readonly joined = new Float64Array(JUDGE_COLUMNS.length + EMBEDDING_WIDTH);
  private readonly network: GatedNetwork;

  constructor(numbers: Layers, honours: Layers, layers: Layers) {
    const handRows = this.inputs.subarray(this.columns.length);
    this.handEncoder = new SuitNetworks(numbers, honours, handRows);
    this.network = new GatedNetwork(layers);
  }

  /** The residual to add to the search's score. It applies only if the tile does not deal in. */
  correction(decision: Decision, candidate: Rival): Worth {
    const { inputs, columns, joined } = this;
    writeRival(decision, candidate, inputs.fill(0), 0);
    joined.fill(0).set(columns);
    for (const embedding of this.handEncoder.run()) {
      for (let at = 0; at < EMBEDDING_WIDTH; at++) joined[columns.length + at] += embedding[at];
    }
    return (1 - candidate.risk) * decision.stake * this.network.run(joined)[0];
  }
}
