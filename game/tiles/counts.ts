import {
  FACES,
  isFive,
  isRed,
  kindOf,
  rankOf,
  redFive,
  suitOf,
  type Kind,
  type Suit,
  type Tile,
} from './tile';

/**
 * Tile counts by kind, packed as one integer per suit with three bits per rank.
 * A whole suit is then a table key, and most queries take a few bit operations.
 */
export type Counts = [man: number, pin: number, sou: number, honours: number];

/** The lowest of each rank's three bits. */
export const EACH_RANK = 0o111_111_111;

/** What one tile adds to its suit's integer. */
export function unitOf(kind: Kind): number {
  return 1 << (3 * rankOf(kind));
}

/** What each face adds to one suit's integer. */
const unitsIn = (suit: Suit): Int32Array =>
  Int32Array.from(FACES.map(kindOf), (kind) => (suitOf(kind) === suit ? unitOf(kind) : 0));
const [MAN_UNITS, PIN_UNITS, SOU_UNITS, HONOUR_UNITS] = [0, 1, 2, 3].map(unitsIn);

/** Four sums in local variables are faster than adding to an array tile by tile. */
export function countTiles(tiles: readonly Tile[]): Counts {
  let man = 0;
  let pin = 0;
  let sou = 0;
  let honours = 0;
  for (let index = 0; index < tiles.length; index++) {
    // Text such as '3' would index the tables too, so map it to an index that counts nothing.
    const tile = typeof tiles[index] === 'number' ? tiles[index] : -1;
    man = (man + MAN_UNITS[tile]) | 0;
    pin = (pin + PIN_UNITS[tile]) | 0;
    sou = (sou + SOU_UNITS[tile]) | 0;
    honours = (honours + HONOUR_UNITS[tile]) | 0;
  }
  return [man, pin, sou, honours];
}

/** The parameter avoids a constant literal, which V8 would share and copy slowly on first write. */
export function emptyCounts(zero = 0): Counts {
  return [zero, zero, zero, zero];
}

/** Whether `size` real tiles were counted, with at most four of a kind. */
export function isValidCount(counts: Readonly<Counts>, size: number): boolean {
  const man = counts[0];
  const pin = counts[1];
  const sou = counts[2];
  const honours = counts[3];
  if ((overFour(man) | overFour(pin) | overFour(sou) | overFour(honours)) & EACH_RANK) return false;
  // An invalid tile is missing from the sum, and eight of a kind overflow into the next rank.
  return (
    addPairwiseSums(
      pairwiseSums(man) + pairwiseSums(pin) + pairwiseSums(sou) + pairwiseSums(honours),
    ) === size
  );
}

function overFour(suit: number): number {
  return (suit >> 2) & (suit | (suit >> 1));
}

export function hasFourOfAKind(counts: Readonly<Counts>): boolean {
  return ((counts[0] | counts[1] | counts[2] | counts[3]) & (4 * EACH_RANK)) !== 0;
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

/** A suit whose counts are 0 or 1, with one bit for each rank in place of three. */
export function rankBits(suit: number): number {
  const threes = suit | (suit >> 2) | (suit >> 4);
  return (threes & 0o7) | ((threes >> 6) & 0o70) | ((threes >> 12) & 0o700);
}

/** The sum of a suit's counts, which must be below 64. */
export function sumOfRanks(suit: number): number {
  return addPairwiseSums(pairwiseSums(suit));
}

/** The sum of four suits' counts, which may exceed 63. */
export function sumOfSuits(man: number, pin: number, sou: number, honours: number): number {
  const sums = pairwiseSums(man) + pairwiseSums(pin) + pairwiseSums(sou) + pairwiseSums(honours);
  // Three sums of twelve bits, which the multiplication adds up in its top eight bits.
  const fours = (sums & 0o77_0077_0077) + ((sums >> 6) & 0o0077_0077);
  return Math.imul(fours, 0o01_0001_0001) >>> 24;
}

/** Adds the counts of neighbouring ranks, giving five sums of six bits. */
function pairwiseSums(suit: number): number {
  return (suit & 0o707_070_707) + ((suit >> 3) & 0o007_070_707);
}

/** The multiplication adds up all five sums in its top six bits. */
function addPairwiseSums(sums: number): number {
  return (Math.imul(sums, 0o01_01_01_01_01) >> 24) & 63;
}

/** The lowest rank that is held in a suit that is not empty. */
export function lowestRank(suit: number): number {
  // Multiplying by 11/32 divides the bit index by three.
  return ((31 - Math.clz32(suit & -suit)) * 11) >> 5;
}

/** Indexed by tile: the suit's bit for a plain or a red five, and 0 for other tiles. */
const [PLAIN_FIVE_BITS, RED_FIVE_BITS] = [false, true].map((red) =>
  Uint8Array.from(FACES, (tile) =>
    isFive(kindOf(tile)) && isRed(tile) === red ? 1 << suitOf(kindOf(tile)) : 0,
  ),
);

/** The distinct tiles, sorted, whose kind is in `counts`. A red five differs from a plain one. */
export function distinctTiles(tiles: readonly Tile[], counts: Readonly<Counts>): Tile[] {
  let plain = 0;
  let red = 0;
  for (let index = 0; index < tiles.length; index++) {
    plain |= PLAIN_FIVE_BITS[tiles[index]];
    red |= RED_FIVE_BITS[tiles[index]];
  }
  const distinct: Tile[] = [];
  for (let suit = 0; suit < 4; suit++) {
    for (let ranks = heldRanks(counts[suit]); ranks !== 0; ranks &= ranks - 1) {
      const kind = 9 * suit + lowestRank(ranks);
      const hasRed = (red & PLAIN_FIVE_BITS[kind]) !== 0;
      if (!hasRed || (plain >> suit) & 1) distinct.push(kind);
      if (hasRed) distinct.push(redFive(suit));
    }
  }
  return distinct;
}

/** Sorts tiles by counting sort, which is faster here than comparing them. */
export function sortCounted(tiles: readonly Tile[], counts: Readonly<Counts>): Tile[] {
  const sorted: Tile[] = [];
  for (let suit = 0; suit < 4; suit++) {
    for (let ranks = counts[suit]; ranks !== 0;) {
      const rank = lowestRank(ranks);
      sorted.push(9 * suit + rank);
      ranks -= 1 << (3 * rank);
    }
  }
  for (let index = 0; index < tiles.length; index++) {
    if (!isRed(tiles[index])) continue;
    let at = sorted.length - 1;
    while (sorted[at] !== kindOf(tiles[index])) at--;
    sorted[at] = tiles[index];
  }
  return sorted;
}
