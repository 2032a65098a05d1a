// Groups a winning hand's tiles into the sets that it was scored with, for display.
import type { TileSet } from '../hand/decompose';
import { kindOf, sortTiles, type Tile } from '../tiles/tile';
import type { Score } from './score';
import type { Win } from './win';

export function tilesOfSet({ type, kind }: TileSet): Tile[] {
  return type === 'run'
    ? [kind, kind + 1, kind + 2]
    : Array<Tile>(type === 'kan' ? 4 : 3).fill(kind);
}

/** The hand's actual tiles, including red fives, grouped as in the score. Melds come last. */
export function groupsOf({ tiles, melds }: Win, { shape }: Score): (readonly Tile[])[] {
  const rest = sortTiles(tiles);
  if (shape.form === 'thirteenOrphans') return [rest];
  if (shape.pair === null) {
    return rest.flatMap((tile, at) => (at % 2 ? [[rest[at - 1], tile]] : []));
  }

  const take = (kind: Tile): Tile =>
    rest.splice(
      rest.findIndex((tile) => kindOf(tile) === kind),
      1,
    )[0];
  const concealed = [
    ...shape.sets.slice(0, 4 - melds.length).map(tilesOfSet),
    [shape.pair, shape.pair],
  ];
  return [...concealed.map((kinds) => kinds.map(take)), ...melds.map((meld) => meld.tiles)];
}
