// The routes that manage player keys: linking seats to one, replacing one, and a browser's session.
import { setImmediate as yieldToEventLoop } from 'node:timers/promises';
import type Router from '@koa/router';
import type { Context } from 'koa';
import * as z from 'zod';
import { InputError } from '../../game/errors';
import { MAX_SEATS_PER_CLAIM } from '../../protocol/lobby';
import { MAX_BROWSER_KEYS, type ClaimResponse, type SessionResponse } from '../../protocol/players';
import type { Rooms } from '../match/rooms';
import { randomId, withSeat } from '../match/seating';
import { ServerRefusal } from '../refusal';
import type { Services } from '../services';
import {
  credentialsMatch,
  findSeatByOwner,
  getSeats,
  hashKey,
  type MatchData,
  type StoredSeat,
} from '../storage/match-data';
import { readKeysCookie, writeKeysCookie } from './players-cookie';
import { playerKey, readJson } from './validation';

/** A seat has several owners if its player has merged their games into another key. */
const MAX_OWNERS = 4;

const claimSchema = z.strictObject({
  playerKey,
  seats: z
    .array(z.strictObject({ matchID: z.string().max(64), credentials: z.string().max(200) }))
    .max(MAX_SEATS_PER_CLAIM)
    .default([]),
  formerKey: playerKey.optional(),
});
const replaceSchema = z.strictObject({ playerKey, newKey: playerKey });
const sessionSchema = z.strictObject({ keys: z.array(playerKey).max(MAX_BROWSER_KEYS).optional() });

/** What is stored under a replaced key's owner. With it, an interrupted transfer can be resumed. */
interface Replacement {
  readonly newOwner: string;
  /** The secret from which the seats' new credentials are derived. */
  readonly salt: string;
}

/** The first owner took the seat, and is never displaced by later claims. */
function withOwner(seat: StoredSeat, owner: string): StoredSeat {
  const [first, ...later] = [...(seat.owners ?? []), owner];
  return { ...seat, owners: [first, ...later.slice(1 - MAX_OWNERS)] };
}

/** Whoever had the old key may have claimed the seat for other keys, so those are dropped too. */
function withNewOwner(seat: StoredSeat, old: string, { newOwner, salt }: Replacement): StoredSeat {
  const [first] = seat.owners!;
  return {
    ...seat,
    owners: first === old ? [newOwner] : [first, newOwner],
    // A match and its rematch must still share their credentials.
    credentials: seat.credentials && hashKey(salt + seat.credentials),
  };
}

export class KeyRoutes {
  constructor(
    router: Router,
    private readonly rooms: Rooms,
    private readonly services: Services,
  ) {
    router.post('/players/claim', (ctx) => this.claimSeats(ctx));
    router.post('/players/replace', (ctx) => this.replaceKey(ctx));
    router.post('/players/session', (ctx) => this.renewSession(ctx));
  }

  /** In the order in which a match changes status, so that one that does so meanwhile is found. */
  private async matchesOf(owner: string): Promise<string[]> {
    const ids: string[] = [];
    for (const status of ['active', 'suspended', 'active', 'finished'] as const) {
      ids.push(...(await this.services.store.find({ status, owner })));
    }
    return [...new Set(ids)];
  }

  /** Saves the seat that `change` returns, if any. A match that no longer exists is skipped. */
  private async changeSeat(
    id: string,
    change: (match: MatchData) => StoredSeat | undefined,
  ): Promise<void> {
    await this.services.queues.run(id, async () => {
      const match = await this.rooms.skipIfDamaged(id, this.rooms.findMatch(id));
      const seat = match && change(match);
      if (seat) await this.rooms.update(id, withSeat(match, seat.id, seat));
    });
    await yieldToEventLoop();
  }

