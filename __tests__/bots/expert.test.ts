import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  InputError,
  actionInfo,
  formatAction,
  hasChoice,
  isSafe,
  legalActions,
  viewOf,
} from 'bgio-riichi';
import {
  EfficiencyBot,
  ExpertBot,
  dealInChance,
  estimateOpponents,
  playGame,
} from 'bgio-riichi/bots';
import { SHIPPED_CHECKPOINT, loadCheckpoint } from '../../analysis/expert/checkpoint';
import { VARIED_RULES, playRandomly } from '../support/random-play';
import { scenario } from '../support/scenario';

const adviceFor = (round, seat, options = {}) =>
  new ExpertBot(options)
    .advise(viewOf(round.state, seat))
    .map(({ action, score, reason }) => ({ text: formatAction(action), score, ...reason }));
const bestFor = (round, seat) => adviceFor(round, seat)[0];
const LAST_ROUND = { wind: 1, dealer: 3 };

describe('building a hand', () => {
  test.each([
    ['a guest wind before a terminal or a dragon', 'm1457p268s3479z35', 'p3', 'm9', 'discard z3'],
    ['the edge wait before a two-sided one', 'm12p34567s234z33m8', 'm7', 'z5', /discard m[12]/],
    ['a plain five before the red one', 'm3450p234s34z33p78', 'p9', 'z5', /(discard|riichi) m5/],
    ['the single that is not dora', 'm456p23456s78z33m9', 's1', 'm8', 'discard s1 drawn'],
  ])('it drops %s', (_, hand, draws, indicators, expected) => {
    expect(bestFor(scenario({ hands: [hand], draws, indicators }), 0).text).toMatch(expected);
  });

  test('the same hand wins less often with fewer draws left', () => {
    const hands = ['m456p234568s78z33'];
    const early = bestFor(scenario({ hands, draws: 'z4' }), 0);
    const late = bestFor(scenario({ hands, lastDraws: 'z4z5z5z6z6z7z7z1z1z2' }).skipUntil(9), 0);
    expect([early.shanten, late.shanten]).toEqual([1, 1]);
    expect(early.winChance).toBeGreaterThan(3 * late.winChance);
    expect(late.winChance).toBeGreaterThan(0);
  });
});

describe('riichi', () => {
  const pinfu = 'm123p456789s23m99';

  test('is declared on a good wait', () => {
    expect(bestFor(scenario({ hands: [pinfu], draws: 'z3', indicators: 'z5' }), 0)).toMatchObject({
      text: 'riichi z3 drawn',
      kind: 'riichi',
      shanten: 0,
      ukeire: 8,
    });
  });

  test('is not, where any win ends the game in first place', () => {
    const start = { ...LAST_ROUND, scores: [36000, 34000, 15000, 15000] };
    const round = scenario({ hands: [pinfu], draws: 'z4z3', indicators: 'z5', start })
      .play('-')
      .answer();
    expect(bestFor(round, 0)).toMatchObject({ text: 'discard z3 drawn', kind: 'tenpai' });
  });
});

describe('a yakuman', () => {
  test.each([
    ['thirteen orphans', 'mleague', 'm19p19s19z1234566', 48000],
    ['a thirteen-sided wait', 'tenhou', 'm19p19s19z1234567', 48000],
    ['a thirteen-sided wait', 'majsoul', 'm19p19s19z1234567', 96000],
    ['big dragons, all honours and four concealed triplets', 'tenhou', 'z1112555666777', 144000],
  ])('%s under %s pays a dealer in full', (_, rules, hand, points) => {
    const advice = adviceFor(scenario({ rules, hands: [hand], draws: 'm2' }), 0);
    const kept = advice.filter(({ text }) => text.endsWith('m2 drawn'));
    expect(new Set(kept.map((option) => option.points))).toEqual(new Set([points]));
  });

  test('that is far off is worth as much where 13 han are not one', () => {
    const pointsWith = (countedYakuman) => {
      const round = scenario({
        rules: { countedYakuman },
        hands: ['m159p159s159z1234'],
        draws: 'm2',
      });
      return adviceFor(round, 0).find(({ text }) => text === 'discard m2 drawn').points;
    };
    expect(pointsWith(false)).toBe(pointsWith(true));
    expect(pointsWith(false)).toBeGreaterThan(36000);
  });
});

