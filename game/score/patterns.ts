// The patterns that yaku are made of. Octal masks have one digit a rank, from nine down to one.
import { heldRanks, emptyCounts, sumOfRanks, unitOf, type Counts } from '../tiles/counts';
import { isOrphan, rankOf, suitOf } from '../tiles/tile';
import type { Shape } from './shapes';

const TERMINALS = 0o700_000_007;
const SIMPLES = 0o077_777_770;
const GREEN_SOU = 0o070_707_770;
const GREEN_DRAGON = 0o0_700_000;
const NINE_GATES = 0o311_111_113;
const WINDS = 0o0_007_777;
const DRAGONS = 0o7_770_000;
const STRAIGHT = 0o001_001_001;

type Tiles = Readonly<Counts>;

function numbersIn(tiles: Tiles): number {
  return tiles[0] | tiles[1] | tiles[2];
}

export function hasHonours(tiles: Tiles): boolean {
  return tiles[3] !== 0;
}

export function hasTerminals(tiles: Tiles): boolean {
  return (numbersIn(tiles) & TERMINALS) !== 0;
}

export function hasSimples(tiles: Tiles): boolean {
  return (numbersIn(tiles) & SIMPLES) !== 0;
}

export function numberSuits(tiles: Tiles): number {
  return (tiles[0] ? 1 : 0) + (tiles[1] ? 1 : 0) + (tiles[2] ? 1 : 0);
}

export function isAllGreen(tiles: Tiles): boolean {
  return (tiles[0] | tiles[1] | (tiles[2] & ~GREEN_SOU) | (tiles[3] & ~GREEN_DRAGON)) === 0;
}

/** The rank of the one tile beside 1112345678999, or -1 if these are not nine gates. */
export function nineGatesExtra(tiles: Tiles): number {
  if (hasHonours(tiles) || numberSuits(tiles) !== 1) return -1;
  for (let rank = 0; rank < 9; rank++) {
    if (numbersIn(tiles) === NINE_GATES + unitOf(rank)) return rank;
  }
  return -1;
}

/** A regular shape's sets, counted. Triplets include kans. */
export interface SetTally {
  /** By their lowest tile. */
  readonly runs: Counts;
  readonly triplets: Counts;
  runCount: number;
  concealedTriplets: number;
  kans: number;
  /** Whether every set and the pair hold a terminal or an honour. */
  isOutside: boolean;
}

export function tallySets({ sets, pair }: Shape): SetTally {
  const tally: SetTally = {
    runs: emptyCounts(),
    triplets: emptyCounts(),
    runCount: 0,
    concealedTriplets: 0,
    kans: 0,
    isOutside: pair !== null && isOrphan(pair),
  };
  for (let index = 0; index < sets.length; index++) {
    const { type, kind, open } = sets[index];
    if (type === 'run') {
      tally.runs[suitOf(kind)] += unitOf(kind);
      tally.runCount++;
      tally.isOutside &&= rankOf(kind) === 0 || rankOf(kind) === 6;
    } else {
      tally.triplets[suitOf(kind)] += unitOf(kind);
      if (!open) tally.concealedTriplets++;
      if (type === 'kan') tally.kans++;
      tally.isOutside &&= isOrphan(kind);
    }
  }
  return tally;
}

export function windTriplets({ triplets }: SetTally): number {
  return sumOfRanks(triplets[3] & WINDS);
}

export function dragonTriplets({ triplets }: SetTally): number {
  return sumOfRanks(triplets[3] & DRAGONS);
}

/** Pairs of identical runs. Four identical runs are two pairs. */
export function identicalRunPairs({ runs }: SetTally): number {
  return sumOfRanks(halved(runs[0]) + halved(runs[1]) + halved(runs[2]));
}

function halved(suit: number): number {
  return (suit >> 1) & 0o333_333_333;
}

export function hasStraight({ runs }: SetTally): boolean {
  return isStraight(runs[0]) || isStraight(runs[1]) || isStraight(runs[2]);
}

function isStraight(runs: number): boolean {
  return (heldRanks(runs) & STRAIGHT) === STRAIGHT;
}

/** Whether one rank appears in all three suits. */
export function isInThreeSuits(sets: Readonly<Counts>): boolean {
  return (heldRanks(sets[0]) & heldRanks(sets[1]) & heldRanks(sets[2])) !== 0;
}
