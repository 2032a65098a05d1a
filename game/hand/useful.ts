// Useful tiles (ukeire): the draws that lower a hand's shanten, or complete a tenpai hand.
import {
  EACH_RANK,
  heldRanks,
  lowestRank,
  emptyCounts,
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
  shantenOf,
  specialShanten,
  thirteenOrphansShanten,
} from './shanten';
import { profileIn, usefulRowOf, ranksIn } from './shares';

/** A set of kinds, packed as counts of 1. */
export type KindMask = Counts;

const UNREACHABLE = 99;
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

/** Updates the regular form's shanten and useful kinds for seven pairs and thirteen orphans. */
function withSpecialForms(counts: Readonly<Counts>, regular: number, useful: KindMask): number {
  const sevenPairs = sevenPairsShanten(counts);
  const thirteenOrphans = thirteenOrphansShanten(counts);
  // A draw lowers shanten by at most one, so only the forms with the lowest shanten matter.
  const shanten = Math.min(regular, sevenPairs, thirteenOrphans);
  if (shanten < regular) useful[0] = useful[1] = useful[2] = useful[3] = 0;
  if (sevenPairs === shanten) addForSevenPairs(counts, useful);
  if (thirteenOrphans === shanten) addForThirteenOrphans(counts, useful);
  return shanten;
}

/** Returns the shanten of a hand before its draw, and sets `useful` to the kinds that lower it. */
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

/** The shanten and the useful kinds of the hand that each discard leaves, by discarded kind. */
export interface DiscardResults {
  readonly shanten: Readonly<Int8Array>;
  readonly useful: readonly Readonly<KindMask>[];
}

// Scratch space, so that ranking discards allocates nothing.
const shantenAfter = new Int8Array(KIND_COUNT);
const usefulAfter = KINDS.map(() => emptyCounts());
const results: DiscardResults = { shanten: shantenAfter, useful: usefulAfter };
const heldRows = emptyCounts();
const rest = emptyCounts();

/**
 * `findUseful` for the discard of each of these kinds, which the hand must hold.
 * The next call overwrites the result.
 */
export function findUsefulAfterDiscards(
  counts: Readonly<Counts>,
  sets: number,
  kinds = counts,
): DiscardResults {
  for (let suit = 0; suit < 4; suit++) {
    rest[suit] = counts[suit];
    heldRows[suit] = usefulRowOf(counts[suit], suit === 3);
  }
  // A lower bound for each discard, since no discard lowers the shanten of any form.
  const special = sets === 4 ? specialShanten(counts) : UNREACHABLE;
  for (let suit = 0; suit < 4; suit++) {
    if (kinds[suit] !== 0) discardFromSuit(suit, heldRanks(kinds[suit]), sets, special);
  }
  return results;
}

/** A discard changes only its own suit, so the other three are merged once for all of them. */
function discardFromSuit(suit: Suit, discards: number, sets: number, special: number): void {
  // XOR with 1, 2 and 3 gives the three other suits.
  const first = heldRows[suit ^ 1];
  const second = heldRows[suit ^ 2];
  const third = heldRows[suit ^ 3];
  const exceptFirst = merge(profileIn(second), profileIn(third));
  const exceptSecond = merge(profileIn(first), profileIn(third));
  const exceptThird = merge(profileIn(first), profileIn(second));
  const others = merge(exceptFirst, profileIn(first));

  const held = rest[suit];
  let cachedProfile: Profile = 0;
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
    if (own !== cachedProfile) {
      cachedProfile = own;
      inFirst = ranksIn(first, merge(exceptFirst, own), sets);
      inSecond = ranksIn(second, merge(exceptSecond, own), sets);
      inThird = ranksIn(third, merge(exceptThird, own), sets);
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

const found = emptyCounts();

/** The useful kinds as a list, in order. */
function usefulKinds(counts: Readonly<Counts>, sets: number): Kind[] {
  findUseful(counts, sets, found);
  const kinds: Kind[] = [];
  for (let suit = 0; suit < 4; suit++) {
    for (let ranks = found[suit]; ranks !== 0; ranks &= ranks - 1) {
      kinds.push(9 * suit + lowestRank(ranks));
    }
  }
  return kinds;
}

export const NO_WAITS: readonly Kind[] = [];

/** The single tiles of a number suit that have no neighbour within two ranks. */
function isolatedRanks(suit: number): number {
  const held = heldRanks(suit);
  return held & ~(pairedRanks(suit) | (held << 3) | (held >> 3) | (held << 6) | (held >> 6));
}

const MIN_ISOLATED_IN_THIRTEEN_ORPHANS = 11;

/** One draw cannot find partners for two isolated tiles. That rules most hands out, without a table. */
function mayBeTenpai(counts: Readonly<Counts>): boolean {
  const honours = heldRanks(counts[3]) & ~pairedRanks(counts[3]);
  const numbers = isolatedRanks(counts[0]) + isolatedRanks(counts[1]) + isolatedRanks(counts[2]);
  const isolated = sumOfRanks(numbers + honours);
  return isolated <= 1 || isolated >= MIN_ISOLATED_IN_THIRTEEN_ORPHANS;
}

/** The kinds that complete a hand. A kind that it already holds four of is no wait. */
export function waitsOf(counts: Readonly<Counts>, sets: number): readonly Kind[] {
  return mayBeTenpai(counts) && shantenOf(counts, sets) === 0
    ? usefulKinds(counts, sets)
    : NO_WAITS;
}