describe('against a riichi', () => {
  const facing = (hand, draw) =>
    scenario({ hands: ['m123p456789s11z22', hand], draws: `m5${draw}`, indicators: 'z5' })
      .play('riichi m5 drawn')
      .answer();

  test('a poor hand folds with the safe tile, though that breaks a set', () => {
    expect(bestFor(facing('m456p2468s2468p1m8', 's5'), 1)).toMatchObject({
      text: 'discard m5',
      kind: 'fold',
    });
  });

  test('a valuable tenpai takes a risk', () => {
    const best = bestFor(facing('m456p340s06z666m88', 'p7'), 1);
    expect(best).toMatchObject({ text: expect.stringContaining('p7'), shanten: 0 });
    expect(best.dealInChance).toBeGreaterThan(0.025);
  });

  test('suji is safer than another tile of its rank', () => {
    const advice = adviceFor(facing('m456p2468s2468p1m8', 's5'), 1);
    const risk = (text) => advice.find((option) => option.text === text).dealInChance;
    expect(risk('discard m8')).toBeLessThan(risk('discard s8') / 2);
  });
});

describe('a tile that an opponent let pass', () => {
  const riskOf = (round, tile) =>
    adviceFor(round.answer(), 0).find(({ text }) => text === `discard ${tile}`).dealInChance;
  /** Seat 1 discards from its hand and lets s5 pass. After `turn`, it lets s2 pass. */
  const afterTurn = (...turn) =>
    scenario({
      rules: 'tenhou-sanma',
      hands: ['m19p147s258z12356', 'p2222345s34z4771'],
      draws: 'p9p8s5p9s9s2p9',
      replacements: 's1',
    }).play('-', 'discard z1', '-', '-', ...turn, '-');

  test('is safe while the hand stays the same', () => {
    expect(riskOf(afterTurn('-'), 's5')).toBe(0);
  });

  test.each(['north', 'closedKan p2'])('is safe after %s only if it passed since', (action) => {
    const round = afterTurn(action, '-');
    expect(riskOf(round, 's5')).toBeGreaterThan(riskOf(afterTurn('-'), 's5'));
    expect(riskOf(round, 's2')).toBe(0);
  });
});

test('three calls count as a threat', () => {
  const round = scenario({
    hands: ['m147p147s147z1234', 'p23s99z556677z4m89'],
    draws: 'z5m2m2z6m3m3z7',
  });
  for (const dragon of ['z5', 'z6', 'z7']) {
    round.play('-').answer({ 1: `pon ${dragon} ${dragon}` });
    round.play(`discard ${{ z5: 'z4', z6: 'm8', z7: 'm9' }[dragon]}`, '-', '-');
  }
  const risks = adviceFor(round.answer(), 0).map(({ dealInChance }) => dealInChance);
  expect(Math.max(...risks)).toBeGreaterThan(0.025);
  expect(risks[0]).toBeLessThan(0.01);
});

describe('calls', () => {
  test.each([
    ['a value pair', 'm123p1188s2379z55', 'z5', 'pon z5 z5'],
    ['no guest wind', 'm123p4568s2389z33', 'z3', 'pass'],
    ['no run that leaves no yaku', 'm23p12378s4699z34', 'm1', 'pass'],
  ])('it takes %s', (_, hand, draws, expected) => {
    const round = scenario({ hands: ['', hand], draws, indicators: 'z6' }).play('-');
    expect(bestFor(round, 1).text).toBe(expected);
  });

  test('it calls without a yaku to be tenpai when the wall runs out', () => {
    const round = scenario({ hands: ['', 'm23p12378s45699z3'], lastDraws: 'm1z4' });
    expect(bestFor(round.skipUntil(1).play('-'), 1)).toMatchObject({
      text: 'chi m2 m3',
      kind: 'lateTenpai',
    });
  });

  test('with three players it sets North aside', () => {
    const round = scenario({ rules: 'tenhou-sanma', hands: ['p234568s2389z554'], draws: 's7' });
    expect(bestFor(round, 0)).toMatchObject({ text: 'north', kind: 'north' });
  });
});

