import { addKind, copyCounts, countTiles, type Counts } from '../tiles/counts';
import type { Meld } from '../tiles/meld';
import { kindOf, type Tile, type Wind } from '../tiles/tile';

/** A winning hand and its situation: all that its score depends on, apart from the rules. */
export interface Win {
  /** The concealed tiles, with the winning tile last. */
  readonly tiles: readonly Tile[];
  readonly melds: readonly Meld[];
  /** Won on a draw; otherwise by ron. */
  readonly tsumo: boolean;
  readonly roundWind: Wind;
  /** East, which is 0, is the dealer. */
  readonly seatWind: Wind;
  readonly riichi: 'none' | 'single' | 'double';
  readonly ippatsu: boolean;
  /** What is special about the winning tile. `first` is on or before an uninterrupted first draw. */
  readonly occasion: 'none' | 'first' | 'last' | 'replacement' | 'robbedKan';
  readonly doraIndicators: readonly Tile[];
  /** These count only with riichi. */
  readonly uraIndicators: readonly Tile[];
  /** Norths set aside in a three-player game. */
  readonly norths: number;
}

export function winningTile(win: Win): Tile {
  return win.tiles[win.tiles.length - 1];
}

export function isRenhou(win: Win): boolean {
  return win.occasion === 'first' && !win.tsumo;
}

export interface CountedTiles {
  readonly concealed: Readonly<Counts>;
  /** With the melds. */
  readonly all: Readonly<Counts>;
}

export function countedTilesOf(win: Win): CountedTiles {
  const concealed = countTiles(win.tiles);
  if (win.melds.length === 0) return { concealed, all: concealed };
  const all = copyCounts(concealed);
  for (let meld = 0; meld < win.melds.length; meld++) {
    const { tiles } = win.melds[meld];
    for (let index = 0; index < tiles.length; index++) addKind(all, kindOf(tiles[index]));
  }
  return { concealed, all };
}
