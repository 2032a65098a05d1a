import { NORTH, type Tile } from '../tiles/tile';
import type { Table } from './state';

/** The tiles in rivers and melds, the Norths set aside and the indicators. */
export function tilesOnTable({ players, doraIndicators }: Readonly<Table>): Tile[] {
  const tiles = [...doraIndicators];
  for (const { river, melds, norths } of players) {
    for (const { tile, called } of river) if (!called) tiles.push(tile);
    for (const meld of melds) tiles.push(...meld.tiles);
    for (let north = 0; north < norths; north++) tiles.push(NORTH);
  }
  return tiles;
}
