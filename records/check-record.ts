// Checks JSON against a schema, with an error that names the place.
import type { z } from 'zod';
import { InputError } from '../game/errors';
import type { JsonDocument } from './json';
import { parseWith } from './validation/parse';

export function validateAt<Schema extends z.ZodType>(
  place: string,
  schema: Schema,
  value: unknown,
): z.output<Schema> {
  try {
    return parseWith(schema, value);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new InputError(`${place}${error.message.startsWith('at ') ? ',' : ':'} ${error.message}`);
  }
}

export function validate<Schema extends z.ZodType>(
  schema: Schema,
  { value, line, item }: JsonDocument,
): z.output<Schema> {
  return validateAt(
    item ? `item ${item} of the list on line ${line}` : `line ${line}`,
    schema,
    value,
  );
}
