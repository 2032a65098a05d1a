// What a schema's complaint says to a user, where the schema has no words of its own for it.
import type * as z from 'zod/mini';
import { quote } from '../../game/errors';

const TYPES: Partial<Record<string, string>> = {
  string: 'text',
  number: 'a number',
  int: 'a whole number',
  boolean: 'true or false',
  array: 'a list',
  tuple: 'a list',
  object: 'an object',
  record: 'an object',
};

const UNITS: Partial<Record<string, string>> = { array: 'item', string: 'character' };

function bound(
  issue: { origin: string; exact?: boolean; input?: unknown },
  word: string,
  limit: unknown,
): string {
  const unit = UNITS[issue.origin];
  const amount = `${issue.exact ? '' : `${word} `}${String(limit)}`;
  if (!unit) return `this should be ${amount}, not ${quote(issue.input)}`;
  const { length } = issue.input as { length: number };
  return `this should have ${amount} ${unit}${limit === 1 ? '' : 's'}, but has ${length}`;
}

export function plainIssue(issue: z.core.$ZodRawIssue): string {
  const { input } = issue;
  if (input === undefined) return 'this is missing';
  switch (issue.code) {
    case 'invalid_type':
      return `this should be ${TYPES[issue.expected] ?? issue.expected}, not ${quote(input)}`;
    case 'too_small':
      return bound(issue, issue.inclusive === false ? 'more than' : 'at least', issue.minimum);
    case 'too_big':
      return bound(issue, issue.inclusive === false ? 'less than' : 'at most', issue.maximum);
    case 'invalid_value': {
      const values = issue.values.slice(0, 12).map(quote).join(', ');
      return `this should be ${issue.values.length > 1 ? 'one of ' : ''}${values}, not ${quote(input)}`;
    }
    case 'unrecognized_keys':
      return `the field ${quote(issue.keys[0])} is unknown`;
    default: {
      const { discriminator } = issue as { discriminator?: string };
      const value = discriminator ? (input as Record<string, unknown>)[discriminator] : input;
      return value === undefined ? 'this is missing' : `${quote(value)} is not understood here`;
    }
  }
}
