// Each of these breaks, or breaks into, boardgame.io's stock transport.
import { once } from 'node:events';
import { io } from 'socket.io-client';
import { PASS, READY } from 'bgio-riichi';
import {
  QUICK,
  SlowStorage,
  afterTest,
  servePrepared,
  startServer,
  until,
} from '../support/hosting';
import { scenario } from '../support/scenario';

test('only well-formed moves are taken, and a refusal reaches nobody else', async () => {
  const { host, db, id, seats, spectator } = await servePrepared(scenario({ draws: 'z1' }));
  const [stored, heard] = [JSON.stringify(db.matches.get(id)), spectator.messages.length];
  const { decision } = seats[0].state.G.table;
  const move = (type, args) => ({ type: 'MAKE_MOVE', payload: { type, args, playerID: '0' } });

  for (const action of [
    { type: 'UPDATE', state: seats[0].state, payload: { playerID: '0' } },
    {
      type: 'PATCH',
      patch: [{ op: 'copy', from: '/G/wall', path: '/ctx/wall' }],
      payload: { playerID: '0' },
    },
    { type: 'GAME_EVENT', payload: { type: 'endGame', args: [], playerID: '0' } },
    { type: 'GAME_EVENT', payload: { type: 'setActivePlayers', playerID: '0' } },
    { type: 'UNDO', payload: { playerID: '0' } },
    move('toString', [decision]),
    move('__proto__', [decision, 'z1']),
    move('discard', [decision, { toString: 1 }]),
    move('discard', 'z1'),
    move('tsumo', [decision]),
    null,
  ]) {
    expect(await seats[0].refused('update', action, 0, id, '0')).not.toBe('the server failed');
  }
  expect(await seats[0].refused('patch', id)).toContain('only "sync", "update" and "chat"');
  expect(
    await spectator.refused('update', move('discard', [decision, 'z1 drawn']), 0, id, '0'),
  ).toContain('sync with a seat');
  expect([JSON.stringify(db.matches.get(id)), spectator.messages.length]).toEqual([
    stored,
    heard + 1,
  ]);
  expect(host.logs.filter(({ level }) => level > 30)).toEqual([]);
});

test('one seat cannot answer for another', async () => {
  const { seats, credentials } = await servePrepared(
    scenario({ hands: ['', '', 'z55', 'm19p19s19z1123467'], draws: 'z5' }),
  );
  seats[0].act();
  await until(() => seats[2].state.G.mustAct && seats[3].state.G.mustAct);
  seats[2].act(PASS, { playerID: '3', credentials: credentials[3] });
  await until(() => !seats[2].state.G.mustAct);
  expect(await seats[2].refused(() => seats[2].act(PASS, { playerID: '3' }))).toContain(
    'not waiting for this seat',
  );
  expect(seats[3].state.G.mustAct).toBe(true);
});

test("a seat needs its own credentials, also while empty or a bot's", async () => {
  const host = await startServer();
  const id = await host.create({ ...QUICK, bots: { 3: 'Nop' } });
  const tryAs = async (...identity) => (await host.watch(id, ...identity)).messages;
  const refusal = [['refused', 'these credentials are not for that seat', 'notYourSeat']];
  for (const identity of [
    ['0'],
    ['0', null],
    ['0', ''],
    ['3'],
    ['__proto__', 'x'],
    [{}, 'x'],
    ['', ''],
  ]) {
    expect(await tryAs(...identity)).toEqual(refusal);
  }
  const credentials = await host.join(id, 0);
  for (const identity of [
    ['1', credentials],
    ['0', [credentials]],
    ['0', `${credentials}x`],
  ]) {
    expect(await tryAs(...identity)).toEqual(refusal);
  }
});

