// Parts that the JSON formats share.
import { z } from 'zod';
import { InputError } from '../game/errors';
import type { Rules } from '../game/rules/options';
import { resolveRules, type RuleSettings } from '../game/rules/resolve';
import { RECORD_VERSION, type Transcript } from './record';

/** Reads a value with one of our own parsers, and reports its InputError at the value's place. */
export function readWith<Input extends z.ZodType, Output>(
  input: Input,
  read: (value: z.output<Input>) => Output,
): z.ZodType<Output> {
  return input.transform((value, context) => {
    try {
      return read(value);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      context.addIssue(error.message);
      return z.NEVER;
    }
  });
}

export const seatSchema = z.int().min(0).max(3);
export const countSchema = z.int().min(0).max(999);
export const pointsSchema = z.array(z.int().min(-1e9).max(1e9)).min(3).max(4);
export const namesSchema = z.array(z.string().max(1000)).max(4);
export const rulesSchema = readWith(z.unknown(), (rules) => resolveRules(rules as RuleSettings));

export const versionSchema = readWith(z.int().min(1), (version) => {
  if (version <= RECORD_VERSION) return version;
  throw new InputError(
    `version ${version} is from a later release; this one reads up to ${RECORD_VERSION}`,
  );
});

/** The field `bgio_riichi`, in which we add to another's format what it cannot say. */
export const extensionSchema = z.object({
  version: versionSchema,
  rules: rulesSchema,
  seed: z.string().optional(),
});

export function extensionFor({ rules, seed }: Transcript): {
  version: number;
  rules: Rules;
  seed?: string;
} {
  return { version: RECORD_VERSION, rules, seed };
}

/** Programs in Rust and Python write null for a field that they could have left out. */
export function withoutNulls(value: unknown): unknown {
  if (typeof value !== 'object' || value === null || !Object.values(value).includes(null)) {
    return value;
  }
  return Object.fromEntries(Object.entries(value).filter(([, field]) => field !== null));
}
