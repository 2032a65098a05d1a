// The routes under `/games`: validation in front of boardgame.io's own routes, and our own routes.
import type Router from '@koa/router';
import type { Context } from 'koa';
import { Riichi } from '../../game/riichi';
import { canAbandon, type VisitResponse } from '../../protocol/lobby';
import { readRecord } from '../../records/read';
import { replayRecord } from '../../records/replay';
import { writeRecord } from '../../records/write';
import { runStockRoute } from '../bgio/lobby';
import { DEFAULT_BOT } from '../bots/registry';
import { sendRecord } from '../http';
import type { Rooms } from '../match/rooms';
import {
  asHostedRoom,
  createPlayer,
  findEmptySeat,
  isPresent,
  withBots,
  withPreviousPlayers,
  withSeat,
  withSeatChanged,
} from '../match/seating';
import { ServerRefusal } from '../refusal';
import type { Services } from '../services';
import {
  credentialsMatch,
  findSeatByOwner,
  getSeats,
  hasStarted,
  hashKey,
  isOver,
  toPublicMatch,
  toPublicSeat,
  type MatchData,
  type StoredSeat,
} from '../storage/match-data';
import { readBody, resolveMatchOptions, type RequestBody, type RouteName } from './validation';

/** A request to `/games/:name/:id/ROUTE` whose body and credentials have been checked. */
interface MatchRequest<Name extends RouteName> extends Services {
  readonly ctx: Context;
  readonly rooms: Rooms;
  readonly id: string;
  readonly match: MatchData;
  readonly body: RequestBody<Name>;
  /** Runs boardgame.io's own route with the validated body. */
  readonly stockRoute: () => Promise<void>;
}

function findSeatByCredentials(match: MatchData, credentials: unknown): StoredSeat | undefined {
  return getSeats(match).find((seat) => credentialsMatch(credentials, seat));
}

/** The response of boardgame.io's `join` route. */
function toJoinResponse(seat: StoredSeat | undefined): object {
  return seat ? { playerID: String(seat.id), playerCredentials: seat.credentials } : {};
}

function checkHost(match: MatchData, playerID: string): void {
  if (hasStarted(match)) throw new ServerRefusal('started');
  if (!match.players[Number(playerID)].isHost) throw new ServerRefusal('notHost');
}

async function hidePrivateRematch(rooms: Rooms, match: MatchData): Promise<void> {
  if (!match.nextMatchID || match.unlisted) return;
  if ((await rooms.findMatch(match.nextMatchID))?.unlisted) delete match.nextMatchID;
}

/** Creates the room for a rematch, and returns its ID. */
async function openRematch(request: MatchRequest<'playAgain'>): Promise<string> {
  const { ctx, rooms, match, body, access, botRegistry } = request;
  const { playerID, keepSeats, unlisted = match.unlisted } = body;
  if (keepSeats && !isOver(match)) throw new ServerRefusal('notOver');
  const previous = { setupData: match.setupData, numPlayers: getSeats(match).length as 3 | 4 };
  const changed = body.setupData === undefined ? { ...previous, ...body } : body;
  const options = resolveMatchOptions(
    { ...(keepSeats ? previous : changed), unlisted },
    botRegistry,
  );
  const next = await rooms.create(access.quotaForRequest(ctx.req), options, (empty) =>
    keepSeats ? asHostedRoom(withPreviousPlayers(match, Number(playerID), empty)) : empty,
  );
  return next.id;
}

