import { once } from 'node:events';
import { createServer as createHttpServer } from 'node:http';
import { isIPv6, type AddressInfo } from 'node:net';
import type { StorageAPI } from 'boardgame.io';
import type Koa from 'koa';
import { pino, type Logger } from 'pino';
import type { Server as SocketServer } from 'socket.io';
import { InputError, messageOf } from '../game/errors';
import type { RulesInput } from '../game/rules/resolve';
import { stockLobby } from './bgio/lobby';
import { attachSockets } from './bgio/transport';
import { BotRoster } from './bots/roster';
import { Gate } from './gate';
import { frontDoor, refuseBadInput } from './http';
import { Players } from './lobby/players';
import { Lobby } from './lobby/routes';
import { Statistics } from './lobby/statistics';
import { Rooms } from './match/rooms';
import { Metrics } from './metrics';
import { MjaiPort } from './mjai/port';
import { Queues } from './queues';
import { OPTION_NAMES, resolveOptions, type Limits } from './settings';
import { Store } from './storage/store';

/** What `createServer` takes. Every option has a default. */
export interface ServerOptions {
  /** By default 127.0.0.1. */
  readonly host?: string;
  /** By default 8000. 0 picks a free one. */
  readonly port?: number;
  /** A SQLite file, by default local/riichi.db, `:memory:`, or a boardgame.io storage adapter. */
  readonly db?: string | StorageAPI.Sync | StorageAPI.Async;
  /** More bots for the lobby: an ACTOR for each name. */
  readonly bots?: Readonly<Record<string, string>>;
  /** Takes mjai clients on this TCP port of the same host. 0 picks a free one. */
  readonly mjaiPort?: number;
  /** The rules for clients that ask for the room `default`. */
  readonly mjaiRules?: RulesInput;
  /** Pages that may use the server, beside its own. `*` allows all. */
  readonly origins?: readonly string[];
  /** Take a client's address from X-Forwarded-For. */
  readonly trustProxy?: boolean;
  /** The limits to change, such as `{ maxRooms: 50 }`. */
  readonly limits?: Partial<Limits>;
  /** By default, JSON lines on standard error. */
  readonly logger?: Logger;
}

/** A lobby server, which serves nothing until `listen` is called. */
export interface RiichiServer {
  /** Add middleware of your own before `listen`. */
  readonly app: Koa;
  /** Resumes the stored matches, starts serving, and gives the server's address. */
  listen(): Promise<string>;
  /** Once listening with an `mjaiPort`, the address for mjai clients. */
  readonly mjaiUrl: string | undefined;
  /** Finishes the writes under way, frees the port, and leaves the database as one whole file. */
  close(): Promise<void>;
}

const LONGEST_SWEEP_SECONDS = 60;
const SWEEPS_IN_HOST_GRACE = 6;
const REQUEST_MILLISECONDS = 30_000;

/** Makes a server for lobby games, which boardgame.io's own clients and our web client can use. */
export function createServer(options: ServerOptions = {}): RiichiServer {
  const { host, port, db, limits, ...settings } = resolveOptions(options);
  const log = settings.logger ?? pino(process.stderr);
  for (const option of Object.keys(options).filter((name) => !OPTION_NAMES.includes(name))) {
    log.warn({ option, known: OPTION_NAMES }, 'createServer has no such option, and ignores it');
  }
  const metrics = new Metrics();
  const store = new Store(db, metrics, log);
  const roster = new BotRoster(settings.bots, limits);
  const services = { store, queues: new Queues(), roster, limits, metrics, log };
  const gate = new Gate(limits, settings.origins, settings.trustProxy);
  const rooms = new Rooms(services);

  const stock = stockLobby(rooms);
  const { app } = stock;
  app.use(frontDoor(gate, services)).use(refuseBadInput);
  app.on('error', (err: Error & { expose?: boolean; status?: number; code?: string }) => {
    const isOurFault = !err.expose || err.status === 500;
    if (isOurFault && err.code !== 'ECONNRESET') log.error({ err }, 'a request failed');
  });
  new Lobby(rooms, gate, services).addRoutes(stock.router);
  new Players(rooms, services).addRoutes(stock.router);
  const statistics = new Statistics(rooms, services);
  statistics.addRoutes(stock.router);

  const http = createHttpServer({
    requestTimeout: REQUEST_MILLISECONDS,
    headersTimeout: REQUEST_MILLISECONDS,
  });
  let io: SocketServer | undefined;
  const mjai = new MjaiPort(rooms, gate, services, settings.mjaiRules);
  let mjaiUrl: string | undefined;
  let sweeper: NodeJS.Timeout | undefined;

  function sweep(): void {
    rooms.sweep();
    gate.forgetIdleVisitors();
  }

  async function start(): Promise<string> {
    await roster.check();
    await rooms.resume();
    await stock.mount();
    http.on('request', app.callback());
    io = attachSockets(http, rooms, gate, services);
    await once(http.listen(port, host), 'listening').catch((error: unknown) => {
      throw new InputError(`cannot listen on ${host}:${port}: ${messageOf(error)}`);
    });
    if (settings.mjaiPort !== undefined) mjaiUrl = await mjai.listen(host, settings.mjaiPort);

    const seconds = Math.min(
      LONGEST_SWEEP_SECONDS,
      limits.waitingRoomSeconds,
      limits.stalledMatchSeconds,
      limits.hostGraceSeconds / SWEEPS_IN_HOST_GRACE,
    );
    sweeper = setInterval(sweep, 1000 * seconds);
    const bound = http.address() as AddressInfo;
    const url = `http://${isIPv6(host) ? `[${host}]` : host}:${bound.port}`;
    log.info({ url, mjaiUrl, resumed: rooms.size }, 'listening');
    return url;
  }

  async function close(): Promise<void> {
    clearInterval(sweeper);
    http.close();
    mjai.close();
    // Closing the transports, not the sockets, lets clients reconnect by themselves.
    io?.engine.close();
    http.closeAllConnections();
    await rooms.close();
    try {
      store.close();
    } finally {
      await Promise.all([roster.close(), statistics.close()]);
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
