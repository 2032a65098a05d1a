// The luck model's file, and what its networks' outputs mean.
import type * as z from 'zod/mini';
import { loadModel, networkSchema, type ModelFormat } from '../models/model-file';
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

/** Fitted weights stay far below this. Much larger ones could overflow. */
const MAX_WEIGHT = 100;

function layersSchema([inputs, ...outputs]: readonly number[]): z.ZodMiniType {
  const allowsWidths = (widths: number[]): boolean => widths.join() === outputs.join();
  const requirement = `this network has the widths ${inputs}, ${outputs.join(', ')}`;
  return networkSchema({ inputs, maxWeight: MAX_WEIGHT, allowsWidths, requirement });
}

const FORMAT: ModelFormat<LuckModel> = {
  name: 'a luck model',
  writer: '`riichi train-luck`',
  shipped: SHIPPED_MODEL,
  fields: () => ({ seat: layersSchema(WIDTHS.seat), discard: layersSchema(WIDTHS.discard) }),
};

/** Validates a luck model's parsed JSON. Defaults to the shipped model. */
export function checkLuckModel(json?: unknown): LuckModel {
  return loadModel(FORMAT, json);
}
