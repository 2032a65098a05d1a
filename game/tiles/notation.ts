import { InputError, quote } from '../errors';
import { atPosition, gameError } from '../messages';
import { SUIT_LETTERS, scanTiles } from './scan';
import { checkTiles, checkedTile, isRed, kindOf, rankOf, suitOf, type Tile } from './tile';

/** Reads tiles such as `m123p406z77` or `123m406p77z`, in the order written; 0 or 5r is a red five. */
export function parseTiles(text: string): Tile[] {
  if (typeof text !== 'string') throw new InputError(`expected text, not ${quote(text)}`);
  return scanTiles(text).map(({ tile, position, marked }) => {
    if (marked) throw atPosition(gameError('markInTileList'), position);
    return tile;
  });
}

/** Tiles, or their notation. */
export type TilesInput = string | readonly Tile[];

export function toTiles(input: TilesInput): readonly Tile[] {
  if (typeof input === 'string') return parseTiles(input);
  if (!Array.isArray(input)) throw new InputError(`expected tiles or text, not ${quote(input)}`);
  checkTiles(input);
  return input;
}

/** Reads one tile, such as `m5` or `0p`. */
export function parseTile(text: string): Tile {
  const tiles = parseTiles(text);
  if (tiles.length !== 1) throw new InputError(`expected one tile such as m5, not ${quote(text)}`);
  return tiles[0];
}

/** Writes one tile, such as `m5`, or `p0` for a red five. */
export function formatTile(tile: Tile): string {
  const kind = kindOf(checkedTile(tile));
  return SUIT_LETTERS[suitOf(kind)] + (isRed(tile) ? 0 : rankOf(kind) + 1);
}

/** Writes tiles in the order given, with a letter at each change of suit: `m123p406z77`. */
export function formatTiles(tiles: readonly Tile[]): string {
  checkTiles(tiles);
  const names = Array.from(tiles, formatTile);
  return names.map((name, index) => (name[0] === names[index - 1]?.[0] ? name[1] : name)).join('');
}
