import { ExpertAdviser } from '../../analysis/expert/adviser';
import { loadCheckpoint, type Checkpoint } from '../../analysis/expert/checkpoint';
import { DEFAULT_PARAMETERS, checkParameter } from '../../analysis/expert/parameters';
import { neuralAdviserWith } from '../../analysis/neural/neural-adviser';
import type { NeuralWeights } from '../../analysis/neural/weights';
import { likelySampler } from '../../analysis/opponents/likely-sampler';
import { bestOf, policyWith, type Policy, type ScoredAction } from '../../analysis/policy/policy';
import type { PolicyWeights } from '../../analysis/policy/weights';
import { PASS, type Action } from '../../game/engine/actions';
import type { Seat, State } from '../../game/engine/state';
import {
  borrowView,
  hasChoice,
  legalActions,
  winningAction,
  type SeatView,
} from '../../game/engine/view';
import { InputError, quote } from '../../game/errors';
import { RiichiBot, actionOfChoice, type BotOptions, type Choice } from '../riichi-bot';
import { TreeSearch, type SearchBudget, type SearchGuide } from './tree-search';

/** An MctsBot budget: a number, or a function that returns one for each decision. */
export type MctsAmount = number | ((view: SeatView) => number);

/** The options of MctsBot's constructor. */
export interface MctsOptions extends BotOptions {
  /** The maximum number of playouts for a decision. */
  readonly iterations?: MctsAmount;
  /** How many actions, by any seat, a playout continues beyond the tree. */
  readonly playoutDepth?: MctsAmount;
  /** The bot that scores the root's actions. Default: NeuralBot, or ExpertBot with a checkpoint. */
  readonly guide?: 'PolicyBot' | 'ExpertBot' | 'NeuralBot';
  /** For the guide ExpertBot: the parsed contents of a file from `riichi train`. */
  readonly checkpoint?: Checkpoint;
  /** For the guide NeuralBot: the parsed contents of a file from its recipe. */
  readonly weights?: NeuralWeights;
  /** PolicyBot's file, for the rollouts and the priors. */
  readonly policy?: PolicyWeights;
}

/** Scores a decision's actions, in places. It may leave out poor ones. */
type Scorer = (view: SeatView) => readonly ScoredAction[];

const GUIDES: readonly unknown[] = ['PolicyBot', 'ExpertBot', 'NeuralBot'];

const LIMITS = {
  iterations: { unit: 'a whole number', least: 1, most: 100_000, isWhole: true },
  playoutDepth: { unit: 'a whole number', least: 0, most: 1000, isWhole: true },
};

/** The softmax temperature of the priors, in places. It is about the error of a score. */
const TEMPERATURE = 0.0004;
/** A hand search is too slow for playouts, so leaves get rough values except at tenpai. */
const QUICK_PARAMETERS = { ...DEFAULT_PARAMETERS, deepestSearch: 0 };
/** An action with less than this share of the best prior is not searched. */
const MIN_PRIOR = 0.05;

/** A Monte Carlo tree search bot. It samples the hidden tiles, and never sees the real ones. */
export class MctsBot extends RiichiBot {
  static readonly builtIn = true;
  static parameters = ['iterations', 'playoutDepth', 'checkpoint', 'guide', 'weights', 'policy'];
  static defaults = { iterations: 64, playoutDepth: 4 };
  static ranges = { iterations: { isWhole: true }, playoutDepth: { isWhole: true } };

  readonly #amounts: Readonly<Record<keyof SearchBudget, MctsAmount>>;
  readonly #scoreRoot: Scorer;
  readonly #policy: Policy;
  readonly #quick: ExpertAdviser;
  /** The decision that is being searched. */
  #decision: SeatView | null = null;

  constructor(options: MctsOptions = {}) {
    super(options);
    const { defaults } = MctsBot;
    const { iterations = defaults.iterations, playoutDepth = defaults.playoutDepth } = options;
    this.#amounts = { iterations, playoutDepth };
    for (const name of ['iterations', 'playoutDepth'] as const) {
      const amount = this.#amounts[name];
      if (typeof amount !== 'function') checkParameter(name, amount, LIMITS[name]);
    }
    this.#scoreRoot = createRootScorer(options);
    this.#policy = policyWith(options.policy);
    this.#quick = new ExpertAdviser(QUICK_PARAMETERS, loadCheckpoint(options.checkpoint));
  }

