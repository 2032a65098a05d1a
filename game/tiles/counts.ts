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
 * How many tiles there are of each kind: one integer a suit, three bits a rank.
 * A whole suit is then a table key, and questions about it are a few bit operations.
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
    // Text such as '3' would index the tables too, but must be lost from the count as no tile.
    const tile = typeof tiles[index] === 'number' ? tiles[index] : -1;
    man = (man + MAN_UNITS[tile]) | 0;
    pin = (pin + PIN_UNITS[tile]) | 0;
    sou = (sou + SOU_UNITS[tile]) | 0;
    honours = (honours + HONOUR_UNITS[tile]) | 0;
  }
  return [man, pin, sou, honours];
}

/** V8 would share a literal of four zeros, and copy it slowly at the first write. */
export function noCounts(none = 0): Counts {
  return [none, none, none, none];
}

/** Whether `size` real tiles were counted, with at most four of a kind. */
export function isPossibleCount(counts: Readonly<Counts>, size: number): boolean {
  const man = counts[0];
  const pin = counts[1];
  const sou = counts[2];
  const honours = counts[3];
  if ((overFour(man) | overFour(pin) | overFour(sou) | overFour(honours)) & EACH_RANK) return false;
  // What is no tile gets lost from the sum, and so do eight of a kind, which carry over.
  return sumOfTwos(inTwos(man) + inTwos(pin) + inTwos(sou) + inTwos(honours)) === size;
}

function overFour(suit: number): number {
  return (suit >> 2) & (suit | (suit >> 1));
}

export function hasFourAlike(counts: Readonly<Counts>): boolean {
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
  return sumOfTwos(inTwos(suit));
}

/** The sum of four suits' counts, however large. */
export function sumOfSuits(man: number, pin: number, sou: number, honours: number): number {
  const twos = inTwos(man) + inTwos(pin) + inTwos(sou) + inTwos(honours);
  // Three sums of twelve bits, which the product adds up in its highest eight.
  const fours = (twos & 0o77_0077_0077) + ((twos >> 6) & 0o0077_0077);
  return Math.imul(fours, 0o01_0001_0001) >>> 24;
}

/** The counts of neighbouring ranks added up: five sums of six bits. */
function inTwos(suit: number): number {
  return (suit & 0o707_070_707) + ((suit >> 3) & 0o007_070_707);
}

/** The product adds all five sums up in its highest six bits. */
function sumOfTwos(sums: number): number {
  return (Math.imul(sums, 0o01_01_01_01_01) >> 24) & 63;
}

/** The lowest rank that is held in a suit that is not empty. */
export function lowestRank(suit: number): number {
  // Times 11 over 32 divides the number of the bit by three.
  return ((31 - Math.clz32(suit & -suit)) * 11) >> 5;
}

/** By face, a bit for the suit of such a five. */
const [PLAIN_FIVE_BITS, RED_FIVE_BITS] = [false, true].map((red) =>
  Uint8Array.from(FACES, (tile) =>
    isFive(kindOf(tile)) && isRed(tile) === red ? 1 << suitOf(kindOf(tile)) : 0,
  ),
);

/** One tile of each face that is held and whose kind is counted, in order. */
export function differentTiles(tiles: readonly Tile[], counts: Readonly<Counts>): Tile[] {
  let plain = 0;
  let red = 0;
  for (let index = 0; index < tiles.length; index++) {
    plain |= PLAIN_FIVE_BITS[tiles[index]];
    red |= RED_FIVE_BITS[tiles[index]];
  }
  const different: Tile[] = [];
  for (let suit = 0; suit < 4; suit++) {
    for (let ranks = heldRanks(counts[suit]); ranks !== 0; ranks &= ranks - 1) {
      const kind = 9 * suit + lowestRank(ranks);
      const hasRed = (red & PLAIN_FIVE_BITS[kind]) !== 0;
      if (!hasRed || (plain >> suit) & 1) different.push(kind);
      if (hasRed) different.push(redFive(suit));
    }
  }
  return different;
}

/** Sorts tiles by reading them back from their counts, which beats comparing them. */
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
    let place = sorted.length - 1;
    while (sorted[place] !== kindOf(tiles[index])) place--;
    sorted[place] = tiles[index];
  }
  return sorted;
}
