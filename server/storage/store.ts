// The storage adapter, ours or another's, with what the server needs beyond boardgame.io's calls.
import type { StorageAPI } from 'boardgame.io';
import type { Logger } from 'pino';
import { Riichi } from '../../game/riichi';
import type { Metrics } from '../metrics';
import { Refusal } from '../refusal';
import { SqliteStorage } from './sqlite';
import { ownersIn, type MatchData } from './stored';

/** How long the outcome of a write speaks for the disk. */
const FRESH_MILLISECONDS = 1000;
/** Another's adapter cannot be tried out, so its last failure counts for longer. */
const UNTRIED_MILLISECONDS = 30_000;

interface Ownership {
  readonly owners: readonly string[];
  readonly updatedAt: number;
}

export class Store {
  /** For reading. Awaiting a synchronous adapter does no harm, so each is used as if it were not. */
  readonly adapter: StorageAPI.Async;
  private readonly sqlite: SqliteStorage | null;
  private lastWrite = { hasFailed: false, at: -Infinity };
  /** Another's adapter has no index of players, so each finished match is read once for this. */
  private readonly ownerships = new Map<string, Ownership>();

  constructor(
    db: string | StorageAPI.Sync | StorageAPI.Async,
    private readonly metrics: Metrics,
    private readonly log: Logger,
  ) {
    this.sqlite = typeof db === 'string' ? new SqliteStorage(db) : null;
    this.adapter = (this.sqlite ?? db) as StorageAPI.Async;
  }

  /** Every write goes through here, so that one which fails is logged, counted and refused. */
  async write(match: string, change: (adapter: StorageAPI.Async) => Promise<void>): Promise<void> {
    try {
      await change(this.adapter);
      this.ownerships.delete(match);
      this.lastWrite = { hasFailed: false, at: performance.now() };
    } catch (err) {
      this.lastWrite = { hasFailed: true, at: performance.now() };
      this.metrics.failedWrites.inc();
      this.log.error({ err, match }, 'a change could not be saved');
      throw new Refusal('notSaved');
    }
  }

  /** Whether changes can be saved. If nothing has been written lately, this tries. */
  canWrite(): boolean {
    const age = performance.now() - this.lastWrite.at;
    if (!this.sqlite) return !this.lastWrite.hasFailed || age > UNTRIED_MILLISECONDS;
    if (age > FRESH_MILLISECONDS) {
      this.lastWrite = { hasFailed: !this.sqlite.takesWrites(), at: performance.now() };
    }
    return !this.lastWrite.hasFailed;
  }

  /** The IDs of a player's finished matches, the newest first. */
  async finishedMatchesOf(owner: string): Promise<string[]> {
    if (this.sqlite) return this.sqlite.finishedMatchesOf(owner);
    const own: [id: string, updatedAt: number][] = [];
    const finished = { gameName: Riichi.name, where: { isGameover: true } };
    for (const id of await this.adapter.listMatches(finished)) {
      const { owners, updatedAt } = this.ownerships.get(id) ?? (await this.readOwnership(id));
      if (owners.includes(owner)) own.push([id, updatedAt]);
    }
    return own.sort((a, b) => b[1] - a[1]).map(([id]) => id);
  }

  /** Another's adapter is theirs to close. */
  close(): void {
    this.sqlite?.close();
  }

  private async readOwnership(id: string): Promise<Ownership> {
    const match = (await this.adapter.fetch(id, { metadata: true })).metadata as MatchData;
    const ownership = { owners: ownersIn(match), updatedAt: match.updatedAt };
    this.ownerships.set(id, ownership);
    return ownership;
  }
}
