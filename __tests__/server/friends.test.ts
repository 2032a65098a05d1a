// Keys, hosts, rematches and chat.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Client } from 'boardgame.io/client';
import { SocketIO } from 'boardgame.io/multiplayer';
import { Riichi, defaultAction } from 'bgio-riichi';
import { playerStatistics } from '../../arena/statistics/players';
import { hashKey } from '../../server/storage/match-data';
import { folderWith } from '../support/cli';
import {
  QUICK,
  SlowStorage,
  afterTest,
  keyOf,
  startServer,
  threeBots,
  until,
} from '../support/hosting';
import { hostedRoom, memberOf, person, proof } from '../support/hosting-rooms';

const TWO_BOTS = { 2: 'Nop', 3: 'Nop' };

/** A room that A hosts, with more people in it. Each can ask the room's routes and connect. */
async function roomOn(server, { guests = ['B'], unlisted = false, ...setup } = {}) {
  const { id, people } = await hostedRoom(server, ['A', ...guests], setup, unlisted);
  const seats = async () => (await server.lobby.getMatch('riichi', id)).players;
  const names = async () => (await seats()).map(({ name }) => name);
  async function playOut() {
    await people[0].ask('start', { bot: 'Nop' });
    const clients = await Promise.all(people.map((one) => one.connect()));
    for (const client of clients) client.playBy(defaultAction);
    await server.finished(id);
    return clients;
  }
  return { id, people, seats, names, playOut };
}

const gamesOf = (server, name, page) =>
  server.ask('/players/games', { playerKey: keyOf(name), ...page });
const idsIn = (games) => games.map(({ match }) => match.matchID);

describe('a host', () => {
  test('alone seats bots, removes players and starts the game', async () => {
    const server = await startServer();
    const { id, people, names } = await roomOn(server, { guests: ['B', 'C', 'D'] });
    const [a, b, c] = people;
    const [removed, watching] = [await c.connect(), await b.connect()];
    expect(watching.state.G.mustAct).toBe(false);
    for (const route of ['start', 'remove', 'bots']) {
      expect(await b.ask(route, route === 'start' ? {} : { seat: 2 })).toBe('notHost');
    }

    await a.ask('remove', { seat: 2 });
    await until(() => removed.refusals.length > 0);
    expect([await c.ask('leave'), await gamesOf(server, 'C')]).toMatchObject([
      'notYourSeat',
      { unfinished: [] },
    ]);
    await a.ask('bots', { seat: 2, bot: 'Nop' });
    expect(await names()).toEqual(['A', 'B', 'Nop', 'D']);
    await a.ask('remove', { seat: 2 });
    expect((await server.lobby.getMatch('riichi', id)).setupData.bots).toEqual({});
    expect([await a.ask('remove', { seat: 0 }), await names()]).toEqual([
      'badRequest',
      ['A', 'B', undefined, 'D'],
    ]);

    await a.ask('start');
    await until(() => watching.state.G.mustAct);
    expect(await names()).toEqual(['A', 'B', 'PolicyBot', 'D']);
    for (const route of ['start', 'remove', 'changeSeat']) {
      expect(await a.ask(route, route === 'start' ? {} : { seat: 2 })).toBe('started');
    }
  });

  test('who leaves, or stays away, is replaced by somebody who is there', async () => {
    const server = await startServer({ limits: { hostGraceSeconds: 0.3 } });
    const { people, seats } = await roomOn(server, { guests: ['B', 'C', 'D'] });
    const hosts = async () =>
      (await seats())
        .filter(({ isHost }) => isHost)
        .map(({ name }) => name)
        .join();
    await people[0].connect();
    const c = await people[2].connect();
    await people[0].ask('leave');
    expect(await hosts()).toBe('C');
    await people[3].connect();
    c.socket.close();
    await until(async () => (await hosts()) === 'D');
  });

  test('is not needed in a room from the stock route, which starts when it is full', async () => {
    const server = await startServer();
    const id = await server.create({ ...QUICK, bots: TWO_BOTS });
    const a = proof(await server.ask(`${id}/join`, person('A')));
    expect(await server.ask(`${id}/remove`, { ...a, seat: 2 })).toBe('notHost');
    await server.join(id, 1);
    expect((await server.watch(id, '0', a.credentials)).state.G.mustAct).toBe(true);
  });
});

