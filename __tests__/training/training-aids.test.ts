import {
  PASS,
  TSUMO,
  apply,
  clone,
  createRound,
  formatTiles,
  legalActions,
  resolveRules,
  transcribe,
  viewOf,
  waitingSeats,
} from 'bgio-riichi';
import { EfficiencyBot, Nop, RandomLegal, playGame } from 'bgio-riichi/bots';
import {
  BatchEnvironment,
  CompactObserver,
  Environment,
  TensorObserver,
  WholeStateObserver,
  suitPermutations,
} from 'bgio-riichi/training';
import { luckOf } from '../../analysis/luck/luck';
import { scenario } from '../support/scenario';

const ONE_ROUND = { length: 'one-round' };
const sum = (values) => values.reduce((total, value) => total + value, 0);
const closeTo = (values) => values.map((value) => expect.closeTo(value, 5));

function followTeacher(options, seed, position) {
  const environment = new Environment({ teacher: EfficiencyBot, ...options });
  const steps = [environment.reset(seed, position)];
  while (!steps.at(-1).done) steps.push(environment.step(steps.at(-1).teacherAction));
  return steps;
}

/** By round, each seat's sum. */
function byRound(steps, field) {
  const rounds = [[0, 0, 0, 0]];
  for (const step of steps) {
    step[field].forEach((value, seat) => (rounds.at(-1)[seat] += value));
    if (step.roundEnded && !step.done) rounds.push([0, 0, 0, 0]);
  }
  return rounds;
}

describe('rewards by expected rank', () => {
  const rules = resolveRules({ length: 'east' });
  let game, plain;
  beforeAll(async () => {
    const events = [];
    const bots = Array(4).fill(EfficiencyBot);
    await playGame({ rules, seed: 3, bots, listener: (event) => events.push(event) });
    game = transcribe({ rules, events, players: [] });
    plain = followTeacher({ rules, reward: 'expectedRank' }, 3);
  });

  test('come round by round, and add up to the final rank', () => {
    expect(plain.at(-1).outcome).toEqual(game.outcome);
    const rounds = byRound(plain, 'rewards');
    expect(rounds.map(sum)).toEqual(closeTo(game.rounds.map(() => 0)));
    const [winner] = game.rounds[0].events.at(-1).result.winners;
    expect(rounds[0][winner.seat]).toBeGreaterThan(0);
    game.outcome.ranks.forEach((rank, seat) => {
      const total = sum(rounds.map((round) => round[seat]));
      expect(Math.abs(total - (1 - (2 * (rank - 1)) / 3))).toBeLessThan(0.05);
    });
  });

  test("lose each round's own luck, and `luck` has all of it but the deal's", () => {
    const adjusted = followTeacher({ rules, reward: 'adjustedRank', luck: true }, 3);
    const luck = luckOf(game).rounds;
    expect(byRound(adjusted, 'rewards')).toEqual(
      byRound(plain, 'rewards').map((round, at) =>
        closeTo(round.map((reward, seat) => reward - (2 / 3) * luck[at][seat])),
      ),
    );
    const holdsDeal = (_, at) => at === 1 || adjusted[at - 1]?.roundEnded;
    const differs = ({ rewards, luck }, at) =>
      Math.abs(rewards[0] + luck[0] - plain[at].rewards[0]) > 1e-9;
    expect(adjusted.map(differs)).toEqual(adjusted.map(holdsDeal).map(Boolean));
  });
});

describe('a position', () => {
  const hands = ['m123456789p99s23'];
  const position = createRound({ seed: 1, start: { honba: 2 }, wall: { hands, draws: 's4' } });

  test('is played on from a copy, and the seed deals the rounds after it', () => {
    const before = clone(position);
    const environment = new Environment({ reward: 'score' });
    const nextWalls = [undefined, 1, 2].map((seed) => {
      expect(environment.reset(seed, position).mask[TSUMO]).toBe(1);
      expect(environment.step(TSUMO)).toMatchObject({ rewards: [48.6, -16.2, -16.2, -16.2] });
      return String(environment.state().wall);
    });
    expect(nextWalls.map((wall) => wall === nextWalls[0])).toEqual([true, true, false]);
    expect(position).toEqual(before);
  });

  test('starts each game of a batch, in turn with the others', () => {
    const batch = new BatchEnvironment({ size: 3 });
    const buffers = batch.createBuffers();
    batch.reset(buffers, 1, [position, createRound({ seed: 2 })]);
    expect([0, 1, 2].map((row) => buffers.masks[353 * row + TSUMO])).toEqual([1, 0, 1]);
  });

  test('is refused if it is of other rules, or never gives the learner a choice', () => {
    const sanma = createRound({ rules: 'tenhou-sanma' });
    expect(() => new Environment().reset(1, sanma)).toThrow('the rule seats is 3 in the position');
    const won = createRound({ rules: ONE_ROUND, wall: { hands, draws: 's4' } });
    const batch = new BatchEnvironment({ size: 1, bots: [EfficiencyBot, null, Nop, Nop] });
    expect(() => batch.reset(batch.createBuffers(), 1, [won])).toThrow('no choice in 1000 games');
  });
});

