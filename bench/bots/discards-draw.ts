import { defaultAction, type Action, type SeatView } from 'bgio-riichi';
import { RiichiBot } from 'bgio-riichi/bots';

/** Nop, as a user would write it. */
export default class DiscardsDraw extends RiichiBot {
  choose(view: SeatView): Action {
    return defaultAction(view);
  }
}
