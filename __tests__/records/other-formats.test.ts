import { readRecord, writeRecord } from 'bgio-riichi';
import { mjlogOf } from '../support/mjlog';
import { mahjongServerOf, majsoulOf } from '../support/other-formats';
import { eventsOf, fuzz, load, open, played } from '../support/records';

const json = (value) => JSON.stringify(value);
const SOUL = played({ preset: 'majsoul', length: 'east' }, 3);
const GAME = played({ length: 'east' }, 3);

function expectSame(text, game) {
  const again = load(text);
  expect([eventsOf(again), again.outcome]).toEqual([eventsOf(game), game.outcome]);
  return again;
}

describe("Mahjong Soul's own JSON", () => {
  const { head, actions } = majsoulOf(SOUL);

  test.each(['majsoul', 'majsoul-sanma'])('self-play under %s reads back the same', (preset) => {
    for (const seed of [1, 2, 3, 4, 5, 6]) {
      const game = played({ preset, length: 'east' }, seed);
      const { rules, players } = game;
      expect(expectSame(json(majsoulOf(game)), game)).toMatchObject({
        rules,
        players,
        warnings: [],
      });
    }
  });

  const prefixed = actions.map(({ name, data }) => ({ name: `.lq.${name}`, data }));
  const wrapped = prefixed.flatMap((result) => [
    { passed: 1, type: 2 },
    { passed: 2, type: 1, result },
  ]);
  const inCamelCase = (text) => text.replace(/_(\w)/g, (_, letter) => letter.toUpperCase());

  test.each([
    [
      'as records',
      json({ head, data: { name: '.lq.GameDetailRecords', data: { records: prefixed } } }),
    ],
    [
      'among other input',
      json({ head, data: { name: '.lq.GameDetailRecords', data: { actions: wrapped } } }),
    ],
    ['in camel case', inCamelCase(json({ head, data: actions }))],
    [
      'without defaults',
      JSON.stringify({ head, actions }, (key, value) =>
        /^\D/.test(key) && !value ? undefined : value,
      ),
    ],
    ['as a bare list', json(actions)],
    ['a line each', actions.map(json).join('\n')],
    ['by round, with short names', json({ rounds: [actions] }).replaceAll('"Record', '"')],
  ])('its actions may come %s', (_, text) => {
    expectSame(text, SOUL);
  });

  test("a friendly room's settings are stated rules", () => {
    const rules = {
      startScore: 30000,
      returnScore: 30000,
      uma: [30, 10, -10, -30],
      redFives: [1, 2, 1],
      roundUpMangan: true,
    };
    const game = played({ preset: 'majsoul', length: 'east', ...rules }, 1);
    const detail_rule = {
      init_point: 30000,
      dora_count: 4,
      shunweima_2: 10,
      shunweima_3: -10,
      shunweima_4: -30,
      have_qieshangmanguan: true,
      have_yifa: false,
    };
    const text = json(majsoulOf(game, { category: 1, mode: { mode: 1, detail_rule } }));
    expect(expectSame(text, game)).toMatchObject({ rules, warnings: [] });
    expect(() => load(text.replace('"shunweima_4":-30', '"shunweima_4":-20'))).toThrow(
      'uma=30,10,-10,-30 would explain',
    );
  });

  test.each([
    [/"fu":(\d+)/, '"fu":1$1', 'the fu of'],
    [/"fans":\[\{"id":\d+/, '"fans":[{"id":29', 'the yaku of'],
    [/"delta_scores":\[(-?)/, '"delta_scores":[$11', 'the payments are'],
    [/"total_point":(-?)/, '"total_point":$11', 'the final results'],
    ['"RecordDealTile"', '"RecordChangeTile"', 'the action "ChangeTile" is not of ordinary riichi'],
    ['"mode":1', '"mode":1,"detail_rule":{"dora3_mode":1}', 'special mode dora3_mode'],
    [/"tile":"\d/, '"tile":"x', 'action 2, at tile: "x'],
  ])('%s changed is rejected', (pattern, replacement, message) => {
    expect(() => load(json({ head, actions }).replace(pattern, replacement))).toThrow(message);
  });

  test('cut short, it is read up to the cut', () => {
    const text = json({ head, data: { data: { actions: wrapped } } });
    const cut = load(text.slice(0, text.length / 2));
    expect([cut.warnings, eventsOf(cut)[0]]).toEqual([
      ['the record is cut short'],
      eventsOf(SOUL)[0],
    ]);
  });

  test('fuzzed, it gives only clear errors', () => {
    const short = majsoulOf({ ...SOUL, rounds: SOUL.rounds.slice(0, 1) }, { category: 1 });
    expect(fuzz(json(short), 120)).toEqual(['InputError', 'RecordMismatch']);
  });
});

describe("mahjong_server's files", () => {
  test('-w: self-play reads back the same', () => {
    for (const seed of [1, 2, 3]) {
      const game = played({ length: 'east' }, seed);
      expectSame(mahjongServerOf(game).map(json).join('\n'), game);
    }
  });

  test('-w: fuzzed, it gives only clear errors', () => {
    expect(fuzz(json(mahjongServerOf(GAME)[0]), 120)).toEqual(['InputError', 'RecordMismatch']);
  });

  test('-w-tenhou: no filler by an open kan, one word for all draws, and a fixed label', () => {
    const game = played({ redFives: [2, 2, 2] }, 2);
    const { name, log } = JSON.parse(writeRecord(game, 'tenhou'));
    expect(json(log)).toMatch(/m\d/);
    const rounds = log.map((round) =>
      round.map((entry, at) =>
        [6, 9, 12, 15].includes(at) ? entry.filter((code) => code !== 0) : entry,
      ),
    );
    const text = json({
      log: rounds,
      name,
      rule: { disp: '東喰赤', aka: 1, aka51: 0, aka52: 0, aka53: 0 },
    });
    const again = expectSame(text.replace(/全員..|九種九牌|四槓散了|流し満貫/g, '流局'), game);
    expect(again.warnings.join()).toContain('assumed redFives=2,2,2');
  });
});

/** Seat 2 wins on seat 1's first discard with pinfu and a straight. */
const roundWith = (result) => [
  [0, 0, 0],
  [25000, 25000, 25000, 25000],
  [41],
  [],
  [11, 12, 13, 14, 16, 17, 18, 19, 37, 38, 39, 44, 44],
  [47],
  [47],
  [21, 22, 23, 24, 25, 26, 27, 28, 34, 35, 36, 43, 43],
  [31],
  [60],
  [11, 12, 13, 14, 15, 16, 17, 18, 19, 29, 29, 32, 33],
  [],
  [],
  [21, 22, 23, 24, 26, 27, 28, 37, 38, 39, 45, 45, 46],
  [],
  [],
  result,
];
const winWith = (disp, ...details) =>
  json({ rule: { disp, aka: 1 }, log: [roundWith(['和了', [0, -3900, 3900, 0], details])] });

describe("converters' tenhou.net/6 JSON", () => {
  test.each([
    ['金の間南喰赤', 2, 1, 2, '30符3飜3900点', '平和(1飜)', '一気通貫(2飜)', '裏ドラ(0飜)'],
    ['Tounament South', 2, 1, 2, '30符3飜3900点', 'Pinfu(1飜)', 'Pure Straight(2飜)'],
    ['Gold Room South', 2, 1, 2, '30Fu3Han3900点', 'Pinfu(1飜)', 'Pure Straight(2飜)'],
    ['玉之间四人南', 2, 1, 2, '30符3翻3900点', '平和（1翻）', '一气通贯（2翻）'],
    ['電脳麻将', 2, 1, 2, '', ''],
    ['四南喰赤', 2, 1],
  ])('a win under %s agrees', (...win) => {
    expect(load(winWith(...win)).rounds[0].events.at(-1).result.winners[0].score.points).toBe(3900);
  });

  test.each([
    ['30Fu3Han3900点', 'Pinfu(1飜)', 'Mixed Triple Sequence(2飜)', 'the yaku of'],
    ['40Fu3Han3900点', 'Pinfu(1飜)', 'Pure Straight(2飜)', 'the fu of'],
    ['Mangan 3900点', 'Pinfu(1飜)', 'Pure Straight(2飜)', 'the limit of'],
    ['30符3飜満貫8000点', 'Pinfu(1飜)', 'Pure Straight(2飜)', 'scores 3900 here'],
    ['3900点', 'Pinfu(1飜)', 'A local yaku(3飜)', 'the han of'],
  ])('%s with %s and %s is rejected, but opens with a warning', (score, one, two, message) => {
    const text = winWith('Gold Room South', 2, 1, 2, score, one, two);
    expect(() => load(text)).toThrow(message);
    expect(open(text).warnings.at(-1)).toContain(message);
  });

  test.each([
    ['Ryuukyoku', 'exhaustive'],
    ['Exhaustive Draw', 'exhaustive'],
    ['Nagashi Mangan', 'nagashi'],
    ['Mangan at Draw', 'nagashi'],
    ['四開槓', 'fourKans'],
    ['Suukaikan', 'fourKans'],
    ['Four Kan Abortion', 'fourKans'],
    ['三家和', 'tripleRon'],
    ['Sanchahou', 'tripleRon'],
    ['Three Ron Abortion', 'tripleRon'],
    ['Kyuushu Kyuuhai', 'nineTerminals'],
    ['Nine Terminal Abortion', 'nineTerminals'],
    ['Suufon Renda', 'fourWinds'],
    ['Four Wind Abortion', 'fourWinds'],
    ['Suucha Riichi', 'fourRiichi'],
    ['Four Riichi Abortion', 'fourRiichi'],
  ])('the draw %s is %s', (label, reason) => {
    const text = json({ rule: { disp: 'Jade Room East' }, log: [roundWith([label])] });
    expect(readRecord(text).rounds[0].ending.reason).toBe(reason);
  });

  test('a draw by an unknown name is rejected, but opens with a warning', () => {
    const mjai = writeRecord(GAME, 'mjai').replace('"fanpai"', '"all done"');
    for (const text of [writeRecord(GAME, 'tenhou').replace(/流局|全員../, 'all done'), mjai]) {
      expect(() => load(text)).toThrow('ends by exhaustive here, "all done" in the record');
      expect(eventsOf(open(text))).toEqual(eventsOf(GAME));
    }
  });

  test("tensoul-py's answer holds its game, and null stands for a field that is left out", () => {
    const log = { ...JSON.parse(writeRecord(GAME, 'tenhou')), ref: null };
    expectSame(json({ is_error: false, log }), GAME);
  });

  test("Mahjong Soul's names for winds and Norths agree with a whole game", () => {
    const game = played({ preset: 'majsoul-sanma', length: 'east' }, 1);
    const { name, log, sc } = JSON.parse(writeRecord(game, 'tenhou'));
    const text = json({
      name,
      log,
      sc,
      rule: { disp: '三玉の間東喰赤', aka51: 0, aka52: 1, aka53: 1 },
    });
    const renamed = text
      .replace(/自風 ./g, 'Seat Wind')
      .replace(/場風 ./g, '役牌:場風牌')
      .replaceAll('"ドラ', '"抜きドラ');
    expect(renamed).not.toBe(text);
    expectSame(renamed, game);
  });
});

describe("Tenhou's tournaments", () => {
  const rules = {
    length: 'east',
    startScore: 30000,
    bust: false,
    multipleRon: 'nearest',
    uma: [15, 5, -5, -15],
  };
  const game = played(rules, 2);
  const csrule = [
    '00002004',
    '0',
    '',
    '',
    30000,
    30000,
    30000,
    ...Array(14).fill(''),
    ...Array(5).fill([5, -5, -15]).flat(),
  ].map(String);
  const { name, log, sc } = JSON.parse(writeRecord(game, 'tenhou'));
  const asJson = (type, more) => json({ name, log, sc, rule: ['', '', type], ...more });

  test('state their rules in csrule, in either format', () => {
    for (const text of [mjlogOf(game, { type: 1, csrule }), asJson('0001', { csrule })]) {
      expect(expectSame(text, game)).toMatchObject({ rules, warnings: [] });
      expect(() => load(text.replace(/-15/g, '-25'))).toThrow('the final results');
    }
  });

  test('have them inferred without it', () => {
    for (const text of [mjlogOf(game, { type: 0x101 }), asJson('0001')]) {
      expect(expectSame(text, game).warnings.join()).toMatch(/startScore=30000.*uma=15,5,-5,-15/);
    }
  });

  test('spell some fives as red even without red fives', () => {
    const text = winWith('', 2, 1)
      .replace(/"rule":\{.*?\}/, '"rule":["","","000b"]')
      .replace(',15,', ',51,');
    expect(load(text).rules.redFives).toEqual([0, 0, 0]);
  });

  test('fuzzed, they give only clear errors', () => {
    expect(fuzz(asJson('0001', { csrule, log: log.slice(-1) }), 120)).toEqual([
      'InputError',
      'RecordMismatch',
    ]);
  });
});
