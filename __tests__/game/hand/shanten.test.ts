import {
  formatTile,
  formatTiles,
  isAgari,
  parseTiles,
  rankDiscards,
  shanten,
  shantenByForm,
  ukeire,
  waits,
} from 'bgio-riichi';
import fc from 'fast-check';
import { combineDistances, suitDistances } from '../../../game/hand/distances';
import { requiredSets, shantenOf } from '../../../game/hand/shanten';
import { findSpare } from '../../../game/hand/spare';
import { countTiles, emptyCounts } from '../../../game/tiles/counts';
import { without } from '../../../game/tiles/tile';
import { describeWithSharedData, sharedLines } from '../../support/shared';

describeWithSharedData('published shanten cases', () => {
  test('all match in each form', () => {
    const cases = sharedLines('hands/shanten.tsv').slice(1);
    const wrong = cases.filter((line) => {
      const [hand] = line.split('\t');
      const { regular, thirteenOrphans, sevenPairs } = shantenByForm(hand);
      const isLeast = shanten(hand) === Math.min(regular, thirteenOrphans, sevenPairs);
      return !isLeast || line !== [hand, regular, thirteenOrphans, sevenPairs].join('\t');
    });
    expect([cases.length, wrong]).toEqual([25941, []]);
  });
});

test.each([
  ['m123456789p1111', 1],
  ['z11112222333344', 2],
  ['m1111', 1],
])('no hand relies on a fifth copy: %s is %i', (hand, expected) => {
  expect(shanten(hand)).toBe(expected);
});

test('four of a kind are not two of seven pairs', () => {
  expect(shantenByForm('m1111p2288s3399z1').sevenPairs).toBe(2);
});

test('a hand with melds has only the regular form', () => {
  expect(shantenByForm('m19p19s19z1234')).toEqual({
    regular: 6,
    sevenPairs: Infinity,
    thirteenOrphans: Infinity,
  });
});

test.each([
  ['m1112345678999', 'm123456789'],
  ['m19p19s19z1234567', 'm19p19s19z1234567'],
  ['m19p19s19z1234566', 'z7'],
  ['m1133p2288s3399z1', 'z1'],
  ['m123456789p147s1', ''],
  ['p40z11', 'p36'],
  ['m2222345p123s789', 'm5'],
  ['m147p147s147z1234', ''],
])('%s waits for "%s"', (hand, expected) => {
  expect(formatTiles(waits(hand))).toBe(expected);
});

test('ukeire counts the copies that are not in the hand, or those that the caller says', () => {
  expect(ukeire('m123456p1189s78z1')).toMatchObject({ shanten: 1, total: 12 });
  expect(ukeire('m123456p1189s78z1', () => 1).total).toBe(3);
});

test('discards are ranked by shanten and then by ukeire', () => {
  const ranked = rankDiscards('m123445678p45677');
  expect(ranked.slice(0, 2).map(({ tile, total }) => [formatTile(tile), total])).toEqual([
    ['m1', 10],
    ['m4', 10],
  ]);
  expect(ranked.map((option) => option.shanten)).toEqual(
    ranked.map((option) => option.shanten).sort(),
  );
});

test('the useful tiles are exactly those that lower shanten', () => {
  // Tiles come from a narrow range as often as from the whole set, to get crowded suits.
  const hands = fc
    .constantFrom(36, 60, 136)
    .chain((range) =>
      fc
        .constantFrom(1, 4, 7, 10, 13)
        .chain((size) => fc.uniqueArray(fc.nat(range - 1), { minLength: size, maxLength: size })),
    );
  fc.assert(
    fc.property(hands, (ids) => {
      const hand = ids.map((id) => id >> 2);
      const lowering = [...Array(34).keys()].filter(
        (kind) =>
          hand.filter((tile) => tile === kind).length < 4 &&
          shanten([...hand, kind]) < shanten(hand),
      );
      expect(ukeire(hand).useful.map(({ kind }) => kind)).toEqual(lowering);
    }),
    { seed: 1, numRuns: 1000 },
  );
});

