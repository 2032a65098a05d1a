import type { FeatureSet } from '../features/encoding';
import { sigmoid } from './network';

export type Estimator<Input> = (input: Input) => number;

/**
 * A generalised linear model. A checkpoint stores weights by feature name, so a released feature
 * must keep its name and meaning. A feature may be added: older checkpoints give it a weight of 0.
 */
export interface LinearModel<Input> {
  /** `logit` estimates a chance, and `log` an amount or a rate. */
  readonly link: 'logit' | 'log';
  readonly features: FeatureSet<Input>;
}

export type FeatureWeights = Readonly<Record<string, number>>;

export function inverseLink(link: LinearModel<never>['link'], sum: number): number {
  return link === 'log' ? Math.exp(sum) : sigmoid(sum);
}

export function createEstimator<Input>(
  model: LinearModel<Input>,
  weights: FeatureWeights,
): Estimator<Input> {
  const names = Object.keys(model.features).filter((name) => weights[name]);
  const features = names.map((name) => model.features[name]);
  const coefficients = Float64Array.from(names, (name) => weights[name]);
  return (input) => {
    let sum = 0;
    for (let index = 0; index < features.length; index++) {
      const value = features[index](input);
      if (value !== false) sum += coefficients[index] * (value === true ? 1 : value);
    }
    return inverseLink(model.link, sum);
  };
}
