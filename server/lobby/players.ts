// A player is whoever has a secret key. These routes find their seats and games by it.
import { setImmediate as letOthersRun } from 'node:timers/promises';
import type Router from '@koa/router';
import type { Context } from 'koa';
import type { OwnGame, OwnGames, PublicMatch } from '../../protocol/lobby';
import type { Rooms } from '../match/rooms';
import { withOwner } from '../match/seating';
import type { Services } from '../services';
import {
  hasStarted,
  opensSeat,
  ownerOf,
  publicSeat,
  seatOwnedBy,
  seatsIn,
  type MatchData,
  type StoredSeat,
} from '../storage/stored';
import { readBody } from './bodies';

/** As boardgame.io's own routes give it. */
export function publicMatch(matchID: string, match: MatchData): PublicMatch {
  return { ...match, matchID, players: seatsIn(match).map(publicSeat) };
}

export class Players {
  constructor(
    private readonly rooms: Rooms,
    private readonly services: Services,
  ) {}

  addRoutes(router: Router): void {
    router.post('/players/games', (ctx) => this.sendGames(ctx));
    router.post('/players/claim', (ctx) => this.claimSeats(ctx));
  }

  private async sendGames(ctx: Context): Promise<void> {
    const { limits, store } = this.services;
    const { playerKey, skip, most } = await readBody(ctx, 'games', limits);
    const owner = ownerOf(playerKey);
    const finished = await store.finishedMatchesOf(owner);
    ctx.body = {
      unfinished: await this.gamesOf(owner, this.rooms.ownedBy(owner)),
      finished: await this.gamesOf(owner, finished.slice(skip, skip + most)),
      finishedInAll: finished.length,
    } satisfies OwnGames;
  }

  private async gamesOf(owner: string, ids: readonly string[]): Promise<OwnGame[]> {
    const games: OwnGame[] = [];
    for (const id of ids) {
      const game = await this.rooms.unlessDamaged(id, this.gameOf(owner, id));
      if (game) games.push(game);
    }
    return games;
  }

  private async gameOf(owner: string, id: string): Promise<OwnGame | undefined> {
    const match = await this.rooms.matchOf(id);
    const seat = match && seatOwnedBy(match, owner);
    if (!seat) return undefined;
    const { wind, dealer, honba, players } = (await this.rooms.stateOf(id)).G.table;
    const score = (match.gameover as PublicMatch['gameover'])?.scores[seat.id];
    return {
      match: publicMatch(id, match),
      playerID: String(seat.id),
      progress: hasStarted(match)
        ? { wind, dealer, honba, score: score ?? players[seat.id].score }
        : null,
    };
  }

  /** Lets a key open the seats that these credentials, or another key, open. */
  private async claimSeats(ctx: Context): Promise<void> {
    const { limits, store } = this.services;
    const { playerKey, seats, formerKey } = await readBody(ctx, 'claim', limits);
    const owner = ownerOf(playerKey);
    for (const { matchID, credentials } of seats) {
      await this.claim(matchID, owner, (seat) => opensSeat(credentials, seat));
    }
    if (formerKey !== undefined) {
      const former = ownerOf(formerKey);
      for (const id of [
        ...this.rooms.ownedBy(former),
        ...(await store.finishedMatchesOf(former)),
      ]) {
        await this.claim(id, owner, ({ owners = [] }) => owners.includes(former));
      }
    }
    ctx.body = {};
  }

  /** A key has one seat in a match. A seat that has gone since is passed over. */
  private async claim(
    id: string,
    owner: string,
    isProven: (seat: StoredSeat) => boolean,
  ): Promise<void> {
    await this.services.queues.run(id, async () => {
      const match = await this.rooms.unlessDamaged(id, this.rooms.matchOf(id));
      const seat = match && !seatOwnedBy(match, owner) && seatsIn(match).find(isProven);
      if (seat) await this.rooms.change(id, withOwner(match, seat, owner));
    });
    await letOthersRun();
  }
}
