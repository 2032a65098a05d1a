// The checkpoint file, which holds the weights of ExpertBot's linear models.
import type { Rules } from '../../game/rules/options';
import { createEstimator, type FeatureWeights } from '../models/linear-model';
import { loadModel, objectOf, weightWithin, type Check } from '../models/model-file';
import { LINEAR_MODELS, mapEstimates, type EstimateName, type Estimators } from './estimators';
import shipped from './shipped-checkpoint.json';

/** The weights of each of ExpertBot's models for one number of players, by feature name. */
export type TableWeights = Readonly<Record<EstimateName, FeatureWeights>>;

/** The fitted weights of ExpertBot's models, as written by `riichi train`. */
export interface Checkpoint {
  readonly format: 'bgio-riichi-checkpoint';
  readonly version: 1;
  readonly fourPlayers: TableWeights;
  readonly threePlayers: TableWeights;
}

export const SHIPPED_CHECKPOINT = shipped as Checkpoint;

/** Fitted weights stay far below this. Much larger ones would overflow an estimate. */
const MAX_WEIGHT = 20;

/** Validates a checkpoint's parsed JSON. Defaults to the shipped checkpoint. */
export function loadCheckpoint(json?: unknown): Checkpoint {
  return loadModel(json, {
    name: 'a checkpoint',
    writer: '`riichi train`',
    shipped: SHIPPED_CHECKPOINT,
    fields() {
      const weightsOf = (name: EstimateName): Check => {
        const features = Object.keys(LINEAR_MODELS[name].features);
        return objectOf(
          Object.fromEntries(features.map((one) => [one, weightWithin(MAX_WEIGHT)])),
          true,
        );
      };
      const table = objectOf(mapEstimates(weightsOf));
      return { fourPlayers: table, threePlayers: table };
    },
  });
}

export function checkpointSection({ seats }: Pick<Rules, 'seats'>): 'fourPlayers' | 'threePlayers' {
  return seats === 3 ? 'threePlayers' : 'fourPlayers';
}

const cache = new WeakMap<TableWeights, Estimators>();

export function estimatorsFor(checkpoint: Checkpoint, rules: Pick<Rules, 'seats'>): Estimators {
  const weights = checkpoint[checkpointSection(rules)];
  if (!cache.has(weights)) {
    const estimators = mapEstimates((name) =>
      createEstimator<never>(LINEAR_MODELS[name], weights[name]),
    );
    cache.set(weights, estimators as Estimators);
  }
  return cache.get(weights)!;
}
