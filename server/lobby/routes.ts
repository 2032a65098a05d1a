// Guards that run before boardgame.io's own lobby routes, and the routes that we add to them.
import type Router from '@koa/router';
import type { LobbyAPI } from 'boardgame.io';
import type { Context, Next } from 'koa';
import type { z } from 'zod';
import { readRecord } from '../../game/records/read';
import { replayRecord } from '../../game/records/replay';
import { writeRecord } from '../../game/records/write';
import { Riichi } from '../../game/riichi';
import { runStockRoute } from '../bgio/lobby';
import { DEFAULT_BOT } from '../bots/roster';
import type { Gate } from '../gate';
import { sendRecord } from '../http';
import { TooManyRooms, type Rooms } from '../match/rooms';
import type { Services } from '../services';
import {
  hasStarted,
  isOver,
  opensSeat,
  seatsIn,
  withBotsSeated,
  type MatchData,
} from '../storage/stored';
import { BODIES, checkBotName, readBody, resolveMatch } from './bodies';

type Body<Name extends keyof typeof BODIES> = z.output<(typeof BODIES)[Name]>;

interface MatchRequest<Name extends keyof typeof BODIES> {
  readonly ctx: Context;
  readonly id: string;
  readonly match: MatchData;
  readonly body: Body<Name>;
  /** Runs boardgame.io's route with this body. */
  readonly stockRoute: (body: object) => Promise<void>;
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
    router.post('/games/:name/create', async (ctx, next) => {
      const body = await this.bodyOf(ctx, 'create');
      await this.openRoom(ctx, body, (checked) => runStockRoute(ctx, checked, next));
    });
    router.get(['/games/:name', '/games/:name/:id'], (ctx, next) =>
      this.hidePrivateRematches(ctx, next),
    );
    router.get('/games/:name/:id/record', (ctx) => this.sendRecord(ctx));

    this.guard(router, 'join', ({ body, stockRoute }) => stockRoute(body));
    this.guard(router, 'update', ({ body, stockRoute }) => stockRoute(body));
    this.guard(router, 'rename', ({ body, stockRoute }) => stockRoute(body));
    this.guard(router, 'leave', (request) => this.leave(request));
    this.guard(router, 'playAgain', (request) => this.playAgain(request));
    this.guard(router, 'bots', (request) => this.seatBots(request));
  }

  private bodyOf<Name extends keyof typeof BODIES>(ctx: Context, name: Name): Promise<Body<Name>> {
    return readBody(ctx, BODIES[name], this.services.limits.maxMessageBytes) as Promise<Body<Name>>;
  }

  /** Checks the body, the match and any credentials, and keeps other changes to the match out. */
  private guard<Name extends keyof typeof BODIES>(
    router: Router,
    name: Name,
    handle: (request: MatchRequest<Name>) => Promise<void>,
  ): void {
    router.post(`/games/:name/:id/${name}`, async (ctx: Context, next) => {
      const body = await this.bodyOf(ctx, name);
      const { id } = ctx.params as { id: string };
      await this.services.queues.run(id, async () => {
        const match = (await this.rooms.matchOf(id)) ?? ctx.throw(404, 'there is no such match');
        if (
          'credentials' in body &&
          !opensSeat(body.credentials, match.players[Number(body.playerID)])
        ) {
          ctx.throw(403, 'these credentials are not for that seat');
        }
        const stockRoute = (checked: object): Promise<void> => runStockRoute(ctx, checked, next);
        await handle({ ctx, id, match, body, stockRoute });
      });
    });
  }

  private async openRoom(
    ctx: Context,
    body: Body<'create'>,
    stockRoute: (body: object) => Promise<void>,
  ): Promise<void> {
    const checked = { ...body, ...resolveMatch(body, this.services.roster.names) };
    const create = async (): Promise<string> => {
      await stockRoute(checked);
      const { matchID, nextMatchID } = ctx.body as Partial<Record<string, string>>;
      return matchID ?? nextMatchID!;
    };
    await this.rooms.withinLimits(this.gate.visitorOf(ctx.req), create).catch((error: unknown) => {
      if (!(error instanceof TooManyRooms)) throw error;
      ctx.throw(error.scope === 'server' ? 503 : 429, error.message, { expose: true });
    });
  }

  private async leave({ ctx, id, match, body, stockRoute }: MatchRequest<'leave'>): Promise<void> {
    // The stock route would take the name off a finished match, and in the end delete it.
    if (isOver(match)) ctx.body = {};
    else if (hasStarted(match) && !match.setupData.solo) {
      ctx.throw(409, 'a seat cannot be left during play; disconnect to be played for');
    } else if (seatsIn(match).filter(({ credentials }) => credentials).length > 1) {
      await stockRoute(body);
    } else {
      await this.rooms.remove(id);
      ctx.body = {};
    }
  }

  private async hidePrivateRematches(ctx: Context, stockRoute: Next): Promise<void> {
    await stockRoute();
    const body = ctx.body as LobbyAPI.Match | LobbyAPI.MatchList;
    for (const match of 'matches' in body ? body.matches : [body]) {
      if (!match.nextMatchID || match.unlisted) continue;
      if ((await this.rooms.matchOf(match.nextMatchID))?.unlisted) delete match.nextMatchID;
    }
  }

  private async playAgain(request: MatchRequest<'playAgain'>): Promise<void> {
    const { ctx, id, match, body, stockRoute } = request;
    if (match.nextMatchID) {
      if (await this.rooms.matchOf(match.nextMatchID)) return stockRoute(body);
      // That room was left or has expired.
      await this.rooms.change(id, { ...match, nextMatchID: undefined });
    }
    const same =
      body.setupData === undefined
        ? { setupData: match.setupData, numPlayers: seatsIn(match).length as 3 | 4 }
        : {};
    await this.openRoom(ctx, { unlisted: match.unlisted, ...same, ...body }, stockRoute);
  }

  private async seatBots({ ctx, id, match, body }: MatchRequest<'bots'>): Promise<void> {
    const { bot = DEFAULT_BOT, seat } = body;
    checkBotName(bot, this.services.roster.names);
    const empty = seatsIn(match).filter(
      (one) => one.name === undefined && (seat === undefined || one.id === seat),
    );
    if (empty.length === 0) ctx.throw(409, 'there is no such empty seat');

    const bots = {
      ...match.setupData.bots,
      ...Object.fromEntries(empty.map((one) => [one.id, bot])),
    };
    await this.rooms.change(
      id,
      withBotsSeated({ ...match, setupData: { ...match.setupData, bots } }),
    );
    ctx.body = {};
  }

  private async sendRecord(ctx: Context): Promise<void> {
    const { id } = ctx.params as { id: string };
    // The queue lets a match that has just told its end finish saving it.
    const match = await this.services.queues.run(id, () => this.rooms.matchOf(id));
    if (!match) ctx.throw(404, 'there is no such match');
    if (!isOver(match)) ctx.throw(409, 'a match has no record until it is over');
    const { record } = (await this.rooms.finalState(id)).host;
    if (!record) ctx.throw(410, "this match's log was damaged, so it has no record");

    sendRecord(ctx, id, (format) =>
      format === 'riichi' ? record : writeRecord(replayRecord(readRecord(record)), format),
    );
  }
}
