import { YAKU, parseTiles, resolveRules, scoreHand } from 'bgio-riichi';
import { describeWithSharedData, sharedLines } from '../../support/shared';

const score = (line, rules = {}) => scoreHand(line, resolveRules(rules));
const yakuOf = (line, rules) =>
  score(line, rules).yaku.map(({ id, han }) => (han ? `${id} ${han}` : id));

describeWithSharedData('published scores', () => {
  test('all match in fu, han, points and yaku', () => {
    const cases = sharedLines('hands/scores.jsonl').map((line) => JSON.parse(line));
    const wrong = cases.filter((expected) => {
      const ours = scoreHand(expected.hand);
      const names = ours.yaku.map(({ id }) => YAKU[id].japanese);
      const differs = ['fu', 'han', 'yakuman', 'points'].some(
        (field) => ours[field] !== expected[field],
      );
      return differs || names.sort().join() !== expected.yaku.sort().join();
    });
    expect([cases.length, wrong]).toEqual([6997, []]);
  });
});

const YAKU_CASES = [
  ['m123p456s789z22m45 6+ / ES / 立直,一発', 'riichi 1, ippatsu 1'],
  ['m123p456s789z33m456 / ES / 両立直', 'doubleRiichi 2, menzenTsumo 1, pinfu 1'],
  ['m123p456z22m456+,s7+89 / ES / 槍槓', 'chankan 1'],
  ['m123p456z22m456,s7+777 / ES / 嶺上開花', 'rinshan 1'],
  ['m123p456z22m456,s7+89 / ES / 海底摸月', 'haitei 1'],
  ['m123p456z22m456+,s7+89 / ES / 河底撈魚', 'houtei 1'],
  ['m223344p456s66354+ / ES', 'iipeikou 1, tanyao 1'],
  ['m123p45688,z1+11,z5+55 / EE', 'roundEast 1, seatEast 1, haku 1'],
  ['m123p45688,z2+22,z6+66 / SS', 'roundSouth 1, seatSouth 1, hatsu 1'],
  ['m123p45688,z3+33,z7+77 / WW', 'roundWest 1, seatWest 1, chun 1'],
  ['m123p456s11188,z4+44 / NN', 'roundNorth 1, seatNorth 1'],
  ['m1199p1199s11z1122+ / ES', 'chiitoitsu 2, honroutou 2'],
  ['m123789p123s999z33+ / ES', 'chanta 2'],
  ['m456789p111z33,m1+23 / ES', 'ittsu 1'],
  ['m123p123s123999m99+ / ES', 'sanshoku 2, junchan 3'],
  ['m222p222s345z33,s2+22 / ES', 'sanshokuDoukou 2'],
  ['m123z33,p2222,s3333,m9+999 / ES', 'sankantsu 2'],
  ['m222p333s444z33m999+ / ES', 'sanankou 2, toitoi 2'],
  ['m123456z55566677+ / ES', 'shousangen 2, haku 1, hatsu 1, honitsu 3'],
  ['m2334455667799m2+ / ES', 'pinfu 1, ryanpeikou 3, chinitsu 6'],
  ['m123p406s789z22m406+ / ES,m3,p3 / 立直', 'riichi 1, dora 1, akaDora 2, uraDora 1'],
  ['m123p456s789z22m456 / EE / 天和', 'tenhou'],
  ['m123p456s789z22m456 / ES / 地和', 'chiihou'],
  ['m12399z555666777+ / ES', 'daisangen'],
  ['m222p333s444z33m999 / ES', 'suuankou'],
  ['m222p333s444m999z33+ / ES', 'suuankouTanki'],
  ['z11223344556677+ / ES', 'tsuuiisou'],
  ['s223344666z66s888+ / ES', 'ryuuiisou'],
  ['m111999p111s99,s1+11 / ES', 'chinroutou'],
  ['m11122345678999+ / ES', 'chuuren'],
  ['m1112345678999m0+ / ES', 'junseiChuuren'],
  ['m119p19s19z1234567+ / ES', 'kokushi'],
  ['m19p19s19z1234567m1+ / ES', 'kokushi13'],
  ['m55z111222333444+ / ES', 'daisuushii'],
  ['m123z11122233344+ / ES', 'shousuushii'],
  ['m55,p2222,s3333,m9+999,z1+111 / ES', 'suukantsu'],
];

test.each(YAKU_CASES)('%s has %s', (line, expected) => {
  expect(yakuOf(line).join(', ')).toBe(expected);
});

test('those cases cover every yaku', () => {
  const covered = YAKU_CASES.flatMap(([, yaku]) =>
    yaku.split(', ').map((entry) => entry.split(' ')[0]),
  );
  // No default rules have renhou, which club-rules.test.ts covers.
  expect(new Set([...covered, 'renhou'])).toEqual(new Set(Object.keys(YAKU)));
});

