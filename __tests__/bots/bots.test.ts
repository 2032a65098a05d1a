import {
  formatAction,
  hasChoice,
  isLegal,
  legalActions,
  parseAction,
  resolveRules,
  sortTiles,
  viewOf,
} from 'bgio-riichi';
import {
  EfficiencyBot,
  ExpertBot,
  Nop,
  RandomDiscard,
  RandomLegal,
  RiichiBot,
  TiitoitsuBot,
  playGame,
} from 'bgio-riichi/bots';
import { MCTSBot, RandomBot } from 'boardgame.io/ai';
import { BgioReferee } from '../../arena/match/bgio-referee';
import { playMatch } from '../../arena/match/match';
import { readsOnly } from '../../bots/host/actor';
import { parseActorSpec, withArguments } from '../../bots/host/actor-spec';
import { BUILT_IN_BOTS } from '../../bots/host/node/built-in';
import { VARIED_RULES, playRandomly } from '../support/random-play';
import { scenario } from '../support/scenario';

const choice = (Bot, round, seat) =>
  formatAction(new Bot({ seed: 1 }).choose(viewOf(round.state, seat)));
const withOthers = (Bot) => [Bot, EfficiencyBot, EfficiencyBot, EfficiencyBot];
const SHORT = { rules: { length: 'east' }, seed: 1 };

test.each(['tenhou', 'tenhou-sanma', 'majsoul', 'mleague'])(
  'no built-in bot makes a fault under %s',
  async (rules) => {
    const classes = [Nop, RandomDiscard, TiitoitsuBot, RandomLegal, EfficiencyBot, ExpertBot];
    for (let seed = 0; seed < 6; seed++) {
      const bots = Array.from(
        { length: resolveRules(rules).seats },
        (_, seat) => classes[(seed + seat) % classes.length],
      );
      const { faults, counts } = await playGame({
        rules: { preset: rules, length: 'east' },
        seed,
        bots,
      });
      expect(faults).toEqual([]);
      bots.forEach((Bot, seat) => {
        if (Bot === Nop || Bot === RandomDiscard) expect(counts[seat].wins).toBe(0);
        if (classes.indexOf(Bot) < 3) expect(counts[seat]).toMatchObject({ riichis: 0, calls: 0 });
      });
    }
  },
);

test.each(VARIED_RULES)('no built-in bot changes the view that it is lent under %j', (rules) => {
  const bots = Object.entries(BUILT_IN_BOTS).map(
    ([name, Bot]) => new Bot({ seed: 1, ...(name === 'MctsBot' && { iterations: 4 }) }),
  );
  let lent = 0;
  playRandomly(rules, 3, {
    before(state, seat, random) {
      const view = viewOf(state, seat);
      if (!hasChoice(view) || random() > 0.15) return;
      for (const bot of bots) bot.decide(view);
      expect(view).toEqual(viewOf(state, seat));
      lent++;
    },
  });
  expect(lent).toBeGreaterThan(10);
});

test.each([Nop, RandomDiscard, TiitoitsuBot, RandomLegal, EfficiencyBot])(
  '%p chooses legally in hands that others have played',
  (Bot) => {
    const bot = new Bot({ seed: 1 });
    const inRiichi = scenario({ hands: ['m123456789p99s23'], draws: 'z1z2z3z5m5' });
    inRiichi.play('riichi z1 drawn', '-', '-', '-').answer();
    const views = Array(10).fill(viewOf(inRiichi.state, 0));
    playRandomly(VARIED_RULES[0], 3, {
      before: (state, seat) => views.push(viewOf(state, seat)),
    });
    expect(views[0].hand.drawn).not.toBeNull();
    expect(views.some(({ table }) => table.turnBegan === 'call')).toBe(true);
    expect(views.filter((view) => hasChoice(view) && !isLegal(view, bot.decide(view)))).toEqual([]);
  },
);

test.each([
  ['a third copy first', 'm11122p3344s55z12', 'z3', 'm9', 'discard m1'],
  ['the single with the fewest copies unseen', 'm1122p3344s55z123', 'z4', 'z2', 'discard z2'],
  ['its draw among equals', 'm1122p3344s55z123', 'z4', 'm9', 'discard z4 drawn'],
  ['a red five that is its only five', 'm1122p3344s0z1123', 'z4', 's5', 'discard s0'],
  ['nothing, when it has won', 'm1122p3344s55z112', 'z2', 'm9', 'tsumo'],
])('TiitoitsuBot drops %s', (_, hand, draws, indicators, expected) => {
  expect(choice(TiitoitsuBot, scenario({ hands: [hand], draws, indicators }), 0)).toBe(expected);
});

test('EfficiencyBot declares riichi on the widest wait', () => {
  expect(choice(EfficiencyBot, scenario({ hands: ['m123p456789s23z33'], draws: 's3' }), 0)).toBe(
    'riichi s3 drawn',
  );
});