test("anyone can move to an empty seat or a bot's, and the old connection then sees nothing", async () => {
  const server = await startServer();
  const { id, people, seats } = await roomOn(server, { bots: { 3: 'Nop' } });
  const [a, b] = people;
  const old = await a.connect();
  await a.ask('changeSeat', { seat: 3 });
  await b.ask('changeSeat', { seat: 2 });
  expect(await seats()).toMatchObject([
    { isBot: true },
    { id: 1 },
    { name: 'B' },
    { name: 'A', isHost: true },
  ]);
  const { match, seat } = await server.ask(`${id}/visit`, { playerKey: keyOf('A') });
  expect([match.setupData.bots, seat]).toEqual([
    { 0: 'Nop' },
    { playerID: '3', credentials: a.credentials },
  ]);
  await until(() => old.refusals.length > 0);
  const heard = old.messages.length;
  await server.ask(`${id}/start`, seat);
  expect(await old.refused('chat', id, { id: 'x', payload: 'hello' })).toContain(
    'not for that seat',
  );
  expect(old.messages).toHaveLength(heard + 1);
});

test('two guests swap seats when both ask, and the host swaps at once', async () => {
  const server = await startServer();
  const { id, people, seats, names } = await roomOn(server, { guests: ['B', 'C', 'D'] });
  const [a, b, c, d] = people;
  await b.ask('changeSeat', { seat: 2 });
  await d.ask('changeSeat', { seat: 2 });
  expect(await seats()).toMatchObject([{}, { name: 'B', wantsSeat: 2 }, { name: 'C' }, {}]);
  await c.ask('changeSeat', { seat: 1 });
  expect(await names()).toEqual(['A', 'C', 'B', 'D']);
  // The offer that D made to C does not pass to B.
  expect((await seats()).filter((seat) => 'wantsSeat' in seat)).toEqual([]);
  await a.ask('changeSeat', { seat: 3 });
  expect(await names()).toEqual(['D', 'C', 'B', 'A']);
  expect((await server.ask(`${id}/visit`, { playerKey: keyOf('D') })).seat).toEqual({
    playerID: '0',
    credentials: d.credentials,
  });
});

test.each(['Alice', 'alice', 'Ａｌｉｃｅ', 'A l\u3000ice', 'Ali\u200bce\u3164'])(
  'the name %j cannot be taken from Alice',
  async (name) => {
    const server = await startServer();
    const { id, people } = await hostedRoom(server, ['Alice', 'B']);
    expect(await people[1].ask('update', { newName: name })).toBe('nameTaken');
    expect(await people[0].ask('update', { newName: name })).toEqual({});
    for (const seat of [2, 3]) await server.join(id, seat, 'ALICE');
    const { players } = await server.lobby.getMatch('riichi', id);
    expect(players.map((seat) => seat.name)).toEqual([name, 'B', 'ALICE 2', 'ALICE 3']);
  },
);

test('a removed player cannot sit down again or chat, until the host readmits them', async () => {
  const db = new SlowStorage();
  const first = await startServer({ db });
  const { id, people } = await roomOn(first);
  await people[0].ask('remove', { seat: 1 });
  await first.close();

  const server = await startServer({ db });
  const join = (body) => server.ask(`${id}/join`, body);
  expect([
    await join({ ...person('B'), playerName: 'New' }),
    await join({ playerName: 'b' }),
  ]).toEqual(['removed', 'removed']);
  const visit = await server.ask(`${id}/visit`, { playerKey: keyOf('B') });
  expect(visit).toMatchObject({ seat: null, lostSeat: 'removed' });
  const shown = JSON.stringify([visit, await server.lobby.listMatches('riichi')]);
  expect(shown).not.toContain(hashKey(keyOf('B')));
  const spectator = await server.watch(id, null);
  expect(await spectator.refused('chat', id, { id: 'x', payload: 'hi' })).toContain('with a seat');

  const { playerID, credentials } = people[0];
  await server.ask(`${id}/readmit`, { playerID, credentials });
  expect(await join(person('B'))).toMatchObject({ playerID: '1' });
});

test('a solo game starts at once, with a random first dealer', async () => {
  const server = await startServer();
  const seats = new Set();
  await until(async () => {
    const { people } = await roomOn(server, { guests: [], bots: threeBots('Nop'), solo: true });
    expect(await people[0].ask('start')).toBe('started');
    await people[0].ask('leave');
    return seats.add(people[0].playerID).size === 4;
  });
});

