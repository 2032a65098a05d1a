import { actionInfo, formatAction, legalActions, viewOf } from 'bgio-riichi';
import { RandomLegal, playGame } from 'bgio-riichi/bots';
import {
  parseReply,
  forbiddenDiscards,
  declaresRiichi,
  toDiscardReply,
  possibleActions,
  toReply,
} from '../../../bots/mjai/replies';
import { scenario } from '../../support/scenario';

const onTurn = () => viewOf(scenario({ hands: ['m123456789p50s11'], draws: 'z1' }).state, 0);
/** Seat 0 has discarded p5. */
const inWindow = (hand) => viewOf(scenario({ hands: ['', hand], draws: 'p5' }).play('-').state, 1);
const CALLER = 'p34550m123s789z11';

test('every legal action comes back from its reply', async () => {
  const types = new Set();
  class Prober extends RandomLegal {
    choose(view) {
      for (const action of legalActions(view)) {
        const { type } = actionInfo(action);
        const isRiichi = declaresRiichi(view, toReply(view, action));
        const reply = (isRiichi ? toDiscardReply : toReply)(view, action);
        if (parseReply(view, reply, isRiichi) !== action) throw new Error(formatAction(action));
        types.add(type);
      }
      return super.choose(view);
    }
  }
  for (const seed of [1, 2, 3]) {
    const { faults } = await playGame({ seed, bots: Array(4).fill(Prober) });
    expect(faults).toEqual([]);
  }
  expect([...types]).toEqual(expect.arrayContaining(['chi', 'pon', 'openKan', 'addedKan']));
});

test.each([
  [{ type: 'pon', pai: '5p', consumed: ['5pr', '5p'] }, 'pon p5 p0'],
  [{ type: 'pon', actor: 1, target: 0, pai: '5p', consumed: ['5p', '5p'], meta: {} }, 'pon p5 p5'],
  [{ type: 'chi', pai: '5p', consumed: ['4p', '3p'] }, 'chi p3 p4'],
  [{ type: 'daiminkan', pai: '5p', consumed: ['5pr', '5p', '5p'] }, 'openKan p5'],
  [{ type: 'none', actor: 1 }, 'pass'],
  [{ type: 'chi', target: null, pai: '5p', consumed: ['3p', '4p'] }, 'chi p3 p4'],
])('%j is "%s"', (reply, text) => {
  expect(formatAction(parseReply(inWindow(CALLER), reply))).toBe(text);
});

test.each([
  [{ type: 'pon', pai: '5pr', consumed: ['5p', '5p'] }, 'pai must be "5p"'],
  [{ type: 'pon', target: 2, pai: '5p', consumed: ['5p', '5p'] }, 'target must be 0'],
  [{ type: 'pon', pai: '5p', consumed: ['5pr', '5pr'] }, 'does not hold the tiles'],
  [{ type: 'pon', pai: '5p', consumed: ['5p'] }, 'those tiles make no pon'],
  [{ type: 'daiminkan', pai: '5p', consumed: ['5p', '5p', '5p'] }, 'consumed must be'],
  [{ type: 'chi', pai: '5p', consumed: ['1m', '2m'] }, 'make no set with the discard'],
  [{ type: 'dahai', pai: '1m', tsumogiri: false }, 'cannot be played at this point'],
])('in a call window, %j is refused', (reply, reason) => {
  expect(() => parseReply(inWindow(CALLER), reply)).toThrow(reason);
});

test.each([
  [{ type: 'dahai', pai: '9s', tsumogiri: false }, '"discard s9" is illegal: the hand does not'],
  [{ type: 'dahai', pai: '1m', tsumogiri: true }, 'not the tile just drawn'],
  [{ type: 'dahai', pai: 'E', tsumogiri: false }, 'tsumogiri must be true'],
  [{ type: 'dahai', pai: '0p', tsumogiri: false }, '"0p" is not an mjai tile'],
  [{ type: 'dahai', actor: 2, pai: 'E', tsumogiri: true }, 'actor must be 0'],
  [{ type: 'ankan', consumed: [] }, 'those tiles make no ankan'],
  [{ type: 'none' }, 'cannot pass on its own turn'],
  [{ type: 'dance' }, 'whose type is an action'],
  [null, 'whose type is an action'],
])('on a turn, %j is refused', (reply, reason) => {
  expect(() => parseReply(onTurn(), reply)).toThrow(reason);
});

test.each([
  ['E', 'discard z1 drawn'],
  ['1m', 'discard m1'],
])('a discard of %s needs no tsumogiri, which RiichiEnv leaves out', (pai, text) => {
  expect(formatAction(parseReply(onTurn(), { type: 'dahai', actor: 0, pai }))).toBe(text);
});

test.each([0, 2])("with %i red fives a suit, Mortal's kan of fives still names one", (reds) => {
  const hands = [reds === 0 ? 'm5555' : 'm5500'];
  const round = scenario({ rules: { redFives: [reds, reds, reds] }, hands, draws: 'z1' });
  const reply = { type: 'ankan', actor: 0, consumed: ['5mr', '5m', '5m', '5m'] };
  expect(formatAction(parseReply(viewOf(round.state, 0), reply))).toBe('closedKan m5');
});

test.each(['kita', 'nukidora'])('%s sets a North aside', (type) => {
  const round = scenario({ rules: 'tenhou-sanma', hands: ['z4'], draws: 'z1' });
  expect(formatAction(parseReply(viewOf(round.state, 0), { type, pai: 'N' }))).toBe('north');
});

test('hints list each red and plain call, one reach, and the tiles that break tenpai', () => {
  expect(
    possibleActions(inWindow(CALLER)).map(({ type, consumed }) => `${type} ${consumed}`),
  ).toEqual(['pon 5p,5p', 'pon 5p,5pr', 'daiminkan 5p,5p,5pr', 'chi 3p,4p']);
  expect(possibleActions(onTurn())).toEqual([{ type: 'reach', actor: 0 }]);
  expect(forbiddenDiscards(onTurn(), true).join(' ')).toBe('1m 2m 3m 4m 5m 6m 7m 8m 9m 5p 5pr 1s');
  expect(() => declaresRiichi(inWindow(CALLER), { type: 'reach' })).toThrow('riichi is illegal');
});
