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
  sumOfSuits,
  unitOf,
  type Counts,
} from '../tiles/counts';
import { COPIES, KINDS, KIND_COUNT, type Kind, type Suit } from '../tiles/tile';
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
  MOST_SHANTEN,
  TERMINAL_RANKS,
  hasOrphanPair,
  heldKinds,
  sevenPairsShanten,
  specialShanten,
  thirteenOrphansShanten,
} from './shanten';

/** Some kinds, packed as counts of 1. */
export type KindMask = Counts;

/** Twice the number of sets, and 1 more with the pair. */
type Share = number;

/** Where the entries for one way to hold a suit begin. */
type Row = number;

const SHARES = 10;
/**
 * A row has four integers with the helpful ranks, and then the suit's profile. Each rank has three
 * bits in an integer, as in counts, so one integer serves three shares.
 */
const ROW_LENGTH = 5;
const PROFILE_CELL = 4;
const OUT_OF_REACH = 99;
const EACH_HONOUR = 0o1_111_111;
/** How many ways there are to hold up to 14 tiles of a number suit, and of the honours. */
const MOST_ROWS = 405_350 + 43_130;
const HONOURS_START = 5 ** 9;

/** Where a suit's row begins in `rows`, or 0. Rows are packed in the order of first use. */
const rowStarts = new Int32Array(HONOURS_START + 5 ** 7);
const rows = new Int32Array(ROW_LENGTH * (MOST_ROWS + 1));
let lastRow = 0;

/** By the hand's sets, the other suits' profile and the suit's own: a bit for each best share. */
const bestShares = new Uint16Array(5 * 256 * 256);

function missingInShare(profile: Profile, share: Share): number {
  const { withPair, withoutPair } = needsOf(profile);
  return missingFor(share & 1 ? withPair : withoutPair, share >> 1);
}

function addRow(suit: number, isHonours: boolean): Row {
  const profileOf = isHonours ? honoursProfile : numberSuitProfile;
  const row = (lastRow += ROW_LENGTH);
  const before = (rows[row + PROFILE_CELL] = profileOf(suit));
  for (let rank = 0; rank < (isHonours ? 7 : 9); rank++) {
    if (countAtRank(suit, rank) === COPIES) continue;
    const after = profileOf(suit + unitOf(rank));
    for (let share = 0; share < SHARES; share++) {
      if (missingInShare(after, share) < missingInShare(before, share)) {
        rows[row + Math.floor(share / 3)] |= unitOf(rank) << (share % 3);
      }
    }
  }
  return (rowStarts[tableIndex(suit) + (isHonours ? HONOURS_START : 0)] = row);
}

function rowOf(suit: number, isHonours: boolean): Row {
  return rowStarts[tableIndex(suit) + (isHonours ? HONOURS_START : 0)] || addRow(suit, isHonours);
}

function profileIn(row: Row): Profile {
  return rows[row + PROFILE_CELL];
}

function learnBestShares(own: Profile, others: Profile, sets: number): number {
  const fewest = missingTiles(merge(others, own), sets);
  const whole: Share = 2 * sets + 1;
  let shares = 0;
  for (let share = 0; share <= whole; share++) {
    const missing = missingInShare(own, share) + missingInShare(others, whole - share);
    if (missing === fewest) shares |= 1 << share;
  }
  return (bestShares[(sets << 16) | (others << 8) | own] = shares);
}

/** The ranks of one suit that lower the hand's regular shanten. */
function usefulRanks(row: Row, others: Profile, sets: number): number {
  const own = profileIn(row);
  const shares =
    bestShares[(sets << 16) | (others << 8) | own] || learnBestShares(own, others, sets);
  return heldRanks(
    (rows[row] & (EACH_RANK * (shares & 7))) |
      (rows[row + 1] & (EACH_RANK * ((shares >> 3) & 7))) |
      (rows[row + 2] & (EACH_RANK * ((shares >> 6) & 7))) |
      (rows[row + 3] & (EACH_RANK * ((shares >> 9) & 7))),
  );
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
  const man = rowOf(counts[0], false);
  const pin = rowOf(counts[1], false);
  const sou = rowOf(counts[2], false);
  const honours = rowOf(counts[3], true);
  const manAndPin = merge(profileIn(man), profileIn(pin));
  const souAndHonours = merge(profileIn(sou), profileIn(honours));

  useful[0] = usefulRanks(man, merge(profileIn(pin), souAndHonours), sets);
  useful[1] = usefulRanks(pin, merge(profileIn(man), souAndHonours), sets);
  useful[2] = usefulRanks(sou, merge(manAndPin, profileIn(honours)), sets);
  useful[3] = usefulRanks(honours, merge(manAndPin, profileIn(sou)), sets);
  const regular = missingTiles(merge(manAndPin, souAndHonours), sets) - 1;
  return sets === 4 ? withSpecialForms(counts, regular, useful) : regular;
}

/** By kind, what `findUsefulAfterDiscards` last found for the hand without one such tile. */
export const shantenAfter = new Int8Array(KIND_COUNT);
export const usefulAfter: readonly KindMask[] = KINDS.map(() => noCounts());

const heldRows = noCounts();
const rest = noCounts();

/**
 * `findUseful` for each discard. One that leaves more shanten than `most` may get a shanten that is
 * too high, and no useful kinds.
 */
export function findUsefulAfterDiscards(
  counts: Readonly<Counts>,
  sets: number,
  most = MOST_SHANTEN,
): void {
  for (let suit = 0; suit < 4; suit++) {
    rest[suit] = counts[suit];
    heldRows[suit] = rowOf(counts[suit], suit === 3);
  }
  // No discard brings a hand nearer to any form.
  const special = sets === 4 ? specialShanten(counts) : OUT_OF_REACH;
  for (let suit = 0; suit < 4; suit++) {
    if (counts[suit] !== 0) discardFromSuit(suit, sets, special, most);
  }
}

/** A discard changes only its own suit, so the other three are merged once for all of them. */
function discardFromSuit(suit: Suit, sets: number, special: number, most: number): void {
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
  for (let ranks = heldRanks(held); ranks !== 0; ranks &= ranks - 1) {
    const kind = 9 * suit + lowestRank(ranks);
    rest[suit] = held - (ranks & -ranks);
    const row = rowOf(rest[suit], suit === 3);
    const own = profileIn(row);
    const regular = (shantenAfter[kind] = missingTiles(merge(others, own), sets) - 1);
    if (regular > most && special > most) continue;

    // What helps in the other suits depends on this one's profile alone, which often repeats.
    if (own !== knownFor) {
      knownFor = own;
      inFirst = usefulRanks(first, merge(besideFirst, own), sets);
      inSecond = usefulRanks(second, merge(besideSecond, own), sets);
      inThird = usefulRanks(third, merge(besideThird, own), sets);
    }
    const useful = usefulAfter[kind];
    useful[suit] = usefulRanks(row, others, sets);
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
