import { meldKind } from '../tiles/meld';
import { kindOf, sortTiles, without, type Kind, type Tile } from '../tiles/tile';
import type { ActionInfo } from './actions';
import type { Hand, Table, TableMeld } from './state';

export function ponOf(table: Readonly<Table>, hand: Readonly<Hand>, kind: Kind): TableMeld | null {
  const { melds } = table.players[hand.seat];
  return melds.find((meld) => meld.type === 'pon' && meldKind(meld) === kind) ?? null;
}

/** The meld that a legal chi, pon or kan makes. */
export function meldFor(table: Readonly<Table>, hand: Readonly<Hand>, info: ActionInfo): TableMeld {
  const type = info.type as TableMeld['type'];
  const isKan = info.tiles.length === 1;
  const own = isKan ? hand.tiles.filter((tile) => kindOf(tile) === info.tiles[0]) : info.tiles;
  if (type === 'closedKan') {
    return { type, tiles: sortTiles(own), called: null, from: null, added: null };
  }
  if (type === 'addedKan') {
    const { tiles, called, from } = ponOf(table, hand, info.tiles[0])!;
    return { type, tiles: sortTiles([...tiles, own[0]]), called, from, added: own[0] };
  }
  const called = table.offer!.tile;
  return { type, tiles: sortTiles([...own, called]), called, from: table.turn, added: null };
}

/** The tiles that left the hand when this meld was made. */
export function tilesFromHand({ tiles, called, added }: TableMeld): readonly Tile[] {
  if (added !== null) return [added];
  return called === null ? tiles : without(tiles, [called]);
}

/** A player's melds with a new one. An added kan takes the place of its pon. */
export function meldsWith(melds: readonly TableMeld[], meld: TableMeld): TableMeld[] {
  if (meld.type !== 'addedKan') return [...melds, meld];
  const isItsPon = (old: TableMeld): boolean =>
    old.type === 'pon' && meldKind(old) === meldKind(meld);
  return melds.map((old) => (isItsPon(old) ? meld : old));
}
