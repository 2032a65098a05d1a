// boardgame.io's own server, used for its lobby routes alone.
import type Router from '@koa/router';
import type { State, StorageAPI } from 'boardgame.io';
import { createMatch } from 'boardgame.io/internal';
import { Server } from 'boardgame.io/server';
import type Koa from 'koa';
import { InputError } from '../../game/errors';
import { Riichi } from '../../game/riichi';
import type { MatchSetup } from '../../protocol/lobby';
import type { Rooms } from '../match/rooms';
import { opensSeat, type MatchData } from '../storage/stored';

interface StockLobby {
  readonly app: Koa;
  /** Routes added before `mount` run before the stock ones. */
  readonly router: Router;
  /** Adds the stock routes to the app, and opens no port. */
  mount(): Promise<unknown>;
}

export function stockLobby(rooms: Rooms): StockLobby {
  // What the routes take for their storage. It shows them no game state.
  const db = {
    connect: () => undefined,
    createMatch: (id: string, { initialState, metadata }: StorageAPI.CreateMatchOpts) =>
      rooms.create(id, initialState, metadata as MatchData),
    fetch: async (id: string) => ({ metadata: await rooms.matchOf(id) }),
    setMetadata: (id: string, match: MatchData) => rooms.change(id, match),
    wipe: (id: string) => rooms.remove(id),
    listMatches: (options?: StorageAPI.ListMatchesOpts) => rooms.list(options?.where),
  };
  const stock = Server({
    games: [Riichi as never],
    db: db as never,
    // Without this, the stock transport would attach its socket.io 3.
    transport: { init: () => undefined } as never,
    authenticateCredentials: opensSeat,
    // The gate refuses other origins before this would let them read the answer.
    origins: true,
  });
  const app = stock.app as unknown as Koa;
  // The last thing that `run` does is to listen, on every interface.
  const mount = (): Promise<unknown> =>
    new Promise((resolve, reject) => {
      app.listen = resolve as never;
      stock.run(0).catch(reject);
    });
  return { app, router: stock.router as unknown as Router, mount };
}

export interface NewMatch {
  readonly numPlayers: number;
  readonly setupData: MatchSetup;
  readonly unlisted?: boolean;
}

/** What the stock route `create` would store. */
export function newMatch(wanted: NewMatch): { initialState: State; metadata: MatchData } {
  const created = createMatch({ ...wanted, unlisted: !!wanted.unlisted, game: Riichi as never });
  if ('setupDataError' in created) throw new InputError(created.setupDataError);
  return { ...created, metadata: created.metadata as MatchData };
}

/** Runs a stock route on a body that we have read and checked, in place of the one it would read. */
export function runStockRoute(ctx: Koa.Context, body: object, route: Koa.Next): Promise<void> {
  // Without a type, its parser reads nothing and assigns an empty body.
  delete ctx.request.headers['content-type'];
  Object.defineProperty(ctx.request, 'body', { get: () => body, set: () => undefined });
  return route();
}
