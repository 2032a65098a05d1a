// Both networks look at one suit at a time. Its row of inputs begins with planes of nine ranks.
import { HONOURS, KINDS, suitOf } from '../../game/tiles/tile';
import { Network, type LayerRows } from '../network';

export const SUITS = 4;
export const RANKS = 9;

/** Where each plane begins in a row. */
export function planeOffsets<Plane extends string>(
  planes: readonly Plane[],
): Record<Plane, number> {
  const offsets = planes.map((name, index) => [name, index * RANKS]);
  return Object.fromEntries(offsets) as Record<Plane, number>;
}

/** By kind, where its cell of the first plane lies among four rows of this width. */
export function kindOffsets(width: number): number[] {
  return KINDS.map((kind) => suitOf(kind) * width + (kind % RANKS));
}

/** One network for each number suit's row, and another for that of the honours. */
export class SuitNetworks {
  private readonly networks: readonly Network[];
  private readonly activations: readonly Float64Array[][];

  /** `rows` is where the caller will write the inputs. */
  constructor(numbers: readonly LayerRows[], honours: readonly LayerRows[], rows: Float64Array) {
    const [numberNetwork, honourNetwork] = [new Network(numbers), new Network(honours)];
    const width = rows.length / SUITS;
    this.networks = [0, 1, 2, 3].map((suit) => (suit === HONOURS ? honourNetwork : numberNetwork));
    this.activations = this.networks.map((network, suit) =>
      network.newValues().with(0, rows.subarray(suit * width, (suit + 1) * width)),
    );
  }

  /** The outputs by suit, which hold until the next run. */
  run(): Float64Array[] {
    return this.networks.map((network, suit) => network.run(this.activations[suit]));
  }
}
