// The network that says by how much the search tends to misjudge an action.
import type { Worth } from '../evaluation/payoffs';
import { GatedNetwork, type LayerRows } from '../network';
import { ACTION_FEATURES, Candidate } from './action-features';
import { writerOf, type Decision, type Features } from './decision';
import { HAND_WIDTH, writeHand } from './hand-features';
import type { Rival } from './rivals';
import { SUITS, SuitNetworks } from './suit-rows';
import { TABLE_FEATURES } from './table-features';

const RIVAL_FEATURES: Features<Candidate> = {
  ...ACTION_FEATURES,
  // The search overstates its gaps. The judge must see a gap to narrow it without reversing it.
  trail: ({ decision, score }) => (20 * (decision.appraisals[0].score - score)) / decision.stake,
};

export const JUDGE_COLUMNS = [...Object.keys(TABLE_FEATURES), ...Object.keys(RIVAL_FEATURES)];
/** The outputs for each suit of the hand. Their sums follow the judge's columns. */
export const SUMMARY_WIDTH = 16;
/** The judge's columns, and then the hand's rows. */
export const JUDGE_INPUTS = JUDGE_COLUMNS.length + SUITS * HAND_WIDTH;

const ACTION_AT = Object.keys(TABLE_FEATURES).length;
const writeTable = writerOf(TABLE_FEATURES);
const writeAction = writerOf(RIVAL_FEATURES);

/** Writes the judge's inputs for one action into zeros. */
export function writeRival(
  decision: Decision,
  { appraisal }: Rival,
  out: Float32Array | Float64Array,
  at: number,
): void {
  const candidate = new Candidate(decision, appraisal.score, appraisal);
  writeTable(decision, out, at);
  writeAction(candidate, out, at + ACTION_AT);
  writeHand(candidate, out, at + JUDGE_COLUMNS.length);
}

type Layers = readonly LayerRows[];

export class Judge {
  private readonly inputs = new Float64Array(JUDGE_INPUTS);
  private readonly columns = this.inputs.subarray(0, JUDGE_COLUMNS.length);
  private readonly suits: SuitNetworks;
  private readonly joined = new Float64Array(JUDGE_COLUMNS.length + SUMMARY_WIDTH);
  private readonly network: GatedNetwork;

  constructor(numbers: Layers, honours: Layers, layers: Layers) {
    this.suits = new SuitNetworks(numbers, honours, this.inputs.subarray(this.columns.length));
    this.network = new GatedNetwork(layers);
  }

  /** What to add to the search's score. */
  correction(decision: Decision, rival: Rival): Worth {
    const { inputs, columns, joined } = this;
    writeRival(decision, rival, inputs.fill(0), 0);
    joined.fill(0).set(columns);
    for (const summary of this.suits.run()) {
      for (let at = 0; at < SUMMARY_WIDTH; at++) joined[columns.length + at] += summary[at];
    }
    return (1 - rival.risk) * decision.stake * this.network.run(joined)[0];
  }
}
