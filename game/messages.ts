// The errors of tiles, rules, hands and the engine, by code. client/locales translates them.
import { codedError, quote, type CodeAndParams, type InputError } from './errors';

const GAME_MESSAGES = {
  notAnObject: '{{what}} takes an object with {{fields}}, not {{value}}',
  unknownField: '{{what}} has no {{field}}; it has {{fields}}',
} as const;

export type GameErrorCode = keyof typeof GAME_MESSAGES;

export function gameError(...[code, params]: CodeAndParams<typeof GAME_MESSAGES>): InputError {
  return codedError(GAME_MESSAGES, code, params);
}

/** Rejects anything but an object with only these fields, so that a misspelt one is never ignored. */
export function checkFields(what: string, value: unknown, fields: readonly string[]): void {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) {
    throw gameError('notAnObject', { what, fields: fields.join(', '), value: quote(value) });
  }
  for (const field in value) {
    if (fields.includes(field)) continue;
    throw gameError('unknownField', { what, field: quote(field), fields: fields.join(', ') });
  }
}
