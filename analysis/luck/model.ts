// The luck model's file, and what its networks' outputs mean.
import * as z from 'zod/mini';
import { expecting, parseWith } from '../../records/validation/parse';
import { Network, type LayerRows } from '../network';
import { SIZES } from './endings';
import { DISCARD_INPUTS, SEAT_INPUTS } from './inputs';
import shipped from './shipped-model.json';

/** The fitted networks that luck is measured with, as `riichi train-luck` writes them. */
export interface LuckModel {
  readonly format: 'bgio-riichi-luck-model';
  readonly version: 1;
  readonly seat: readonly LayerRows[];
  /** Its first output is the logit of the discard. */
  readonly discard: readonly LayerRows[];
}

export const SHIPPED_MODEL = shipped as LuckModel;

export type Networks = Readonly<Record<'seat' | 'discard', Network>>;

export function networksOf({ seat, discard }: LuckModel): Networks {
  return { seat: new Network(seat), discard: new Network(discard) };
}

/**
 * The seat network's outputs, which are all logits. With one set for each seat, the round ends
 *
 *   in seat i's tsumo          with weight exp(tsumo_i),
 *   in i's ron off seat j      with weight exp(ron_i + pays_j),
 *   without a winner           with weight exp(sum of all stalls).
 *
 * `tenpai` is for a seat when the wall runs out, and the sizes are a softmax for its win.
 */
export const OUTPUT = {
  tsumo: 0,
  ron: 1,
  pays: 2,
  stalls: 3,
  tenpai: 4,
  sizes: 5,
  count: 5 + SIZES.length,
} as const;

/** Of each network's inputs, and then of its layers. */
export const WIDTHS = {
  seat: [SEAT_INPUTS, 32, 16, OUTPUT.count],
  discard: [DISCARD_INPUTS, 32, 16, 4],
} as const;

/** Fitted weights stay far below this, and much larger ones could overflow. */
const LARGEST_WEIGHT = 100;

function layersSchema(widths: readonly number[]): z.ZodMiniType {
  const weight = z
    .number(expecting(`a weight is a number within ±${LARGEST_WEIGHT}`))
    .check(z.gte(-LARGEST_WEIGHT), z.lte(LARGEST_WEIGHT));
  const fits = (layers: number[][][]): boolean =>
    layers.length === widths.length - 1 &&
    layers.every(
      (rows, depth) =>
        rows.length === widths[depth] + 1 && rows.every((row) => row.length === widths[depth + 1]),
    );
  return z
    .array(z.array(z.array(weight)))
    .check(z.refine(fits, `this network has the widths ${widths.join(', ')}`));
}

/** Takes a model file's parsed JSON. Throws an InputError that names what is wrong. */
export function checkLuckModel(value: unknown): LuckModel {
  const fields = {
    format: z.literal(
      SHIPPED_MODEL.format,
      'this is not a luck model; `riichi train-luck` makes one',
    ),
    version: z.literal(1, expecting('this release reads luck models of version 1')),
    seat: layersSchema(WIDTHS.seat),
    discard: layersSchema(WIDTHS.discard),
  };
  parseWith(z.object(fields, expecting('a luck model is an object')), value);
  return value as LuckModel;
}
