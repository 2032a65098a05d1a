import { InputError, messageOf, withMessage } from '../../game/errors';

const CAUSES: Partial<Record<string, string>> = {
  ENOENT: 'no such file or folder',
  EACCES: 'permission denied',
  EISDIR: 'this is a folder, not a file',
  ENOTDIR: 'a part of the path is not a folder',
  EEXIST: 'a file is in the way',
  ENOSPC: 'the disk is full',
};

/** Runs file operations, and turns the system's errors into messages. */
export function withFiles<Result>(operation: () => Result): Result {
  try {
    return operation();
  } catch (error) {
    if (error instanceof InputError) throw error;
    const { code } = error as NodeJS.ErrnoException;
    throw code ? new InputError(CAUSES[code] ?? messageOf(error)) : error;
  }
}

/** The same, and puts a file's name before the message of any InputError. */
export function namingFile<Result>(path: string, operation: () => Result): Result {
  try {
    return withFiles(operation);
  } catch (error) {
    throw error instanceof InputError ? withMessage(error, `${path}: ${error.message}`) : error;
  }
}
