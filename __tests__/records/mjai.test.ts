// mjai logs as other programs write them, and as they need them written.
import { readFileSync } from 'node:fs';
import { decisionsOf, formatAction, resolveRules, transcribe, writeRecord } from 'bgio-riichi';
import { EfficiencyBot } from 'bgio-riichi/bots';
import { playMatch } from '../../arena/match/match';
import { foreignLog, lean, messagesIn, textOf, without } from '../support/mjai-logs';
import { eventsOf, fuzz, load, played, samplePath } from '../support/records';
import { scenario } from '../support/scenario';

const read = (messages) => load(textOf(messages));
const resultsOf = (game) => eventsOf(game).map((events) => events.at(-1).result);
const ofType = (type, change) => (message) => (message.type === type ? change(message) : message);

function gameOf({ table, events }) {
  return transcribe({ rules: table.rules, players: ['A', 'B', 'C', 'D'], events });
}

/** Games with riichi wins and draws, which random play seldom has. */
const GAMES = {};
beforeAll(async () => {
  for (const preset of ['tenhou', 'tenhou-sanma']) {
    const [rules, events] = [resolveRules(preset), []];
    const actors = Array(rules.seats).fill({ Bot: EfficiencyBot });
    await playMatch({ rules, seed: '3', actors, listener: (event) => events.push(event) });
    GAMES[preset] = transcribe({ rules, players: [...'ABCD'].slice(0, rules.seats), events });
  }
});

describe('the constructed logs', () => {
  test.each([
    ['four-riichi', { reason: 'fourRiichi', next: { sticks: 4 }, scores: Array(4).fill(24000) }],
    ['unrounded-fu', { winners: [{ score: { fu: 40, points: 1300 } }] }],
    ['dealer-14', { deltas: [0, -3900, 3900, 0] }],
    ['three-players', { deltas: [0, 3900, -3900], winners: [{ hand: { norths: 1 } }] }],
    ['one-seat', { deltas: [0, -3900, 3900, 0], winners: [{ seat: 2, score: { han: 3 } }] }],
  ])('mjai-%s.jsonl agrees', (name, result) => {
    expect(resultsOf(load(readFileSync(samplePath(`mjai-${name}.jsonl`))))).toMatchObject([result]);
  });
});

describe.each(['tenhou', 'tenhou-sanma'])('under %s', (preset) => {
  test.each(['mjai', 'mortal', 'riichienv'])('a lean log in the style of %s reads', (format) => {
    const game = GAMES[preset];
    const log = foreignLog(game, format).map((message) => without(lean(message), 'is_3p'));
    expect(eventsOf(read(log))).toEqual(eventsOf(game));
  });

  test("the dealer's 14th tile is its first draw, whatever tsumogiri says", () => {
    const log = foreignLog(GAMES[preset]).flatMap((message, at, all) => {
      if (all[at - 1]?.type === 'start_kyoku') return [];
      if (all[at - 2]?.type === 'start_kyoku' && message.type === 'dahai') {
        return { ...message, tsumogiri: !message.tsumogiri };
      }
      if (message.type !== 'start_kyoku') return message;
      const { oya, tehais } = message;
      return { ...message, tehais: tehais.with(oya, [...tehais[oya], all[at + 1].pai]) };
    });
    expect(resultsOf(read(log))).toEqual(resultsOf(GAMES[preset]));
  });

  test('ura indicators that are left out are guessed from the payments', () => {
    const game = GAMES[preset];
    const hasUra = ({ score }) => score.yaku.some(({ id, han }) => id === 'uraDora' && han > 0);
    expect(resultsOf(game).some(({ winners }) => winners.some(hasUra))).toBe(true);

    const log = foreignLog(game).map((message) => without(lean(message), 'ura_markers'));
    const again = read(log);
    expect(again.outcome).toEqual(game.outcome);
    expect(again.warnings).toContainEqual(expect.stringContaining('leaves out ura indicators'));
    const overpaid = ofType('hora', (win) => ({
      ...win,
      deltas: win.deltas.map((n) => (n * 1.1) | 0),
    }));
    expect(() => read(log.map(overpaid))).toThrow('the payments are');
  });
});

