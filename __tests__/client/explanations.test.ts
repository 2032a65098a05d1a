// What the table says and adds up, without a browser.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { YAKU, formatAction, readRecord, resolveRules, viewOf, writeRecord } from 'bgio-riichi';
import { EfficiencyBot, Nop, playGame } from 'bgio-riichi/bots';
import { guideEn } from '../../client/guide/en';
import { YAKU_EXAMPLES, guideEntryFor } from '../../client/guide/examples';
import { guideJa } from '../../client/guide/ja';
import { en } from '../../client/locales/en';
import { toErrorInfo } from '../../client/locales/errors';
import { errorsJa } from '../../client/locales/errors-ja';
import { ja } from '../../client/locales/ja';
import { lazyEn, lazyJa } from '../../client/locales/lazy';
import { translateError } from '../../client/locales/text';
import { callsWithoutYaku } from '../../client/play/turn-warnings';
import { ledgerOf } from '../../client/results/ledger';
import { firstView, followEvent } from '../../game/engine/follow';
import { calculate } from '../../game/score/calculate';
import { parseHandLine } from '../../game/score/notation';
import { open, played } from '../support/records';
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

test.each([
  [
    'a North',
    { rules: { seats: 3 }, hands: ['p123456789s111z4', 'm19p19s9z12355667'], draws: 'z7z4' },
    (round) => round.play('riichi z7 drawn', 'north').answer({ 0: 'ron' }),
  ],
  [
    'an added kan',
    {
      hands: ['m46p678s567z555p22', 'm55p123s123z66777', 'm19p159s19z112234'],
      draws: 'z1z2m0z3z4p9m5',
    },
    (round) =>
      round
        .play('-', '-', '-')
        .answer({ 1: 'pon m5 m5' })
        .play('discard z6', '-', '-', 'riichi p9 drawn', 'addedKan m5')
        .answer({ 0: 'ron' }),
  ],
])('a riichi is paid for if %s is robbed right after it', (_, setup, play) => {
  const { table } = play(scenario(setup));
  const { before, lines } = ledgerOf(table);
  expect(before).toEqual(before.map(() => table.rules.startScore));
  expect(lines[0]).toEqual({
    name: 'deposit',
    changes: before.map((_, seat) => (seat ? 0 : -1000)),
  });
});

const EXAMPLES = Object.values(YAKU_EXAMPLES).flatMap((group) => Object.entries(group));

test.each(EXAMPLES.filter(([, line]) => line))(
  "the guide's hand for %s has that yaku",
  (id, line) => {
    const { score } = calculate(parseHandLine(line, RULES).win, RULES) as never as { score };
    expect(score.yaku.map((yaku) => guideEntryFor(yaku.id))).toContain(id);
  },
);

test('the guide covers every yaku, and every term that a text marks', () => {
  const taught = EXAMPLES.map(([id]) => id);
  expect(Object.keys(YAKU).filter((id) => !taught.includes(guideEntryFor(id as never)))).toEqual(
    [],
  );
  const marked = [
    ...JSON.stringify([en, ja, lazyEn, lazyJa, guideEn, guideJa]).matchAll(/\[([a-zA-Z]+)[|\]]/g),
  ];
  expect(marked.length).toBeGreaterThan(50);
  expect(marked.map(([, term]) => term).filter((term) => !(term in guideEn.terms))).toEqual([]);
});

const inJapanese = (error) => translateError(error, 'ja');

function causeOf(work) {
  try {
    work();
  } catch (error) {
    // As it would arrive from a worker.
    return JSON.parse(JSON.stringify(toErrorInfo(error)));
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
  expect(causes.filter((cause) => inJapanese(cause) === null)).toEqual([]);
  expect(inJapanese(causes[0])).toBe('4文字目: "x" は使えません。');
  const [redFives] = parseHandLine('m005p23488s124563', RULES).warnings;
  expect(inJapanese(redFives)).toBe('このルールでは m0 は1枚ですが、2枚あります。');
});

test('a translation uses only the parameters of its English message', () => {
  const catalogs = [
    'game/messages.ts',
    'records/messages.ts',
    'protocol/messages.ts',
    'client/locales/errors.ts',
  ]
    .map((path) => readFileSync(join(__dirname, '../..', path), 'utf8'))
    .join('\n');
  const paramsOf = (text) => text.match(/{{\w+}}/g) ?? [];
  const english = [...catalogs.matchAll(/^ {2}(\w+):\s+(['"`].*),$/gm)];
  expect(english.length).toBeGreaterThan(100);
  for (const [, code, message] of english) {
    const unknown = paramsOf(errorsJa[code]).filter((param) => !message.includes(param));
    expect({ code, unknown }).toEqual({ code, unknown: [] });
  }
});

test("a record's warnings and nested errors are translated by their codes", () => {
  const text = writeRecord(played({ length: 'east' }, 1));
  const { codedWarnings } = open(text.replace(/"fu":\d+/, '"fu":990'));
  expect(inJapanese(codedWarnings[0])).toMatch(
    /^E\d-\d: 符は計算では \d+ ですが、牌譜では 990 です。$/,
  );
  const later = causeOf(() => readRecord(text.replace('"version":1', '"version":99')));
  expect(inJapanese(later)).toBe('この牌譜は新しい版で保存されています。');
});

test('an error without a translation is left to the caller, and translated text is kept', () => {
  expect(inJapanese(toErrorInfo(new Error('the file is empty')))).toBeNull();
  expect(inJapanese({ message: 'x', code: 'constructor' })).toBeNull();
  expect(inJapanese({ message: '満席です', isTranslated: true })).toBe('満席です');
  expect(translateError({ message: 'as written', code: 'emptyFile' }, 'en')).toBe('as written');
});
