// The luck model's file, and what its networks' outputs mean.
import { SIZES } from './endings';
import type { LayerRows } from '../network';

/** The fitted networks that luck is measured with, as `riichi train-luck` writes them. */
export interface LuckModel {
  readonly format: 'bgio-riichi-luck-model';
  readonly version: 1;
  readonly seat: readonly LayerRows[];
  /** Its first output is the logit of the discard. */
  readonly discard: readonly LayerRows[];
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
