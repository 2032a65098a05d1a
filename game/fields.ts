import { InputError, quote } from './errors';

/** Throws unless `given` is an object with known fields only, so that a typo is never ignored. */
export function checkFields(what: string, given: unknown, known: readonly string[]): void {
  if (typeof given !== 'object' || given === null || Array.isArray(given)) {
    throw new InputError(`${what} takes an object with ${known.join(', ')}, not ${quote(given)}`);
  }
  const stray = Object.keys(given).find((name) => !known.includes(name));
  if (stray === undefined) return;
  throw new InputError(`${what} has no ${quote(stray)}; it has ${known.join(', ')}`);
}
