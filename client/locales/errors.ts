// Errors as the client displays them: plain data, translated by code.
import {
  codedError,
  messageOf,
  type CodeAndParams,
  type ErrorParams,
  type InputError,
} from '../../game/errors';

const CLIENT_MESSAGES = {
  unreachable: 'the server cannot be reached',
  botNotLoaded: 'the bot could not be loaded',
  linkCut: 'the link was cut short: ask for the whole link, or for the file',
  linkDamaged: 'the link is damaged: copy all of it',
  fileUnreadable: '{{name}} cannot be read; if it is a folder, choose the files in it',
  filesTooLarge: 'this is larger than the limit of {{limit}}',
  illegalPlay: 'the play in {{roundName}} breaks the rules: {{detail}}',
} as const;

export type ClientErrorCode = keyof typeof CLIENT_MESSAGES;

export function clientError(...[code, params]: CodeAndParams<typeof CLIENT_MESSAGES>): InputError {
  return codedError(CLIENT_MESSAGES, code, params);
}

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
