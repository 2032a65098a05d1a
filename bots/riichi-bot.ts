import type { PlayerID } from 'boardgame.io';
import { Bot } from 'boardgame.io/ai';
import { enumerate, makeMove, type MakeMove } from '../game/bgio/moves';
import { viewFrom } from '../game/bgio/state';
import { parseAction, type Action } from '../game/engine/actions';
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
import { fastRandom, randomBelow, type Random } from '../game/random/fast';
import { randomSeed } from '../game/random/seed';
import type { Rules } from '../game/rules/options';

/** An action, or its text such as `discard m5`. */
export type Choice = Action | string;

/** A choice with the reasons for it, which records keep and replays show. */
export interface ExplainedChoice {
  readonly action: Choice;
  readonly note?: string;
  /** What the bot weighed. A higher score is better, on any scale. */
  readonly options?: readonly {
    readonly action: Choice;
    readonly score: number;
    readonly note?: string;
  }[];
}

/** What `choose` may give. */
export type Answer = Choice | ExplainedChoice;

/** How a host hears a bot's reasons. */
export type ReasonsListener = (explained: ExplainedChoice) => void;

/** What a bot's constructor takes. */
export interface BotOptions {
  /** Makes `random` repeatable. Bots in different seats get different numbers from one seed. */
  readonly seed?: string | number;
  /** Our hosts give it. Otherwise a bot learns its seat at its first decision. */
  readonly seat?: Seat;
}

/** What our hosts add to a constructor's options. */
export interface Seating {
  readonly rules: Rules;
  readonly seed: string;
  readonly seat: Seat;
  /** Counts a fault that came outside a decision, and so needs no default action. */
  readonly onFault?: (message: string, round?: string) => void;
}

export function actionOfChoice(choice: Choice): Action {
  if (typeof choice === 'object' && choice !== null) {
    throw new InputError(`the answer ${quote(choice)} has no action`);
  }
  return typeof choice === 'string' ? parseAction(choice) : choice;
}

export function choiceIn(answer: Answer, onReasons?: ReasonsListener): Choice {
  if (typeof answer !== 'object' || answer === null || !('action' in answer)) return answer;
  onReasons?.(answer);
  return answer.action;
}

/** A boardgame.io bot that sees only what its seat may see. Subclasses write `choose`. */
export abstract class RiichiBot extends Bot {
  readonly #seed: BotOptions['seed'];
  #seat: Seat;
  #random: Random | null = null;

  constructor({ seed, seat = 0 }: BotOptions = {}) {
    super({ enumerate, seed });
    this.#seed = seed;
    this.#seat = seat;
  }

  /** Called on each of the seat's turns, and in each call window where it can do more than pass. */
  abstract choose(view: SeatView): Answer | Promise<Answer>;

  /**
   * If a bot defines this, our hosts tell it every event as its seat sees it.
   * boardgame.io's own `Simulate` and `Local` do not.
   */
  observe?(event: GameEvent): void;

  /** If a bot defines this, our hosts call it once, when its game has ended or been abandoned. */
  dispose?(): void | Promise<void>;

  /** How hosts ask for a choice. Subclasses leave it alone. */
  decide(view: SeatView, onReasons?: ReasonsListener): Choice | Promise<Choice> {
    this.#seat = view.seat;
    const answer = this.choose(view);
    if (typeof answer === 'object' && answer !== null && 'then' in answer) {
      return Promise.resolve(answer).then((settled) => choiceIn(settled, onReasons));
    }
    return choiceIn(answer, onReasons);
  }

  /** How boardgame.io asks. It hands over the whole state, which `choose` never sees. */
  async play({ G }: { G: State | View }, playerID: PlayerID): Promise<{ action: MakeMove }> {
    const view = viewFrom(G, playerID);
    if (!view.mustAct) throw new InputError(`the game is not waiting for player ${playerID}`);
    const action = hasChoice(view) ? actionOfChoice(await this.decide(view)) : defaultAction(view);
    // boardgame.io would only log an invalid move, and then ask again for ever.
    const refusal = whyIllegal(view, action);
    if (refusal) throw new IllegalActionError(view.seat, refusal);
    return { action: makeMove(view, view.seat, action) };
  }

  /** As in any Bot: an item of a list, a whole number below a limit, or a fraction. But faster. */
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
