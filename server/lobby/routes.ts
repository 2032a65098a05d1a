// Guards that run before boardgame.io's own lobby routes, and the routes that we add to them.
import type Router from '@koa/router';
import type { Context, Next } from 'koa';
import { Riichi } from '../../game/riichi';
import { mayGiveUp, type Visit } from '../../protocol/lobby';
import { readRecord } from '../../records/read';
import { replayRecord } from '../../records/replay';
import { writeRecord } from '../../records/write';
import { runStockRoute } from '../bgio/lobby';
import { DEFAULT_BOT } from '../bots/roster';
import type { Gate } from '../gate';
import { sendRecord } from '../http';
import type { Rooms } from '../match/rooms';
import {
  botNamed,
  emptySeatIn,
  isPresent,
  newcomer,
  openedByHost,
  withBotInEmptySeats,
  withGroupOf,
  withSeat,
  withSeatChanged,
} from '../match/seating';
import { Refusal } from '../refusal';
import type { Services } from '../services';
import {
  hasStarted,
  isOver,
  opensSeat,
  ownerOf,
  publicSeat,
  seatOwnedBy,
  seatsIn,
  type MatchData,
  type StoredSeat,
} from '../storage/stored';
import { checkBotName, readBody, resolveMatch, type Body, type BodyName } from './bodies';
import { publicMatch } from './players';

interface MatchRequest<Name extends BodyName> {
  readonly ctx: Context;
  readonly id: string;
  readonly match: MatchData;
  readonly body: Body<Name>;
  /** Runs boardgame.io's route with this body. */
  readonly stockRoute: (body: object) => Promise<void>;
}

function seatOpenedBy(match: MatchData, credentials: unknown): StoredSeat | undefined {
  return seatsIn(match).find((seat) => opensSeat(credentials, seat));
}

/** What boardgame.io's `join` answers. */
function joined(seat: StoredSeat | undefined): object {
  return seat ? { playerID: String(seat.id), playerCredentials: seat.credentials } : {};
}

function checkHost({ match, body }: Pick<MatchRequest<'leave'>, 'match' | 'body'>): void {
  if (hasStarted(match)) throw new Refusal('started');
  if (!match.players[Number(body.playerID)].isHost) throw new Refusal('notHost');
}

export class Lobby {
  constructor(
    private readonly rooms: Rooms,
    private readonly gate: Gate,
    private readonly services: Services,
  ) {}

  addRoutes(router: Router): void {
    router.param('name', (name, ctx, next) =>
      name === Riichi.name ? next() : ctx.throw(404, 'there is no such game'),
    );
    router.get('/bots', (ctx) => {
      ctx.body = { bots: this.services.roster.names, default: DEFAULT_BOT };
    });
    router.post('/games/:name/create', (ctx, next) => this.create(ctx, next));
    router.get(['/games/:name', '/games/:name/:id'], (ctx, next) => this.hideSecrets(ctx, next));
    router.get('/games/:name/:id/record', (ctx) => this.sendRecord(ctx));

    this.guard(router, 'join', (request) => this.join(request));
    this.guard(router, 'update', ({ body, stockRoute }) => stockRoute(body));
    this.guard(router, 'rename', ({ body, stockRoute }) => stockRoute(body));
    this.guard(router, 'leave', (request) => this.leave(request));
    this.guard(router, 'playAgain', (request) => this.playAgain(request));
    this.guard(router, 'visit', (request) => this.visit(request));
    this.guard(router, 'bots', (request) => this.seatBots(request));
    this.guard(router, 'changeSeat', (request) => this.changeSeat(request));
    this.guard(router, 'remove', (request) => this.remove(request));
    this.guard(router, 'start', (request) => this.start(request));
  }

