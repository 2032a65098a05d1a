import type { Action } from '../../game/engine/actions';
import { legalActions, type SeatView } from '../../game/engine/view';
import { RiichiBot } from '../riichi-bot';

/** Plays any legal action with equal chance. */
export class RandomLegal extends RiichiBot {
  choose(view: SeatView): Action {
    return this.random(legalActions(view));
  }
}
