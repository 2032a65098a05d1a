// A wrong argument to any function of the entry point gives an InputError, never a wrong answer.
import * as api from 'bgio-riichi';
import { playRandomly } from '../support/random-play';

const { InputError, parseTiles, resolveRules, scoreHand } = api;
const rules = resolveRules();
const state = () => api.createRound({ seed: 1 });
const view = api.viewOf(state(), 0);
const spectator = api.viewOf(state(), null);
const discard = api.defaultAction(view);
const event = { type: 'draw', seat: 0, tile: 5, replacement: false };
const events = [];
playRandomly({ length: 'one-round' }, 1, { listener: (heard) => events.push(heard) });
const played = { rules: resolveRules({ length: 'one-round' }), players: [...'abcd'], events };
const transcript = api.transcribe(played);
const text = api.writeRecord(transcript);
const record = api.readRecord(text);

const NEVER = [NaN, -1, 1.5, true, Symbol('junk')];
const JUNK = [...NEVER, 'junk', [[]], { junk: 1 }];
const MISSING = [undefined, null, {}];

// Each kind of argument: a right value, and then wrong ones.
const TILE = [4, ...JUNK, ...MISSING, 37, '4', 'm5'];
const TILES = [[4, 34], ...JUNK, ...MISSING, 4, 'm5', [37], ['4']];
const BAD_HANDS = [...JUNK, ...MISSING, [], [0, 0, 0, 0, 0], [37], ['1']];
const WAITING = ['m1234', ...BAD_HANDS, 'm12345'];
const HAND = ['m12345', ...BAD_HANDS];
const UNSEEN = [() => 4, ...JUNK, view, () => undefined, () => '4'];
const ACTION = [discard, ...JUNK, ...MISSING, api.ACTION_COUNT, '0'];
const SEAT = [0, ...JUNK, undefined, 4, '0'];
const STATE = [state, ...JUNK, ...MISSING, view, view.table];
const POSITION = [view, ...JUNK, ...MISSING, view.table];
const VIEW = [...POSITION, state()];
const SEAT_VIEW = [...VIEW, spectator];
const LISTENER = [() => {}, 1, true, 'junk', []];
const EVENT = [event, ...JUNK, ...MISSING, { type: 'dahai' }];
const RULES = [rules, ...JUNK, null, 3, 'mleague', { seats: 3 }, { ...rules, bust: 'false' }];
const OPTIONS = [{}, ...JUNK, null, { seed: -1 }, { rules: 'junk' }];
const FILE = [...JUNK, ...MISSING, 5];
const TRANSCRIPT = [transcript, ...JUNK, ...MISSING, record, text];
/** A query about an action answers no to what is none. */
const ANY_ACTION = [discard];

const SIGNATURES = {
  actionInfo: [ACTION],
  apply: [STATE, [...SEAT, null], ACTION, LISTENER],
  callOf: [SEAT_VIEW, ['m45', ...JUNK, ...MISSING, [], [37], 'm12345']],
  clone: [STATE],
  countDora: [VIEW, TILES],
  createRiichi: [OPTIONS],
  createRound: [[...OPTIONS, { start: { honba: '1' } }, { wall: 5 }, { wall: { hands: [5] } }]],
  createState: [OPTIONS],
  decisionsOf: [TRANSCRIPT],
  defaultAction: [SEAT_VIEW],
  discardOf: [SEAT_VIEW, TILE],
  doraFrom: [[rules, ...JUNK, null, 3], TILE],
  doraKinds: [VIEW],
  eventFor: [EVENT, SEAT.filter((seat) => seat !== undefined)],
  firstView: [RULES, SEAT],
  followEvent: [VIEW, [...EVENT, { ...event, tile: null }]],
  formatAction: [ACTION],
  formatPosition: [STATE],
  formatPositionLine: [SEAT_VIEW],
  formatTile: [TILE],
  formatTiles: [TILES],
  furiten: [SEAT_VIEW],
  handAfter: [SEAT_VIEW, [...ACTION, api.PASS]],
  hasChoice: [VIEW],
  isAgari: [HAND],
  isHonour: [TILE],
  isKabe: [SEAT_VIEW, TILE],
  isLegal: [VIEW, ANY_ACTION],
  isOrphan: [TILE],
  isRed: [TILE],
  isSafe: [SEAT_VIEW, SEAT, TILE],
  isSuji: [SEAT_VIEW, SEAT, TILE],
  isValueHonour: [SEAT_VIEW, TILE, SEAT.filter((seat) => seat !== undefined)],
  kindOf: [TILE],
  legalActions: [VIEW],
  migrateState: [POSITION],
  moveFor: [POSITION, ACTION],
  outcome: [POSITION],
  parseAction: [['pass', ...JUNK, ...MISSING, 'discard', 'discard m5 m6']],
  parsePosition: [[api.formatPosition(state()), ...FILE, text]],
  parsePositionLine: [
    ['m123p456789s23m99z3', ...JUNK, ...MISSING, 5],
    [{}, ...JUNK],
  ],
  parseTile: [['m5', ...JUNK, ...MISSING, 4, 'm55']],
  parseTiles: [['m5', ...JUNK, ...MISSING, 4, [4]]],
  passIdleSeats: [STATE, LISTENER],
  proceed: [STATE, [...SEAT, null], ACTION, LISTENER],
  rankDiscards: [[...HAND, 'm1234'], UNSEEN],
  rankLegalDiscards: [SEAT_VIEW],
  bestDiscards: [SEAT_VIEW],
  readRecord: [
    [text, ...FILE],
    [{}, 1, true, 'junk', { junk: 1 }, { bust: 'false' }],
  ],
  replayRecord: [[record, ...JUNK, ...MISSING, transcript, text]],
  resolveRules: [[{}, ...JUNK, null]],
  restore: [STATE, STATE],
  riichiOf: [SEAT_VIEW, TILE],
  safeTiles: [SEAT_VIEW, SEAT],
  sample: [VIEW, [Math.random, ...JUNK, ...MISSING, () => 1, () => undefined]],
  scoreHand: [['m123456789p11123', ...JUNK, ...MISSING, parseTiles('m123456789p11123')], RULES],
  scoreWaits: [SEAT_VIEW, [discard, ...JUNK, null, api.PASS]],
  seatWind: [
    [view.table, ...JUNK, ...MISSING, view],
    [...SEAT, null],
  ],
  shanten: [HAND],
  shantenByForm: [HAND],
  sortTiles: [TILES],
  transcribe: [
    [
      played,
      ...JUNK,
      ...MISSING,
      events,
      { ...played, rules: 'tenhou' },
      { ...played, players: 'abcd' },
      { ...played, events: [{ type: 'dahai' }] },
    ],
  ],
  ukeire: [WAITING, UNSEEN],
  unseenCopies: [SEAT_VIEW, TILE],
  viewOf: [STATE, SEAT],
  waitingSeats: [STATE],
  waits: [WAITING],
  whyIllegal: [VIEW, ANY_ACTION],
  winningAction: [SEAT_VIEW],
  writeRecord: [TRANSCRIPT, ['mjai', ...JUNK, null]],
};