test.each([
  ['a triplet completed by ron is open', 'm22p789s11789z555m2+ / SS,m8', 40, 1, 1300],
  ['four identical runs are ryanpeikou', 'm22233334444p22m2 / ES,s5', 20, 6, 12000],
  ['pinfu by tsumo', 'm123p456s789z33m456 / ES', 20, 2, 1500],
  ['an open hand without fu', 'm234p456s22345+,s6+78 / ES', 30, 1, 1000],
  ['rinshan keeps the fu of a tsumo', 'm123p456s22,s7+777,m9999 / ES / 嶺上開花', 70, 1, 2400],
  ['4 han 30 fu is not rounded up', 'm234p456s22345m567+ / ES,m1,z1 / 立直', 30, 4, 7700],
  ['the best reading counts', 'm111222333p456s11 / ES', 40, 3, 5200],
  ['13 han is yakuman', 'm22334455667788 / ES,m1', 20, 14, 32000],
])('%s', (_, line, fu, han, points) => {
  expect(score(line)).toMatchObject({ fu, han, points, yakuman: 0 });
});

test('fu come with their breakdown', () => {
  const { fuParts, fu, shape } = score('m123z11p111s132+,z5555 / EE');
  expect(fuParts.map((part) => `${part.reason} ${part.fu}`)).toEqual([
    'base 20',
    'closedRon 10',
    'set 8',
    'set 32',
    'pair 4',
    'wait 2',
  ]);
  expect([fu, shape.wait]).toEqual([80, 'middle']);
});

test('a tsumo is split between the dealer and the others', () => {
  expect(score('m123p456s789z33m456 / ES').payment).toEqual({
    fromDiscarder: 0,
    fromDealer: 700,
    fromEachNonDealer: 400,
    total: 1500,
  });
});

test.each([
  [{}, 'm222p333s444m999z33+ / ES', 32000],
  [{ doubleYakuman: true }, 'm222p333s444m999z33+ / ES', 64000],
  [{}, 'z11122233344455+ / ES', 96000],
  [{ roundUpMangan: true }, 'm234p456s22345m567+ / ES,m1,z1 / 立直', 8000],
  [{ countedYakuman: false }, 'm22334455667788 / ES,m1', 24000],
  [{}, 'm111p456z11s123789 / EE', 2100],
  [{ doubleWindFu: 2 }, 'm111p456s123789z11+ / EE / 立直', 2400],
  [{ doubleWindFu: 2 }, 'm111p456z11s123789+ / EE / 立直', 2000],
  [{ doubleWindFu: 4 }, 'm111p456z11s123789+ / EE / 立直', 2400],
  [{ openTanyao: false }, 'm234p456s22345+,s6+78 / ES', undefined],
  [{ seats: 3 }, 'p123456s789z33s234,z4,z4 / ES,z3', 9000],
])('under %j, %s pays %s', (rules, line, points) => {
  expect(score(line, rules)?.points).toBe(points);
});

test('dora alone, or an incomplete hand, score nothing', () => {
  expect(score('m123p406z22m456+,s7+89 / ES,m1')).toBeNull();
  expect(score('m123p456s789z22m457 / ES / 立直')).toBeNull();
});

test('a hand may be given as data', () => {
  const win = {
    tiles: parseTiles('m123p456z22m456'),
    melds: [{ type: 'pon', tiles: parseTiles('z777') }],
  };
  expect(scoreHand({ ...win, tsumo: false, seatWind: 2 }).points).toBe(1000);
  expect(() => scoreHand({ ...win, riichi: 'single' })).toThrow('riichi needs a closed hand');
  expect(() => scoreHand({ ...win, riichi: true })).toThrow('riichi is one of');
  expect(() => scoreHand({ ...win, melds: [] })).toThrow('14 tiles');
  expect(() => scoreHand({ ...win, melds: [{ type: 'chi', tiles: parseTiles('z567') }] })).toThrow(
    'not a sorted chi',
  );
  expect(() => scoreHand({ ...win, melds: [{ type: 'pon', tiles: parseTiles('z222') }] })).toThrow(
    'more than four z2',
  );
  for (const place of win.tiles.keys()) {
    const tiles = win.tiles.with(place, 37);
    expect(() => scoreHand({ ...win, tiles })).toThrow('37 is not a tile');
    const asText = win.tiles.with(place, String(win.tiles[place]));
    expect(() => scoreHand({ ...win, tiles: asText })).toThrow('" is not a tile');
    const fraction = { ...win, tiles: win.tiles.with(place, 1.5) };
    expect(() => scoreHand(fraction, resolveRules('tenhou-sanma'))).toThrow('1.5 is not a tile');
  }
  expect(() => scoreHand(win, { doubleYakuman: true })).toThrow('resolveRules');
});
