// The routes under `/games`: validation in front of boardgame.io's own routes, and additional ones.
import type Router from '@koa/router';
import type { Context, Next } from 'koa';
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
  botOccupant,
  createPlayer,
  findEmptySeat,
  isPresent,
  withBotInEmptySeats,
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

interface MatchRequest<Name extends RouteName> {
  readonly ctx: Context;
  readonly id: string;
  readonly match: MatchData;
  readonly body: RequestBody<Name>;
  /** Runs boardgame.io's route with this body. */
  readonly stockRoute: (body: object) => Promise<void>;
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

export class LobbyRoutes {
  constructor(
    private readonly rooms: Rooms,
    private readonly services: Services,
  ) {}

  addRoutes(router: Router): void {
    router.param('name', (name, ctx, next) =>
      name === Riichi.name ? next() : ctx.throw(404, 'there is no such game'),
    );
    router.get('/bots', (ctx) => {
      ctx.body = { bots: this.services.botRegistry.names, default: DEFAULT_BOT };
    });
    router.post('/games/:name/create', (ctx, next) => this.create(ctx, next));
    router.get(['/games/:name', '/games/:name/:id'], (ctx, next) => this.hideSecrets(ctx, next));
    router.get('/games/:name/:id/record', (ctx) => this.sendRecord(ctx));

    this.addMatchRoute(router, 'join', (request) => this.join(request));
    this.addMatchRoute(router, 'update', ({ body, stockRoute }) => stockRoute(body));
    this.addMatchRoute(router, 'rename', ({ body, stockRoute }) => stockRoute(body));
    this.addMatchRoute(router, 'leave', (request) => this.leave(request));
    this.addMatchRoute(router, 'playAgain', (request) => this.playAgain(request));
    this.addMatchRoute(router, 'visit', (request) => this.visit(request));
    this.addMatchRoute(router, 'bots', (request) => this.seatBots(request));
    this.addMatchRoute(router, 'changeSeat', (request) => this.changeSeat(request));
    this.addMatchRoute(router, 'remove', (request) => this.remove(request));
    this.addMatchRoute(router, 'start', (request) => this.start(request));
  }

  /** Adds a route that validates the body and any credentials, then runs in the match's queue. */
  private addMatchRoute<Name extends RouteName>(
    router: Router,
    name: Name,
    handle: (request: MatchRequest<Name>) => Promise<void>,
  ): void {
    router.post(`/games/:name/:id/${name}`, async (ctx: Context, next) => {
      const body = await readBody(ctx, name, this.services.limits);
      const { id } = ctx.params as { id: string };
      await this.services.queues.run(id, async () => {
        const match = await this.rooms.requireMatch(id);
        if ('playerID' in body && 'credentials' in body) {
          const seat = match.players[Number(body.playerID)];
          if (!credentialsMatch(body.credentials, seat)) throw new ServerRefusal('notYourSeat');
        }
        const stockRoute = (checked: object): Promise<void> => runStockRoute(ctx, checked, next);
        await handle({ ctx, id, match, body, stockRoute });
        ctx.body ??= {};
      });
    });
  }

  private async create(ctx: Context, next: Next): Promise<void> {
    const { host, ...body } = await readBody(ctx, 'create', this.services.limits);
    if (!host) return this.openStockRoom(ctx, body, (checked) => runStockRoute(ctx, checked, next));

    const person = { ...createPlayer(host.playerName, host.playerKey), isHost: true } as const;
    const seatHost = (empty: MatchData): MatchData => withSeat(empty, findEmptySeat(empty), person);
    const { id, match } = await this.openHostedRoom(ctx, body, seatHost);
    ctx.body = { matchID: id, ...toJoinResponse(findSeatByCredentials(match, person.credentials)) };
  }