function call(name, values) {
  const result = api[name](...values.map((value) => (value === state ? state() : value)));
  return name === 'decisionsOf' ? [...result] : result;
}

test('the table has every function of the entry point', () => {
  const isFunction = (name) => typeof api[name] === 'function' && /^[a-z]/.test(name);
  expect(Object.keys(SIGNATURES).sort()).toEqual(Object.keys(api).filter(isFunction).sort());
});

test.each(Object.entries(SIGNATURES))('%s refuses each wrong argument', (name, parameters) => {
  const right = parameters.map(([value]) => value);
  call(name, right);
  const accepted = parameters.flatMap(([, ...wrong], place) =>
    wrong.flatMap((value) => {
      try {
        return [{ place, value, gave: typeof call(name, right.with(place, value)) }];
      } catch (error) {
        return error instanceof InputError ? [] : [{ place, value, threw: error.message }];
      }
    }),
  );
  expect(accepted).toEqual([]);
});

test('a red five counts as the five that it is', () => {
  for (const red of [34, 35, 36]) {
    expect([api.isHonour(red), api.isOrphan(red)]).toEqual([false, false]);
    expect(api.unseenCopies(view, red)).toBe(api.unseenCopies(view, api.kindOf(red)));
  }
});

test("doraFrom needs rules, and understands a preset's name", () => {
  expect(() => api.doraFrom(3)).toThrow('the rules and then an indicator');
  expect(api.doraFrom('tenhou-sanma', 0)).toBe(8);
});

describe('scoreHand', () => {
  const win = { tiles: parseTiles('m234p456s22345m567'), riichi: 'single' };

  test.each([
    [{ tsumo: 'false' }, 'true or false'],
    [{ ippatsu: 'no' }, 'true or false'],
    [{ doraIndicators: 1 }, 'a list of tiles'],
    [{ melds: {} }, 'melds are a list'],
    [
      { tiles: parseTiles('m234p456s22345'), melds: [{ type: 'ankan', tiles: [0, 0, 0, 0] }] },
      'ankan',
    ],
  ])('refuses %j', (fields, message) => {
    expect(() => scoreHand({ ...win, ...fields })).toThrow(InputError);
    expect(() => scoreHand({ ...win, ...fields })).toThrow(message);
  });

  test.each([{ winByRon: true }, { ron: false }, { dora: [] }, { honba: 2 }, { id: 7 }])(
    'rejects the unknown field in %j',
    (fields) =>
      expect(() => scoreHand({ ...win, ...fields })).toThrow(
        expect.objectContaining({
          code: 'unknownField',
          params: expect.objectContaining({ field: `"${Object.keys(fields)[0]}"` }),
        }),
      ),
  );

  test('rejects an unknown field in a meld or in the rules', () => {
    const melds = [{ type: 'pon', tiles: [0, 0, 0], open: false }];
    expect(() => scoreHand({ tiles: parseTiles('m234p456s22345'), melds })).toThrow('"open"');
    expect(() => scoreHand(win, { ...rules, kuitan: false })).toThrow('unknown rule "kuitan"');
  });
});

test.each([
  [() => parseTiles('m1z8'), { code: 'noSuchHonour', params: { tile: 'z8' }, position: 4 }],
  [() => api.shanten('m11111'), { code: 'fifthCopy', params: { tile: 'm1' } }],
  [() => scoreHand('m234p456s22345,m567 / EE / riichi'), { code: 'riichiWithOpenHand' }],
  [() => resolveRules({ uma: [1, 0, 0, 0] }), { code: 'umaSum', params: { uma: '1,0,0,0' } }],
  [
    () => api.apply(state(), 1, api.PASS),
    { code: 'illegalAction', params: { seat: 1, reason: 'notAsked' } },
  ],
  [() => api.kindOf(99), { code: 'invalidInput', params: {} }],
])('an error has a code and parameters: %#', (act, expected) => {
  expect(act).toThrow(expect.objectContaining(expected));
});
