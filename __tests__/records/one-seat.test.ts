// One seat's mjai log, in which the other hands and draws are hidden.
import {
  InputError,
  RecordMismatch,
  decisionsOf,
  eventFor,
  transcribe,
  viewOf,
  writeRecord,
} from 'bgio-riichi';
import { reviewGame } from 'bgio-riichi/bots';
import { fastRandom, randomBelow } from '../../game/random/fast';
import { foreignLog, lean, messagesIn, seenBy, textOf } from '../support/mjai-logs';
import { eventsOf, load, played } from '../support/records';
import { scenario } from '../support/scenario';

const read = (messages) => load(textOf(messages));
const GAME = played({ length: 'east' }, 1);
const LOG = foreignLog(GAME).map(seenBy(2));

/** Null stands for a call that the log cannot tell of. */
const decisionsBy = (game, seat) =>
  [...decisionsOf(game)]
    .filter((decision) => decision.seat === seat)
    .map(({ round, action, state }) => {
      const { table, hand } = viewOf(state, seat);
      return { round, action, table: { ...table, decision: 0 }, hand };
    });

describe.each([{}, { preset: 'tenhou-sanma' }, { preset: 'majsoul' }])('under %j', (changes) => {
  const rules = { ...changes, length: 'east' };

  test.each([1, 2])('the log of seat %i gives its events and its decisions', (seat) => {
    const game = played(rules, seat);
    const seen = read(messagesIn(writeRecord(game, 'mjai')).map(seenBy(seat)));
    expect(eventsOf(seen)).toEqual(
      eventsOf(game).map((events) => events.map((event) => eventFor(event, seat))),
    );
    expect(seen.outcome).toEqual(game.outcome);
    expect(seen.warnings).toEqual([expect.stringContaining(`only the tiles of seat ${seat}`)]);
    expect(decisionsBy(seen, seat)).toEqual(decisionsBy(game, seat));
    expect([...decisionsOf(seen)].every((decision) => decision.seat === seat)).toBe(true);
  });

  test('results without hands or reasons still give the course of the game', () => {
    const course = (game) =>
      eventsOf(game).map((events) => {
        const { reason, shown, scores, next } = events.at(-1).result;
        return { reason, scores, next, showing: shown.map(Boolean) };
      });
    for (const seed of [1, 2, 3]) {
      const game = played(rules, seed);
      const seen = read(messagesIn(writeRecord(game, 'mjai')).map(lean).map(seenBy(0)));
      expect([course(seen), seen.outcome]).toEqual([course(game), game.outcome]);
      expect(course(load(writeRecord(seen, 'mjai')))).toEqual(course(game));
    }
  });
});

test("Akagi's log has no results, and no first draw for another dealer", () => {
  const game = played({ preset: 'tenhou-sanma', length: 'east' }, 1);
  const log = foreignLog(game, 'mortal')
    .map(seenBy(1))
    .filter(
      ({ type, pai }, at, all) =>
        !(type === 'tsumo' && pai === '?' && all[at - 1].type === 'start_kyoku'),
    )
    .filter(({ type }) => type !== 'hora' && type !== 'ryukyoku')
    .map((message) => (message.type === 'start_game' ? { type: 'start_game', id: 1 } : message));
  const seen = read(log);
  expect(seen.rules).toMatchObject({
    seats: 3,
    length: game.rounds.at(-1).events[0].start.wind ? 'east-south' : 'east',
  });
  expect(eventsOf(seen)).toEqual(
    eventsOf(game).map((events) => events.slice(0, -1).map((event) => eventFor(event, 1))),
  );
});

test("in Akagi's log, its own seat's reach is only advice", () => {
  const round = scenario({ hands: ['m123456789p50s11'], draws: 'z1234z4z5' })
    .play('-', '-', '-', '-', 'riichi z4 drawn')
    .answer();
  const game = transcribe({ rules: round.table.rules, players: [], events: round.events });
  const log = foreignLog(game).map(seenBy(0));
  const advised = log
    .filter(({ type }) => type !== 'reach')
    .toSpliced(3, 0, { type: 'reach', actor: 0 });
  expect(eventsOf(read(advised))).toEqual([round.events.map((event) => eventFor(event, 0))]);
});

test('a review weighs the same decisions as with the full record, and only for that seat', () => {
  const review = (game) =>
    [...reviewGame({ ...game, rounds: game.rounds.slice(0, 1) }, 2)].map(
      ({ event, played, cost }) => [event, played, cost],
    );
  expect(review(read(LOG)).length).toBeGreaterThan(5);
  expect(review(read(LOG))).toEqual(review(GAME));
  expect(() => [...reviewGame(read(LOG), 0)]).toThrow('only the tiles of seat 2');
});

test('it cannot become a record that needs every hand', () => {
  expect(() => writeRecord(read(LOG), 'tenhou')).toThrow("this is one seat's log");
});

test.each([
  [
    'its own wrong discard',
    (one) => one.type === 'dahai' && one.actor === 2,
    (one) => ({ ...one, pai: one.pai === 'E' ? 'S' : 'E', tsumogiri: true }),
    'is illegal',
  ],
  [
    'a draw out of turn',
    (one) => one.type === 'tsumo' && one.actor === 1,
    (one) => ({ ...one, actor: 3 }),
    "not seat 3's turn",
  ],
  [
    'points from nowhere',
    (one, at) => one.type === 'start_kyoku' && at > 1,
    (one) => ({ ...one, scores: one.scores.map((n) => n + 100) }),
    'the scores at the deal',
  ],
  [
    'no hand of its own',
    (one) => one.type === 'start_kyoku',
    seenBy(0),
    "no seat's hand is visible",
  ],
])('a log with %s is refused', (_, isTarget, change, reason) => {
  const at = LOG.findIndex(isTarget);
  expect(() => read(LOG.with(at, change(LOG[at])))).toThrow(reason);
});

test('a damaged log gives a clear error, or decisions that can be reviewed', () => {
  const random = fastRandom('one seat');
  const log = foreignLog({ ...GAME, rounds: GAME.rounds.slice(0, 2), outcome: null }).map(
    seenBy(2),
  );
  const anywhere = () => randomBelow(random, log.length);
  const verdicts = new Set();
  for (let run = 0; run < Number(process.env.FUZZ_RUNS ?? 300); run++) {
    const [at, other] = [anywhere(), log[anywhere()]];
    const field = Object.keys(other)[randomBelow(random, Object.keys(other).length)];
    const changed = [
      log.toSpliced(at, 1 + randomBelow(random, 2)),
      log.toSpliced(at, 0, other),
      log.with(at, { ...log[at], [field]: other[field] }),
    ][run % 3];
    try {
      const game = read(changed);
      writeRecord(game, 'mjai');
      verdicts.add([...decisionsOf(game)].length > 0 ? 'read' : 'empty');
    } catch (error) {
      if (!(error instanceof InputError || error instanceof RecordMismatch)) throw error;
      verdicts.add(error.name);
    }
  }
  expect([...verdicts]).toEqual(expect.arrayContaining(['InputError', 'RecordMismatch', 'read']));
});
