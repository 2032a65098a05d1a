// Backpropagation and the Adam optimiser, with decoupled weight decay (AdamW).
import { Network, type LayerRows } from '../../../analysis/models/network';
import type { Random } from '../../../game/random/fast';
import { roundWeight } from '../regression';

/** The decay rates of the gradient's first and second moments. */
const BETA_1 = 0.9;
const BETA_2 = 0.999;
const WEIGHT_DECAY = 0.02;

/** Initialises a network. `widths` lists the number of inputs, then each layer's width. */
export function randomLayers(widths: readonly number[], random: Random): LayerRows[] {
  return widths.slice(1).map((width, depth) => {
    const inputs = widths[depth];
    const draw = (): number => (2 * random() - 1) * Math.sqrt(2 / inputs);
    return Array.from({ length: inputs + 1 }, () => Array.from({ length: width }, draw));
  });
}

export class AdamOptimizer {
  readonly network: Network;
  /** By layer, in the order of its weights: the gradients, and their first and second moments. */
  private readonly states: Record<'gradients' | 'means' | 'squares', Float64Array>[];
  /** The gradient of the loss with respect to each activation. */
  private readonly deltas: Float64Array[];
  private steps = 0;

  constructor(layers: readonly LayerRows[]) {
    this.network = new Network(layers);
    this.states = this.network.layers.map(({ weights }) => {
      const zeros = (): Float64Array => new Float64Array(weights.length);
      return { gradients: zeros(), means: zeros(), squares: zeros() };
    });
    this.deltas = this.network.createActivations();
  }

  /** Accumulates gradients, from a forward pass's activations and the gradient at its outputs. */
  backward(values: readonly Float64Array[], outputGradients: ArrayLike<number>): void {
    const { layers } = this.network;
    this.deltas[layers.length].set(outputGradients);
    for (let depth = layers.length - 1; depth >= 0; depth--) {
      const { weights, width } = layers[depth];
      const [inputs, gradients] = [values[depth], this.states[depth].gradients];
      const [inputDeltas, deltas] = [this.deltas[depth], this.deltas[depth + 1]];
      for (let output = 0; output < width; output++) gradients[output] += deltas[output];
      for (let index = 0; index < inputs.length; index++) {
        const input = inputs[index];
        // ReLU passes no gradient through an inactive unit.
        inputDeltas[index] = 0;
        if (input === 0) continue;
        const row = (index + 1) * width;
        for (let output = 0; output < width; output++) {
          gradients[row + output] += input * deltas[output];
        }
        if (depth === 0) continue;
        let delta = 0;
        for (let output = 0; output < width; output++) {
          delta += weights[row + output] * deltas[output];
        }
        inputDeltas[index] = delta;
      }
    }
  }

  /** Applies the accumulated gradients and resets them. */
  step(rate: number): void {
    this.steps++;
    const correction = Math.sqrt(1 - BETA_2 ** this.steps) / (1 - BETA_1 ** this.steps);
    this.network.layers.forEach(({ weights }, depth) => {
      const { gradients, means, squares } = this.states[depth];
      for (let at = 0; at < weights.length; at++) {
        means[at] = BETA_1 * means[at] + (1 - BETA_1) * gradients[at];
        squares[at] = BETA_2 * squares[at] + (1 - BETA_2) * gradients[at] ** 2;
        const update = (correction * means[at]) / (Math.sqrt(squares[at]) + 1e-8);
        weights[at] -= rate * (update + WEIGHT_DECAY * weights[at]);
      }
      gradients.fill(0);
    });
  }

  toRows(): LayerRows[] {
    return this.network.layers.map(({ weights, width }) =>
      Array.from({ length: weights.length / width }, (_, row) =>
        Array.from(weights.subarray(row * width, (row + 1) * width), roundWeight),
      ),
    );
  }
}
