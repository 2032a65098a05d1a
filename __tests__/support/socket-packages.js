// Prints which versions of the socket packages run code as the server is loaded, and as it serves.
const { once } = require('node:events');
const { Session } = require('node:inspector/promises');
const { fileURLToPath } = require('node:url');

async function packagesThatRan(session) {
  const { result } = await session.post('Profiler.takePreciseCoverage');
  const names = result.flatMap(({ url, functions }) => {
    const [folder, name] = /^file:.*\/node_modules\/(socket\.io|engine\.io|ws)\//.exec(url) ?? [];
    if (!folder || !functions.some(({ ranges }) => ranges[0].count > 0)) return [];
    return `${name} ${parseInt(require(`${fileURLToPath(folder)}package.json`).version)}`;
  });
  return [...new Set(names)].sort();
}

async function main() {
  const session = new Session();
  session.connect();
  await session.post('Profiler.enable');
  await session.post('Profiler.startPreciseCoverage', { callCount: true });
  const { createServer } = require('bgio-riichi/server');
  const { io } = require('socket.io-client');
  const loaded = await packagesThatRan(session);

  const server = createServer({
    port: 0,
    db: ':memory:',
    logger: require('pino')({ level: 'silent' }),
  });
  const url = await server.listen();
  const { matchID } = await (await fetch(`${url}/games/riichi/create`, { method: 'POST' })).json();
  for (const transport of ['polling', 'websocket']) {
    const socket = io(`${url}/riichi`, { transports: [transport], forceNew: true });
    await once(socket.emit('sync', matchID), 'sync');
    socket.close();
  }
  // What a client of socket.io 2 asks for, and the script that the old server would offer.
  for (const path of ['?EIO=3&transport=polling', 'socket.io.js'])
    await fetch(`${url}/socket.io/${path}`);
  await server.close();
  console.log(JSON.stringify({ loaded, serving: await packagesThatRan(session) }));
  process.exit();
}

void main();
