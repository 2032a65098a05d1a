import { isAbsolute, join, relative, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { messageOf } from '../../../game/errors';

const OUR_CODE = join(__dirname, '..', '..', '..') + sep;
const STACK_FRAME = /^ +at (?:async )?(?:.*? \()?(.+?):(\d+):\d+\)?$/gm;

/** Such as `my-bot.ts:12`: the innermost place in a user's own code that an error passed. */
export function sourceLineOf(thrown: unknown): string | undefined {
  const stack = String((thrown as Partial<Error> | null)?.stack);
  for (const [, place, line] of stack.matchAll(STACK_FRAME)) {
    const file = place.startsWith('file:') ? fileURLToPath(place) : place;
    if (isAbsolute(file) && !file.startsWith(OUR_CODE) && !/[\\/]node_modules[\\/]/.test(file)) {
      return `${relative('.', file)}:${line}`;
    }
  }
  return undefined;
}

/** An error's message, after that place if there is one. */
export function located(thrown: unknown): string {
  return [sourceLineOf(thrown), messageOf(thrown)].filter(Boolean).join(': ');
}
