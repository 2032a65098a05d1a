import type { Action } from '../../game/engine/actions';
import { samplerFor } from '../../game/engine/sample';
import type { Seat, State } from '../../game/engine/state';
import {
  borrowView,
  hasChoice,
  legalActions,
  winningAction,
  type SeatView,
} from '../../game/engine/view';
import { furitenOf } from '../../game/engine/winning';
import { InputError, quote } from '../../game/errors';
import { estimatesFor, givenOrShipped, type Checkpoint } from '../evaluation/checkpoint';
import { RiichiBot, actionOfChoice, type BotOptions, type Choice } from '../riichi-bot';
import { Appraisal } from './appraisal';
import { Outlook } from './outlook';
import { quickAction } from './quick-policy';
import { Search, type Budget, type Guide } from './search';

/** A number, or a function that gives one for each decision. */
export type MctsAmount = number | ((view: SeatView) => number);

export interface MctsOptions extends BotOptions {
  /** Playouts for a decision, at most. */
  readonly iterations?: MctsAmount;
  /** How many actions, by any seat, a playout goes on beyond the tree. */
  readonly playoutDepth?: MctsAmount;
  /** The parsed contents of a file from `riichi train`. */
  readonly checkpoint?: Checkpoint;
}

const LIMITS = { iterations: [1, 100_000], playoutDepth: [0, 1000] } as const;

/** How far an appraisal may err: a share of what is at stake, and a little worth besides. */
const DOUBT = 0.02;
const LEAST_DOUBT = 0.0002;
/** An action with less than this share of the best prior is not searched. */
const LEAST_PRIOR = 0.05;
/** Players seldom wait in furiten, so a world in which one does is guessed again. */
const GUESSES = 3;

/** Searches worlds that look the same from its seat, so it never sees a hidden tile. */
export class MctsBot extends RiichiBot {
  static parameters = ['iterations', 'playoutDepth', 'checkpoint'];

  readonly #amounts: Readonly<Record<keyof Budget, MctsAmount>>;
  readonly #checkpoint: Checkpoint;
  /** The decision that is being searched, and its outlook once something has needed it. */
  #decision: { readonly view: SeatView; outlook?: Outlook } | null = null;

  constructor(options: MctsOptions = {}) {
    super(options);
    const { iterations = 64, playoutDepth = 0, checkpoint } = options;
    if (typeof iterations !== 'function') checked('iterations', iterations);
    if (typeof playoutDepth !== 'function') checked('playoutDepth', playoutDepth);
    this.#amounts = { iterations, playoutDepth };
    this.#checkpoint = givenOrShipped(checkpoint);
  }

  choose(view: SeatView): Action {
    if (!view.mustAct) throw new InputError(`the game is not waiting for seat ${view.seat}`);
    const amountOf = (name: keyof Budget): number => {
      const amount = this.#amounts[name];
      return checked(name, typeof amount === 'function' ? amount(view) : amount);
    };
    const budget = { iterations: amountOf('iterations'), playoutDepth: amountOf('playoutDepth') };
    this.#decision = { view };
    try {
      return new Search(this.#guideFor(view), view, budget).bestAction();
    } finally {
      this.#decision = null;
    }
  }

  /** A weight for each action. One of 0 is never tried. */
  priors(view: SeatView, actions: readonly Action[]): readonly number[] {
    const win = winningAction(view);
    if (win !== null) return actions.map((action) => Number(action === win));
    const outlook = this.#outlookFor(view);
    const appraisal = new Appraisal(outlook, view);
    const worths = actions.map((action) => appraisal.of(action));
    const best = Math.max(...worths);
    const doubt = LEAST_DOUBT + DOUBT * Math.abs(best - outlook.idle);
    return worths
      .map((worth) => Math.exp((worth - best) / doubt))
      .map((weight) => (weight < LEAST_PRIOR ? 0 : weight));
  }

  /** What a seat does in a guessed world, outside the tree. It is asked for every seat. */
  rollout(view: SeatView): Choice {
    if (view.seat !== this.#decision?.view.seat) return quickAction(view);
    const actions = legalActions(view);
    const priors = this.priors(view, actions);
    return actions[priors.indexOf(Math.max(...priors))];
  }

  /** How good a guessed world is for a seat. Only differences matter, and more is better. */
  evaluate(state: Readonly<State>, seat: Seat): number {
    const view = borrowView(state, seat);
    const outlook = this.#outlookFor(view);
    if (state.table.result) return outlook.worthOfEnding(state.table.result);
    const appraisal = new Appraisal(outlook, view);
    if (!hasChoice(view)) return appraisal.waiting();
    return Math.max(...legalActions(view).map((action) => appraisal.of(action)));
  }

  /** The estimates are too slow for every playout, so those of the decision serve for all. */
  #outlookFor(view: SeatView): Outlook {
    const estimates = estimatesFor(this.#checkpoint, view.table.rules);
    const decision = this.#decision;
    if (decision?.view.seat !== view.seat) return new Outlook(estimates, view);
    return (decision.outlook ??= new Outlook(estimates, decision.view));
  }

  #guideFor(view: SeatView): Guide {
    let guess: (() => State) | undefined;
    return {
      guessWorld: () => (guess ??= this.#guesserFor(view))(),
      rollout: (own) => actionOfChoice(this.rollout(own)),
      priors: (own, actions) => checkedPriors(this.priors(own, actions), actions.length),
      evaluate: (state, seat) => {
        const value = this.evaluate(state, seat);
        if (Number.isFinite(value)) return value;
        throw new InputError(`evaluate must give a finite number, not ${quote(value)}`);
      },
    };
  }

  #guesserFor(view: SeatView): () => State {
    const tenpaiChances = view.table.players.map(() => 0);
    for (const { opponent, tenpai } of this.#outlookFor(view).threats) {
      tenpaiChances[opponent.seat] = tenpai;
    }
    const sample = samplerFor(view, tenpaiChances);
    const random = (): number => this.random();
    const isLikely = ({ table, hands }: State): boolean =>
      hands.every((hand) => hand.seat === view.seat || !furitenOf(table, hand));
    return () => {
      let world = sample(random);
      for (let guesses = 1; guesses < GUESSES && !isLikely(world); guesses++) {
        world = sample(random);
      }
      return world;
    };
  }
}

function checked(name: keyof Budget, amount: number): number {
  const [least, most] = LIMITS[name];
  if (Number.isInteger(amount) && amount >= least && amount <= most) return amount;
  throw new InputError(`${name} is a whole number from ${least} to ${most}, not ${quote(amount)}`);
}

function checkedPriors(weights: readonly number[], count: number): readonly number[] {
  const isWeight = (weight: number): boolean => Number.isFinite(weight) && weight >= 0;
  if (weights?.length === count && weights.every(isWeight) && weights.some(Boolean)) return weights;
  throw new InputError(
    `priors must give ${count} weights of 0 or more, not all 0, but gave ${quote(weights)}`,
  );
}
