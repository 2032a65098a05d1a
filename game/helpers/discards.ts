import { discardAction, type Action } from '../engine/actions';
import { mayDiscardAny, refusalOf } from '../engine/legality';
import { checkedSeatView, type SeatView } from '../engine/view';
import { sortBestFirst } from '../hand/analysis';
import { requiredSets, shantenOf } from '../hand/shanten';
import { findSpare } from '../hand/spare';
import { countInMask, findUsefulAfterDiscards } from '../hand/useful';
import { copiesOfEachKind } from '../rules/tile-set';
import { distinctTiles, emptyCounts, type Counts } from '../tiles/counts';
import { kindOf, type Tile } from '../tiles/tile';

/** A legal discard, with the shanten and ukeire of the hand that it leaves. */
export interface LegalDiscard {
  readonly action: Action;
  readonly tile: Tile;
  readonly shanten: number;
  /** The unseen copies of the kinds that would lower that shanten. */
  readonly total: number;
}

/**
 * Each different tile that the seat may discard now: lowest shanten first, then most ukeire, with
 * every tile that the seat can see counted as gone.
 */
export function rankLegalDiscards(view: SeatView): LegalDiscard[] {
  return rankAmong(view, checkedSeatView(view).hand.counts);
}

const spare = emptyCounts();

/** The first entries of `rankLegalDiscards`: those with the lowest shanten. It is faster. */
export function bestDiscards(view: SeatView): LegalDiscard[] {
  const { counts, tiles } = checkedSeatView(view).hand;
  const sets = requiredSets(tiles.length);
  const lowest = Math.max(0, shantenOf(counts, sets));
  const keeping = rankAmong(view, findSpare(counts, sets, lowest, spare));
  if (keeping.length > 0) return keeping;
  // Riichi or kuikae forbids every discard that keeps shanten.
  return rankLegalDiscards(view).filter(({ shanten }, _, all) => shanten === all[0].shanten);
}

function rankAmong({ table, hand, mustAct }: SeatView, kinds: Readonly<Counts>): LegalDiscard[] {
  if (!mustAct || table.step !== 'turn') return [];

  const { counts } = hand;
  const unseen = copiesOfEachKind(table.rules);
  for (let suit = 0; suit < 4; suit++) unseen[suit] -= table.faceUp[suit] + counts[suit];

  const after = findUsefulAfterDiscards(counts, requiredSets(hand.tiles.length), kinds);
  const isFree = mayDiscardAny(table, hand);
  const discards: LegalDiscard[] = [];
  for (const tile of distinctTiles(hand.tiles, kinds)) {
    const kind = kindOf(tile);
    const action = discardAction(tile, tile === hand.drawn);
    if (!isFree && refusalOf(table, hand, action) !== null) continue;
    const total = countInMask(unseen, after.useful[kind]);
    discards.push({ action, tile, shanten: after.shanten[kind], total });
  }
  return sortBestFirst(discards);
}
