import { InputError, quote } from '../errors';

/** One of the 34 kinds: 0–8 man, 9–17 pin, 18–26 sou, 27–30 the winds, 31–33 the dragons. */
export type Kind = number;

/** A tile's face: its kind, or 34–36 for the red five of man, pin and sou. */
export type Tile = number;

/** 0 man, 1 pin, 2 sou, 3 honours. */
export type Suit = number;

/** 0 East, 1 South, 2 West, 3 North. */
export type Wind = number;

export const KIND_COUNT = 34;
export const FACE_COUNT = 37;
export const COPIES = 4;
export const HONOURS: Suit = 3;

export const EAST: Kind = 27;
export const NORTH: Kind = 30;
export const WHITE: Kind = 31;

export const KINDS: readonly Kind[] = Array.from({ length: KIND_COUNT }, (_, kind) => kind);
export const FACES: readonly Tile[] = Array.from({ length: FACE_COUNT }, (_, tile) => tile);

function isTile(value: unknown): value is Tile {
  return typeof value === 'number' && value === (value & 63) && value <= 36;
}

export function checkedTile(value: Tile): Tile {
  if (isTile(value)) return value;
  throw new InputError(`${quote(value)} is not a tile: tiles are 0 to 36`);
}

export function checkTiles(tiles: readonly Tile[]): void {
  if (!Array.isArray(tiles) && !ArrayBuffer.isView(tiles)) {
    throw new InputError(`expected a list of tiles, not ${quote(tiles)}`);
  }
  for (let index = 0; index < tiles.length; index++) checkedTile(tiles[index]);
}

export function isRed(tile: Tile): boolean {
  return tile >= 34;
}

export function kindOf(tile: Tile): Kind {
  return tile < 34 ? tile : (tile - 34) * 9 + 4;
}

export function redFive(suit: Suit): Tile {
  return 34 + suit;
}

export function suitOf(kind: Kind): Suit {
  // Divides by nine, exactly for every kind, without the checks of a real division.
  return (kind * 57) >> 9;
}

/** The index in the suit, from 0: a five has rank 4. */
export function rankOf(kind: Kind): number {
  return (kind - 9 * suitOf(kind)) | 0;
}

export function isHonour(kind: Kind): boolean {
  return kind >= 27;
}

export function isWind(kind: Kind): boolean {
  return isHonour(kind) && !isDragon(kind);
}

export function isDragon(kind: Kind): boolean {
  return kind >= 31;
}

export function isOrphan(kind: Kind): boolean {
  return isHonour(kind) || rankOf(kind) === 0 || rankOf(kind) === 8;
}

export function isFive(kind: Kind): boolean {
  return !isHonour(kind) && rankOf(kind) === 4;
}

/** The faces that a kind comes in: the plain one, and for fives the red one too. */
export function facesOf(kind: Kind): Tile[] {
  return isFive(kind) ? [kind, redFive(suitOf(kind))] : [kind];
}

/** Tiles sort by kind, with a red five after the plain ones. */
export function sortOrder(tile: Tile): number {
  return tile < 34 ? 2 * tile : 18 * (tile - 34) + 9;
}

const MAX_HAND_SIZE = 14;

export function sortTiles(tiles: readonly Tile[]): Tile[] {
  if (tiles.length > MAX_HAND_SIZE) return tiles.toSorted((a, b) => sortOrder(a) - sortOrder(b));
  // Hands and melds are short and nearly sorted, where insertion sort is much faster.
  const sorted = tiles.slice();
  for (let next = 1; next < sorted.length; next++) {
    const tile = sorted[next];
    let place = next;
    for (; place > 0 && sortOrder(sorted[place - 1]) > sortOrder(tile); place--) {
      sorted[place] = sorted[place - 1];
    }
    sorted[place] = tile;
  }
  return sorted;
}

/** `tiles` with one copy of each of `taken` removed. Tiles that are absent are ignored. */
export function without(tiles: readonly Tile[], taken: readonly Tile[]): Tile[] {
  const rest = tiles.slice();
  for (let next = 0; next < taken.length; next++) {
    let gap = rest.indexOf(taken[next]);
    if (gap < 0) continue;
    for (; gap + 1 < rest.length; gap++) rest[gap] = rest[gap + 1];
    rest.pop();
  }
  return rest;
}
