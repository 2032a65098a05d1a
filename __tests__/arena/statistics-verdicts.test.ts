// What the reports conclude from made-up games: about faults, identical bots and shared places.
import { resolveRules, transcribe } from 'bgio-riichi';
import { Nop, playGame, playerStatistics } from 'bgio-riichi/bots';
import { formatLeague, leagueResults } from '../../arena/report/league';
import { renderRunPage } from '../../arena/report/node/pages';
import { formatPlayers } from '../../arena/report/players';
import { formatSimulation, simulationResults } from '../../arena/report/simulation';
import { formatTuning, tuningResults } from '../../arena/report/tuning';
import { createSchedule, createTally, gamesPerSample, gamesPlayed } from '../../arena/run/plan';
import { createStudy } from '../../arena/run/study';
import { fromVersion2Tally } from '../../arena/statistics/migrations';
import { emptyRoundCounts } from '../../arena/statistics/round-counts';
import { tallySchema } from '../../arena/statistics/schemas';
import { addSample } from '../../arena/statistics/tally';
import { ranksOf } from '../../game/engine/outcome';
import { fastRandom } from '../../game/random/fast';

const sum = (values) => values.reduce((total, value) => total + value);

/** Runs a study. `scoreOf` and `isFaulty` take an actor's name, its seat and the game. */
function run({ games, untilDecided, parameters, seats = 4, ...settings }, scoreOf, extras = {}) {
  const { isFaulty = () => false, luckOf } = extras;
  const rules = resolveRules({ seats, ties: 'shared' });
  const actors = ['A', 'B', 'B', 'B'].slice(0, seats);
  const experiment = { rules, seed: '1', actors, duplicate: false, luck: !!luckOf, ...settings };
  const plan = { experiment, games, untilDecided, parameters, ruleFlags: [] };
  const study = createStudy(plan);
  while (!study.isOver) {
    const first = gamesPlayed(study.totals);
    const { experiment: stage } = study.stageAt(first);
    const sample = Array.from({ length: gamesPerSample(stage) }, (_, offset) => {
      const index = first + offset;
      const { seed, seating } = createSchedule(stage)(index);
      const bySeat = (get) =>
        seating.map((actor, seat) => get(stage.actors[actor], seat, { index, seed }));
      const scores = bySeat(scoreOf);
      return {
        ...{ index, seed, seating, rounds: 1, draws: 0, discards: 0 },
        outcome: { scores, ranks: ranksOf(scores, rules), results: scores.map(() => 0) },
        counts: bySeat(emptyRoundCounts),
        luck: luckOf && bySeat(luckOf),
        faults: bySeat(isFaulty).flatMap((is, seat) =>
          is ? { seat, round: 'E1', message: 'no' } : [],
        ),
      };
    });
    const tally = createTally(stage);
    addSample(tally, sample);
    study.add({ tally, games: sample }, stage);
  }
  const state = { plan, ...study.totals, elapsedSeconds: 0, fingerprints: extras.fingerprints };
  const [summarise, format] = parameters
    ? [tuningResults, formatTuning]
    : settings.schedule
      ? [leagueResults, formatLeague]
      : [simulationResults, formatSimulation];
  const results = summarise(state);
  return { state, results, shown: [format(results, state), renderRunPage(state)] };
}

/** Noise that depends on the deal and the seat, plus each named actor's advantage. */
const noisy =
  (advantages = {}) =>
  (name, seat, { seed }) =>
    Math.round(1000 * (fastRandom(`${seed} ${seat}`)() + (advantages[name] ?? 0)));
const always = (faulty) => ({ isFaulty: (name) => name.startsWith(faulty) });
const once = (faulty) => ({ isFaulty: (name, _, { index }) => name === faulty && index === 0 });

