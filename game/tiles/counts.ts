import { kindOf, rankOf, suitOf, type Kind, type Tile } from './tile';

/**
 * How many tiles there are of each kind: one integer a suit, three bits a rank.
 * A whole suit is then a table key, and questions about it are a few bit operations.
 */
export type Counts = [man: number, pin: number, sou: number, honours: number];

/** The lowest of each rank's three bits. */
const EACH_RANK = 0o111_111_111;

/** What one tile adds to its suit's integer. */
export function unitOf(kind: Kind): number {
  return 1 << (3 * rankOf(kind));
}

export function countTiles(tiles: readonly Tile[]): Counts {
  const counts: Counts = [0, 0, 0, 0];
  for (let index = 0; index < tiles.length; index++) addKind(counts, kindOf(tiles[index]));
  return counts;
}

export function copyCounts(counts: Readonly<Counts>): Counts {
  return [counts[0], counts[1], counts[2], counts[3]];
}

export function countOf(counts: Readonly<Counts>, kind: Kind): number {
  return countAtRank(counts[suitOf(kind)], rankOf(kind));
}

export function countAtRank(suit: number, rank: number): number {
  return (suit >> (3 * rank)) & 7;
}

export function addKind(counts: Counts, kind: Kind): void {
  counts[suitOf(kind)] += unitOf(kind);
}

export function removeKind(counts: Counts, kind: Kind): void {
  counts[suitOf(kind)] -= unitOf(kind);
}

/** The same suit with a count of 1 for each rank that is held at all. */
export function heldRanks(suit: number): number {
  return (suit | (suit >> 1) | (suit >> 2)) & EACH_RANK;
}

/** The same suit with a count of 1 for each rank that is held twice or more. */
export function pairedRanks(suit: number): number {
  return ((suit >> 1) | (suit >> 2)) & EACH_RANK;
}

/** The sum of a suit's counts, which must be below 64. */
export function sumOfRanks(suit: number): number {
  const inTwos = (suit & 0o707_070_707) + ((suit >> 3) & 0o007_070_707);
  return inTwos % 63;
}

/** The lowest rank that is held in a suit that is not empty. */
export function lowestRank(suit: number): number {
  return ((31 - Math.clz32(suit & -suit)) / 3) | 0;
}
