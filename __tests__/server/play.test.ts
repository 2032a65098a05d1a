import { Client } from 'boardgame.io/client';
import { SocketIO } from 'boardgame.io/multiplayer';
import {
  PASS,
  READY,
  RON,
  Riichi,
  defaultAction,
  hasChoice,
  moveFor,
  whyIllegal,
} from 'bgio-riichi';
import { EfficiencyBot } from 'bgio-riichi/bots';
import {
  QUICK,
  SlowStorage,
  afterTest,
  servePrepared,
  startServer,
  threeBots,
  until,
} from '../support/hosting';
import { scenario } from '../support/scenario';

const eventsOf = ({ rounds }) => rounds.flatMap(({ events }) => events);

function stockClient(host, matchID, playerID, credentials) {
  const client = Client({
    game: Riichi,
    multiplayer: SocketIO({ server: host.url }),
    matchID,
    playerID,
    credentials,
    debug: false,
  });
  const bot = new EfficiencyBot();
  let answered = -1;
  client.subscribe((state) => {
    if (!state?.isActive || !state.G.mustAct || state.G.table.decision === answered) return;
    answered = state.G.table.decision;
    const { move, args } = moveFor(state.G, hasChoice(state.G) ? bot.choose(state.G) : READY);
    client.moves[move](...args);
  });
  client.start();
  afterTest(() => client.stop());
  return client;
}

test.each([
  ['four people', 4, { rules: { length: 'east' } }, ':memory:'],
  [
    'two people and a bot, on another adapter',
    3,
    { rules: { preset: 'tenhou-sanma', length: 'east' }, bots: { 1: 'RandomLegal' } },
    new SlowStorage(),
  ],
])(
  'the stock clients play a whole game of %s, and its records verify',
  async (_, numPlayers, setup, db) => {
    const host = await startServer({ db });
    const matchID = await host.create({ ...QUICK, ...setup }, { numPlayers });
    const clients = [stockClient(host, matchID)];
    for (const playerName of ['A', '<b>x</b>', 'C', 'D'].slice(
      0,
      numPlayers - Object.keys(setup.bots ?? {}).length,
    )) {
      const { playerID, playerCredentials } = await host.lobby.joinMatch('riichi', matchID, {
        playerName,
      });
      clients.push(stockClient(host, matchID, playerID, playerCredentials));
    }
    await until(() => clients.every((client) => client.getState()?.ctx.gameover), 100);

    const { scores, ranks, results } = clients[0].getState().ctx.gameover;
    for (const format of numPlayers === 4 ? ['riichi', 'tenhou', 'mjai'] : ['riichi', 'tenhou']) {
      expect(await host.record(matchID, format)).toMatchObject({
        outcome: { scores, ranks, results },
        players: expect.arrayContaining(['<b>x</b>']),
        warnings: [],
      });
    }
    const record = await host.record(matchID);
    expect(record.rounds[0].wall).toHaveLength(numPlayers === 4 ? 136 : 108);
    expect(
      eventsOf(record).some(({ type, seat, drawn }) => type === 'discard' && seat === 0 && !drawn),
    ).toBe(true);
    expect(host.logs.filter(({ level }) => level > 30)).toEqual([]);
  },
);

const TWO_WINNERS = { hands: ['', 'm12p123456789z11', '', 'm12s123456789z22'], draws: 'm3' };

test('two answers to one discard at the same moment both count', async () => {
  const { seats, spectator } = await servePrepared(scenario(TWO_WINNERS));
  seats[0].act();
  await until(() => seats[1].state.G.mustAct && seats[3].state.G.mustAct);
  seats[3].act(RON);
  seats[1].act(RON);
  const { winners } = await until(() => spectator.state.G.table.result);
  expect(winners.map(({ seat }) => seat)).toEqual([1, 3]);
});

