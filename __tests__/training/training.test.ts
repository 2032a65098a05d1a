import {
  ACTION_COUNT,
  IllegalActionError,
  PASS,
  RON,
  createRound,
  formatTiles,
  legalActions,
  resolveRules,
  viewOf,
} from 'bgio-riichi';
import { EfficiencyBot, Nop, RandomDiscard, playGame } from 'bgio-riichi/bots';
import { BatchEnvironment, Environment, TensorObserver } from 'bgio-riichi/training';
import { scheduleGame } from '../../arena/run/plan';
import { keyFromSeed } from '../../game/random/seed';
import { scenario } from '../support/scenario';

const EAST = { length: 'east' };
const allowedBy = (mask) => [...mask.keys()].filter((action) => mask[action] === 1);
const sum = (values) => values.reduce((total, value) => total + value, 0);

function playEfficiently(options, seed) {
  const environment = new Environment(options);
  const bot = new EfficiencyBot();
  const steps = [environment.reset(seed)];
  while (!steps.at(-1).done) steps.push(environment.step(bot.choose(environment.view())));
  const totals = steps[0].rewards.map((_, seat) => sum(steps.map(({ rewards }) => rewards[seat])));
  return { environment, steps, totals, outcome: steps.at(-1).outcome };
}

describe('Environment', () => {
  test.each(['tenhou', 'tenhou-sanma'])(
    "plays the simulator's game for a seed under %s",
    async (preset) => {
      const rules = resolveRules({ preset, ...EAST });
      const { outcome, steps, totals } = playEfficiently({ rules }, 1);
      const played = await playGame({
        rules,
        seed: 1,
        bots: Array(rules.seats).fill(EfficiencyBot),
      });
      expect(outcome).toEqual(played.outcome);
      expect(Math.min(...steps.slice(0, -1).map(({ mask }) => sum(mask)))).toBe(2);
      expect(sum(steps.at(-1).mask)).toBe(0);
      const byRank = rules.seats === 3 ? [1, 0, -1] : [1, 1 / 3, -1 / 3, -1];
      totals.forEach((total, seat) => expect(total).toBeCloseTo(byRank[outcome.ranks[seat] - 1]));
    },
  );

  test('seats bots, which follow the seed and receive their own events', async () => {
    const received = [];
    class Listening extends Nop {
      observe(event) {
        if (event.type === 'draw' && event.tile !== null) received.push(event.seat);
      }
    }
    const bots = [RandomDiscard, null, Listening, EfficiencyBot];
    const { outcome, steps } = playEfficiently({ rules: EAST, bots }, 2);
    expect(new Set(steps.map(({ seat }) => seat))).toEqual(new Set([1]));
    expect(new Set(received)).toEqual(new Set([2]));
    const played = await playGame({ rules: EAST, seed: 2, bots: bots.with(1, EfficiencyBot) });
    expect(outcome).toEqual(played.outcome);
  });

  test("rewards add up to the score's change, to the result, or to what a function gives", () => {
    const scored = playEfficiently({ rules: EAST, reward: 'score' }, 3);
    scored.totals.forEach((total, seat) =>
      expect(25000 + 1000 * total).toBeCloseTo(scored.outcome.scores[seat]),
    );
    expect(playEfficiently({ rules: EAST, reward: 'result' }, 3).totals).toEqual(
      scored.outcome.results,
    );
    const reward = ({ outcome }) => [Number(outcome !== null), 0, 0, 0];
    expect(playEfficiently({ rules: EAST, reward }, 3).totals).toEqual([1, 0, 0, 0]);
    expect(() => playEfficiently({ reward: () => [1] }, 3)).toThrow('a number for each seat');
  });

  test("gives the mask of the legal actions, and another observer's numbers", () => {
    const observer = {
      shape: [2],
      observe: ({ table }, out, offset) => (out[offset + 1] = table.tilesLeft),
    };
    const environment = new Environment({ observer });
    const { observation, mask } = environment.reset(1);
    expect([...observation]).toEqual([0, 69]);
    expect(allowedBy(mask)).toEqual(legalActions(environment.view()).sort((a, b) => a - b));
  });

  test('an illegal action changes nothing, and a step needs a game', () => {
    const environment = new Environment();
    expect(() => environment.step(PASS)).toThrow('call reset');
    environment.reset(1);
    for (const action of [RON, 'pass', 1.5, undefined]) {
      expect(() => environment.step(action)).toThrow(IllegalActionError);
    }
    expect(environment.state()).toEqual(createRound({ seed: 1 }));
    expect(() => playEfficiently({ rules: EAST }, 1).environment.step(PASS)).toThrow('has ended');
  });

  test('keeps the arrays of earlier steps, and needs a reset after a failure', () => {
    let fails = false;
    const stateObserver = {
      shape: [1],
      observeState({ table }, _, out, offset) {
        if (fails) throw new Error('broken');
        out[offset] = table.discards;
      },
    };
    const environment = new Environment({ stateObserver });
    const first = environment.reset(1);
    const before = [first.observation, first.mask, [0]].map((one) => [...one]);
    const second = environment.step(first.mask.indexOf(1));
    expect(second.stateObservation[0]).toBe(1);
    const kept = [first.observation, first.mask, first.stateObservation];
    expect(kept.map((one) => [...one])).toEqual(before);

    fails = true;
    expect(() => environment.step(second.mask.indexOf(1))).toThrow('broken');
    expect(() => environment.step(PASS)).toThrow('call reset');
  });

  test('disposes of each bot once, when its game ends or is abandoned', () => {
    let disposed = 0;
    class Tidy extends Nop {
      dispose = () => void disposed++;
    }
    const options = { rules: { length: 'one-round' }, bots: [null, Tidy, Nop, Nop] };
    const { environment } = playEfficiently(options, 1);
    expect(disposed).toBe(1);
    environment.reset(1);
    expect(disposed).toBe(1);
    environment.reset(2);
    expect(disposed).toBe(2);
    const batch = new BatchEnvironment({ ...options, size: 3 });
    for (const seed of [1, 2]) batch.reset(batch.createBuffers(), seed);
    expect(disposed).toBe(5);
  });

  test.each(['dispose', 'observe'])('counts a rejected %s() as a fault', async (method) => {
    class Failing extends Nop {}
    Failing.prototype[method] = () => Promise.reject(new Error('no disk'));
    const warn = jest.spyOn(console, 'warn').mockImplementation(() => undefined);
    const options = { rules: { length: 'one-round' }, bots: [null, Failing, Nop, Nop] };
    const { environment, outcome } = playEfficiently(options, 1);
    await new Promise(setImmediate);
    expect(outcome.ranks).toHaveLength(4);
    expect(environment.faults[0]).toMatchObject({ seat: 1, message: 'no disk' });
    expect(warn.mock.calls).toEqual([['The bot in seat 1 failed: no disk']]);
    warn.mockRestore();
  });

  test('refuses a bot that answers with a promise, and leaves no rejection unhandled', async () => {
    const then = jest.fn();
    const dispose = jest.fn();
    class Slow extends Nop {
      choose = () => ({ then });
      dispose = dispose;
    }
    expect(() => new Environment({ bots: [Slow, null, Nop, Nop] }).reset(1)).toThrow('at once');
    await Promise.resolve();
    expect([then.mock.calls.length, dispose.mock.calls.length]).toEqual([1, 1]);
  });

  test.each([
    [{ seed: 1 }, 'an environment has no "seed"'],
    ['tenhou-sanma', 'an environment takes an object with rules'],
    [
      { reward: 'fun' },
      'a reward is rank, result, score, expectedRank, adjustedRank or a function',
    ],
    [{ bots: [Nop, Nop, Nop, Nop] }, 'null for each seat that learns'],
    [{ bots: [null, 'Nop', Nop, Nop] }, 'a class that extends RiichiBot'],
    [{ bots: [null, { Bot: Nop, option: {} }, Nop, Nop] }, 'a bot has no "option"'],
    [{ observer: {} }, 'needs an observe'],
    [{ observer: { shape: [0], observe() {} } }, "an observer's shape"],
  ])('refuses %j', (options, message) => {
    expect(() => new Environment(options)).toThrow(message);
  });
});

