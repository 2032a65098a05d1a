import { heldRanks, pairedRanks, sumOfRanks, type Counts } from '../tiles/counts';
import type { Kind } from '../tiles/tile';
import { shantenOf } from './shanten';
import { usefulKinds } from './useful';

export const NO_WAITS: readonly Kind[] = [];

/** The single tiles of a number suit that have no neighbour within two ranks. */
function looseRanks(suit: number): number {
  const held = heldRanks(suit);
  return held & ~(pairedRanks(suit) | (held << 3) | (held >> 3) | (held << 6) | (held >> 6));
}

const LOOSE_IN_THIRTEEN_ORPHANS = 11;

/** One draw cannot find partners for two loose tiles. That rules most hands out, without a table. */
function mayBeReady(counts: Readonly<Counts>): boolean {
  const honours = heldRanks(counts[3]) & ~pairedRanks(counts[3]);
  const numbers = looseRanks(counts[0]) + looseRanks(counts[1]) + looseRanks(counts[2]);
  const loose = sumOfRanks(numbers + honours);
  return loose <= 1 || loose >= LOOSE_IN_THIRTEEN_ORPHANS;
}

/** The kinds that complete a hand. A kind that it already holds four of is no wait. */
export function waitsOf(counts: Readonly<Counts>, sets: number): readonly Kind[] {
  return mayBeReady(counts) && shantenOf(counts, sets) === 0 ? usefulKinds(counts, sets) : NO_WAITS;
}
