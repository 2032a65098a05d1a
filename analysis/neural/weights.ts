// The file of NeuralBot's trained networks, which the recipe in examples/neural writes.
import type * as z from 'zod/mini';
import { loadModel, networkSchema } from '../models/model-file';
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

/** Trained weights stay far below this, and these bounds keep every sum finite. */
const MAX_WEIGHT = 1000;
const MAX_LAYERS = 8;
const MAX_WIDTH = 256;

function layersSchema(inputs: number, outputs: number, isGated = false): z.ZodMiniType {
  const allowsWidths = (widths: number[]): boolean =>
    widths.length <= MAX_LAYERS &&
    widths.at(-1) === outputs &&
    widths.every((width) => width % 4 === 0 && width <= MAX_WIDTH);
  const requirement = `at most ${MAX_LAYERS} layers must lead from ${inputs} inputs to ${outputs} outputs, in widths that are multiples of 4 up to ${MAX_WIDTH}`;
  return networkSchema({ inputs, maxWeight: MAX_WEIGHT, isGated, allowsWidths, requirement });
}

/** Validates a weights file's parsed JSON. Defaults to the shipped weights. */
export function loadWeights(json?: unknown): NeuralWeights {
  return loadModel(json, {
    name: "NeuralBot's weights file",
    writer: 'the recipe in examples/neural',
    shipped: SHIPPED_WEIGHTS,
    fields: () => ({
      numbers: layersSchema(RIVER_WIDTH, OPPONENT_OUTPUTS),
      honours: layersSchema(RIVER_WIDTH, OPPONENT_OUTPUTS),
      ownNumbers: layersSchema(HAND_WIDTH, EMBEDDING_WIDTH),
      ownHonours: layersSchema(HAND_WIDTH, EMBEDDING_WIDTH),
      judge: layersSchema(VALUE_COLUMNS.length + EMBEDDING_WIDTH, 4, true),
    }),
  });
}
