import { furiten, viewOf } from 'bgio-riichi';
import { scenario } from '../../support/scenario';

/** Waits for s1 and s4, with pinfu. */
const READY = 'm123p456789s23z33';

describe('riichi', () => {
  test('takes only discards that leave the hand tenpai', () => {
    const round = scenario({ hands: ['m123p456s1123789'], draws: 'z1' });
    expect([round.refusal(0, 'riichi z1 drawn'), round.refusal(0, 'riichi p5')]).toEqual([
      null,
      'notTenpai',
    ]);
  });

  test.each([
    [900, {}, 'noDeposit'],
    [1000, {}, null],
    [900, { riichiNeedsPoints: false }, null],
  ])('with %i points under %j is refused as %s', (points, rules, refusal) => {
    const round = scenario({
      rules,
      hands: [READY],
      draws: 'z1',
      start: { scores: [points, 0, 0, 0] },
    });
    expect(round.refusal(0, 'riichi z1 drawn')).toBe(refusal);
  });

  test.each([
    [4, 1, {}, null],
    [3, 2, {}, 'tooLateForRiichi'],
    [3, 2, { riichiNeedsDraw: false }, null],
  ])('with %i tiles left for seat %i under %j is refused as %s', (left, seat, rules, refusal) => {
    const hands = Object.assign(['', '', ''], { [seat]: READY });
    const round = scenario({ rules, hands, lastDraws: 'z77111' }).skipUntil(left);
    expect(round.refusal(seat, 'riichi z7 drawn')).toBe(refusal);
  });

  test('needs a closed hand', () => {
    const round = scenario({ hands: ['', 'm123p456789s23z55'], draws: 'z5z111z2' });
    round.play('-').answer({ 1: 'pon z5 z5' }).play('discard s2', '-', '-', '-').answer();
    expect(round.refusal(1, 'riichi z2 drawn')).toBe('openHand');
  });

  test('is not for a hand that waits only on a fifth copy', () => {
    expect(
      scenario({ hands: ['m123456789p1111'], draws: 'z1' }).refusal(0, 'riichi z1 drawn'),
    ).toBe('notTenpai');
  });

  test('pays its deposit once the tile has passed, and not if it is won on', () => {
    const declare = () => scenario({ hands: [READY], draws: 'z7' }).play('riichi z7 drawn');
    expect(declare().table.sticks).toBe(0);
    expect(declare().answer().table).toMatchObject({
      sticks: 1,
      players: [{ score: 24000 }, {}, {}, {}],
    });
    const won = scenario({ hands: [READY, 'm123456789s567z7'], draws: 'z7', indicators: 'z1' });
    expect(won.play('riichi z7 drawn').answer({ 1: 'ron' }).result.scores).toEqual([
      22400, 27600, 25000, 25000,
    ]);
  });

  test('fixes the hand', () => {
    const round = scenario({ hands: [READY], draws: 'z7z3z11z2' }).play('riichi z7 drawn', '-');
    expect(round.refusal(0, 'pon z3 z3')).toBe('inRiichi');
    expect(round.play('-', '-').answer().legal(0)).toEqual(['discard z2 drawn']);
  });

  test('double riichi with a red five, an ura and one honba is 8,300', () => {
    const tiles = {
      hands: ['', 'm123p406789s13z33'],
      draws: 'z7z7z1z1z1z6s2',
      indicators: 'z5',
      ura: 'm1',
    };
    const round = scenario({ ...tiles, start: { honba: 1 } }).play(
      '-',
      'riichi z7 drawn',
      '-',
      '-',
      '-',
      '-',
      '-',
    );
    expect(round.answer({ 1: 'ron' }).yaku()).toEqual(['doubleRiichi', 'akaDora', 'uraDora']);
    expect(round.result.deltas).toEqual([0, 9300, -8300, 0]);
  });

  test.each([
    ['m111p456789s23z33', 'm1', 'waits', null],
    ['m1112p456789z333', 'm1', 'waits', 'kanChangesHand'],
    ['m111222333p45z33', 'm1', 'waits', null],
    ['m111222333p45z33', 'm1', 'shape', 'kanChangesHand'],
    ['m111123p456789z3', 'm4', 'waits', 'inRiichi'],
  ])(
    'with %s, drawing %s, a kan that keeps the %s is refused as %s',
    (hand, draw, riichiKanKeeps, refusal) => {
      const round = scenario({ rules: { riichiKanKeeps }, hands: [hand], draws: `z7z112${draw}` });
      expect(round.play('riichi z7 drawn', '-', '-', '-').answer().refusal(0, 'closedKan m1')).toBe(
        refusal,
      );
    },
  );
});