describe.each([
  ['SQLite', () => ':memory:'],
  ['another adapter', () => new SlowStorage()],
])('a key, on %s,', (_, db) => {
  test('finds all its games, private ones too, and its seat in each', async () => {
    const server = await startServer({ db: db() });
    const finished = [];
    for (const guests of [['B'], [], []]) {
      const room = await roomOn(server, { guests, unlisted: true });
      await room.playOut();
      finished.unshift(room.id);
    }
    const waiting = await roomOn(server, { unlisted: true });
    const games = await gamesOf(server, 'A');
    expect([idsIn(games.unfinished), idsIn(games.finished)]).toEqual([[waiting.id], finished]);
    expect(games.unfinished[0]).toMatchObject({ playerID: '0', progress: null });
    const { outcome } = await server.record(finished[0]);
    expect(games.finished[0].progress).toMatchObject({ wind: 0, score: outcome.scores[0] });

    const page = await gamesOf(server, 'A', { skip: 1, most: 1 });
    expect([idsIn(page.finished), page.finishedInAll]).toEqual([[finished[1]], 3]);
    expect(idsIn((await gamesOf(server, 'B')).finished)).toEqual([finished[2]]);
    expect(await server.ask(`${waiting.id}/visit`, { playerKey: keyOf('C') })).toMatchObject({
      seat: null,
    });
    expect(proof(await server.ask(`${waiting.id}/join`, person('B')))).toEqual({
      playerID: '1',
      credentials: waiting.people[1].credentials,
    });
    expect(await server.ask('/players/games', { playerKey: 'short' })).toBe('badRequest');
  });

  test('takes over the seats that credentials or another key open, and no others', async () => {
    const server = await startServer({ db: db() });
    const matchID = await server.create({ ...QUICK, bots: threeBots('Nop') });
    const credentials = await server.join(matchID, 0);
    await server.playOut(matchID, 0, credentials);
    const claim = (name, body) => server.ask('/players/claim', { playerKey: keyOf(name), ...body });
    const counts = () =>
      Promise.all([...'ABC'].map(async (name) => (await gamesOf(server, name)).finishedInAll));
    expect(await counts()).toEqual([0, 0, 0]);

    await claim('A', {
      seats: [
        { matchID: 'gone', credentials },
        { matchID, credentials },
      ],
    });
    await claim('B', { formerKey: keyOf('A') });
    await claim('C', { seats: [{ matchID, credentials: 'guess' }], formerKey: keyOf('D') });
    expect(await counts()).toEqual([1, 1, 0]);
  });
});

test("a player's statistics are the simulator's for their own seats, and follow new games", async () => {
  const server = await startServer();
  const statistics = () =>
    until(async () => {
      const answer = await server.ask('/players/statistics', { playerKey: keyOf('B') });
      return answer.uncounted === 0 && answer.statistics;
    });
  expect(await statistics()).toEqual([]);
  const games = [];
  while (games.length < 2) {
    const { id, playOut } = await roomOn(server, { bots: { 3: 'EfficiencyBot' } });
    await playOut();
    games.push(await server.record(id));
    const expected = playerStatistics(games, { luck: true }).find(({ name }) => name === 'B');
    expect(expected.averageLuck).toEqual(expect.any(Number));
    // A rating needs opponents whose names identify them, which only a ladder has.
    const own = { ...expected, name: 'You', rating: undefined, ratingCi95: undefined };
    expect(await statistics()).toEqual([JSON.parse(JSON.stringify(own))]);
  }
});

