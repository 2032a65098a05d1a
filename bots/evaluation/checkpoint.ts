// The fitted weights of ExpertBot's estimates, as `riichi train` stores them.
import { InputError, quote } from '../../game/errors';
import type { Rules } from '../../game/rules/options';
import {
  ESTIMATE_NAMES,
  MODELS,
  estimatesWith,
  type EstimateName,
  type Estimates,
} from './estimates';
import type { Weights } from './model';
import shipped from './shipped-checkpoint.json';

/** For one size of table: each estimate's weights, by feature name. */
export type TableWeights = Readonly<Record<EstimateName, Weights>>;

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

function objectAt(place: string, value: unknown): Record<string, unknown> {
  if (typeof value === 'object' && value !== null && !Array.isArray(value)) {
    return value as Record<string, unknown>;
  }
  throw new InputError(`${place} must be an object, not ${quote(value)}`);
}

function checkWeights(place: string, name: EstimateName, weights: unknown): void {
  for (const [feature, weight] of Object.entries(objectAt(place, weights))) {
    if (!Object.hasOwn(MODELS[name].features, feature)) {
      throw new InputError(`${place} has the unknown feature ${quote(feature)}`);
    }
    if (typeof weight !== 'number' || !(Math.abs(weight) <= LARGEST_WEIGHT)) {
      throw new InputError(
        `${place}.${feature} must be a number within ±${LARGEST_WEIGHT}, not ${quote(weight)}`,
      );
    }
  }
}

/** Takes a checkpoint file's parsed JSON. Throws an InputError that names what is wrong. */
export function checkCheckpoint(value: unknown): Checkpoint {
  const checkpoint = objectAt('a checkpoint', value);
  if (checkpoint.format !== SHIPPED_CHECKPOINT.format) {
    throw new InputError('this is not a checkpoint; `riichi train` makes one');
  }
  if (checkpoint.version !== 1) {
    throw new InputError(
      `the checkpoint has version ${quote(checkpoint.version)}, and this release reads version 1`,
    );
  }
  for (const section of ['fourPlayers', 'threePlayers']) {
    const weights = objectAt(section, checkpoint[section]);
    for (const name of ESTIMATE_NAMES) checkWeights(`${section}.${name}`, name, weights[name]);
  }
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
