import { once } from 'node:events';
import { createServer as createHttpServer } from 'node:http';
import { isIPv6, type AddressInfo } from 'node:net';
import type Router from '@koa/router';
import type { StorageAPI } from 'boardgame.io';
import { Server } from 'boardgame.io/server';
import type Koa from 'koa';
import { pino, type Logger } from 'pino';
import type { Server as SocketServer } from 'socket.io';
import { InputError, messageOf } from '../game/errors';
import { Riichi } from '../game/riichi';
import type { RulesInput } from '../game/rules/resolve';
import { BotRoster } from './bots/roster';
import { opensSeat } from './credentials';
import { Gate } from './gate';
import { frontDoor, refuseBadInput } from './http';
import { lobbyDatabase } from './lobby/database';
import { Lobby } from './lobby/routes';
import { Rooms } from './match/rooms';
import { Metrics } from './metrics';
import { MjaiPort } from './mjai/port';
import { Queues } from './queues';
import type { Services } from './services';
import { DEFAULTS, resolveLimits, resolveOrigin, type Limits } from './settings';
import { SqliteStorage } from './storage/sqlite';
import { attachSockets } from './transport';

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
  readonly limits?: Partial<Limits>;
  /** By default, JSON lines on standard error. */
  readonly logger?: Logger;
}

export interface RiichiServer {
  /** Add middleware of your own before `listen`. */
  readonly app: Koa;
  /** Resumes the stored matches, starts serving, and gives the server's address. */
  listen(): Promise<string>;
  /** Once listening with an `mjaiPort`, the address for mjai clients. */
  readonly mjaiUrl: string | undefined;
  /** Finishes the writes under way, and lets go of the port and the database. */
  close(): Promise<void>;
}

const LONGEST_SWEEP_SECONDS = 60;
const REQUEST_MILLISECONDS = 30_000;

export function createServer(options: ServerOptions = {}): RiichiServer {
  const { host = DEFAULTS.host, port = DEFAULTS.port, db = DEFAULTS.db } = options;
  // Empty, these would mean every interface, and a database that is thrown away.
  if (host === '' || db === '') {
    throw new InputError(`the ${host === '' ? 'host' : 'database file'} is empty`);
  }
  const limits = resolveLimits(options.limits);
  const storage = typeof db === 'string' ? new SqliteStorage(db) : db;
  const services: Services = {
    storage: storage as Services['storage'],
    queues: new Queues(),
    roster: new BotRoster(options.bots ?? {}, limits),
    limits,
    metrics: new Metrics(),
    log: options.logger ?? pino(process.stderr),
  };
  const gate = new Gate(
    limits,
    (options.origins ?? []).map(resolveOrigin),
    options.trustProxy ?? false,
  );
  const rooms = new Rooms(services);

  // boardgame.io's own server, for its lobby routes alone.
  const stock = Server({
    games: [Riichi as never],
    db: lobbyDatabase(rooms),
    transport: { init: () => undefined } as never,
    authenticateCredentials: opensSeat,
    // The gate refuses other origins before this would let them read the answer.
    origins: true,
  });
  const app = stock.app as unknown as Koa;
  app.use(frontDoor(gate, services.metrics)).use(refuseBadInput);
  app.on('error', (err: Error & { expose?: boolean; code?: string }) => {
    if (!err.expose && err.code !== 'ECONNRESET') services.log.error({ err }, 'a request failed');
  });
  new Lobby(rooms, gate, services).addRoutes(stock.router as unknown as Router);

  const http = createHttpServer({
    requestTimeout: REQUEST_MILLISECONDS,
    headersTimeout: REQUEST_MILLISECONDS,
  });
  let io: SocketServer | undefined;
  const mjai = new MjaiPort(rooms, gate, services, options.mjaiRules);
  let mjaiUrl: string | undefined;
  let sweeper: NodeJS.Timeout | undefined;

  function sweep(): void {
    rooms.expire();
    gate.forgetIdleVisitors();
  }

  async function start(): Promise<string> {
    await services.roster.check();
    // `run` adds the stock routes and connects, but would then listen on every interface.
    await new Promise((resolve, reject) => {
      app.listen = resolve as never;
      stock.run(port).catch(reject);
    });
    http.on('request', app.callback());
    io = attachSockets(http, rooms, gate, services);
    await once(http.listen(port, host), 'listening').catch((error: unknown) => {
      throw new InputError(`cannot listen on ${host}:${port}: ${messageOf(error)}`);
    });
    if (options.mjaiPort !== undefined) mjaiUrl = await mjai.listen(host, options.mjaiPort);

    const seconds = Math.min(
      LONGEST_SWEEP_SECONDS,
      limits.waitingRoomSeconds,
      limits.stalledMatchSeconds,
    );
    sweeper = setInterval(sweep, 1000 * seconds);
    const bound = http.address() as AddressInfo;
    const url = `http://${isIPv6(host) ? `[${host}]` : host}:${bound.port}`;
    services.log.info({ url, mjaiUrl, resumed: rooms.size }, 'listening');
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
    await services.roster.close();
    if (typeof db === 'string') (storage as SqliteStorage).close();
  }

  const listen = (): Promise<string> =>
    start().catch(async (error: unknown) => {
      await close();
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
