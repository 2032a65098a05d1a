// Fits a generalised linear model by Newton's method.
import { Matrix, solve } from 'ml-matrix';
import { unlink, type Weights } from '../../analysis/evaluation/model';
import type { Sample } from './sample';

/** How firmly a weight is held to its starting value, so that few games change it little. */
const PRIOR = 4;
const MAX_STEPS = 30;
const LONGEST_STEP = 1;
const SETTLED = 1e-4;

export function weightsInOrder({ model }: Sample, weights: Weights): number[] {
  return Object.keys(model.features).map((name) => weights[name] ?? 0);
}

export function predict(
  sample: Sample,
  weights: readonly number[],
  features: Float32Array,
): number {
  let sum = 0;
  for (let index = 0; index < features.length; index++) sum += weights[index] * features[index];
  return unlink(sample.model.link, sum);
}

function newtonStep(
  sample: Sample,
  weights: readonly number[],
  start: readonly number[],
): number[] {
  const slope = weights.map((weight, index) => PRIOR * (start[index] - weight));
  const curvature = weights.map(() => new Float64Array(weights.length));
  curvature.forEach((row, index) => (row[index] = PRIOR));

  sample.forEach((features, outcome, exposure) => {
    const mean = exposure * predict(sample, weights, features);
    const variance = sample.model.link === 'log' ? mean : mean * (1 - mean);
    for (let row = 0; row < features.length; row++) {
      if (features[row] === 0) continue;
      slope[row] += features[row] * (outcome - mean);
      const [cells, factor] = [curvature[row], features[row] * variance];
      for (let column = 0; column < features.length; column++) {
        cells[column] += factor * features[column];
      }
    }
  });
  return solve(new Matrix(curvature), Matrix.columnVector(slope)).to1DArray();
}

export function fit(sample: Sample, startingWeights: Weights): Weights {
  const start = weightsInOrder(sample, startingWeights);
  let weights = start;
  for (let steps = 0; steps < MAX_STEPS; steps++) {
    const step = newtonStep(sample, weights, start);
    const length = Math.max(...step.map(Math.abs));
    const share = Math.min(1, LONGEST_STEP / length);
    weights = weights.map((weight, index) => weight + share * step[index]);
    if (length < SETTLED) break;
  }
  const names = Object.keys(sample.model.features);
  return Object.fromEntries(names.map((name, index) => [name, rounded(weights[index])]));
}

/** Adding 0 turns -0, which JSON would not keep, into 0. */
function rounded(weight: number): number {
  return Number(weight.toFixed(3)) + 0;
}