describe('playing again', () => {
  test('holds the seats for the same people, and tells them', async () => {
    const server = await startServer();
    const { id, people, playOut } = await roomOn(server, { guests: ['B', 'C'] });
    const [a, b, c] = people;
    expect(await a.ask('playAgain', { keepSeats: true })).toBe('notOver');
    const clients = await playOut();
    const spectator = await server.watch(id, null);
    const again = await b.ask('playAgain', { keepSeats: true });
    const next = again.nextMatchID;
    const ask = (route, body) => server.ask(`${next}/${route}`, { ...proof(again), ...body });

    const heard = ({ messages }) => messages.find(([event]) => event === 'rematch')?.[2];
    expect([await until(() => heard(clients[0])), heard(spectator)]).toEqual([next, undefined]);
    expect(idsIn((await gamesOf(server, 'A')).unfinished)).toEqual([next]);
    expect((await server.lobby.getMatch('riichi', next)).players).toMatchObject([
      { name: 'A', isHeld: true },
      { name: 'B', isHost: true },
      { name: 'C', isHeld: true },
      { name: 'Nop' },
    ]);
    expect([
      await server.ask(`${next}/join`, person('D')),
      await ask('bots'),
      await ask('start'),
    ]).toEqual(['seatTaken', 'seatTaken', 'seatHeld']);

    const back = await a.ask('playAgain', { keepSeats: true });
    const client = await server.watch(next, back.playerID, back.playerCredentials);
    // The stock client asks, and then joins.
    await server.lobby.playAgain('riichi', id, { playerID: '2', credentials: c.credentials });
    await server.join(next, 2);
    expect(await ask('start')).toEqual({});
    await until(() => client.state.G.mustAct);
  });

  test('is refused before the end, to any client', async () => {
    const server = await startServer();
    const { id, people } = await roomOn(server);
    expect(await people[1].ask('playAgain')).toBe('notOver');
    await people[0].ask('start');
    expect(await people[1].ask('playAgain')).toBe('notOver');
    expect((await server.lobby.getMatch('riichi', id)).nextMatchID).toBeUndefined();
  });

  test('ignores a rematch that a stored match named before its end', async () => {
    const db = new SlowStorage();
    const first = await startServer({ db });
    const { id, seats } = await hostedRoom(first, 'A', { bots: threeBots('Nop') });
    db.matches.get(id).metadata.nextMatchID = await first.create(QUICK);
    await first.close();
    const server = await startServer({ db });
    await server.playOut(id, 0, seats[0].credentials);
    expect((await server.lobby.getMatch('riichi', id)).nextMatchID).toBeUndefined();
  });

  test("does not let a guest publish a room, change it or take the others' seats", async () => {
    const server = await startServer();
    const { id, people, playOut } = await roomOn(server, { guests: ['B', 'C'], unlisted: true });
    await people[0].ask('remove', { seat: 2 });
    people.pop();
    await playOut();
    const changes = { unlisted: false, setupData: { rules: 'majsoul' } };
    const { nextMatchID } = await people[1].ask('playAgain', changes);
    expect(await server.lobby.getMatch('riichi', nextMatchID)).toMatchObject({
      unlisted: true,
      setupData: QUICK,
      players: [{ name: 'A', isHeld: true }, { id: 1 }, { isBot: true }, { isBot: true }],
    });
    const seenByRemoved = await server.ask(`${id}/visit`, { playerKey: keyOf('C') });
    expect(JSON.stringify(seenByRemoved)).not.toContain(nextMatchID);
    expect(await server.ask(`${nextMatchID}/join`, person('C'))).toBe('removed');
    expect(await server.ask(`${nextMatchID}/join`, person('B'))).toMatchObject({ playerID: '1' });
  });

  test('is refused, with the reason, to a player who was removed or came late', async () => {
    const server = await startServer();
    const { people, playOut } = await roomOn(server, { guests: ['B', 'C'] });
    await playOut();
    const again = (one) => one.ask('playAgain', { keepSeats: true });
    const rematchOf = async (one) => {
      const joined = await again(one);
      return memberOf(server, joined.nextMatchID, joined);
    };
    const first = await rematchOf(people[0]);
    await first.ask('remove', { seat: 1 });
    expect([await again(people[1]), await people[1].ask('playAgain')]).toEqual([
      'removed',
      'removed',
    ]);
    // The room closes, and the removed player cannot open the next one.
    await first.ask('leave');
    expect(await again(people[1])).toBe('removed');

    const second = await rematchOf(people[0]);
    await second.ask('remove', { seat: 2 });
    expect(await second.ask('start')).toEqual({});
    expect(await again(people[2])).toBe('rematchStarted');
  });

  test('opens a room that goes when the only one who came leaves it', async () => {
    const server = await startServer();
    const { people, playOut } = await roomOn(server);
    await playOut();
    const again = await people[0].ask('playAgain', { keepSeats: true });
    await server.ask(`${again.nextMatchID}/leave`, proof(again));
    expect((await gamesOf(server, 'B')).unfinished).toEqual([]);
  });
});