describe('a cheap ron in the last round', () => {
  const offered = (scores) =>
    scenario({
      hands: ['m123p456789s23m99'],
      draws: 's1',
      indicators: 'z5',
      start: { ...LAST_ROUND, scores },
    }).play('-');

  test('is taken if it gains a place', () => {
    expect(bestFor(offered([19500, 35000, 25500, 20000]), 0)).toMatchObject({
      text: 'ron',
      points: 1000,
    });
  });

  test('is passed if it would end the game in last place', () => {
    expect(bestFor(offered([17000, 35000, 27000, 21000]), 0).text).toBe('pass');
  });
});

test.each(VARIED_RULES)('advice covers each legal action once, best first, under %j', (rules) => {
  const veteran = new ExpertBot();
  let checked = 0;
  playRandomly(rules, 2, {
    before(state, seat, random) {
      const view = viewOf(state, seat);
      if (!hasChoice(view) || random() > 0.3) return;
      const advice = veteran.advise(view);
      const scores = advice.map(({ score }) => score);
      expect(advice.map(({ action }) => action).sort()).toEqual(legalActions(view).sort());
      expect(scores).toEqual(scores.toSorted((a, b) => b - a));
      expect(scores.every((score) => score > -1 && score < 4)).toBe(true);
      for (const { reason } of advice) {
        expect([reason.winChance, reason.dealInChance].every((p) => p >= 0 && p <= 1)).toBe(true);
        expect(reason.points).toBeGreaterThanOrEqual(0);
      }
      // What a bot has seen before must not matter.
      expect(new ExpertBot().advise(view)).toEqual(advice);
      checked++;
    },
  });
  expect(checked).toBeGreaterThan(15);
});

test('there is no advice for a seat that has nothing to do', () => {
  expect(adviceFor(scenario({}), 1)).toEqual([]);
});

test('it deals in far less often than EfficiencyBot at the same table', async () => {
  const dealIns = [0, 0];
  for (let seed = 0; seed < 12; seed++) {
    const bots = [ExpertBot, EfficiencyBot, EfficiencyBot, EfficiencyBot];
    const { counts, faults } = await playGame({ seed, bots });
    expect(faults).toEqual([]);
    counts.forEach((count, seat) => (dealIns[Math.sign(seat)] += count.dealIns));
  }
  expect(dealIns[0]).toBeLessThan((0.8 * dealIns[1]) / 3);
});

describe('checkpoints', () => {
  const changed = (weights) => ({
    ...SHIPPED_CHECKPOINT,
    fourPlayers: { ...SHIPPED_CHECKPOINT.fourPlayers, ...weights },
  });
  const round = scenario({ hands: ['m123p456789s11z22'], draws: 'm5' })
    .play('riichi m5 drawn')
    .answer();

  test('the shipped one is valid', () => {
    expect(loadCheckpoint({ ...SHIPPED_CHECKPOINT })).toEqual(SHIPPED_CHECKPOINT);
  });

  test('version 1 keeps loading', () => {
    const path = join(__dirname, '..', 'fixtures', 'version-1.checkpoint.json');
    const checkpoint = JSON.parse(readFileSync(path, 'utf8'));
    expect(adviceFor(round, 1, { checkpoint }).some((one) => one.dealInChance > 0.05)).toBe(true);
  });

  test("another's weights are used, and a feature that it lacks has none", () => {
    const advice = adviceFor(round, 1, { checkpoint: changed({ danger: { base: -20 } }) });
    expect(Math.max(...advice.map(({ dealInChance }) => dealInChance))).toBeLessThan(1e-6);
  });

  test.each([
    ['a.json', 'a checkpoint must be an object, not "a.json"'],
    [{}, 'this is not a checkpoint'],
    [{ ...SHIPPED_CHECKPOINT, version: 2 }, 'has version 2, and this release reads version 1'],
    [changed({ danger: undefined }), 'at fourPlayers.danger: this is missing'],
    [changed({ danger: { luck: 1 } }), /fourPlayers.danger.*luck/],
    [changed({ value: { base: '1' } }), 'fourPlayers.value.base: a weight is a number within ±20'],
    [changed({ value: { base: 1e9 } }), 'fourPlayers.value.base: a weight is a number within ±20'],
  ])('bad one %# is refused', (checkpoint, message) => {
    expect(() => new ExpertBot({ checkpoint })).toThrow(InputError);
    expect(() => new ExpertBot({ checkpoint })).toThrow(message);
  });

  test.each([20, -20])('weights of %i everywhere still give legal play', async (weight) => {
    const extreme = Object.entries(SHIPPED_CHECKPOINT.fourPlayers).map(([name, weights]) => [
      name,
      Object.fromEntries(Object.keys(weights).map((feature) => [feature, weight])),
    ]);
    class Odd extends ExpertBot {
      constructor(options) {
        super({ ...options, checkpoint: changed(Object.fromEntries(extreme)) });
      }
    }
    const bots = [Odd, Odd, Odd, Odd];
    expect((await playGame({ rules: { length: 'one-round' }, seed: 1, bots })).faults).toEqual([]);
  });
});

