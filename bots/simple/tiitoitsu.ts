import type { Action } from '../../game/engine/actions';
import { defaultAction, discardOf, winningAction, type SeatView } from '../../game/engine/view';
import {
  countOf,
  heldRanks,
  lowestRank,
  pairedRanks,
  unitOf,
  type Counts,
} from '../../game/tiles/counts';
import { isFive, kindOf, redFive, suitOf, type Kind } from '../../game/tiles/tile';
import { RiichiBot } from '../riichi-bot';

/**
 * Plays for seven pairs, without riichi or calls, and takes any win. It discards a third copy, or
 * else the unpaired tile with the fewest unseen copies. Ties go to the drawn tile.
 */
export class TiitoitsuBot extends RiichiBot {
  static readonly builtIn = true;

  choose(view: SeatView): Action {
    const win = winningAction(view);
    if (win !== null) return win;
    const { hand, table } = view;
    if (hand.drawn === null) return defaultAction(view);
    // In a review the hand is another player's, who may have called or declared riichi.
    const { melds, riichi } = table.players[view.seat];
    if (melds.length > 0 || riichi !== 'none') return defaultAction(view);

    const drawn = kindOf(hand.drawn);
    if (countOf(hand.counts, drawn) > 2) return discardOf(view, hand.drawn);
    const kind = bestKindToDiscard(hand.counts, table.faceUp, drawn);
    if (kind === drawn) return discardOf(view, hand.drawn);
    const isOnlyRed = isFive(kind) && !hand.tiles.includes(kind);
    return discardOf(view, isOnlyRed ? redFive(suitOf(kind)) : kind);
  }
}

/** A rank mask for each suit, of the kinds that tie as best discard. Reused to avoid allocation. */
const candidates = new Int32Array(4);

/** The ranks with an odd count. A suit's counts are packed as one octal digit for each rank. */
const oddRanks = (suit: number): number => suit & 0o111_111_111;

function bestKindToDiscard(hand: Readonly<Counts>, faceUp: Readonly<Counts>, drawn: Kind): Kind {
  // Start with the tiles that remain after removing one pair of each kind.
  for (let suit = 0; suit < 4; suit++) {
    candidates[suit] = heldRanks(hand[suit] - 2 * pairedRanks(hand[suit]));
  }
  const hasThirdCopy = narrow(pairedRanks, hand);
  if (!hasThirdCopy) {
    // Maximise the face-up count, one bit at a time: first 2 or 3 copies, then an odd number.
    narrow(pairedRanks, faceUp);
    narrow(oddRanks, faceUp);
  }
  if (candidates[suitOf(drawn)] & unitOf(drawn)) return drawn;
  let suit = 0;
  while (candidates[suit] === 0) suit++;
  return 9 * suit + lowestRank(candidates[suit]);
}

/** Narrows the candidates to those that `pick` selects in `counts`. False if that leaves none. */
function narrow(pick: (suit: number) => number, counts: Readonly<Counts>): boolean {
  const man = candidates[0] & pick(counts[0]);
  const pin = candidates[1] & pick(counts[1]);
  const sou = candidates[2] & pick(counts[2]);
  const honours = candidates[3] & pick(counts[3]);
  if ((man | pin | sou | honours) === 0) return false;
  candidates[0] = man;
  candidates[1] = pin;
  candidates[2] = sou;
  candidates[3] = honours;
  return true;
}
