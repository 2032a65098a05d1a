// The hand that an action leaves, tile by tile: a row for each suit, with planes of nine ranks and
// then a few facts.
import { HONOURS, KIND_COUNT, isRed, kindOf, suitOf, type Kind } from '../../game/tiles/tile';
import { ACTION_FEATURES, type Candidate } from './action-features';
import { writerOf } from './decision';
import { RANKS, SUITS, cellsIn, placesOf } from './suit-rows';

// prettier-ignore
const PLANES = [
  'held', 'pair', 'triplet', 'melded', 'live', 'useful', 'dora', 'han', 'discarded', 'costNow',
  'costLater',
] as const;

const AT = placesOf(PLANES);
const HELD = [AT.held, AT.pair, AT.triplet];

const { closed, shanten, tenpai, draws, dora } = ACTION_FEATURES;
const FACTS = { closed, shanten, tenpai, draws, dora };
const FACTS_AT = PLANES.length * RANKS;
const writeFacts = writerOf(FACTS);

export const HAND_WIDTH = FACTS_AT + Object.keys(FACTS).length;
const CELLS = cellsIn(HAND_WIDTH);

/** Writes four rows into zeros. */
export function writeHand(of: Candidate, out: Float32Array | Float64Array, start: number): void {
  const { table, drawChance, costNow, costLater } = of.situation;
  const { hand, holding } = of.play;
  const cellOf = (kind: Kind): number => start + CELLS[kind];

  for (let kind = 0; kind < KIND_COUNT; kind++) {
    const cell = cellOf(kind);
    out[cell + AT.live] = (table.unseen[kind] * drawChance[kind] * table.unseenTotal) / 3;
    out[cell + AT.dora] = table.dora[kind];
    if (suitOf(kind) === HONOURS) out[cell + AT.han] = table.self.hanFor(kind);
  }
  for (const kind of hand.useful) out[cellOf(kind) + AT.useful] = out[cellOf(kind) + AT.live];
  for (const tile of holding.tiles) {
    const kind = kindOf(tile);
    const cell = cellOf(kind);
    out[cell + (HELD.find((plane) => out[cell + plane] === 0) ?? AT.triplet)]++;
    if (isRed(tile)) out[cell + AT.han]++;
    out[cell + AT.costNow] = kind === of.offered ? 0 : of.cost(costNow[kind]);
    out[cell + AT.costLater] = of.cost(costLater[kind]) / 2;
  }
  for (const { tiles } of holding.melds) {
    for (const tile of tiles) out[cellOf(kindOf(tile)) + AT.melded] += 0.5;
  }
  for (const { tile } of table.self.player.river) out[cellOf(kindOf(tile)) + AT.discarded] = 1;
  if (of.offered >= 0) out[cellOf(of.offered) + AT.discarded] = 1;

  const facts = start + FACTS_AT;
  writeFacts(of, out, facts);
  for (let suit = 1; suit < SUITS; suit++) {
    out.copyWithin(facts + suit * HAND_WIDTH, facts, start + HAND_WIDTH);
  }
}
