// What programs written against a release rely on. A snapshot here changes only on purpose:
// for a corrected result, or for better play by ExpertBot or MctsBot.
import { createHash } from 'node:crypto';
import { formatAction, legalActions, viewOf } from 'bgio-riichi';
import { ExpertBot } from 'bgio-riichi/bots';
import { riichi } from './support/cli';
import { VARIED_RULES, playRandomly } from './support/random-play';

describe.each(['tenhou', 'tenhou-sanma'])('with the rules %s', (rules) => {
  test.each([
    ['Nop', 20],
    ['RandomDiscard', 20],
    ['RandomLegal', 20],
    ['TiitoitsuBot', 20],
    ['EfficiencyBot', 20],
    ['ExpertBot', 3],
    ['MctsBot', 2],
  ])('a seeded simulation of %s gives the same JSON', (bot, games) => {
    const run = riichi(`simulate --json -t 1 -s release -g ${games} -0 ${bot} --rules ${rules}`);
    expect(JSON.stringify({ ...run.json(), elapsedSeconds: 0 })).toMatchSnapshot();
  });
});

/** To six digits, so that the order of a sum may change. */
const rounded = (_, value) => (typeof value === 'number' ? Number(value.toFixed(6)) : value);

test.each(VARIED_RULES)('ExpertBot gives the same advice with the rules $preset', (rules) => {
  const expert = new ExpertBot();
  const lines = [];
  let choices = 0;
  const before = (state, seat) => {
    const view = viewOf(state, seat);
    if (legalActions(view).length < 2 || choices++ % 3 !== 0) return;
    const advice = expert.advise(view);
    const digest = createHash('sha256').update(JSON.stringify(advice, rounded)).digest('hex');
    const [{ action, reason, score }] = advice;
    lines.push(`${formatAction(action)}: ${reason.kind} ${score.toFixed(4)} ${digest.slice(0, 8)}`);
  };
  playRandomly(rules, 'release', { before });
  expect(lines.length).toBeGreaterThan(25);
  expect(lines.join('\n')).toMatchSnapshot();
});