describe('BatchEnvironment', () => {
  const rules = { length: 'one-round' };

  test('is single games side by side, each followed by the next of its row', () => {
    const options = { rules, reward: 'score', bots: [null, EfficiencyBot, null, Nop] };
    const batch = new BatchEnvironment({ ...options, size: 3 });
    const buffers = batch.createBuffers();
    const row = (name, index) => {
      const width = buffers[name].length / 3;
      return buffers[name].subarray(index * width, (index + 1) * width);
    };
    const games = [0, 1, 2];
    const singles = games.map(() => new Environment(options));
    const start = (index) =>
      singles[index].reset(scheduleGame(keyFromSeed(7), games[index], 4, false).seed);
    const steps = games.map(start);
    batch.reset(buffers, 7);

    while (Math.min(...games) < 6) {
      steps.forEach(({ observation, mask, seat }, index) => {
        expect(row('observations', index).every((value, at) => value === observation[at])).toBe(
          true,
        );
        expect([allowedBy(row('masks', index)), buffers.seats[index]]).toEqual([
          allowedBy(mask),
          seat,
        ]);
      });
      const actions = steps.map(({ mask }) => allowedBy(mask)[0]);
      batch.step(buffers, actions);
      singles.forEach((single, index) => {
        const { rewards, done } = (steps[index] = single.step(actions[index]));
        expect([...row('rewards', index), buffers.dones[index]]).toEqual([
          ...rewards.map(Math.fround),
          Number(done),
        ]);
        if (!done) return;
        games[index] += 3;
        steps[index] = start(index);
      });
    }
  });

  test('refuses wrong arrays, and changes no game if one action is illegal', () => {
    const batch = new BatchEnvironment({ rules, size: 2 });
    const buffers = batch.createBuffers();
    expect(() => batch.step(buffers, [0, 0])).toThrow('call reset');
    expect(() => batch.reset({ ...buffers, masks: new Int8Array(706) })).toThrow(
      'masks must be a Uint8Array of length 706',
    );
    batch.reset(buffers, 1);
    const legal = [0, 1].map((row) => allowedBy(buffers.masks.subarray(row * ACTION_COUNT))[0]);
    expect(() => batch.step(buffers, [legal[0]])).toThrow('needs 2 actions');
    expect(() => batch.step(buffers, [legal[0], RON])).toThrow('game 1: seat 0');
    batch.step(buffers, legal);
    expect(() => new BatchEnvironment({ size: 0 })).toThrow("a batch's size");
  });
});

