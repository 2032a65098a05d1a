// Errors as the client displays them: plain data, translated by code.
import { messageOf, type ErrorParams } from '../../game/errors';

/** An error or a warning. An InputError is one; so is the plain copy that `toErrorInfo` makes. */
export interface ErrorInfo {
  /** In English, unless `isTranslated` is set. */
  readonly message: string;
  readonly code?: string;
  readonly params?: ErrorParams;
  /** The character of a line of notation at which the error lies, from 1. */
  readonly position?: number;
  /** Whether `message` is already in the visitor's language. */
  readonly isTranslated?: boolean;
}

/** Copies anything that was thrown to plain data, which survives `postMessage` and JSON. */
export function toErrorInfo(thrown: unknown): ErrorInfo {
  const { code, params, position, isTranslated } = (thrown ?? {}) as Partial<ErrorInfo>;
  return { message: messageOf(thrown), code, params, position, isTranslated };
}
