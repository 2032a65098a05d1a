// Small neural networks. In a plain one, every layer but the last is followed by ReLU.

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
  run(activations: readonly Float64Array[]): Float64Array {
    const { layers } = this;
    for (let depth = 0; depth < layers.length; depth++) {
      runLayer(
        layers[depth],
        activations[depth],
        activations[depth + 1],
        depth + 1 < layers.length,
      );
    }
    return activations[layers.length];
  }
}

/** In place of ReLU, the second half of a layer's outputs says how much of the first half passes. */
export class GatedNetwork {
  private readonly layers: readonly Layer[];
  private readonly sums: readonly Float64Array[];
  private readonly gatedOutputs: readonly Float64Array[];

  constructor(layers: readonly LayerRows[]) {
    this.layers = new Network(layers).layers;
    this.sums = this.layers.map(({ width }) => new Float64Array(width));
    this.gatedOutputs = this.layers.slice(0, -1).map(({ width }) => new Float64Array(width / 2));
  }

  /** The outputs hold until the next run. */
  run(inputs: Float64Array): Float64Array {
    const { layers, sums, gatedOutputs } = this;
    runLayer(layers[0], inputs, sums[0], false);
    for (let depth = 0; depth < gatedOutputs.length; depth++) {
      const [both, gated] = [sums[depth], gatedOutputs[depth]];
      for (let at = 0; at < gated.length; at++) {
        gated[at] = both[at] * sigmoid(both[gated.length + at]);
      }
      runLayer(layers[depth + 1], gated, sums[depth + 1], false);
    }
    return sums[gatedOutputs.length];
  }
}

/** For inputs that are much like the last ones: the first layer adds up only what has changed. */
export class RunningNetwork {
  private readonly activations: Float64Array[];
  /** The first layer's outputs before ReLU. */
  private readonly sums: Float64Array;

  constructor(private readonly network: Network) {
    const [{ weights, width }] = network.layers;
    this.activations = network.newValues();
    this.sums = weights.slice(0, width);
  }

  /** The outputs hold until the next run. */
  run(inputs: readonly number[]): Float64Array {
    const { activations, sums } = this;
    const { layers } = this.network;
    const [last, hidden] = activations;
    let active = 0;
    for (let input = 0; input < inputs.length; input++) {
      activeRows[active] = (input + 1) * sums.length;
      activeInputs[active] = inputs[input] - last[input];
      active += Number(inputs[input] !== last[input]);
      last[input] = inputs[input];
    }
    addActiveRows(layers[0], active, sums, sums);
    relu(sums, hidden);
    for (let depth = 1; depth < layers.length; depth++) {
      runLayer(
        layers[depth],
        activations[depth],
        activations[depth + 1],
        depth + 1 < layers.length,
      );
    }
    return activations[layers.length];
  }
}

const activeRows = new Int32Array(257);
const activeInputs = new Float64Array(257);
/** Masking an index with this tells V8 that adding to it cannot overflow. */
const INDEX_MASK = 0xfffff;

/** Half the inputs are 0 and are left out. */
function runLayer(
  layer: Layer,
  inputs: Float64Array,
  outputs: Float64Array,
  appliesRelu: boolean,
): void {
  let active = 0;
  for (let input = 0; input < inputs.length; input++) {
    activeRows[active] = (input + 1) * layer.width;
    activeInputs[active] = inputs[input];
    active += Number(inputs[input] !== 0);
  }
  addActiveRows(layer, active, layer.weights, outputs);
  if (appliesRelu) relu(outputs, outputs);
}

/** Four sums at once stay in registers, so widths are multiples of 4. */
function addActiveRows(
  { weights, width }: Layer,
  active: number,
  initial: Float64Array,
  sums: Float64Array,
): void {
  activeRows[active] = activeInputs[active] = 0;
  for (let output = 0; output < width; output += 4) {
    let a = initial[output];
    let b = initial[output + 1];
    let c = initial[output + 2];
    let d = initial[output + 3];
    // Two rows at a time halve the loop's own work. An odd one is paired with an input of 0.
    for (let index = 0; index < active; index += 2) {
      const at = (activeRows[index] + output) & INDEX_MASK;
      const next = (activeRows[index + 1] + output) & INDEX_MASK;
      const input = activeInputs[index];
      const nextInput = activeInputs[index + 1];
      a += input * weights[at] + nextInput * weights[next];
      b += input * weights[at + 1] + nextInput * weights[next + 1];
      c += input * weights[at + 2] + nextInput * weights[next + 2];
      d += input * weights[at + 3] + nextInput * weights[next + 3];
    }
    sums[output] = a;
    sums[output + 1] = b;
    sums[output + 2] = c;
    sums[output + 3] = d;
  }
}

/** Without a branch, which the processor would guess wrongly half the time. */
function relu(sums: Float64Array, outputs: Float64Array): void {
  for (let at = 0; at < sums.length; at++) outputs[at] = (sums[at] + Math.abs(sums[at])) * 0.5;
}

export function sigmoid(logit: number): number {
  return 1 / (1 + Math.exp(-logit));
}