describe.each([
  [
    'no payments at all',
    (message) =>
      /hora|ryukyoku/.test(message.type) ? without(message, 'deltas', 'scores') : message,
  ],
  [
    'fu that are not rounded',
    ofType('hora', (win) => ({ ...win, fu: win.fu - (win.fu % 10 ? 0 : 2) })),
  ],
  ['the caller as its own target', ofType('pon', (pon) => ({ ...pon, target: pon.actor }))],
  ['yaku in other words', ofType('hora', (win) => ({ ...win, yakus: [['立直', 1]] }))],
  ['empty lists', ofType('hora', (win) => ({ ...win, scores: [] }))],
  ['null for what it does not know', (message) => ({ ...message, fu: null, reason: null })],
  ['no tsumogiri', (message) => without(message, 'tsumogiri')],
  ['a meta that is not Mortal’s', (message) => ({ ...message, meta: { q_values: 'high' } })],
])('a log with %s', (_, habit) => {
  test('gives the same results', () => {
    const log = foreignLog(GAMES.tenhou);
    expect(log.map(habit)).not.toEqual(log);
    expect(resultsOf(read(log.map(habit)))).toEqual(resultsOf(GAMES.tenhou));
  });
});

test("convlog's end_game after a part of a game is no claim that the game ended", () => {
  const ending = (rounds, end) =>
    textOf([
      ...foreignLog({ ...GAMES.tenhou, rounds, outcome: null }).map(lean),
      { type: 'end_game', ...end },
    ]);
  const { rounds, outcome } = GAMES.tenhou;
  for (const part of [rounds.slice(0, 2), rounds.slice(-2, -1)]) {
    expect(load(ending(part))).toMatchObject({ outcome: null, rules: GAMES.tenhou.rules });
  }
  expect(load(ending(rounds)).outcome).toEqual(outcome);
  expect(() => load(ending(rounds.slice(0, 2), { scores: outcome.scores }))).toThrow(
    'ends in the record',
  );
});

test('a seat other than 0 may deal first, as in akochan', () => {
  const next = (seat) => (seat + 1) % 4;
  const log = foreignLog(GAMES.tenhou).map((message) => {
    const moved = { ...message };
    for (const field of ['actor', 'target', 'oya']) {
      if (field in moved) moved[field] = next(moved[field]);
    }
    for (const field of ['names', 'tehais', 'scores', 'deltas', 'tenpais']) {
      if (field in moved) moved[field] = [moved[field][3], ...moved[field].slice(0, 3)];
    }
    return moved;
  });
  const game = read(log);
  expect([eventsOf(game), game.players]).toEqual([eventsOf(GAMES.tenhou), [...'ABCD']]);
  expect(game.warnings).toContain("the log's seat 1 dealt first, so it is called seat 0 here");
});

test('an indicator may come after the discard, or after the replacement draw', () => {
  const game = played({ length: 'east' }, 4);
  const log = foreignLog(game);
  const kans = [...log.keys()].filter((at) => log[at].type === 'dora' && log[at + 1].actor >= 0);
  expect(kans.map((at) => log[at + 1].type)).toContain('dahai');
  for (const at of kans) [log[at], log[at + 1]] = [log[at + 1], log[at]];
  expect(eventsOf(read(log))).toEqual(eventsOf(game));
});

describe('four riichi', () => {
  const hands = ['m123456789p99z11', 'm11p123456789z22', 'm99s123456789z33', 'm234p234s23499z44'];
  const riichi = ['z5', 'z5', 'z7', 'z7'].map((tile) => `riichi ${tile} drawn`);
  const log = () =>
    foreignLog(
      gameOf(
        scenario({ hands, draws: 'z5577' })
          .play(...riichi)
          .answer(),
      ),
    ).map(lean);

  test("convlog leaves out the last deposit, and RiichiEnv counts them in the draw's payments", () => {
    const lastDeposit = log().findLastIndex(({ type }) => type === 'reach_accepted');
    const charged = ofType('ryukyoku', (draw) => ({ ...draw, deltas: Array(4).fill(-1000) }));
    for (const messages of [log().toSpliced(lastDeposit, 1), log().map(charged)]) {
      expect(resultsOf(read(messages))).toMatchObject([
        { reason: 'fourRiichi', next: { sticks: 4 } },
      ]);
    }
  });

  test('other payments are still refused', () => {
    const robbed = ofType('ryukyoku', (draw) => ({ ...draw, deltas: [0, 0, 0, -4000] }));
    expect(() => read(log().map(robbed))).toThrow('the payments are');
  });

  test("a host's penalty ends what is read", () => {
    const failed = ofType('ryukyoku', (draw) => ({ ...draw, reason: 'error' }));
    expect(read(log().map(failed)).warnings).toContainEqual(
      expect.stringContaining("the host punished a bot's fault"),
    );
  });
});

