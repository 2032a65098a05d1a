// Encodes the hand that an action leaves. Each suit has a row: planes of nine ranks, then scalars.
import { HONOURS, KIND_COUNT, isRed, kindOf, suitOf, type Kind } from '../../game/tiles/tile';
import {
  RANKS,
  SUITS,
  createFeatureWriter,
  kindOffsets,
  planeOffsets,
  type FloatArray,
} from '../features/encoding';
import { ACTION_FEATURES, type ActionContext } from './action-features';

// prettier-ignore
const PLANES = [
  'held', 'pair', 'triplet', 'melded', 'live', 'useful', 'dora', 'han', 'discarded', 'costNow',
  'costLater',
] as const;

const PLANE = planeOffsets(PLANES, RANKS);
const HELD = [PLANE.held, PLANE.pair, PLANE.triplet];

const { closed, shanten, tenpai, draws, dora } = ACTION_FEATURES;
const SCALARS = { closed, shanten, tenpai, draws, dora };
const SCALARS_OFFSET = PLANES.length * RANKS;
const writeScalars = createFeatureWriter(SCALARS);

export const HAND_WIDTH = SCALARS_OFFSET + Object.keys(SCALARS).length;
const CELLS = kindOffsets(HAND_WIDTH);

/** Writes the four rows. That part of `out` must be zeroed. */
export function writeHandFeatures(input: ActionContext, out: FloatArray, start: number): void {
  const { table, drawChance, costNow, costLater } = input.situation;
  const { node, hand } = input.play;
  const cellOf = (kind: Kind): number => start + CELLS[kind];

  for (let kind = 0; kind < KIND_COUNT; kind++) {
    const cell = cellOf(kind);
    out[cell + PLANE.live] = (table.unseen[kind] * drawChance[kind] * table.unseenTotal) / 3;
    out[cell + PLANE.dora] = table.dora[kind];
    if (suitOf(kind) === HONOURS) out[cell + PLANE.han] = table.self.yakuhaiHan(kind);
  }
  for (const kind of node.useful) out[cellOf(kind) + PLANE.useful] = out[cellOf(kind) + PLANE.live];
  for (const tile of hand.tiles) {
    const kind = kindOf(tile);
    const cell = cellOf(kind);
    out[cell + (HELD.find((plane) => out[cell + plane] === 0) ?? PLANE.triplet)]++;
    if (isRed(tile)) out[cell + PLANE.han]++;
    out[cell + PLANE.costNow] = kind === input.exposedKind ? 0 : input.scaleCost(costNow[kind]);
    out[cell + PLANE.costLater] = input.scaleCost(costLater[kind]) / 2;
  }
  for (const { tiles } of hand.melds) {
    for (const tile of tiles) out[cellOf(kindOf(tile)) + PLANE.melded] += 0.5;
  }
  for (const { tile } of table.self.player.river) out[cellOf(kindOf(tile)) + PLANE.discarded] = 1;
  if (input.exposedKind >= 0) out[cellOf(input.exposedKind) + PLANE.discarded] = 1;

  const scalars = start + SCALARS_OFFSET;
  writeScalars(input, out, scalars);
  for (let suit = 1; suit < SUITS; suit++) {
    out.copyWithin(scalars + suit * HAND_WIDTH, scalars, start + HAND_WIDTH);
  }
}
