// A player's statistics. Counting a game takes about 0.1 s, so the totals are stored.
import * as z from 'zod/mini';
import { PlayerTotals } from '../../arena/statistics/players';
import { playerTallySchema } from '../../arena/statistics/schemas';
import type { PlayerStatisticsResponse } from '../../protocol/lobby';
import { KeyedQueue } from '../keyed-queue';
import type { Services } from '../services';
import { StatisticsThread } from '../statistics/thread';
import { findSeatByOwner, getSeats, isAutoplayed } from '../storage/match-data';

/** Increase it when a tally's meaning or the luck model changes: the games are counted again. */
const STATISTICS_VERSION = 1;

/** A request counts games for about this long, so that the page can show progress. */
const BUDGET_MILLISECONDS = 1000;

const storedSchema = z.object({
  version: z.literal(STATISTICS_VERSION),
  totals: z.object({ games: z.int(), players: z.array(playerTallySchema) }),
  /** The matches that have been counted, or left out because the server played them. */
  matches: z.array(z.string()),
});

export class StoredStatistics {
  /** Keyed by owner, so that concurrent requests do not count a game twice. */
  private readonly queues = new KeyedQueue();
  /** The matches that could not be counted. They are tried again after a restart. */
  private readonly failed = new Set<string>();
  private readonly thread = new StatisticsThread();
  private isClosed = false;

  constructor(private readonly services: Services) {}

  /** Adds some of the player's uncounted games to their totals, and summarises those. */
  update(owner: string): Promise<PlayerStatisticsResponse> {
    const deadline = performance.now() + BUDGET_MILLISECONDS;
    return this.queues.run(owner, () => this.count(owner, deadline));
  }

  /** Waits until what has been counted is saved. */
  async close(): Promise<void> {
    this.isClosed = true;
    await this.queues.drain();
    await this.thread.close();
  }

  private async count(owner: string, deadline: number): Promise<PlayerStatisticsResponse> {
    const { store, log } = this.services;
    const finished = new Set(await store.find({ status: 'finished', owner }));
    // Totals that are damaged, from another version, or include a lost match are discarded.
    const document = await store.loadDocument('statistics', owner).catch(() => undefined);
    let stored = storedSchema.safeParse(document).data;
    if (stored?.matches.some((id) => !finished.has(id))) stored = undefined;

    const totals = new PlayerTotals(stored?.totals);
    const matches = new Set(stored?.matches);
    const sizeBefore = matches.size;
    const uncounted = [...finished].filter((id) => !matches.has(id) && !this.failed.has(id));
    while (uncounted.length > 0 && performance.now() < deadline && !this.isClosed) {
      const id = uncounted.pop()!;
      try {
        await this.addMatch(totals, owner, id);
        matches.add(id);
      } catch (err) {
        // One damaged match must not hide the rest.
        log.error({ err, match: id }, 'a match could not be counted');
        this.failed.add(id);
      }
    }
    if (matches.size > sizeBefore) {
      const saved = {
        version: STATISTICS_VERSION,
        totals: totals.toStored(),
        matches: [...matches],
      };
      await store.saveDocument('statistics', owner, saved);
    }
    return { statistics: totals.statistics(), uncounted: uncounted.length };
  }

  private async addMatch(totals: PlayerTotals, owner: string, id: string): Promise<void> {
    const { store } = this.services;
    const match = (await store.loadMatch(id))!;
    const own = findSeatByOwner(match, owner);
    if (!own || own.isAutoplayed) return;
    // A match that an earlier release finished has no mark.
    if (isAutoplayed(await store.loadState(id), own.id)) return;
    const record = await store.loadRecord(id, match);
    if (!record) throw new Error('it has no record');
    const { game, luck } = await this.thread.call('measure', record);
    const names = getSeats(match).map((seat) => (seat === own ? 'You' : null));
    totals.add(game, names, luck);
  }
}
