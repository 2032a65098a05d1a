// The file of PolicyBot's trained networks, which the recipe in examples/neural writes.
import { invalidAt, listOf, loadModel, mlpOf, type Check } from '../models/model-file';
import type { LayerRows } from '../models/network';
import { OPTION_INPUTS } from './option-inputs';
import shipped from './shipped-policy.json';
import { TABLE_INPUTS } from './table-inputs';

/** PolicyBot's networks. Each is a list of layers: a row of biases, then a row for each input. */
export interface PolicyWeights {
  readonly format: 'bgio-riichi-policy';
  readonly version: 1;
  /** The names of the first layer's inputs, in order. */
  readonly inputs: readonly string[];
  /** The first output of each network is an option's logit. */
  readonly fourPlayers: readonly LayerRows[];
  readonly threePlayers: readonly LayerRows[];
}

/** Validates a policy file's parsed JSON. Defaults to the shipped policy. */
export function loadPolicyWeights(json?: unknown): PolicyWeights {
  return loadModel(json, {
    name: "PolicyBot's policy file",
    writer: 'the recipe in examples/neural',
    shipped: shipped as PolicyWeights,
    fields() {
      const unused = new Set<unknown>([...TABLE_INPUTS, ...OPTION_INPUTS]);
      const known = new Set(unused);
      const inputs = listOf((name, path) => {
        if (!known.has(name)) throw invalidAt(path, 'this release has no such input');
        if (!unused.delete(name)) throw invalidAt(path, 'an input is listed twice');
      });
      const network: Check = (layers, path) => {
        mlpOf((json as PolicyWeights).inputs.length, 4)(layers, path);
        if ((layers as unknown[]).length < 2) throw invalidAt(path, 'it needs a hidden layer');
      };
      return { inputs, fourPlayers: network, threePlayers: network };
    },
  });
}