test('each win of a double ron may state the payments of both', () => {
  const hands = ['', 'm123456789p99s23', 'p123456789m99s23'];
  const game = gameOf(scenario({ hands, draws: 's1' }).play('-').answer({ 1: 'ron', 2: 'ron' }));
  const [{ deltas, scores }] = resultsOf(game);
  const log = foreignLog(game).map(ofType('hora', (win) => ({ ...win, deltas, scores })));
  expect(log.filter(({ type }) => type === 'hora')).toHaveLength(2);
  expect(eventsOf(read(log))).toEqual(eventsOf(game));
});

test('a kan of fives may name a red one in a game without them', () => {
  const rules = { redFives: [0, 0, 0] };
  const game = gameOf(scenario({ rules, hands: ['m5555'], draws: 'z1' }).play('closedKan m5', '-'));
  const log = foreignLog(game).map(
    ofType('ankan', (kan) => ({ ...kan, consumed: kan.consumed.with(0, '5mr') })),
  );
  expect(eventsOf(read(log))).toEqual(eventsOf(game));
});

describe("Mortal's meta", () => {
  const bits = (...indices) => indices.reduce((mask, index) => mask + 2 ** index, 0);
  const explained = (log) =>
    [...decisionsOf(read(log))].flatMap(({ seat, explanation }) =>
      explanation
        ? [
            [
              seat,
              explanation.note,
              explanation.options?.map(({ action, score }) => `${formatAction(action)} ${score}`),
            ],
          ]
        : [],
    );
  const log = () =>
    foreignLog(
      gameOf(
        scenario({ hands: ['m123456789p50s11', 'p3467'], draws: 'p5' })
          .play('riichi p5 drawn')
          .answer({ 1: 'chi p3 p4' }),
      ),
    );

  test('becomes the note and the options of its decision', () => {
    const metas = {
      reach: { mask_bits: bits(0, 13, 35, 37), q_values: [-3, -1, -2, 0.5], shanten: 0 },
      dahai: { mask_bits: bits(13, 35), q_values: [9, 8] },
      chi: {
        mask_bits: bits(38, 39, 40, 45),
        q_values: [1, 2, 4, 3],
        shanten: 2,
        at_furiten: true,
      },
    };
    expect(explained(log().map((message) => ({ ...message, meta: metas[message.type] })))).toEqual([
      [
        0,
        'tenpai',
        ['riichi p5 drawn 0.5', 'discard p5 drawn -1', 'discard p0 -2', 'discard m1 -3'],
      ],
      [1, '2-shanten, furiten', ['chi p3 p4 4', 'pass 3', 'chi p4 p6 2', 'chi p6 p7 1']],
    ]);
  });

  test('gives no options if its mask and its values do not match', () => {
    const meta = { mask_bits: bits(13, 37), q_values: [1], shanten: 1 };
    expect(explained(log().map(ofType('reach', (one) => ({ ...one, meta }))))).toEqual([
      [0, '1-shanten', undefined],
    ]);
  });
});

describe('what we write', () => {
  const written = (preset, format) => messagesIn(writeRecord(GAMES[preset], format));
  const first = (messages, type) => messages.find((message) => message.type === type);

  test('for RiichiEnv has one field for ura indicators, kita, and three seats', () => {
    const messages = written('tenhou-sanma', 'riichienv');
    expect(Object.keys(first(messages, 'hora')).filter((field) => /ura/.test(field))).toEqual([
      'ura_markers',
    ]);
    expect(first(messages, 'kita')).toMatchObject({ pai: 'N' });
    expect(first(messages, 'start_kyoku').scores).toEqual([35000, 35000, 35000]);
  });

  test("for Mortal's forks has nukidora, and an empty fourth seat", () => {
    const messages = written('tenhou-sanma', 'mortal');
    expect(messages[0]).toMatchObject({ is_3p: true, names: ['A', 'B', 'C', ''] });
    expect(first(messages, 'nukidora')).toMatchObject({ pai: 'N' });
    const { scores, tehais } = first(messages, 'start_kyoku');
    expect([scores, tehais[3]]).toEqual([[35000, 35000, 35000, 0], Array(13).fill('?')]);
  });
});

test.each([
  ['tenhou', 'mjai'],
  ['tenhou-sanma', 'mortal'],
])('a damaged log of %s from another program gives only clear errors', (preset, format) => {
  const game = { ...GAMES[preset], rounds: GAMES[preset].rounds.slice(0, 2), outcome: null };
  const meta = { mask_bits: 2 ** 37 - 1, q_values: Array(37).fill(0), shanten: 1 };
  const log = foreignLog(game, format).map((message, at) => ({
    ...without(message, 'ura_markers', 'uradora_markers'),
    meta: at % 20 === 0 ? meta : undefined,
  }));
  expect(fuzz(textOf(log))).toEqual(['InputError', 'RecordMismatch']);
});
