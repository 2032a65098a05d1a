// Saves and loads matches through a storage adapter, built-in or third-party.
import type { State, StorageAPI } from 'boardgame.io';
import type { Logger } from 'pino';
import { actionOfMove } from '../../game/bgio/moves';
import { apply, outcome } from '../../game/engine/engine';
import type { GameEvent } from '../../game/engine/events';
import { initialState, migrateState, roundName } from '../../game/engine/state';
import { Riichi } from '../../game/riichi';
import type { RecordedFault } from '../../records/record';
import { transcribeWithKey } from '../../records/transcript';
import { writeRecord } from '../../records/write';
import type { Metrics } from '../metrics';
import { ServerRefusal } from '../refusal';
import {
  getOwners,
  getPlayerNames,
  hashKey,
  type ListOptions,
  type MatchData,
  type StoredLogEntry,
  type StoredState,
} from './match-data';
import { MemoryStorage } from './memory';
import { SqliteStorage, type MatchQuery } from './sqlite';

/** For this long after a write, the health check reuses its outcome instead of probing. */
const PROBE_INTERVAL_MILLISECONDS = 1000;
/** A third-party adapter cannot be probed, so a failed write marks it unhealthy for this long. */
const FAILURE_EXPIRY_MILLISECONDS = 30_000;

interface History {
  readonly events: GameEvent[];
  readonly faults: RecordedFault[];
}

/** Replays a match's log from its shuffle key (the walls' seed). */
function replayLog({ G, _stateID }: StoredState, log: readonly StoredLogEntry[]): History {
  // After a failed write, an adapter without transactions may have logged a move that was refused.
  const byStateId = new Map(log.map((entry) => [entry._stateID, entry]));
  const state = initialState(G.table.rules, G.key);
  const { events, faults }: History = { events: [], faults: [] };
  for (let id = 0; id < _stateID; id++) {
    const entry = byStateId.get(id);
    if (!entry) throw new Error(`the log lacks move ${id}`);
    const move = entry.action.payload;
    const seat = Number(move.playerID);
    if (entry.isFault) {
      const at = events.length - events.findLastIndex(({ type }) => type === 'deal');
      faults.push({ round: roundName(state.table), seat, at });
    }
    try {
      const action = actionOfMove(move.type, (move.args as unknown[])[1]);
      apply(state, seat, action, (event) => events.push(event));
    } catch {
      // The engine's message could reveal a tile in a live hand.
      throw new Error(`move ${id} of the log cannot be played`);
    }
  }
  return { events, faults };
}

const DOCUMENT_GAME = 'riichi-players';

/** What is stored about a player or a ladder, apart from their matches. */
type DocumentKind = 'statistics' | 'replaced' | 'ladder' | 'result' | 'summary' | 'faults';

interface IndexEntry {
  readonly owners: readonly string[];
  readonly updatedAt: number;
  readonly suspendedAt?: number;
}

export class Store {
  /** Typed as asynchronous, since awaiting a synchronous adapter is harmless. */
  readonly adapter: StorageAPI.Async;
  private readonly sqlite: SqliteStorage | null;
  private lastWrite: { isSaved: boolean | Promise<boolean>; at: number } = {
    isSaved: true,
    at: -Infinity,
  };
  /** By match, what `find` needs, for adapters that lack SQLite's indexes. */
  private readonly index = new Map<string, Promise<IndexEntry | undefined>>();

  constructor(
    db: string | StorageAPI.Sync | StorageAPI.Async,
    private readonly metrics: Metrics,
    private readonly log: Logger,
  ) {
    if (db === ':memory:') db = new MemoryStorage() as unknown as StorageAPI.Sync;
    this.sqlite = typeof db === 'string' ? new SqliteStorage(db) : null;
    this.adapter = (this.sqlite ?? db) as StorageAPI.Async;
  }

  /** The only way to read a state, so that one from an earlier release is always migrated. */
  async loadState(id: string): Promise<StoredState> {
    const state = (await this.adapter.fetch(id, { state: true })).state as StoredState | undefined;
    if (!state) throw new ServerRefusal('noMatch');
    return { ...state, G: migrateState(state.G) };
  }

