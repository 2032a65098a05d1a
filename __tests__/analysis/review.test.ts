import {
  actionInfo,
  eventFor,
  firstView,
  followEvent,
  resolveRules,
  transcribe,
} from 'bgio-riichi';
import {
  EfficiencyBot,
  ExpertBot,
  NeuralBot,
  RandomLegal,
  playGame,
  reviewGame,
} from 'bgio-riichi/bots';
import { reviewWithBot } from '../../bots/host/opinions';

async function played(preset, bots) {
  const rules = resolveRules({ preset, length: 'east' });
  const events = [];
  await playGame({ rules, seed: 3, bots, listener: (event) => events.push(event) });
  return transcribe({ rules, players: bots.map(({ name }) => name), events });
}

describe.each([
  ['tenhou', [ExpertBot, RandomLegal, EfficiencyBot, EfficiencyBot]],
  ['tenhou-sanma', [ExpertBot, RandomLegal, EfficiencyBot]],
])('under %s', (preset, bots) => {
  let game;
  beforeAll(async () => {
    game = await played(preset, bots);
  });

  test('ExpertBot agrees with its own play', () => {
    const decisions = [...reviewGame(game, 0, new ExpertBot())];
    expect(decisions.length).toBeGreaterThan(20);
    expect(decisions.filter(({ played, options }) => played !== options[0].action)).toEqual([]);
    expect(new Set(decisions.map(({ cost }) => cost))).toEqual(new Set([0]));
  });

  test('the default reviewer is NeuralBot', () => {
    const decisions = [...reviewGame(game, 1)];
    expect(decisions).toEqual([...reviewGame(game, 1, new NeuralBot())]);
    expect(decisions).not.toEqual([...reviewGame(game, 1, new ExpertBot())]);
  });

  test('random play has a cost, and each decision stands before the event that it caused', () => {
    const decisions = [...reviewGame(game, 1)];
    expect(decisions.filter(({ cost }) => cost > 0).length).toBeGreaterThan(decisions.length / 2);
    for (const { round, event, view, played } of decisions) {
      const { events } = game.rounds[round];
      const followed = events
        .slice(0, event)
        .reduce((seen, next) => followEvent(seen, eventFor(next, 1)), firstView(game.rules, 1));
      expect(view).toEqual(followed);
      const { type, tiles } = actionInfo(played);
      const caused = events.slice(event).find((next) => next.type !== 'indicator');
      if (type === 'discard') expect(caused).toMatchObject({ type, seat: 1, tile: tiles[0] });
    }
  });

  test('another bot receives each event that its seat saw, and is asked at each decision', async () => {
    const received = [];
    class Listener extends EfficiencyBot {
      observe = (event) => received.push(event);
    }
    const { opinions, faults } = await reviewWithBot(game, 2, { Bot: Listener });
    expect(faults).toEqual([]);
    expect(opinions.length).toBe([...reviewGame(game, 2)].length);
    expect(opinions.filter(({ chosen, played, cost }) => chosen !== played || cost !== 0)).toEqual(
      [],
    );
    const events = game.rounds.flatMap((round) => round.events).map((event) => eventFor(event, 2));
    const recorded = received.filter(({ type }) => type !== 'nextRound');
    expect(recorded).toEqual(events.slice(0, recorded.length));
    expect(received.length - recorded.length).toBe(opinions.at(-1).round);
  });

  test('a bot whose dispose throws makes a fault, and its opinions stand', async () => {
    class Clumsy extends EfficiencyBot {
      dispose = () => Promise.reject(new Error('oops'));
    }
    const { opinions, faults } = await reviewWithBot(game, 2, { Bot: Clumsy });
    expect(faults).toMatchObject([{ seat: 2, message: 'oops' }]);
    expect(opinions.length).toBeGreaterThan(20);
  });

  test.each([
    [new EfficiencyBot(), 'a reviewer needs an advise(view) method'],
    [{ advise: () => [] }, 'the advice leaves out'],
  ])('a reviewer that cannot score every action is refused: %#', (reviewer, message) => {
    expect(() => [...reviewGame(game, 0, reviewer)]).toThrow(message);
  });

  test('a seat that the game lacks is refused', () => {
    expect(() => [...reviewGame(game, bots.length)]).toThrow(
      `this game has the seats 0 to ${bots.length - 1}`,
    );
  });
});
