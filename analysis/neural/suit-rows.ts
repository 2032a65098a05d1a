// Both networks process one suit at a time. A suit's row starts with planes of nine ranks.
import { HONOURS, KINDS, suitOf } from '../../game/tiles/tile';
import { Network, type LayerRows } from '../models/network';

export const SUITS = 4;
export const RANKS = 9;

/** The offset of each plane in a row. */
export function planeOffsets<Name extends string>(planes: readonly Name[]): Record<Name, number> {
  const offsets = planes.map((name, index) => [name, index * RANKS]);
  return Object.fromEntries(offsets) as Record<Name, number>;
}

/** By kind, the offset of its cell in the first plane, given four rows of this width. */
export function kindOffsets(width: number): number[] {
  return KINDS.map((kind) => suitOf(kind) * width + (kind % RANKS));
}

/** One network that the three number suits share, and another for the honours. */
export class SuitNetworks {
  private readonly networks: readonly Network[];
  private readonly activations: readonly Float64Array[][];

  /** `rows` is the buffer to which the caller writes the inputs. */
  constructor(numbers: readonly LayerRows[], honours: readonly LayerRows[], rows: Float64Array) {
    const [numberNetwork, honourNetwork] = [new Network(numbers), new Network(honours)];
    const width = rows.length / SUITS;
    this.networks = [0, 1, 2, 3].map((suit) => (suit === HONOURS ? honourNetwork : numberNetwork));
    this.activations = this.networks.map((network, suit) =>
      network.createActivations().with(0, rows.subarray(suit * width, (suit + 1) * width)),
    );
  }

  /** Returns the outputs by suit. The next run overwrites them. */
  run(): Float64Array[] {
    return this.networks.map((network, suit) => network.run(this.activations[suit]));
  }
}
