import { scenario } from '../../support/scenario';

const sanma = (tiles) => scenario({ rules: 'tenhou-sanma', indicators: 'z6', ...tiles });

/** Waits for z4 with ittsu. */
const ON_NORTH = 'p123456789s123z4';

test('a round has 55 draws, and noten payments total 2,000', () => {
  const round = sanma({
    hands: ['p123456789s1235', 'm19p147s147z12567', 'm19p258s258z12567'],
  }).exhaust();
  expect([round.table.discards, round.result.deltas]).toEqual([55, [2000, -1000, -1000]]);
});

test('there is no chi', () => {
  expect(
    sanma({ hands: ['', 'p12'], draws: 'p3' })
      .play('-')
      .refusal(1, 'chi p1 p2'),
  ).toBe('notInRules');
});

test("a North is a dora, brings a replacement that can be rinshan, and the absent seat's share is lost", () => {
  const round = sanma({
    hands: ['', 'p123456789s1235'],
    draws: 'z1z4',
    replacements: 's5',
    start: { honba: 1 },
  });
  expect(round.play('-', 'north', 'tsumo').yaku()).toEqual([
    'rinshan',
    'menzenTsumo',
    'ittsu',
    'dora',
  ]);
  expect(round.result.deltas).toEqual([-4100, 6200, -2100]);
});

test('a North can be won on, without chankan, but not called', () => {
  const round = sanma({ hands: ['', ON_NORTH, 'z44'], draws: 'z4' }).play('north');
  expect(round.legal(2)).toEqual(['pass']);
  expect(round.answer({ 1: 'ron' }).yaku()).toEqual(['ittsu']);
});

test('a North ends ippatsu, and in riichi only a drawn one is set aside', () => {
  const round = sanma({ hands: ['p123456789s12z44', ''], draws: 'z1z4z2z3', replacements: 'z2' });
  round.play('riichi z1 drawn', 'north', '-', '-').answer();
  expect([round.table.players[0].ippatsu, round.refusal(0, 'north')]).toEqual([false, 'inRiichi']);
});

test('a North cannot follow a pon, and four players have none', () => {
  const round = sanma({ hands: ['', 'z554'], draws: 'z5' })
    .play('-')
    .answer({ 1: 'pon z5 z5' });
  expect(round.refusal(1, 'north')).toBe('justCalled');
  expect(scenario({ draws: 'z4' }).refusal(0, 'north')).toBe('notInRules');
});

test('riichi needs three live tiles', () => {
  const at = (left, seat) => {
    const hands = Object.assign(['', '', ''], { [seat]: ON_NORTH });
    return sanma({ hands, lastDraws: 'z7711' }).skipUntil(left).refusal(seat, 'riichi z7 drawn');
  };
  expect([at(3, 0), at(2, 1)]).toEqual([null, 'tooLateForRiichi']);
});

test('three equal winds do not abort', () => {
  expect(sanma({ draws: 'z1111' }).play('-', '-', '-', '-').answer().result).toBeNull();
});

test("a liable player does not pay the absent seat's share", () => {
  const round = sanma({
    hands: ['z567', 'z556677p123s1239'],
    draws: 'z1112223s9',
    indicators: 'm1',
  });
  for (const [dragon, spare] of [
    ['z5', 'p1'],
    ['z6', 'p2'],
    ['z7', 'p3'],
  ]) {
    round
      .play(`discard ${dragon}`)
      .answer({ 1: `pon ${dragon} ${dragon}` })
      .play(`discard ${spare}`, '-');
  }
  expect(round.play('-', 'tsumo').result.deltas).toEqual([-24000, 24000, 0]);
});
