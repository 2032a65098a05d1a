// The hand that an action leaves, tile by tile: a row for each suit, with planes of nine ranks and
// then a few facts.
import { HONOURS, KIND_COUNT, isRed, kindOf, suitOf, type Kind } from '../../game/tiles/tile';
import { ACTION_FEATURES, type Candidate } from './action-features';
import { writerOf } from './decision';
import { RANKS, SUITS, kindOffsets, planeOffsets } from './suit-rows';

// prettier-ignore
const PLANES = [
  'held', 'pair', 'triplet', 'melded', 'live', 'useful', 'dora', 'han', 'discarded', 'costNow',
  'costLater',
] as const;

const OFFSET = planeOffsets(PLANES);
const HELD = [OFFSET.held, OFFSET.pair, OFFSET.triplet];

const { closed, shanten, tenpai, draws, dora } = ACTION_FEATURES;
const SCALARS = { closed, shanten, tenpai, draws, dora };
const SCALARS_OFFSET = PLANES.length * RANKS;
const writeScalars = writerOf(SCALARS);

export const HAND_WIDTH = SCALARS_OFFSET + Object.keys(SCALARS).length;
const CELLS = kindOffsets(HAND_WIDTH);

/** Writes four rows into zeros. */
export function writeHandFeatures(
  input: Candidate,
  out: Float32Array | Float64Array,
  start: number,
): void {
  const { table, drawChance, costNow, costLater } = input.situation;
  const { node, hand } = input.play;
  const cellOf = (kind: Kind): number => start + CELLS[kind];

  for (let kind = 0; kind < KIND_COUNT; kind++) {
    const cell = cellOf(kind);
    out[cell + OFFSET.live] = (table.unseen[kind] * drawChance[kind] * table.unseenTotal) / 3;
    out[cell + OFFSET.dora] = table.dora[kind];
    if (suitOf(kind) === HONOURS) out[cell + OFFSET.han] = table.self.yakuhaiHan(kind);
  }
  for (const kind of node.useful)
    out[cellOf(kind) + OFFSET.useful] = out[cellOf(kind) + OFFSET.live];
  for (const tile of hand.tiles) {
    const kind = kindOf(tile);
    const cell = cellOf(kind);
    out[cell + (HELD.find((plane) => out[cell + plane] === 0) ?? OFFSET.triplet)]++;
    if (isRed(tile)) out[cell + OFFSET.han]++;
    out[cell + OFFSET.costNow] = kind === input.exposedKind ? 0 : input.scaleCost(costNow[kind]);
    out[cell + OFFSET.costLater] = input.scaleCost(costLater[kind]) / 2;
  }
  for (const { tiles } of hand.melds) {
    for (const tile of tiles) out[cellOf(kindOf(tile)) + OFFSET.melded] += 0.5;
  }
  for (const { tile } of table.self.player.river) out[cellOf(kindOf(tile)) + OFFSET.discarded] = 1;
  if (input.exposedKind >= 0) out[cellOf(input.exposedKind) + OFFSET.discarded] = 1;

  const scalars = start + SCALARS_OFFSET;
  writeScalars(input, out, scalars);
  for (let suit = 1; suit < SUITS; suit++) {
    out.copyWithin(scalars + suit * HAND_WIDTH, scalars, start + HAND_WIDTH);
  }
}
