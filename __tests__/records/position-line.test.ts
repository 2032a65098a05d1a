import fc from 'fast-check';
import {
  InputError,
  formatAction,
  formatPosition,
  formatPositionLine,
  formatTiles,
  furiten,
  legalActions,
  parsePosition,
  parsePositionLine,
  sample,
  viewOf,
} from 'bgio-riichi';
import { studyErrorsJa } from '../../client/study/errors-ja';
import { fastRandom } from '../../game/random/fast';
import { VARIED_RULES, playRandomly } from '../support/random-play';

const HAND = 'm123p456789s23m99z3';
const options = (line) => legalActions(parsePositionLine(line)).map(formatAction);
const riverOf = ({ table }, seat) => formatTiles(table.players[seat].river.map(({ tile }) => tile));

/** A line leaves out the decision counter, and how another player's turn began. */
function comparable({ table, ...view }) {
  return {
    ...view,
    table: { ...table, decision: 0, turnBegan: table.offer ? '' : table.turnBegan },
  };
}

/** Passes only if the stored format's own checks find the filled-in state possible. */
function expectPossible(view) {
  const state = parsePosition(formatPosition(sample(view, fastRandom('hidden'))));
  expect(viewOf(state, view.seat)).toEqual(view);
}

const linesOfPlay = [];

test.each(VARIED_RULES)('the decisions of whole games round-trip under %j', (rules) => {
  const seen = new Set();
  const before = (state, seat, random) => {
    const { step, offer, turnBegan } = state.table;
    const isRare = offer ? offer.source !== 'discard' : turnBegan !== 'draw';
    if ((step !== 'turn' && step !== 'callWindow') || random() > (isRare ? 1 : 0.1)) return;
    const view = viewOf(state, seat);
    const line = formatPositionLine(view);
    const parsed = parsePositionLine(line);
    expect({ line, view: comparable(parsed) }).toEqual({ line, view: comparable(view) });
    expect(formatPositionLine(parsed)).toBe(line);
    for (const [word] of line.matchAll(/called|rinshan|from|[*>_]/g)) seen.add(word);
    linesOfPlay.push(line);
  };
  for (let seed = 0; seed < 2; seed++) playRandomly(rules, seed, { before });
  expect([...seen].sort()).toEqual(['*', '>', '_', 'called', 'from', 'rinshan']);
});

test('an edited line is either possible, or rejected with a cause in both languages', () => {
  const pieces = [
    ...'*_+^,/ 019mz',
    '>E',
    '>W',
    ', riichi',
    ', ippatsu',
    ', called',
    ', rinshan',
    ', chankan',
    ', double riichi',
    ',z5555',
    ',p1+11',
    '',
  ];
  const edit = fc.tuple(fc.nat(), fc.nat(12), fc.constantFrom(...pieces));
  let accepted = 0;
  const property = fc.property(
    fc.nat(),
    fc.array(edit, { minLength: 1, maxLength: 2 }),
    fc.boolean(),
    (pick, edits, keepsTurn) => {
      let line = linesOfPlay[pick % linesOfPlay.length];
      if (!keepsTurn) line = line.replace(/turn \d+, /, '');
      for (const [place, cut, piece] of edits) {
        const at = 16 + (place % (line.length - 15));
        line = line.slice(0, at) + piece + line.slice(at + (piece ? 0 : cut));
      }
      let view;
      try {
        view = parsePositionLine(line);
      } catch (error) {
        expect(error).toBeInstanceOf(InputError);
        if (!line.includes('/ rules')) expect(error.code).not.toBe('invalidInput');
        return;
      }
      accepted++;
      expectPossible(view);
    },
  );
  fc.assert(property, { seed: 1, numRuns: 2500, unbiased: true });
  expect(accepted).toBeGreaterThan(100);
});

test("a line of calc is a position at turn 6, whose filled-in discards leave the hand's tiles alone", () => {
  const view = parsePositionLine(`${HAND} / ES,s1`);
  expect([view.seat, formatTiles(view.hand.tiles)]).toEqual([1, 'm12399p456789s23z3']);
  expect(view.table.players.map(({ river }) => river.length)).toEqual([6, 5, 5, 5]);
  const discards = view.table.players.flatMap(({ river }) => river.map(({ tile }) => tile));
  expect(discards.map((tile) => formatTiles([tile])).join()).not.toMatch(
    /m[1239]|p[4-9]|s[1-4]|z3/,
  );
  expect(options(`${HAND} / ES,s1`)).toContain('riichi z3 drawn');
  expectPossible(view);
});

