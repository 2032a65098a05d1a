// The file of NeuralBot's trained networks, which the recipe in examples/neural writes.
import { loadModel, mlpOf } from '../models/model-file';
import type { LayerRows } from '../models/network';
import { HAND_WIDTH } from './hand-features';
import { OPPONENT_OUTPUTS } from './opponent-model';
import { RIVER_WIDTH } from './river-features';
import shipped from './shipped-weights.json';
import { EMBEDDING_WIDTH, VALUE_COLUMNS } from './value-network';

/** NeuralBot's networks. Each is a list of layers: a row of biases, then a row for each input. */
export interface NeuralWeights {
  readonly format: 'bgio-riichi-neural-weights';
  readonly version: 1;
  /** The opponent model's networks, for a number suit and for the honours. */
  readonly numbers: readonly LayerRows[];
  readonly honours: readonly LayerRows[];
  /** The networks that embed a number suit and the honours of the seat's own hand. */
  readonly ownNumbers: readonly LayerRows[];
  readonly ownHonours: readonly LayerRows[];
  /** The gated value network. Its first output is the correction to a score, in stakes. */
  readonly judge: readonly LayerRows[];
}

export const SHIPPED_WEIGHTS = shipped as NeuralWeights;

/** Validates a weights file's parsed JSON. Defaults to the shipped weights. */
export function loadWeights(json?: unknown): NeuralWeights {
  return loadModel(json, {
    name: "NeuralBot's weights file",
    writer: 'the recipe in examples/neural',
    shipped: SHIPPED_WEIGHTS,
    fields: () => ({
      numbers: mlpOf(RIVER_WIDTH, OPPONENT_OUTPUTS),
      honours: mlpOf(RIVER_WIDTH, OPPONENT_OUTPUTS),
      ownNumbers: mlpOf(HAND_WIDTH, EMBEDDING_WIDTH),
      ownHonours: mlpOf(HAND_WIDTH, EMBEDDING_WIDTH),
      judge: mlpOf(VALUE_COLUMNS.length + EMBEDDING_WIDTH, 4, true),
    }),
  });
}
