import { isDeciding, type Advice } from '../analysis/expert/advice';
import { ExpertAdviser } from '../analysis/expert/adviser';
import { loadCheckpoint, type Checkpoint } from '../analysis/expert/checkpoint';
import {
  DEFAULT_PARAMETERS,
  PARAMETER_NAMES,
  PARAMETER_RANGES,
  resolveParameters,
  type ExpertParameters,
  type ParameterRange,
} from '../analysis/expert/parameters';
import type { Action } from '../game/engine/actions';
import { legalActions, type SeatView } from '../game/engine/view';
import { RiichiBot, type BotOptions } from './riichi-bot';

/** The options of ExpertBot's constructor. */
export interface ExpertOptions extends BotOptions, Partial<ExpertParameters> {
  /** The parsed contents of a file from `riichi train`. */
  readonly checkpoint?: Checkpoint;
}

/** A deterministic search bot that plays for the best expected final place. */
export class ExpertBot extends RiichiBot {
  static readonly builtIn = true;
  static parameters: string[] = ['checkpoint', ...PARAMETER_NAMES];
  /** The default value of each parameter. `riichi tune` starts from these. */
  static defaults: Readonly<Record<string, unknown>> = { ...DEFAULT_PARAMETERS };
  /** The allowed range of each parameter. */
  static ranges: Readonly<Record<string, Partial<ParameterRange>>> = PARAMETER_RANGES;

  readonly #adviser: ExpertAdviser;

  constructor(options: ExpertOptions = {}) {
    super(options);
    const checkpoint = loadCheckpoint(options.checkpoint);
    this.#adviser = new ExpertAdviser(resolveParameters(options), checkpoint);
  }

  choose(view: SeatView): Action {
    const legal = legalActions(view);
    return legal.length === 1 ? legal[0] : this.#adviser.bestAction(view);
  }

  /** Scores every legal action, best first. Empty except in the seat's turn or call window. */
  advise(view: SeatView): Advice[] {
    return isDeciding(view) ? this.#adviser.advise(view) : [];
  }
}
