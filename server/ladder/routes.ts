// The routes under `/ladders`.
import type Router from '@koa/router';
import type { Context } from 'koa';
import * as z from 'zod';
import { shuffle } from '../../game/random/fast';
import { resolveRules } from '../../game/rules/resolve';
import {
  GAMES_PER_PAGE,
  LADDER_DEFAULTS,
  MAX_HOUSE_BOTS,
  type HeadToHead,
  type LadderGamesResponse,
  type LadderResponse,
  type LadderVisit,
  type PublicEntrant,
  type PublicLadder,
  type Standing,
} from '../../protocol/ladders';
import { parseWith } from '../../records/validation';
import { playerKey, playerName, readJson, resolveMatchOptions } from '../lobby/validation';
import type { Rooms } from '../match/rooms';
import { secureRandom } from '../match/scheduler';
import { ServerRefusal } from '../refusal';
import type { Services } from '../services';
import { hashKey, toPublicMatch } from '../storage/match-data';
import type { Entrant, Summary } from './documents';
import { sendRecords, sendStandings } from './export';
import type { Ladder } from './ladder';
import { createLadderMatch } from './matches';
import type { Matchmaker } from './matchmaker';

const MAX_LISTED = 100;
const MAX_TABLES_LISTED = 30;

/** `riichi stats` compares names in NFC. */
const name = playerName.transform((text) => text.normalize());
const { clock: defaultClock } = LADDER_DEFAULTS;

const settingsSchema = z.strictObject({
  playerKey,
  name,
  rules: z.unknown().optional(),
  houseBots: z
    .array(z.string())
    .max(MAX_HOUSE_BOTS)
    .default([...LADDER_DEFAULTS.houseBots]),
  fillSeconds: z.number().min(0).max(3600).default(LADDER_DEFAULTS.fillSeconds),
  clock: z
    .strictObject({
      turnSeconds: z.number().gt(0).max(60).default(defaultClock.turnSeconds),
      bankSeconds: z.number().min(0).max(300).default(defaultClock.bankSeconds),
    })
    .prefault({}),
  unlisted: z.boolean().default(false),
});

const gamesQuerySchema = z.object({
  name: z.string().optional(),
  skip: z.coerce.number().int().min(0).default(0),
});

/** A request whose body has been checked. `owner` is the hash of its player key. */
type Request<Shape extends z.ZodRawShape> = z.output<z.ZodObject<Shape>> & {
  readonly ctx: Context;
  readonly ladder: Ladder;
  readonly owner: string;
  /** Whether the key is that of the ladder's owner, or of the server's operator. */
  readonly isManager: boolean;
};

function checkAllowed(isAllowed: boolean): void {
  if (!isAllowed) throw new ServerRefusal('notOwner');
}

export class LadderRoutes {
  /** The hash of the operator's player key. */
  private readonly operator: string | undefined;

  constructor(
    private readonly router: Router,
    private readonly rooms: Rooms,
    private readonly matchmaker: Matchmaker,
    private readonly services: Services,
    operatorKey: string | undefined,
  ) {
    this.operator = operatorKey && hashKey(operatorKey);
    this.addListRoutes();
    this.addReadingRoutes();
    this.addEntrantRoutes();
    this.addOwnerRoutes();
  }

  private addListRoutes(): void {
    const { router, services } = this;
    const { access, botRegistry, ladders, limits, store } = services;
    const list = (includes: (ladder: Ladder) => boolean, max = Infinity): PublicLadder[] => {
      const activeAt = ({ results, data }: Ladder): number =>
        results.at(-1)?.finishedAt ?? data.createdAt;
      const found = ladders.all.filter((ladder) => !ladder.data.isDeleted && includes(ladder));
      const latest = found.sort((a, b) => activeAt(b) - activeAt(a)).slice(0, max);
      return latest.map((ladder) => ladders.describe(ladder));
    };
    router.get('/ladders', (ctx) => {
      ctx.body = { ladders: list(({ data }) => !data.unlisted, MAX_LISTED) };
    });
    router.post('/players/ladders', async (ctx) => {
      const { playerKey: key } = await readJson(ctx, z.strictObject({ playerKey }), limits);
      await store.checkKey(key);
      const owner = hashKey(key);
      const isOwn = (ladder: Ladder): boolean =>
        this.manages(owner, ladder) || ladder.entrants.some((one) => one.owner === owner);
      ctx.body = { ladders: list(isOwn) };
    });
    router.post('/ladders', async (ctx) => {
      const { playerKey: key, ...body } = await readJson(ctx, settingsSchema, limits);
      await store.checkKey(key);
      for (const bot of body.houseBots) botRegistry.checkName(bot);
      // The Game may have default rules of its own, and the ladder's must never change.
      const options = resolveMatchOptions({ setupData: { rules: body.rules } }, services);
      const { rules } = services.game.createMatch(options).initialState.G.table;
      const settings = { ...body, rules, houseBots: [...new Set(body.houseBots)] };
      const { id } = await ladders.create(access.quotaForRequest(ctx.req), hashKey(key), settings);
      ctx.body = { id };
    });
  }

