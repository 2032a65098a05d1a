// The routes under `/games`: boardgame.io's, with the same requests and responses, and our own.
import type Router from '@koa/router';
import type { Context } from 'koa';
import { Riichi } from '../../game/riichi';
import { hasSinglePlayer, type PublicMatch, type VisitResponse } from '../../protocol/lobby';
import { readRecord } from '../../records/read-record';
import { replayRecord } from '../../records/replay';
import { writeRecord } from '../../records/write';
import { DEFAULT_BOT } from '../bots/registry';
import { sendRecord } from '../http';
import type { Matchmaker } from '../ladder/matchmaker';
import type { Room } from '../match/room';
import type { NewMatchOptions, Rooms } from '../match/rooms';
import {
  asHostedRoom,
  createPlayer,
  findEmptySeat,
  isPresent,
  isRemoved,
  withBots,
  withDeparture,
  withName,
  withNewcomer,
  withPreviousPlayers,
  withRemoved,
  withSeat,
  withSeatChanged,
  withoutPlayer,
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
  type ListOptions,
  type MatchData,
  type StoredSeat,
} from '../storage/match-data';
import { readBody, resolveMatchOptions, type RequestBody, type RouteName } from './validation';

interface LobbyRequest extends Services {
  readonly ctx: Context;
  readonly rooms: Rooms;
  readonly matchmaker: Matchmaker;
}

/** A request to `/games/:name/:id/ROUTE` whose body and credentials have been checked. */
interface MatchRequest<Name extends RouteName> extends LobbyRequest {
  readonly id: string;
  readonly match: MatchData;
  readonly body: RequestBody<Name>;
  /** The requester's seat, if the route takes credentials. */
  readonly own: RequestBody<Name> extends { credentials: string } ? StoredSeat : undefined;
}

function findSeatByCredentials(match: MatchData, credentials: unknown): StoredSeat | undefined {
  return getSeats(match).find((seat) => credentialsMatch(credentials, seat));
}

/** The response of boardgame.io's `join` route. */
function toJoinResponse(seat: StoredSeat | undefined): object {
  return seat ? { playerID: String(seat.id), playerCredentials: seat.credentials } : {};
}

function checkHost(match: MatchData, seat: StoredSeat): void {
  if (hasStarted(match)) throw new ServerRefusal('started');
  if (!seat.isHost) throw new ServerRefusal('notHost');
}

function checkSeatsAreFree({ ladderID }: MatchData): void {
  if (ladderID !== undefined) throw new ServerRefusal('seatsReserved');
}

/** Hides a private rematch from the public, and from a removed player who has the match's link. */
async function describeMatch(rooms: Rooms, id: string, match: MatchData): Promise<PublicMatch> {
  const { nextMatchID: nextID, unlisted, removed } = match;
  const mayLeak = nextID !== undefined && (!unlisted || removed);
  const next = mayLeak && (await rooms.skipIfDamaged(nextID, rooms.findMatch(nextID)));
  return toPublicMatch(id, next && next.unlisted ? { ...match, nextMatchID: undefined } : match);
}

/** A private ladder's ID lets anybody enter it, so a match's link must not reveal it. */
function withoutPrivateLadder({ ladders }: Pick<Services, 'ladders'>, match: MatchData): MatchData {
  const isListed = ladders.get(match.ladderID)?.data.unlisted === false;
  return isListed ? match : { ...match, ladderID: undefined };
}

/** As in boardgame.io, a filter that cannot be understood is ignored. */
function readFilter({ querystring }: Context): ListOptions['where'] {
  const searchParams = new URLSearchParams(querystring);
  const time = (name: string): number | undefined =>
    Math.max(0, parseInt(searchParams.get(name) ?? '', 10)) || undefined;
  const flag = searchParams.get('isGameover')?.toLowerCase();
  return {
    isGameover: flag === 'true' || flag === 'false' ? flag === 'true' : undefined,
    updatedAfter: time('updatedAfter'),
    updatedBefore: time('updatedBefore'),
  };
}

/** Creates a room within the limits of the requester's address and of `owner`, who sits in it. */
function openRoom(
  { ctx, rooms, access }: LobbyRequest,
  options: NewMatchOptions,
  owner: string | undefined,
  seatPlayers: (empty: MatchData) => MatchData,
): Promise<Room> {
  const quota = access.quotaForRequest(ctx.req);
  return rooms.withinPlayerLimit(owner, () => rooms.create(quota, options, seatPlayers));
}

/**
 * Creates the room for a rematch. Only a match's host may change its settings or give its seats
 * away, and nobody can make it public.
 */
