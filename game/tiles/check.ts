// For tiles that come from a caller rather than from the engine.
import { InputError, quote } from '../errors';
import { formatTile } from './notation';
import { COPIES, isTile, kindOf, type Tile } from './tile';

export function checkTiles(tiles: readonly Tile[]): void {
  for (let index = 0; index < tiles.length; index++) {
    if (!isTile(tiles[index])) {
      throw new InputError(`${quote(tiles[index])} is not a tile: tiles are 0 to 36`);
    }
  }
}

export function fifthCopyError(tiles: readonly Tile[]): InputError {
  const kinds = tiles.map(kindOf);
  const kind = kinds.find((one) => kinds.filter((other) => other === one).length > COPIES)!;
  return new InputError(`there are more than four ${formatTile(kind)}`);
}
