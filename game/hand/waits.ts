import { copyCounts, countAtRank, unitOf, type Counts } from '../tiles/counts';
import { COPIES, HONOURS, type Kind, type Suit } from '../tiles/tile';
import { honoursProfile, merge, missingTiles, numberSuitProfile, type Profile } from './profiles';
import { shantenOf, specialShanten } from './shanten';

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
  const shanten = shantenOf(hand, sets);
  const isSpecialBest = sets === 4 && specialShanten(hand) === shanten;
  const counts = copyCounts(hand);
  const useful: Kind[] = [];

  for (let suit = 0; suit <= HONOURS; suit++) {
    // A draw changes one suit, so the other three are merged once for all its ranks.
    const others = profileOfOthers(hand, suit);
    for (let rank = 0; rank < (suit === HONOURS ? 7 : 9); rank++) {
      if (countAtRank(hand[suit], rank) === COPIES) continue;
      counts[suit] = hand[suit] + unitOf(rank);
      const regular = missingTiles(merge(others, profileOf(suit, counts[suit])), sets) - 1;
      if (regular < shanten || (isSpecialBest && specialShanten(counts) < shanten)) {
        useful.push(suit * 9 + rank);
      }
    }
    counts[suit] = hand[suit];
  }
  return useful;
}

/** The kinds that complete a hand. A kind that it already holds four of is no wait. */
export function waitsOf(counts: Readonly<Counts>, sets: number): readonly Kind[] {
  return shantenOf(counts, sets) === 0 ? usefulKinds(counts, sets) : NO_WAITS;
}