  async loadMatch(id: string): Promise<MatchData | undefined> {
    return (await this.adapter.fetch(id, { metadata: true })).metadata as MatchData | undefined;
  }

  /** A finished match's game record. It is rebuilt if building it failed when the match ended. */
  async loadRecord(id: string, match: MatchData): Promise<string | undefined> {
    const state = await this.loadState(id);
    return state.host.record ?? this.buildRecord(id, state, [], match);
  }

  /** The events that led to a state, and the decisions that the seats did not make. */
  async history(
    id: string,
    state: StoredState,
    unsaved: readonly StoredLogEntry[] = [],
  ): Promise<History> {
    const { log } = await this.adapter.fetch(id, { log: true });
    return replayLog(state, [...log, ...unsaved]);
  }

  list(options: ListOptions): Promise<string[]> {
    return this.adapter.listMatches({ ...options, gameName: Riichi.name });
  }

  /** Saves a state and its moves in one write. The final state includes the record. */
  async saveMoves(
    id: string,
    state: StoredState,
    log: StoredLogEntry[],
    match: MatchData,
  ): Promise<void> {
    const record = state.ctx.gameover ? await this.buildRecord(id, state, log, match) : undefined;
    // Events are not stored, since they can be rebuilt from the log.
    const stored = { ...state, G: { ...state.G, events: [] }, host: { ...state.host, record } };
    await this.save(id, (db) => db.setState(id, stored, log));
  }

  /** Runs after the final state is saved, or on restart if the server stopped in between. */
  async markFinished(id: string, { ctx, host }: StoredState, match: MatchData): Promise<void> {
    const finished = { ...match, gameover: ctx.gameover, updatedAt: host.endedAt ?? Date.now() };
    await this.write(id, (db) => db.setMetadata(id, finished));
    this.metrics.finished.inc();
    this.log.info({ match: id }, 'match finished');
  }

  /** Changes a match in the adapter. A failure is logged, counted and turned into a refusal. */
  write(match: string, change: (adapter: StorageAPI.Async) => Promise<void>): Promise<void> {
    return this.save(match, change).finally(() => this.index.delete(match));
  }

  /** All writes go through here. */
  private async save(
    match: string | undefined,
    change: (adapter: StorageAPI.Async) => Promise<void>,
  ): Promise<void> {
    try {
      await change(this.adapter);
      this.lastWrite = { isSaved: true, at: performance.now() };
    } catch (err) {
      this.lastWrite = { isSaved: false, at: performance.now() };
      this.metrics.failedWrites.inc();
      this.log.error({ err, match }, 'a change could not be saved');
      throw new ServerRefusal('notSaved');
    }
  }

  /** Whether changes can be saved. Probes the database if there has been no recent write. */
  async canWrite(): Promise<boolean> {
    const age = performance.now() - this.lastWrite.at;
    if (!this.sqlite) return age > FAILURE_EXPIRY_MILLISECONDS || this.lastWrite.isSaved;
    if (age > PROBE_INTERVAL_MILLISECONDS) {
      this.lastWrite = { isSaved: this.sqlite.probeWrite(), at: performance.now() };
    }
    return this.lastWrite.isSaved;
  }

  /** The IDs of the matches that fit the query, most recently updated first. */
  async find(query: MatchQuery): Promise<string[]> {
    if (this.sqlite) return this.sqlite.find(query);
    const { status, owner, before = Infinity } = query;
    const found: [id: string, updatedAt: number][] = [];
    for (const id of await this.list({ where: { isGameover: status === 'finished' } })) {
      if (!this.index.has(id)) this.index.set(id, this.readIndexEntry(id));
      const entry = await this.index.get(id);
      if (!entry || (owner !== undefined && !entry.owners.includes(owner))) continue;
      const { suspendedAt, updatedAt } = entry;
      if (status === 'active' && suspendedAt !== undefined) continue;
      if (status === 'suspended' && (suspendedAt ?? Infinity) >= before) continue;
      found.push([id, updatedAt]);
    }
    return found.sort((a, b) => b[1] - a[1]).map(([id]) => id);
  }

