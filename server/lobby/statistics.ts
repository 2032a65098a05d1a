// The simulator's statistics for one player's finished games.
import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import type Router from '@koa/router';
import { PlayerTotals } from '../../arena/statistics/players';
import type { OwnStatistics } from '../../protocol/lobby';
import { builtPath } from '../built';
import type { Rooms } from '../match/rooms';
import { Queues } from '../queues';
import type { Services } from '../services';
import { ownerOf, seatOwnedBy, seatsIn } from '../storage/stored';
import { readBody } from './bodies';
import type { MeasuredGame } from './statistics-worker';

/** A request counts games for about this long, so that its page can show progress. */
const COUNTING_MILLISECONDS = 1000;
/** The totals of so many players are kept in memory. Those of others are counted afresh. */
const PLAYERS_KEPT = 200;

interface Count {
  readonly totals: PlayerTotals;
  readonly matches: Set<string>;
}

export class Statistics {
  /** The least recently used first. */
  private readonly counts = new Map<string, Count>();
  /** One for each player, so that two pages do not count a game twice, and one for the thread. */
  private readonly queues = new Queues();
  private thread: Worker | null = null;

  constructor(
    private readonly rooms: Rooms,
    private readonly services: Services,
  ) {}

  addRoutes(router: Router): void {
    router.post('/players/statistics', async (ctx) => {
      const owner = ownerOf((await readBody(ctx, 'statistics', this.services.limits)).playerKey);
      const until = performance.now() + COUNTING_MILLISECONDS;
      ctx.body = await this.queues.run(owner, () => this.statisticsOf(owner, until));
    });
  }

  async close(): Promise<void> {
    await this.thread?.terminate();
  }

  private async statisticsOf(owner: string, until: number): Promise<OwnStatistics> {
    const finished = await this.services.store.finishedMatchesOf(owner);
    if (finished.length === 0) return { statistics: [], uncounted: 0 };
    const { totals, matches } = this.countOf(owner);
    const uncounted = finished.filter((id) => !matches.has(id));
    while (uncounted.length > 0 && performance.now() < until) {
      const id = uncounted.pop()!;
      // One damaged match must not hide the rest.
      await this.add(totals, owner, id).catch((err: unknown) => {
        this.services.log.error({ err, match: id }, 'a match could not be counted');
      });
      matches.add(id);
    }
    return { statistics: totals.statistics(), uncounted: uncounted.length };
  }

  private countOf(owner: string): Count {
    const count = this.counts.get(owner) ?? { totals: new PlayerTotals(), matches: new Set() };
    this.counts.delete(owner);
    this.counts.set(owner, count);
    if (this.counts.size > PLAYERS_KEPT) this.counts.delete(this.counts.keys().next().value!);
    return count;
  }

  private async add(totals: PlayerTotals, owner: string, id: string): Promise<void> {
    const match = await this.rooms.existing(id);
    const record = await this.rooms.recordOf(id, match);
    if (!record) return;
    const { game, luck } = await this.queues.run('thread', () => this.measure(record));
    const own = seatOwnedBy(match, owner);
    totals.add(
      game,
      seatsIn(match).map((seat) => (seat === own ? 'You' : null)),
      luck,
    );
  }

  /** A record that cannot be read ends the thread, and the next one starts another. */
  private async measure(record: string): Promise<MeasuredGame> {
    if (!this.thread) {
      this.thread = new Worker(builtPath('server/lobby/statistics-worker.js'));
      this.thread.on('error', () => (this.thread = null)).unref();
    }
    this.thread.postMessage(record);
    const [measured] = (await once(this.thread, 'message')) as [MeasuredGame];
    return measured;
  }
}
