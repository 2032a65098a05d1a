import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { defaultAction } from 'bgio-riichi';
import { folderWith } from '../support/cli';
import { QUICK, afterTest, startServer, threeBots, until } from '../support/hosting';
import { idleReply, isOwnDraw, onceAt, programCommand, tcpClient } from '../support/mjai';
import { watchTimers } from '../support/timers';

async function startHost(options = {}) {
  const host = await startServer({ mjaiPort: 0, mjaiRules: { length: 'one-round' }, ...options });
  const { mjaiUrl } = host.logs.find(({ msg }) => msg === 'listening');
  return {
    ...host,
    client(settings) {
      const client = tcpClient(mjaiUrl, settings);
      afterTest(() => client.socket.destroy());
      return client;
    },
    faults: () => host.logs.flatMap(({ fault }) => fault ?? []),
    names: async (id) => (await host.lobby.getMatch('riichi', id)).players.map(({ name }) => name),
  };
}

let expire;
beforeEach(() => {
  expire = watchTimers();
});

const PATIENT = { botTimeoutSeconds: 31, dropGraceSeconds: 0.05 };
const WITH_NOPS = { ...QUICK, bots: threeBots('Nop') };

test('a client joins a room by its ID, plays beside a person, and sees only its own tiles', async () => {
  const host = await startHost();
  const id = await host.create({ ...QUICK, bots: { 2: 'Nop', 3: 'Nop' } });
  (await host.watch(id, '0', await host.join(id, 0))).playBy(defaultAction);
  const client = host.client({ room: id, name: 'Robot' });

  const { outcome, players } = await host.finished(id);
  expect(await client.last()).toMatchObject({ type: 'end_game', scores: outcome.scores });
  const [, start, deal] = client.messages;
  expect([start.id, start.names, host.faults()]).toEqual([1, players, []]);
  expect(players[1]).toBe('Robot');
  expect(deal.tehais.map((hand) => hand.includes('?'))).toEqual([true, false, true, true]);
  const draws = client.messages.filter(({ type }) => type === 'tsumo');
  expect(new Set(draws.filter(({ pai }) => pai !== '?').map(({ actor }) => actor))).toEqual(
    new Set([1]),
  );
});

test('each four that ask for the default room get a table', async () => {
  const host = await startHost();
  const gone = host.client({ name: 'gone' });
  await until(() => gone.messages.length > 0);
  gone.socket.end();
  await gone.closed;
  await until(async () => /riichi_sockets 0/.test(await host.metrics()));

  const clients = [...'abcdefgh'].map((name) => host.client({ name }));
  for (const client of clients) expect((await client.last()).type).toBe('end_game');
  const starts = clients.map(({ messages }) => messages[1]);
  expect(starts.map(({ id, names }) => names[id]).join('')).toBe('abcdefgh');
  expect(new Set(starts.map(({ names }) => names.join())).size).toBe(2);
  expect(host.faults()).toEqual([]);
});

test("default tables count against an address's new matches", async () => {
  // Loopback has twenty times the limit.
  const host = await startHost({ limits: { matchesPerDay: 1 / 20 } });
  await host.create(QUICK);
  const clients = [...'abcd'].map((name) => host.client({ name }));
  expect(JSON.stringify(await clients[0].last())).toContain('too many matches today');
});

test.each([
  ['plays illegally', () => ({ type: 'hora' }), '"tsumo" is illegal'],
  ['is late', (message) => expire(31).then(() => idleReply(message)), 'no reply within 31 s'],
  ['hangs up', (_, socket) => (socket.end(), null), 'the connection was closed'],
  [
    'never ends its line',
    (_, socket) => (socket.write('x'.repeat(20_000)), null),
    'longer than 16384',
  ],
])('the match goes on when a client %s', async (_, mishap, reason) => {
  const host = await startHost({ limits: PATIENT });
  const room = await host.create(WITH_NOPS);
  host.client({ room, react: onceAt(isOwnDraw, mishap) });
  const { faults } = await host.finished(room);
  expect(host.faults()).toEqual([expect.stringContaining(reason)]);
  expect(faults[0]).toEqual({ round: 'E1-0', seat: 0, at: 2 });
});

test('a client that falls silent is dropped, and its seat is played for', async () => {
  const host = await startHost({ limits: PATIENT });
  const room = await host.create(WITH_NOPS);
  const client = host.client({ room, react: onceAt(isOwnDraw, () => null) });
  await until(() => client.messages.some(isOwnDraw));
  await expire(31);
  await until(() => host.faults().length > 0);
  await expire(31);
  expect(isOwnDraw(await client.last())).toBe(true);
  await host.finished(room);
  expect(host.faults()).toEqual(['no reply within 31 s to tsumo', 'no reply within 31 s']);
});

test('a connection that never joins is dropped', async () => {
  const host = await startHost();
  const client = host.client({ joins: false });
  await until(() => client.messages.length > 0);
  await expire(10);
  expect(await client.last()).toEqual({ type: 'error', message: 'no reply within 10 s' });
});

test("the room's clock plays for a slow client, which then catches up", async () => {
  const host = await startHost();
  const room = await host.create({ ...WITH_NOPS, clock: { turnSeconds: 1.5, bankSeconds: 0 } });
  const react = onceAt(isOwnDraw, (message) => sleep(2000, idleReply(message)));
  expect((await host.client({ room, react }).last()).type).toBe('end_game');
  expect(host.faults()).toEqual(['the clock ran out']);
});