describe('identical bots in a duplicate run', () => {
  test.each([4, 3])('are level, within an interval that has a width, at %i seats', (seats) => {
    const { results, shown } = run({ games: 30 * seats, seats, duplicate: true }, noisy());
    const [{ rankDifference, rankDifferenceCi95, significant }] = results.comparisons;
    expect([rankDifference, significant]).toEqual([0, false]);
    expect(rankDifferenceCi95[1]).toBeGreaterThan(0.1);
    for (const text of shown) expect(text).toMatch(/are level \(95%: -0\.\d+ to 0\.\d+\): not sig/);
  });

  test('do not differ significantly because of their neighbours', () => {
    const same = { id: '0123456789ab', files: { 'bot.js': 'f'.repeat(64) } };
    const { results, shown } = run({ games: 200, duplicate: true }, noisy({ A: 0.5 }), {
      fingerprints: { A: same, B: same },
    });
    expect(results.comparisons[0]).toMatchObject({ significant: false, identical: true });
    expect(results.actors[0].fingerprint).toBe(same.id);
    for (const text of shown) expect(text).toMatch(/they are the same bot[^]*0123456789ab/);
  });

  test('need more games to rule out a small lead, since they may differ rarely', () => {
    const { results } = run({ games: 1e5, duplicate: true, untilDecided: 0.05 }, noisy());
    expect(results.decision).toBe('notBetter');
    // A bot that gains the most possible, 2 ranks, in one set of 40 has that lead.
    expect((39 / 40) ** (results.games / 4)).toBeLessThan(0.05);
  });
});

test('an actor that a sequential test finds better also leads significantly', () => {
  const runs = Array.from({ length: 12 }, (_, seed) =>
    run({ games: 1e4, untilDecided: 0.4, seed: String(seed) }, noisy({ A: 0.1 })),
  );
  const better = runs.filter(({ results }) => results.decision === 'better');
  expect(better.length).toBeGreaterThan(8);
  expect(better.filter(({ results }) => !results.comparisons[0].significant)).toHaveLength(0);
  const narrow = better.find(({ results }) => results.comparisons[0].rankDifferenceCi95[1] > 0);
  for (const text of narrow.shown) expect(text).toContain('significant by the one-sided');
});

test.each([1, 6])('a rank without luck stays between first and last after %i games', (games) => {
  const { results, shown } = run({ games }, noisy({ A: -9 }), {
    luckOf: (name) => (name === 'A' ? 75 : -25),
  });
  expect(results.actors[0]).toMatchObject({
    adjustedRank: 4,
    averageLuck: 0.75,
    adjustedRankCi95: games === 1 ? null : [expect.closeTo(2.74, 2), 4],
  });
  for (const text of shown) expect(text).not.toMatch(/4\.750|NaN|undefined|null/);
});

describe('shared places', () => {
  const coarse = (name, seat, game) => Math.floor(noisy()(name, seat, game) / 400);

  test.each([4, 3])('leave the ranks and placements of %i seats with fixed sums', (seats) => {
    const { state, results } = run({ games: 40, seats }, coarse);
    const column = (get) => sum(results.actors.map(get));
    expect(column(({ averageRank }) => averageRank) / seats).toBeCloseTo((seats + 1) / 2, 9);
    expect(column(({ placements }) => placements[0])).toBeCloseTo(40, 9);
    expect(column(({ averageRankPoints }) => averageRankPoints)).toBeCloseTo(0, 9);
    expect(tallySchema.parse(state.tally)).toEqual(state.tally);
  });

  test('that an earlier release counted as the better place are reported', () => {
    const { state, shown } = run({ games: 1 }, () => 0);
    expect(shown[0]).not.toContain('too low');
    for (const actor of state.tally.actors) actor.placements = [12, 0, 0, 0];
    expect(renderRunPage(state)).toContain('Ranks are too low by 1.500 on average');
  });

  test('give equal ratings to those who always share, and half a win to each', () => {
    const league = { games: 20, schedule: 'league', actors: ['A', 'B', 'C', 'D'] };
    const { state, results } = run(league, (name) => ({ A: 2, B: 1, C: 1, D: 0 })[name]);
    const [, second, third] = results.ratings;
    expect(second).toMatchObject({ averageRank: 2.5, placements: [0, 10, 10, 0], games: 20 });
    expect(second.rating).toBeCloseTo(third.rating, 6);
    expect(results.finishedAbove[1]).toEqual([0, 0, 10, 20]);
    expect(tallySchema.parse(state.tally)).toEqual(state.tally);
  });
});

test("an actor's seats in one game are one sample", () => {
  // A's two seats are either first and second, or third and last.
  const league = { games: 100, schedule: 'league', actors: ['A', 'B'] };
  const { results } = run(
    league,
    (name, seat, { index }) => seat + (name === 'AB'[index % 2] ? 9 : 0),
  );
  const [{ games, averageRankCi95 }] = results.ratings;
  expect([games, averageRankCi95[1] - 2.5]).toEqual([200, expect.closeTo(0.2, 2)]);
});

