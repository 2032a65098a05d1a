// Fits a generalised linear model by Newton's method.
import { Matrix, solve } from 'ml-matrix';
import { inverseLink, type FeatureWeights } from '../../analysis/models/linear-model';
import type { Reservoir } from './reservoir';

/** The L2 penalty on a weight's distance from its start, so that a few games change it little. */
const PRIOR_PRECISION = 4;
const MAX_ITERATIONS = 30;
const MAX_STEP_SIZE = 1;
const TOLERANCE = 1e-4;

export function weightsInOrder({ model }: Reservoir, weights: FeatureWeights): number[] {
  return Object.keys(model.features).map((name) => weights[name] ?? 0);
}

export function predict(
  sample: Reservoir,
  weights: readonly number[],
  features: Float32Array,
): number {
  let sum = 0;
  for (let index = 0; index < features.length; index++) sum += weights[index] * features[index];
  return inverseLink(sample.model.link, sum);
}

function newtonStep(
  sample: Reservoir,
  weights: readonly number[],
  start: readonly number[],
): number[] {
  const gradient = weights.map((weight, index) => PRIOR_PRECISION * (start[index] - weight));
  const hessian = weights.map(() => new Float64Array(weights.length));
  hessian.forEach((row, index) => (row[index] = PRIOR_PRECISION));

  sample.forEach((features, outcome, exposure) => {
    const mean = exposure * predict(sample, weights, features);
    const variance = sample.model.link === 'log' ? mean : mean * (1 - mean);
    for (let row = 0; row < features.length; row++) {
      if (features[row] === 0) continue;
      gradient[row] += features[row] * (outcome - mean);
      const [cells, factor] = [hessian[row], features[row] * variance];
      for (let column = 0; column < features.length; column++) {
        cells[column] += factor * features[column];
      }
    }
  });
  return solve(new Matrix(hessian), Matrix.columnVector(gradient)).to1DArray();
}

export function fitRegression(sample: Reservoir, startingWeights: FeatureWeights): FeatureWeights {
  const start = weightsInOrder(sample, startingWeights);
  let weights = start;
  for (let steps = 0; steps < MAX_ITERATIONS; steps++) {
    const step = newtonStep(sample, weights, start);
    const length = Math.max(...step.map(Math.abs));
    const damping = Math.min(1, MAX_STEP_SIZE / length);
    weights = weights.map((weight, index) => weight + damping * step[index]);
    if (length < TOLERANCE) break;
  }
  const names = Object.keys(sample.model.features);
  return Object.fromEntries(names.map((name, index) => [name, roundWeight(weights[index])]));
}

/** Adding 0 turns -0, which JSON would not keep, into 0. */
export function roundWeight(weight: number): number {
  return Number(weight.toFixed(3)) + 0;
}