  /** One unreadable match must not hide the others. It is read again for the next query. */
  private async readIndexEntry(id: string): Promise<IndexEntry | undefined> {
    const match = await this.loadMatch(id).catch((err: unknown) => {
      this.index.delete(id);
      this.log.error({ err, match: id }, 'a match could not be read');
    });
    if (!match) return undefined;
    return { owners: getOwners(match), updatedAt: match.updatedAt, suspendedAt: match.suspendedAt };
  }

  /** Returns undefined if there is no such document. */
  async loadDocument(kind: DocumentKind, name: string): Promise<unknown> {
    const key = `${kind}.${name}`;
    return this.sqlite ? this.sqlite.getDocument(key) : (await this.loadMatch(key))?.setupData;
  }

  /** The documents of a kind whose names start with `prefix`. A damaged one is logged and skipped. */
  async loadDocuments(kind: DocumentKind, prefix: '' | `${string}.` = ''): Promise<unknown[]> {
    const start = `${kind}.${prefix}`;
    const keys =
      this.sqlite?.documentKeys(start) ??
      (await this.adapter.listMatches({ gameName: DOCUMENT_GAME, where: { isGameover: false } }));
    const documents: unknown[] = [];
    for (const key of keys.filter((one) => one.startsWith(start))) {
      try {
        documents.push(await this.loadDocument(kind, key.slice(kind.length + 1)));
      } catch (err) {
        this.log.error({ err, document: key }, 'a document could not be read');
      }
    }
    return documents;
  }

  /**
   * boardgame.io's adapters store only matches, so there a document is the `setupData` of a match
   * of another game. Its ID has a dot, which no request's match ID may have.
   */
  saveDocument(kind: DocumentKind, name: string, document: object): Promise<void> {
    const key = `${kind}.${name}`;
    return this.save(undefined, async (db) => {
      if (this.sqlite) return this.sqlite.setDocument(key, document);
      const now = Date.now();
      const metadata = {
        gameName: DOCUMENT_GAME,
        players: {},
        setupData: document,
        unlisted: true,
        createdAt: now,
        updatedAt: now,
      };
      if (await this.loadMatch(key)) return db.setMetadata(key, metadata);
      return db.createMatch(key, { initialState: { _stateID: 0 } as State, metadata });
    });
  }

  deleteDocument(kind: DocumentKind, name: string): Promise<void> {
    const key = `${kind}.${name}`;
    return this.save(undefined, (db) => this.sqlite?.deleteDocument(key) ?? db.wipe(key));
  }

  /** Refuses a player key that has been replaced. */
  async checkKey(playerKey: string | undefined): Promise<void> {
    if (playerKey !== undefined && (await this.loadDocument('replaced', hashKey(playerKey)))) {
      throw new ServerRefusal('keyReplaced');
    }
  }

  /** A third-party adapter is left open for its owner to close. */
  async close(): Promise<void> {
    await this.sqlite?.close();
  }

  /** Returns undefined if the log cannot be read. The match still finishes, and keeps its log. */
  private async buildRecord(
    id: string,
    state: StoredState,
    unsaved: readonly StoredLogEntry[],
    match: MatchData,
  ): Promise<string | undefined> {
    const { table, key } = state.G;
    try {
      const { events, faults } = await this.history(id, state, unsaved);
      const last = events.at(-1);
      const replayed = last?.type === 'gameOver' && last.outcome;
      if (JSON.stringify(replayed) !== JSON.stringify(outcome(state.G))) {
        throw new Error('a hook of the Game changed the result');
      }
      const game = { rules: table.rules, players: getPlayerNames(match), events };
      return writeRecord({ ...transcribeWithKey(game, key), ...(faults.length > 0 && { faults }) });
    } catch (err) {
      this.log.error({ err, match: id }, 'the record cannot be made from the log');
      return undefined;
    }
  }
}
