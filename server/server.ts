import { once } from 'node:events';
import { createServer as createHttpServer } from 'node:http';
import { isIPv6, type AddressInfo } from 'node:net';
import type Koa from 'koa';
import PQueue from 'p-queue';
import { pino } from 'pino';
import type { Server as SocketServer } from 'socket.io';
import { InputError, messageOf } from '../game/errors';
import { AccessControl } from './access-control';
import { createStockLobby } from './bgio/lobby';
import { HostedGame } from './bgio/master';
import { attachSockets } from './bgio/transport';
import { BotRegistry } from './bots/registry';
import { createEntryMiddleware, handleInputErrors } from './http';
import { KeyedQueue } from './keyed-queue';
import { Ladders } from './ladder/ladders';
import { Matchmaker } from './ladder/matchmaker';
import { LadderRoutes } from './ladder/routes';
import { acceptBots } from './ladder/websocket';
import { PlayerRoutes } from './lobby/players';
import { addLobbyRoutes } from './lobby/routes';
import { Rooms } from './match/rooms';
import { Metrics } from './metrics';
import { MjaiListener } from './mjai/port';
import { resolveServerOptions, type ServerOptions } from './settings';
import { Store } from './storage/store';

/** A lobby server. It accepts no connections until `listen` is called. */
export interface RiichiServer {
  /** The Koa application. Add your own middleware before calling `listen`. */
  readonly app: Koa;
  /** Resumes the stored matches, starts serving, and resolves to the server's URL. */
  listen(): Promise<string>;
  /** The URL for mjai clients, once the server is listening with an `mjaiPort`. */
  readonly mjaiUrl: string | undefined;
  /** Finishes pending writes, releases the port, and checkpoints the database into one file. */
  close(): Promise<void>;
}

const MAX_SWEEP_INTERVAL_SECONDS = 60;
const SWEEPS_PER_HOST_GRACE = 6;
/** A person's move waits behind about twice this many, however many bots are playing. */
const MAX_BACKGROUND_MOVES = 4;
const REQUEST_TIMEOUT_MILLISECONDS = 30_000;

/**
 * Creates a lobby server for the web client and for boardgame.io's own clients. Throws an
 * InputError for an invalid or unknown option.
 */
export function createServer(options: ServerOptions = {}): RiichiServer {
  const { host, port, db, limits, ...settings } = resolveServerOptions(options);
  const log = settings.logger ?? pino(process.stderr);
  const game = new HostedGame(settings.game, log);
  const metrics = new Metrics();
  const store = new Store(db, metrics, log);
  const botRegistry = new BotRegistry(settings.bots, limits);
  const access = new AccessControl(limits, settings.origins, settings.trustProxy);
  const queues = new KeyedQueue();
  const backgroundMoves = new PQueue({ concurrency: MAX_BACKGROUND_MOVES });
  const ladders = new Ladders({ store, queues, limits, log });
  const services = {
    game,
    store,
    queues,
    backgroundMoves,
    ladders,
    botRegistry,
    access,
    limits,
    metrics,
    log,
  };
  const rooms = new Rooms(services);
  const matchmaker = new Matchmaker(rooms, services);

  const stock = createStockLobby(store.adapter);
  const { app } = stock;
  app.use(handleInputErrors).use(createEntryMiddleware(services, settings.metricsToken));
  app.on('error', (err: Error & { expose?: boolean; status?: number; code?: string }) => {
    const isServerError = !err.expose || err.status === 500;
    if (isServerError && err.code !== 'ECONNRESET') log.error({ err }, 'a request failed');
  });
  addLobbyRoutes(stock.router, rooms, matchmaker, services);
  new LadderRoutes(stock.router, rooms, matchmaker, services, settings.operatorKey);
  const players = new PlayerRoutes(stock.router, rooms, services);

  const http = createHttpServer({
    requestTimeout: REQUEST_TIMEOUT_MILLISECONDS,
    headersTimeout: REQUEST_TIMEOUT_MILLISECONDS,
  });
  let io: SocketServer | undefined;
  const mjai = new MjaiListener(rooms, matchmaker, services, settings.mjaiRules);
  let mjaiUrl: string | undefined;
  let sweeper: NodeJS.Timeout | undefined;

  async function start(): Promise<string> {
    await botRegistry.load();
    await store.adapter.connect();
    await ladders.load();
    await rooms.resume();
    matchmaker.start();
    await stock.mount();
    http.on('request', app.callback());
    io = attachSockets(http, rooms, services);
    acceptBots(http, matchmaker, services);
    await once(http.listen(port, host), 'listening').catch((error: unknown) => {
      throw new InputError(`cannot listen on ${host}:${port}: ${messageOf(error)}`);
    });
    if (settings.mjaiPort !== undefined) mjaiUrl = await mjai.listen(host, settings.mjaiPort);

    const seconds = Math.min(
      MAX_SWEEP_INTERVAL_SECONDS,
      limits.waitingRoomSeconds,
      limits.stalledMatchSeconds,
      limits.hostGraceSeconds / SWEEPS_PER_HOST_GRACE,
    );
    sweeper = setInterval(() => {
      rooms.sweep();
      access.pruneIdleQuotas();
    }, 1000 * seconds);
    const bound = http.address() as AddressInfo;
    const url = `http://${isIPv6(host) ? `[${host}]` : host}:${bound.port}`;
    log.info({ url, mjaiUrl, resumed: rooms.size }, 'listening');
    return url;
  }

  async function close(): Promise<void> {
    clearInterval(sweeper);
    http.close();
    matchmaker.close();
    mjai.close();
    // Closing the transports rather than the sockets lets clients reconnect automatically.
    io?.engine.close();
    http.closeAllConnections();
    await Promise.all([rooms.close(), players.close()]);
    await ladders.close();
    try {
      await store.close();
    } finally {
      await botRegistry.close();
    }
  }

  const listen = (): Promise<string> =>
    start().catch(async (error: unknown) => {
      await close().catch((err: unknown) =>
        log.error({ err }, 'the server could not stop cleanly'),
      );
      throw error;
    });
  return {
    app,
    listen,
    close,
    get mjaiUrl() {
      return mjaiUrl;
    },
  };
}
