// NeuralBot's trained networks, as the recipe in examples/neural writes them.
import { z } from 'zod';
import { quote } from '../../game/errors';
import { parseWith } from '../../records/validation/parse';
import type { LayerRows } from '../network';
import { HAND_WIDTH } from './hand-features';
import { JUDGE_COLUMNS, SUMMARY_WIDTH } from './judge';
import { READER_OUTPUTS } from './reader';
import { RIVER_WIDTH } from './river-features';
import shipped from './shipped-weights.json';

/** NeuralBot's networks, each a list of layers: a row of biases, then a row for each input. */
export interface NeuralWeights {
  readonly format: 'bgio-riichi-neural-weights';
  readonly version: 1;
  /** The reader's networks, for a number suit and for the honours. */
  readonly numbers: readonly LayerRows[];
  readonly honours: readonly LayerRows[];
  /** These sum up a number suit and the honours of the seat's own hand, for the judge. */
  readonly ownNumbers: readonly LayerRows[];
  readonly ownHonours: readonly LayerRows[];
  /** Its layers are gated. Its first output is what to add to the search's score, in stakes. */
  readonly judge: readonly LayerRows[];
}

export const SHIPPED_WEIGHTS = shipped as NeuralWeights;

/** Trained weights stay far below this, and these bounds keep every sum finite. */
const LARGEST_WEIGHT = 1000;
const MAX_LAYERS = 8;
const WIDEST_LAYER = 256;

/** `passed` is the share of a layer's outputs that go on to the next. */
function fits(
  layers: readonly LayerRows[],
  inputs: number,
  outputs: number,
  passed: number,
): boolean {
  let width = inputs / passed;
  for (const rows of layers) {
    if (rows.length !== passed * width + 1) return false;
    width = rows[0].length;
    if (width % 4 !== 0 || width > WIDEST_LAYER) return false;
    if (rows.some((row) => row.length !== width)) return false;
  }
  return width === outputs;
}

function networkSchema(inputs: number, outputs: number, passed = 1): z.ZodType {
  const error = `a weight is a number within ±${LARGEST_WEIGHT}`;
  const weight = z.number(error).min(-LARGEST_WEIGHT).max(LARGEST_WEIGHT);
  return z
    .array(z.array(z.array(weight)))
    .max(MAX_LAYERS)
    .refine(
      (layers) => fits(layers, inputs, outputs, passed),
      `the layers must lead from ${inputs} inputs to ${outputs} outputs, in widths that are multiples of 4 up to ${WIDEST_LAYER}`,
    );
}

function weightsSchema(): z.ZodType {
  const fields = {
    format: z.literal(
      SHIPPED_WEIGHTS.format,
      "these are not NeuralBot's weights; the recipe in examples/neural makes them",
    ),
    version: z.literal(1, {
      error: ({ input }) =>
        `the weights have version ${quote(input)}, and this release reads version 1`,
    }),
    numbers: networkSchema(RIVER_WIDTH, READER_OUTPUTS),
    honours: networkSchema(RIVER_WIDTH, READER_OUTPUTS),
    ownNumbers: networkSchema(HAND_WIDTH, SUMMARY_WIDTH),
    ownHonours: networkSchema(HAND_WIDTH, SUMMARY_WIDTH),
    judge: networkSchema(JUDGE_COLUMNS.length + SUMMARY_WIDTH, 4, 1 / 2),
  };
  return z.object(fields, {
    error: ({ input }) => `weights must be an object, not ${quote(input)}`,
  });
}

/** A bot is made for each game, and its weights need checking only once. */
const checked = new WeakSet<object>([SHIPPED_WEIGHTS]);

/** Takes a file's parsed JSON. Throws an InputError that names what is wrong. */
export function checkWeights(value: unknown): NeuralWeights {
  if (!checked.has(value as object)) parseWith(weightsSchema(), value);
  checked.add(value as object);
  return value as NeuralWeights;
}
