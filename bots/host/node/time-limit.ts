// `--decision-timeout`: an overrun becomes a fault.
import { Script, createContext } from 'node:vm';
import { isBuiltIn } from '../../built-in';
import type { Choice } from '../../riichi-bot';
import { interposed, type Actor } from '../actor';

const CALL = new Script('call()');
let context: { call?: () => unknown } | undefined;

/** Null if the call had to be stopped. Only `vm` can stop code that never gives way. */
function callWithin<Value>(milliseconds: number, call: () => Value): { value: Value } | null {
  context ??= createContext();
  context.call = call;
  try {
    return {
      value: CALL.runInContext(context, { timeout: milliseconds, displayErrors: false }) as Value,
    };
  } catch (error) {
    if ((error as NodeJS.ErrnoException | null)?.code === 'ERR_SCRIPT_EXECUTION_TIMEOUT') {
      return null;
    }
    throw error;
  }
}

export function withTimeLimit(actor: Actor, seconds: number | undefined): Actor {
  if (seconds === undefined) return actor;
  const milliseconds = Math.ceil(1000 * seconds);
  const overrun = (): Error => new Error(`it took more than ${seconds} s to decide`);
  // Built-in bots share tables that a stop could leave half made, and they always finish.
  const mayBeStopped = !isBuiltIn(actor.Bot);

  return interposed(actor, (bot) => (view, onReasons) => {
    const deadline = performance.now() + milliseconds;
    const inTime = (choice: Choice): Choice => {
      if (performance.now() > deadline) throw overrun();
      return choice;
    };
    // A late answer's reasons would be taken for those of a later decision.
    const listener =
      onReasons &&
      (((reasons) =>
        performance.now() <= deadline && onReasons(reasons)) satisfies typeof onReasons);
    const ask = (): Choice | Promise<Choice> => bot.decide(view, listener);
    const answer = mayBeStopped ? callWithin(milliseconds, ask) : { value: ask() };
    if (!answer) throw overrun();
    const { value } = answer;
    if (typeof value !== 'object') return inTime(value);

    let timer: NodeJS.Timeout;
    return new Promise<Choice>((resolve, reject) => {
      timer = setTimeout(() => reject(overrun()), deadline - performance.now());
      Promise.resolve(value).then(inTime).then(resolve, reject);
    }).finally(() => clearTimeout(timer));
  });
}
