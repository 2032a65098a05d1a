// Which draws bring a hand closer to complete.
import {
  EACH_RANK,
  heldRanks,
  lowestRank,
  noCounts,
  pairedRanks,
  sumOfRanks,
  sumOfSuits,
  type Counts,
} from '../tiles/counts';
import { KINDS, KIND_COUNT, type Kind, type Suit } from '../tiles/tile';
import { merge, missingTiles, type Profile } from './profiles';
import {
  TERMINAL_RANKS,
  hasOrphanPair,
  heldKinds,
  sevenPairsShanten,
  specialShanten,
  thirteenOrphansShanten,
} from './shanten';
import { profileIn, usefulRowOf, ranksIn } from './shares';

/** Some kinds, packed as counts of 1. */
export type KindMask = Counts;

const OUT_OF_REACH = 99;
const EACH_HONOUR = 0o1_111_111;

/** A single tile helps by making a pair, and a new kind does while there are fewer than seven. */
function addForSevenPairs(counts: Readonly<Counts>, useful: KindMask): void {
  const needsKinds = heldKinds(counts) < 7;
  for (let suit = 0; suit < 4; suit++) {
    const wanted = needsKinds ? (suit === 3 ? EACH_HONOUR : EACH_RANK) : heldRanks(counts[suit]);
    useful[suit] |= wanted & ~pairedRanks(counts[suit]);
  }
}

/** A missing orphan helps, and so does a second of any while there is no pair. */
function addForThirteenOrphans(counts: Readonly<Counts>, useful: KindMask): void {
  const hasPair = hasOrphanPair(counts);
  for (let suit = 0; suit < 4; suit++) {
    const orphans = suit === 3 ? EACH_HONOUR : TERMINAL_RANKS;
    useful[suit] |= hasPair ? orphans & ~heldRanks(counts[suit]) : orphans;
  }
}

/** Takes the regular form's shanten and useful kinds, and lets the two other forms have their say. */
function withSpecialForms(counts: Readonly<Counts>, regular: number, useful: KindMask): number {
  const sevenPairs = sevenPairsShanten(counts);
  const thirteenOrphans = thirteenOrphansShanten(counts);
  // A draw gains one step at most, so only a form that is among the best can be improved.
  const shanten = Math.min(regular, sevenPairs, thirteenOrphans);
  if (shanten < regular) useful[0] = useful[1] = useful[2] = useful[3] = 0;
  if (sevenPairs === shanten) addForSevenPairs(counts, useful);
  if (thirteenOrphans === shanten) addForThirteenOrphans(counts, useful);
  return shanten;
}

/** Gives the shanten of a hand before its draw, and sets `useful` to the kinds that lower it. */
export function findUseful(counts: Readonly<Counts>, sets: number, useful: KindMask): number {
  const man = usefulRowOf(counts[0], false);
  const pin = usefulRowOf(counts[1], false);
  const sou = usefulRowOf(counts[2], false);
  const honours = usefulRowOf(counts[3], true);
  const manAndPin = merge(profileIn(man), profileIn(pin));
  const souAndHonours = merge(profileIn(sou), profileIn(honours));

  useful[0] = ranksIn(man, merge(profileIn(pin), souAndHonours), sets);
  useful[1] = ranksIn(pin, merge(profileIn(man), souAndHonours), sets);
  useful[2] = ranksIn(sou, merge(manAndPin, profileIn(honours)), sets);
  useful[3] = ranksIn(honours, merge(manAndPin, profileIn(sou)), sets);
  const regular = missingTiles(merge(manAndPin, souAndHonours), sets) - 1;
  return sets === 4 ? withSpecialForms(counts, regular, useful) : regular;
}

/** By kind, what `findUsefulAfterDiscards` last found for the hand without one such tile. */
export const shantenAfter = new Int8Array(KIND_COUNT);
export const usefulAfter: readonly KindMask[] = KINDS.map(() => noCounts());

const heldRows = noCounts();
const rest = noCounts();

/** `findUseful` for the discard of each of these kinds, which the hand must hold. */
export function findUsefulAfterDiscards(
  counts: Readonly<Counts>,
  sets: number,
  kinds = counts,
): void {
  for (let suit = 0; suit < 4; suit++) {
    rest[suit] = counts[suit];
    heldRows[suit] = usefulRowOf(counts[suit], suit === 3);
  }
  // No discard brings a hand nearer to any form.
  const special = sets === 4 ? specialShanten(counts) : OUT_OF_REACH;
  for (let suit = 0; suit < 4; suit++) {
    if (kinds[suit] !== 0) discardFromSuit(suit, heldRanks(kinds[suit]), sets, special);
  }
}

/** A discard changes only its own suit, so the other three are merged once for all of them. */
function discardFromSuit(suit: Suit, discards: number, sets: number, special: number): void {
  // Flipping its two bits gives the numbers of the three other suits.
  const first = heldRows[suit ^ 1];
  const second = heldRows[suit ^ 2];
  const third = heldRows[suit ^ 3];
  const besideFirst = merge(profileIn(second), profileIn(third));
  const besideSecond = merge(profileIn(first), profileIn(third));
  const besideThird = merge(profileIn(first), profileIn(second));
  const others = merge(besideFirst, profileIn(first));

  const held = rest[suit];
  let knownFor: Profile = 0;
  let inFirst = 0;
  let inSecond = 0;
  let inThird = 0;
  for (let ranks = discards; ranks !== 0; ranks &= ranks - 1) {
    const kind = 9 * suit + lowestRank(ranks);
    rest[suit] = held - (ranks & -ranks);
    const row = usefulRowOf(rest[suit], suit === 3);
    const own = profileIn(row);
    const regular = (shantenAfter[kind] = missingTiles(merge(others, own), sets) - 1);

    // What helps in the other suits depends on this one's profile alone, which often repeats.
    if (own !== knownFor) {
      knownFor = own;
      inFirst = ranksIn(first, merge(besideFirst, own), sets);
      inSecond = ranksIn(second, merge(besideSecond, own), sets);
      inThird = ranksIn(third, merge(besideThird, own), sets);
    }
    const useful = usefulAfter[kind];
    useful[suit] = ranksIn(row, others, sets);
    useful[suit ^ 1] = inFirst;
    useful[suit ^ 2] = inSecond;
    useful[suit ^ 3] = inThird;
    if (special <= regular) shantenAfter[kind] = withSpecialForms(rest, regular, useful);
  }
  rest[suit] = held;
}

export function sizeOfMask(mask: Readonly<KindMask>): number {
  return sumOfRanks(mask[0] + mask[1] + mask[2] + mask[3]);
}

/** How many of the counted tiles are of the mask's kinds. */
export function countInMask(counts: Readonly<Counts>, mask: Readonly<KindMask>): number {
  return sumOfSuits(
    counts[0] & (7 * mask[0]),
    counts[1] & (7 * mask[1]),
    counts[2] & (7 * mask[2]),
    counts[3] & (7 * mask[3]),
  );
}

const found = noCounts();

/** The useful kinds as a list, in order. */
export function usefulKinds(counts: Readonly<Counts>, sets: number): Kind[] {
  findUseful(counts, sets, found);
  const kinds: Kind[] = [];
  for (let suit = 0; suit < 4; suit++) {
    for (let ranks = found[suit]; ranks !== 0; ranks &= ranks - 1) {
      kinds.push(9 * suit + lowestRank(ranks));
    }
  }
  return kinds;
}
