import { InputError } from 'bgio-riichi';
import { SHIPPED_CHECKPOINT, loadCheckpoint } from '../../analysis/expert/checkpoint';
import { SHIPPED_LUCK_MODEL, loadLuckModel } from '../../analysis/luck/model';
import { SHIPPED_WEIGHTS, loadWeights } from '../../analysis/neural/weights';
import { zeros } from '../support/planted-weights';

describe.each([
  ['a checkpoint', loadCheckpoint, SHIPPED_CHECKPOINT, SHIPPED_LUCK_MODEL],
  ['a luck model', loadLuckModel, SHIPPED_LUCK_MODEL, SHIPPED_WEIGHTS],
  ["NeuralBot's weights file", loadWeights, SHIPPED_WEIGHTS, SHIPPED_CHECKPOINT],
])('%s', (name, load, shipped, otherFormat) => {
  test('defaults to the shipped one, which is valid', () => {
    expect(load()).toBe(shipped);
    expect(load({ ...shipped })).toEqual(shipped);
  });

  test('is rejected if it is no object, has another format, or has a later version', () => {
    expect(() => load(null)).toThrow(InputError);
    expect(() => load(null)).toThrow(`${name} must be an object, not null`);
    expect(() => load(otherFormat)).toThrow(`this is not ${name}`);
    expect(() => load({ ...shipped, version: 2 })).toThrow(
      'the file has version 2, and this release reads version 1',
    );
  });
});

test.each([
  ['no layers', []],
  ['an empty layer', [[]]],
  ['a ragged layer', [zeros(160, 24).with(5, [0])]],
  ['layers that do not connect', [zeros(160, 8), zeros(12, 24)]],
  ['too wide a layer', [zeros(160, 260), zeros(260, 24)]],
  ['nine layers', [zeros(160, 24), ...Array(8).fill(zeros(24, 24))]],
])('a network with %s is rejected', (_, numbers) => {
  expect(() => loadWeights({ ...SHIPPED_WEIGHTS, numbers })).toThrow(
    'at numbers: at most 8 layers must lead from 160 inputs to 24 outputs',
  );
});
