import type { LinearModel } from '../models/linear-model';
import { DANGER_MODEL } from '../opponents/danger-model';
import { FEED_MODEL, WALL_MODEL } from '../opponents/supply-models';
import { TENPAI_MODEL } from '../opponents/tenpai-model';
import { VALUE_MODEL } from '../opponents/value-model';
import { PLACEMENT_MODEL } from '../placement/placement-model';

/** ExpertBot's linear models, by their names in a checkpoint. */
export const LINEAR_MODELS = {
  tenpai: TENPAI_MODEL,
  danger: DANGER_MODEL,
  value: VALUE_MODEL,
  placement: PLACEMENT_MODEL,
  wall: WALL_MODEL,
  feed: FEED_MODEL,
};

export type EstimateName = keyof typeof LINEAR_MODELS;
export type EstimateInput<Name extends EstimateName> =
  (typeof LINEAR_MODELS)[Name] extends LinearModel<infer Input> ? Input : never;

export const ESTIMATE_NAMES = Object.keys(LINEAR_MODELS) as EstimateName[];

export function mapEstimates<Value>(
  valueFor: (name: EstimateName) => Value,
): Record<EstimateName, Value> {
  const entries = ESTIMATE_NAMES.map((name) => [name, valueFor(name)]);
  return Object.fromEntries(entries) as Record<EstimateName, Value>;
}

/** Each model, bound to a checkpoint's weights, as a function from its input to its estimate. */
export type Estimators = {
  readonly [Name in EstimateName]: (input: EstimateInput<Name>) => number;
};
