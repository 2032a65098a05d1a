import {
  RecordMismatch,
  firstView,
  readRecord,
  replayRecord,
  transcribe,
  writeRecord,
} from 'bgio-riichi';
import { walkEvents } from '../../records/walk-events';
import { eventsOf, load, open, played } from '../support/records';

const GAME = played({ length: 'east' }, 1);
const TEXT = writeRecord(GAME);
const { rules, players } = GAME;

test.each([
  ['readRecord', () => readRecord(TEXT, { lenght: 'east' }), 'unknown rule "lenght"'],
  ['replayRecord', () => replayRecord(readRecord(TEXT), { strict: true }), 'has no "strict"'],
  ['replayRecord in map', () => [readRecord(TEXT)].map(replayRecord), 'takes an object'],
  ['readRecord in map', () => [TEXT].map(readRecord), 'are an object, not 0'],
  ['writeRecord', () => writeRecord(GAME, { format: 'mjai' }), 'unknown format'],
  ['transcribe', () => transcribe({ rules, players, events: [], sead: 1 }), 'has no "sead"'],
])('%s rejects an unknown option', (_, call, message) => {
  expect(call).toThrow(message);
});

test('a record that lacks a rule option opens with its default', () => {
  const stored = JSON.parse(TEXT);
  delete stored.rules.minHan;
  expect(load(JSON.stringify(stored)).rules).toEqual(rules);
});

test('a difference has the same code as a mismatch and as a warning', () => {
  const text = TEXT.replace(/"fu":\d+/, '"fu":990');
  const coded = {
    code: 'valueDiffers',
    params: expect.objectContaining({ name: 'fu', recorded: '990' }),
  };
  expect(() => load(text)).toThrow(RecordMismatch);
  expect(() => load(text)).toThrow(expect.objectContaining(coded));
  const { warnings, codedWarnings } = open(text);
  expect(codedWarnings).toEqual([{ ...coded, message: warnings[0] }]);
});

test("a caller's own warning survives the replay", () => {
  expect(replayRecord({ ...readRecord(TEXT), warnings: ['mine'] }).warnings).toEqual(['mine']);
});

test("Tenhou's JSON may write a kan indicator as red in a game without red fives", () => {
  const FIVES = { 15: 51, 25: 52, 35: 53 };
  for (let seed = 0; ; seed++) {
    expect(seed).toBeLessThan(100);
    const game = played({ redFives: [0, 0, 0] }, seed);
    const json = JSON.parse(writeRecord(game, 'tenhou'));
    const indicators = json.log.map((round) => round[2]).find(([, second]) => second in FIVES);
    if (!indicators) continue;
    indicators[1] = FIVES[indicators[1]];
    return expect(eventsOf(load(JSON.stringify(json)))).toEqual(eventsOf(game));
  }
});

test('walkEvents gives the views around each event, for one seat or several', () => {
  const events = eventsOf(GAME).flat();
  const steps = [...walkEvents(rules, events, 1)];
  expect(steps.map(({ index, event }) => [index, event])).toEqual([...events.entries()]);
  expect(steps[0].before).toEqual(firstView(rules, 1));
  expect(steps[0].after.hand.tiles).toEqual(events[0].hands[1]);
  expect(steps.slice(1).every(({ before }, at) => before === steps[at].after)).toBe(true);
  const both = [...walkEvents(rules, events, [0, 1])];
  expect(both.map(({ after }) => after[1])).toEqual(steps.map(({ after }) => after));
});
