import { PASS, type Action } from '../game/engine/actions';
import { discardOf, winningAction, type SeatView } from '../game/engine/view';
import { countAtRank, heldRanks, lowestRank, pairedRanks } from '../game/tiles/counts';
import { HONOURS, isFive, redFive, suitOf, type Kind } from '../game/tiles/tile';
import { RiichiBot } from './riichi-bot';

/** Goes for seven pairs, without riichi or calls, and takes any win. */
export class TiitoitsuBot extends RiichiBot {
  choose(view: SeatView): Action {
    const win = winningAction(view);
    if (win !== null) return win;
    if (view.table.step !== 'turn') return PASS;

    const kind = leastUseful(view);
    const isOnlyRed = isFive(kind) && !view.hand.tiles.includes(kind);
    return discardOf(view, isOnlyRed ? redFive(suitOf(kind)) : kind);
  }
}

/** A third copy, or else the single tile with the fewest copies unseen: the most face up. */
function leastUseful({ hand, table }: SeatView): Kind {
  let worst = 0;
  let mostFaceUp = -1;
  for (let suit = 0; suit <= HONOURS; suit++) {
    const ranks = hand.counts[suit];
    const paired = pairedRanks(ranks);
    const beyondPairs = ranks - 2 * paired;
    const thirdCopies = heldRanks(beyondPairs) & paired;
    if (thirdCopies !== 0) return suit * 9 + lowestRank(thirdCopies);

    // With no third copies, what is beyond the pairs is the single tiles.
    for (let singles = beyondPairs; singles !== 0; singles &= singles - 1) {
      const rank = lowestRank(singles);
      const faceUp = countAtRank(table.faceUp[suit], rank);
      if (faceUp <= mostFaceUp) continue;
      worst = suit * 9 + rank;
      mostFaceUp = faceUp;
    }
  }
  return worst;
}
