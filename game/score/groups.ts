// A winning hand laid out in the sets that it was scored by.
import type { TileSet } from '../hand/readings';
import { kindOf, sortTiles, type Tile } from '../tiles/tile';
import type { Score } from './score';
import type { Win } from './win';

export function tilesOfSet({ type, kind }: TileSet): Tile[] {
  return type === 'run'
    ? [kind, kind + 1, kind + 2]
    : Array<Tile>(type === 'kan' ? 4 : 3).fill(kind);
}

/** The hand's own tiles, red fives and all, grouped as the score reads them. Melds come last. */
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
