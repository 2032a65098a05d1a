// Checks JSON against a schema, with an error that names the place.
import type { z } from 'zod';
import { InputError } from '../errors';
import type { JsonDocument } from './json';

export function validate<Schema extends z.ZodType>(
  schema: Schema,
  { value, line }: JsonDocument,
): z.output<Schema> {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const explanation = explainIssue(result.error);
  throw new InputError(`line ${line}${explanation.startsWith('at ') ? ',' : ':'} ${explanation}`);
}

/** The same for a value that is on no line of a file. */
export function parseWith<Schema extends z.ZodType>(
  schema: Schema,
  value: unknown,
): z.output<Schema> {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  throw new InputError(explainIssue(result.error));
}

function explainIssue({ issues: [{ path, message }] }: z.ZodError): string {
  const place = path
    .map((key) => (typeof key === 'number' ? `[${key}]` : `.${String(key)}`))
    .join('');
  return place ? `at ${place.replace(/^\./, '')}: ${message}` : message;
}
