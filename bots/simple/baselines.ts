// Trivial bots, for tests and as baselines.
import { PASS, discardAction, type Action } from '../../game/engine/actions';
import { defaultAction, legalActions, type SeatView } from '../../game/engine/view';
import { RiichiBot } from '../riichi-bot';

/** Discards every tile that it draws, and never calls or wins. */
export class Nop extends RiichiBot {
  static readonly builtIn = true;

  choose(view: SeatView): Action {
    return defaultAction(view);
  }
}

/** Discards a random tile, and never calls or wins. */
export class RandomDiscard extends RiichiBot {
  static readonly builtIn = true;

  choose(view: SeatView): Action {
    const { table, hand, seat } = view;
    if (table.step !== 'turn') return PASS;
    // In a review the hand is another player's, who may have called or declared riichi.
    if (table.players[seat].riichi !== 'none') return defaultAction(view);
    if (hand.drawn === null) return this.random(legalActions(view));
    const index = this.random(hand.tiles.length);
    return discardAction(hand.tiles[index], index === hand.tiles.length - 1);
  }
}

/** Plays a legal action chosen uniformly at random. */
export class RandomLegal extends RiichiBot {
  static readonly builtIn = true;

  choose(view: SeatView): Action {
    return this.random(legalActions(view));
  }
}
