import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import {
  InputError,
  apply,
  clone,
  formatAction,
  formatPosition,
  formatTiles,
  legalActions,
  parsePosition,
  sample,
  viewOf,
  waitingSeats,
} from 'bgio-riichi';
import { fastRandom, randomBelow } from '../../game/random/fast';
import { VARIED_RULES, playRandomly } from '../support/random-play';
import { scenario } from '../support/scenario';

const FIXTURE = readFileSync(join(__dirname, '../fixtures/version-1.position.json'), 'utf8');

function expectRoundTrip(state) {
  const read = parsePosition(formatPosition(state));
  if (!isDeepStrictEqual(read, state)) expect(read).toStrictEqual(state);
}

test.each(VARIED_RULES)('states and samples under %j come back from their text', (rules) => {
  const steps = new Set();
  const before = (state, seat, random) => {
    const isRare =
      state.claims.length > 0 ||
      state.table.step !== 'callWindow' ||
      state.table.offer.source !== 'discard';
    if (random() > (isRare ? 0.3 : 0.03)) return;
    expectRoundTrip(state);
    expectRoundTrip(sample(viewOf(state, seat), random));
    steps.add(state.table.step);
  };
  expectRoundTrip(playRandomly(rules, 1, { before }));
  expect(steps.size).toBe(4);
});

test('so do a robbed kan and a robbed North', () => {
  const kan = scenario({ hands: ['', 'p33z567', 'm123456789p12s11'], draws: 'p3z1z1z1p3' });
  kan.play('-').answer({ 1: 'pon p3 p3' }).play('discard z5', '-', '-', '-', 'addedKan p3');
  const north = scenario({ rules: 'tenhou-sanma', hands: ['', 'p123456789s111z4'], draws: 'z4' });
  for (const [round, seat] of [
    [kan, 2],
    [north.play('north'), 1],
  ]) {
    expectRoundTrip(round.state);
    expect(round.answer({ [seat]: 'ron' }).result.reason).toBe('ron');
    expectRoundTrip(round.state);
  }
});

test('version 1 keeps opening, also as editors save it', () => {
  const state = parsePosition(FIXTURE);
  expect([formatTiles(state.hands[1].tiles), state.table.tilesLeft, waitingSeats(state)]).toEqual([
    'm1234p123067s789',
    57,
    [1, 2],
  ]);
  expect(state.claims.map(({ action }) => formatAction(action))).toEqual(['chi s5 s7']);
  // The copy also states the rule options that are newer than the fixture.
  expect(JSON.parse(formatPosition(state))).toMatchObject(JSON.parse(FIXTURE));
  const pretty = `\ufeff${JSON.stringify(JSON.parse(FIXTURE), null, 2).replaceAll('\n', '\r\n')}`;
  expect(parsePosition(pretty)).toEqual(state);
  expect(parsePosition(Buffer.from(pretty, 'utf16le'))).toEqual(state);
});

function edited(change) {
  const json = JSON.parse(FIXTURE);
  change(json);
  return JSON.stringify(json);
}

test.each(
  [
    ['', 'expected one position'],
    [null, 'expected text or bytes'],
    [FIXTURE.slice(0, 900), 'cut short'],
    ['{"format":"bgio-riichi","version":1}', 'a position has the format'],
    [edited((json) => (json.version = 2)), 'reads versions up to 1'],
    [edited((json) => (json.players[0].hand += 'x')), 'at players[0].hand: unexpected "x"'],
    [edited((json) => (json.players[0].hand = 'z11111')), 'these rules have 4 of z1'],
    [edited((json) => json.players[0].river.shift()), 'seat 1 cannot play after discard 2'],
    [edited((json) => (json.indicators = 3)), 'indicators'],
    [edited((json) => (json.waiting = [json.turn])), 'can wait only for'],
    [edited((json) => (json.claims[0].action = 'ron')), 'seat 0: '],
    [
      edited((json) =>
        Object.assign(json, { step: 'settlement', ending: { reason: 'exhaustive', winners: [] } }),
      ),
      'does not end by exhaustive',
    ],
  ].map(([text, message]) => [message, text]),
)('a bad position is refused with "%s"', (message, text) => {
  expect(() => parsePosition(text)).toThrow(message);
});

test('a position with fields from another is either refused or can be played out', () => {
  const random = fastRandom('edits');
  const pick = (items) => items[randomBelow(random, items.length)];
  const states = [];
  for (const rules of VARIED_RULES.slice(0, 2)) {
    playRandomly(rules, 2, { before: (state) => states.push(clone(state)) });
  }

  let [played, refused] = [0, 0];
  while (played + refused < 1500) {
    const index = randomBelow(random, states.length - 20);
    const [json, other] = [index, index + randomBelow(random, 20)].map((at) =>
      JSON.parse(formatPosition(states[at])),
    );
    const [into, from] = random() < 0.5 ? [json, other] : [pick(json.players), pick(other.players)];
    const field = pick(
      Object.keys(into).filter((name) => !isDeepStrictEqual(into[name], from[name])),
    );
    if (!field) continue;
    into[field] = from[field];

    let state;
    try {
      state = parsePosition(JSON.stringify(json));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      refused++;
      continue;
    }
    while (state.table.step === 'turn' || state.table.step === 'callWindow') {
      const [seat] = waitingSeats(state);
      apply(state, seat, pick(legalActions(viewOf(state, seat))));
    }
    expectRoundTrip(state);
    played++;
  }
  expect(Math.min(played, refused)).toBeGreaterThan(200);
});
