// A small neural network. Every layer but the last is followed by ReLU.

/** A row of biases, then a row of weights for each input. Each row has a number for each output. */
export type LayerRows = readonly (readonly number[])[];

export interface Layer {
  readonly width: number;
  /** The rows, one after another. */
  readonly weights: Float64Array;
}

export class Network {
  readonly layers: readonly Layer[];

  constructor(layers: readonly LayerRows[]) {
    this.layers = layers.map((rows) => ({
      width: rows[0].length,
      weights: Float64Array.from(rows.flat()),
    }));
  }

  /** Room for the inputs, and then for each layer's outputs. */
  newValues(): Float64Array[] {
    const [{ weights, width }] = this.layers;
    const widths = [weights.length / width - 1, ...this.layers.map((layer) => layer.width)];
    return widths.map((length) => new Float64Array(length));
  }

  /** Fills `values` from their first, which holds the inputs, and gives the last. */
  run(values: readonly Float64Array[]): Float64Array {
    const { layers } = this;
    for (let depth = 0; depth < layers.length; depth++) {
      runLayer(layers[depth], values[depth], values[depth + 1], depth + 1 < layers.length);
    }
    return values[layers.length];
  }
}

const activeRows = new Int32Array(256);
const activeInputs = new Float64Array(256);

/** Half the inputs are 0 and are left out. Four sums at once stay in registers, so widths are multiples of 4. */
function runLayer(
  { weights, width }: Layer,
  inputs: Float64Array,
  outputs: Float64Array,
  rectifies: boolean,
): void {
  let active = 0;
  for (let input = 0; input < inputs.length; input++) {
    activeRows[active] = (input + 1) * width;
    activeInputs[active] = inputs[input];
    if (inputs[input] !== 0) active++;
  }
  for (let output = 0; output < width; output += 4) {
    let a = weights[output];
    let b = weights[output + 1];
    let c = weights[output + 2];
    let d = weights[output + 3];
    for (let index = 0; index < active; index++) {
      const at = activeRows[index] + output;
      const input = activeInputs[index];
      a += input * weights[at];
      b += input * weights[at + 1];
      c += input * weights[at + 2];
      d += input * weights[at + 3];
    }
    outputs[output] = rectifies && a < 0 ? 0 : a;
    outputs[output + 1] = rectifies && b < 0 ? 0 : b;
    outputs[output + 2] = rectifies && c < 0 ? 0 : c;
    outputs[output + 3] = rectifies && d < 0 ? 0 : d;
  }
}

export function sigmoid(logit: number): number {
  return 1 / (1 + Math.exp(-logit));
}
