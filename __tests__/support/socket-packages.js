// Prints the folders of the socket packages that our socket.io uses, and of the copies that run code
// while the server serves. boardgame.io installs older copies, which must never handle a request.
const { once } = require('node:events');
const { Session } = require('node:inspector/promises');
const { createRequire } = require('node:module');
const { pathToFileURL } = require('node:url');

/** Follows the imports from the server to socket.io, from there to engine.io, and on to ws. */
function ownPackages() {
  let importer = require.resolve('bgio-riichi/server');
  return ['socket.io', 'engine.io', 'ws'].map((name) => {
    importer = createRequire(importer).resolve(name);
    return packageFolder(pathToFileURL(importer).href);
  });
}

function packageFolder(url) {
  return /^file:.*\/node_modules\/(socket\.io|engine\.io|ws)\//.exec(url)?.[0];
}

/** The packages that have run code since the previous call. */
async function packagesThatRan(session) {
  const { result } = await session.post('Profiler.takePreciseCoverage');
  const folders = result
    .filter(({ functions }) => functions.some(({ ranges }) => ranges[0].count > 0))
    .map(({ url }) => packageFolder(url));
  return [...new Set(folders.filter(Boolean))];
}

async function main() {
  const session = new Session();
  session.connect();
  await session.post('Profiler.enable');
  await session.post('Profiler.startPreciseCoverage', { callCount: true });
  const { createServer } = require('bgio-riichi/server');
  const { io } = require('socket.io-client');
  // Discard what ran at import time.
  await packagesThatRan(session);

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
  console.log(JSON.stringify({ own: ownPackages(), serving: await packagesThatRan(session) }));
  process.exit();
}

void main();
