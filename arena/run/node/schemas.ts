// The shapes of a run's data where it comes from outside: a progress file, or the queue.
import { z } from 'zod';
import { seedText } from '../../../game/random/seed';
import { resolveRules, type RuleSettings } from '../../../game/rules/resolve';
import { COUNT_NAMES } from '../../statistics/round-counts';
import type { Tally } from '../../statistics/tally';
import { ENGINES, type Experiment } from '../plan';

const count = z.int().min(0);
const bySeat = <Item extends z.ZodType>(item: Item): z.ZodArray<Item> =>
  z.array(item).min(3).max(4);
const reference = { game: count, seed: z.string(), seating: bySeat(count.max(3)) };
const scoredGame = z.object({ ...reference, score: z.int() }).nullable();

export const tallySchema: z.ZodType<Tally> = z
  .object({
    games: count,
    rounds: count,
    draws: count,
    discards: count,
    actors: bySeat(
      z.object({
        placements: bySeat(count),
        score: z.int(),
        result: z.int(),
        busts: count,
        faults: count,
        counts: z.record(z.enum(COUNT_NAMES), z.int()),
        best: scoredGame,
        worst: scoredGame,
      }),
    ),
    stretches: z.record(
      z.string().regex(/^\d+$/),
      z.object({ samples: count, ranks: bySeat(count), products: bySeat(bySeat(count)) }),
    ),
    firstFaults: z.array(
      z.object({ ...reference, actor: count, seat: count, round: z.string(), message: z.string() }),
    ),
  })
  .refine(
    ({ games, actors }) =>
      actors.every(({ placements }) => placements.reduce((sum, times) => sum + times) === games),
    'the placements do not add up to the games',
  );

export const experimentSchema: z.ZodType<Experiment> = z
  .object({
    rules: z.looseObject({}).transform((rules) => resolveRules(rules as RuleSettings)),
    seed: z.string().transform(seedText),
    actors: bySeat(z.string()),
    duplicate: z.boolean(),
    engine: z.enum(ENGINES),
  })
  .refine(
    ({ rules, actors }) => actors.length === rules.seats,
    'there must be an actor for each seat',
  );
