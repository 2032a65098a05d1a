// The network that says by how much the search tends to misjudge an action.
import type { Worth } from '../evaluation/payoffs';
import { GatedNetwork, type LayerRows } from '../network';
import { ACTION_FEATURES, Candidate } from './action-features';
import { writerOf, type Decision, type FeatureSet } from './decision';
import { HAND_WIDTH, writeHandFeatures } from './hand-features';
import type { Rival } from './rivals';
import { SUITS, SuitNetworks } from './suit-rows';
import { TABLE_FEATURES } from './table-features';

const CANDIDATE_FEATURES: FeatureSet<Candidate> = {
  ...ACTION_FEATURES,
  // The search overstates its gaps. The judge must see a gap to narrow it without reversing it.
  trail: ({ decision, score }) => (20 * (decision.appraisals[0].score - score)) / decision.stake,
};

export const JUDGE_COLUMNS = [...Object.keys(TABLE_FEATURES), ...Object.keys(CANDIDATE_FEATURES)];
/** The outputs for each suit of the hand. Their sums follow the judge's columns. */
export const EMBEDDING_WIDTH = 16;
/** The judge's columns, and then the hand's rows. */
export const JUDGE_INPUTS = JUDGE_COLUMNS.length + SUITS * HAND_WIDTH;

const ACTION_OFFSET = Object.keys(TABLE_FEATURES).length;
const writeTable = writerOf(TABLE_FEATURES);
const writeAction = writerOf(CANDIDATE_FEATURES);

/** Writes the judge's inputs for one action into zeros. */
export function writeRival(
  decision: Decision,
  { appraisal }: Rival,
  out: Float32Array | Float64Array,
  offset: number,
): void {
  const action = new Candidate(decision, appraisal.score, appraisal);
  writeTable(decision, out, offset);
  writeAction(action, out, offset + ACTION_OFFSET);
  writeHandFeatures(action, out, offset + JUDGE_COLUMNS.length);
}

type Layers = readonly LayerRows[];

export class ValueNetwork {
  private readonly inputs = new Float64Array(JUDGE_INPUTS);
  private readonly columns = this.inputs.subarray(0, JUDGE_COLUMNS.length);
  private readonly handEncoder: SuitNetworks;
  private readonly joined = new Float64Array(JUDGE_COLUMNS.length + EMBEDDING_WIDTH);
  private readonly network: GatedNetwork;

  constructor(numbers: Layers, honours: Layers, layers: Layers) {
    this.handEncoder = new SuitNetworks(
      numbers,
      honours,
      this.inputs.subarray(this.columns.length),
    );
    this.network = new GatedNetwork(layers);
  }

  /** What to add to the search's score. */
  correction(decision: Decision, candidate: Rival): Worth {
    const { inputs, columns, joined } = this;
    writeRival(decision, candidate, inputs.fill(0), 0);
    joined.fill(0).set(columns);
    for (const embedding of this.handEncoder.run()) {
      for (let offset = 0; offset < EMBEDDING_WIDTH; offset++)
        joined[columns.length + offset] += embedding[offset];
    }
    return (1 - candidate.risk) * decision.stake * this.network.run(joined)[0];
  }
}
