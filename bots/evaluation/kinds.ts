import { isHonour, kindOf, rankOf, suitOf, type Kind, type Tile } from '../../game/tiles/tile';

/** A set of kinds: one integer a suit, one bit a rank. */
export type KindSet = [number, number, number, number];

export function hasKind(set: Readonly<KindSet>, kind: Kind): boolean {
  return ((set[suitOf(kind)] >> rankOf(kind)) & 1) === 1;
}

/** Whether the set has the kind that many ranks away in the same number suit. */
export function hasNeighbour(set: Readonly<KindSet>, kind: Kind, step: number): boolean {
  const rank = rankOf(kind) + step;
  return !isHonour(kind) && rank >= 0 && ((set[suitOf(kind)] >> rank) & 1) === 1;
}

export function include(set: KindSet, tile: Tile): void {
  const kind = kindOf(tile);
  set[suitOf(kind)] |= 1 << rankOf(kind);
}

/** 0 for a terminal, up to 4 for a five, and -1 for an honour. */
export function depthOf(kind: Kind): number {
  return isHonour(kind) ? -1 : Math.min(rankOf(kind), 8 - rankOf(kind));
}
