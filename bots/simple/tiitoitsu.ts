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
 * Goes for seven pairs, without riichi or calls, and takes any win. It drops a third copy, or
 * else the single tile with the fewest copies unseen; among equals, the one that it has drawn.
 */
export class TiitoitsuBot extends RiichiBot {
  choose(view: SeatView): Action {
    const win = winningAction(view);
    if (win !== null) return win;
    const { hand, table } = view;
    if (hand.drawn === null) return defaultAction(view);
    // In a review, the hand may have been played by somebody who calls or declares riichi.
    const { melds, riichi } = table.players[view.seat];
    if (melds.length > 0 || riichi !== 'none') return defaultAction(view);

    const drawn = kindOf(hand.drawn);
    if (countOf(hand.counts, drawn) > 2) return discardOf(view, hand.drawn);
    const kind = spareKind(hand.counts, table.faceUp, drawn);
    if (kind === drawn) return discardOf(view, hand.drawn);
    const isOnlyRed = isFive(kind) && !hand.tiles.includes(kind);
    return discardOf(view, isOnlyRed ? redFive(suitOf(kind)) : kind);
  }
}

/** By suit, the kinds that are equally good to discard. One array serves every decision. */
const spare = new Int32Array(4);

const oddRanks = (suit: number): number => suit & 0o111_111_111;

function spareKind(hand: Readonly<Counts>, faceUp: Readonly<Counts>, drawn: Kind): Kind {
  // What is left when each kind's first pair is taken out.
  for (let suit = 0; suit < 4; suit++) {
    spare[suit] = heldRanks(hand[suit] - 2 * pairedRanks(hand[suit]));
  }
  const hasThirdCopy = prefer(pairedRanks, hand);
  if (!hasThirdCopy) {
    // Fewest unseen is most face up: first those with 2 or 3 on the table, then with the odd one.
    prefer(pairedRanks, faceUp);
    prefer(oddRanks, faceUp);
  }
  if (spare[suitOf(drawn)] & unitOf(drawn)) return drawn;
  let suit = 0;
  while (spare[suit] === 0) suit++;
  return 9 * suit + lowestRank(spare[suit]);
}

/** Keeps only the spare kinds that `pick` finds in `counts`, unless it finds none of them. */
function prefer(pick: (suit: number) => number, counts: Readonly<Counts>): boolean {
  const man = spare[0] & pick(counts[0]);
  const pin = spare[1] & pick(counts[1]);
  const sou = spare[2] & pick(counts[2]);
  const honours = spare[3] & pick(counts[3]);
  if ((man | pin | sou | honours) === 0) return false;
  spare[0] = man;
  spare[1] = pin;
  spare[2] = sou;
  spare[3] = honours;
  return true;
}