test.each([
  ['a value pair', 'm123p456s258z1255', 'z5', 'pon z5 z5'],
  ['no pair of a guest wind', 'm123p456s159z1233', 'z3', 'pass'],
  ['a run that keeps all simples', 'm23p2246s346688z1', 'm4', 'chi m2 m3'],
  ['no run that leaves no yaku', 'm23p2246s346688z1', 'm1', 'pass'],
  ['any run once it has a value triplet', 'm23p1246s3488z555', 'm1', 'chi m2 m3'],
])('EfficiencyBot calls %s', (_, hand, draws, expected) => {
  expect(choice(EfficiencyBot, scenario({ hands: ['', hand], draws }).play('-'), 1)).toBe(expected);
});

test('random numbers follow from the seed and the seat', () => {
  class Roller extends RiichiBot {
    choose() {
      this.rolls = [this.random(), this.random(1000), this.random(['a', 'b'])];
      return 'pass';
    }
  }
  const roll = (seed, seat) => {
    const bot = new Roller({ seed });
    bot.decide({ seat });
    return bot.rolls;
  };
  expect(roll(1, 0)).toEqual(roll(1, 0));
  expect(new Set([roll(1, 0)[0], roll(1, 1)[0], roll(2, 0)[0]]).size).toBe(3);
});

test('decide returns an action, whichever form the answer takes', async () => {
  class Fixed extends RiichiBot {
    choose = ({ answer }) => answer;
  }
  const decide = async (answer) => new Fixed().decide({ seat: 0, answer });
  const action = parseAction('discard m5');
  for (const answer of [action, 'discard m5', { action: 'discard m5', note: 'why' }]) {
    expect([await decide(answer), await decide(Promise.resolve(answer))]).toEqual([action, action]);
  }
  for (const answer of [undefined, null, -1, 1.5, 9999, 'dance', { action: {} }]) {
    await expect(decide(answer)).rejects.toThrow('is not an action');
    await expect(decide(Promise.resolve(answer))).rejects.toThrow('is not an action');
  }
  await expect(decide({ note: 'why' })).rejects.toThrow('has no action');
});

test.each(Object.keys(BUILT_IN_BOTS))('%s rejects unknown options, unlike a subclass', (name) => {
  const Bot = BUILT_IN_BOTS[name];
  class Mine extends Bot {}
  expect(() => new Bot({ sead: 1 })).toThrow(`${name} has no "sead"`);
  expect(() => new Bot({ seed: 1, game: {}, enumerate: () => [] })).not.toThrow();
  expect(() => new Mine({ depth: 1 })).not.toThrow();
  expect([readsOnly({ Bot }), readsOnly({ Bot: Mine })]).toEqual([true, false]);
});

test('seats get different random numbers even before their first decisions', async () => {
  const rolls = new Set();
  class Eager extends Nop {
    constructor(options) {
      super(options);
      rolls.add(this.random());
    }
  }
  await playGame({ rules: { length: 'one-round' }, seed: 1, bots: Array(4).fill(Eager) });
  expect(rolls.size).toBe(4);
});

test("boardgame.io's reducer gives the same events as the engine alone", async () => {
  const play = async (Referee) => {
    const events = [];
    const actors = [EfficiencyBot, RandomLegal, EfficiencyBot, TiitoitsuBot].map((Bot) => ({
      Bot,
    }));
    const result = await playMatch({
      rules: resolveRules(SHORT.rules),
      seed: '5',
      actors,
      Referee,
      listener: (event) => events.push(event),
    });
    return [events, result];
  };
  expect(await play(BgioReferee)).toEqual(await play(undefined));
});

test.each([
  [
    'throws',
    () => {
      throw new Error('oops');
    },
    'oops',
  ],
  ['rejects', () => Promise.reject('no'), '"no"'],
  ['plays illegally', () => 'ready', '"ready" is illegal: it cannot be played at this point'],
  ['returns nothing', () => undefined, 'undefined is not an action'],
  ['returns null', () => null, 'null is not an action'],
  ['returns nonsense', () => 'dance', expect.stringContaining('"dance" is not an action')],
])('a bot that %s gets the default action and a fault', async (_, choose, message) => {
  class Broken extends RiichiBot {
    choose = choose;
  }
  const [broken, idle] = await Promise.all(
    [Broken, Nop].map((Bot) => playGame({ ...SHORT, bots: withOthers(Bot) })),
  );
  expect(broken.outcome).toEqual(idle.outcome);
  expect(broken.faults[0]).toEqual({ seat: 0, round: 'E1-0', message });
});

test.each([
  [undefined, 'playGame takes an object'],
  [{ bots: withOthers(Nop), sead: 1 }, 'playGame has no "sead"'],
  [{ seed: 1 }, 'bots is a list of classes'],
  [{ bots: withOthers('Nop') }, 'bots is a list of classes'],
  [{ bots: withOthers(new Nop()) }, 'bots is a list of classes'],
  [{ bots: [Nop] }, 'these rules need 4 bots, not 1'],
])('playGame refuses bad options: %#', (options, message) =>
  expect(playGame(options)).rejects.toThrow(message),
);

