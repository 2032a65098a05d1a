// Invariants of whole simulations. They hold however the bots play, so bots are free to improve.
import { riichi } from './support/cli';

const sum = (values) => values.reduce((total, value) => total + value);

describe.each([
  ['tenhou', 4],
  ['tenhou-sanma', 3],
])('with the rules %s', (rules, seats) => {
  test.each([
    ['Nop', 20],
    ['RandomDiscard', 20],
    ['RandomLegal', 20],
    ['TiitoitsuBot', 20],
    ['EfficiencyBot', 20],
    ['ExpertBot', 2],
    ['NeuralBot', 2],
    ['MctsBot', 2],
  ])('a simulation of %s is reproducible, legal and zero-sum', (bot, games) => {
    const [results, again] = [1, 2].map((threads) => ({
      ...riichi(`simulate --json -t ${threads} -s 5 -g ${games} -0 ${bot} --rules ${rules}`).json(),
      elapsedSeconds: 0,
    }));
    expect(again).toEqual(results);

    const column = (field) => results.actors.map((actor) => actor[field]);
    expect(column('faults')).toEqual(Array(seats).fill(0));
    expect(column('placements').map(sum)).toEqual(Array(seats).fill(games));
    expect(sum(column('averageRank'))).toBeCloseTo((seats * (seats + 1)) / 2);
    expect(sum(column('averageScoreDelta'))).toBeCloseTo(0);
    expect(sum(column('averageResult'))).toBeCloseTo(0);
  });
});
