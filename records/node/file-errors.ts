import { InputError, messageOf, withMessage } from '../../game/errors';

const CAUSES: Partial<Record<string, string>> = {
  ENOENT: 'no such file or folder',
  EACCES: 'permission denied',
  EISDIR: 'this is a folder, not a file',
  ENOTDIR: 'a part of the path is not a folder',
  EEXIST: 'a file is in the way',
  ENOSPC: 'the disk is full',
};

/** Runs a file operation, and converts a system error to an InputError. */
export function withFileErrors<Result>(operation: () => Result): Result {
  try {
    return operation();
  } catch (error) {
    if (error instanceof InputError) throw error;
    const { code } = error as NodeJS.ErrnoException;
    throw code ? new InputError(CAUSES[code] ?? messageOf(error)) : error;
  }
}

/** Like `withFileErrors`, and also prefixes the message of any InputError with the path. */
export function withFileName<Result>(path: string, operation: () => Result): Result {
  try {
    return withFileErrors(operation);
  } catch (error) {
    throw error instanceof InputError ? withMessage(error, `${path}: ${error.message}`) : error;
  }
}
