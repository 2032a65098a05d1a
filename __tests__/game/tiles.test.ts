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

test.each([
  ['m123東南西北白發発中', 'm123z12345667'],
  ['東東123m中', 'z11m123z7'],
  ['123mESWNPFC', 'm123z1234567'],
  ['m123SSp456PP', 'm123z22p456z55'],
  ['1m 5mr 5p 5sr E S P', 'm10p5s0z125'],
  ['SS 123m', 'z22m123'],
  ['P 1m 2m', 'z5m12'],
  ['P123 s456', 'p123s456'],
  ['S123 P456', 's123p456'],
  ['123S456P', 's123p456'],
  ['45r6m 5Rp', 'm406p0'],
  ['m45r6p5r', 'm406p0'],
  ['4r56m r5p', 'm406p0'],
  ['m5pr5', 'm5p0'],
  ['🀇🀏🀙🀡🀐🀘 🀀🀁🀂🀃🀆🀅🀄\ufe0f', 'm19p19s19z1234567'],
])('%s is %s', (text, tiles) => {
  expect(formatTiles(parseTiles(text))).toBe(tiles);
});

test.each(['123萬', '1w2w3w', 'B1 C2 D3', '123', 'HRG'])(
  '%s gets a look at our notation',
  (text) => {
    expect(() => parseTiles(text)).toThrow('write tiles as m123p406s789z11');
  },
);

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
  ['m4r', '"r" goes with a five'],
  ['🀇🀈x', 'unexpected "x" (at character 3)'],
  ['12東m', 'these digits have no suit letter'],
  ['S123P', 'S could be a suit or an honour'],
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