  /** Checks the body, the match and any seat's credentials, and keeps other changes to the match out. */
  private guard<Name extends BodyName>(
    router: Router,
    name: Name,
    handle: (request: MatchRequest<Name>) => Promise<void>,
  ): void {
    router.post(`/games/:name/:id/${name}`, async (ctx: Context, next) => {
      const body = await readBody(ctx, name, this.services.limits);
      const { id } = ctx.params as { id: string };
      await this.services.queues.run(id, async () => {
        const match = await this.rooms.existing(id);
        if ('playerID' in body && 'credentials' in body) {
          const seat = match.players[Number(body.playerID)];
          if (!opensSeat(body.credentials, seat)) throw new Refusal('notYourSeat');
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

    const person = { ...newcomer(host.playerName, host.playerKey), isHost: true } as const;
    const checked = { ...body, ...resolveMatch(body, this.services.roster.names) };
    const { id, match } = await this.rooms.make(this.gate.visitorOf(ctx.req), checked, (empty) =>
      openedByHost(withSeat(empty, emptySeatIn(empty), person)),
    );
    ctx.body = { matchID: id, ...joined(seatOpenedBy(match, person.credentials)) };
  }

  private async openStockRoom(
    ctx: Context,
    body: Body<'create'>,
    stockRoute: (body: object) => Promise<void>,
  ): Promise<void> {
    const checked = { ...body, ...resolveMatch(body, this.services.roster.names) };
    await this.rooms.withinLimits(this.gate.visitorOf(ctx.req), async () => {
      await stockRoute(checked);
      const { matchID, nextMatchID } = ctx.body as Partial<Record<string, string>>;
      return matchID ?? nextMatchID!;
    });
  }

  /** The stock routes take only the credentials out of what is stored. */
  private async hideSecrets(ctx: Context, stockRoute: Next): Promise<void> {
    await stockRoute();
    const body = ctx.body as MatchData | { matches: MatchData[] };
    for (const match of 'matches' in body ? body.matches : [body]) {
      match.players = seatsIn(match).map(publicSeat);
      await this.hidePrivateRematch(match);
    }
  }

  private async hidePrivateRematch(match: MatchData): Promise<void> {
    if (!match.nextMatchID || match.unlisted) return;
    if ((await this.rooms.matchOf(match.nextMatchID))?.unlisted) delete match.nextMatchID;
  }

  private async join({ ctx, id, match, body, stockRoute }: MatchRequest<'join'>): Promise<void> {
    const { playerID, playerName, playerKey, data } = body;
    if (playerKey === undefined) return stockRoute(body);
    // A second click, or a second try after a lost answer, gets the seat that the first one took.
    let seat = seatOwnedBy(match, ownerOf(playerKey));
    if (!seat) {
      const free = emptySeatIn(match, playerID ? Number(playerID) : null);
      seat = { ...newcomer(playerName, playerKey), id: free, data };
      await this.rooms.change(id, withSeat(match, free, seat));
    }
    ctx.body = joined(seat);
  }

  /** The match, and the seat in it that a key or credentials open. */
  private async visit({ ctx, id, match, body }: MatchRequest<'visit'>): Promise<void> {
    const { playerKey, seatCredentials } = body;
    const own =
      seatOpenedBy(match, seatCredentials) ??
      (playerKey === undefined ? undefined : seatOwnedBy(match, ownerOf(playerKey)));
    await this.hidePrivateRematch(match);
    const seat = own ? { playerID: String(own.id), credentials: own.credentials! } : null;
    ctx.body = { match: publicMatch(id, match), seat } satisfies Visit;
  }

  private async leave({ id, match, body }: MatchRequest<'leave'>): Promise<void> {
    // The stock route would take the name off a finished match, and in the end delete it.
    if (isOver(match)) return;
    if (hasStarted(match)) {
      if (mayGiveUp(seatsIn(match), match.setupData)) return this.rooms.remove(id);
      throw new Refusal(
        'started',
        'a seat cannot be left during play; disconnect to be played for',
      );
    }
    const left = withSeat(match, Number(body.playerID), {});
    const keepsRoom = (seat: StoredSeat): boolean =>
      match.awaitsHost ? isPresent(seat) : seat.credentials !== undefined;
    await (seatsIn(left).some(keepsRoom) ? this.rooms.change(id, left) : this.rooms.remove(id));
  }

  private async seatBots(request: MatchRequest<'bots'>): Promise<void> {
    const { id, match, body } = request;
    const { bot = DEFAULT_BOT, seat } = body;
    checkBotName(bot, this.services.roster.names);
    if (match.awaitsHost) checkHost(request);
    const empty = emptySeatIn(match, seat);
    await this.rooms.change(
      id,
      seat === undefined ? withBotInEmptySeats(match, bot) : withSeat(match, empty, botNamed(bot)),
    );
  }

  private async changeSeat({ id, match, body }: MatchRequest<'changeSeat'>): Promise<void> {
    if (hasStarted(match)) throw new Refusal('started');
    await this.rooms.change(id, withSeatChanged(match, Number(body.playerID), body.seat));
  }

  private async remove(request: MatchRequest<'remove'>): Promise<void> {
    const { id, match, body } = request;
    checkHost(request);
    if (match.players[body.seat]?.isHost) {
      throw new Refusal('badRequest', 'a host leaves by /leave');
    }
    await this.rooms.change(id, withSeat(match, body.seat, {}));
  }

  /** Bots take the seats that are still empty. */
  private async start(request: MatchRequest<'start'>): Promise<void> {
    const { id, match, body } = request;
    const { bot = DEFAULT_BOT } = body;
    checkBotName(bot, this.services.roster.names);
    checkHost(request);
    if (seatsIn(match).some(({ isHeld }) => isHeld)) throw new Refusal('seatHeld');
    await this.rooms.change(id, { ...withBotInEmptySeats(match, bot), awaitsHost: undefined });
  }

  private async playAgain(request: MatchRequest<'playAgain'>): Promise<void> {
    const { ctx, id, body } = request;
    let { match } = request;
    // The last rematch may have been left, or have expired.
    if (match.nextMatchID && !(await this.rooms.matchOf(match.nextMatchID))) {
      await this.rooms.change(id, (match = { ...match, nextMatchID: undefined }));
    }
    if (!match.nextMatchID) {
      await this.openRematch({ ...request, match });
      match = await this.rooms.existing(id);
      this.rooms.chatOf(id).announceRematch(match.nextMatchID!);
    }

    const nextMatchID = match.nextMatchID!;
    await this.services.queues.run(nextMatchID, async () => {
      const next = await this.rooms.existing(nextMatchID);
      const seat = seatOpenedBy(next, body.credentials);
      ctx.body = { nextMatchID, ...(body.keepSeats && joined(seat)) };
      // boardgame.io's own client goes on to join, which it can do only if its seat is empty.
      if (seat?.isHeld && !body.keepSeats) {
        await this.rooms.change(nextMatchID, withSeat(next, seat.id, {}));
      }
    });
  }

  private async openRematch(request: MatchRequest<'playAgain'>): Promise<void> {
    const { ctx, id, match, body, stockRoute } = request;
    const { setupData, unlisted } = match;
    const same = { setupData, numPlayers: seatsIn(match).length as 3 | 4 };
    if (!body.keepSeats) {
      const wanted = { unlisted, ...(body.setupData === undefined && same), ...body };
      return this.openStockRoom(ctx, wanted, stockRoute);
    }

    if (!isOver(match)) throw new Refusal('notOver');
    const wanted = {
      ...resolveMatch(same, this.services.roster.names),
      unlisted: body.unlisted ?? unlisted,
    };
    const next = await this.rooms.make(this.gate.visitorOf(ctx.req), wanted, (empty) =>
      openedByHost(withGroupOf(match, Number(body.playerID), empty)),
    );
    await this.rooms.change(id, { ...match, nextMatchID: next.id });
  }

  private async sendRecord(ctx: Context): Promise<void> {
    const { id } = ctx.params as { id: string };
    // The queue lets a match that has just told its end finish saving it.
    const match = await this.services.queues.run(id, () => this.rooms.existing(id));
    if (!isOver(match)) throw new Refusal('notOver', 'a match has no record until it is over');
    const record = await this.rooms.recordOf(id, match);
    if (!record) throw new Refusal('noRecord');

    sendRecord(ctx, id, (format) =>
      format === 'riichi' ? record : writeRecord(replayRecord(readRecord(record)), format),
    );
  }
}
