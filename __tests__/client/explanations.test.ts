// What the table says and adds up, without a browser.
import { calculate } from '../../game/score/calculate';
import { parseHandLine } from '../../game/score/notation';
import { YAKU, formatAction, readRecord, resolveRules, viewOf } from 'bgio-riichi';
import { EfficiencyBot, Nop, playGame } from 'bgio-riichi/bots';
import { firstView, followEvent } from '../../game/engine/follow';
import { guideEn } from '../../client/guide/en';
import { YAKU_EXAMPLES, taughtAs } from '../../client/guide/examples';
import { guideJa } from '../../client/guide/ja';
import { causeInJapanese } from '../../client/locales/causes';
import { en } from '../../client/locales/en';
import { ja } from '../../client/locales/ja';
import { callsWithoutYaku } from '../../client/play/turn-warnings';
import { ledgerOf } from '../../client/results/ledger';
import { scenario } from '../support/scenario';

const RULES = resolveRules();

test.each([
  ['m12379p456s11789', 'm8', ['chi m7 m9']],
  ['m12399p456s78z345', 'm9', ['pon m9 m9']],
  // A pair of dragons, all simples, a straight, a flush and a dragon's own pon.
  ['m12379p456s78z555', 'm8', []],
  ['m12379p456s78z557', 'm8', []],
  ['m23467p456s2269z1', 'm8', []],
  ['m1234579p24s1178', 'm8', []],
  ['m1133579z3344p1s9', 'm8', []],
  ['m147p258s369z3477', 'z7', []],
])('with %s, the calls on %s that leave no yaku are %j', (hand, draws, expected) => {
  const round = scenario({ hands: ['m26p19s245z111226', hand], draws }).play('-');
  expect(round.legal(1).length).toBeGreaterThan(1);
  expect(callsWithoutYaku(viewOf(round.state, 1)).map(formatAction)).toEqual(expected);
});

test.each([4, 3])('among %i, every result adds up from the scores at its deal', async (seats) => {
  const rules = resolveRules({ seats, length: 'east' });
  const names = new Set();
  let view = firstView(rules, null);
  let start;
  const listener = (event) => {
    view = followEvent(view, event);
    if (event.type === 'deal') start = event.start;
    if (event.type !== 'result') return;
    const { before, lines } = ledgerOf(view.table);
    const line = (wanted) => lines.find(({ name }) => name === wanted)?.changes ?? [0];
    const sum = (numbers) => numbers.reduce((a, b) => a + b);
    expect(before).toEqual(start.scores);
    expect(
      before.map((score, seat) => sum([score, ...lines.map(({ changes }) => changes[seat])])),
    ).toEqual(event.result.scores);
    if (event.result.winners.length > 0) {
      expect(Math.max(...line('honba'))).toBe(100 * (seats - 1) * start.honba);
      expect(sum(line('sticks'))).toBe(1000 * start.sticks - sum(line('deposit')));
    }
    for (const { name } of lines) names.add(name);
  };
  for (let seed = 0; seed < 12; seed++) {
    // Where few try to win, rounds end in a draw.
    const bots = Array(seats)
      .fill(EfficiencyBot)
      .fill(Nop, seed % 2 === 0 ? seats : 1);
    await playGame({ rules, seed, bots, listener });
  }
  expect([...names]).toEqual(
    expect.arrayContaining(['deposit', 'hand', 'honba', 'sticks', 'tenpai']),
  );
});

const EXAMPLES = Object.values(YAKU_EXAMPLES).flatMap((group) => Object.entries(group));

test.each(EXAMPLES.filter(([, line]) => line))(
  "the guide's hand for %s has that yaku",
  (id, line) => {
    const { score } = calculate(parseHandLine(line, RULES).win, RULES) as never as { score };
    expect(score.yaku.map((yaku) => taughtAs(yaku.id))).toContain(id);
  },
);

test('the guide covers every yaku, and every term that a text marks', () => {
  const taught = EXAMPLES.map(([id]) => id);
  expect(Object.keys(YAKU).filter((id) => !taught.includes(taughtAs(id as never)))).toEqual([]);
  const marked = [...JSON.stringify([en, ja, guideEn, guideJa]).matchAll(/\[([a-zA-Z]+)[|\]]/g)];
  expect(marked.length).toBeGreaterThan(50);
  expect(marked.map(([, term]) => term).filter((term) => !(term in guideEn.terms))).toEqual([]);
});

function causeOf(work) {
  try {
    work();
  } catch (error) {
    return error.message;
  }
  throw new Error(`${work} did not fail`);
}

test('what a player can mistype is explained in Japanese', () => {
  const HAND = 'm123p23488s124563';
  const causes = [
    ...[
      'm12x',
      '4rm',
      `${HAND}+ / EE / tenhou`,
      `${HAND}+ / ES / renhou`,
      '123',
      'z8',
      'm',
      '+m1',
      'm11111p234567s123',
      'm1+23p23488s124563',
      `${HAND}m9`,
      'm123p23488s123,s135',
    ]
      .concat(
        [
          'XY',
          'EE,m123456',
          'EE,m1,m2,m3',
          'EE / lucky',
          'EE / ippatsu',
          'EE / rinshan',
          'EE / houtei',
          'ES / tenhou',
          'EE / / 30',
        ].map((rest) => `${HAND} / ${rest}`),
      )
      .map((line) => causeOf(() => parseHandLine(line, RULES))),
    ...['', 'hello', '<html></html>', 'https://tenhou.net/0/?log=1', 'x'.repeat(5e6)].map((text) =>
      causeOf(() => readRecord(text)),
    ),
    ...['SQLite format 3', 'Rar!', '{"handRecord":[]}', 'https://example.com/?paipu=1'].map(
      (text) => causeOf(() => readRecord(Buffer.from(text))),
    ),
    causeOf(() => resolveRules({ uma: [30, 10, -10, -20] })),
  ];
  expect(causes.filter((cause) => causeInJapanese(cause) === null)).toEqual([]);
  expect(causeInJapanese(causes[0])).toBe('4文字目: "x" は使えません。');
  const [redFives] = parseHandLine('m005p23488s124563', RULES).warnings;
  expect(causeInJapanese(redFives)).toBe('このルールでは m0 は1枚ですが、2枚あります。');
});
