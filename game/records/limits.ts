import { InputError } from '../errors';

/** Before and after unpacking. The longest real games take a few hundred kilobytes. */
export const MAX_FILE_BYTES = 4 * 1024 * 1024;

export function tooLargeError(what = 'the file is'): InputError {
  return new InputError(`${what} larger than the limit of ${MAX_FILE_BYTES / 2 ** 20} MiB`);
}
