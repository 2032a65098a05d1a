// Our host and our client, joined in memory.
import {
  PASS,
  defaultAction,
  eventFor,
  formatAction,
  legalActions,
  resolveRules,
  viewOf,
} from 'bgio-riichi';
import { EfficiencyBot, RandomLegal, RiichiBot } from 'bgio-riichi/bots';
import { checkBot } from '../../../arena/match/check-bot';
import { SITUATIONS } from '../../../arena/match/check-situations';
import { playMatch } from '../../../arena/match/match';
import { MjaiClient } from '../../../arena/mjai/client';
import { LockStep, PIPE_DIALECTS } from '../../../bots/mjai/dialects';
import { InMemory, ONE_ROUND, idleReply } from '../../support/mjai';
import { scenario } from '../../support/scenario';

const DIALECTS = { mjsonp: LockStep, ...PIPE_DIALECTS };

function clientOf(Bot, options = {}) {
  const onFault = ({ message }) => {
    throw new Error(message);
  };
  return new MjaiClient({ actor: { Bot }, seed: '1', join: {}, onFault, ...options });
}

function through(dialect, Bot) {
  const program = ({ seed }) => {
    const client = clientOf(Bot, { dialect, seed });
    return (line) => client.answer(line);
  };
  return { Bot: InMemory, options: { Dialect: DIALECTS[dialect], program } };
}

class KanLover extends EfficiencyBot {
  choose(view) {
    return legalActions(view).find((one) => /Kan/.test(formatAction(one))) ?? super.choose(view);
  }
}

describe.each(Object.keys(DIALECTS))('%s', (dialect) => {
  test('EfficiencyBot plays the same game as in process', async () => {
    const game = { rules: resolveRules({ length: 'east' }), seed: dialect };
    expect(
      await playMatch({ ...game, actors: Array(4).fill(through(dialect, EfficiencyBot)) }),
    ).toEqual(await playMatch({ ...game, actors: Array(4).fill({ Bot: EfficiencyBot }) }));
  });

  test('every prepared situation arises and passes', async () => {
    for (const situation of SITUATIONS) {
      const { name } = situation;
      expect(await checkBot(through(dialect, KanLover), situation)).toEqual({
        name,
        status: 'passed',
      });
    }
  });
});

test.each([
  ['tenhou', EfficiencyBot],
  ['mleague', RandomLegal],
  ['majsoul', RandomLegal],
])('under %s, a client rebuilds the very views and events of its host', async (preset, Base) => {
  const play = async (actorOf) => {
    const seen = [[], [], [], []];
    class Recorder extends Base {
      constructor(options) {
        super(options);
        this.seen = seen[options.seat];
      }
      observe = (event) => this.seen.push(event);
      choose(view) {
        this.seen.push(view);
        return super.choose(view);
      }
    }
    const rules = resolveRules({ preset, length: 'east' });
    await playMatch({ rules, seed: '2', actors: Array(4).fill(actorOf(Recorder)) });
    return seen.flat().map((item) => JSON.parse(JSON.stringify(item)));
  };
  const [remote, local] = [
    await play((Bot) => through('mjsonp', Bot)),
    await play((Bot) => ({ Bot })),
  ];
  expect(local.length).toBeGreaterThan(1000);
  expect(remote).toEqual(local);
});

describe('the host', () => {
  /** Seats a program in a prepared round, and keeps what it is sent. */
  function seated(round, seat, dialect, react) {
    const [sent, faults] = [[], []];
    const program = () => (line) => {
      sent.push(JSON.parse(line));
      return JSON.stringify(react(sent.at(-1)));
    };
    const { rules } = round.table;
    const onFault = (message) => faults.push(message);
    const bot = new InMemory({ Dialect: DIALECTS[dialect], program, rules, seat, onFault });
    let told = 0;
    const choose = () => {
      while (told < round.events.length) bot.observe(eventFor(round.events[told++], seat));
      return bot.choose(viewOf(round.state, seat));
    };
    return { sent, faults, choose };
  }

  test('names the furiten of a ron that it never offered, and still takes the next move', async () => {
    const round = scenario({ hands: ['m23p234678s234p33'], draws: 'm1m4z11z2' });
    const { faults, choose } = seated(round, 0, 'mjsonp', (message) =>
      message.pai === '4m' ? { type: 'hora' } : idleReply(message),
    );
    await choose();
    round.play('-', '-', '-', '-').answer();
    expect(await choose()).toBe(defaultAction(viewOf(round.state, 0)));
    expect(faults).toEqual([expect.stringContaining('has discarded one of their waits')]);
  });

  test('deals again to take back a riichi whose discard was illegal', async () => {
    const round = scenario({ hands: ['m123456789p50s11'], draws: 'z1234z4' });
    const { sent, choose } = seated(round, 0, 'mjsonp', (message) => {
      if (message.type === 'reach') return { type: 'dahai', pai: '1m', tsumogiri: false };
      return message.pai === 'E' && message.can_act ? { type: 'reach' } : idleReply(message);
    });
    await expect(choose()).rejects.toThrow('"riichi m1" is illegal: the hand would not be tenpai');
    round.play('-', '-', '-', '-').answer();
    await choose();
    expect(
      sent
        .slice(0, 7)
        .map(({ type }) => type)
        .join(' '),
    ).toBe('start_game start_kyoku tsumo reach start_kyoku tsumo dahai');
  });

  test.each([
    ['mjsonp', 'ron'],
    ['mortal', 'pass'],
  ])('in the %s dialect, thirteen orphans answers a closed kan with %s', async (dialect, text) => {
    const hands = ['m1111', 'm99p19s19z1234567'];
    const round = scenario({ rules: 'majsoul', hands, draws: 'p2' }).play('closedKan m1');
    const { choose } = seated(
      round,
      1,
      dialect,
      (message) => message.possible_actions?.[0] ?? { type: 'none' },
    );
    expect(formatAction(await choose())).toBe(text);
  });

  test('sends mjai.app lists, with the start and the ends alone', async () => {
    const lists = [];
    const program = () => (line) => {
      lists.push(JSON.parse(line));
      return JSON.stringify(idleReply(lists.at(-1).at(-1)));
    };
    const actor = { Bot: InMemory, options: { Dialect: DIALECTS.batch, program } };
    await playMatch({
      rules: ONE_ROUND,
      seed: 'secret',
      actors: [actor, ...Array(3).fill({ Bot: EfficiencyBot })],
    });
    const types = lists.map((list) => list.map(({ type }) => type).join(' '));
    expect([...types.slice(0, 2), ...types.slice(-2)]).toEqual([
      'start_game',
      'start_kyoku tsumo',
      'end_kyoku',
      'end_game',
    ]);
    expect(lists.slice(1, -2).every((list) => list.at(-1).can_act)).toBe(true);
    expect(JSON.stringify(lists)).not.toContain('secret');
  });

  test("says so when boardgame.io's own runner tells it no events", async () => {
    const bot = new InMemory({ Dialect: LockStep, program: () => null });
    await expect(bot.play({ G: scenario({}).state }, '0')).rejects.toThrow('tells it every event');
  });
});