  /** Adds a key to the seats that the given credentials, or a former key, give access to. */
  private async claimSeats(ctx: Context): Promise<void> {
    const { limits, store } = this.services;
    const { playerKey: key, seats, formerKey } = await readJson(ctx, claimSchema, limits);
    await store.checkKey(key);
    await store.checkKey(formerKey);
    const owner = hashKey(key);
    let conflicts = 0;
    const claim = (id: string, isAuthorized: (seat: StoredSeat) => boolean): Promise<void> =>
      this.changeSeat(id, (match) => {
        const seat = getSeats(match).find(isAuthorized);
        // A key owns at most one seat in a match.
        const own = findSeatByOwner(match, owner);
        if (seat && own && seat !== own) conflicts++;
        return seat && !own ? withOwner(seat, owner) : undefined;
      });

    for (const { matchID, credentials } of seats) {
      await claim(matchID, (seat) => credentialsMatch(credentials, seat));
    }
    if (formerKey !== undefined) {
      const former = hashKey(formerKey);
      await this.services.ladders.transfer(former, owner);
      for (const id of await this.matchesOf(former)) {
        await claim(id, ({ owners = [] }) => owners.includes(former));
      }
    }
    ctx.body = (conflicts > 0 ? { conflicts } : {}) satisfies ClaimResponse;
  }

  private loadReplacement(owner: string): Promise<Replacement | undefined> {
    return this.services.store.loadDocument('replaced', owner) as Promise<Replacement | undefined>;
  }

  /** Revokes the key first, and then moves its seats. Repeating the request is harmless. */
  private async replaceKey(ctx: Context): Promise<void> {
    const { access, limits, queues, store } = this.services;
    const { playerKey: key, newKey } = await readJson(ctx, replaceSchema, limits);
    const [old, newOwner] = [hashKey(key), hashKey(newKey)];
    // One queue for all keys, so that two of them cannot be replaced by each other.
    const replacement = await queues.run('replace key', async () => {
      const earlier = await this.loadReplacement(old);
      if (earlier?.newOwner === newOwner) return earlier;
      if (earlier) throw new ServerRefusal('keyReplaced');
      const isUsed =
        (await this.loadReplacement(newOwner)) ?? (await this.matchesOf(newOwner)).length > 0;
      if (old === newOwner || isUsed) throw new InputError('newKey has been used before');
      if (!access.quotaForRequest(ctx.req).keyReplacements.tryRemoveTokens(1)) {
        throw new ServerRefusal('tooFast', 'this address has replaced too many keys today');
      }
      const created = { newOwner, salt: randomId(16) };
      await store.saveDocument('replaced', old, created);
      return created;
    });
    await this.transferSeats(old, replacement);
    const statistics = await store.loadDocument('statistics', old).catch(() => undefined);
    if (statistics) {
      await store.saveDocument('statistics', newOwner, statistics);
      await store.deleteDocument('statistics', old);
    }
    ctx.body = {};
  }

  private async transferSeats(old: string, replacement: Replacement): Promise<void> {
    await this.services.ladders.transfer(old, replacement.newOwner);
    const done = new Set<string>();
    // A seat that is waiting its turn can still open a rematch, so look again until none is new.
    for (;;) {
      const ids = (await this.matchesOf(old)).filter((id) => !done.has(id));
      if (ids.length === 0) return;
      for (const id of ids) {
        done.add(id);
        await this.changeSeat(id, (match) => {
          const seat = findSeatByOwner(match, old);
          return seat && withNewOwner(seat, old, replacement);
        });
      }
    }
  }

  /** Stores the keys that the page sends in its cookie, or else returns those in the cookie. */
  private async renewSession(ctx: Context): Promise<void> {
    const body = await readJson(ctx, sessionSchema, this.services.limits);
    const keys: string[] = [];
    for (const key of new Set(body.keys ?? readKeysCookie(ctx))) {
      const replacement = await this.loadReplacement(hashKey(key));
      // If a crash interrupted the replacement, this completes it.
      if (replacement) await this.transferSeats(hashKey(key), replacement);
      else keys.push(key);
    }
    // A tab that found no cookie must not delete the one that another tab has just set.
    if (body.keys || keys.length > 0) writeKeysCookie(ctx, keys);
    ctx.set('Cache-Control', 'no-store');
    ctx.body = { keys } satisfies SessionResponse;
  }
}
