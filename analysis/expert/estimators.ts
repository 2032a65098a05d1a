import type { LinearModel } from '../models/linear-model';
import * as opponents from '../opponents/models';
import { PLACEMENT_MODEL } from '../placement/standing';

/** ExpertBot's linear models, by their names in a checkpoint. */
export const LINEAR_MODELS = {
  tenpai: opponents.TENPAI_MODEL,
  danger: opponents.DANGER_MODEL,
  value: opponents.VALUE_MODEL,
  placement: PLACEMENT_MODEL,
  wall: opponents.WALL_MODEL,
  feed: opponents.FEED_MODEL,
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
