import type { PlayerID } from 'boardgame.io';
import { Bot } from 'boardgame.io/ai';
import { enumerate, makeMove, type MakeMove } from '../game/bgio/moves';
import { viewFrom } from '../game/bgio/state';
import { checkedAction, parseAction, type Action } from '../game/engine/actions';
import { IllegalActionError } from '../game/engine/engine';
import type { GameEvent } from '../game/engine/events';
import type { Seat, State } from '../game/engine/state';
import {
  defaultAction,
  hasChoice,
  whyIllegal,
  type SeatView,
  type View,
} from '../game/engine/view';
import { InputError, quote } from '../game/errors';
import { checkFields } from '../game/messages';
import { fastRandom, randomBelow, type Random } from '../game/random/fast';
import { randomSeed } from '../game/random/seed';
import type { Rules } from '../game/rules/options';

/** An action, or its text such as `discard m5`. */
export type Choice = Action | string;

/** A choice with an explanation, which is saved in records and shown in replays. */
export interface ExplainedChoice {
  readonly action: Choice;
  readonly note?: string;
  /** The actions that the bot considered. A higher score is better, on any scale. */
  readonly options?: readonly {
    readonly action: Choice;
    readonly score: number;
    readonly note?: string;
  }[];
}

/** The result of a bot's `choose` method: a choice, with or without an explanation. */
export type Answer = Choice | ExplainedChoice;

/** A callback through which a host receives the explanation of a bot's choice. */
export type ReasonsListener = (explained: ExplainedChoice) => void;

/** The constructor options that every bot accepts. */
export interface BotOptions {
  /** Makes `random` reproducible. Bots in different seats get different numbers from one seed. */
  readonly seed?: string | number;
  /** Set by this package's hosts. Otherwise a bot learns its seat at its first decision. */
  readonly seat?: Seat;
}

/** The options that this package's hosts add when they construct a bot. */
export interface SeatContext {
  readonly rules: Rules;
  readonly seed: string;
  readonly seat: Seat;
  /** Reports a fault that occurred outside a decision, and so needs no default action. */
  readonly onFault?: (message: string, round?: string) => void;
}

/** Any boardgame.io bot class. Hosts construct it with `{ game, enumerate, seed }`. */
// eslint-disable-next-line @typescript-eslint/no-explicit-any -- each class has its own options
export type BotClass = new (options: any) => Bot;

export function isBotClass(value: unknown): value is BotClass {
  return typeof value === 'function' && typeof value.prototype?.play === 'function';
}

/**
 * Whether a class is one of the built-in bots, and not a subclass of one. Each declares
 * `static readonly builtIn = true`, so that this check does not have to import them.
 */
export function isBuiltIn(Class: object): boolean {
  return Object.hasOwn(Class, 'builtIn');
}

/** The options that boardgame.io and this package's hosts pass to every bot. */
const HOST_OPTIONS = ['seed', 'seat', 'rules', 'game', 'enumerate', 'onFault', 'trace'];

/**
 * Rejects any option that is neither a host's nor in the class's `parameters`. Call it only for
 * the exact class, because a subclass may pass its own options to `super`.
 */
export function checkBotOptions(
  { name, parameters }: { readonly name: string; readonly parameters?: readonly string[] },
  options: unknown,
): void {
  checkFields(name, options, parameters ? [...parameters, ...HOST_OPTIONS] : HOST_OPTIONS);
}

/** Converts a choice to an action, or throws an InputError. It does not check legality. */
export function actionOfChoice(choice: Choice): Action {
  return typeof choice === 'string' ? parseAction(choice) : checkedAction(choice);
}

/** Like `actionOfChoice`, but also accepts an explained choice, which it passes to `onReasons`. */
export function actionOfAnswer(answer: Answer, onReasons?: ReasonsListener): Action {
  if (typeof answer !== 'object' || answer === null) return actionOfChoice(answer);
  if (!('action' in answer)) throw new InputError(`the answer ${quote(answer)} has no action`);
  onReasons?.(answer);
  return actionOfChoice(answer.action);
}

/** A boardgame.io bot that sees only what its seat may see. Subclasses implement `choose`. */
export abstract class RiichiBot extends Bot {
  readonly #seed: BotOptions['seed'];
  #seat: Seat;
  #random: Random | null = null;

  constructor(options: BotOptions = {}) {
    if (isBuiltIn(new.target)) checkBotOptions(new.target, options);
    const { seed, seat = 0 } = options;
    super({ enumerate, seed });
    this.#seed = seed;
    this.#seat = seat;
  }

  /** Called on each of the seat's turns, and in each call window where it can do more than pass. */
  abstract choose(view: SeatView): Answer | Promise<Answer>;

  /**
   * If defined, this package's hosts call it with every event, as the bot's seat sees it.
   * boardgame.io's own `Simulate` and `Local` do not.
   */
  observe?(event: GameEvent): void;

  /** If defined, this package's hosts call it once, when the game has ended or been abandoned. */
  dispose?(): void | Promise<void>;

  /**
   * Calls `choose` and converts its answer to an action, or throws an InputError if the answer is
   * not one. The host that calls this method checks that the action is legal. Do not override it.
   */
  decide(view: SeatView, onReasons?: ReasonsListener): Action | Promise<Action> {
    this.#seat = view.seat;
    const answer = this.choose(view);
    if (typeof answer === 'object' && answer !== null && 'then' in answer) {
      return Promise.resolve(answer).then((resolved) => actionOfAnswer(resolved, onReasons));
    }
    return actionOfAnswer(answer, onReasons);
  }

  /** Called by boardgame.io with the full state, which is reduced to a view for `choose`. */
  async play({ G }: { G: State | View }, playerID: PlayerID): Promise<{ action: MakeMove }> {
    const view = viewFrom(G, playerID);
    if (!view.mustAct) throw new InputError(`the game is not waiting for player ${playerID}`);
    const action = hasChoice(view) ? await this.decide(view) : defaultAction(view);
    // boardgame.io would only log an invalid move, and then call the bot again in an endless loop.
    const refusal = whyIllegal(view, action);
    if (refusal) throw new IllegalActionError(view.seat, refusal);
    return { action: makeMove(view, view.seat, action) };
  }

  /** A faster `Bot.random`: an item of a list, an integer below a limit, or a number in [0, 1). */
  override random<Item>(items: readonly Item[]): Item;
  override random(limit?: number): number;
  override random<Item>(from?: number | readonly Item[]): Item | number {
    const random = (this.#random ??= fastRandom(`${this.#seed ?? randomSeed()}/${this.#seat}`));
    if (from === undefined) return random();
    return typeof from === 'number'
      ? randomBelow(random, from)
      : from[randomBelow(random, from.length)];
  }
}