test('a bot that changes its view, or answers later, changes nothing else', async () => {
  function wreck(value) {
    if (typeof value !== 'object' || value === null) return;
    for (const field of Object.keys(value)) {
      wreck(value[field]);
      value[field] = 7;
    }
    if (Array.isArray(value)) value.push(7);
  }
  class Vandal extends EfficiencyBot {
    observe = wreck;

    async choose(view) {
      const action = super.choose(view);
      wreck(view);
      return action;
    }
  }
  expect(await playGame({ ...SHORT, bots: withOthers(Vandal) })).toEqual(
    await playGame({ ...SHORT, bots: withOthers(EfficiencyBot) }),
  );
});

test('a bot whose observe rejects makes a fault', async () => {
  class Deaf extends Nop {
    observe = async () => Promise.reject(new Error('oops'));
  }
  const { faults } = await playGame({
    rules: { length: 'one-round' },
    seed: 1,
    bots: withOthers(Deaf),
  });
  expect(faults[0]).toMatchObject({ seat: 0, message: 'oops' });
});

test('a bot observes only what its seat sees', async () => {
  const draws = new Set();
  class Observer extends Nop {
    observe(event) {
      if (event.type === 'draw') draws.add(`${event.seat} ${event.tile !== null}`);
    }
  }
  await playGame({ ...SHORT, bots: withOthers(Observer) });
  expect([...draws].sort()).toEqual(['0 true', '1 false', '2 false', '3 false']);
});

test('a plain boardgame.io bot plays too, from its view', async () => {
  class Spy extends RandomBot {
    play(state, playerID) {
      expect(Object.keys(state.G)).toEqual(['seat', 'table', 'hand', 'mustAct']);
      expect(legalActions(state.G).length).toBeGreaterThan(0);
      return super.play(state, playerID);
    }
  }
  const { faults, counts } = await playGame({ ...SHORT, bots: withOthers(Spy) });
  expect(faults).toEqual([]);
  expect(counts[0].calls).toBeGreaterThan(0);
});

test.each([
  ['tenhou', 4],
  ['tenhou-sanma', 3],
])(
  "under %s, boardgame.io's MCTSBot searches a guess of the hidden tiles",
  async (preset, seats) => {
    const steps = new Set();
    let dealt;
    class Searcher extends MCTSBot {
      constructor(options) {
        super({ ...options, iterations: 3, playoutDepth: 3 });
      }

      async play(state, playerID) {
        const { G, ctx } = state;
        steps.add(ctx.phase);
        expect([ctx.phase, playerID in ctx.activePlayers]).toEqual([G.table.step, true]);
        if (G.table.discards === 0) expect(sortTiles(G.hands[1].tiles)).not.toEqual(dealt[1]);
        const result = await super.play(state, playerID);
        // The reducer gives back the same G for a move that it refuses.
        for (const child of result.metadata.children) expect(child.state.G).not.toBe(G);
        return result;
      }
    }
    const { faults } = await playGame({
      rules: { preset, length: 'east' },
      seed: 1,
      bots: withOthers(Searcher).slice(0, seats),
      listener: (event) => void (event.type === 'deal' && (dealt = event.hands.map(sortTiles))),
    });
    expect([faults, [...steps].sort()]).toEqual([[], ['callWindow', 'turn']]);
  },
);

test.each([
  ['Nop', 'Nop', [], {}],
  ['Gui(false)', 'Gui', [false], {}],
  ['Bot(127.0.0.1:11601, timeout = 2.5)', 'Bot', ['127.0.0.1:11601'], { timeout: 2.5 }],
  ['Bot("a, b=c", x=\'1\')', 'Bot', ['a, b=c'], { x: '1' }],
  ['my bots (old)/a.ts', 'my bots (old)/a.ts', [], {}],
  ['a.js(depth=3)', 'a.js', [], { depth: 3 }],
  [
    'C:\\new\\a.js(x=C:\\t\\ , y="C:\\a b\\")',
    'C:\\new\\a.js',
    [],
    { x: 'C:\\t\\', y: 'C:\\a b\\' },
  ],
  ['Bot("C:\\a b\\c.cmd" -x "d, e", 1)', 'Bot', ['"C:\\a b\\c.cmd" -x "d, e"', 1], {}],
  ['Bot("say ""hi""", "")', 'Bot', ['say "hi"', ''], {}],
])('the actor %s is read', (text, name, positional, named) => {
  expect(parseActorSpec(text)).toEqual({ name, positional, named });
});

test.each(['a b', 'C:\\a\\', '"', `"a" 'b', c`, '1', 'true', '', ' a '])(
  'the argument %j survives being written and read',
  (x) => expect(parseActorSpec(withArguments('Bot', { x })).named).toEqual({ x }),
);
