import { scenario } from '../../support/scenario';

/** The types of the events since the given number of them. */
const typesSince = (round, count) =>
  round.events
    .slice(count)
    .map(({ type }) => type)
    .join(' ');

/** Seat 1 has called pon on p5 and has just drawn the fourth. Seat 2 waits for p5 and p8. */
function beforeAddedKan({ hand = 'p55m147s147z12345', ...more } = {}) {
  const hands = ['', hand, 'p67m234567s234m99'];
  const round = scenario({ hands, draws: 'p0z666p5', ...more });
  return round.play('-').answer({ 1: 'pon p5 p5' }).play('discard z1', '-', '-', '-').answer();
}

test("a closed kan's indicator turns before the replacement draw, and counts for rinshan", () => {
  const round = scenario({
    hands: ['m1111p23456789s1'],
    draws: 'p1',
    replacements: 's1',
    indicators: 'z1m9',
  });
  round.play('closedKan m1');
  expect(typesSince(round, 2)).toBe('meld indicator draw');
  expect(round.play('tsumo').result.winners[0].score.yaku).toContainEqual({
    id: 'dora',
    han: 4,
    yakuman: 0,
  });
  expect(round.yaku()).toEqual(['rinshan', 'menzenTsumo', 'ittsu', 'dora']);
});

test.each([
  ['delayed', 'meld draw indicator discard'],
  ['immediate', 'meld indicator draw discard'],
])("an added kan's indicator, %s: %s", (openKanDora, order) => {
  const round = beforeAddedKan({ rules: { openKanDora } });
  const before = round.events.length;
  expect(typesSince(round.play('addedKan p5', '-'), before)).toBe(order);
});

test('an added kan keeps the red five and the source of its pon', () => {
  const [meld] = beforeAddedKan().play('addedKan p5').table.players[1].melds;
  expect(meld).toEqual({
    type: 'addedKan',
    tiles: [13, 13, 13, 35],
    called: 35,
    from: 0,
    added: 13,
  });
});

test('rinshan after an open kan does not get its indicator', () => {
  const round = scenario({ hands: ['', '', 'm111p123456789s1'], draws: 'm1', replacements: 's1' });
  round.play('-').answer({ 2: 'openKan m1' }).play('tsumo');
  expect(round.result.winners[0].hand.doraIndicators).toHaveLength(1);
  expect(round.result.reason).toBe('tsumo');
});

test('a second kan turns the indicator that the first still owes', () => {
  const round = beforeAddedKan({ hand: 'p55s9999z1234m147' });
  const before = round.events.length;
  round.play('addedKan p5', 'closedKan s9', '-');
  expect(typesSince(round, before)).toBe('meld draw meld indicator indicator draw discard');
});

test('an added kan can only be robbed or passed, and robbing it turns nothing', () => {
  const round = beforeAddedKan().play('addedKan p5');
  expect(round.legal(2)).toEqual(['ron', 'pass']);
  expect(round.answer({ 2: 'ron' }).yaku()).toContain('chankan');
  expect(round.table.doraIndicators).toHaveLength(1);
});

test('declining to rob a kan is furiten', () => {
  const round = beforeAddedKan({ replacements: 'p8' }).play('addedKan p5', '-');
  expect(round.refusal(2, 'ron')).toBe('furitenMissed');
});

test.each([
  [false, 'turn'],
  [true, 'callWindow'],
])('with kokushiRobsClosedKan %s, a closed kan leads to a %s', (kokushiRobsClosedKan, step) => {
  const hands = ['m1111', 'm99p19s19z1234567', 'm23p456789s234z55'];
  const round = scenario({ rules: { kokushiRobsClosedKan }, hands }).play('closedKan m1');
  expect(round.table.step).toBe(step);
  expect([round.legal(1), round.legal(2)]).toEqual(
    kokushiRobsClosedKan ? [['ron', 'pass'], ['pass']] : [[], []],
  );
});

test('a kan needs one live tile, and its replacement is rinshan without haitei', () => {
  const tiles = { hands: ['m1111p123456789'], replacements: 's1', lastDraws: 's1z1' };
  const round = scenario(tiles).skipUntil(1).play('closedKan m1');
  expect(round.table.tilesLeft).toBe(0);
  expect(round.play('tsumo').yaku()).not.toContain('haitei');
  expect(
    scenario({ hands: ['', 'm1111'] })
      .skipUntil(0)
      .refusal(1, 'closedKan m1'),
  ).toBe('wallEmpty');
});

describe('four kans', () => {
  const hands = ['m11112222', 'p11112222', 's234567m345678z7', 'z77'];
  const fourKans = (rules) =>
    scenario({ rules, hands, replacements: 'z1237' }).play(
      'closedKan m1',
      'closedKan m2',
      '-',
      'closedKan p1',
      'closedKan p2',
    );

  test('by two players allow only ron on the next discard, and then abort', () => {
    const round = fourKans({}).play('-');
    expect(round.refusal(3, 'pon z7 z7')).toBe('fourKans');
    expect(round.answer().result).toMatchObject({
      reason: 'fourKans',
      next: { dealer: 0, honba: 1 },
    });
    expect(round.table.doraIndicators).toHaveLength(5);
  });

  test('abort also when a ron is declined', () => {
    const ready = ['m11112222', 'p11112222', 's123456789m345z7'];
    const round = scenario({ hands: ready, replacements: 'z1237' });
    round.play('closedKan m1', 'closedKan m2', '-', 'closedKan p1', 'closedKan p2', '-');
    expect(round.legal(2)).toEqual(['ron', 'pass']);
    expect(round.answer().result.reason).toBe('fourKans');
  });

  test('do not abort where the rules say so', () => {
    expect(fourKans({ fourKansDraw: false }).play('-').answer().table.step).toBe('turn');
  });

  test('by one player do not abort the round, but nobody makes a fifth, not even in riichi', () => {
    const round = scenario({
      hands: ['m1111222233334', 'p111234567s789z5'],
      draws: 'z1 z2 z3 z3 m4 p1',
      replacements: 'm44z66',
    });
    round.play('-', 'riichi z2 drawn', '-', '-');
    round.play('closedKan m1', 'closedKan m2', 'closedKan m3', 'closedKan m4', '-').answer();
    expect([round.table.turn, round.refusal(1, 'closedKan p1')]).toEqual([1, 'fourKans']);
  });
});
