// A ladder's bots: the WebSocket dialect on both sides, the queue, and bots that misbehave.
import { once } from 'node:events';
import { WebSocketServer } from 'ws';
import { riichi } from '../support/cli';
import { afterTest, spawnServer, startServer, until } from '../support/hosting';
import { createLadder, simpleReply } from '../support/ladders';
import { tcpClient } from '../support/mjai';
import { startRiichi } from '../support/processes';

const start = async (settings, limits) =>
  createLadder(await startServer({ db: ':memory:', limits }), settings);
const statuses = (bot) => bot.ofType('action_ack').map((ack) => `${ack.request_id} ${ack.status}`);

test('four bots get only their own tiles, and a request and an acknowledgement for each decision', async () => {
  const ladder = await start({ houseBots: [], clock: { turnSeconds: 50, bankSeconds: 7 } });
  const tokens = await Promise.all([...'ABCD'].map((name) => ladder.enter(name)));
  const bots = tokens.slice(1).map((token) => ladder.connect(token));
  await ladder.untilWaiting('B');
  expect(await ladder.connect(tokens[1]).ended).toBe('tokenInUse');
  // An old client repeats no ID.
  bots.push(
    ladder.connect(tokens[0], (request) => ({ ...simpleReply(request), request_id: null })),
  );
  await Promise.all(bots.map(({ ended }) => ended));

  expect(bots.map(({ messages }) => messages[0].id).sort()).toEqual([0, 1, 2, 3]);
  for (const bot of bots) {
    const [{ id }, { tehais }] = bot.messages;
    expect(tehais.map((tiles) => tiles.includes('?'))).toEqual([0, 1, 2, 3].map((s) => s !== id));
    expect(bot.ofType('tsumo').every(({ actor, pai }) => (pai === '?') === (actor !== id))).toBe(
      true,
    );
    const requests = bot.ofType('request_action');
    expect(statuses(bot)).toEqual(requests.map((_, index) => `${index + 1} accepted`));
    const { grace_ms, bank_ms, deadline_ms } = requests[0].time;
    expect([bank_ms, grace_ms + bank_ms, grace_ms <= 50_000]).toEqual([7000, deadline_ms, true]);
    expect(bot.messages.at(-1).type).toBe('end_game');
  }
  const { standings } = await ladder.get();
  expect(standings.map(({ faults, illegalReplies }) => faults + illegalReplies)).toEqual([
    0, 0, 0, 0,
  ]);
});

test('each wrong reply is acknowledged, counted and shown to the author with its exchange', async () => {
  const server = await startServer({ db: ':memory:' });
  const ladder = await createLadder(server, { clock: { turnSeconds: 1.5, bankSeconds: 0 } });
  const token = await ladder.enter('A');
  const mistakes = {
    1: () => `not JSON, but ${token}`,
    2: ({ request_id }) => ({ type: 'ankan', consumed: ['E'], request_id }),
    3: (request) => ({ ...simpleReply(request), request_id: 99 }),
    4: () => null,
    5: (request, socket) => (socket.send('{"type":"none","request_id":4}'), simpleReply(request)),
  };
  const bot = ladder.connect(token, (request, socket) =>
    (mistakes[request.request_id] ?? simpleReply)(request, socket),
  );
  await bot.ended;
  expect(statuses(bot).slice(0, 6)).toEqual([
    '1 unparseable',
    '2 rejected',
    '3 unparseable',
    '4 defaulted',
    '4 stale',
    '5 accepted',
  ]);
  const { standings } = await ladder.get();
  expect(standings.find(({ name }) => name === 'A')).toMatchObject({
    faults: 4,
    illegalReplies: 3,
    timeouts: 1,
    disconnections: 0,
  });
  const { faults } = await ladder.ask('faults', { name: 'A' });
  expect(faults.map(({ kind }) => kind)).toEqual(['timeouts', ...Array(3).fill('illegalReplies')]);
  expect(faults[3].exchange.slice(-2)).toEqual([
    expect.stringMatching(/^> {"type":"request_action","request_id":1,/),
    '< not JSON, but [token]',
  ]);
  expect(JSON.stringify([faults, server.logs])).not.toContain(token);
});

test('a silent bot loses its seat at its third timeout, and must wait to return', async () => {
  const ladder = await start({ clock: { turnSeconds: 0.1, bankSeconds: 0.1 } });
  const token = await ladder.enter('Silent');
  const bot = ladder.connect(token, () => null);
  expect((await bot.ended).message).toContain('timed out or disconnected 3 times');
  expect(await ladder.connect(token).ended).toBe('tooFast');
  await ladder.untilGames(1);
  expect(await ladder.entrant('Silent')).toMatchObject({ timeouts: 3, disconnections: 0 });
});

test.each([
  ['messages', (socket) => socket.send('{"type":"none","request_id":0}')],
  ['pings', (socket) => socket.ping()],
])('a flood of %s costs only its sender', async (_, send) => {
  const ladder = await start({ rules: { length: 'one-round', seats: 3 }, houseBots: [] });
  const tokens = await Promise.all([...'ABF'].map((name) => ladder.enter(name)));
  const flooder = ladder.connect(tokens.pop(), (_, socket) => {
    for (let count = 0; count < 2000; count++) send(socket);
    return null;
  });
  await Promise.all(tokens.map((token) => ladder.play(token)));
  expect((await flooder.ended).message).toContain('too many messages');
  const { standings } = await ladder.get();
  expect(standings.filter(({ faults }) => faults > 0)).toMatchObject([{ name: 'F' }]);
});

test('a bot that disconnects returns to its seat, and a replaced token ends its connection', async () => {
  const ladder = await start({}, { dropGraceSeconds: 60 });
  const token = await ladder.enter('A');
  await ladder.connect(token, (_, socket) => (socket.terminate(), null)).ended;
  await until(async () => !(await ladder.entrant('A')).status);
  const second = ladder.connect(token, () => null);
  await until(() => second.ofType('request_action').length > 0);
  const { token: replacement } = await ladder.ask('token', { name: 'A' });
  expect((await second.ended).message).toBe('the token has been replaced');
  await ladder.play(replacement);
  const { games, standings } = await ladder.get();
  expect([games, standings.find(({ name }) => name === 'A')]).toMatchObject([
    1,
    { faults: 0, disconnections: 1, timeouts: 0 },
  ]);
});

test('a TCP client enters with its token, under the name that the token has', async () => {
  const server = await spawnServer(['--db', ':memory:', '--mjai-port', '0']);
  const [url] = /mjsonp\S+/.exec(server.output.stdout);
  const ladder = await createLadder(server);
  const token = await ladder.enter('Tcp');
  const join = (room) => tcpClient(url, { name: 'Impostor', room }).last();
  expect((await join(ladder.id)).message).toContain('token');
  expect((await join(`default/${token}`)).message).toBe('there is no such ladder');
  expect((await join(`${ladder.id}/${token}`)).type).toBe('end_game');
  const { standings } = await ladder.get();
  expect(standings.find(({ kind }) => kind === 'bot')).toMatchObject({ name: 'Tcp', faults: 0 });

  const flood = (_, socket) => (socket.write('{}\n'.repeat(500)), null);
  const flooder = tcpClient(url, { room: `${ladder.id}/${await ladder.enter('F')}`, react: flood });
  expect((await flooder.last()).message).toContain('too many messages');

  const mjai = (token, target = ladder.mjaiUrl) =>
    riichi(['mjai', 'Nop', target], { env: { RIICHI_TOKEN: token } });
  expect(mjai('')).toMatchObject({ status: 2, stderr: expect.stringContaining('RIICHI_TOKEN') });
  expect(mjai('wrong')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('401: the token'),
  });
  await server.stop('SIGTERM');
  expect(mjai(token)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('cannot connect'),
  });
});

