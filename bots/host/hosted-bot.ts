// The one way to host a bot. The simulator, the environment, reviews, mjai and the lobby use it.
import { checkedAction, type Action } from '../../game/engine/actions';
import { deepCopy, detachedHand, detachedTable } from '../../game/engine/clone';
import { IllegalActionError } from '../../game/engine/engine';
import { eventFor, type GameEvent } from '../../game/engine/events';
import { refusalOf } from '../../game/engine/legality';
import type { Seat } from '../../game/engine/state';
import { defaultAction, whyIllegal, type SeatView } from '../../game/engine/view';
import { messageOf, quote } from '../../game/errors';
import { limitExplanation, type Explanation, type ScoredOption } from '../../records/notes';
import {
  actionOfChoice,
  type Choice,
  type ExplainedChoice,
  type ReasonsListener,
  type Seating,
} from '../riichi-bot';
import { readsOnly, seatBot, type Actor, type SeatedBot } from './actor';

/** A bot threw or chose something illegal, and the default action was played for it. */
export interface Fault {
  readonly seat: Seat;
  readonly round: string;
  readonly message: string;
  /** Such as `my-bot.ts:12`, for an error from a file that the command line loaded. */
  readonly where?: string;
}

export function faultText({ where, message }: Pick<Fault, 'where' | 'message'>): string {
  return where ? `${where}: ${message}` : message;
}

interface BotFailure {
  readonly message: string;
  /** What was thrown, or an IllegalActionError. */
  readonly cause: unknown;
  /** Given where the bot knows better than its host in which round it failed. */
  readonly round?: string;
  /** The file and line in the user's source. */
  readonly where?: string;
}

/** A host's policy for faults: it returns to play on with the default action, or throws to stop. */
export type FaultPolicy = (failure: BotFailure) => void;

interface HostOptions {
  /** Whether the bot may have the host's own view. Others get a copy, as they might sort it. */
  readonly readsOnly?: boolean;
  readonly sourceLineOf?: Actor['sourceLineOf'];
  /** Hears the reasons that the bot gives with a legal choice. */
  readonly onExplanation?: (action: Action, explanation: Explanation) => void;
}

/** Whatever the bot does, its host gets only legal actions and calls of its fault policy. */
export class HostedBot {
  private reasons: ExplainedChoice | null = null;
  private readonly onReasons: ReasonsListener | undefined;

  constructor(
    private readonly bot: SeatedBot,
    private readonly seat: Seat,
    private readonly onFault: FaultPolicy,
    private readonly options: HostOptions = {},
  ) {
    if (options.onExplanation) this.onReasons = (reasons) => (this.reasons = reasons);
  }

  /** Whether `tell` does anything. */
  get listens(): boolean {
    return this.bot.observe !== undefined;
  }

  /** The view must stay as it is until the answer. A bot that answers at once costs no promise. */
  decide(view: SeatView): Action | Promise<Action> {
    let action: Action;
    this.reasons = null;
    try {
      const choice = this.bot.decide(this.options.readsOnly ? view : copyOf(view), this.onReasons);
      if (typeof choice === 'object') return this.awaitChoice(view, choice);
      action = actionOfChoice(choice);
    } catch (thrown) {
      return this.fallBack(view, thrown);
    }
    return this.checked(view, action);
  }

  /** Tells an event as the seat sees it. A promise says that the bot is still busy with it. */
  tell(event: GameEvent): void | Promise<void> {
    if (!this.bot.observe) return;
    try {
      const pending: unknown = this.bot.observe(deepCopy(eventFor(event, this.seat)));
      if (pending) {
        return Promise.resolve(pending as Promise<void>).catch((error) => this.blame(error));
      }
    } catch (thrown) {
      this.blame(thrown);
    }
  }

  async dispose(): Promise<void> {
    try {
      await this.bot.dispose?.();
    } catch (thrown) {
      this.blame(thrown);
    }
  }

  private async awaitChoice(view: SeatView, choice: Promise<Choice>): Promise<Action> {
    let action: Action;
    try {
      action = actionOfChoice(await choice);
    } catch (thrown) {
      return this.fallBack(view, thrown);
    }
    return this.checked(view, action);
  }

  private checked(view: SeatView, action: Action): Action {
    if (!view.mustAct || refusalOf(view.table, view.hand, action) !== null) {
      const refusal = whyIllegal(view, action)!;
      return this.fallBack(view, new IllegalActionError(this.seat, refusal), refusal.message);
    }
    if (this.reasons) this.options.onExplanation!(action, explanationOf(this.reasons));
    return action;
  }

  private fallBack(view: SeatView, cause: unknown, message?: string): Action {
    this.blame(cause, message);
    return defaultAction(view);
  }

  private blame(cause: unknown, message = messageOf(cause)): void {
    this.onFault({ message, cause, where: this.options.sourceLineOf?.(cause) });
  }
}

/** Leaves out what it cannot read. A fault would make a game depend on whether it is recorded. */
function explanationOf({ note, options }: ExplainedChoice): Explanation {
  const textOf = (value: unknown): string | undefined =>
    value === undefined || value === null
      ? undefined
      : typeof value === 'string'
        ? value
        : quote(value);
  const readable = (option: NonNullable<typeof options>[number]): ScoredOption[] => {
    try {
      const action = checkedAction(actionOfChoice(option.action));
      return [{ action, score: option.score, note: textOf(option.note) }];
    } catch {
      return [];
    }
  };
  const scored = Array.isArray(options) ? options.flatMap(readable) : undefined;
  return limitExplanation({ note: textOf(note), options: scored });
}

function copyOf({ seat, table, hand, mustAct }: SeatView): SeatView {
  return { seat, table: detachedTable(table), hand: detachedHand(hand), mustAct };
}

/** Makes a new instance of the actor's class for one game, and hosts it. */
export function hostBot(
  actor: Actor,
  seating: Seating,
  onFault: FaultPolicy,
  onExplanation?: HostOptions['onExplanation'],
): HostedBot {
  const { rules, seed, seat } = seating;
  const bot = seatBot(actor, {
    rules,
    seed,
    seat,
    onFault: (message, round) => onFault({ message, cause: new Error(message), round }),
  });
  return new HostedBot(bot, seat, onFault, {
    readsOnly: readsOnly(actor),
    sourceLineOf: actor.sourceLineOf,
    onExplanation,
  });
}