test('a late answer does not land in a later window', async () => {
  const { seats } = await servePrepared(scenario({ hands: ['', '', '', 'z55'], draws: 'z55' }));
  seats[0].act();
  const first = await until(() => seats[3].state.G.mustAct && seats[3].state);
  seats[3].act(PASS);
  await until(() => seats[1].state.G.table.step === 'turn' && seats[1].state.G.mustAct);
  seats[1].act();
  await until(() => seats[3].state.G.mustAct && seats[3].state._stateID > first._stateID);
  const late = { args: [first.G.table.decision, 'pon z5 z5'] };
  expect(await seats[3].refused(() => seats[3].act(PASS, late))).toBe('that decision is over');
});

test("an illegal move is refused with the engine's code as its cause", async () => {
  const { seats } = await servePrepared(scenario(TWO_WINNERS));
  const { code, message } = whyIllegal(seats[0].state.G, RON);
  await seats[0].refused(() => seats[0].act(RON));
  expect(seats[0].messages.findLast(([event]) => event === 'refused')).toEqual([
    'refused',
    message,
    'illegalMove',
    { code, params: {} },
  ]);
});

test('a table of four bots can be watched', async () => {
  const host = await startServer();
  const id = await host.create({
    ...QUICK,
    botDelayMs: 10,
    bots: { 0: 'Nop', ...threeBots('Nop') },
  });
  const spectator = await host.watch(id, null);
  await until(() => spectator.state.ctx.gameover);
  expect(spectator.messages.length).toBeGreaterThan(50);
  expect((await host.watch(id, null)).state.ctx.gameover).toEqual(spectator.state.ctx.gameover);
});

describe('clocks', () => {
  test('on expiry the drawn tile is discarded and calls are passed, once the bank is spent', async () => {
    const host = await startServer();
    const { id, seats } = await host.table({
      ...QUICK,
      bots: threeBots('Nop'),
      clock: { turnSeconds: 0.05, bankSeconds: 0.3 },
    });
    const own = eventsOf(await host.finished(id)).filter(
      ({ seat, type }) => seat === 0 && type !== 'draw',
    );
    expect(own.map(({ drawn }) => drawn)).toEqual(Array(18).fill(true));

    const clocks = seats[0].messages.flatMap(([, , state]) =>
      state.G?.table.step === 'turn' && state.G.mustAct ? [state.G.clock] : [],
    );
    expect(clocks.slice(0, 2)).toEqual([
      { turnMs: 50, bankMs: 300 },
      { turnMs: 50, bankMs: 0 },
    ]);
  });
});

test('a failed write refuses the move, and leaves the match whole', async () => {
  const db = new SlowStorage();
  const host = await startServer({ db });
  const {
    id,
    seats: [person],
  } = await host.table({ ...QUICK, bots: threeBots() });
  person.playBy((G) => (G.table.step === 'deal' ? READY : undefined));
  await until(() => person.state.G.table.step === 'turn');

  db.failsWrites = true;
  const [messages, stored] = [person.messages.length, JSON.stringify(db.matches.get(id).state)];
  const fromHand = {
    args: [
      person.state.G.table.decision,
      Riichi.ai.enumerate(person.state.G, null, '0').at(-2).args[1],
    ],
  };
  expect(await person.refused(() => person.act(undefined, fromHand))).toContain(
    'could not be saved',
  );
  expect([person.messages.length, JSON.stringify(db.matches.get(id).state)]).toEqual([
    messages + 1,
    stored,
  ]);

  // The server's own moves are tried again.
  db.failsWrites = false;
  person.playBy(defaultAction);
  await until(() => person.state.G.table.discards > 0);
  person.policy = null;
  db.failsWrites = true;
  await until(
    () => person.state.G.mustAct || host.logs.filter(({ level }) => level === 50).length > 1,
  );
  db.failsWrites = false;
  person.playBy(defaultAction);
  expect(eventsOf(await host.finished(id))[2]).toMatchObject({
    type: 'discard',
    seat: 0,
    drawn: true,
  });
});
