import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import {
  PASS,
  apply,
  clone,
  createRound,
  createState,
  decisionsOf,
  defaultAction,
  formatAction,
  formatPosition,
  formatTiles,
  furiten,
  hasChoice,
  isLegal,
  parseAction,
  readRecord,
  replayRecord,
  resolveRules,
  restore,
  sample,
  transcribe,
  viewOf,
  waitingSeats,
  writeRecord,
  READY,
} from 'bgio-riichi';
import { fastRandom } from '../../../game/random/fast';
import { ROOT } from '../../support/cli';
import { VARIED_RULES, playRandomly } from '../../support/random-play';
import { scenario } from '../../support/scenario';
import { describeWithSharedData, sharedBytes, sharedFiles } from '../../support/shared';

function playOn(state, actions) {
  for (let played = 0; played < actions; played++) {
    const [seat] = waitingSeats(state);
    apply(state, seat, defaultAction(viewOf(state, seat)));
  }
}

test('restore takes moves back, across rounds and more than once', () => {
  const state = createRound({ seed: 1 });
  const saved = clone(state);
  const text = JSON.stringify(state);
  for (const actions of [1, 30, 400]) {
    playOn(state, actions);
    expect(JSON.stringify(state)).not.toBe(text);
    restore(state, saved);
    expect(JSON.stringify(state)).toBe(text);
  }
});

describe('createRound', () => {
  test("deals the seed's own wall where none is chosen", () => {
    const state = createState({ seed: 1 });
    for (const seat of waitingSeats(state)) apply(state, seat, READY);
    expect(createRound({ seed: 1 })).toEqual(state);
  });

  test('takes a whole wall, as tiles or as text', () => {
    const { wall, hands } = createRound({ seed: 2 });
    expect(createRound({ wall }).hands).toEqual(hands);
    expect(createRound({ wall: formatTiles(wall) }).hands).toEqual(hands);
  });

  test('puts each named part where play finds it', () => {
    const state = createRound({
      seed: 1,
      start: { wind: 1, dealer: 2, honba: 1, sticks: 1, scores: [9000, 20000, 30000, 40000] },
      wall: {
        hands: [null, 'z777', 'm111p234567s2345'],
        draws: 'm1',
        replacements: 's5',
        indicators: 'z1z2',
        ura: 'z3z4',
      },
    });
    expect(formatTiles(state.hands[1].tiles)).toMatch(/777/);
    apply(state, 2, parseAction('closedKan m1'));
    expect(formatTiles(state.table.doraIndicators)).toBe('z12');
    apply(state, 2, parseAction('tsumo'));
    const { winners, deltas } = state.table.result;
    expect(deltas[2]).toBe(winners[0].score.points + 300 + 1000);
  });

  test.each([
    [{ wall: 'm123' }, 'a whole wall has 136 tiles, not 3'],
    [{ wall: null }, 'expected tiles or text'],
    [{ wall: { draws: 'm11111' } }, 'these rules have 4 of m1, not 5'],
    [{ wall: { draws: [99] } }, '99 is not a tile'],
    [{ wall: { draw: 'm1' } }, 'a wall has no "draw"'],
    [{ wall: { hands: 'm1' } }, 'hands is a list'],
    [{ wall: { hands: ['m123456789p12345'] } }, "seat 0's hand can have 13 tiles at most"],
    [{ rules: 'tenhou-sanma', wall: { ura: 'm2' } }, 'these rules have 0 of m2'],
    [{ rules: 'tenhou-sanma', start: { dealer: 3 } }, 'dealer is a whole number from 0 to 2'],
    [{ start: { scores: [1, 2] } }, 'scores are 4 whole numbers'],
  ])('refuses %j', (options, message) => {
    expect(() => createRound(options)).toThrow(message);
  });
});

test('a mistaken argument is named, and never ignored', () => {
  const state = createRound({ seed: 1 });
  expect(() => createRound({ hands: ['m123'] })).toThrow('a round has no "hands"');
  expect(() => createRound('tenhou-sanma')).toThrow('a round takes an object with rules');
  expect(() => createRound({ start: null })).toThrow('a start takes an object');
  expect(() => sample(state, Math.random)).toThrow('sample takes a view');
  expect(() => sample(viewOf(state, 0))).toThrow('such as Math.random');
  expect(() => formatPosition(viewOf(state, 0))).toThrow('not a view');
  const record = readRecord(readFileSync(`${ROOT}/__tests__/fixtures/version-1.riichi.json`));
  expect(() => [...decisionsOf(record)]).toThrow('such as replayRecord gives');
});

