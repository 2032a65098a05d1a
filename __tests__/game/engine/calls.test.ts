import { formatTile, formatTiles } from 'bgio-riichi';
import { scenario } from '../../support/scenario';

const meldsOf = (round, seat) =>
  round.table.players[seat].melds.map(({ tiles }) => formatTiles(tiles));

test('a chi uses exactly the two tiles that it names', () => {
  for (const [chi, meld] of [
    ['chi p2 p4', 'p234'],
    ['chi p5 p4', 'p345'],
  ]) {
    const round = scenario({ hands: ['', 'm234667p2224577'], draws: 'p3' }).play('-');
    expect(round.legal(1)).toEqual(['chi p4 p5', 'chi p2 p4', 'pass']);
    expect(meldsOf(round.answer({ 1: chi }), 1)).toEqual([meld]);
  }
});

test('a red five and a plain one are different actions, drawn or held', () => {
  const round = scenario({ hands: ['m0p05s123456789z1'], draws: 'm5' });
  expect(round.legal(0)).toEqual(
    expect.arrayContaining(['discard m0', 'discard m5 drawn', 'discard p0', 'discard p5']),
  );
  expect([round.refusal(0, 'discard m5'), round.refusal(0, 'discard m0 drawn')]).toEqual([
    'onlyDrawn',
    'notDrawn',
  ]);
  round.play('discard m5 drawn');
  expect(round.events.at(-1)).toEqual({
    type: 'discard',
    seat: 0,
    tile: 4,
    drawn: true,
    riichi: false,
  });
  expect(formatTiles(round.state.hands[0].tiles)).toBe('m0p50s123456789z1');
});

test('a pon may keep or use a red five', () => {
  const round = scenario({ hands: ['', '', 'p550m1479s1479z12'], draws: 'p5' }).play('-');
  expect(round.legal(2)).toEqual(['pon p5 p5', 'pon p5 p0', 'openKan p5', 'pass']);
});

test.each([['chi s8 s6'], ['chi s6 s8']])('after "%s" on s7, s9 may go but s7 may not', (chi) => {
  const round = scenario({ hands: ['', 's6789m147p147z123'], draws: 's7' })
    .play('-')
    .answer({ 1: chi });
  expect([round.refusal(1, 'discard s9'), round.refusal(1, 'discard s7')]).toEqual([
    null,
    'swapCall',
  ]);
});

test.each([
  [false, 'swapCall'],
  [true, null],
])('with swapCalling %s, the other end of the run is refused as %s', (swapCalling, refusal) => {
  const round = scenario({ rules: { swapCalling }, hands: ['', 's456m147p147z1234'], draws: 's3' });
  expect(round.play('-').answer({ 1: 'chi s4 s5' }).refusal(1, 'discard s6')).toBe(refusal);
});

test('a run at the end of a suit bars nothing in the next suit', () => {
  const round = scenario({ hands: ['', 'm89p147s147z12345'], draws: 'm7' }).play('-');
  expect(round.answer({ 1: 'chi m8 m9' }).refusal(1, 'discard p1')).toBeNull();
});

test('a call that would leave no legal discard is refused', () => {
  const round = scenario({ hands: ['z567s3', 'z556677m19p1s3456'], draws: 'z1111' });
  for (const [dragon, spare] of [
    ['z5', 'm1'],
    ['z6', 'm9'],
    ['z7', 'p1'],
  ]) {
    round
      .play(`discard ${dragon}`)
      .answer({ 1: `pon ${dragon} ${dragon}` })
      .play(`discard ${spare}`, '-', '-');
  }
  expect(round.play('discard s3').refusal(1, 'chi s4 s5')).toBe('noDiscardLeft');
});

test('only the next seat may chi, and a pon beats it whichever comes first', () => {
  const hands = ['', 'm45p147s147z12345', 'm33p258s258z12345', 'm12p369s369z12345'];
  const round = scenario({ hands, draws: 'm3' }).play('-');
  expect(round.refusal(3, 'chi m1 m2')).toBe('notFromLeft');
  round.answer({ 1: 'chi m4 m5', 2: 'pon m3 m3' });
  expect([meldsOf(round, 1), meldsOf(round, 2), round.table.turn]).toEqual([[], ['m333'], 2]);
  expect(round.table.players[0].river[0].called).toBe(true);
});

test('a ron beats a pon', () => {
  const hands = ['', 'm33p258s258z12345', '', 'm12p123456789s11'];
  const round = scenario({ hands, draws: 'm3' }).play('-').answer({ 1: 'pon m3 m3', 3: 'ron' });
  expect([round.result.winners[0].seat, meldsOf(round, 1)]).toEqual([3, []]);
});

test('a caller must discard before a kan or a win', () => {
  const round = scenario({ hands: ['', 'm33p1111s258z1234'], draws: 'm3' }).play('-');
  expect(round.answer({ 1: 'pon m3 m3' }).refusal(1, 'closedKan p1')).toBe('justCalled');
});

test('the last discard can be won on but not called', () => {
  const hands = ['', '', 'm33p258s258z12345', 'm12p123567789z77'];
  const round = scenario({ hands, lastDraws: 'm3', buried: 'm3' }).skipUntil(0).play('-');
  expect(round.table.discards).toBe(70);
  expect(formatTile(round.table.offer.tile)).toBe('m3');
  expect(round.refusal(2, 'pon m3 m3')).toBe('wallEmpty');
  expect(round.answer({ 3: 'ron' }).yaku()).toContain('houtei');
});