describe('the client', () => {
  const hidden = Array(13).fill('?');
  const own = '1m 2m 3m 4m 5m 6m 7m 8m 9m 1p 1p P P'.split(' ');
  const START = [
    { type: 'start_game', id: 0 },
    {
      type: 'start_kyoku',
      bakaze: 'E',
      oya: 0,
      honba: 0,
      dora_marker: 'N',
      tehais: [own, hidden, hidden, hidden],
    },
  ];
  const DRAW = { type: 'tsumo', actor: 0, pai: 'C' };

  async function lastReply(messages, Bot = EfficiencyBot, options = {}) {
    const client = clientOf(Bot, options);
    let reply;
    for (const message of messages) reply = await client.answer(JSON.stringify(message));
    return JSON.parse(reply);
  }

  test.each([
    [[DRAW], 'tsumo comes before start_game'],
    [[{ type: 'start_game' }], 'no id, so give the seat'],
    [[START[0], DRAW], 'no round has started'],
    [[{ ...START[0], id: 1 }, START[1]], 'seat 1 is not shown its 13 tiles'],
    [[...START, { ...DRAW, pai: '?' }], 'own draw is hidden'],
    [[...START, DRAW, DRAW], 'seat 0 has yet to discard'],
    [
      [...START, DRAW, { type: 'dahai', actor: 0, pai: '9s', tsumogiri: false }],
      'does not hold 9s',
    ],
    [
      [...START, DRAW, { type: 'dahai', actor: 2, pai: '9s', tsumogiri: false }],
      "not seat 2's turn",
    ],
    [[...START, DRAW, { type: 'kakan', actor: 0, pai: 'C' }], 'does not have 4 tiles'],
    [
      [...START, { type: 'pon', actor: 0, target: 1, pai: 'P', consumed: ['P', 'P'] }],
      'not the last discard',
    ],
    [[{ type: 'error', message: 'No such room' }], 'the host says: No such room'],
    [[7], 'expected object'],
  ])('refuses what cannot be followed: %#', (messages, reason) =>
    expect(lastReply(messages)).rejects.toThrow(reason),
  );

  test('answers only what its dialect answers', async () => {
    const unknown = { type: 'weather' };
    expect(await lastReply([...START, unknown])).toBeNull();
    expect(await lastReply([{ type: 'hello' }, ...START, unknown])).toEqual({ type: 'none' });
    expect(await lastReply([...START, { ...DRAW, can_act: false }])).toBeNull();
    expect(await lastReply([[START[0]], [START[1], DRAW]])).toEqual({ type: 'reach', actor: 0 });
  });

  test('keeps to what a stricter host allows, and reports it', async () => {
    const faults = [];
    const onFault = ({ message }) => faults.push(message);
    const reply = await lastReply([...START, { ...DRAW, possible_actions: [] }], EfficiencyBot, {
      onFault,
    });
    expect(reply).toEqual({ type: 'dahai', actor: 0, pai: 'C', tsumogiri: true });
    expect(faults).toEqual(['the host does not allow {"type":"reach","actor":0}']);
  });

  test('disposes of a bot once, and counts it as a fault if that throws', async () => {
    class Clumsy extends EfficiencyBot {
      dispose = () => Promise.reject(new Error('oops'));
    }
    const onFault = jest.fn();
    const client = clientOf(Clumsy, { onFault });
    await client.answer(JSON.stringify([...START, { type: 'end_game' }]));
    await client.dispose();
    expect(onFault.mock.calls).toEqual([[{ seat: 0, round: 'E1-0', message: 'oops' }]]);
  });

  test('plays the default for a bot that chooses illegally', async () => {
    class Passer extends RiichiBot {
      choose = () => PASS;
    }
    const onFault = jest.fn();
    expect(await lastReply([...START, DRAW], Passer, { onFault })).toMatchObject({ pai: 'C' });
    expect(onFault.mock.calls).toEqual([
      [{ seat: 0, round: 'E1-0', message: expect.stringContaining('"pass" is illegal') }],
    ]);
  });
});
