// Schemas for a run's data when it comes from outside: from a progress file or the queue.
import { z } from 'zod';
import { normalizeSeed } from '../../../game/random/seed';
import { resolveRules, type RuleSettings } from '../../../game/rules/resolve';
import { FORMATS, type RecordFormat } from '../../../records/formats';
import { COUNT_NAMES } from '../../statistics/round-counts';
import type { ActorTally, Tally } from '../../statistics/tally';
import { ENGINES, MAX_ACTORS, SCHEDULES, type Experiment } from '../plan';

export const countSchema = z.int().min(0);
const bySeat = <Item extends z.ZodType>(item: Item): z.ZodArray<Item> =>
  z.array(item).min(3).max(4);
const byActor = <Item extends z.ZodType>(item: Item): z.ZodArray<Item> =>
  z.array(item).min(2).max(MAX_ACTORS);
const reference = {
  game: countSchema,
  seed: z.string(),
  seating: bySeat(countSchema.max(MAX_ACTORS)),
};
const scoredGame = z
  .object({ ...reference, seat: countSchema.optional(), score: z.int() })
  .nullable();
const rankSums = z
  .object({
    samples: countSchema.min(1),
    ranks: z.array(z.int()),
    products: z.array(z.array(z.int())),
  })
  .refine(
    ({ ranks, products }) => [products, ...products].every(({ length }) => length === ranks.length),
    'the products do not match the ranks',
  );

export const formatsSchema = z.array(z.enum(Object.keys(FORMATS) as RecordFormat[]));

export const faultSchema = z.object({
  ...reference,
  actor: countSchema,
  seat: countSchema,
  round: z.string(),
  message: z.string(),
  where: z.string().optional(),
});

export const actorTallySchema: z.ZodType<ActorTally> = z.object({
  placements: bySeat(countSchema),
  rounds: countSchema,
  draws: countSchema,
  score: z.int(),
  result: z.int(),
  busts: countSchema,
  faults: countSchema,
  counts: z.record(z.enum(COUNT_NAMES), z.int()),
  best: scoredGame,
  worst: scoredGame,
  withLuck: rankSums.optional(),
});

export const tallySchema: z.ZodType<Tally> = z
  .object({
    games: countSchema,
    rounds: countSchema,
    draws: countSchema,
    discards: countSchema,
    actors: byActor(actorTallySchema),
    stretches: z.record(z.string().regex(/^\d+$/), rankSums),
    orders: z.record(z.string().regex(/^\d+(,\d+){2,3}$/), countSchema).optional(),
    firstFaults: z.array(faultSchema),
  })
  .refine(({ games, actors }) => {
    const places = actors.flatMap(({ placements }) => placements);
    return places.reduce((sum, times) => sum + times) === games * actors[0].placements.length;
  }, 'the placements do not add up to the games')
  .refine(({ orders = {}, actors }) => {
    const named = Object.keys(orders).flatMap((order) => order.split(','));
    return named.every((actor) => Number(actor) < actors.length);
  }, 'a finishing order has an unknown actor');

function hasEnoughActors({ rules, actors, schedule, duplicate }: Experiment): boolean {
  if (!schedule) return actors.length === rules.seats;
  return !duplicate && (schedule === 'league' || actors.length > rules.seats);
}

export const runRulesSchema = z
  .looseObject({})
  .transform((rules) => resolveRules(rules as RuleSettings));

export const experimentSchema: z.ZodType<Experiment> = z
  .object({
    rules: runRulesSchema,
    seed: z.string().transform(normalizeSeed),
    actors: byActor(z.string()),
    duplicate: z.boolean(),
    engine: z.enum(ENGINES),
    luck: z.boolean().optional(),
    schedule: z.enum(SCHEDULES).optional(),
  })
  .refine(hasEnoughActors, 'there must be an actor for each seat');
