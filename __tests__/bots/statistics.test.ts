import { resolveRules } from 'bgio-riichi';
import { actorStatistics, studentT95 } from '../../bots/arena/statistics';
import { addSample, emptyTally } from '../../bots/arena/tally';

/** Actor 0 takes this rank in seat 1, and wins one of two rounds. */
function gameWithRank(rank) {
  const [first, ...others] = [1, 2, 3, 4].filter((other) => other !== rank);
  const counts = [0, 1, 0, 0].map((wins) => ({ wins, dealIns: 0, riichis: 0, calls: 0 }));
  const outcome = { ranks: [first, rank, ...others], scores: [24000, 26000, 25000, 25000] };
  return { seating: [1, 0, 2, 3], outcome, counts, rounds: 2, discards: 0, faults: [] };
}

function statisticsOf(samples) {
  const tally = emptyTally(4);
  for (const ranks of samples) addSample(tally, ranks.map(gameWithRank));
  return actorStatistics(tally, ['a', 'b', 'c', 'd'], resolveRules())[0];
}

test('the interval is the t interval of the mean rank', () => {
  const statistics = statisticsOf([1, 2, 2, 3, 4, 4, 1, 3].map((rank) => [rank]));
  expect(statistics).toMatchObject({
    averageRank: 2.5,
    placements: [2, 2, 2, 2],
    winRate: 0.5,
    averageScoreDelta: 1000,
  });
  // s = 1.19523, and t = 2.3646 with 7 degrees of freedom.
  expect(statistics.averageRankCi95[1]).toBeCloseTo(2.5 + (2.3646 * 1.19523) / Math.sqrt(8), 2);
});

test('a duplicate run takes it over sets', () => {
  expect(
    statisticsOf([
      [1, 2, 3, 4],
      [4, 3, 2, 1],
    ]).averageRankCi95,
  ).toEqual([2.5, 2.5]);
  const sets = Array.from({ length: 10 }, (_, index) => [1, 2, 3, index % 2 ? 4 : 2]);
  // The sets' means are 2 and 2.5, so s = 0.26352, and t = 2.2622 with 9 degrees of freedom.
  expect(statisticsOf(sets).averageRankCi95[0]).toBeCloseTo(
    2.25 - (2.2622 * 0.26352) / Math.sqrt(10),
    3,
  );
});

test('one sample bounds nothing', () => {
  expect(statisticsOf([[2]]).averageRankCi95).toEqual([1, 4]);
});

test.each([
  [6, 2.447],
  [30, 2.042],
  [1e6, 1.96],
])('t with %i degrees of freedom is %f', (freedom, t) => {
  expect(studentT95(freedom)).toBeCloseTo(t, 2);
});
