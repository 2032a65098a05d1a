// Ladders: entrants, standings, exports, clubs' rooms and storage.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'libsql';
import { defaultAction } from 'bgio-riichi';
import { ROOT, folderWith, riichi } from '../support/cli';
import { SlowStorage, keyOf, spawnServer, startServer, until } from '../support/hosting';
import { OWNER, createLadder, ladderOn, resultsOf } from '../support/ladders';
import { startRiichi } from '../support/processes';

const newFile = () => join(folderWith(), 'riichi.db');
const stats = (...args) => riichi(['stats', '--json', ...args]).json();
const listed = async ({ url }) => (await (await fetch(`${url}/ladders`)).json()).ladders;

test('standings equal riichi stats on the export and on the database, also after a void', async () => {
  const db = newFile();
  const server = await spawnServer(['--db', db]);
  const ladder = await createLadder(server, { houseBots: ['EfficiencyBot'] });
  const other = await createLadder(server);
  const tokens = [await ladder.enter('=A1'), await ladder.enter('Cafe\u0301')];
  await Promise.all([
    ...tokens.map((token) => ladder.play(token, 11)),
    other.play(await other.enter('Elsewhere')),
  ]);
  const before = await ladder.get();
  const { matchID } = (await ladder.get('/games')).games.at(-1);
  expect(await ladder.ask('void', { matchID }, keyOf('stranger'))).toBe('notOwner');
  await ladder.ask('void', { matchID });

  const { standings, games, history } = await ladder.get();
  expect(games).toBe(before.games - 1);
  expect(standings.map(({ rating }) => rating)).toEqual(
    standings.map(({ rating }) => rating).sort((a, b) => b - a),
  );
  expect(standings.every(({ ratingCi95 }) => ratingCi95.length === 2)).toBe(true);
  expect(history.map((point) => point.games)).toEqual([...Array(games).keys()].map((n) => n + 1));
  const zip = await ladder.download();
  expect(resultsOf(stats(zip).players)).toEqual(resultsOf(standings));
  const stored = stats(db, '--ladder', ladder.id, '--luck', '-t', '1').players;
  for (const { name, adjustedRank, totalPoints } of standings) {
    expect(stored.find((one) => one.name === name)).toMatchObject({ adjustedRank, totalPoints });
  }
  expect(stats(db).games).toBe(games + 1);
  expect(riichi(['stats', db, '--ladder', 'nope']).stderr).toContain('there is no ladder "nope"');
  for (const path of [zip, folderWith()]) {
    const { stdout, stderr } = riichi(['stats', db, path, '--ladder', ladder.id]);
    expect([stdout, stderr]).toEqual(['', expect.stringMatching(/--ladder.*database/)]);
  }

  const { headToHead, total } = await ladder.get(`/games?name=${encodeURIComponent('=A1')}`);
  const [house] = headToHead.filter(({ name }) => name === 'EfficiencyBot');
  expect([total, house.above + house.below >= 20]).toEqual([11, true]);
  const csv = await ladder.csv();
  expect(csv).toMatch(/^name,games,rating,.*total_points[^]*\n'=A1,1\d,/);

  await ladder.ask('void', { matchID, isVoid: false });
  expect(await ladder.get()).toMatchObject({ ...before, entrants: [{}, {}] });

  await server.stop('SIGTERM');
  const everything = [
    server.output.stderr,
    JSON.stringify(before),
    csv,
    readFileSync(db, 'latin1'),
  ];
  expect(everything.join()).not.toContain('riichi_bot_');
});

test('kill -9 loses no finished game, and riichi mjai comes back to its seat', async () => {
  const db = newFile();
  const first = await spawnServer(['--db', db]);
  const ladder = await createLadder(first);
  const env = { ...process.env, RIICHI_TOKEN: await ladder.enter('Mine') };
  const bot = startRiichi(`mjai EfficiencyBot ${ladder.mjaiUrl} --games 6`, { env });
  // The bot has been told of this game's end, but the server may not have counted it yet.
  await until(() => bot.stdout.includes('Game 2:'));
  await first.stop('SIGKILL');
  await until(() => bot.stderr.includes('reconnecting'));

  await spawnServer(['--db', db, '--port', new URL(first.url).port]);
  await until(() => bot.stdout.includes('Game 6:'));
  expect(await bot.exitCode()).toBe(0);
  const { games } = await ladder.get('/games');
  const scores = games.map(({ names, scores }) => scores[names.indexOf('Mine')]).reverse();
  const seen = [...bot.stdout.matchAll(/(-?\d+) points/g)].map(([, score]) => Number(score));
  expect(scores.slice(0, 2)).toEqual(seen.slice(0, 2));
  expect(scores.length).toBeGreaterThanOrEqual(6);
  expect(games.flatMap(({ faults }) => faults).filter(Boolean)).toEqual([]);
});

test('games that ended just before a crash are counted once, in order, even if the season has closed', async () => {
  const db = new SlowStorage();
  const first = await startServer({ db });
  const ladder = await createLadder(first);
  await ladder.play(await ladder.enter('A'), 4);
  const before = await ladder.get();
  const { games } = await ladder.get('/games');
  await ladder.ask('close');
  await first.close();
  // The store then lists them newest first.
  for (const [age, { matchID }] of games.entries()) {
    const { metadata } = db.matches.get(matchID);
    delete metadata.gameover;
    metadata.updatedAt = Date.now() - 1000 * age;
    if (age < 3) db.matches.delete(`result.${ladder.id}.${matchID}`);
  }
  db.matches.delete(`summary.${ladder.id}`);

  const restarted = ladderOn(await startServer({ db }), ladder.id);
  const after = await restarted.get();
  expect([after.games, after.standings]).toEqual([4, before.standings]);
  expect((await restarted.get('/games')).games).toEqual(games);
});

test('a large ladder answers from its stored standings, and catches up in the background or for a download', async () => {
  const db = newFile();
  const first = await startServer({ db });
  const small = await createLadder(first);
  const token = await small.enter('A');
  await small.play(token);
  await small.get();
  await first.close();
  new Database(db).exec(`
    WITH RECURSIVE copies (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM copies WHERE n < 1000)
    INSERT INTO documents
    SELECT key || n, json_set(json, '$.matchID', 'copy' || n, '$.index', n, '$.revision', n + 1)
    FROM documents, copies WHERE key LIKE 'result.%'`);

  const copy = newFile();
  riichi(['backup', copy, '--db', db]);
  const downloaded = await ladderOn(await startServer({ db: copy }), small.id).csv();
  expect(downloaded).toContain('\nA,1001,');

  const ladder = ladderOn(await startServer({ db }), small.id);
  const state = async () => {
    const { isCurrent, standings } = await ladder.get();
    return [isCurrent, standings[0].games];
  };
  // On a slow machine, the first answer can already be the later one.
  expect([
    [false, 1],
    [true, 1001],
  ]).toContainEqual(await state());
  await until(async () => (await state())[0]);
  expect(await state()).toEqual([true, 1001]);
});

test('names are unique, tokens belong to their authors, and limits hold', async () => {
  const limits = { entrantsPerLadder: 3, gamesPerLadder: 1, laddersPerPlayer: 2 };
  const server = await startServer({ db: ':memory:', limits });
  const ladder = await createLadder(server);
  await createLadder(server, { name: 'Secret', unlisted: true });
  const create = (body) => server.ask('/ladders', { playerKey: OWNER, name: 'X', ...body });
  expect(await create()).toBe('tooManyLadders');
  for (const bad of [{ houseBots: ['Nope'] }, { rules: { seats: 5 } }, { name: ' ' }, { x: 1 }]) {
    expect(await create({ ...bad, playerKey: keyOf('other') })).toBe('badRequest');
  }
  expect((await listed(server)).map(({ name }) => name)).toEqual(['Test']);
  expect((await server.ask('/players/ladders', { playerKey: OWNER })).ladders).toHaveLength(2);

  const author = keyOf('author');
  const old = await ladder.enter('Bot', author);
  for (const name of ['ｂｏｔ', 'n op']) {
    expect(await ladder.ask('entrants', { name })).toBe('entrantNameTaken');
  }
  expect(await ladder.join('Ann')).toEqual({});
  const again = { name: 'Ann2', kind: 'person' };
  expect(await ladder.ask('entrants', again, keyOf('Ann'))).toBe('alreadyEntered');
  await ladder.enter('Third');
  expect(await ladder.ask('entrants', { name: 'Fourth' })).toBe('tooManyEntrants');
  for (const route of ['token', 'faults']) {
    expect(await ladder.ask(route, { name: 'Bot' })).toBe('notOwner');
  }
  for (const [route, body] of [['remove', { name: 'Ann' }], ['close'], ['delete']]) {
    expect(await ladder.ask(route, body, author)).toBe('notOwner');
  }

  const newKey = keyOf('replaced');
  await server.ask('/players/replace', { playerKey: author, newKey });
  expect(await ladder.ask('token', { name: 'Bot' }, author)).toBe('keyReplaced');
  const { token } = await ladder.ask('token', { name: 'Bot' }, newKey);
  expect(await ladder.connect(old).ended).toBe('badToken');
  await ladder.play(token);
  expect(await ladder.connect(token).ended).toBe('ladderFull');

  // A name that has played stays in the standings, and is not free again.
  for (const name of ['Bot', 'Third']) await ladder.ask('remove', { name });
  expect(await ladder.connect(token).ended).toBe('badToken');
  const { standings, entrants, isFull } = await ladder.get();
  expect(standings.find(({ name }) => name === 'Bot')).toMatchObject({ isRemoved: true, games: 1 });
  expect([entrants.map(({ name }) => name), isFull]).toEqual([['Bot', 'Ann'], true]);
  expect(await ladder.ask('entrants', { name: 'Bot' })).toBe('entrantNameTaken');
});

test("one player can take neither a ladder's places nor the server's storage", async () => {
  const limits = { botsPerPlayer: 1, ladderGamesPerPlayer: 2 };
  const server = await startServer({ db: ':memory:', limits });
  const [first, second] = [await createLadder(server), await createLadder(server)];
  const token = await first.enter('A', keyOf('Ann'));
  expect(await first.ask('entrants', { name: 'B' }, keyOf('Ann'))).toBe('tooManyBots');
  expect(await first.join('Ann')).toEqual({});
  const ownersTokens = [await second.enter('C'), await second.enter('D')];

  await first.play(token);
  await second.play(ownersTokens[1]);
  expect(await first.connect(token).ended).toBe('ladderFull');
  const anothers = await createLadder(server, { playerKey: keyOf('Ann') });
  await anothers.play(await anothers.enter('A'));
});

test("the operator manages every ladder, but not its bots' tokens", async () => {
  const operatorKey = keyOf('operator');
  const server = await startServer({ db: ':memory:', operatorKey });
  const ladder = await createLadder(server, { unlisted: true });
  await ladder.enter('A');
  const listedFor = async (playerKey) =>
    (await server.ask('/players/ladders', { playerKey })).ladders.map(({ id }) => id);
  expect([await listedFor(operatorKey), await listedFor(keyOf('Ann'))]).toEqual([[ladder.id], []]);
  expect(await ladder.ask('visit', {}, operatorKey)).toEqual({ isOwner: true, own: [] });
  expect(await ladder.ask('token', { name: 'A' }, operatorKey)).toBe('notOwner');
  expect(await ladder.ask('delete', {}, operatorKey)).toEqual({});
  expect(await listedFor(OWNER)).toEqual([]);
  await expect(startServer({ operatorKey: 'short' })).rejects.toThrow(/operatorKey.*22 to 128/);
});

test('the owner cancels a game in play, which is no fault of its bot', async () => {
  const server = await startServer({ db: ':memory:' });
  const [ladder, other] = [await createLadder(server), await createLadder(server)];
  const token = await ladder.enter('A');
  const thinking = ladder.connect(token, () => null);
  await until(() => thinking.ofType('request_action').length > 0);
  const [{ matchID }] = (await ladder.get()).tables;
  expect(await ladder.ask('cancel', { matchID }, keyOf('stranger'))).toBe('notOwner');
  expect(await other.ask('cancel', { matchID })).toBe('noMatch');
  expect(await ladder.ask('cancel', { matchID })).toEqual({});
  expect((await thinking.ended).type).toBe('error');

  await ladder.play(token);
  const { games, tables, entrants } = await ladder.get();
  expect([games, tables, entrants[0].disconnections]).toEqual([1, [], 0]);
  const [finished] = (await ladder.get('/games')).games;
  expect(await ladder.ask('cancel', { matchID: finished.matchID })).toBe('noMatch');
});

test('closing a season ends its queue and voids its last game, and deleting frees its storage', async () => {
  const db = new SlowStorage();
  const server = await startServer({ db });
  const ladder = await createLadder(server, { fillSeconds: 0 });
  const token = await ladder.enter('A');
  await ladder.play(token);
  const { standings } = await ladder.get();
  const closing = ladder.connect(token, async ({ possible_actions: actions, request_id }) => {
    if (request_id === 1) await ladder.ask('close');
    return actions.findLast(({ type }) => type === 'none' || type === 'dahai');
  });
  expect((await closing.ended).type).toBe('end_game');
  expect(await ladder.get()).toMatchObject({ games: 1, standings, closedAt: expect.any(Number) });
  expect(await ladder.connect(token).ended).toBe('ladderClosed');
  expect(await ladder.join('Late')).toBe('ladderClosed');

  await ladder.ask('delete');
  expect([await listed(server), await ladder.ask('visit')]).toEqual([[], 'noLadder']);
  await until(() => db.matches.size === 0);
});

test("a club's room keeps its seats for its entrants, and counts even if a person leaves", async () => {
  const server = await startServer({ db: ':memory:' });
  const ladder = await createLadder(server, { fillSeconds: 3600, unlisted: true });
  for (const name of ['Ann', 'Bob', 'Cy']) await ladder.join(name);
  const token = await ladder.enter('Bot');
  const players = ['Ann', 'Bob', 'Bot', 'Nop'];
  const open = (players, name = 'Ann') =>
    ladder.ask('rooms', { players, botDelayMs: 0 }, keyOf(name));
  expect(await open(players, 'Cy')).toBe('notOwner');
  expect(await open(['Ann', 'Ann', 'Bot', 'Nop'])).toBe('badPlayers');
  expect(await open(['Ann', 'Bob', 'Bot', 'Zed'])).toBe('noEntrant');
  const { matchID } = await open(players);
  expect(await server.ask(`${matchID}/join`, { playerName: 'Cy' })).toBe('seatTaken');

  const seenBy = async (name) =>
    (await server.ask(`${matchID}/visit`, { playerKey: keyOf(name) })).match.ladderID;
  expect([await seenBy('Ann'), await seenBy('stranger')]).toEqual([ladder.id, undefined]);
  expect(JSON.stringify(await server.lobby.getMatch('riichi', matchID))).not.toContain(ladder.id);

  const sit = async (name) => {
    const { seat } = await server.ask(`${matchID}/visit`, { playerKey: keyOf(name) });
    (await server.watch(matchID, seat.playerID, seat.credentials)).playBy(defaultAction);
    return (route, body) => server.ask(`${matchID}/${route}`, { ...seat, ...body });
  };
  const ann = await sit('Ann');
  expect(await ann('start')).toBe('seatHeld');
  const { seat } = await server.ask(`${matchID}/visit`, { playerKey: keyOf('Bob') });
  const glance = await server.watch(matchID, seat.playerID, seat.credentials);
  const bobsSeat = async () => (await ladder.get()).tables[0].players[seat.playerID];
  await until(async () => !(await bobsSeat()).isHeld);
  glance.socket.close();
  await until(async () => !(await bobsSeat()).isConnected);
  expect(await ann('start')).toBe('seatHeld');
  const bob = await sit('Bob');
  expect(await ann('update', { newName: 'Cy' })).toBe('seatsReserved');
  for (const route of ['remove', 'changeSeat']) {
    expect(await ann(route, { seat: 0 })).toBe('seatsReserved');
  }
  expect(await ann('start')).toBe('botAbsent');
  const bot = ladder.connect(token);
  await ladder.untilWaiting('Bot');
  expect((await ladder.get()).tables).toMatchObject([{ matchID, ladderID: ladder.id }]);
  await ann('start');
  await Promise.all([ann('leave'), bob('leave')]);

  expect((await bot.ended).type).toBe('end_game');
  const { standings, tables } = await ladder.get();
  expect(tables).toEqual([]);
  expect(Object.fromEntries(standings.map(({ name, kind }) => [name, kind]))).toEqual({
    Ann: 'person',
    Bob: 'person',
    Bot: 'bot',
    Nop: 'house',
  });
  const own = await server.ask('/players/games', { playerKey: keyOf('Bob') });
  expect(own.finishedInAll).toBe(1);
});

test('people who stop playing do not keep a bot from its queue', async () => {
  const server = await startServer({ db: ':memory:', limits: { stalledMatchSeconds: 1.5 } });
  const ladder = await createLadder(server);
  await ladder.join('Ann');
  const token = await ladder.enter('Bot');
  const room = { players: ['Ann', 'Bot', 'Nop', 'Nop'], clock: null };
  const { matchID } = await ladder.ask('rooms', room);
  const { seat } = await server.ask(`${matchID}/visit`, { playerKey: keyOf('Ann') });
  await server.watch(matchID, seat.playerID, seat.credentials);
  await ladder.play(token);
  expect((await ladder.get('/games')).games[0].names).not.toContain('Ann');
});

test.each([
  ['leaves it', {}],
  ['never returns', { suspendedMatchDays: 1 / 86_400 }],
])('a suspended game is finished and counted if its last person %s', async (how, limits) => {
  const server = await startServer({
    db: ':memory:',
    limits: { stalledMatchSeconds: 0.2, ...limits },
  });
  const ladder = await createLadder(server);
  await ladder.join('Ann');
  const room = { players: ['Ann', 'Nop', 'Nop', 'Nop'], clock: null, botDelayMs: 0 };
  const { matchID } = await ladder.ask('rooms', room);
  const { seat } = await server.ask(`${matchID}/visit`, { playerKey: keyOf('Ann') });
  const ann = await server.watch(matchID, seat.playerID, seat.credentials);
  await server.ask(`${matchID}/start`, seat);
  ann.socket.close();
  await until(async () => (await ladder.get()).tables[0].suspendedAt);
  if (how === 'leaves it') await server.ask(`${matchID}/leave`, seat);
  await ladder.untilGames(1);
  expect((await ladder.get('/games')).games).toMatchObject([{ matchID }]);
});

function fileOfVersion(version) {
  const db = newFile();
  const sql = readFileSync(join(ROOT, `__tests__/fixtures/version-${version}.sql`), 'utf8');
  new Database(db).exec(sql);
  return db;
}

test('a database of version 3 is read by stats, and gains ladders when it is served', async () => {
  const db = fileOfVersion(3);
  expect(stats(db).games).toBe(1);
  const ladder = await createLadder(await startServer({ db }));
  await ladder.play(await ladder.enter('A'));
  expect((await ladder.get()).games).toBe(1);
  expect(new Database(db).prepare('PRAGMA user_version').get().user_version).toBe(4);
});

test('a database of version 4 opens whole, and its bot plays on with the same token', async () => {
  const server = await startServer({ db: fileOfVersion(4) });
  const [{ id }] = await listed(server);
  const ladder = ladderOn(server, id);
  const { standings, games, tables } = await ladder.get();
  expect([games, tables.length]).toEqual([1, 1]);
  expect(standings.find(({ name }) => name === 'Stored')).toMatchObject({ illegalReplies: 1 });
  expect((await ladder.get('/games')).games.map(({ isVoid }) => isVoid)).toEqual([undefined, true]);
  const { faults } = await ladder.ask('faults', { name: 'Stored' });
  expect(faults[0].exchange.at(-1)).toBe('< nonsense');

  await ladder.play('riichi_bot_OGTWZf8FPz0I6kx2Nttl4BNNuyHLJ_EP');
  expect((await ladder.get('/games')).games[0].matchID).toBe(tables[0].matchID);
  const { players } = stats(await ladder.download());
  expect(resultsOf(players)).toEqual(resultsOf((await ladder.get()).standings));
});
