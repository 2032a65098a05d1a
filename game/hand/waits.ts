import {
  copyCounts,
  countAtRank,
  heldRanks,
  pairedRanks,
  sumOfRanks,
  unitOf,
  type Counts,
} from '../tiles/counts';
import { COPIES, HONOURS, type Kind, type Suit } from '../tiles/tile';
import { honoursProfile, merge, missingTiles, numberSuitProfile, type Profile } from './profiles';
import { regularShanten, shantenOf, specialShanten } from './shanten';

export const NO_WAITS: readonly Kind[] = [];

function profileOf(suit: Suit, ranks: number): Profile {
  return suit === HONOURS ? honoursProfile(ranks) : numberSuitProfile(ranks);
}

function profileOfOthers(counts: Readonly<Counts>, suit: Suit): Profile {
  const [a, b, c] = [(suit + 1) & 3, (suit + 2) & 3, (suit + 3) & 3];
  return merge(merge(profileOf(a, counts[a]), profileOf(b, counts[b])), profileOf(c, counts[c]));
}

/** The kinds that bring a hand closer to complete when it draws them. */
export function usefulKinds(hand: Readonly<Counts>, sets: number): Kind[] {
  const regular = regularShanten(hand, sets);
  const special = sets === 4 ? specialShanten(hand) : Infinity;
  const counts = copyCounts(hand);
  const useful: Kind[] = [];

  for (let suit = 0; suit <= HONOURS; suit++) {
    // A draw changes one suit, so the other three are merged once for all its ranks.
    const others = profileOfOthers(hand, suit);
    for (let rank = 0; rank < (suit === HONOURS ? 7 : 9); rank++) {
      if (countAtRank(hand[suit], rank) === COPIES) continue;
      counts[suit] = hand[suit] + unitOf(rank);
      // A draw gains one step at most, so only a form that is among the best can be improved.
      const isUseful =
        (regular <= special &&
          missingTiles(merge(others, profileOf(suit, counts[suit])), sets) - 1 < regular) ||
        (special <= regular && specialShanten(counts) < special);
      if (isUseful) useful.push(suit * 9 + rank);
    }
    counts[suit] = hand[suit];
  }
  return useful;
}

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
