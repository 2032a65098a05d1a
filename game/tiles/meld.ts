import { kindOf, suitOf, type Kind, type Tile } from './tile';

/** How a meld was made. */
export type MeldType = 'chi' | 'pon' | 'openKan' | 'addedKan' | 'closedKan';

/** A declared set: a chi, pon or kan. */
export interface Meld {
  readonly type: MeldType;
  /** All its tiles, sorted. */
  readonly tiles: readonly Tile[];
}

/** The meld's kind, or the lowest kind of a chi. */
export function meldKind(meld: Meld): Kind {
  return kindOf(meld.tiles[0]);
}

export function isKan(meld: Meld): boolean {
  return meld.tiles.length === 4;
}

/** Whether a hand with these melds is still closed: only closed kans keep it so. */
export function isClosed(melds: readonly Meld[]): boolean {
  for (let index = 0; index < melds.length; index++) {
    if (melds[index].type !== 'closedKan') return false;
  }
  return true;
}

/** Whether `kind` makes a set with two tiles. After a call with them, discarding it is kuikae. */
export function completesSet(low: Kind, high: Kind, kind: Kind): boolean {
  if (high - low !== 1) return 2 * kind === low + high;
  return (kind === low - 1 || kind === high + 1) && suitOf(kind) === suitOf(low);
}