describe('a client with a key', () => {
  const KEY = 'a-secret-of-enough-letters';
  const WAITS = { limits: { dropGraceSeconds: 60 } };
  const stall = (isDue) => onceAt(isDue, () => null);

  test('comes back to its seat, and is told only its own view of the present round', async () => {
    const host = await startHost(WAITS);
    const id = await host.create({ ...WITH_NOPS, rules: { length: 'east', extensionWinds: 0 } });
    let deals = 0;
    const isInSecondRound = (message) =>
      (deals += message.type === 'start_kyoku') === 2 && isOwnDraw(message);
    const first = host.client({ room: `${id}/${KEY}`, react: stall(isInSecondRound) });
    await until(() => deals === 2 && isOwnDraw(first.messages.at(-1)));
    first.socket.end();
    await first.closed;

    const refusal = async (room) => (await host.client({ room }).last()).message;
    expect(await refusal(id)).toContain(`can come back only if it joins as ${id}/KEY`);
    expect(await refusal(`${id}/${KEY}x`)).toContain('the room is full');
    expect(await refusal(`${id}/short`)).toContain('a key has 22 to 128');

    const second = host.client({ room: `${id}/${KEY}` });
    await until(() => second.messages.some(isOwnDraw));
    const round = first.messages.slice(
      first.messages.findLastIndex(({ type }) => type === 'start_kyoku'),
    );
    // A discard that offered a call the first time is past, so it is resent without the offer.
    const resent = round.map((message) =>
      message.can_act && !isOwnDraw(message)
        ? { ...message, can_act: false, possible_actions: [] }
        : message,
    );
    expect(second.messages.slice(1, 2 + round.length)).toEqual([first.messages[1], ...resent]);
    expect(host.faults()).toEqual(['the connection was closed']);
  });

  test('takes over at a default table from its own connection that hangs', async () => {
    const host = await startHost({ ...WAITS, mjaiRules: { seats: 3, length: 'one-round' } });
    const first = host.client({ room: `default/${KEY}`, react: stall(isOwnDraw) });
    const others = [host.client(), host.client()];
    await until(() => first.messages.some(isOwnDraw));
    const second = host.client({ room: `default/${KEY}` });
    expect((await first.last()).message).toContain('with the same key');
    expect(await second.last()).toEqual(await others[0].last());
    expect(second.messages[1]).toMatchObject({ id: first.messages[1].id, is_3p: true });
    expect([second.messages.at(-1).type, host.faults()]).toEqual(['end_game', []]);
  });
});

test('a client that leaves before the start frees its seat', async () => {
  const host = await startHost();
  const room = await host.create(QUICK);
  const client = host.client({ room });
  await until(async () => (await host.names(room))[0] === 'bot');
  client.socket.end();
  await until(async () => (await host.names(room))[0] === undefined);
  expect(host.faults()).toEqual([]);
});

test('a join that cannot be granted gets an error that says why', async () => {
  const host = await startHost({ limits: { maxRooms: 2 } });
  const full = (await host.table({ ...WITH_NOPS, botDelayMs: 1000 })).id;
  await host.create(QUICK);
  const refusal = async (settings) => (await host.client(settings).last()).message;
  expect(await refusal({ room: 'nowhere' })).toBe('there is no open room "nowhere"');
  expect(await refusal({ room: full })).toBe('the room is full');
  expect(await refusal({ name: 'x'.repeat(33) })).toBe('a name has 1 to 32 characters');
  expect(await Promise.all([{}, {}, {}, {}].map(refusal))).toEqual(
    Array(4).fill('the server has as many rooms as it allows'),
  );
});

test("clients count against their address's connections", async () => {
  // Loopback has twenty times the limit.
  const host = await startHost({ limits: { socketsPerAddress: 0.05 } });
  const first = host.client();
  await until(() => first.messages.length > 0);
  expect((await host.client().last()).message).toBe('too many connections');
});

describe("an operator's mjai program", () => {
  const offer = (...args) => ({ Program: `MjaiProcess("${programCommand('mortal', ...args)}")` });

  test('plays in the lobby, and is restarted after a crash', async () => {
    const host = await startHost({ bots: offer('crash', join(folderWith(), 'marker')) });
    await host.finished(
      await host.create({ ...QUICK, bots: { ...threeBots('Nop'), 0: 'Program' } }),
    );
    expect(host.faults()).toEqual([expect.stringContaining('exited with code 3')]);
  });

  test('is refused a seat beyond its limit, until one is free again', async () => {
    const host = await startHost({ bots: offer(), limits: { seatsPerProgram: 2 } });
    const create = (bots) =>
      host.ask('create', { setupData: { ...QUICK, bots }, host: { playerName: 'A' } });
    expect(await create(threeBots('Program'))).toBe('botBusy');
    const full = await create({ 1: 'Program', 2: 'Program', 3: 'Nop' });
    expect(await create({ 1: 'Program' })).toBe('botBusy');
    const {
      matchID,
      playerID,
      playerCredentials: credentials,
    } = await create({ 1: 'Nop', 2: 'Nop' });
    const start = () => host.ask(`${matchID}/start`, { playerID, credentials, bot: 'Program' });
    expect(await start()).toBe('botBusy');

    await host.playOut(full.matchID, 0, full.playerCredentials);
    expect(await start()).toEqual({});
    await host.playOut(matchID, 0, credentials);
    expect(host.faults()).toEqual([]);
  });

  test('cannot be named by a request', async () => {
    const host = await startHost({ bots: offer() });
    const create = (setupData) => host.post('create', { setupData });
    for (const name of ['MjaiProcess', 'MjaiProcess(true)', 'MjaiEndpoint']) {
      expect(await create({ bots: { 1: name } })).toEqual([
        400,
        expect.stringContaining('there is no bot'),
      ]);
    }
  });
});