/** Some decisions of random games, with four players and with three. */
function someViews(every) {
  const views = [];
  let choices = 0;
  const before = (state, seat) => {
    const view = viewOf(state, seat);
    if (legalActions(view).length > 1 && choices++ % every === 0) views.push(view);
  };
  for (const rules of VARIED_RULES.slice(0, 2)) playRandomly(rules, 'views', { before });
  return views;
}

test('the exported estimates are those that it plays by', () => {
  const expert = new ExpertBot();
  const views = someViews(25);
  for (const view of views) {
    const opponents = estimateOpponents(view);
    expect(opponents).toHaveLength(view.table.rules.seats - 1);
    for (const { action, reason } of expert.advise(view)) {
      const { type, tiles } = actionInfo(action);
      if (type !== 'discard') continue;
      const [tile] = tiles;
      const passes = opponents.reduce((all, one) => all * (1 - one.tenpai * one.danger[tile]), 1);
      expect([dealInChance(view, tile), 1 - passes]).toEqual(Array(2).fill(reason.dealInChance));
    }
    for (const { seat, tenpai, danger, points } of opponents) {
      const { riichi, river } = view.table.players[seat];
      expect([tenpai === 1, points >= 1000]).toEqual([riichi !== 'none', true]);
      for (const { tile } of river) {
        expect([isSafe(view, seat, tile), danger[tile]]).toEqual([true, 0]);
      }
    }
  }
  expect(() => estimateOpponents({})).toThrow(InputError);
  expect(() => dealInChance(views[0], 'm5')).toThrow(InputError);
});

describe('its parameters', () => {
  let views;
  beforeAll(() => void (views = someViews(140).slice(1)));
  const scoresWith = (options) => {
    const expert = new ExpertBot(options);
    return views.flatMap((view) => expert.advise(view).map(({ score }) => score));
  };

  test('change its scores, and their defaults do not', () => {
    expect(scoresWith(ExpertBot.defaults)).toEqual(scoresWith({}));
    expect(scoresWith({ exposure: 0.9 })).not.toEqual(scoresWith({}));
  });

  test('leave every score a number at both ends of their ranges', () => {
    const broken = Object.entries(ExpertBot.ranges)
      .flatMap(([name, { least, most }]) => [{ [name]: least }, { [name]: most }])
      .filter((options) => !scoresWith(options).every(Number.isFinite));
    expect(broken).toEqual([]);
  });

  test.each([
    [{ exposur: 0.5 }, 'ExpertBot has no "exposur"'],
    [{ exposure: 2 }, 'exposure is a share from 0 to 1, not 2'],
    [{ exposure: '0.5' }, 'exposure is a share from 0 to 1, not "0.5"'],
    [{ mostRivals: 2.5 }, 'mostRivals is a whole number from 1 to 14, not 2.5'],
  ])('refuse %j', (options, message) => {
    expect(() => new ExpertBot(options)).toThrow(message);
  });
});

test('its caches change no advice', () => {
  const expert = new ExpertBot();
  const before = (state, seat) => {
    const view = viewOf(state, seat);
    if (seat === 0 && hasChoice(view)) {
      expect(expert.advise(view)).toEqual(new ExpertBot().advise(view));
    }
  };
  playRandomly(VARIED_RULES[0], 'kept', { before });
});
