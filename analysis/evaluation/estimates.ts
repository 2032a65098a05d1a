import { DANGER_MODEL } from './danger';
import type { Model } from './model';
import { PLACEMENT_MODEL } from './placement';
import { FEED_MODEL, WALL_MODEL } from './supply';
import { TENPAI_MODEL } from './tenpai';
import { VALUE_MODEL } from './value';

/** ExpertBot's linear models, by their names in a checkpoint. */
export const MODELS = {
  tenpai: TENPAI_MODEL,
  danger: DANGER_MODEL,
  value: VALUE_MODEL,
  placement: PLACEMENT_MODEL,
  wall: WALL_MODEL,
  feed: FEED_MODEL,
};

export type EstimateName = keyof typeof MODELS;
export type CaseOf<Name extends EstimateName> =
  (typeof MODELS)[Name] extends Model<infer Input> ? Input : never;

export const ESTIMATE_NAMES = Object.keys(MODELS) as EstimateName[];

export function byEstimate<Value>(
  valueFor: (name: EstimateName) => Value,
): Record<EstimateName, Value> {
  const entries = ESTIMATE_NAMES.map((name) => [name, valueFor(name)]);
  return Object.fromEntries(entries) as Record<EstimateName, Value>;
}

/** Each model, bound to a checkpoint's weights, as a function from its input to its estimate. */
export type Estimators = { readonly [Name in EstimateName]: (input: CaseOf<Name>) => number };
