// Fits a network by backpropagation, with Adam.
import { Network, type LayerRows } from '../../../analysis/network';
import type { Random } from '../../../game/random/fast';

/** How much of the slopes' mean, and of their mean square, each step keeps. */
const MOMENTUM = 0.9;
const SQUARES_KEPT = 0.999;
/** The share of each weight that a step at rate 1 takes away, against fitting noise. */
const DECAY = 0.02;
const DECIMALS = 3;

/** `widths` are those of the inputs and of each layer. */
export function randomLayers(widths: readonly number[], random: Random): LayerRows[] {
  return widths.slice(1).map((width, depth) => {
    const inputs = widths[depth];
    const draw = (): number => (2 * random() - 1) * Math.sqrt(2 / inputs);
    return Array.from({ length: inputs + 1 }, () => Array.from({ length: width }, draw));
  });
}

export class Learner {
  readonly network: Network;
  /** Each by layer, in the order of its weights. */
  private readonly slopes: Float64Array[];
  private readonly means: Float64Array[];
  private readonly squares: Float64Array[];
  /** The loss's slope at each value of a run. */
  private readonly errors: Float64Array[];
  private steps = 0;

  constructor(layers: readonly LayerRows[]) {
    this.network = new Network(layers);
    const zeros = (): Float64Array[] =>
      this.network.layers.map(({ weights }) => new Float64Array(weights.length));
    [this.slopes, this.means, this.squares] = [zeros(), zeros(), zeros()];
    this.errors = this.network.newValues();
  }

  /** Takes the values of a run, and the loss's slope at each of its outputs. */
  learn(values: readonly Float64Array[], outputErrors: ArrayLike<number>): void {
    const { layers } = this.network;
    this.errors[layers.length].set(outputErrors);
    for (let depth = layers.length - 1; depth >= 0; depth--) {
      const { weights, width } = layers[depth];
      const [inputs, slopes] = [values[depth], this.slopes[depth]];
      const [earlier, errors] = [this.errors[depth], this.errors[depth + 1]];
      for (let output = 0; output < width; output++) slopes[output] += errors[output];
      for (let index = 0; index < inputs.length; index++) {
        const input = inputs[index];
        // A unit that ReLU has switched off passes no error back.
        earlier[index] = 0;
        if (input === 0) continue;
        const row = (index + 1) * width;
        for (let output = 0; output < width; output++) {
          slopes[row + output] += input * errors[output];
        }
        if (depth === 0) continue;
        let error = 0;
        for (let output = 0; output < width; output++) {
          error += weights[row + output] * errors[output];
        }
        earlier[index] = error;
      }
    }
  }

  /** Moves the weights by all that has been learnt since the last step. */
  step(rate: number): void {
    this.steps++;
    const warmUp = Math.sqrt(1 - SQUARES_KEPT ** this.steps) / (1 - MOMENTUM ** this.steps);
    this.network.layers.forEach(({ weights }, depth) => {
      const [slopes, means, squares] = [this.slopes[depth], this.means[depth], this.squares[depth]];
      for (let at = 0; at < weights.length; at++) {
        means[at] = MOMENTUM * means[at] + (1 - MOMENTUM) * slopes[at];
        squares[at] = SQUARES_KEPT * squares[at] + (1 - SQUARES_KEPT) * slopes[at] ** 2;
        weights[at] -=
          rate * ((warmUp * means[at]) / (Math.sqrt(squares[at]) + 1e-8) + DECAY * weights[at]);
      }
      slopes.fill(0);
    });
  }

  rows(): LayerRows[] {
    return this.network.layers.map(({ weights, width }) =>
      Array.from({ length: weights.length / width }, (_, row) =>
        // Adding 0 turns -0, which JSON would not keep, into 0.
        Array.from(
          weights.subarray(row * width, (row + 1) * width),
          (weight) => Number(weight.toFixed(DECIMALS)) + 0,
        ),
      ),
    );
  }
}