test('a book problem: West seat, turn 7, dealer in riichi', () => {
  const view = parsePositionLine(`${HAND} / SW,s1 / round 4, turn 7 / E: riichi`);
  const { dealer, sticks, players, wind } = view.table;
  expect({ seat: view.seat, wind, dealer, sticks }).toEqual({
    seat: 1,
    wind: 1,
    dealer: 3,
    sticks: 1,
  });
  expect(players[3]).toMatchObject({ riichi: 'single', ippatsu: true, score: 24000 });
  expect(players[1].river).toHaveLength(6);
  expectPossible(view);
});

test('a short river is the latest discards, and a meld that no river shows came from the left', () => {
  const view = parsePositionLine('m123p456s23m99z3,z5+55 / ES,s1 / turn 8 / W: p1 m4* s7');
  expect(riverOf(view, 2)).toMatch(/p1m4s7$/);
  expect(view.table.players[2].river.slice(-2)).toMatchObject([{ riichi: true }, { drawn: true }]);
  expect(view.table.players[1].melds).toMatchObject([{ type: 'pon', from: 0 }]);
  expectPossible(view);
});

test('"+" puts a tile on offer, from the left unless the line says otherwise', () => {
  const hand = 'm123p456789s23m99s4+ / ES,z1';
  expect(options(hand)).toEqual(['ron', 'chi s2 s3', 'pass']);
  expect(options(`${hand} / from N`)).toEqual(['ron', 'pass']);
  expect(options(`${hand} / N: s4`)).toEqual(['ron', 'pass']);
  expect(furiten(parsePositionLine(`${hand} / turn 5 / S: s1`))).toBe('discard');
  expect(furiten(parsePositionLine(`${hand} / turn 5 / W: s1`))).toBe('missed');
  expect(options(`${hand} / chankan / W: z2, s4+444^`)).toEqual(['ron', 'pass']);
});

test('after a call, kuikae applies', () => {
  const line = 'm1p456789s23m99,m234+ / ES / called';
  expect(options(line)).not.toContain('discard m1');
  expect(options(line.replace(' / called', ''))).toContain('discard m1');
});

test.each([
  '123m456789p23s99m3z/ES,1s/Turn 7/e: Riichi',
  'ｍ１２３ｐ４５６７８９ｓ２３ｍ９９西 ／ 東南、ｓ１ ／ turn ７ ／ 東：リーチ',
  ` ${HAND} / ES, s1 / turn: 7, E riichi / `,
])('%s is read as it was meant', (line) => {
  expect(parsePositionLine(line)).toEqual(
    parsePositionLine(`${HAND} / ES,s1 / turn 7 / E: riichi`),
  );
});

test("the winds may be left out, and the line's rules come before the caller's", () => {
  expect(parsePositionLine(`${HAND} / turn 3`).table.players[0].river).toHaveLength(2);
  expect(parsePositionLine(`${HAND} / S: riichi`).table.players[1].riichi).toBe('single');
  expect(parsePositionLine(HAND, 'wrc').table.rules.redFives).toEqual([0, 0, 0]);
  const { rules } = parsePositionLine(`${HAND} / rules ema redFives=1,2,1`, 'wrc').table;
  expect(rules.redFives).toEqual([1, 2, 1]);
});

test.each([
  ['round S4', 'SE / round 4'],
  ['ES / W: z5+55', 'ES / W: , z5+55'],
  ["ES / W: z1 m8' s9", 'ES / W: z1 m8_ s9'],
])('"%s" means "%s"', (typed, plain) => {
  expect(parsePositionLine(`${HAND} / ${typed}`)).toEqual(parsePositionLine(`${HAND} / ${plain}`));
});