describe('bots that answer with a promise', () => {
  const waiting = { now: 0, max: 0 };
  class Slow extends RandomLegal {
    async choose(view) {
      waiting.max = Math.max(waiting.max, ++waiting.now);
      await new Promise(setImmediate);
      waiting.now--;
      return super.choose(view);
    }
  }

  test('give the same batches as those that do not, and are waited for side by side', async () => {
    const [quick, slow] = [RandomLegal, Slow].map(
      (Bot) =>
        new BatchEnvironment({
          size: 3,
          rules: ONE_ROUND,
          bots: [Bot, null, Bot, Bot],
          teacher: Bot,
        }),
    );
    const [expected, given] = [quick.createBuffers(), slow.createBuffers()];
    quick.reset(expected, 1);
    await slow.resetAsync(given, 1);
    for (let ended = 0; ended < 4; ended += sum(given.dones)) {
      quick.step(expected, expected.teacherActions.slice());
      await slow.stepAsync(given, given.teacherActions.slice());
      const differing = Object.keys(given).filter(
        (name) => !Buffer.from(given[name].buffer).equals(Buffer.from(expected[name].buffer)),
      );
      expect(differing).toEqual([]);
    }
    expect(waiting.max).toBe(3);
  });

  test('must be awaited, and their faults reject the step', async () => {
    class Failing extends Nop {
      choose = () => Promise.reject(new Error('no model'));
    }
    const environment = new Environment({ bots: [Failing, null, Nop, Nop] });
    const starting = environment.resetAsync(1);
    expect(() => environment.step(PASS)).toThrow('await it');
    await expect(starting).rejects.toThrow('no model');
    await expect(environment.stepAsync(PASS)).rejects.toThrow('call reset');
  });
});

test('WholeStateObserver adds the other hands and the wall, and no bot can be given it', () => {
  const { state } = scenario({
    hands: ['m123456789p1122', 'm11p406s111789z67'],
    draws: 'z5s6s9z7m5',
    replacements: 's3',
    indicators: 'm8z1',
    ura: 'p9',
  });
  const observer = new WholeStateObserver();
  const values = observer.observeState(state, 1);
  const plane = (name) =>
    values.subarray(34 * WholeStateObserver.planes.indexOf(name)).slice(0, 34);
  const kindsIn = (name) =>
    formatTiles([...plane(name).keys()].filter((kind) => plane(name)[kind]));
  const expected = {
    'previous.hand1': 'm123456789p12z5',
    'previous.hand2': 'p12',
    'previous.drawn': 'z5',
    'previous.waits': 'p12',
    draw1: 's6',
    draw4: 'm5',
    replacement: 's3',
    nextDora: 'z2',
    ura: 'p1',
  };
  expect(Object.keys(expected).map(kindsIn)).toEqual(Object.values(expected));
  expect(4 * sum(plane('wall'))).toBe(state.table.tilesLeft);
  expect(values.slice(0, 79 * 34)).toEqual(new TensorObserver().observe(viewOf(state, 1)));
  expect(() => new Environment({ observer })).toThrow('sees hidden tiles');
});

describe('suit permutations', () => {
  const suitsOf = (...given) => suitPermutations(...given).map(({ suits }) => suits);
  const ANY = { ignoreAllGreen: true };

  test('keep all green, the tiles of three players, and uneven red fives', () => {
    expect(suitsOf()).toEqual(['mps', 'pms']);
    expect(suitsOf('tenhou', ANY)).toHaveLength(6);
    expect([suitsOf('tenhou-sanma'), suitsOf('tenhou-sanma', ANY)]).toEqual([
      ['mps'],
      ['mps', 'msp'],
    ]);
    expect(suitsOf({ redFives: [1, 2, 1] }, ANY)).toEqual(['mps', 'spm']);
  });

  test.each([
    ['tenhou', 'psm'],
    ['tenhou-sanma', 'msp'],
  ])('under %s, %s gives what the round with the permuted wall shows', (rules, suits) => {
    const permutation = suitPermutations(rules, ANY).find((one) => one.suits === suits);
    const state = createRound({ rules, seed: 4 });
    const other = createRound({ rules, wall: state.wall.map((tile) => permutation.tile(tile)) });
    const [observer, bot] = [new WholeStateObserver(), new RandomLegal({ seed: 1 })];
    const maskOf = (view) => {
      const mask = new Uint8Array(353);
      for (const action of legalActions(view)) mask[action] = 1;
      return mask;
    };
    while (!state.table.result) {
      const [seat] = waitingSeats(state);
      const seen = permutation.observations(observer.observeState(state, seat));
      const real = observer.observeState(other, seat);
      expect(seen.findIndex((value, at) => value !== real[at])).toBe(-1);
      const view = viewOf(state, seat);
      expect(String(permutation.masks(maskOf(view)))).toBe(String(maskOf(viewOf(other, seat))));
      const action = bot.choose(view);
      apply(state, seat, action);
      apply(other, seat, permutation.action(action));
    }
    expect(other.table.result.deltas).toEqual(state.table.result.deltas);
  });

  test("move a compact observation's actions, and leave its empty rows", () => {
    const [, swap] = suitPermutations();
    const observer = new CompactObserver();
    const view = viewOf(createRound({ seed: 1 }), 0);
    const values = swap.observations(observer.observe(view), observer.shape);
    const [legal, width] = [legalActions(view), observer.shape[1]];
    expect(new Set(legal.map((_, row) => values[(1 + row) * width]))).toEqual(
      new Set(legal.map((action) => swap.action(action))),
    );
    expect(values.subarray((1 + legal.length) * width).some(Boolean)).toBe(false);
  });
});
