// Error handling that the hosts and adapters of bots share.
import { InputError, withMessage } from '../game/errors';

/** A bot's process has exited or hung, and its memory is lost. A simulation does not continue. */
export class BotStoppedError extends InputError {}

/** Converts anything thrown to an InputError with a new message. An InputError keeps its code. */
export function toInputError(thrown: unknown, message: string): InputError {
  return thrown instanceof InputError ? withMessage(thrown, message) : new InputError(message);
}

/** Calls `load` once for each key. A failure is not cached, so that the next call tries again. */
export function cacheUnlessFailed<Value>(
  cache: Map<string, Promise<Value>>,
  key: string,
  load: () => Promise<Value>,
): Promise<Value> {
  if (!cache.has(key)) {
    cache.set(key, load());
    cache.get(key)!.catch(() => cache.delete(key));
  }
  return cache.get(key)!;
}