test('a complete hand less any one tile waits for it, and for all else that completes it', () => {
  const set = fc.tuple(fc.nat(33), fc.boolean()).map(([kind, isRun]) => {
    const hasRun = isRun && kind < 27 && kind % 9 < 7;
    return hasRun ? [kind, kind + 1, kind + 2] : [kind, kind, kind];
  });
  const copies = (tiles, kind) => tiles.filter((tile) => tile === kind).length;
  const hands = fc
    .tuple(fc.array(set, { maxLength: 4 }), fc.nat(33))
    .map(([sets, pair]) => [...sets.flat(), pair, pair])
    .filter((tiles) => tiles.every((kind) => copies(tiles, kind) <= 4));
  fc.assert(
    fc.property(hands, fc.nat(), (complete, place) => {
      const hand = complete.toSpliced(place % complete.length, 1);
      const completing = [...Array(34).keys()].filter(
        (kind) => copies(hand, kind) < 4 && isAgari([...hand, kind]),
      );
      expect(completing).toContain(complete[place % complete.length]);
      expect(waits(hand)).toEqual(completing);
    }),
    { seed: 1, numRuns: 1000 },
  );
});

test('every profile that 14 tiles can have fits the one-byte tables', () => {
  const found = new Map();
  const note = (needs) => found.set(`${needs.withoutPair} ${needs.withPair}`, needs);
  const visit = (rank, suit, size) => {
    if (rank === 7) note(suitDistances(suit, false));
    if (rank === 9) return note(suitDistances(suit, true));
    for (let held = 0; held <= 4 && size + held <= 14; held++) {
      visit(rank + 1, suit + held * 8 ** rank, size + held);
    }
  };
  visit(0, 0, 0);
  // A Map's iterator also meets what is added on the way.
  for (const first of found.values()) {
    for (const second of found.values()) note(combineDistances(first, second));
  }
  expect(found.size).toBe(180);
});

test.each([
  ['m123', 'a hand has 13 or 14 tiles, minus 3 for each meld, not 3'],
  ['m11111', 'more than four m1'],
  ['m55550', 'more than four m5'],
  ['m99999999', 'more than four m9'],
  [[1, 37], '37 is not a tile'],
  [[1.5, 2], '1.5 is not a tile'],
  [['3', 3], '"3" is not a tile'],
  [[3, -1], '-1 is not a tile'],
  [undefined, 'a hand is tiles or text'],
])('%j is refused', (hand, message) => {
  expect(() => shanten(hand)).toThrow(message);
});

test('agari needs no yaku, and waits need a hand before its draw', () => {
  expect([isAgari('m123z11'), isAgari(parseTiles('m124z11'))]).toEqual([true, false]);
  expect(() => waits('m123z11')).toThrow('must discard');
  expect(() => rankDiscards('m123z1')).toThrow('must draw');
});

test('each ranked discard has the ukeire of the hand that it leaves', () => {
  // Few kinds make fifth copies, seven pairs and thirteen orphans likely.
  const sets = ['m123456789p1234s6789z123', 'm123456789', 'm19p19s19z1234567', 'm45p5z123'];
  const hands = fc
    .tuple(fc.constantFrom(...sets.map(parseTiles)), fc.constantFrom(14, 14, 11, 8, 5, 2))
    .chain(([kinds, size]) =>
      fc.shuffledSubarray([...kinds, ...kinds, ...kinds, ...kinds], {
        minLength: size,
        maxLength: size,
      }),
    );
  const unseen = (kind) => kind % 5;
  const property = fc.property(hands, (hand) => {
    const ranked = rankDiscards(hand, unseen);
    expect(ranked).toHaveLength(new Set(hand).size);
    for (const { tile, ...draws } of ranked) {
      expect(draws).toEqual(ukeire(hand.toSpliced(hand.indexOf(tile), 1), unseen));
    }
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test.each([
  ['any tiles', 'm123456789p123456789s123456789z1234567'],
  ['one suit', 'm123456789'],
  ['scattered kinds, which make pairs', 'm147p258s3z1234'],
  ['mostly orphans', 'm159p19s19z1234567'],
])('among %s, the spare kinds are exactly those that can go', (_, kinds) => {
  const pool = parseTiles(kinds.repeat(4));
  const hands = fc
    .constantFrom(4, 5, 10, 11, 13, 14)
    .chain((size) => fc.shuffledSubarray(pool, { minLength: size, maxLength: size }));
  fc.assert(
    fc.property(hands, fc.integer({ min: -1, max: 1 }), (tiles, leeway) => {
      const sets = requiredSets(tiles.length);
      const most = shantenOf(countTiles(tiles), sets) + leeway;
      const canGo = (kind) => shantenOf(countTiles(without(tiles, [kind])), sets) <= most;
      const expected = countTiles([...new Set(tiles)].filter(canGo));
      expect(findSpare(countTiles(tiles), sets, most, emptyCounts())).toEqual(expected);
    }),
    { seed: 1, numRuns: 1500 },
  );
});
