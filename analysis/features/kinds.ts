import { sumOfRanks, type Counts } from '../../game/tiles/counts';
import {
  HONOURS,
  KINDS,
  KIND_COUNT,
  isHonour,
  kindOf,
  rankOf,
  suitOf,
  type Kind,
  type Tile,
} from '../../game/tiles/tile';

/** A set of kinds: one integer a suit, one bit a rank. */
export type KindSet = [number, number, number, number];

export function hasKind(set: Readonly<KindSet>, kind: Kind): boolean {
  return ((set[suitOf(kind)] >> rankOf(kind)) & 1) === 1;
}

/** Whether the set has the kind that is `step` ranks away in the same number suit. */
export function hasNeighbour(set: Readonly<KindSet>, kind: Kind, step: number): boolean {
  const rank = rankOf(kind) + step;
  return !isHonour(kind) && rank >= 0 && ((set[suitOf(kind)] >> rank) & 1) === 1;
}

export function addToSet(set: KindSet, tile: Tile): void {
  const kind = kindOf(tile);
  set[suitOf(kind)] |= 1 << rankOf(kind);
}

/** The distance from the end of the suit: 0 for a terminal, 4 for a five, -1 for an honour. */
export function edgeDistance(kind: Kind): number {
  return isHonour(kind) ? -1 : Math.min(rankOf(kind), 8 - rankOf(kind));
}

/** A mask for the counts of a packed suit's one and nine. */
export const TERMINALS = 0o700_000_007;

/** Counts the terminals and honours. */
export function countOrphans(counts: Readonly<Counts>): number {
  const terminals = (suit: number): number => sumOfRanks(counts[suit] & TERMINALS);
  return terminals(0) + terminals(1) + terminals(2) + sumOfRanks(counts[HONOURS]);
}

/** Counts the number tiles outside the longest suit. */
export function countOffSuit(counts: Readonly<Counts>): number {
  const [man, pin, sou] = [sumOfRanks(counts[0]), sumOfRanks(counts[1]), sumOfRanks(counts[2])];
  return man + pin + sou - Math.max(man, pin, sou);
}

// V8 chooses the element type of an array from `map` or `fill` by its values and by how hot the
// caller is, and deoptimises code that meets a second type. Copies of these templates have one
// type.

const INT_TEMPLATE = Array.from(KINDS);
const FLOAT_TEMPLATE = Array.from(KINDS, () => NaN);

export function intsByKind(valueFor: (kind: Kind) => number): number[] {
  const counts = INT_TEMPLATE.slice();
  for (let kind = 0; kind < KIND_COUNT; kind++) counts[kind] = valueFor(kind) | 0;
  return counts;
}

export function floatsByKind(valueFor: (kind: Kind) => number): number[] {
  const values = FLOAT_TEMPLATE.slice();
  for (let kind = 0; kind < KIND_COUNT; kind++) values[kind] = valueFor(kind);
  return values;
}

/** Creates an array filled with `value`. `length` must not exceed the number of kinds. */
export function floatArray(length: number, value: number): number[] {
  const values = FLOAT_TEMPLATE.slice(0, length);
  for (let index = 0; index < length; index++) values[index] = value;
  return values;
}
