import { DANGER } from './danger';
import type { Model } from './model';
import { PLACEMENT } from './placement';
import { FEED, WALL } from './supply';
import { TENPAI } from './tenpai';
import { VALUE } from './value';

export const MODELS = {
  tenpai: TENPAI,
  danger: DANGER,
  value: VALUE,
  placement: PLACEMENT,
  wall: WALL,
  feed: FEED,
};

export type EstimateName = keyof typeof MODELS;
export type CaseOf<Name extends EstimateName> =
  (typeof MODELS)[Name] extends Model<infer Case> ? Case : never;

export const ESTIMATE_NAMES = Object.keys(MODELS) as EstimateName[];

export function byEstimate<Value>(
  valueFor: (name: EstimateName) => Value,
): Record<EstimateName, Value> {
  const entries = ESTIMATE_NAMES.map((name) => [name, valueFor(name)]);
  return Object.fromEntries(entries) as Record<EstimateName, Value>;
}

/** The models with the weights of a checkpoint. */
export type Estimates = { readonly [Name in EstimateName]: (of: CaseOf<Name>) => number };
