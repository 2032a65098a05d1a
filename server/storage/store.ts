// Wraps the storage adapter, built-in or third-party, and adds what boardgame.io's interface lacks.
import type { StorageAPI } from 'boardgame.io';
import type { Logger } from 'pino';
import { migrateState } from '../../game/engine/state';
import { Riichi } from '../../game/riichi';
import type { Metrics } from '../metrics';
import { ServerRefusal } from '../refusal';
import { getOwners, type MatchData, type StoredState } from './match-data';
import { MemoryStorage } from './memory';
import { SqliteStorage } from './sqlite';

/** For this long after a write, the health check reuses its outcome instead of probing. */
const PROBE_INTERVAL_MILLISECONDS = 1000;
/** A third-party adapter cannot be probed, so a failed write marks it unhealthy for this long. */
const FAILURE_EXPIRY_MILLISECONDS = 30_000;

interface Ownership {
  readonly owners: readonly string[];
  readonly updatedAt: number;
}

export class Store {
  /** For reads. It is typed as asynchronous, since awaiting a synchronous adapter is harmless. */
  readonly adapter: StorageAPI.Async;
  private readonly sqlite: SqliteStorage | null;
  private lastWrite = { hasFailed: false, at: -Infinity };
  /** Only SQLite indexes owners. With other adapters, each finished match is read once. */
  private readonly ownerships = new Map<string, Ownership>();

  constructor(
    db: string | StorageAPI.Sync | StorageAPI.Async,
    private readonly metrics: Metrics,
    private readonly log: Logger,
  ) {
    if (db === ':memory:') db = new MemoryStorage();
    this.sqlite = typeof db === 'string' ? new SqliteStorage(db) : null;
    this.adapter = (this.sqlite ?? db) as StorageAPI.Async;
  }

  /** The only way to read a state, so that one from an earlier release is always migrated. */
  async loadState(id: string): Promise<StoredState> {
    const state = (await this.adapter.fetch(id, { state: true })).state as StoredState | undefined;
    if (!state) throw new ServerRefusal('noMatch');
    return { ...state, G: migrateState(state.G) };
  }

  /** All writes go through here, so that a failure is logged, counted and turned into a refusal. */
  async write(match: string, change: (adapter: StorageAPI.Async) => Promise<void>): Promise<void> {
    try {
      await change(this.adapter);
      this.ownerships.delete(match);
      this.lastWrite = { hasFailed: false, at: performance.now() };
    } catch (err) {
      this.lastWrite = { hasFailed: true, at: performance.now() };
      this.metrics.failedWrites.inc();
      this.log.error({ err, match }, 'a change could not be saved');
      throw new ServerRefusal('notSaved');
    }
  }

  /** Whether changes can be saved. Probes the database if there has been no recent write. */
  canWrite(): boolean {
    const age = performance.now() - this.lastWrite.at;
    if (!this.sqlite) return !this.lastWrite.hasFailed || age > FAILURE_EXPIRY_MILLISECONDS;
    if (age > PROBE_INTERVAL_MILLISECONDS) {
      this.lastWrite = { hasFailed: !this.sqlite.probeWrite(), at: performance.now() };
    }
    return !this.lastWrite.hasFailed;
  }

  /** The IDs of a player's finished matches, newest first. */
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

  /** A third-party adapter is left open for its owner to close. */
  close(): void {
    this.sqlite?.close();
  }

  private async readOwnership(id: string): Promise<Ownership> {
    const match = (await this.adapter.fetch(id, { metadata: true })).metadata as MatchData;
    const ownership = { owners: getOwners(match), updatedAt: match.updatedAt };
    this.ownerships.set(id, ownership);
    return ownership;
  }
}