describe('TensorObserver', () => {
  /** The planes that are not empty: a constant, or each value with its kinds. */
  function planesOf(view) {
    const values = new TensorObserver().observe(view);
    const entries = TensorObserver.planes.map((name, index) => {
      const plane = [...values.subarray(34 * index, 34 * (index + 1))].map((value) =>
        Number(value.toFixed(3)),
      );
      const levels = [...new Set(plane)];
      const kindsAt = (level) =>
        formatTiles([...plane.keys()].filter((kind) => plane[kind] === level));
      const parts = levels
        .filter(Boolean)
        .sort()
        .map((level) => `${level} ${kindsAt(level)}`);
      return [name, levels.length === 1 ? plane[0] : parts.join(', ')];
    });
    return Object.fromEntries(entries.filter(([, plane]) => plane !== 0));
  }

  test('shows a table as the manual says', () => {
    const round = scenario({
      start: { wind: 1, honba: 2, scores: [31000, 20000, 24000, 25000] },
      hands: ['m123456789p1122', 'm11p406s111789z67', 's23466p3789z1122', 'p3789s0z3334445m9'],
      draws: 'z5s6s9z7',
      indicators: 'm8',
    });
    round.play('riichi z5 drawn', 'discard z6').answer().play('discard s4').answer();
    round.play('discard s0');
    const { unseen, ...planes } = planesOf(viewOf(round.state, 1));
    expect(unseen).toMatch(/^0.25 s1, 0.5 m1, 0.75 m8p456s456789z567, 1 m2/);
    expect(planes).toEqual({
      hand1: '1 m1p456s16789z7',
      hand2: '1 m1s1',
      hand3: '1 s1',
      handRed: '1 p5',
      offer: '1 s5',
      offerRed: '1 s5',
      dora: '1 m9',
      roundWind: '1 z2',
      seatWind: '1 z2',
      shanten: 0.25,
      honba: 0.25,
      sticks: 0.125,
      tilesLeft: 0.943,
      'self.river': '0.25 z6',
      'self.riverFromHand': '0.25 z6',
      'self.riverOrder': '0.5 z6',
      'self.passed': '1 s4',
      'self.score': 0.2,
      'next.river': '0.25 s4',
      'next.riverFromHand': '0.25 s4',
      'next.riverOrder': '0.75 s4',
      'next.score': 0.24,
      'across.river': '0.25 s5',
      'across.riverFromHand': '0.25 s5',
      'across.riverOrder': '1 s5',
      'across.riverRed': '1 s5',
      'across.score': 0.25,
      'across.turn': 1,
      'previous.river': '0.25 z5',
      'previous.riverOrder': '0.25 z5',
      'previous.riichiTile': '1 z5',
      'previous.passed': '1 s4z6',
      'previous.riichi': 2,
      'previous.ippatsu': 1,
      'previous.score': 0.3,
    });
  });

  test('shows melds and Norths, and leaves the place across empty for three', () => {
    const round = scenario({
      rules: 'tenhou-sanma',
      hands: ['p5550s123z4567m11', 'p123789s77789z77'],
      draws: 'z4',
      replacements: 'z1z2',
    });
    round.play('closedKan p5', 'north', 'discard z7').answer({ 1: 'pon z7 z7' });
    const planes = planesOf(viewOf(round.state, 1));
    expect(planes).toMatchObject({
      'self.triplets': '0.75 z7',
      'previous.closedKans': '1 p5',
      'previous.meldRed': '1 p5',
      'previous.norths': '0.25 z4',
    });
    expect(Object.keys(planes).filter((name) => name.startsWith('across'))).toEqual([]);
  });
});