  private addReadingRoutes(): void {
    this.get('', async (ctx, ladder) => {
      ctx.body = await this.describe(ladder);
    });
    this.get('/standings.csv', async (ctx, ladder) => {
      // Unlike a page, a file cannot say that it lacks the latest games.
      await ladder.standings.catchUp();
      sendStandings(ctx, ladder, (await this.describe(ladder)).standings);
    });
    this.get('/records.zip', (ctx, ladder) => sendRecords(ctx, ladder, this.services));
    this.get('/games', (ctx, ladder) => this.sendGames(ctx, ladder));
    this.get('/mjai', (ctx) =>
      ctx.throw(426, 'this address takes a WebSocket; a proxy must forward the Upgrade header'),
    );
  }

  private addEntrantRoutes(): void {
    const { matchmaker, rooms, services } = this;
    const ownBot = ({ ladder, owner, name }: Request<{ name: z.ZodType<string> }>): Entrant => {
      const bots = ladder.entrants.filter(({ kind }) => kind === 'bot');
      const bot = ladder.requireEntrant(name, bots);
      checkAllowed(bot.owner === owner);
      return bot;
    };

    this.post('visit', {}, ({ ladder, owner, isManager }): LadderVisit => {
      const own = ladder.entrants.filter((one) => one.owner === owner).map((one) => one.name);
      return { isOwner: isManager, own };
    });
    const kind = z.enum(['bot', 'person']).default('bot');
    this.post('entrants', { name, kind }, async ({ ladder, owner, name, kind }) => ({
      token: await ladder.enter(owner, name, kind),
    }));
    this.post('token', { name }, async (request) => {
      const bot = ownBot(request);
      const token = await request.ladder.replaceToken(bot);
      matchmaker
        .queueOf(request.ladder)
        .dismiss(bot.name, new Error('the token has been replaced'));
      return { token };
    });
    this.post('faults', { name }, async (request) => ({
      faults: await request.ladder.faults.latest(ownBot(request)),
    }));

    const room = {
      players: z.array(name).max(4),
      clock: z.unknown().optional(),
      botDelayMs: z.unknown().optional(),
    };
    this.post('rooms', room, async (request) => {
      const { ctx, ladder, owner, isManager, players, clock, botDelayMs } = request;
      const { rules, houseBots } = ladder.data;
      const { seats } = resolveRules(rules);
      const entrants = players
        .filter((player) => !houseBots.includes(player))
        .map((player) => ladder.requireEntrant(player));
      const people = entrants.filter((entrant) => entrant.kind === 'person');
      if (players.length !== seats || new Set(entrants).size < entrants.length || !people.length) {
        throw new ServerRefusal('badPlayers');
      }
      checkAllowed(isManager || people.some((person) => person.owner === owner));
      services.ladders.checkPlayable(ladder);
      const options = resolveMatchOptions({ setupData: { rules, clock, botDelayMs } }, services);
      // Nobody chooses who deals first.
      shuffle(players, secureRandom);
      const quota = services.access.quotaForRequest(ctx.req);
      return { matchID: (await createLadderMatch(rooms, ladder, players, options, quota)).id };
    });
  }

  private addOwnerRoutes(): void {
    const { matchmaker, rooms } = this;
    const { store, queues } = this.services;
    this.post('remove', { name }, async ({ ladder, owner, isManager, name }) => {
      const entrant = ladder.requireEntrant(name);
      // An author can withdraw a bot.
      checkAllowed(isManager || (entrant.kind === 'bot' && entrant.owner === owner));
      await ladder.remove(entrant);
      matchmaker.queueOf(ladder).dismiss(name, new Error('the bot has been removed'));
    });
    const game = { matchID: z.string(), isVoid: z.boolean().default(true) };
    this.post('void', game, async ({ ladder, isManager, matchID, isVoid }) => {
      checkAllowed(isManager);
      const isRestored = !isVoid && ladder.results.some((result) => result.matchID === matchID);
      if (isRestored && !(await store.loadRecord(matchID, await rooms.requireMatch(matchID)))) {
        throw new ServerRefusal('noRecord');
      }
      await ladder.setVoid(matchID, isVoid);
    });
    this.post('cancel', { matchID: z.string() }, ({ ladder, isManager, matchID }) => {
      checkAllowed(isManager);
      return queues.run(matchID, () => {
        if (!ladder.unfinished.has(matchID) || rooms.get(matchID)?.state.ctx.gameover) {
          throw new ServerRefusal('noMatch', 'the ladder has no such unfinished game');
        }
        return rooms.remove(matchID);
      });
    });
    this.post('close', {}, ({ ladder, isManager }) => {
      checkAllowed(isManager);
      return ladder.update(({ closedAt = Date.now() }) => ({ closedAt }));
    });
    this.post('delete', {}, ({ ladder, isManager }) => {
      checkAllowed(isManager);
      return matchmaker.delete(ladder);
    });
  }

