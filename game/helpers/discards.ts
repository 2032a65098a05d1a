import { discardAction, type Action } from '../engine/actions';
import { mayDiscardAny, refusalOf } from '../engine/legality';
import { seatView, type SeatView } from '../engine/view';
import { bestFirst } from '../hand/analysis';
import { MOST_SHANTEN, setsAmong, shantenOf } from '../hand/shanten';
import { countInMask, findUsefulAfterDiscards, shantenAfter, usefulAfter } from '../hand/useful';
import { copiesOfEachKind } from '../rules/tile-set';
import { differentTiles } from '../tiles/counts';
import { kindOf, type Tile } from '../tiles/tile';

/** A discard that a seat may make, and how near to winning it leaves the hand. */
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
  return rankUpTo(seatView(view), MOST_SHANTEN);
}

/** The first entries of `rankLegalDiscards`: those with the lowest shanten. It is faster. */
export function bestDiscards(view: SeatView): LegalDiscard[] {
  const { counts, tiles } = seatView(view).hand;
  const keeping = rankUpTo(view, Math.max(0, shantenOf(counts, setsAmong(tiles.length))));
  if (keeping.length > 0) return keeping;
  // Riichi or kuikae bars all of those.
  return rankLegalDiscards(view).filter(({ shanten }, _, all) => shanten === all[0].shanten);
}

function rankUpTo({ table, hand, mustAct }: SeatView, mostShanten: number): LegalDiscard[] {
  if (!mustAct || table.step !== 'turn') return [];

  const { counts } = hand;
  const unseen = copiesOfEachKind(table.rules);
  for (let suit = 0; suit < 4; suit++) unseen[suit] -= table.faceUp[suit] + counts[suit];

  findUsefulAfterDiscards(counts, setsAmong(hand.tiles.length), mostShanten);
  const isFree = mayDiscardAny(table, hand);
  const discards: LegalDiscard[] = [];
  for (const tile of differentTiles(hand.tiles, counts)) {
    const kind = kindOf(tile);
    if (shantenAfter[kind] > mostShanten) continue;
    const action = discardAction(tile, tile === hand.drawn);
    if (!isFree && refusalOf(table, hand, action) !== null) continue;
    const total = countInMask(unseen, usefulAfter[kind]);
    discards.push({ action, tile, shanten: shantenAfter[kind], total });
  }
  return bestFirst(discards);
}
