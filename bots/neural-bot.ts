import type { Advice } from '../analysis/expert/advice';
import { isDeciding } from '../analysis/neural/decision';
import { NeuralAdviser } from '../analysis/neural/neural-adviser';
import type { NeuralWeights } from '../analysis/neural/weights';
import { legalActions, type SeatView } from '../game/engine/view';
import { RiichiBot, type BotOptions, type ExplainedChoice } from './riichi-bot';

/** The options of NeuralBot's constructor. */
export interface NeuralOptions extends BotOptions {
  /** The parsed contents of a file from the recipe in examples/neural. */
  readonly weights?: NeuralWeights;
}

/** ExpertBot's search, guided by networks trained in self-play. Its choice depends on the view alone. */
export class NeuralBot extends RiichiBot {
  static readonly builtIn = true;
  static parameters = ['weights'];

  readonly #adviser: NeuralAdviser;

  constructor(options: NeuralOptions = {}) {
    super(options);
    this.#adviser = new NeuralAdviser(options.weights);
  }

  /** With a score for each legal action, and its purpose as the note. */
  choose(view: SeatView): ExplainedChoice {
    const legal = legalActions(view);
    if (legal.length === 1) return { action: legal[0] };
    const options = this.advise(view).map(({ action, score, reason }) => ({
      action,
      score,
      note: reason.kind,
    }));
    return { action: options[0].action, options };
  }

  /** Every legal action of a turn or a call window, best first. None at any other time. */
  advise(view: SeatView): Advice[] {
    return isDeciding(view) ? this.#adviser.advise(view) : [];
  }
}