test('riichi mjai keeps to the bare possible actions of another host, and awaits its verdict', async () => {
  const host = new WebSocketServer({ host: '127.0.0.1', port: 0 });
  afterTest(() => host.close());
  await once(host, 'listening');
  const url = `ws://127.0.0.1:${host.address().port}/ws/validate`;
  const bot = startRiichi(`mjai EfficiencyBot ${url}`, {
    env: { ...process.env, RIICHI_TOKEN: 'a.b' },
  });
  const [socket, { headers }] = await once(host, 'connection');
  const send = (...messages) => messages.forEach((one) => socket.send(JSON.stringify(one)));
  const ask = async (request_id, ...possible_actions) => {
    send({ type: 'request_action', request_id, possible_actions, observation: 'e30=' });
    return JSON.parse((await once(socket, 'message'))[0]);
  };
  const hand = '1m 2m 3m 4p 5p 6p 7s 8s 9s 2s 3s E E'.split(' ');
  const hidden = Array(13).fill('?');
  socket.send(Buffer.from('ignored'));
  send(
    { type: 'start_game', id: 0 },
    { type: 'news' },
    {
      ...{ type: 'start_kyoku', bakaze: 'E', kyoku: 1, honba: 0, kyotaku: 0, oya: 0 },
      ...{
        dora_marker: '1p',
        scores: Array(4).fill(25000),
        tehais: [hand, hidden, hidden, hidden],
      },
    },
    { type: 'tsumo', actor: 0, pai: 'C' },
  );
  const discard = { type: 'dahai', pai: 'C' };
  expect(await ask(7, discard, { type: 'reach' })).toEqual({
    type: 'reach',
    actor: 0,
    request_id: 7,
  });
  send({ type: 'action_ack', request_id: 7, status: 'accepted' }, { type: 'reach', actor: 0 });
  expect(await ask(9, discard)).toEqual({ ...discard, actor: 0, tsumogiri: true, request_id: 9 });
  send(
    { type: 'action_ack', request_id: 9, status: 'defaulted' },
    {
      type: 'start_kyoku',
      bakaze: 'E',
      kyoku: 1,
      honba: 1,
      kyotaku: 0,
      oya: 0,
      dora_marker: '1p',
      scores: Array(4).fill(25000),
      tehais: [hand, hidden, hidden, hidden],
    },
    { type: 'tsumo', actor: 0, pai: 'C' },
  );
  expect(await ask(10, { type: 'dahai', pai: '9s' })).toMatchObject({ type: 'dahai', pai: '9s' });
  send({ type: 'end_game' }, { type: 'validation_result', passed: false, reason: 'too slow' });

  expect([await bot.exitCode(), headers.authorization]).toEqual([1, 'Bearer a.b']);
  expect(bot.stderr).toMatch(
    /request 9 as defaulted[^]*does not allow[^]*validation failed: too slow/,
  );
});
