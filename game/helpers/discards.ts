import { discardAction, type Action } from '../engine/actions';
import { refusalOf } from '../engine/legality';
import { seatView, type SeatView } from '../engine/view';
import { countInMask, findUseful } from '../hand/useful';
import { setsAmong } from '../hand/shanten';
import { copiesOfEachKind } from '../rules/tile-set';
import { addKind, copyCounts, noCounts, removeKind, sortCounted } from '../tiles/counts';
import { kindOf, type Tile } from '../tiles/tile';
import { addByRank } from '../hand/analysis';

/** A discard that a seat may make, and how near to winning it leaves the hand. */
export interface LegalDiscard {
  readonly action: Action;
  readonly tile: Tile;
  readonly shanten: number;
  /** The unseen copies of the kinds that would lower that shanten. */
  readonly total: number;
}

const useful = noCounts();

/**
 * Each different tile that the seat may discard now: lowest shanten first, then most ukeire, with
 * every tile that the seat can see counted as gone.
 */
export function rankLegalDiscards(view: SeatView): LegalDiscard[] {
  const { table, hand, mustAct } = seatView(view);
  const ranked: LegalDiscard[] = [];
  if (!mustAct || table.step !== 'turn') return ranked;

  const counts = copyCounts(hand.counts);
  const unseen = copiesOfEachKind(table.rules);
  for (let suit = 0; suit < 4; suit++) unseen[suit] -= table.faceUp[suit] + counts[suit];

  const tiles = sortCounted(hand.tiles, counts);
  for (let index = 0; index < tiles.length; index++) {
    const tile = tiles[index];
    if (index > 0 && tile === tiles[index - 1]) continue;
    const action = discardAction(tile, tile === hand.drawn);
    if (refusalOf(table, hand, action) !== null) continue;
    removeKind(counts, kindOf(tile));
    const shanten = findUseful(counts, setsAmong(tiles.length), useful);
    addKind(counts, kindOf(tile));
    addByRank(ranked, { action, tile, shanten, total: countInMask(unseen, useful) });
  }
  return ranked;
}