test('a sampled riichi hand is furiten on every tile that it has let pass', () => {
  const round = scenario({ hands: ['m123456789p1122'], draws: 'z1s4s5s6z2' });
  const view = viewOf(round.play('riichi z1 drawn', '-', '-', '-', '-').answer().state, 1);
  const random = fastRandom('furiten');
  const barred = new Set();
  for (let count = 0; count < 200; count++) {
    const guess = viewOf(sample(view, random), 0);
    const hasPassed = guess.hand.waits.some((kind) => [21, 22, 23, 27, 28].includes(kind));
    expect(furiten(guess) !== null).toBe(hasPassed);
    barred.add(hasPassed);
  }
  expect(barred.size).toBe(2);
});

describe('decisionsOf', () => {
  function recorded(input, seed) {
    const [events, states] = [[], new Map()];
    playRandomly(input, seed, {
      listener: (event) => events.push(event),
      before(state) {
        if (!states.has(state.table.decision)) states.set(state.table.decision, clone(state));
      },
    });
    const rules = resolveRules(input);
    return { states, transcript: transcribe({ rules, seed, events, players: [] }) };
  }

  test.each(VARIED_RULES)('gives the very states that were played under %j', (rules) => {
    const { states, transcript } = recorded(rules, 1);
    const expected = [...states.values()].flatMap((state) =>
      waitingSeats(state)
        .filter((seat) => hasChoice(viewOf(state, seat)))
        .map((seat) => ({ seat, state })),
    );
    const found = [...decisionsOf(transcript)].map(({ seat, state }) => ({ seat, state }));
    expect(found.length).toBe(expected.length);
    expect(isDeepStrictEqual(found, expected)).toBe(true);
  });

  test('gives the same views from a format without walls, and stops where a record is cut', () => {
    const { transcript } = recorded(VARIED_RULES[0], 2);
    const seen = (game) =>
      [...decisionsOf(game)].map(({ state, seat, action }) =>
        JSON.stringify([viewOf(state, seat), action]),
      );
    const log = writeRecord(transcript, 'mjai');
    const whole = seen(transcript);
    expect(seen(replayRecord(readRecord(log)))).toEqual(whole);
    const cut = seen(replayRecord(readRecord(log.split('\n').slice(0, 200).join('\n'))));
    expect(cut.length).toBeGreaterThan(80);
    expect(cut).toEqual(whole.slice(0, cut.length));
  });

  test('does not take a seat whose claim would have lost to have passed', () => {
    const answers = (claims) => {
      const round = scenario({ hands: ['', 'm12', 'm33'], draws: 'm3', buried: 'm3' });
      round.play('-').answer(claims);
      const rounds = [{ wall: round.wall, events: round.events }];
      return [...decisionsOf({ rules: round.table.rules, rounds })]
        .slice(1, 3)
        .map(({ action }) => (action === null ? null : formatAction(action)));
    };
    expect(answers({ 2: 'pon m3 m3' })).toEqual([null, 'pon m3 m3']);
    expect(answers({ 1: 'chi m1 m2' })).toEqual(['chi m1 m2', 'pass']);
  });
});

describeWithSharedData('the decisions of real games', () => {
  test('are legal, reach every round, and can be played on', () => {
    for (const file of [
      ...sharedFiles('mjlog/4p').slice(0, 6),
      ...sharedFiles('mjlog/3p').slice(0, 6),
    ]) {
      const transcript = replayRecord(readRecord(sharedBytes(file)));
      const decisions = [...decisionsOf(transcript)];
      const illegal = decisions.filter(
        ({ state, seat, action }) => !isLegal(viewOf(state, seat), action ?? PASS),
      );
      expect(illegal).toEqual([]);
      expect(decisions.at(-1).round).toBe(transcript.rounds.length - 1);
      playOn(decisions[5].state, 300);
    }
  });
});

test('the example finds that a ready hand should stay ready', () => {
  const output = execFileSync(process.execPath, ['examples/search.js'], {
    cwd: ROOT,
    encoding: 'utf8',
  });
  expect(output).toMatch(/^(riichi|discard) z3 drawn: \d+ points/);
});
