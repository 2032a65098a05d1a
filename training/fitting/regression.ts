// Fits a generalised linear model by Newton's method, and measures its calibration.
import { Matrix, solve } from 'ml-matrix';
import {
  inverseLink,
  type FeatureWeights,
  type LinearModel,
} from '../../analysis/models/linear-model';
import { randomBelow, type Random } from '../../game/random/fast';
import { grown } from '../../game/typed-arrays';

/** A reservoir sample: at most `limit` uniformly chosen examples for one model, as numeric rows. */
export class Reservoir<Input = never> {
  /** A row holds the features, then the outcome and the exposure. */
  private readonly width: number;
  size = 0;
  private seen = 0;
  private cells = new Float32Array(0);
  private readonly features: readonly ((input: Input) => number | boolean)[];

  constructor(
    readonly model: LinearModel<Input>,
    private readonly limit: number,
    private readonly random: Random,
  ) {
    this.features = Object.values(model.features);
    this.width = this.features.length + 2;
  }

  /** For a rate model, E[outcome] = estimate * exposure. */
  add(example: Input, outcome: number, exposure = 1): void {
    const index = this.seen++ < this.limit ? this.size++ : randomBelow(this.random, this.seen);
    if (index >= this.limit) return;
    if (this.size * this.width > this.cells.length) {
      this.cells = grown(this.cells, Math.min(this.limit, 2 * this.size) * this.width);
    }
    const values = this.features.map((feature) => Number(feature(example)));
    this.cells.set([...values, outcome, exposure], index * this.width);
  }

  forEach(visit: (features: Float32Array, outcome: number, exposure: number) => void): void {
    const { cells, width } = this;
    for (let end = width; end <= this.size * width; end += width) {
      visit(cells.subarray(end - width, end - 2), cells[end - 2], cells[end - 1]);
    }
  }
}

/** The L2 penalty on a weight's distance from its start, so that a few games change it little. */
const PRIOR_PRECISION = 4;
const MAX_ITERATIONS = 30;
const MAX_STEP_SIZE = 1;
const TOLERANCE = 1e-4;

type Vector = readonly number[];

function weightsInOrder({ model }: Reservoir, weights: FeatureWeights): number[] {
  return Object.keys(model.features).map((name) => weights[name] ?? 0);
}

function predict(sample: Reservoir, weights: Vector, features: Float32Array): number {
  let sum = 0;
  for (let index = 0; index < features.length; index++) sum += weights[index] * features[index];
  return inverseLink(sample.model.link, sum);
}

function newtonStep(sample: Reservoir, weights: Vector, start: Vector): number[] {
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

interface Band {
  readonly predicted: number;
  readonly observed: number;
}

/** How well fitted weights predict examples that they were not fitted on. */
export interface Calibration {
  readonly examples: number;
  /** The fraction of the null deviance that the model explains, from 0 to 1. */
  readonly explained: number;
  /** The examples in equal bins by prediction, lowest first. */
  readonly bands: readonly Band[];
}

interface Prediction {
  readonly estimate: number;
  readonly outcome: number;
  readonly exposure: number;
}

export const CALIBRATION_BANDS = 5;

function bandOf(predictions: readonly Prediction[]): Band {
  let [exposures, predicted, observed] = [0, 0, 0];
  for (const { estimate, outcome, exposure } of predictions) {
    exposures += exposure;
    predicted += estimate * exposure;
    observed += outcome;
  }
  return { predicted: predicted / exposures, observed: observed / exposures };
}

/** If `constant` is given, it replaces every estimate. */
function deviance({ model }: Reservoir, predictions: Prediction[], constant?: number): number {
  const logRatio = (outcome: number, mean: number): number =>
    outcome > 0 ? outcome * Math.log(outcome / mean) : 0;
  return predictions.reduce((sum, { estimate, outcome, exposure }) => {
    const mean = (constant ?? estimate) * exposure;
    const rest = model.link === 'log' ? mean - outcome : logRatio(1 - outcome, 1 - mean);
    return sum + logRatio(outcome, mean) + rest;
  }, 0);
}

/** Evaluates weights on held-out examples. Null if they are too few or all have one outcome. */
export function calibrate(sample: Reservoir, fitted: FeatureWeights): Calibration | null {
  const weights = weightsInOrder(sample, fitted);
  const predictions: Prediction[] = [];
  sample.forEach((features, outcome, exposure) => {
    predictions.push({ estimate: predict(sample, weights, features), outcome, exposure });
  });
  const nullDeviance = deviance(sample, predictions, bandOf(predictions).observed);
  if (predictions.length < CALIBRATION_BANDS || !(nullDeviance > 0)) return null;

  predictions.sort((a, b) => a.estimate - b.estimate);
  const edge = (band: number): number =>
    Math.floor((band * predictions.length) / CALIBRATION_BANDS);
  return {
    examples: predictions.length,
    explained: 1 - deviance(sample, predictions) / nullDeviance,
    bands: Array.from({ length: CALIBRATION_BANDS }, (_, band) =>
      bandOf(predictions.slice(edge(band), edge(band + 1))),
    ),
  };
}
