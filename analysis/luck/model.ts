// The luck model's file format, and the meaning of its networks' outputs.
import { loadModel, networkOf, type Check } from '../models/model-file';
import { Network, type LayerRows } from '../models/network';
import { WIN_SIZES } from './endings';
import { DISCARD_INPUTS, SEAT_INPUTS } from './inputs';
import shipped from './shipped-model.json';

/** The networks that measure luck, as written by `riichi train-luck`. */
export interface LuckModel {
  readonly format: 'bgio-riichi-luck-model';
  readonly version: 1;
  readonly seat: readonly LayerRows[];
  /** The first output is the logit of the chance that a tile is discarded. */
  readonly discard: readonly LayerRows[];
}

export const SHIPPED_LUCK_MODEL = shipped as LuckModel;

export type LuckNetworks = Readonly<Record<'seat' | 'discard', Network>>;

/** Validates a model and builds its networks. Defaults to the shipped model. */
export function createLuckNetworks(model?: LuckModel): LuckNetworks {
  const { seat, discard } = loadLuckModel(model);
  return { seat: new Network(seat), discard: new Network(discard) };
}

/**
 * The indices of the seat network's outputs, which are all logits. Given each seat's outputs, the
 * round's outcomes have these unnormalised probabilities:
 *
 *   seat i wins by tsumo          exp(tsumo_i)
 *   seat i wins by ron off j      exp(ron_i + dealIn_j)
 *   nobody wins                   exp(sum of noWinner_i)
 *
 * `tenpai` is for the seat in an exhaustive draw. `sizes` begins a softmax over its win's value.
 */
export const OUTPUT = {
  tsumo: 0,
  ron: 1,
  dealIn: 2,
  noWinner: 3,
  tenpai: 4,
  sizes: 5,
  count: 5 + WIN_SIZES.length,
} as const;

/** Each network's number of inputs, followed by the width of each layer. */
export const WIDTHS = {
  seat: [SEAT_INPUTS, 32, 16, OUTPUT.count],
  discard: [DISCARD_INPUTS, 32, 16, 4],
} as const;

/** Fitted weights stay far below this. Much larger ones could overflow. */
const MAX_WEIGHT = 100;

function layersOf([inputs, ...outputs]: readonly number[]): Check {
  const allowsWidths = (widths: number[]): boolean => widths.join() === outputs.join();
  const requirement = `this network has the widths ${inputs}, ${outputs.join(', ')}`;
  return networkOf({ inputs, maxWeight: MAX_WEIGHT, allowsWidths, requirement });
}

/** Validates a luck model's parsed JSON. Defaults to the shipped model. */
export function loadLuckModel(json?: unknown): LuckModel {
  return loadModel(json, {
    name: 'a luck model',
    writer: '`riichi train-luck`',
    shipped: SHIPPED_LUCK_MODEL,
    fields: () => ({ seat: layersOf(WIDTHS.seat), discard: layersOf(WIDTHS.discard) }),
  });
}