describe('ippatsu', () => {
  const declared = (hands, draws) =>
    scenario({ hands: [READY, ...hands], draws: `z7${draws}` }).play('riichi z7 drawn');

  test('lasts through the next draw', () => {
    expect(declared([], 'z112s1').play('-', '-', '-', 'tsumo').yaku()).toContain('ippatsu');
  });

  test('ends with the next discard', () => {
    expect(
      declared([], 'z1122s1').play('-', '-', '-', '-', '-').answer({ 0: 'ron' }).yaku(),
    ).not.toContain('ippatsu');
  });

  test('ends with any call or closed kan', () => {
    const called = declared(['z77s1'], '').answer({ 1: 'pon z7 z7' }).play('discard s1');
    const kan = declared(['m9999s1'], '').play('closedKan m9', 'discard s1');
    for (const round of [called, kan]) {
      expect(round.answer({ 0: 'ron' }).yaku()).not.toContain('ippatsu');
    }
  });

  test('survives into the robbing of a kan', () => {
    const robbed = scenario({ hands: ['s4', 's44z5', READY], draws: 'z1z7z2z2s4' });
    robbed
      .play('discard s4')
      .answer({ 1: 'pon s4 s4' })
      .play('discard z5', 'riichi z7 drawn', '-', '-', 'addedKan s4');
    expect(robbed.answer({ 2: 'ron' }).yaku().slice(0, 3)).toEqual([
      'riichi',
      'ippatsu',
      'chankan',
    ]);
  });
});

describe('furiten', () => {
  test('covers every wait once one is in the own river, but not tsumo', () => {
    const round = scenario({ hands: ['', READY], draws: 'z1s1s4z1z2s4' }).play('-', '-', '-');
    expect([round.refusal(1, 'ron'), furiten(viewOf(round.state, 1))]).toEqual([
      'furitenDiscard',
      'discard',
    ]);
    expect(round.play('-', '-').answer().legal(1)).toContain('tsumo');
  });

  test('from a passed tile lasts until the own next discard', () => {
    const round = scenario({ hands: ['', READY], draws: 'z1z1s1s4z2z2s4' }).play('-', '-', '-');
    expect(round.refusal(1, 'ron')).toBeNull();
    expect(round.play('-').refusal(1, 'ron')).toBe('furitenMissed');
    expect(round.play('-', '-', '-').refusal(1, 'ron')).toBeNull();
  });

  test('follows from a passed tile that had no yaku', () => {
    const round = scenario({ hands: ['', 'm222p456678s2388'], draws: 'z1z1s1s4' }).play(
      '-',
      '-',
      '-',
    );
    expect(round.refusal(1, 'ron')).toBe('noYaku');
    expect(round.play('-').refusal(1, 'ron')).toBe('furitenMissed');
  });

  test('in riichi lasts for the round', () => {
    const round = scenario({ hands: ['', READY], draws: 'z1z7s1z2z2z1s4' });
    round.play('-', 'riichi z7 drawn', '-', '-', '-', '-', '-');
    expect(round.refusal(1, 'ron')).toBe('furitenRiichi');
  });

  test('does not forbid riichi, and a miss before the riichi is forgiven', () => {
    expect(scenario({ hands: [READY], draws: 's1' }).refusal(0, 'riichi s1 drawn')).toBeNull();
    const round = scenario({ hands: ['', READY], draws: 's1z7s4' }).play(
      '-',
      'riichi z7 drawn',
      '-',
    );
    expect(round.refusal(1, 'ron')).toBeNull();
  });
});

test('a win on the first draw is a yakuman, unless a call came before', () => {
  expect(
    scenario({ hands: [READY], draws: 's1' })
      .play('tsumo')
      .yaku(),
  ).toEqual(['tenhou']);
  expect(
    scenario({ hands: ['', READY], draws: 'z1s1' })
      .play('-', 'tsumo')
      .yaku(),
  ).toEqual(['chiihou']);
  const round = scenario({ hands: ['', 'z115', READY], draws: 'z1s1' })
    .play('-')
    .answer({ 1: 'pon z1 z1' });
  expect(round.play('discard z5', 'tsumo').yaku()).toContain('menzenTsumo');
});
