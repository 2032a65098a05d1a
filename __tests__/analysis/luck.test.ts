import { InputError, eventFor, resolveRules, transcribe } from 'bgio-riichi';
import { EfficiencyBot, luckOf, luckWith, playGame } from 'bgio-riichi/bots';
import { PlayStyle, createChanceTracker } from '../../analysis/luck/chance-events';
import { luckAt, createLuckMeter } from '../../analysis/luck/luck';
import { SHIPPED_LUCK_MODEL, createLuckNetworks } from '../../analysis/luck/model';
import { RankEstimator } from '../../analysis/luck/rank-estimator';
import { Network, IncrementalNetwork } from '../../analysis/models/network';
import { tileSet } from '../../game/rules/tile-set';
import { without } from '../../game/tiles/tile';
import { LuckTrainer, varianceRatio } from '../../training/fitting/luck/trainer';
import { playRandomly } from '../support/random-play';

/** With kans, and with bots both good and bad. */
function randomGame(preset, seed) {
  const rules = resolveRules({ preset, length: 'east' });
  const events = [];
  playRandomly(rules, seed, { listener: (event) => events.push(event) });
  return transcribe({ rules, players: Array(rules.seats).fill(''), events });
}

async function efficiencyGame(preset, seed) {
  const rules = resolveRules({ preset, length: 'east' });
  const events = [];
  const bots = Array(rules.seats).fill(EfficiencyBot);
  await playGame({ rules, seed, bots, listener: (event) => events.push(event) });
  return transcribe({ rules, players: bots.map(() => ''), events });
}

const sumOf = (values) => values.reduce((sum, value) => sum + value, 0);

describe.each(['tenhou', 'tenhou-sanma'])('under %s', (preset) => {
  test("a draw's luck averages to zero over all the tiles that could have come", () => {
    const { rules, rounds } = randomGame(preset, 1);
    const { events } = rounds[0];
    const draws = [...events.keys()].filter((at) => events[at].type === 'draw');
    for (const at of [draws[1], draws.at(-1)]) {
      // The wall is counted here, so that a miscount in the model would show as a bias.
      const seen = events
        .slice(0, at)
        .flatMap((event) =>
          event.type === 'deal'
            ? [event.indicator, ...event.hands.flat()]
            : event.type === 'draw' || event.type === 'indicator'
              ? [event.tile]
              : [],
        );
      const wall = without(tileSet(rules), seen);
      const byFace = new Map();
      for (const tile of new Set(wall)) {
        const meter = createLuckMeter(rules);
        byFace.set(tile, [...events.slice(0, at), { ...events[at], tile }].map(meter).at(-1));
      }
      for (let seat = 0; seat < rules.seats; seat++) {
        const lucks = wall.map((tile) => byFace.get(tile)[seat]);
        expect(Math.abs(sumOf(lucks))).toBeLessThan(1e-10);
      }
      expect(new Set([...byFace.values()].map(String)).size).toBeGreaterThan(2);
    }
  });

  test('so does the luck of an indicator, an ura and a deal', () => {
    const networks = createLuckNetworks(SHIPPED_LUCK_MODEL);
    const left = new Set(['deal', 'indicator', 'ura']);
    for (let seed = 0; left.size > 0; seed++) {
      expect(seed).toBeLessThan(10);
      const { rules, rounds } = randomGame(preset, seed);
      const styles = Array.from({ length: rules.seats }, () => new PlayStyle());
      for (const round of rounds) {
        const chancesAt = createChanceTracker(rules, styles);
        for (const event of round.events) {
          for (const chance of chancesAt(event)) {
            if (!left.delete(chance.type)) continue;
            const { state } = chance;
            const turned = (by) =>
              state.hands.map((_, seat) => ({ ...state.hands[(seat + by) % rules.seats], seat }));
            const others =
              chance.type === 'deal'
                ? state.hands.map((_, by) => [
                    1,
                    { ...chance, state: { ...state, hands: turned(by) } },
                  ])
                : state.wall.map((copies, tile) => [copies, { ...chance, tile }]);
            const estimator = new RankEstimator(networks, rules.seats);
            const lucks = others
              .filter(([ways]) => ways > 0)
              .map(([ways, other]) => ways * luckAt(estimator, other)[0]);
            expect(Math.abs(sumOf(lucks))).toBeLessThan(1e-10);
            expect(Math.max(...lucks)).toBeGreaterThan(1e-6);
          }
        }
      }
    }
  });

  test('luck explains much of the ranks, and adds up to zero', async () => {
    const games = [];
    for (let seed = 0; seed < 10; seed++) games.push(await efficiencyGame(preset, seed));
    expect(varianceRatio(games, luckOf)).toBeLessThan(0.6);
    const { total, rounds } = luckOf(games[0]);
    expect(sumOf(total)).toBeCloseTo(0, 10);
    expect(sumOf(rounds.map(([first]) => first))).toBeCloseTo(total[0], 10);
  });
});

test('luck depends neither on the games before, nor on tiles that never came', async () => {
  const game = await efficiencyGame('tenhou', 1);
  const first = luckOf(game);
  luckOf(await efficiencyGame('tenhou-sanma', 2));
  const events = game.rounds.flatMap((round) => round.events);
  const withWalls = transcribe({ rules: game.rules, players: game.players, events, seed: 1 });
  expect(luckOf(withWalls)).toEqual(first);
});

test('a game with hidden tiles has no luck', () => {
  const game = randomGame('tenhou', 1);
  const rounds = game.rounds.map((round) => ({
    ...round,
    events: round.events.map((event) => eventFor(event, 0)),
  }));
  expect(luckOf({ ...game, rounds })).toBeNull();
});

test('a running network gives what a plain one does', () => {
  const network = new Network(SHIPPED_LUCK_MODEL.discard);
  const running = new IncrementalNetwork(network);
  const values = network.createActivations();
  for (let step = 1; step < 6; step++) {
    const inputs = Array.from(values[0], (_, at) => (at % step === 0 ? (at % 7) / 3 : 0));
    values[0].set(inputs);
    expect(running.run(inputs)[0]).toBeCloseTo(network.run(values)[0], 10);
  }
});

test('a fit from random weights learns, and gives a model that can be used', async () => {
  const games = [];
  for (let seed = 0; seed < 30; seed++) games.push(await efficiencyGame('tenhou', seed));
  const fitted = (passes) => {
    const trainer = new LuckTrainer(null);
    for (const game of games.slice(0, passes > 0 ? 30 : 1)) trainer.add(game);
    return luckWith(JSON.parse(JSON.stringify(trainer.finish(passes))));
  };
  const tried = games.slice(0, 8);
  expect(varianceRatio(tried, fitted(4))).toBeLessThan(0.9 * varianceRatio(tried, fitted(0)));
});

test.each([
  [null, 'a luck model must be an object'],
  [{ ...SHIPPED_LUCK_MODEL, format: 'bgio-riichi-checkpoint' }, 'this is not a luck model'],
  [{ ...SHIPPED_LUCK_MODEL, version: 2 }, 'has version 2, and this release reads version 1'],
  [
    { ...SHIPPED_LUCK_MODEL, seat: SHIPPED_LUCK_MODEL.discard },
    'at seat: this network has the widths',
  ],
  [{ ...SHIPPED_LUCK_MODEL, discard: [[[1e9]]] }, 'a weight is a number'],
])('a wrong model is refused: %#', (model, message) => {
  expect(() => luckWith(model)).toThrow(InputError);
  expect(() => luckWith(model)).toThrow(message);
});
