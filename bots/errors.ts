import { InputError, messageOf, withMessage } from '../game/errors';

/** Converts anything thrown to an InputError with a new message. An InputError keeps its code. */
export function toInputError(thrown: unknown, message: string): InputError {
  return thrown instanceof InputError ? withMessage(thrown, message) : new InputError(message);
}

/** Calls `run`, and rethrows any error as an InputError whose message starts with `prefix`. */
export function withErrorPrefix<Result>(prefix: string, run: () => Result): Result {
  try {
    return run();
  } catch (error) {
    throw toInputError(error, `${prefix}: ${messageOf(error)}`);
  }
}
