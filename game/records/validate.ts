// Checks JSON against a schema, with an error that names the place.
import type { z } from 'zod';
import { InputError } from '../errors';
import { explainIssue } from '../validate';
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
