// The storage adapter for a SQLite file. It reads on the event loop, and writes through a thread.
import { chmodSync, mkdirSync, realpathSync } from 'node:fs';
import { dirname } from 'node:path';
import type { LogEntry, StorageAPI } from 'boardgame.io';
import { InputError, messageOf } from '../../game/errors';
import { ServerRefusal } from '../refusal';
import {
  Connection,
  DURABLE,
  PRIVATE_MODE,
  SCHEMA_VERSION,
  isSqliteError,
  loadLibsql,
  type Value,
} from './database';
import { GroupWriter } from './group-commit';
import { checkReplacedLock, createPrivateFile, lockDatabase } from './lock';
import {
  getOwners,
  isOver,
  type ListOptions,
  type MatchData,
  type StoredState,
} from './match-data';
import type { Statement } from './write-worker';

/** The size of the health check's test write: more than a move or a new match needs. */
const PROBE_BYTES = 65_536;
/** How long starting and closing wait for a running backup, which blocks a WAL checkpoint. */
const BUSY_TIMEOUT_MILLISECONDS = 10_000;

const DAMAGED_MESSAGE = 'the database is damaged. Restore a backup with riichi restore';

export interface MatchQuery {
  readonly status: 'active' | 'suspended' | 'finished';
  readonly owner?: string;
  /** Of suspended matches, only those that were suspended before this time. */
  readonly before?: number;
}

/** Earlier releases created the files with the default mode, which lets every user read them. */
function makePrivate(path: string): void {
  for (const suffix of ['', '-wal', '-shm', '.lock']) {
    try {
      chmodSync(path + suffix, PRIVATE_MODE);
    } catch {
      // The file does not exist, or another user owns it and has chosen to share it.
    }
  }
}

/** Checks the tables that all matches need. A damaged state or log affects only its own match. */
function checkSharedTables(connection: Connection): void {
  const sql = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT IN (?, ?)";
  for (const table of connection.column<string>(sql, 'states', 'log')) {
    const [result] = connection.column('SELECT * FROM pragma_quick_check(?)', table);
    if (result !== 'ok') throw new Error(DAMAGED_MESSAGE);
  }
}

function metadataChanges(id: string, metadata: MatchData): Statement[] {
  return [
    ['DELETE FROM owners WHERE match_id = ?', id],
    ...getOwners(metadata).map((owner): Statement => [
      'INSERT OR IGNORE INTO owners VALUES (?, ?)',
      id,
      owner,
    ]),
    [
      `UPDATE matches SET is_over = ?, is_listed = ?, updated_at = ?, suspended_at = ?, metadata = ?
       WHERE id = ?`,
      Number(isOver(metadata)),
      Number(!metadata.unlisted),
      metadata.updatedAt,
      metadata.suspendedAt ?? null,
      JSON.stringify(metadata),
      id,
    ],
  ];
}

/** The part of boardgame.io's storage interface that Store uses. One process may serve a file. */
export class SqliteStorage {
  private handles: { reader: Connection; writer: GroupWriter; unlock(): void } | null = null;

  constructor(private readonly path: string) {}

  private get open(): NonNullable<SqliteStorage['handles']> {
    if (!this.handles) throw new Error('the database is closed');
    return this.handles;
  }

  async connect(): Promise<void> {
    const Sqlite = await loadLibsql();
    if (this.handles) return;
    let reader, unlock;
    try {
      mkdirSync(dirname(this.path), { recursive: true });
      createPrivateFile(this.path);
      const path = realpathSync(this.path);
      checkReplacedLock(Sqlite, path);
      unlock = lockDatabase(Sqlite, path);
      reader = new Connection(new Sqlite(path));
      reader.exec(`PRAGMA busy_timeout = ${BUSY_TIMEOUT_MILLISECONDS}`);
      const version = reader.readVersion();
      checkSharedTables(reader);
      if (version < SCHEMA_VERSION) makePrivate(path);
      reader.exec(`${DURABLE}; PRAGMA journal_mode = WAL`);
      reader.migrateFrom(version);
      this.handles = { reader, writer: new GroupWriter(path), unlock };
    } catch (error) {
      reader?.close();
      unlock?.();
      const reason = isSqliteError(error, 'CORRUPT') ? DAMAGED_MESSAGE : messageOf(error);
      throw new InputError(`${this.path}: ${reason}`);
    }
  }

  /** Checkpoints the WAL, leaving a single file that can safely be copied or replaced. */
  async close(): Promise<void> {
    if (!this.handles) return;
    const { reader, writer, unlock } = this.handles;
    this.handles = null;
    try {
      await writer.close();
      // Checkpoint and delete the WAL explicitly, since closing the connection would do neither.
      const [isBlocked] = reader.column<number>('PRAGMA wal_checkpoint(TRUNCATE)');
      if (isBlocked) throw new Error('another program is reading it');
      reader.exec('PRAGMA busy_timeout = 0');
      try {
        reader.exec('PRAGMA journal_mode = DELETE');
      } catch {
        // Another program has the file open. The WAL is already empty, so it can stay.
      }
    } catch (error) {
      throw new InputError(
        `${this.path}: keep its -wal file, which could not be merged into it: ${messageOf(error)}`,
      );
    } finally {
      reader.close();
      unlock();
    }
  }

