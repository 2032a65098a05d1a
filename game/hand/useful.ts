// The tables behind ukeire: which draws bring a hand closer to complete.
//
// A regular hand gives each suit a share: 0 to 4 of its sets, with or without its pair. A draw
// helps just when it fills a gap in its suit's share, for some way of sharing that lacks fewest
// tiles. So one table has the ranks that help each share of a suit, and another has the shares
// that are best for a suit beside the other three. Entries are worked out when first asked for.
import {
  EACH_RANK,
  countAtRank,
  heldRanks,
  lowestRank,
  noCounts,
  pairedRanks,
  sumOfRanks,
  unitOf,
  type Counts,
} from '../tiles/counts';
import { COPIES, type Kind } from '../tiles/tile';
import { missingFor } from './needs';
import {
  honoursProfile,
  merge,
  missingTiles,
  needsOf,
  numberSuitProfile,
  tableIndex,
  type Profile,
} from './profiles';
import {
  TERMINAL_RANKS,
  hasOrphanPair,
  heldKinds,
  sevenPairsShanten,
  thirteenOrphansShanten,
} from './shanten';

/** Some kinds, packed as counts of 1. */
export type KindMask = Counts;

/** Twice the number of sets, and 1 more with the pair. */
type Share = number;

const SHARES = 10;
const OUT_OF_REACH = 99;
const EACH_HONOUR = 0o1_111_111;
/** How many ways there are to hold up to 14 tiles of a number suit, and of the honours. */
const MOST_ROWS = 405_350 + 43_130;
const HONOURS_START = 5 ** 9;

/** Where a suit's row begins in `helpfulRanks`, or 0. Rows are packed in the order of first use. */
const rowStarts = new Int32Array(HONOURS_START + 5 ** 7);
const helpfulRanks = new Int32Array(SHARES * (MOST_ROWS + 1));
let lastRow = 0;

/** By the hand's sets, the other suits' profile and the suit's own: a bit for each best share. */
const bestShares = new Uint16Array(5 * 256 * 256);

function missingInShare(profile: Profile, share: Share): number {
  const { withPair, withoutPair } = needsOf(profile);
  return missingFor(share & 1 ? withPair : withoutPair, share >> 1);
}

function addRow(suit: number, isHonours: boolean): number {
  const profileOf = isHonours ? honoursProfile : numberSuitProfile;
  const row = (lastRow += SHARES);
  const before = profileOf(suit);
  for (let rank = 0; rank < (isHonours ? 7 : 9); rank++) {
    if (countAtRank(suit, rank) === COPIES) continue;
    const after = profileOf(suit + unitOf(rank));
    for (let share = 0; share < SHARES; share++) {
      if (missingInShare(after, share) < missingInShare(before, share)) {
        helpfulRanks[row + share] |= unitOf(rank);
      }
    }
  }
  return row;
}

function findBestShares(own: Profile, others: Profile, sets: number): number {
  const fewest = missingTiles(merge(others, own), sets);
  const whole: Share = 2 * sets + 1;
  let shares = 0;
  for (let share = 0; share <= whole; share++) {
    const missing = missingInShare(own, share) + missingInShare(others, whole - share);
    if (missing === fewest) shares |= 1 << share;
  }
  return shares;
}

/** The ranks of one suit that lower the hand's regular shanten. */
function usefulRanks(
  suit: number,
  isHonours: boolean,
  own: Profile,
  others: Profile,
  sets: number,
): number {
  const index = tableIndex(suit) + (isHonours ? HONOURS_START : 0);
  const row = (rowStarts[index] ||= addRow(suit, isHonours));
  const pairing = (sets << 16) | (others << 8) | own;
  let shares = (bestShares[pairing] ||= findBestShares(own, others, sets));
  let ranks = 0;
  for (; shares !== 0; shares &= shares - 1) {
    ranks |= helpfulRanks[row + 31 - Math.clz32(shares & -shares)];
  }
  return ranks;
}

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

/** Gives the shanten of a hand before its draw, and sets `useful` to the kinds that lower it. */
export function findUseful(counts: Readonly<Counts>, sets: number, useful: KindMask): number {
  const man = numberSuitProfile(counts[0]);
  const pin = numberSuitProfile(counts[1]);
  const sou = numberSuitProfile(counts[2]);
  const honours = honoursProfile(counts[3]);
  const manAndPin = merge(man, pin);
  const souAndHonours = merge(sou, honours);

  const regular = missingTiles(merge(manAndPin, souAndHonours), sets) - 1;
  const sevenPairs = sets === 4 ? sevenPairsShanten(counts) : OUT_OF_REACH;
  const thirteenOrphans = sets === 4 ? thirteenOrphansShanten(counts) : OUT_OF_REACH;
  // A draw gains one step at most, so only a form that is among the best can be improved.
  const shanten = Math.min(regular, sevenPairs, thirteenOrphans);

  if (regular === shanten) {
    useful[0] = usefulRanks(counts[0], false, man, merge(pin, souAndHonours), sets);
    useful[1] = usefulRanks(counts[1], false, pin, merge(man, souAndHonours), sets);
    useful[2] = usefulRanks(counts[2], false, sou, merge(manAndPin, honours), sets);
    useful[3] = usefulRanks(counts[3], true, honours, merge(manAndPin, sou), sets);
  } else {
    useful[0] = useful[1] = useful[2] = useful[3] = 0;
  }
  if (sevenPairs === shanten) addForSevenPairs(counts, useful);
  if (thirteenOrphans === shanten) addForThirteenOrphans(counts, useful);
  return shanten;
}

export function sizeOfMask(mask: Readonly<KindMask>): number {
  return sumOfRanks(mask[0] + mask[1] + mask[2] + mask[3]);
}

/** How many of the counted tiles are of the mask's kinds. */
export function countInMask(counts: Readonly<Counts>, mask: Readonly<KindMask>): number {
  let total = 0;
  for (let suit = 0; suit < 4; suit++) total += sumOfRanks(counts[suit] & (7 * mask[suit]));
  return total;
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
