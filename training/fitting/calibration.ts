// How well fitted weights foretell examples that they were not fitted on.
import type { FeatureWeights } from '../../analysis/models/linear-model';
import { predict, weightsInOrder } from './regression';
import type { Reservoir } from './reservoir';

interface Band {
  readonly predicted: number;
  readonly observed: number;
}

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

function deviance(
  { model }: Reservoir,
  predictions: readonly Prediction[],
  constant?: number,
): number {
  const logRatio = (outcome: number, mean: number): number =>
    outcome > 0 ? outcome * Math.log(outcome / mean) : 0;
  return predictions.reduce((sum, { estimate, outcome, exposure }) => {
    const mean = (constant ?? estimate) * exposure;
    const rest = model.link === 'log' ? mean - outcome : logRatio(1 - outcome, 1 - mean);
    return sum + logRatio(outcome, mean) + rest;
  }, 0);
}

/**
 * Evaluates weights on held-out examples. Null if there are too few, or their outcomes are equal.
 */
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