  choose(view: SeatView): Action {
    if (!view.mustAct) throw new InputError(`the game is not waiting for seat ${view.seat}`);
    const amountOf = (name: keyof SearchBudget): number => {
      const amount = this.#amounts[name];
      const value = typeof amount === 'function' ? amount(view) : amount;
      return checkParameter(name, value, LIMITS[name]);
    };
    const budget = { iterations: amountOf('iterations'), playoutDepth: amountOf('playoutDepth') };
    this.#decision = view;
    try {
      return new TreeSearch(this.#createGuide(view), view, budget).bestAction();
    } finally {
      this.#decision = null;
    }
  }

  /** Returns a prior weight for each action. An action of weight 0 is never tried. */
  priors(view: SeatView, actions: readonly Action[]): readonly number[] {
    const win = winningAction(view);
    if (win !== null) return actions.map((action) => Number(action === win));
    const isInPlayout = this.#decision !== null && view !== this.#decision;
    const scored = isInPlayout ? this.#policy.values(view) : this.#scoreRoot(view);
    const scores = actions.map(
      (action) => scored.find((item) => item.action === action)?.score ?? -Infinity,
    );
    const best = Math.max(...scores);
    return scores
      .map((score) => Math.exp((score - best) / TEMPERATURE))
      .map((weight) => (weight < MIN_PRIOR ? 0 : weight));
  }

  /** The rollout policy: a seat's action outside the tree. It is called for every seat. */
  rollout(view: SeatView): Choice {
    return hasChoice(view) ? bestOf(this.#policy.score(view)).action : PASS;
  }

  /** The value of a sampled state to a seat. Higher is better, and only differences matter. */
  evaluate(state: Readonly<State>, seat: Seat): number {
    const view = borrowView(state, seat);
    if (state.table.result) return this.#quick.payoffsOf(view).utilityOf(state.table.result);
    return this.#quick.advise(view, hasChoice(view) ? legalActions(view) : [PASS])[0].score;
  }

  #createGuide(view: SeatView): SearchGuide {
    let sampler: (() => State) | undefined;
    const createSampler = (): (() => State) =>
      likelySampler(view, this.#quick.situationOf(view).threats, () => this.random());
    return {
      sampleWorld: () => (sampler ??= createSampler())(),
      rollout: (own) => actionOfChoice(this.rollout(own)),
      priors: (own, actions) => checkPriors(this.priors(own, actions), actions.length),
      evaluate: (state, seat) => {
        const value = this.evaluate(state, seat);
        if (Number.isFinite(value)) return value;
        throw new InputError(`evaluate must give a finite number, not ${quote(value)}`);
      },
    };
  }
}

function createRootScorer(options: MctsOptions): Scorer {
  const { checkpoint, weights, policy } = options;
  const { guide = checkpoint === undefined ? 'NeuralBot' : 'ExpertBot' } = options;
  if (!GUIDES.includes(guide)) {
    throw new InputError(`guide is PolicyBot, ExpertBot or NeuralBot, not ${quote(guide)}`);
  }
  if (checkpoint !== undefined && guide !== 'ExpertBot') {
    throw new InputError('a checkpoint needs guide=ExpertBot');
  }
  if (weights !== undefined && guide !== 'NeuralBot') {
    throw new InputError('weights need guide=NeuralBot');
  }
  if (guide === 'PolicyBot') return (view) => policyWith(policy).values(view);
  const adviser =
    guide === 'NeuralBot'
      ? neuralAdviserWith(weights, policy)
      : new ExpertAdviser(DEFAULT_PARAMETERS, loadCheckpoint(checkpoint));
  return (view) => adviser.advise(view);
}

function checkPriors(weights: readonly number[], count: number): readonly number[] {
  const isWeight = (weight: number): boolean => Number.isFinite(weight) && weight >= 0;
  if (weights?.length === count && weights.every(isWeight) && weights.some(Boolean)) return weights;
  throw new InputError(
    `priors must give ${count} weights of 0 or more, not all 0, but gave ${quote(weights)}`,
  );
}