function openRematch(request: MatchRequest<'playAgain'>): Promise<Room> {
  const { id, match, body, own } = request;
  const isGuest = !own.isHost && getSeats(match).some(({ isHost }) => isHost);
  const holdsSeats = body.keepSeats === true || isGuest;
  const previous = { setupData: match.setupData, numPlayers: getSeats(match).length as 3 | 4 };
  const changed = body.setupData === undefined ? { ...previous, ...body } : body;
  const unlisted = match.unlisted === true || body.unlisted;
  const options = resolveMatchOptions({ ...(holdsSeats ? previous : changed), unlisted }, request);
  return openRoom(request, options, body.keepSeats ? own.owners?.at(-1) : undefined, (empty) => {
    const next = withRemoved({ ...empty, previousMatchID: id }, match.removed);
    if (!holdsSeats) return next;
    const seated = asHostedRoom(withPreviousPlayers(match, own.id, next));
    return body.keepSeats ? seated : withSeat(seated, own.id, {});
  });
}

async function updatePlayer(
  request: MatchRequest<'update'> | MatchRequest<'rename'>,
): Promise<void> {
  const { ctx, rooms, id, match, body, own } = request;
  if (body.newName === undefined && body.data === undefined) {
    ctx.throw(403, 'newName or data is required');
  }
  if ((body.newName ?? own.name) !== own.name) checkSeatsAreFree(match);
  const seat = { ...own, data: body.data ?? own.data };
  await rooms.update(id, withName(match, seat, body.newName ?? own.name!));
}

/** The handlers of `POST /games/:name/:id/ROUTE`. Each runs in the match's queue. */
const MATCH_ROUTES: { [Name in RouteName]?: (request: MatchRequest<Name>) => Promise<void> } = {
  update: updatePlayer,
  rename: updatePlayer,

  async join({ ctx, rooms, store, id, match, body: { playerID, playerName, playerKey, data } }) {
    await store.checkKey(playerKey);
    const player = { ...createPlayer(playerName, playerKey), data };
    const owner = player.owners?.[0];
    // Joining is idempotent: a double click or a retry gets the seat that the first request took.
    let seat = owner === undefined ? undefined : findSeatByOwner(match, owner);
    if (!seat || seat.hasLeft) {
      const requested = playerID ? Number(playerID) : null;
      if (requested !== null && !match.players[requested]) {
        ctx.throw(404, `Player ${requested} not found`);
      }
      seat = { ...player, id: findEmptySeat(match, requested) };
      const joined = withNewcomer(match, player, seat.id);
      await rooms.withinPlayerLimit(owner, () => rooms.update(id, joined));
    }
    ctx.body = toJoinResponse(seat);
  },

  /** Responds with the match, and the seat that the key or the credentials give access to. */
  async visit({ ctx, rooms, store, ladders, limits, id, match, body }) {
    const { playerKey, seatCredentials } = body;
    await store.checkKey(playerKey);
    const owners = playerKey === undefined ? [] : [hashKey(playerKey)];
    const own = findSeatByCredentials(match, seatCredentials) ?? findSeatByOwner(match, owners[0]);
    const isOut = !own && isRemoved(match, { owners });
    ctx.body = {
      match: await describeMatch(rooms, id, own ? match : withoutPrivateLadder({ ladders }, match)),
      seat: own?.credentials ? { playerID: String(own.id), credentials: own.credentials } : null,
      lostSeat: own?.hasLeft ? 'left' : isOut ? 'removed' : undefined,
      hasRemoved: match.removed !== undefined,
      idleSeconds: limits.idleSeconds,
    } satisfies VisitResponse;
  },

  async leave({ rooms, id, match, own }) {
    // The stock route would remove the name from a finished match, and eventually delete it.
    if (isOver(match) || rooms.get(id)?.state.ctx.gameover) return;
    if (hasStarted(match)) {
      // Giving up must not erase a loss from a ladder.
      if (!match.ladderID && hasSinglePlayer(getSeats(match))) return rooms.remove(id);
      await rooms.update(id, withDeparture(match, own));
      // If the match is suspended, there may be nobody left to resume it.
      if (match.ladderID) await rooms.load(id);
      return;
    }
    const held = { ...own, isHeld: true, isHost: undefined } as const;
    const left = withSeat(match, own.id, match.ladderID ? held : {});
    const keepsRoomOpen = (seat: StoredSeat): boolean =>
      match.awaitsHost ? isPresent(seat) : seat.credentials !== undefined;
    await (getSeats(left).some(keepsRoomOpen) ? rooms.update(id, left) : rooms.remove(id));
  },

  /** Puts a bot in the requested seat, or else in every empty one. */
  async bots({ rooms, botRegistry, id, match, own, body: { bot = DEFAULT_BOT, seat } }) {
    botRegistry.checkName(bot);
    if (match.awaitsHost) checkHost(match, own);
    const empty = findEmptySeat(match, seat);
    await rooms.update(id, withBots(match, seat === undefined ? bot : { [empty]: bot }));
  },

  async changeSeat({ rooms, id, match, own, body }) {
    if (hasStarted(match)) throw new ServerRefusal('started');
    checkSeatsAreFree(match);
    await rooms.update(id, withSeatChanged(match, own, body.seat));
  },

  async remove({ rooms, id, match, own, body }) {
    checkHost(match, own);
    checkSeatsAreFree(match);
    if (body.seat === own.id) throw new ServerRefusal('badRequest', 'a host leaves by /leave');
    const seat = match.players[body.seat] as StoredSeat | undefined;
    if (seat) await rooms.update(id, withoutPlayer(match, seat));
  },

  /** Lets the players who were removed join again. */
  async readmit({ rooms, id, match, own }) {
    checkHost(match, own);
    await rooms.update(id, { ...match, removed: undefined });
  },

  /** Starts the match, filling any empty seats with bots. */
  async start({ rooms, matchmaker, botRegistry, id, match, own, body: { bot = DEFAULT_BOT } }) {
    botRegistry.checkName(bot);
    checkHost(match, own);
    if (getSeats(match).some(({ isHeld }) => isHeld)) throw new ServerRefusal('seatHeld');
    matchmaker.checkStart(match);
    await rooms.update(id, { ...withBots(match, bot), awaitsHost: undefined });
  },

  hurry({ rooms, id, match, own }) {
    if (match.setupData.clock) throw new ServerRefusal('badRequest', 'the match has a clock');
    const room = rooms.get(id);
    if (!room || !hasStarted(match)) throw new ServerRefusal('tooEarly');
    return Promise.resolve(room.hurry(own.id));
  },

  async playAgain(request) {
    const { ctx, rooms, queues, id, match, body, own } = request;
    if (!isOver(match)) throw new ServerRefusal('notOver');
    let { nextMatchID } = match;
    // An earlier rematch may have been abandoned or have expired.
    if (!nextMatchID || !(await rooms.findMatch(nextMatchID))) {
      if (isRemoved(match, own)) throw new ServerRefusal('removed');
      nextMatchID = (await openRematch(request)).id;
      await rooms.update(id, { ...match, nextMatchID });
      rooms.subscribersOf(id).announceRematch(nextMatchID);
    }

    await queues.run(nextMatchID, async () => {
      const next = await rooms.requireMatch(nextMatchID);
      const seat =
        findSeatByCredentials(next, body.credentials) ??
        getSeats(next).find(({ owners }) => owners?.some((owner) => own.owners?.includes(owner)));
      if (!seat?.credentials) {
        if (hasStarted(next) && body.keepSeats) throw new ServerRefusal('rematchStarted');
        if (isRemoved(next, own)) throw new ServerRefusal('removed');
      }
      ctx.body = { nextMatchID, ...(body.keepSeats && toJoinResponse(seat)) };
      // boardgame.io's own client calls `join` next, which needs its seat to be empty.
      if (seat?.isHeld && !body.keepSeats) {
        await rooms.update(nextMatchID, withSeat(next, seat.id, {}));
      }
    });
  },
};