  private openHostedRoom(
    ctx: Context,
    body: RequestBody<'create'>,
    seatPlayers: (empty: MatchData) => MatchData,
  ): Promise<{ id: string; match: MatchData }> {
    const quota = this.services.access.quotaForRequest(ctx.req);
    const options = resolveMatchOptions(body, this.services.botRegistry);
    return this.rooms.createRoom(quota, options, (empty) => asHostedRoom(seatPlayers(empty)));
  }

  private async openStockRoom(
    ctx: Context,
    body: RequestBody<'create'>,
    stockRoute: (body: object) => Promise<void>,
  ): Promise<void> {
    const checked = { ...body, ...resolveMatchOptions(body, this.services.botRegistry) };
    await this.rooms.withinLimits(this.services.access.quotaForRequest(ctx.req), async () => {
      await stockRoute(checked);
      const { matchID, nextMatchID } = ctx.body as Partial<Record<string, string>>;
      return matchID ?? nextMatchID!;
    });
  }

  /** The stock routes strip only the credentials, so this removes the other private fields. */
  private async hideSecrets(ctx: Context, stockRoute: Next): Promise<void> {
    await stockRoute();
    const body = ctx.body as MatchData | { matches: MatchData[] };
    for (const match of 'matches' in body ? body.matches : [body]) {
      match.players = getSeats(match).map(toPublicSeat);
      await this.hidePrivateRematch(match);
    }
  }

  private async hidePrivateRematch(match: MatchData): Promise<void> {
    if (!match.nextMatchID || match.unlisted) return;
    if ((await this.rooms.findMatch(match.nextMatchID))?.unlisted) delete match.nextMatchID;
  }

  private async join({ ctx, id, match, body, stockRoute }: MatchRequest<'join'>): Promise<void> {
    const { playerID, playerName, playerKey, data } = body;
    if (playerKey === undefined) return stockRoute(body);
    // Joining is idempotent: a double click or a retry gets the seat that the first request took.
    let seat = findSeatByOwner(match, hashKey(playerKey));
    if (!seat) {
      const free = findEmptySeat(match, playerID ? Number(playerID) : null);
      seat = { ...createPlayer(playerName, playerKey), id: free, data };
      await this.rooms.update(id, withSeat(match, free, seat));
    }
    ctx.body = toJoinResponse(seat);
  }

  /** Responds with the match, and the seat that the key or the credentials give access to. */
  private async visit({ ctx, id, match, body }: MatchRequest<'visit'>): Promise<void> {
    const { playerKey, seatCredentials } = body;
    const own =
      findSeatByCredentials(match, seatCredentials) ??
      (playerKey === undefined ? undefined : findSeatByOwner(match, hashKey(playerKey)));
    await this.hidePrivateRematch(match);
    const seat = own ? { playerID: String(own.id), credentials: own.credentials! } : null;
    ctx.body = { match: toPublicMatch(id, match), seat } satisfies VisitResponse;
  }

  private async leave({ id, match, body }: MatchRequest<'leave'>): Promise<void> {
    // The stock route would remove the name from a finished match, and eventually delete it.
    if (isOver(match)) return;
    if (hasStarted(match)) {
      if (canAbandon(getSeats(match), match.setupData)) return this.rooms.remove(id);
      const message = 'a seat cannot be left during play; disconnect to be played for';
      throw new ServerRefusal('started', message);
    }
    const left = withSeat(match, Number(body.playerID), {});
    const keepsRoomOpen = (seat: StoredSeat): boolean =>
      match.awaitsHost ? isPresent(seat) : seat.credentials !== undefined;
    await (getSeats(left).some(keepsRoomOpen)
      ? this.rooms.update(id, left)
      : this.rooms.remove(id));
  }

  private async seatBots({ id, match, body }: MatchRequest<'bots'>): Promise<void> {
    const { bot = DEFAULT_BOT, seat } = body;
    this.services.botRegistry.checkName(bot);
    if (match.awaitsHost) checkHost(match, body.playerID);
    const empty = findEmptySeat(match, seat);
    const filled =
      seat === undefined
        ? withBotInEmptySeats(match, bot)
        : withSeat(match, empty, botOccupant(bot));
    await this.rooms.update(id, filled);
  }

