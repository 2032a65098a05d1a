// The shapes of the running totals. They define the totals' types, and validate what comes from a
// progress file or the queue. Any change of shape needs a new version in progress-file.ts.
import * as z from 'zod';
import { MAX_ACTORS } from '../limits';
import { COUNT_NAMES } from './round-counts';
import { PLACE_SCALE } from './units';

export const countSchema = z.int().min(0);
const bySeat = <Item extends z.ZodType>(item: Item): z.ZodArray<Item> =>
  z.array(item).min(3).max(4);
export const byActor = <Item extends z.ZodType>(item: Item): z.ZodArray<Item> =>
  z.array(item).min(2).max(MAX_ACTORS);

const gameReference = z.object({
  game: countSchema,
  seed: z.string(),
  seating: bySeat(countSchema.max(MAX_ACTORS)).readonly(),
});

/** `seat` is missing in totals from a progress file of version 1. */
const scoredGame = gameReference.extend({ seat: countSchema.optional(), score: z.int() });

/** The sums of a vector over independent samples. Ranks and luck are multiplied by RANK_SCALE. */
export const rankSums = z
  .object({
    samples: countSchema.min(1),
    ranks: z.array(z.int()),
    /** Entry [i][j] is the sum over samples of the product of the sample's values i and j. */
    products: z.array(z.array(z.int())),
  })
  .refine(
    ({ ranks, products }) => [products, ...products].every(({ length }) => length === ranks.length),
    'the products do not match the ranks',
  );

export const faultSchema = gameReference.extend({
  actor: countSchema,
  seat: countSchema,
  round: z.string(),
  message: z.string(),
  where: z.string().optional(),
});

/** Actors from first to last, such as `4,0,2,1`. Those that share a place are joined by `=`. */
const finishingOrder = z.string().regex(/^\d+([,=]\d+){2,3}$/);

const UNKNOWN_ACTOR = 'a finishing order has an unknown actor';
const hasKnownActors = (orders: object, actors: number): boolean =>
  Object.keys(orders).every((order) => order.split(/[,=]/).every((one) => Number(one) < actors));

const actorTallySchema = z.object({
  /** Games in each place, times PLACE_SCALE. A shared place is split among the places it covers. */
  placements: bySeat(countSchema),
  /** Each game is a sample of: the number of this actor's seats, and the sum of their ranks. */
  ranks: rankSums.optional(),
  /** The same followed by the sum of their luck, over the games whose luck is known. */
  withLuck: rankSums.optional(),
  rounds: countSchema,
  draws: countSchema,
  score: z.int(),
  /** After uma and oka, in points. */
  result: z.int(),
  /** Games that ended with a negative score. */
  busts: countSchema,
  faults: countSchema,
  /** This actor's games in which any seat had a fault. */
  faultyGames: countSchema,
  counts: z.record(z.enum(COUNT_NAMES), z.int()),
  best: scoredGame.nullable(),
  worst: scoredGame.nullable(),
});

export const tallySchema = z
  .object({
    games: countSchema,
    rounds: countSchema,
    /** Rounds that nobody won. */
    draws: countSchema,
    discards: countSchema,
    actors: byActor(actorTallySchema),
    /**
     * The games of each seed are a sample of: each actor's ranks, followed by each actor's luck if
     * that is measured. The sums are by stretch of the run, for the convergence chart.
     */
    stretches: z.record(z.string().regex(/^\d+$/), rankSums),
    /** In a league, this replaces `stretches`: the count of each finishing order. */
    orders: z.record(finishingOrder, countSchema).optional(),
    /** For each finishing order, the luck of its seats in that order. */
    orderLuck: z.record(finishingOrder, rankSums).optional(),
    /** The first fault of each actor in each game, for the earliest games that had any. */
    firstFaults: z.array(faultSchema),
  })
  .refine(({ games, actors }) => {
    const places = actors.flatMap(({ placements }) => placements);
    const seats = actors[0].placements.length;
    return places.reduce((sum, times) => sum + times) === PLACE_SCALE * games * seats;
  }, 'the placements do not add up to the games')
  .refine(({ orders = {}, actors }) => hasKnownActors(orders, actors.length), UNKNOWN_ACTOR);

export const playerTallySchema = z.object({
  name: z.string(),
  totals: actorTallySchema,
  /** Summed over the player's games, whose rules may differ. */
  startScores: z.int(),
});

/** As in a league's tally, with the name of each actor. */
export const namedOrdersSchema = z
  .object({
    names: z.array(z.string()),
    orders: z.record(finishingOrder, countSchema),
    orderLuck: z.record(finishingOrder, rankSums).optional(),
  })
  .refine(({ orders, names }) => hasKnownActors(orders, names.length), UNKNOWN_ACTOR);

export const spsaSchema = z.object({
  /** The starting centre, and the centre after each batch. Each coordinate is from 0 to 1. */
  path: z.array(z.array(z.number().min(0).max(1))).min(1),
  pairs: countSchema,
  /** By parameter, the sum of sign × lead in the batch under way. */
  pulls: z.array(z.int()),
  /** The sum of the squares of all leads. */
  squares: countSchema,
  /** The games in which any seat had a fault. Progress files before version 3 lack it. */
  faultyGames: countSchema.optional(),
});

export type Tally = z.infer<typeof tallySchema>;
export type ActorTally = z.infer<typeof actorTallySchema>;
export type RankSums = z.infer<typeof rankSums>;
export type PlayerTally = z.infer<typeof playerTallySchema>;
export type NamedOrders = z.infer<typeof namedOrdersSchema>;
export type SpsaState = z.infer<typeof spsaSchema>;
