// What each happening does to a concealed hand. See table-effects.ts for the public half.
import { setsAmong } from '../hand/shanten';
import { NO_WAITS, waitsOf } from '../hand/waits';
import { addKind, countTiles, removeKind } from '../tiles/counts';
import { kindOf, settleTile, sortTiles, type Tile } from '../tiles/tile';
import type { Hand } from './state';

function refreshWaits(hand: Hand): void {
  const mustDiscard = hand.tiles.length % 3 === 2;
  hand.waits = mustDiscard ? NO_WAITS : waitsOf(hand.counts, setsAmong(hand.tiles.length));
}

export function takeDeal(hand: Hand, tiles: readonly Tile[]): void {
  hand.tiles = sortTiles(tiles);
  hand.drawn = null;
  hand.counts = countTiles(tiles);
  hand.missedWin = false;
  refreshWaits(hand);
}

export function takeDraw(hand: Hand, tile: Tile): void {
  hand.tiles.push(tile);
  hand.drawn = tile;
  addKind(hand.counts, kindOf(tile));
}

function takeOut(hand: Hand, tile: Tile): void {
  const { tiles } = hand;
  let index = 0;
  while (tiles[index] !== tile && index < tiles.length) index++;
  for (; index < tiles.length - 1; index++) tiles[index] = tiles[index + 1];
  tiles.pop();
  removeKind(hand.counts, kindOf(tile));
}

function tidy(hand: Hand): void {
  settleTile(hand.tiles, hand.tiles.length - 1);
  hand.drawn = null;
  refreshWaits(hand);
}

/** `inRiichi` is as it was before this discard. */
export function giveDiscard(hand: Hand, tile: Tile, drawn: boolean, inRiichi: boolean): void {
  if (!inRiichi) hand.missedWin = false;
  if (drawn) {
    // The hand is as it was before the draw, and so are its waits.
    hand.tiles.pop();
    hand.drawn = null;
    removeKind(hand.counts, kindOf(tile));
  } else {
    takeOut(hand, tile);
    tidy(hand);
  }
}

/** Gives tiles up for a meld, or a North. */
export function giveTiles(hand: Hand, tiles: readonly Tile[]): void {
  for (const tile of tiles) takeOut(hand, tile);
  tidy(hand);
}