test('whoever leaves a seat stops seeing it, and cannot act before the start', async () => {
  const host = await startServer();
  const id = await host.create({ ...QUICK, bots: { 3: 'Nop' } });
  const [credentials] = [await host.join(id, 0), await host.join(id, 1)];
  const leaver = await host.watch(id, '0', credentials);
  expect(await leaver.refused(() => leaver.act(READY))).toBe('the match has not started');
  await host.lobby.leaveMatch('riichi', id, { playerID: '0', credentials });
  await until(() => leaver.refusals.length === 2);
  const heard = leaver.messages.length;

  const successor = await host.watch(id, '0', await host.join(id, 0));
  await host.join(id, 2);
  await until(() => successor.state.G.mustAct);
  expect(await leaver.refused(() => leaver.act(READY))).toContain('no longer has the seat');
  expect(leaver.messages).toHaveLength(heard + 1);
});

test("a sync creates nothing, and reaches neither odd keys nor another game's matches", async () => {
  const db = new SlowStorage();
  db.matches.set('chess', {
    metadata: { gameName: 'chess', gameover: true, players: {} },
    state: { G: 'secret' },
  });
  const host = await startServer({ db });
  const id = await host.create(QUICK);
  const client = host.connect();
  for (const match of [
    'unknown',
    `${id}:metadata`,
    '../x',
    { toString: 1 },
    ['a'],
    null,
    'chess',
  ]) {
    expect(await client.refused('sync', match, null, null, 2e9)).toBe('there is no such match');
    expect(await client.refused('update', {}, 0, match, '0')).toContain('sync with a seat');
  }
  expect([[...db.matches.keys()], db.fetched]).toEqual([
    ['chess', id],
    ['unknown', 'chess'],
  ]);
});

test.each([
  ['an object as the event name', (socket) => socket.io.engine.write('2/riichi,[{"toString":1}]')],
  ['a packet that is not JSON', (socket) => socket.io.engine.write('2/riichi,[')],
  ['a 500 kB message', (socket) => socket.emit('chat', 'x'.repeat(500_000))],
  [
    'knocking on namespaces',
    (socket) => Array.from({ length: 200 }, () => socket.io.engine.write('0/x,')),
  ],
  ['a flood', (socket) => Array.from({ length: 200 }, () => socket.emit('sync', 'none'))],
])('%s ends that connection alone', async (_, send) => {
  const host = await startServer();
  const { socket } = host.connect();
  await once(socket, 'connect');
  send(socket);
  await until(() => socket.disconnected, 10);
  expect((await host.watch(await host.create(QUICK), null)).state.ctx.phase).toBe('deal');
});

test('there is no other namespace', async () => {
  const host = await startServer();
  for (const namespace of ['/', '/chess']) {
    const socket = io(host.url + namespace, { forceNew: true, reconnection: false });
    afterTest(() => socket.close());
    expect((await once(socket, 'connect_error'))[0].message).toMatch(
      /connect to \/riichi|Invalid namespace/,
    );
  }
});

describe('who may connect', () => {
  const connects = (host, extraHeaders, transport = 'websocket') => {
    const { socket } = host.connect(undefined, undefined, undefined, {
      extraHeaders,
      transports: [transport],
    });
    return Promise.race([
      once(socket, 'connect').then(() => true),
      once(socket, 'connect_error').then(() => false),
    ]);
  };

  test.each(['websocket', 'polling'])('pages of allowed origins only, by %s', async (transport) => {
    const host = await startServer({ origins: ['https://friend.example/'] });
    const origins = [host.url, 'https://friend.example', 'https://other.example', 'null'];
    expect(
      await Promise.all(origins.map((Origin) => connects(host, { Origin }, transport))),
    ).toEqual([true, true, false, false]);
  });

  test('only so many from one address, or from one IPv6 network', async () => {
    const host = await startServer({ trustProxy: true, limits: { socketsPerAddress: 1 } });
    const results = [];
    for (const address of [
      '192.0.2.1',
      'spoofed, 192.0.2.1',
      '192.0.2.2',
      '2001:db8::1',
      '2001:db8:0:0:5::2',
    ]) {
      results.push(await connects(host, { 'X-Forwarded-For': address }));
    }
    expect(results).toEqual([true, false, true, true, false]);
  });

  test('only so many spectators', async () => {
    const host = await startServer({ limits: { maxSpectators: 1 } });
    const id = await host.create(QUICK);
    await host.watch(id, null);
    expect((await host.watch(id, null)).refusals).toEqual(['this match has too many spectators']);
  });
});