export function addLobbyRoutes(
  router: Router,
  rooms: Rooms,
  matchmaker: Matchmaker,
  services: Services,
): void {
  const { botRegistry, limits, queues, store } = services;
  router.param('name', (name, ctx, next) =>
    name === Riichi.name ? next() : ctx.throw(404, 'there is no such game'),
  );

  router.get('/bots', (ctx) => {
    ctx.body = { bots: botRegistry.names, default: DEFAULT_BOT };
  });

  router.post('/games/:name/create', async (ctx) => {
    const { host, ...body } = await readBody(ctx, 'create', limits);
    await store.checkKey(host?.playerKey);
    const options = resolveMatchOptions(body, services);
    const player = host && createPlayer(host.playerName, host.playerKey);
    const request = { ...services, ctx, rooms, matchmaker };
    const { id, match } = await openRoom(request, options, player?.owners?.[0], (empty) =>
      player
        ? asHostedRoom(withNewcomer(empty, { ...player, isHost: true }, findEmptySeat(empty)))
        : empty,
    );
    ctx.body = {
      matchID: id,
      ...toJoinResponse(findSeatByCredentials(match, player?.credentials)),
    };
  });

  router.get('/games/:name', async (ctx) => {
    const matches = [...(await rooms.list(readFilter(ctx)))];
    const described = matches.map(([id, match]) => describeMatch(rooms, id, match));
    ctx.body = { matches: await Promise.all(described) };
  });

  router.get('/games/:name/:id', async (ctx) => {
    const { id } = ctx.params;
    const match = withoutPrivateLadder(services, await rooms.requireMatch(id));
    ctx.body = await describeMatch(rooms, id, match);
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
    router.post(`/games/:name/:id/${name}`, async (ctx) => {
      const body = await readBody(ctx, name as RouteName, limits);
      const { id } = ctx.params;
      await queues.run(id, async () => {
        const match = await rooms.requireMatch(id);
        let own: StoredSeat | undefined;
        if ('playerID' in body && 'credentials' in body) {
          own = match.players[Number(body.playerID)];
          if (!credentialsMatch(body.credentials, own)) throw new ServerRefusal('notYourSeat');
        }
        await handle({ ...services, ctx, rooms, matchmaker, id, match, body, own } as never);
        ctx.body ??= {};
      });
    });
  }
}
