import { PASS, discardAction, type Action } from '../../game/engine/actions';
import { defaultAction, legalActions, type SeatView } from '../../game/engine/view';
import { RiichiBot } from '../riichi-bot';

/** Discards a random tile, and never calls or wins. */
export class RandomDiscard extends RiichiBot {
  choose(view: SeatView): Action {
    const { table, hand, seat } = view;
    if (table.step !== 'turn') return PASS;
    // In a review, the hand may have been played by somebody who calls or declares riichi.
    if (table.players[seat].riichi !== 'none') return defaultAction(view);
    if (hand.drawn === null) return this.random(legalActions(view));
    const index = this.random(hand.tiles.length);
    return discardAction(hand.tiles[index], index === hand.tiles.length - 1);
  }
}
