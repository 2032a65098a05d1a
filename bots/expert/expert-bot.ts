import type { Action } from '../../game/engine/actions';
import { legalActions, type SeatView } from '../../game/engine/view';
import { estimatesFor, givenOrShipped, type Checkpoint } from '../evaluation/checkpoint';
import { readTable } from '../evaluation/reading';
import { RiichiBot, type BotOptions } from '../riichi-bot';
import type { Advice } from './advice';
import { adviceAt } from './adviser';
import { Outlook } from './outlook';
import { Stakes } from './stakes';

export interface ExpertOptions extends BotOptions {
  /** The parsed contents of a file from `riichi train`. */
  readonly checkpoint?: Checkpoint;
}

/** Plays whatever gives the best expected final place. Its choice depends on the view alone. */
export class ExpertBot extends RiichiBot {
  static parameters = ['checkpoint'];

  readonly #checkpoint: Checkpoint;
  /** Kept between decisions only to save working them out again. */
  #stakes: Stakes | null = null;

  constructor(options: ExpertOptions = {}) {
    super(options);
    this.#checkpoint = givenOrShipped(options.checkpoint);
  }

  choose(view: SeatView): Action {
    const legal = legalActions(view);
    return legal.length === 1 ? legal[0] : this.advise(view)[0].action;
  }

  /** Every legal action of a turn or a call window, best first. None at any other time. */
  advise(view: SeatView): Advice[] {
    const { table, seat, mustAct } = view;
    if (!mustAct || (table.step !== 'turn' && table.step !== 'callWindow')) return [];
    const estimates = estimatesFor(this.#checkpoint, table.rules);
    if (!this.#stakes?.holdFor(table, seat)) this.#stakes = new Stakes(estimates, table, seat);
    return adviceAt(new Outlook(estimates, readTable(view), this.#stakes));
  }
}
