import type { RoundStart, Seat } from '../../game/engine/state';
import type { Rules } from '../../game/rules/options';
import { DANGER } from './danger';
import { estimatorOf, type Model, type Weights } from './model';
import { PLACEMENT, placementCase } from './placement';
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

export function estimatesWith(weights: Readonly<Record<EstimateName, Weights>>): Estimates {
  return byEstimate((name) => estimatorOf<never>(MODELS[name], weights[name])) as Estimates;
}

/** A seat's expected final rank, 1 being first, as a round is about to be dealt. */
export function expectedRank(
  estimates: Estimates,
  rules: Rules,
  start: RoundStart,
  seat: Seat,
): number {
  let rank = 1;
  for (let other = 0; other < rules.seats; other++) {
    if (other !== seat) rank += estimates.placement(placementCase(rules, start, other, seat));
  }
  return rank;
}
