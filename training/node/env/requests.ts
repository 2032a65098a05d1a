// What a client of `riichi env` may ask, one line of JSON at a time. docs/python.md has the protocol.
import * as z from 'zod/mini';
import { expecting, optionsSchema, wholeNumber } from '../../../records/validation/parse';
import { MAX_GAMES } from '../../batch-rows';

/** Goes up when a client of the version before could no longer be served. */
export const PROTOCOL_VERSION = 1;
const MAX_THREADS = 256;

const text = (expected: string): z.ZodMiniString => z.string(expecting(expected));
const ACTOR = 'a bot is text, such as "EfficiencyBot"';

export const settingsSchema = optionsSchema('an environment', {
  size: wholeNumber(1, MAX_GAMES, `a batch's size is from 1 to ${MAX_GAMES}`),
  threads: z.optional(wholeNumber(1, MAX_THREADS, `threads are from 1 to ${MAX_THREADS}`)),
  rules: z.optional(z.unknown()),
  bots: z.optional(z.array(z.nullable(text(ACTOR)), expecting('bots is a list by seat'))),
  teacher: z.optional(text(ACTOR)),
  observer: z.optional(text("an observer is a name or a file's path")),
  stateObserver: z.optional(text("an observer is a name or a file's path")),
  luck: z.optional(z.boolean(expecting('luck is true or false'))),
  reward: z.optional(text('a reward is a name')),
});

export type Settings = z.output<typeof settingsSchema>;

export const requestSchema = z.discriminatedUnion(
  'type',
  [
    z.object({ type: z.literal('open'), version: z.unknown(), settings: z.unknown() }),
    z.object({
      type: z.literal('reset'),
      seed: z.optional(z.union([z.string(), z.number()], expecting('a seed is a number or text'))),
      positions: z.optional(z.array(text('a position is text'), expecting('expected a list'))),
    }),
    // The games check their actions, and say more than a schema could.
    z.object({
      type: z.literal('step'),
      actions: z.custom<number[]>(Array.isArray, 'expected a list'),
    }),
    z.object({
      type: z.literal('suits'),
      rules: z.optional(z.unknown()),
      ignoreAllGreen: z.optional(z.boolean(expecting('ignoreAllGreen is true or false'))),
    }),
    z.object({ type: z.literal('columns') }),
    z.object({ type: z.literal('close') }),
  ],
  'a request has the type open, reset, step, suits, columns or close',
);
