import type { Action } from '../../game/engine/actions';
import { defaultAction, type SeatView } from '../../game/engine/view';
import { RiichiBot } from '../riichi-bot';

/** Discards what it draws, and never calls or wins. */
export class Nop extends RiichiBot {
  choose(view: SeatView): Action {
    return defaultAction(view);
  }
}