describe("a league's report", () => {
  const league = { games: 200, schedule: 'league', actors: ['A', 'B', 'C', 'D', 'E'] };

  test('says in words whether its leader is the strongest, and names its columns', () => {
    for (const text of run(league, noisy({ C: 0.5 })).shown) {
      expect(text).toMatch(/C \(2\) is the strongest, \d+ points ahead of \w \(\d\): significant/);
      expect(text).toMatch(/Finished above +2 C |class="share opponent">.*?>2 C</);
    }
    for (const text of run(league, noisy({ B: 0.5, C: 0.5 })).shown) {
      expect(text).toMatch(
        /has the highest rating, but these games do not separate it from [BC] \(\d\)\./,
      );
    }
  });

  test("gives the seat that each command's numbers refer to", () => {
    const rows = [
      ...run(league, noisy()).shown[1].matchAll(
        />\d (\w)<\/span><\/span><\/th><td class="left">\w+ final.*?seat (\d)<.*?<code>(.*?)</gs,
      ),
    ];
    expect(rows).toHaveLength(10);
    for (const [, name, seat, command] of rows) {
      expect(command).toMatch(new RegExp(` -${seat} ${name} .*--seat ${seat}`));
    }
  });
});

describe('faults', () => {
  test.each(['A', 'B'])('of %s in every game withhold the comparison and the test', (faulty) => {
    const { results, shown } = run(
      { games: 1e4, untilDecided: 0.4 },
      noisy({ A: 0.5 }),
      always(faulty),
    );
    expect(results).toMatchObject({ decision: 'undecided', withheld: true });
    expect(results).not.toHaveProperty('interrupted');
    expect(results.games).toBeLessThan(100);
    expect(results.comparisons).toMatchObject([
      { significant: false, withheld: true, faultyGames: results.games },
    ]);
    for (const text of shown) {
      expect(text).toContain(
        `No verdict after ${results.games} games: faults in ${results.games} games`,
      );
      expect(text).not.toMatch(/\(0\) is better|: significant/);
    }
  });

  test('withhold the finding that there is no difference', () => {
    const { results } = run({ games: 100, duplicate: true }, noisy(), always('A'));
    expect(results.comparisons[0].withheld).toBe(true);
  });

  test('that are too few to matter are stated, and make the test play on', () => {
    const play = (faults) => run({ games: 1e4, untilDecided: 0.2 }, noisy({ A: 0.1 }), faults);
    const { results, shown } = play(once('A'));
    expect(results).toMatchObject({ decision: 'better', faults: 1 });
    expect(results.games).toBeGreaterThan(play().results.games);
    for (const text of shown) {
      expect(text).toContain('is better. This allows for faults in 1 game.');
    }
  });

  test("withhold the faulty actor's rating if they could explain its place", () => {
    const league = { games: 200, schedule: 'league', actors: ['A', 'B', 'C', 'D', 'E'] };
    const { results, shown } = run(league, noisy({ A: -0.5 }), {
      isFaulty: (name, _, { index }) => name === 'A' || (name === 'B' && index < 2),
    });
    expect(results.ratings.filter(({ withheld }) => withheld)).toMatchObject([
      { name: 'A', rating: null, ratingCi95: null },
    ]);
    for (const text of shown) {
      expect(text).toMatch(
        /rating of B \(1\) includes \d fault[^]*No rating for A \(0\): its 160 faults/,
      );
    }
  });

  test('keep a withheld actor from being listed first, and its only opponent from a rating', () => {
    const play = (actors) =>
      run({ games: 60, schedule: 'league', actors }, noisy({ A: 0.5 }), always('A'));
    expect(play(['A', 'B', 'C']).results.ratings.at(-1).name).toBe('A');
    const { results, shown } = play(['A', 'B']);
    expect(results.ratings.map(({ rating }) => rating)).toEqual([null, null]);
    for (const text of shown) expect(text).toMatch(/No ratings: [^]*A \(0\) made 120 faults/);
    expect(shown[1]).not.toContain('NaN');
  });

  test.each([[[1, 2, 3]], [{ low: 1, high: 3, step: 1 }]])(
    'in a few games, or of the starting values alone, leave the choice among %j',
    (values) => {
      const tuning = { games: 400, parameters: [{ name: 'x', values }] };
      // The two best values play alike, so even a few games could reverse their order.
      const scoreOf = noisy({ 'A(x=2)': 0.5, 'A(x=3)': 0.5 });
      const few = run(tuning, scoreOf, { isFaulty: (name, seat, { index }) => index < 9 });
      const start = run(tuning, scoreOf, { isFaulty: (name) => name === 'A' });
      expect(start.results.check.withheld).toBe(true);
      for (const { results } of [few, start]) expect(results.best.x).toBeGreaterThan(1);
    },
  );

  test.each([
    [[1, 2], 'A'],
    [{ low: 1, high: 2, step: 1 }, 'A'],
    [[1, 2], 'A(x=1)'],
    [{ low: 1, high: 2, step: 1 }, 'A(x=1)'],
  ])('withhold the choice among %j when %s always faults', (values, faulty) => {
    const tuning = { games: 400, parameters: [{ name: 'x', values }] };
    const clean = run(tuning, noisy({ 'A(x=2)': 0.5 }));
    expect(clean.results).toMatchObject({ best: { x: 2 }, check: { significant: true } });
    expect(clean.results).not.toHaveProperty('withheld');

    const { results, shown } = run(tuning, noisy({ 'A(x=2)': 0.5 }), always(faulty));
    expect([results.withheld, results.check.significant]).toEqual([true, faulty !== 'A']);
    expect(results).toMatchObject({ best: null, bestActor: null, selection: { values: { x: 2 } } });
    for (const text of shown) {
      expect(text).toContain(`No best values: ${results.faults} faults could explain`);
      expect(text).not.toContain('Best: ');
    }
  });
});

