// Embeds boardgame.io's own ("stock") server, of which only the lobby routes are used.
import type Router from '@koa/router';
import type { StorageAPI } from 'boardgame.io';
import { Server } from 'boardgame.io/server';
import type Koa from 'koa';
import { Riichi } from '../../game/riichi';
import type { Rooms } from '../match/rooms';
import { credentialsMatch, type MatchData } from '../storage/match-data';

interface StockLobby {
  readonly app: Koa;
  /** Routes added before `mount` run before the stock ones. */
  readonly router: Router;
  /** Adds the stock routes to the app, and opens no port. */
  mount(): Promise<unknown>;
}

export function createStockLobby(rooms: Rooms): StockLobby {
  // A facade over `rooms` that exposes no game state. The stock routes that list, get, join and
  // update matches use it. Our own routes answer `create`, `leave` and `playAgain` in full.
  const db = {
    connect: () => undefined,
    fetch: async (id: string) => ({ metadata: await rooms.findMatch(id) }),
    setMetadata: (id: string, match: MatchData) => rooms.update(id, match),
    listMatches: (options?: StorageAPI.ListMatchesOpts) => rooms.list(options?.where),
  };
  const stock = Server({
    games: [Riichi as never],
    db: db as never,
    // Without this, the stock transport would attach its socket.io 3.
    transport: { init: () => undefined } as never,
    authenticateCredentials: credentialsMatch,
    // AccessControl has already rejected disallowed origins.
    origins: true,
  });
  const app = stock.app as unknown as Koa;
  // `run` ends by listening on every interface, so `listen` is replaced with a stub.
  const mount = (): Promise<unknown> =>
    new Promise((resolve, reject) => {
      app.listen = resolve as never;
      stock.run(0).catch(reject);
    });
  return { app, router: stock.router as unknown as Router, mount };
}

/** Runs a stock route with a body that has already been read and validated. */
export function runStockRoute(ctx: Koa.Context, body: object, route: Koa.Next): Promise<void> {
  // Without a content type, the stock parser reads nothing and assigns an empty body.
  delete ctx.request.headers['content-type'];
  Object.defineProperty(ctx.request, 'body', { get: () => body, set: () => undefined });
  return route();
}
