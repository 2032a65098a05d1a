import { isAbsolute, join, relative, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { messageOf } from '../../../game/errors';

const PACKAGE_ROOT = join(__dirname, '..', '..', '..') + sep;
const STACK_FRAME = /^ +at (?:async )?(?:.*? \()?(.+?):(\d+):\d+\)?$/gm;

/** The innermost frame of an error's stack that is in the user's code, such as `my-bot.ts:12`. */
export function findSourceLine(thrown: unknown): string | undefined {
  const stack = String((thrown as Partial<Error> | null)?.stack);
  for (const [, location, line] of stack.matchAll(STACK_FRAME)) {
    const file = location.startsWith('file:') ? fileURLToPath(location) : location;
    const isLibrary = file.startsWith(PACKAGE_ROOT) || /[\\/]node_modules[\\/]/.test(file);
    if (isAbsolute(file) && !isLibrary) return `${relative('.', file)}:${line}`;
  }
  return undefined;
}

/** An error's message, prefixed with its location in the user's code if it has one. */
export function formatErrorWithSource(thrown: unknown): string {
  return [findSourceLine(thrown), messageOf(thrown)].filter(Boolean).join(': ');
}
