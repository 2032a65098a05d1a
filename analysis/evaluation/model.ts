import { sigmoid } from '../network';

/**
 * A generalised linear model. A checkpoint names each feature's weight, so a released feature
 * must keep its name and meaning. A new one may be added: older checkpoints give it no weight.
 */
export interface Model<Input> {
  /** `logit` estimates a chance, and `log` an amount or a rate. */
  readonly link: 'logit' | 'log';
  readonly features: Readonly<Record<string, (input: Input) => number | boolean>>;
}

export type Weights = Readonly<Record<string, number>>;

export function unlink(link: Model<never>['link'], sum: number): number {
  return link === 'log' ? Math.exp(sum) : sigmoid(sum);
}

export function createEstimator<Input>(
  model: Model<Input>,
  weights: Weights,
): (input: Input) => number {
  const names = Object.keys(model.features).filter((name) => weights[name]);
  const features = names.map((name) => model.features[name]);
  const coefficients = Float64Array.from(names, (name) => weights[name]);
  return (input) => {
    let sum = 0;
    for (let index = 0; index < features.length; index++) {
      const value = features[index](input);
      if (value !== false)
        sum += value === true ? coefficients[index] : coefficients[index] * value;
    }
    return unlink(model.link, sum);
  };
}
