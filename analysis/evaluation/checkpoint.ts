// The fitted weights of ExpertBot's estimates, as `riichi train` stores them.
import { z } from 'zod';
import { quote } from '../../game/errors';
import type { Rules } from '../../game/rules/options';
import { parseWith } from '../../records/validation/parse';
import { MODELS, byEstimate, estimatesWith, type EstimateName, type Estimates } from './estimates';
import type { Weights } from './model';
import shipped from './shipped-checkpoint.json';

/** For one size of table: each estimate's weights, by feature name. */
export type TableWeights = Readonly<Record<EstimateName, Weights>>;

/** The fitted weights of ExpertBot's estimates, as `riichi train` writes them. */
export interface Checkpoint {
  readonly format: 'bgio-riichi-checkpoint';
  readonly version: 1;
  readonly fourPlayers: TableWeights;
  readonly threePlayers: TableWeights;
}

export const SHIPPED_CHECKPOINT = shipped as Checkpoint;

/** Fitted weights stay far below this, and much larger ones would overflow an estimate. */
const LARGEST_WEIGHT = 20;

export function sectionFor({ seats }: Pick<Rules, 'seats'>): 'fourPlayers' | 'threePlayers' {
  return seats === 3 ? 'threePlayers' : 'fourPlayers';
}

function checkpointSchema(): z.ZodType {
  const error = `a weight is a number within ±${LARGEST_WEIGHT}`;
  const weight = z.number(error).min(-LARGEST_WEIGHT).max(LARGEST_WEIGHT);
  const weightsOf = (name: EstimateName): z.ZodType =>
    z.partialRecord(z.enum(Object.keys(MODELS[name].features)), weight);
  const table = z.object(byEstimate(weightsOf));
  const fields = {
    format: z.literal(
      SHIPPED_CHECKPOINT.format,
      'this is not a checkpoint; `riichi train` makes one',
    ),
    version: z.literal(1, {
      error: ({ input }) =>
        `the checkpoint has version ${quote(input)}, and this release reads version 1`,
    }),
    fourPlayers: table,
    threePlayers: table,
  };
  return z.object(fields, {
    error: ({ input }) => `a checkpoint must be an object, not ${quote(input)}`,
  });
}

/** Made when first needed, since most bots use the shipped checkpoint. */
let schema: z.ZodType | undefined;

/** Takes a checkpoint file's parsed JSON. Throws an InputError that names what is wrong. */
export function checkCheckpoint(value: unknown): Checkpoint {
  parseWith((schema ??= checkpointSchema()), value);
  return value as Checkpoint;
}

/** For a bot's `checkpoint` option. */
export function givenOrShipped(checkpoint: unknown): Checkpoint {
  return checkpoint === undefined ? SHIPPED_CHECKPOINT : checkCheckpoint(checkpoint);
}

const known = new WeakMap<TableWeights, Estimates>();

export function estimatesFor(checkpoint: Checkpoint, rules: Pick<Rules, 'seats'>): Estimates {
  const weights = checkpoint[sectionFor(rules)];
  if (!known.has(weights)) known.set(weights, estimatesWith(weights));
  return known.get(weights)!;
}
