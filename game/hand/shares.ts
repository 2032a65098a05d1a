// The tables behind ukeire: which draws lower shanten, and which discards keep it.
//
// A regular hand assigns each suit a share: 0 to 4 of its sets, with or without its pair. A share
// is optimal if it is part of an assignment with the fewest missing tiles. A draw is useful exactly
// when it lowers its suit's distance to an optimal share, and a tile is spare exactly when removing
// it keeps that distance. Two tables hold those ranks for each share of a suit, and a third holds a
// suit's optimal shares given the other three suits. Entries are computed on first use.
import { EACH_RANK, countAtRank, heldRanks, unitOf } from '../tiles/counts';
import { COPIES } from '../tiles/tile';
import { missingFor } from './distances';
import {
  honoursProfile,
  merge,
  missingTiles,
  distancesOf,
  numberSuitProfile,
  tableIndex,
  type Profile,
} from './profiles';

/** 2 × the number of sets, plus 1 with the pair. */
type Share = number;

/** The offset in `rows` of the entries for one suit's counts. */
type Row = number;

const SHARES = 10;
/**
 * A row has four integers with ranks, and then the suit's profile. Each rank has three bits in an
 * integer, as in counts, so one integer serves three shares.
 */
const ROW_LENGTH = 5;
const PROFILE_CELL = 4;
/** How many ways there are to hold up to 14 tiles of a number suit, and of the honours. */
const MAX_ROWS = 405_350 + 43_130;
const HONOURS_START = 5 ** 9;

/** Where a suit's row of useful ranks begins, or 0. Rows are packed in the order of first use. */
const rowStarts = new Int32Array(HONOURS_START + 5 ** 7);
/** The offset from a row of useful ranks to its row of spare ranks. */
const TO_SPARE = ROW_LENGTH * (MAX_ROWS + 1);
const rows = new Int32Array(2 * TO_SPARE);
let lastRow = 0;

/** By the hand's sets, the other suits' profile and the suit's own: a bit for each best share. */
const bestShares = new Uint16Array(5 * 256 * 256);

function missingInShare(profile: Profile, share: Share): number {
  const { withPair, withoutPair } = distancesOf(profile);
  return missingFor(share & 1 ? withPair : withoutPair, share >> 1);
}

/** Marks the ranks where a draw (+1) lowers a share's distance, or a discard (-1) keeps it. */
function fillRow(row: Row, suit: number, isHonours: boolean, change: 1 | -1): void {
  const profileOf = isHonours ? honoursProfile : numberSuitProfile;
  const before = (rows[row + PROFILE_CELL] = profileOf(suit));
  const gain = Math.max(0, change);
  for (let rank = 0; rank < (isHonours ? 7 : 9); rank++) {
    const copies = countAtRank(suit, rank) + change;
    if (copies < 0 || copies > COPIES) continue;
    const after = profileOf(suit + change * unitOf(rank));
    for (let share = 0; share < SHARES; share++) {
      if (missingInShare(after, share) + gain <= missingInShare(before, share)) {
        rows[row + Math.floor(share / 3)] |= unitOf(rank) << (share % 3);
      }
    }
  }
}

function addRow(suit: number, isHonours: boolean): Row {
  fillRow((lastRow += ROW_LENGTH), suit, isHonours, 1);
  return (rowStarts[tableIndex(suit) + (isHonours ? HONOURS_START : 0)] = lastRow);
}

/** The row of ranks whose draw lowers each share's distance. */
export function usefulRowOf(suit: number, isHonours: boolean): Row {
  return rowStarts[tableIndex(suit) + (isHonours ? HONOURS_START : 0)] || addRow(suit, isHonours);
}

export function profileIn(row: Row): Profile {
  return rows[row + PROFILE_CELL];
}

function computeBestShares(own: Profile, others: Profile, sets: number): number {
  const minMissing = missingTiles(merge(others, own), sets);
  const whole: Share = 2 * sets + 1;
  let shares = 0;
  for (let share = 0; share <= whole; share++) {
    const missing = missingInShare(own, share) + missingInShare(others, whole - share);
    if (missing === minMissing) shares |= 1 << share;
  }
  return (bestShares[(sets << 16) | (others << 8) | own] = shares);
}

/** The union of the row's ranks over its suit's optimal shares, given the other suits. */
export function ranksIn(row: Row, others: Profile, sets: number): number {
  const own = profileIn(row);
  const shares =
    bestShares[(sets << 16) | (others << 8) | own] || computeBestShares(own, others, sets);
  return heldRanks(
    (rows[row] & (EACH_RANK * (shares & 7))) |
      (rows[row + 1] & (EACH_RANK * ((shares >> 3) & 7))) |
      (rows[row + 2] & (EACH_RANK * ((shares >> 6) & 7))) |
      (rows[row + 3] & (EACH_RANK * ((shares >> 9) & 7))),
  );
}

/** The row of ranks whose discard keeps each share's distance. */
export function spareRowOf(suit: number, isHonours: boolean): Row {
  const row = usefulRowOf(suit, isHonours) + TO_SPARE;
  if (profileIn(row) === 0) fillRow(row, suit, isHonours, -1);
  return row;
}