describe('chat', () => {
  const linesOf = ({ messages }) =>
    messages.flatMap(([event, , line]) => (event === 'chat' ? [line] : []));

  test('works with the stock client, before the game and after it', async () => {
    const server = await startServer();
    const { id, people, playOut } = await roomOn(server);
    const { playerID, credentials } = people[1];
    const multiplayer = SocketIO({ server: server.url });
    const stock = Client({
      game: Riichi,
      multiplayer,
      matchID: id,
      playerID,
      credentials,
      debug: false,
    });
    stock.start();
    afterTest(() => stock.stop());
    await until(() => stock.getState());
    stock.sendChatMessage({ message: 'hello' });
    await until(() => stock.chatMessages.length > 0);

    const [a] = await playOut();
    expect(a.messages[0][2].chat).toMatchObject([{ name: 'B', payload: { message: 'hello' } }]);
    a.socket.emit('chat', id, { id: 'x', sender: '1', payload: 'well played' });
    expect(await until(() => stock.chatMessages[1])).toMatchObject({
      sender: '0',
      name: 'A',
      payload: 'well played',
    });
  });

  test('knows a speaker who leaves and sits down again under another name', async () => {
    const server = await startServer();
    const { id, people } = await roomOn(server);
    const spectator = await server.watch(id, null);
    const speak = async (one) => {
      const count = linesOf(spectator).length;
      (await one.connect()).socket.emit('chat', id, { id: 'x', payload: 'hello' });
      return (await until(() => linesOf(spectator)[count])).speaker;
    };
    const before = await speak(people[1]);
    await people[1].ask('leave');
    const joined = await server.ask(`${id}/join`, { ...person('B'), playerName: 'New' });
    expect(await speak(memberOf(server, id, joined))).toBe(before);
    expect(await speak(people[0])).not.toBe(before);
  });

  test('is limited in length, in rate for each seat, and to the seated', async () => {
    const server = await startServer({ limits: { chatsPerMinute: 2 } });
    const { id, people } = await roomOn(server);
    const [first, second] = [await people[0].connect(), await people[0].connect()];
    const spectator = await server.watch(id, null);
    const say = (client, payload) => client.refused('chat', id, { id: 'x', payload });
    for (const payload of [
      'x'.repeat(201),
      ' ',
      'a\nb',
      '\u202eb',
      null,
      { a: 'x'.repeat(2000) },
    ]) {
      expect(await say(first, payload)).toContain('1 to 200 characters');
    }
    expect(await say(spectator, 'hello')).toContain('sync with a seat');
    for (const payload of ['雀'.repeat(200), 'two']) {
      first.socket.emit('chat', id, { id: 'x', payload });
    }
    await until(() => linesOf(spectator).length === 2);
    expect(await say(second, 'three')).toBe('too many chat messages');
  });
});

test("no key or credentials are in a listing, a log or a spectator's messages, and no key is stored", async () => {
  const db = join(folderWith(), 'riichi.db');
  const server = await startServer({ db });
  const { id, people, playOut } = await roomOn(server);
  const spectator = await server.watch(id, null);
  const shown = [];
  const look = async (matchID) =>
    shown.push(
      await server.lobby.listMatches('riichi'),
      await server.lobby.getMatch('riichi', matchID),
      await server.ask(`${matchID}/visit`, person('C')),
      await gamesOf(server, 'A'),
      await server.metrics(),
    );
  await look(id);
  const [a] = await playOut();
  a.socket.emit('chat', id, { id: 'x', payload: 'hello' }, people[0].credentials);
  await until(() => spectator.messages.some(([event]) => event === 'chat'));
  await look(id);
  await look((await people[0].ask('playAgain', { keepSeats: true })).nextMatchID);
  shown.push(spectator.messages, a.messages, server.logs, await server.record(id));

  const keys = [keyOf('A'), keyOf('B')];
  const secrets = [...keys, ...keys.map(hashKey), ...people.map(({ credentials }) => credentials)];
  expect(secrets.filter((secret) => JSON.stringify(shown).includes(secret))).toEqual([]);
  await server.close();
  expect([keys[0], hashKey(keys[0])].map((text) => readFileSync(db).includes(text))).toEqual([
    false,
    true,
  ]);
});
