// What server/bgio assumes of boardgame.io and socket.io. Look here first when they are upgraded.
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { Server as NetServer } from 'node:net';
import { join } from 'node:path';
import { Client } from 'boardgame.io/client';
import { CreateGameReducer, InitializeGame, ProcessGameConfig } from 'boardgame.io/internal';
import { SocketIO } from 'boardgame.io/multiplayer';
import { READY, Riichi, legalActions } from 'bgio-riichi';
import { makeMove } from '../../game/bgio/moves';
import { keyOf } from '../../game/engine/create';
import { waitingSeats } from '../../game/engine/engine';
import { borrowView } from '../../game/engine/view';
import { fastRandom, randomBelow } from '../../game/random/fast';
import { runStockRoute, createStockLobby } from '../../server/bgio/lobby';
import { playMoves } from '../../server/bgio/master';
import { ROOT } from '../support/cli';
import { QUICK, afterTest, startServer, threeBots, until } from '../support/hosting';

afterEach(() => jest.restoreAllMocks());

test('mounting adds the stock routes after ours, and opens no port', async () => {
  const listen = jest.spyOn(NetServer.prototype, 'listen').mockReturnThis();
  const { router, mount } = createStockLobby({});
  router.get('/ours', () => {});
  await mount();
  expect(listen).not.toHaveBeenCalled();
  // A route that is new here would have no guard.
  expect(router.stack.map(({ methods, path }) => `${methods.at(-1)} ${path}`)).toEqual([
    'GET /ours',
    'GET /games',
    'POST /games/:name/create',
    'GET /games/:name',
    'GET /games/:name/:id',
    ...['join', 'leave', 'playAgain', 'rename', 'update'].map(
      (end) => `POST /games/:name/:id/${end}`,
    ),
  ]);
});

test.each(['application/json', 'application/x-www-form-urlencoded', 'multipart/form-data'])(
  'a stock route takes our body, and not the %s that was sent',
  async (type) => {
    const updated = [];
    const { app, router, mount } = createStockLobby({
      findMatch: () => ({ players: { 0: { id: 0 }, 1: { id: 1 } } }),
      update: (_id, match) => updated.push(match.players),
    });
    router.post('/games/:name/:id/join', (ctx, next) =>
      runStockRoute(ctx, { playerName: 'Ours' }, next),
    );
    await mount();
    const server = createServer(app.callback());
    await once(server.listen(0, '127.0.0.1'), 'listening');
    afterTest(() => server.close().closeAllConnections());
    await fetch(`http://127.0.0.1:${server.address().port}/games/riichi/id/join`, {
      method: 'POST',
      headers: { 'Content-Type': type },
      body: '{"playerName":"Sent","playerID":"1"}',
    });
    expect(updated).toEqual([
      { 0: { id: 0, name: 'Ours', credentials: expect.any(String) }, 1: { id: 1 } },
    ]);
  },
);

test.each([
  [4, 'east'],
  [4, 'one-round'],
  [3, 'one-round'],
])(
  'cached flows give the state that the reducer does, for %i players and %s',
  async (numPlayers, length) => {
    const game = ProcessGameConfig(Riichi);
    const reducer = CreateGameReducer({ game });
    const copy = (value) => JSON.parse(JSON.stringify(value));
    const essentials = ({ G, ctx, _stateID }) => JSON.stringify([G, ctx, _stateID]);
    const seed = expect.getState().currentTestName;
    const random = fastRandom(seed);

    const initial = InitializeGame({
      game,
      numPlayers,
      setupData: { rules: { length, seats: numPlayers } },
    });
    let ours = { ...initial, G: { ...initial.G, key: keyOf({ seed }) } };
    let theirs = copy(ours);
    while (!theirs.ctx.gameover) {
      const [before, text] = [ours, JSON.stringify(ours)];
      const seats = waitingSeats(ours.G);
      const moves = seats.slice(randomBelow(random, seats.length)).map((seat) => {
        const legal = legalActions(borrowView(ours.G, seat));
        return { seat, action: legal[random() < 0.5 ? 0 : randomBelow(random, legal.length)] };
      });
      for (const { seat, action } of moves) {
        theirs = reducer(theirs, makeMove(ours.G, seat, action));
      }
      ours = (await playMoves(before, moves)).state;
      expect(essentials(ours)).toBe(essentials(theirs));
      expect(JSON.stringify(before)).toBe(text);
    }
  },
);

test.each(['websocket', 'polling'])(
  'the stock client reads the packets that we write ourselves, by %s',
  async (transport) => {
    const host = await startServer();
    const matchID = await host.create({ ...QUICK, bots: threeBots('Nop') });
    const name = '"雀\\士"\u2028x';
    const client = Client({
      game: Riichi,
      multiplayer: SocketIO({ server: host.url, socketOpts: { transports: [transport] } }),
      matchID,
      playerID: '0',
      credentials: await host.join(matchID, 0, name),
      debug: false,
    });
    client.start();
    afterTest(() => client.stop());
    await until(() => client.getState()?.isActive);
    client.moves.ready(client.getState().G.table.decision);
    // The client keeps an update only if its number is not lower than the last one's.
    await until(() => client.getState().G.table.step === 'turn' && client.getState().isActive);
    expect(client.matchData[0]).toMatchObject({ name, isConnected: true });
  },
);

test('a connection has the write buffer by which we see that a client has fallen behind', async () => {
  const write = jest.spyOn(require('engine.io').Socket.prototype, 'write');
  const host = await startServer();
  const { seats } = await host.table({ ...QUICK, bots: threeBots('Nop') });
  seats[0].act(READY);
  expect(write.mock.contexts.at(-1).writeBuffer).toEqual(expect.any(Array));
});

test('only our own copies of socket.io, engine.io and ws run code while the server serves', () => {
  const script = join(ROOT, '__tests__/support/socket-packages.js');
  const { own, serving } = JSON.parse(
    execFileSync(process.execPath, [script], { encoding: 'utf8' }),
  );
  expect(own).toHaveLength(3);
  expect(serving.sort()).toEqual(own.sort());
});