test.each([
  ['m123p456789s23m99', 'positionHandSize', /not 13/],
  [`${HAND} / ES / trun 7`, 'positionUnknownField', /"trun 7".*character 28/],
  [`${HAND} / ES / dora s2`, 'positionUnknownField', /"ES,s1".*dora indicator/],
  [`${HAND} / ES, turn 7`, 'positionSetting', /"turn 7".*"\/"/],
  [`${HAND} / ES,s1,E: riichi`, 'positionSetting', /"E: riichi"/],
  ['m123p456789s23m99 + z3', 'positionOfferMark', /drawn tile comes last/],
  ['m147p147s147z12345 / E: riichi', 'positionRiichiNotTenpai', /your own seat, E/],
  [`${HAND} / ES / turn 7, turn 8`, 'positionRepeated', /turn/],
  [`${HAND} / ES / round 5`, 'positionNumber', /1 to 4/],
  [`${HAND} / ES / round S1`, 'positionRoundWind', /wind E/],
  [`${HAND} / ES / scores 25,000 25,000 25,000 25,000`, 'positionScores', /without commas/],
  [`${HAND} / ES / E: m1>X`, 'positionPlayer', /"X"/],
  [`${HAND} / ES / E: *m1`, 'positionMark', /"\*"/],
  [`${HAND} / ES / S: m1, z5+55`, 'positionOwnMelds', /follow the hand/],
  [`${HAND} / ES,s1,m2`, 'positionUra', /s1m2/],
  [`${HAND} / ES / from W`, 'positionNoOffer', /"\+"/],
  [`${HAND}+ / ES / from S`, 'positionOwnOffer', /another player/],
  [`${HAND}+ / ES / rinshan`, 'positionOwnTurn', /rinshan/],
  [`${HAND} / ES / called`, 'positionNoCall', /chi or pon/],
  [`${HAND}+ / ES / chankan`, 'positionNoKan', /z3/],
  [`${HAND} / ES / E: m4>W, / W: z1, m4+56`, 'positionNoMeld', /W has no meld.*m4 from E/],
  [`${HAND} / ES / E: ,z111,z222,z444,z555,z666`, 'positionTooManyMelds', /E has/],
  [`${HAND} / ES / E: ,z1111,z2222,z4444 / W: ,z5555,z6666`, 'positionTooManyKans', /four kans/],
  [`${HAND} / ES,s1s9`, 'positionIndicators', /not 2/],
  [`${HAND} / ES / turn 2 / W: z1245`, 'positionTurnTooEarly', /turn 5 or later/],
  [`${HAND} / ES / E: z5>W / N: z6>W / W: ,z555,z666`, 'positionTurnOrder', /order of turns/],
  [`${HAND} / ES / turn 19`, 'positionWallEmpty', /turn 19/],
  [`${HAND} / ES / E: z1*2*`, 'positionTwoRiichi', /E declares/],
  [`${HAND} / ES / E: riichi, z5+55`, 'positionOpenRiichi', /E is/],
  ['m147p147s147z12345 / ES / riichi', 'positionRiichiNotTenpai', /not tenpai/],
  [`${HAND} / ES / E: z12*, double riichi`, 'positionDoubleRiichi', /first discard/],
  [`${HAND} / ES / E: z1*2, ippatsu`, 'positionIppatsu', /E has no/],
  [`${HAND} / ES / sticks 0 / E: riichi`, 'positionSticks', /at least 1, not 0/],
  [`${HAND} / ES / riichi / E: riichi / W: riichi / N: riichi`, 'positionAborted', /fourRiichi/],
  ['m11,z111,z222,z333,m234+ / ES / called', 'positionNoDiscard', /no tile/],
  [`${HAND} / ES / E: m999`, 'tooManyCopies', /4 of m9, not 5/],
  [`${HAND} / ES / rinshan`, 'rinshanWithoutKan', /needs a kan/],
])('%s is rejected as %s', (line, code, message) => {
  const expected = { code, message: expect.stringMatching(message) };
  expect(() => parsePositionLine(line)).toThrow(expect.objectContaining(expected));
  if (code.startsWith('position')) expect(studyErrorsJa[code]).toMatch(/。$/);
});

test('a tile that passed before a kan makes the hand furiten only if the line says so', () => {
  const line = 'p456789s23m99z3,z5555 / ES / rinshan / E: z1 z2 s1';
  expect(parsePositionLine(line).hand.missedWin).toBe(false);
  expect(parsePositionLine(line.replace('rinshan', 'rinshan, furiten')).hand.missedWin).toBe(true);
});
