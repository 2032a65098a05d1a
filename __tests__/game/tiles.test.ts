import fc from 'fast-check';
import {
  InputError,
  doraFrom,
  formatTile,
  formatTiles,
  parseTile,
  parseTiles,
  resolveRules,
  sortTiles,
} from 'bgio-riichi';

test('notation reads with letters first or last, in any width and case', () => {
  const tiles = [0, 1, 2, 12, 35, 14, 33, 33];
  for (const text of [
    'm123p406z77',
    '123m406p77z',
    'M123 P406 Z77',
    'ｍ１２３ｐ４０６ｚ７７',
    '1m2m3m 406p 77z',
  ]) {
    expect(parseTiles(text)).toEqual(tiles);
  }
});

test('any tiles survive being written and read', () => {
  fc.assert(
    fc.property(fc.array(fc.nat(36)), (tiles) => {
      expect(parseTiles(formatTiles(tiles))).toEqual(tiles);
    }),
    { seed: 1 },
  );
});

test.each([
  ['m12x3', 'unexpected "x" (at character 4)'],
  ['m1z8', 'there is no tile z8: honours are z1 to z7 (at character 4)'],
  ['z0', 'there is no tile z0'],
  ['123m45', 'these digits have no suit letter: m, p, s or z (at character 5)'],
  ['m1p', '"p" has no digits (at character 3)'],
  ['+m1', '"+" must follow a tile (at character 1)'],
])('%s is refused', (text, message) => {
  expect(() => parseTiles(text)).toThrow(InputError);
  expect(() => parseTiles(text)).toThrow(message);
});

test('a red five sorts after the plain ones', () => {
  expect(formatTiles(sortTiles(parseTiles('z1m6054p0')))).toBe('m4506p0z1');
});

test.each([
  ['m9', 'm1', 4],
  ['p0', 'p6', 4],
  ['z4', 'z1', 4],
  ['z7', 'z5', 4],
  ['m1', 'm2', 4],
  ['m1', 'm9', 3],
])('%s indicates %s with %i players', (indicator, dora, seats) => {
  expect(formatTile(doraFrom(resolveRules({ seats }), parseTile(indicator)))).toBe(dora);
});
