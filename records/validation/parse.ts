// Checks values against zod schemas. zod/mini is enough here, and keeps a page's first load small.
import * as z from 'zod/mini';
import { InputError, quote } from '../../game/errors';
import { plainIssue } from './plain-issues';

/** The value as the schema reads it. Throws an InputError that names the place of its first fault. */
export function parseWith<Schema extends z.core.$ZodType>(
  schema: Schema,
  value: unknown,
): z.output<Schema> {
  const result = z.safeParse(schema, value, { error: plainIssue });
  if (result.success) return result.data;
  throw new InputError(explainIssue(result.error));
}

function explainIssue({ issues: [{ path, message }] }: z.core.$ZodError): string {
  return path.length > 0 ? `at ${z.core.toDotPath(path)}: ${message}` : message;
}

/** An object with these fields and no others, so that a misspelt option is never ignored. */
export function optionsSchema<Shape extends z.core.$ZodLooseShape>(
  what: string,
  shape: Shape,
): z.ZodMiniObject<Shape, z.core.$strict> {
  const known = Object.keys(shape).join(', ');
  return z.strictObject(shape, {
    error: (issue) =>
      issue.code === 'unrecognized_keys'
        ? `${what} has no ${quote(issue.keys[0])}; it has ${known}`
        : `${what} takes an object with ${known}, not ${quote(issue.input)}`,
  });
}

/** A schema's message for a value of the wrong kind: "honba is a whole number, not -1". */
export function expecting(expected: string): { error: (issue: { input?: unknown }) => string } {
  return { error: ({ input }) => `${expected}, not ${quote(input)}` };
}

export function wholeNumber(least: number, most: number, expected: string): z.ZodMiniType<number> {
  return z.int(expecting(expected)).check(z.gte(least), z.lte(most));
}
