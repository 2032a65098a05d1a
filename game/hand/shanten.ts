import { heldRanks, pairedRanks, sumOfRanks, type Counts } from '../tiles/counts';
import { honoursProfile, merge, missingTiles, numberSuitProfile } from './profiles';

// These functions take the concealed tiles and the number of sets that those must make:
// four, minus one for each meld. Shanten is 0 for tenpai and -1 for a complete one.

export const TERMINAL_RANKS = 0o100_000_001;

/** The number of sets that this many concealed tiles must form, in addition to the pair. */
export function requiredSets(tileCount: number): number {
  return (tileCount / 3) | 0;
}

export function regularShanten(counts: Readonly<Counts>, sets: number): number {
  const manAndPin = merge(numberSuitProfile(counts[0]), numberSuitProfile(counts[1]));
  const souAndHonours = merge(numberSuitProfile(counts[2]), honoursProfile(counts[3]));
  return missingTiles(merge(manAndPin, souAndHonours), sets) - 1;
}

export function heldKinds(counts: Readonly<Counts>): number {
  const numbers = heldRanks(counts[0]) + heldRanks(counts[1]) + heldRanks(counts[2]);
  return sumOfRanks(numbers + heldRanks(counts[3]));
}

/** Four of a kind are not two pairs, so seven different kinds are needed. */
export function sevenPairsShanten(counts: Readonly<Counts>): number {
  const numbers = pairedRanks(counts[0]) + pairedRanks(counts[1]) + pairedRanks(counts[2]);
  const pairs = sumOfRanks(numbers + pairedRanks(counts[3]));
  return 6 - pairs + Math.max(0, 7 - heldKinds(counts));
}

/** How many different terminals and honours there are. */
export function orphanKinds(counts: Readonly<Counts>): number {
  const numbers = heldRanks(counts[0]) + heldRanks(counts[1]) + heldRanks(counts[2]);
  return sumOfRanks((numbers & (TERMINAL_RANKS * 7)) + heldRanks(counts[3]));
}

export function hasOrphanPair(counts: Readonly<Counts>): boolean {
  const terminalPairs = pairedRanks(counts[0] | counts[1] | counts[2]) & TERMINAL_RANKS;
  return (terminalPairs | pairedRanks(counts[3])) !== 0;
}

export function thirteenOrphansShanten(counts: Readonly<Counts>): number {
  return 13 - orphanKinds(counts) - (hasOrphanPair(counts) ? 1 : 0);
}

/** The better of the two forms that only a hand without melds can take. */
export function specialShanten(counts: Readonly<Counts>): number {
  return Math.min(sevenPairsShanten(counts), thirteenOrphansShanten(counts));
}

export function shantenOf(counts: Readonly<Counts>, sets: number): number {
  const regular = regularShanten(counts, sets);
  return sets === 4 ? Math.min(regular, specialShanten(counts)) : regular;
}