/** The handlers of `POST /games/:name/:id/ROUTE`. Each runs in the match's queue. */
const MATCH_ROUTES: { [Name in RouteName]?: (request: MatchRequest<Name>) => Promise<void> } = {
  update: ({ stockRoute }) => stockRoute(),
  rename: ({ stockRoute }) => stockRoute(),

  async join({ ctx, rooms, id, match, body, stockRoute }) {
    const { playerID, playerName, playerKey, data } = body;
    if (playerKey === undefined) return stockRoute();
    // Joining is idempotent: a double click or a retry gets the seat that the first request took.
    let seat = findSeatByOwner(match, hashKey(playerKey));
    if (!seat) {
      const free = findEmptySeat(match, playerID ? Number(playerID) : null);
      seat = { ...createPlayer(playerName, playerKey), id: free, data };
      await rooms.update(id, withSeat(match, free, seat));
    }
    ctx.body = toJoinResponse(seat);
  },

  /** Responds with the match, and the seat that the key or the credentials give access to. */
  async visit({ ctx, rooms, id, match, body: { playerKey, seatCredentials } }) {
    const own =
      findSeatByCredentials(match, seatCredentials) ??
      (playerKey === undefined ? undefined : findSeatByOwner(match, hashKey(playerKey)));
    await hidePrivateRematch(rooms, match);
    const seat = own ? { playerID: String(own.id), credentials: own.credentials! } : null;
    ctx.body = { match: toPublicMatch(id, match), seat } satisfies VisitResponse;
  },

  async leave({ rooms, id, match, body }) {
    // The stock route would remove the name from a finished match, and eventually delete it.
    if (isOver(match)) return;
    if (hasStarted(match)) {
      if (canAbandon(getSeats(match), match.setupData)) return rooms.remove(id);
      const message = 'a seat cannot be left during play; disconnect to be played for';
      throw new ServerRefusal('started', message);
    }
    const left = withSeat(match, Number(body.playerID), {});
    const keepsRoomOpen = (seat: StoredSeat): boolean =>
      match.awaitsHost ? isPresent(seat) : seat.credentials !== undefined;
    await (getSeats(left).some(keepsRoomOpen) ? rooms.update(id, left) : rooms.remove(id));
  },

  /** Puts a bot in the requested seat, or else in every empty one. */
  async bots({ rooms, botRegistry, id, match, body: { playerID, bot = DEFAULT_BOT, seat } }) {
    botRegistry.checkName(bot);
    if (match.awaitsHost) checkHost(match, playerID);
    const empty = findEmptySeat(match, seat);
    await rooms.update(id, withBots(match, seat === undefined ? bot : { [empty]: bot }));
  },

  async changeSeat({ rooms, id, match, body }) {
    if (hasStarted(match)) throw new ServerRefusal('started');
    await rooms.update(id, withSeatChanged(match, Number(body.playerID), body.seat));
  },

  async remove({ rooms, id, match, body }) {
    checkHost(match, body.playerID);
    if (match.players[body.seat]?.isHost) {
      throw new ServerRefusal('badRequest', 'a host leaves by /leave');
    }
    await rooms.update(id, withSeat(match, body.seat, {}));
  },

  /** Starts the match, filling any empty seats with bots. */
  async start({ rooms, botRegistry, id, match, body: { playerID, bot = DEFAULT_BOT } }) {
    botRegistry.checkName(bot);
    checkHost(match, playerID);
    if (getSeats(match).some(({ isHeld }) => isHeld)) throw new ServerRefusal('seatHeld');
    await rooms.update(id, { ...withBots(match, bot), awaitsHost: undefined });
  },

  async playAgain(request) {
    const { ctx, rooms, queues, id, match, body } = request;
    let { nextMatchID } = match;
    // An earlier rematch may have been abandoned or have expired.
    if (!nextMatchID || !(await rooms.findMatch(nextMatchID))) {
      nextMatchID = await openRematch(request);
      await rooms.update(id, { ...match, nextMatchID });
      rooms.subscribersOf(id).announceRematch(nextMatchID);
    }

    await queues.run(nextMatchID, async () => {
      const next = await rooms.requireMatch(nextMatchID);
      const seat = findSeatByCredentials(next, body.credentials);
      ctx.body = { nextMatchID, ...(body.keepSeats && toJoinResponse(seat)) };
      // boardgame.io's own client calls `join` next, which needs its seat to be empty.
      if (seat?.isHeld && !body.keepSeats) {
        await rooms.update(nextMatchID, withSeat(next, seat.id, {}));
      }
    });
  },
};

export function addLobbyRoutes(router: Router, rooms: Rooms, services: Services): void {
  const { access, botRegistry, limits, queues, store } = services;
  router.param('name', (name, ctx, next) =>
    name === Riichi.name ? next() : ctx.throw(404, 'there is no such game'),
  );

  router.get('/bots', (ctx) => {
    ctx.body = { bots: botRegistry.names, default: DEFAULT_BOT };
  });

  router.post('/games/:name/create', async (ctx) => {
    const { host, ...body } = await readBody(ctx, 'create', limits);
    const options = resolveMatchOptions(body, botRegistry);
    const player = host && createPlayer(host.playerName, host.playerKey);
    const { id, match } = await rooms.create(access.quotaForRequest(ctx.req), options, (empty) =>
      player
        ? asHostedRoom(withSeat(empty, findEmptySeat(empty), { ...player, isHost: true }))
        : empty,
    );
    ctx.body = {
      matchID: id,
      ...toJoinResponse(findSeatByCredentials(match, player?.credentials)),
    };
  });

  // The stock routes strip only the credentials, so this removes the other private fields.
  router.get(['/games/:name', '/games/:name/:id'], async (ctx, stockRoute) => {
    await stockRoute();
    const body = ctx.body as MatchData | { matches: MatchData[] };
    for (const match of 'matches' in body ? body.matches : [body]) {
      match.players = getSeats(match).map(toPublicSeat);
      await hidePrivateRematch(rooms, match);
    }
  });

  router.get('/games/:name/:id/record', async (ctx) => {
    const { id } = ctx.params;
    // A match broadcasts its end before it is marked as finished, so wait in its queue.
    const match = await queues.run(id, () => rooms.requireMatch(id));
    if (!isOver(match)) {
      throw new ServerRefusal('notOver', 'a match has no record until it is over');
    }
    const record = await store.loadRecord(id, match);
    if (!record) throw new ServerRefusal('noRecord');

    sendRecord(ctx, id, (format) =>
      format === 'riichi' ? record : writeRecord(replayRecord(readRecord(record)), format),
    );
  });

  for (const [name, handle] of Object.entries(MATCH_ROUTES)) {
    router.post(`/games/:name/:id/${name}`, async (ctx, next) => {
      const body = await readBody(ctx, name as RouteName, limits);
      const { id } = ctx.params;
      await queues.run(id, async () => {
        const match = await rooms.requireMatch(id);
        if ('playerID' in body && 'credentials' in body) {
          const seat = match.players[Number(body.playerID)];
          if (!credentialsMatch(body.credentials, seat)) throw new ServerRefusal('notYourSeat');
        }
        const stockRoute = (): Promise<void> => runStockRoute(ctx, body, next);
        await handle({ ...services, ctx, rooms, id, match, body: body as never, stockRoute });
        ctx.body ??= {};
      });
    });
  }
}
