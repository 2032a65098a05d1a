// The requests of `riichi env`, one line of JSON each. docs/python.md specifies the protocol.
import * as z from 'zod/mini';
import { FORMATS, type RecordFormat } from '../../../records/formats';
import { expectedError, optionsSchema, wholeNumber } from '../../../records/validation';
import { MAX_BATCH_SIZE } from '../../batch';

/** Incremented by any change that would break an existing client. */
export const PROTOCOL_VERSION = 1;
const MAX_THREADS = 256;

const text = (expected: string): z.ZodMiniString => z.string(expectedError(expected));
const ACTOR = 'a bot is text, such as "EfficiencyBot"';
const FORMAT_NAMES = Object.keys(FORMATS) as RecordFormat[];
const seed = z.union([z.string(), z.number()], expectedError('a seed is a number or text'));
const rowMask = z.optional(z.array(z.boolean(), expectedError('expected true or false by row')));
const row = wholeNumber(0, MAX_BATCH_SIZE, 'a row is a whole number');

export const settingsSchema = optionsSchema('an environment', {
  size: wholeNumber(1, MAX_BATCH_SIZE, `a batch's size is from 1 to ${MAX_BATCH_SIZE}`),
  threads: z.optional(wholeNumber(1, MAX_THREADS, `threads are from 1 to ${MAX_THREADS}`)),
  rules: z.optional(z.unknown()),
  bots: z.optional(z.array(z.nullable(text(ACTOR)), expectedError('bots is a list by seat'))),
  teacher: z.optional(text(ACTOR)),
  observer: z.optional(text("an observer is a name or a file's path")),
  stateObserver: z.optional(text("an observer is a name or a file's path")),
  luck: z.optional(z.boolean(expectedError('luck is true or false'))),
  reward: z.optional(text('a reward is a name')),
  autoreset: z.optional(
    z.enum(['same_step', 'next_step'], expectedError('autoreset is "same_step" or "next_step"')),
  ),
  views: z.optional(z.boolean(expectedError('views is true or false'))),
  out: z.optional(text("out is a folder's path")),
  format: z.optional(
    z.enum(FORMAT_NAMES, expectedError(`the formats are ${FORMAT_NAMES.join(', ')}`)),
  ),
  decisionTimeout: z.optional(
    z.number(expectedError('a time limit is a number of seconds above 0')).check(z.positive()),
  ),
});

export type EnvironmentSettings = z.output<typeof settingsSchema>;

const request = <Shape extends z.core.$ZodLooseShape>(
  shape: Shape,
): z.ZodMiniObject<Shape, z.core.$strict> => optionsSchema('this request', shape);

export const requestSchema = z.discriminatedUnion(
  'type',
  [
    request({ type: z.literal('open'), version: z.unknown(), settings: z.unknown() }),
    request({
      type: z.literal('reset'),
      seed: z.optional(seed),
      rowSeeds: z.optional(z.array(z.nullable(seed), expectedError('expected a list'))),
      rows: rowMask,
      positions: z.optional(z.array(text('a position is text'), expectedError('expected a list'))),
    }),
    // The games validate the actions, with better messages than a schema could give.
    request({
      type: z.literal('step'),
      actions: z.custom<number[]>(Array.isArray, 'expected a list'),
      restart: rowMask,
    }),
    request({ type: z.literal('table'), row }),
    request({ type: z.literal('observe'), row, seat: wholeNumber(0, 3, 'a seat is 0 to 3') }),
    request({
      type: z.literal('suits'),
      rules: z.optional(z.unknown()),
      ignoreAllGreen: z.optional(z.boolean(expectedError('ignoreAllGreen is true or false'))),
    }),
    request({ type: z.literal('columns') }),
    request({ type: z.literal('close') }),
  ],
  'a request has the type open, reset, step, table, observe, suits, columns or close',
);
