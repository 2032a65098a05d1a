import { formatAction, parseAction, parsePositionLine } from 'bgio-riichi';
import { NeuralBot } from 'bgio-riichi/bots';
import { LeakTotals, toSeatReview } from '../../analysis/review/leaks';
import { acceptedAnswers, categoryOf, findMistakes } from '../../analysis/review/mistakes';
import { withOwnScores } from '../../analysis/review/own-scale';

const bot = new NeuralBot();

function decided(line, text, changes = {}) {
  const view = parsePositionLine(line);
  const [played, options] = [parseAction(text), bot.advise(view)];
  const cost = options[0].score - options.find(({ action }) => action === played).score;
  return { round: 0, event: 0, view, played, options, cost, ...changes };
}

const TENPAI = 'm123p456789s23m99z3 / ES,s1';
const THREAT = '/ ES,z6 / E: z2 s9 p1 z7 m9 p8 s1 m4*';

test.each([
  ['efficiency', TENPAI, 'discard s2', 'discard z3 drawn'],
  ['riichi', TENPAI, 'discard z3 drawn', 'riichi z3 drawn'],
  ['pushFold', `m234678p2367s446p5 ${THREAT}`, 'discard s6', 'discard m4'],
  ['safeTile', `m1478p2569s358z14m5 ${THREAT}`, 'discard s5', 'discard m4'],
  ['call', 'm2349p3488s67z255z5+ / ES', 'pass', 'pon z5 z5'],
  ['kan', 'm1111p456789s23m99 / ES', 'closedKan m1', 'riichi m1'],
  ['other', 'm123p456789s23m99s4+ / ES', 'pass', 'ron'],
])('%s: in %s, %s against %s', (category, line, played, chosen) => {
  expect(categoryOf(decided(line, played), parseAction(chosen))).toBe(category);
  expect(categoryOf(decided(line, chosen), parseAction(played))).toBe(category);
});

test('staying dama for several turns is charged once, at its costliest turn, in each round', () => {
  const dama = (tile, turn, changes) =>
    decided(`m123p456789s23m99${tile} / ES,s1 / turn ${turn}`, `discard ${tile} drawn`, changes);
  const turns = [
    dama('z3', 4, { cost: 0.1 }),
    dama('z4', 5, { cost: 0.3 }),
    dama('z3', 6, { cost: 0.2 }),
  ];
  const others = [dama('z3', 4, { cost: 0.05, round: 1 }), decided(TENPAI, 'riichi z3 drawn')];
  const totals = new LeakTotals(5);
  totals.add('game', [toSeatReview([...turns, ...others])]);
  const { decisions, agreed, cost, categories } = totals.summary();
  expect([decisions, agreed, cost]).toEqual([5, 1, expect.closeTo(0.35)]);
  expect(categories[0]).toMatchObject({ name: 'riichi', decisions: 2 });
  expect(categories[0].examples.map(({ cost, repeats }) => [cost, repeats.length])).toEqual([
    [0.3, 2],
    [0.05, 0],
  ]);
});

test('the totals keep a bounded summary of any number of games, and notice a fall', () => {
  const [mistake] = findMistakes([decided(TENPAI, 'discard s2')]);
  const summaryOf = (costOf) => {
    const totals = new LeakTotals(3);
    for (let game = 0; game < 5000; game++) {
      totals.add(game, [{ decisions: 1, mistakes: [{ ...mistake, cost: costOf(game) }] }]);
    }
    return { totals, ...totals.summary() };
  };
  const { totals, trend, change, categories } = summaryOf((game) => 2 - game / 5000);
  expect(trend.length).toBeLessThanOrEqual(12);
  expect(trend.reduce((sum, { games }) => sum + games, 0)).toBe(5000);
  expect(categories[0].examples.map(({ source }) => source)).toEqual([0, 1, 2]);
  expect(JSON.stringify(totals).length).toBeLessThan(5 * JSON.stringify(mistake).length);
  expect(change).toMatchObject({ after: expect.closeTo(1.25, 1), isSignificant: true });
  expect(summaryOf((game) => game % 2).change.isSignificant).toBe(false);
});

test("an engine's values are the costs, and an action that it leaves out gets its lowest", () => {
  const scores = Object.entries({
    'riichi z3 drawn': 5,
    'discard z3 drawn': 3,
    'discard p9': -1,
  }).map(([text, score]) => ({ action: parseAction(text), score }));
  const graded = (text) => withOwnScores(decided(TENPAI, text), scores, 'Engine');
  expect(['discard z3 drawn', 'discard s2'].map((text) => graded(text).cost)).toEqual([2, 6]);
  const [mistake] = findMistakes([graded('discard s2')]);
  expect(acceptedAnswers(mistake).map(formatAction)).toEqual(['riichi z3 drawn']);
});
