import { PASS, discardAction, type Action } from '../game/engine/actions';
import type { SeatView } from '../game/engine/view';
import { RiichiBot } from './riichi-bot';

/** Discards a random tile, and never calls or wins. */
export class RandomDiscard extends RiichiBot {
  choose({ table, hand }: SeatView): Action {
    if (table.step !== 'turn') return PASS;
    const index = this.random(hand.tiles.length);
    return discardAction(hand.tiles[index], index === hand.tiles.length - 1);
  }
}