  private manages(owner: string, { data }: Ladder): boolean {
    return owner === data.owner || owner === this.operator;
  }

  /** A match broadcasts its end before it is added to its ladder, which happens in its queue. */
  private endingMatches({ unfinished }: Ladder): string[] {
    return [...unfinished.keys()].filter((id) => this.rooms.get(id)?.state.ctx.gameover);
  }

  private get(path: string, handle: (ctx: Context, ladder: Ladder) => Promise<void>): void {
    const { ladders, queues } = this.services;
    this.router.get(`/ladders/:id${path}`, async (ctx) => {
      const ladder = ladders.require(ctx.params.id);
      const ending = ladder.standings.mayLag ? [] : this.endingMatches(ladder);
      await Promise.all(ending.map((id) => queues.run(id, () => undefined)));
      await handle(ctx, ladder);
    });
  }

  /** Adds `POST /ladders/:id/ROUTE`, whose body has a `playerKey` and these fields. */
  private post<Shape extends z.ZodRawShape>(
    route: string,
    shape: Shape,
    handle: (request: Request<Shape>) => object | Promise<object | void>,
  ): void {
    const { ladders, limits, store } = this.services;
    const schema: z.ZodType = z.strictObject({ ...shape, playerKey });
    this.router.post(`/ladders/:id/${route}`, async (ctx) => {
      const body = (await readJson(ctx, schema, limits)) as { playerKey: string };
      await store.checkKey(body.playerKey);
      const [ladder, owner] = [ladders.require(ctx.params.id), hashKey(body.playerKey)];
      const request = { ctx, ladder, owner, isManager: this.manages(owner, ladder) };
      ctx.set('Cache-Control', 'no-store');
      ctx.body = (await handle({ ...body, ...request } as unknown as Request<Shape>)) ?? {};
    });
  }

  private async describe(ladder: Ladder): Promise<LadderResponse> {
    const { rooms } = this;
    const [, summary] = await Promise.all([ladder.faults.save(), ladder.standings.load()]);
    const queue = this.matchmaker.queueOf(ladder);
    const entrants = ladder.data.entrants.map((entrant): PublicEntrant => {
      const { name, kind, isRemoved, timeouts, illegalReplies, disconnections } = entrant;
      const status = queue.statusOf(name);
      return { name, kind, isRemoved, status, timeouts, illegalReplies, disconnections };
    });
    const house = { kind: 'house', timeouts: 0, illegalReplies: 0, disconnections: 0 } as const;
    const standings = summary.standings.map((own): Standing => ({
      ...own,
      ...(entrants.find((entrant) => entrant.name === own.name) ?? house),
    }));
    const tables = [...ladder.unfinished.keys()].slice(-MAX_TABLES_LISTED).map(async (id) => {
      const match = await rooms.skipIfDamaged(id, rooms.findMatch(id));
      return match ? [toPublicMatch(id, match)] : [];
    });
    return {
      ...this.services.ladders.describe(ladder),
      standings,
      isCurrent:
        summary.revision === ladder.revision &&
        !(ladder.standings.mayLag && this.endingMatches(ladder).length > 0),
      history: summary.history,
      entrants,
      tables: (await Promise.all(tables)).flat().reverse(),
    };
  }

  private async sendGames(ctx: Context, ladder: Ladder): Promise<void> {
    const query = parseWith(gamesQuerySchema, { ...ctx.query });
    const name = query.name?.normalize();
    const all = ladder.results.filter(({ names }) => name === undefined || names.includes(name));
    const page = all.reverse().slice(query.skip, query.skip + GAMES_PER_PAGE);
    const games = page.map(
      ({ matchID, finishedAt, names, scores, ranks, results, faults, isVoid }) => ({
        ...{ matchID, finishedAt, names, scores, ranks, results, faults, isVoid },
      }),
    );
    ctx.body = {
      games,
      total: all.length,
      headToHead:
        name === undefined ? undefined : headToHeadOf(await ladder.standings.load(), name),
    } satisfies LadderGamesResponse;
  }
}

function headToHeadOf({ standings, finishedAbove }: Summary, name: string): HeadToHead[] {
  const own = standings.findIndex((standing) => standing.name === name);
  if (own < 0) return [];
  return standings
    .map(({ name }, other) => ({
      name,
      above: finishedAbove[own][other],
      below: finishedAbove[other][own],
    }))
    .filter(({ above, below }) => above + below > 0);
}