test("the statistics of records split shared places, and count each player's faults", async () => {
  const rules = resolveRules({ length: 'one-round', ties: 'shared' });
  const events = [];
  await playGame({ rules, seed: 1, bots: Array(4).fill(Nop), listener: (one) => events.push(one) });
  const game = transcribe({ rules, players: ['A', 'B', 'B', 'B'], events });
  expect(game.outcome.ranks).toEqual([1, 1, 1, 1]);
  const players = playerStatistics([{ ...game, faults: [{ round: 'E1-0', seat: 0, at: 1 }] }]);
  expect(players).toMatchObject([
    { name: 'B', games: 3, averageRank: 2.5, averageRankCi95: null, faults: 0 },
    { name: 'A', placements: [0.25, 0.25, 0.25, 0.25], averageRank: 2.5, faults: 1 },
  ]);
  expect(formatPlayers({ games: 1, unfinished: 0, skipped: 0, players }, 20)).toMatch(/ Faults$/m);
});

test('the luckiest of many equal values is seldom significantly ahead of any other', () => {
  const parameters = [{ name: 'x', values: [...Array(16).keys()] }];
  const runs = Array.from({ length: 10 }, (_, seed) => {
    const random = fastRandom(`selection ${seed}`);
    return run({ games: 640, parameters }, () => Math.round(1e6 * random())).results.candidates;
  });
  expect(runs.filter((all) => all.some(({ significant }) => significant)).length).toBeLessThan(2);
});

test('totals in whole ranks migrate to what the same games add up to', () => {
  const luck = { A: 30, B: -10 };
  const { tally } = run(
    { games: 1, actors: ['A', 'B', 'B'], seats: 3 },
    (name, seat) => (name === 'A' ? -1 : seat),
    {
      luckOf: (name) => luck[name],
    },
  ).state;
  const sumsOf = (ranks) => ({
    samples: 1,
    ranks,
    products: ranks.map((a) => ranks.map((b) => a * b)),
  });
  const ranks = tally.actors.map(({ placements }) => 1 + placements.findIndex(Boolean));
  const lucks = [30, -10, -10];
  const stored = {
    ...tally,
    stretches: { 0: sumsOf([...ranks, ...lucks]) },
    actors: tally.actors.map((totals, actor) => ({
      ...totals,
      ranks: undefined,
      faultyGames: undefined,
      placements: [1, 2, 3].map((rank) => Number(rank === ranks[actor])),
      withLuck: sumsOf([ranks[actor], lucks[actor]]),
    })),
  };
  expect(fromVersion2Tally.parse(stored)).toEqual(tally);
});