  private async changeSeat({ id, match, body }: MatchRequest<'changeSeat'>): Promise<void> {
    if (hasStarted(match)) throw new ServerRefusal('started');
    await this.rooms.update(id, withSeatChanged(match, Number(body.playerID), body.seat));
  }

  private async remove({ id, match, body }: MatchRequest<'remove'>): Promise<void> {
    checkHost(match, body.playerID);
    if (match.players[body.seat]?.isHost) {
      throw new ServerRefusal('badRequest', 'a host leaves by /leave');
    }
    await this.rooms.update(id, withSeat(match, body.seat, {}));
  }

  /** Starts the match, filling any empty seats with bots. */
  private async start({ id, match, body }: MatchRequest<'start'>): Promise<void> {
    const { bot = DEFAULT_BOT } = body;
    this.services.botRegistry.checkName(bot);
    checkHost(match, body.playerID);
    if (getSeats(match).some(({ isHeld }) => isHeld)) throw new ServerRefusal('seatHeld');
    await this.rooms.update(id, { ...withBotInEmptySeats(match, bot), awaitsHost: undefined });
  }

  private async playAgain(request: MatchRequest<'playAgain'>): Promise<void> {
    const { ctx, id, body } = request;
    let { match } = request;
    // The previous rematch may have been abandoned or have expired.
    if (match.nextMatchID && !(await this.rooms.findMatch(match.nextMatchID))) {
      await this.rooms.update(id, (match = { ...match, nextMatchID: undefined }));
    }
    if (!match.nextMatchID) {
      await this.openRematch({ ...request, match });
      match = await this.rooms.requireMatch(id);
      this.rooms.chatOf(id).announceRematch(match.nextMatchID!);
    }

    const nextMatchID = match.nextMatchID!;
    await this.services.queues.run(nextMatchID, async () => {
      const next = await this.rooms.requireMatch(nextMatchID);
      const seat = findSeatByCredentials(next, body.credentials);
      ctx.body = { nextMatchID, ...(body.keepSeats && toJoinResponse(seat)) };
      // boardgame.io's own client calls `join` next, which needs its seat to be empty.
      if (seat?.isHeld && !body.keepSeats) {
        await this.rooms.update(nextMatchID, withSeat(next, seat.id, {}));
      }
    });
  }

  private async openRematch(request: MatchRequest<'playAgain'>): Promise<void> {
    const { ctx, id, match, body, stockRoute } = request;
    const { setupData, unlisted } = match;
    const previous = { setupData, numPlayers: getSeats(match).length as 3 | 4 };
    if (!body.keepSeats) {
      const options = { unlisted, ...(body.setupData === undefined && previous), ...body };
      return this.openStockRoom(ctx, options, stockRoute);
    }

    if (!isOver(match)) throw new ServerRefusal('notOver');
    const options = { ...previous, unlisted: body.unlisted ?? unlisted };
    const next = await this.openHostedRoom(ctx, options, (empty) =>
      withPreviousPlayers(match, Number(body.playerID), empty),
    );
    await this.rooms.update(id, { ...match, nextMatchID: next.id });
  }

  private async sendRecord(ctx: Context): Promise<void> {
    const { id } = ctx.params as { id: string };
    // A match broadcasts its end before it is marked as finished, so wait in its queue.
    const match = await this.services.queues.run(id, () => this.rooms.requireMatch(id));
    if (!isOver(match)) {
      throw new ServerRefusal('notOver', 'a match has no record until it is over');
    }
    const record = await this.rooms.loadRecord(id, match);
    if (!record) throw new ServerRefusal('noRecord');

    sendRecord(ctx, id, (format) =>
      format === 'riichi' ? record : writeRecord(replayRecord(readRecord(record)), format),
    );
  }
}
