// Implements `--decision-timeout`: a decision that takes too long becomes a fault.
import { Script, createContext } from 'node:vm';
import type { Action } from '../../../game/engine/actions';
import { isBuiltIn, type ReasonsListener } from '../../riichi-bot';
import { wrapDecide, type Actor } from '../actor';

const CALL = new Script('call()');
let context: { call?: () => unknown } | undefined;

/** Returns null on a timeout. Only `vm` can interrupt synchronous code on the same thread. */
function callWithTimeout<Value>(milliseconds: number, call: () => Value): Value | null {
  context ??= createContext();
  context.call = call;
  try {
    return CALL.runInContext(context, { timeout: milliseconds, displayErrors: false }) as Value;
  } catch (error) {
    const code = (error as NodeJS.ErrnoException | null)?.code;
    if (code === 'ERR_SCRIPT_EXECUTION_TIMEOUT') return null;
    throw error;
  }
}

/** The option `timeLimit` of a bot that times its own calls. */
export interface TimeLimit {
  readonly seconds: number;
  /** Whether a longer call stops the bot, instead of being one fault. */
  readonly isFatal: boolean;
}

/** Whether the bot runs in a process that can interrupt it, which this thread could not. */
export function timesItself({ Bot }: Actor): boolean {
  return 'timesItself' in Bot && Bot.timesItself === true;
}

/** Replaces the default limit of a bot that times itself. Other actors are unchanged. */
export function withOwnTimeLimit(actor: Actor, seconds?: number, isFatal = true): Actor {
  if (seconds === undefined || !timesItself(actor)) return actor;
  return { ...actor, options: { ...actor.options, timeLimit: { seconds, isFatal } } };
}

export function withTimeLimit(actor: Actor, seconds: number | undefined): Actor {
  if (seconds === undefined || timesItself(actor)) return withOwnTimeLimit(actor, seconds, false);
  const milliseconds = Math.ceil(1000 * seconds);
  const timeoutError = (): Error => new Error(`it took more than ${seconds} s to decide`);
  // Built-in bots always terminate, and an interrupt could leave their shared caches inconsistent.
  const isInterruptible = !isBuiltIn(actor.Bot);

  // `vm` cannot interrupt a loop after an `await` or in a constructor, but a watchdog can.
  const watchCall: Actor['watchCall'] =
    actor.watchCall && ((call) => actor.watchCall!(call, seconds));
  return wrapDecide({ ...actor, watchCall }, (bot) => (view, onReasons) => {
    const deadline = performance.now() + milliseconds;
    const checkDeadline = (action: Action): Action => {
      if (performance.now() > deadline) throw timeoutError();
      return action;
    };
    // The explanation of a late answer would be attributed to a later decision.
    const listener: ReasonsListener | undefined =
      onReasons && ((reasons) => performance.now() <= deadline && onReasons(reasons));
    const decide = (): Action | Promise<Action> => bot.decide(view, listener);
    const action = isInterruptible ? callWithTimeout(milliseconds, decide) : decide();
    if (action === null) throw timeoutError();
    if (typeof action !== 'object') return checkDeadline(action);

    let timer: NodeJS.Timeout;
    return new Promise<Action>((resolve, reject) => {
      timer = setTimeout(() => reject(timeoutError()), deadline - performance.now());
      Promise.resolve(action).then(checkDeadline).then(resolve, reject);
    }).finally(() => clearTimeout(timer));
  });
}
