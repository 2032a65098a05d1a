// Ladders on a test server, and bots that speak to them over WebSocket.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { WebSocket } from 'ws';
import { folderWith } from './cli';
import { afterTest, keyOf, until } from './hosting';

export const OWNER = keyOf('owner');

export const QUICK_LADDER = {
  rules: { length: 'one-round' },
  houseBots: ['Nop', 'RandomDiscard', 'TiitoitsuBot'],
  fillSeconds: 0,
  clock: { turnSeconds: 60 },
};

/** Wins or declares riichi if it can, and otherwise passes or plays the last listed discard. */
export function simpleReply({ request_id, possible_actions: actions }) {
  const [action] = ['hora', 'reach', 'none', 'dahai'].flatMap(
    (type) => actions.findLast((one) => one.type === type) ?? [],
  );
  return { ...action, request_id };
}

/** One connection. `reply` gives an object, a text, or null for silence. */
export function webSocketBot(url, token, reply = simpleReply) {
  const socket = new WebSocket(url, { headers: { Authorization: `Bearer ${token}` } });
  const messages = [];
  let refusal;
  socket.on('error', () => {});
  socket.on('unexpected-response', (_, response) => {
    refusal = response.headers['riichi-refusal'];
    socket.terminate();
  });
  socket.on('message', async (data) => {
    const message = JSON.parse(data);
    messages.push(message);
    const answer = message.type === 'request_action' ? await reply(message, socket) : null;
    if (answer !== null) socket.send(typeof answer === 'string' ? answer : JSON.stringify(answer));
  });
  afterTest(() => socket.terminate());
  return {
    socket,
    messages,
    ofType: (type) => messages.filter((message) => message.type === type),
    /** The refusal's code, or the last message. */
    ended: new Promise((resolve) => socket.on('close', () => resolve(refusal ?? messages.at(-1)))),
  };
}

export function ladderOn(server, id) {
  const path = `/ladders/${id}`;
  const get = async (route = '') => (await fetch(server.url + path + route)).json();
  const ladder = {
    id,
    get,
    mjaiUrl: `${server.url.replace('http', 'ws')}${path}/mjai`,
    ask: (route, body, playerKey = OWNER) => server.ask(`${path}/${route}`, { playerKey, ...body }),
    enter: async (name, key = OWNER) => (await ladder.ask('entrants', { name }, key)).token,
    join: (name) => ladder.ask('entrants', { name, kind: 'person' }, keyOf(name)),
    connect: (token, reply) => webSocketBot(ladder.mjaiUrl, token, reply),
    async play(token, games = 1) {
      while (games-- > 0) expect((await ladder.connect(token).ended).type).toBe('end_game');
    },
    entrant: async (name) => (await get()).entrants.find((one) => one.name === name),
    untilWaiting: (name) => until(async () => (await ladder.entrant(name)).status === 'waiting'),
    untilGames: (games) => until(async () => (await get()).games >= games),
    csv: async () => (await fetch(`${server.url}${path}/standings.csv`)).text(),
    /** Saves the records, and gives the file's path. */
    async download() {
      const file = join(folderWith(), 'records.zip');
      const response = await fetch(`${server.url}${path}/records.zip`);
      writeFileSync(file, Buffer.from(await response.arrayBuffer()));
      return file;
    },
  };
  return ladder;
}

export async function createLadder(server, settings = {}) {
  const body = { playerKey: OWNER, name: 'Test', ...QUICK_LADDER, ...settings };
  return ladderOn(server, (await server.ask('/ladders', body)).id);
}

const FIELDS = ['name', 'games', 'rating', 'ratingCi95', 'totalPoints', 'averageRank', 'faults'];

/** What standings and `riichi stats` have in common, by name. */
export const resultsOf = (rows) =>
  Object.fromEntries(rows.map((row) => [row.name, FIELDS.map((field) => row[field])]));
