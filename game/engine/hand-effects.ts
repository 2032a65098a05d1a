// The effect of each event on a concealed hand. See table-effects.ts for the public half.
import { requiredSets } from '../hand/shanten';
import { NO_WAITS, waitsOf } from '../hand/useful';
import { addKind, countTiles, removeKind, sortCounted } from '../tiles/counts';
import { FACES, kindOf, sortOrder, type Tile } from '../tiles/tile';
import type { Hand } from './state';

const SORT_ORDER = Uint8Array.from(FACES, sortOrder);

function refreshWaits(hand: Hand): void {
  const mustDiscard = hand.tiles.length % 3 === 2;
  hand.waits = mustDiscard ? NO_WAITS : waitsOf(hand.counts, requiredSets(hand.tiles.length));
}

export function dealToHand(hand: Hand, tiles: readonly Tile[]): void {
  hand.counts = countTiles(tiles);
  hand.tiles = sortCounted(tiles, hand.counts);
  hand.drawn = null;
  hand.missedWin = false;
  refreshWaits(hand);
}

export function drawToHand(hand: Hand, tile: Tile): void {
  hand.tiles.push(tile);
  hand.drawn = tile;
  addKind(hand.counts, kindOf(tile));
}

/** Removes a tile, and inserts the last (drawn) tile at its sorted position. */
function removeTile(hand: Hand, tile: Tile): void {
  const { tiles } = hand;
  const last = tiles.pop()!;
  hand.drawn = null;
  removeKind(hand.counts, kindOf(tile));
  if (tile === last) return;

  const order = SORT_ORDER[last];
  let gap = 0;
  while (gap < tiles.length && tiles[gap] !== tile) gap++;
  if (order < SORT_ORDER[tile]) {
    for (; gap > 0 && SORT_ORDER[tiles[gap - 1]] > order; gap--) tiles[gap] = tiles[gap - 1];
  } else {
    for (; gap + 1 < tiles.length && SORT_ORDER[tiles[gap + 1]] < order; gap++) {
      tiles[gap] = tiles[gap + 1];
    }
  }
  tiles[gap] = last;
}

/** `inRiichi` is as it was before this discard. */
export function discardFromHand(hand: Hand, tile: Tile, inRiichi: boolean): void {
  if (!inRiichi) hand.missedWin = false;
  // Discarding the drawn tile leaves the waits unchanged.
  const isUnchanged = hand.drawn !== null && hand.drawn === tile;
  removeTile(hand, tile);
  if (!isUnchanged) refreshWaits(hand);
}

/** Removes the tiles of a meld, or a North. */
export function removeFromHand(hand: Hand, tiles: readonly Tile[]): void {
  for (const tile of tiles) removeTile(hand, tile);
  refreshWaits(hand);
}