  private readJson(sql: string, id: string): unknown[] {
    try {
      return this.open.reader.column<string>(sql, id).map((json) => JSON.parse(json) as unknown);
    } catch (error) {
      // The parser's message would quote the stored text, which contains secrets.
      throw error instanceof SyntaxError || isSqliteError(error, 'CORRUPT')
        ? new ServerRefusal('damaged')
        : error;
    }
  }

  private write(changes: Statement[], changesToLog?: Statement[]): Promise<void> {
    return this.open.writer.write({ changes, changesToLog });
  }

  async probeWrite(): Promise<boolean> {
    try {
      await this.write([
        ['DELETE FROM trial_write'],
        ['INSERT INTO trial_write VALUES (randomblob(?))', PROBE_BYTES],
      ]);
      return true;
    } catch {
      return false;
    }
  }

  createMatch(id: string, { initialState, metadata }: StorageAPI.CreateMatchOpts): Promise<void> {
    const state = JSON.stringify(initialState);
    return this.write([
      ["INSERT INTO matches VALUES (?, ?, 0, 0, 0, '', ?, NULL)", id, metadata.gameName, state],
      ['INSERT INTO states VALUES (?, ?)', id, state],
      ...metadataChanges(id, metadata as MatchData),
    ]);
  }

  setState(id: string, state: StoredState, deltalog: LogEntry[]): Promise<void> {
    // The record holds the same information as the log, in a tenth of the space.
    const changeToLog: Statement = state.host.record
      ? ['DELETE FROM log WHERE match_id = ?', id]
      : [
          'INSERT OR REPLACE INTO log VALUES (?, ?, ?)',
          id,
          state._stateID,
          JSON.stringify(deltalog),
        ];
    return this.write(
      [['UPDATE states SET state = ? WHERE match_id = ?', JSON.stringify(state), id]],
      [changeToLog],
    );
  }

  setMetadata(id: string, metadata: MatchData): Promise<void> {
    return this.write(metadataChanges(id, metadata));
  }

  fetch(id: string, { state, metadata, log }: StorageAPI.FetchOpts): object {
    const read = (sql: string): unknown[] => this.readJson(sql, id);
    return {
      state: state && read('SELECT state FROM states WHERE match_id = ?')[0],
      metadata: metadata && read('SELECT metadata FROM matches WHERE id = ?')[0],
      log: log && read('SELECT entries FROM log WHERE match_id = ? ORDER BY state_id').flat(),
    };
  }

  wipe(id: string): Promise<void> {
    return this.write(
      [
        ['DELETE FROM owners WHERE match_id = ?', id],
        ['DELETE FROM states WHERE match_id = ?', id],
        ['DELETE FROM matches WHERE id = ?', id],
      ],
      [['DELETE FROM log WHERE match_id = ?', id]],
    );
  }

  getDocument(key: string): unknown {
    return this.readJson('SELECT json FROM documents WHERE key = ?', key)[0];
  }

  /** The keys that start with a prefix, which ends with a dot. */
  documentKeys(prefix: string): string[] {
    const sql = 'SELECT key FROM documents WHERE key > ? AND key < ?';
    return this.open.reader.column(sql, prefix, `${prefix.slice(0, -1)}/`);
  }

  setDocument(key: string, document: object): Promise<void> {
    const json = JSON.stringify(document);
    return this.write([['INSERT OR REPLACE INTO documents VALUES (?, ?)', key, json]]);
  }

  deleteDocument(key: string): Promise<void> {
    return this.write([['DELETE FROM documents WHERE key = ?', key]]);
  }

  /** Newest first. */
  find({ status, owner, before = Number.MAX_SAFE_INTEGER }: MatchQuery): string[] {
    const [source, ...sourceValues] =
      owner === undefined
        ? ['matches WHERE']
        : ['owners CROSS JOIN matches ON id = match_id WHERE owner = ? AND', owner];
    const conditions: Record<typeof status, [string, ...Value[]]> = {
      active: ['is_over = 0 AND suspended_at IS NULL'],
      suspended: ['is_over = 0 AND suspended_at < ?', before],
      finished: ['is_over = 1'],
    };
    const [condition, ...values] = conditions[status];
    const sql = `SELECT id FROM ${source} ${condition} ORDER BY updated_at DESC`;
    return this.open.reader.column<string>(sql, ...sourceValues, ...values);
  }

  /** Newest first. `gameName` and `isGameover` are required. */
  listMatches({ gameName, where = {}, listedOnly, limit = -1 }: ListOptions): string[] {
    const { isGameover, updatedAfter = -1, updatedBefore = Number.MAX_SAFE_INTEGER } = where;
    return this.open.reader.column<string>(
      `SELECT id FROM matches
       WHERE is_over = ? AND is_listed IN (1, ?) AND updated_at > ? AND updated_at < ?
         AND game_name = ?
       ORDER BY updated_at DESC LIMIT ?`,
      Number(isGameover),
      Number(listedOnly ?? false),
      updatedAfter,
      updatedBefore,
      gameName!,
      limit,
    );
  }
}
