import { mkdirSync, realpathSync } from 'node:fs';
import { dirname } from 'node:path';
import type { LogEntry, Server, State, StorageAPI } from 'boardgame.io';
import { Sync } from 'boardgame.io/internal';
import Database from 'libsql';
import { InputError, messageOf } from '../../game/errors';
import { Refusal } from '../refusal';
import { isOver, ownersIn, type ListOptions, type MatchData, type StoredState } from './stored';

/** "RIIC", which marks a file as ours. */
const APPLICATION_ID = 0x52494943;

/** The schema's version is the number of these that have run. Only ever add to the end. */
const MIGRATIONS = [
  `CREATE TABLE matches (
     id TEXT PRIMARY KEY,
     game_name TEXT NOT NULL,
     is_over INTEGER NOT NULL,
     is_listed INTEGER NOT NULL,
     updated_at INTEGER NOT NULL,
     metadata TEXT NOT NULL,
     initial_state TEXT NOT NULL
   );
   CREATE INDEX matches_by_age ON matches (is_over, is_listed, updated_at);
   CREATE TABLE states (match_id TEXT PRIMARY KEY, state TEXT NOT NULL);
   CREATE TABLE log (
     match_id TEXT NOT NULL,
     state_id INTEGER NOT NULL,
     entries TEXT NOT NULL,
     PRIMARY KEY (match_id, state_id)
   ) WITHOUT ROWID;`,
  `CREATE TABLE owners (
     match_id TEXT NOT NULL,
     owner TEXT NOT NULL,
     PRIMARY KEY (match_id, owner)
   ) WITHOUT ROWID;
   CREATE INDEX matches_by_owner ON owners (owner);
   CREATE TABLE trial_write (filler BLOB);`,
];

/** More than a move or a new match takes. */
const TRIAL_BYTES = 65_536;
/** A backup that is being made holds up the merging of the write-ahead log. */
const CLOSING_MILLISECONDS = 10_000;

const DAMAGED =
  'the database is damaged. Restore a backup, and delete the -wal and -shm files as you do so';

function isDamage(error: unknown): boolean {
  return String((error as { code?: unknown }).code).startsWith('SQLITE_CORRUPT');
}

type Value = string | number | null;

/** A boardgame.io storage adapter on one SQLite file, which one process at a time may serve. */
export class SqliteStorage extends Sync {
  private database: Database.Database | null = null;
  private lock: Database.Database | null = null;
  private readonly statements = new Map<string, Database.Statement<unknown[]>>();

  constructor(private readonly path: string) {
    super();
  }

  override connect(): void {
    if (this.database) return;
    try {
      if (this.path !== ':memory:') mkdirSync(dirname(this.path), { recursive: true });
      this.database = new Database(this.path);
      const version = this.checkVersion();
      if (this.path !== ':memory:') this.takeLock();
      if (version > 0) this.checkSharedTables();
      // With these, a commit survives the death of the process without waiting for the disk.
      this.database.exec('PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL');
      this.migrateFrom(version);
    } catch (error) {
      this.letGo();
      throw new InputError(`${this.path}: ${isDamage(error) ? DAMAGED : messageOf(error)}`);
    }
  }

  /** Leaves one file that holds everything, so that it can be copied or replaced by itself. */
  close(): void {
    if (!this.database) return;
    try {
      // Leaving WAL mode merges the log and deletes it. Closing the handle would do neither, since
      // libsql keeps it open until its statements are collected.
      this.database.exec(`PRAGMA busy_timeout = ${CLOSING_MILLISECONDS}`);
      const [isBlocked] = this.column<number>('PRAGMA wal_checkpoint(TRUNCATE)');
      if (isBlocked) throw new Error('another program is reading it');
      this.leaveWalMode();
    } catch (error) {
      throw new InputError(
        `${this.path}: keep its -wal file, which could not be merged into it: ${messageOf(error)}`,
      );
    } finally {
      this.letGo();
    }
  }

  private leaveWalMode(): void {
    try {
      this.database!.exec('PRAGMA busy_timeout = 0; PRAGMA journal_mode = DELETE');
    } catch {
      // Another program has the file open. The log is empty by now, so it can stay.
    }
  }

  private letGo(): void {
    this.statements.clear();
    this.database?.close();
    // Closing alone would keep the lock until the handle is collected.
    if (this.lock?.inTransaction) this.lock.exec('ROLLBACK');
    this.lock?.close();
    this.database = this.lock = null;
  }

  /** The lock is on a file of its own, so backups can still read. The system frees it at any exit. */
  private takeLock(): void {
    this.lock = new Database(`${realpathSync(this.path)}.lock`);
    try {
      this.lock.exec('PRAGMA busy_timeout = 0; PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE');
    } catch {
      throw new Error('another server is using this database');
    }
  }

  private checkVersion(): number {
    const [version] = this.column<number>('PRAGMA user_version');
    const [application] = this.column<number>('PRAGMA application_id');
    const isEmpty = this.column('SELECT 1 FROM sqlite_master').length === 0;
    if (!isEmpty && application !== APPLICATION_ID) {
      throw new Error("this is another program's database");
    }
    if (version <= MIGRATIONS.length) return version;
    throw new Error(
      `schema version ${version} is from a later release; this one reads up to ${MIGRATIONS.length}`,
    );
  }

  /** Damage to a state or a log costs single matches, but the other tables serve them all. */
  private checkSharedTables(): void {
    const sql = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT IN (?, ?)";
    for (const table of this.column<string>(sql, 'states', 'log')) {
      const [finding] = this.column('SELECT * FROM pragma_quick_check(?)', table);
      if (finding !== 'ok') throw new Error(DAMAGED);
    }
  }

  private migrateFrom(version: number): void {
    this.atomically(() => {
      for (const migration of MIGRATIONS.slice(version)) this.database!.exec(migration);
      this.database!.exec(
        `PRAGMA user_version = ${MIGRATIONS.length}; PRAGMA application_id = ${APPLICATION_ID}`,
      );
    });
  }

  private statement(sql: string): Database.Statement<unknown[]> {
    if (!this.database) throw new Error('the database is closed');
    if (!this.statements.has(sql)) this.statements.set(sql, this.database.prepare(sql));
    return this.statements.get(sql)!;
  }

  private run(sql: string, ...values: Value[]): void {
    this.statement(sql).run(values);
  }

  private column<Cell>(sql: string, ...values: Value[]): Cell[] {
    return this.statement(sql)
      .all(values)
      .map((row) => Object.values(row as object)[0] as Cell);
  }

  private readJson(sql: string, id: string): unknown[] {
    try {
      return this.column<string>(sql, id).map((json) => JSON.parse(json) as unknown);
    } catch (error) {
      // The parser's own message would quote the text, which holds secrets.
      throw error instanceof SyntaxError || isDamage(error) ? new Refusal('damaged') : error;
    }
  }

  private atomically(changes: () => void): void {
    this.run('BEGIN IMMEDIATE');
    try {
      changes();
      this.run('COMMIT');
    } catch (error) {
      // Some failures, such as a full disk, have rolled back already.
      if (this.database?.inTransaction) this.run('ROLLBACK');
      throw error;
    }
  }

  /** A match can be played on without its log, so damage there does not stop the other changes. */
  private withLog(changes: () => void, changesToLog: () => void): void {
    try {
      this.atomically(() => {
        changes();
        changesToLog();
      });
    } catch (error) {
      if (!isDamage(error)) throw error;
      this.atomically(changes);
    }
  }

  takesWrites(): boolean {
    try {
      this.atomically(() => {
        this.run('DELETE FROM trial_write');
        this.run('INSERT INTO trial_write VALUES (randomblob(?))', TRIAL_BYTES);
      });
      return true;
    } catch {
      return false;
    }
  }

  override createMatch(id: string, { initialState, metadata }: StorageAPI.CreateMatchOpts): void {
    const state = JSON.stringify(initialState);
    this.atomically(() => {
      this.run("INSERT INTO matches VALUES (?, ?, 0, 0, 0, '', ?)", id, metadata.gameName, state);
      this.run('INSERT INTO states VALUES (?, ?)', id, state);
      this.writeMetadata(id, metadata);
    });
  }

  setState(id: string, state: State, deltalog: LogEntry[] = []): void {
    const json = JSON.stringify(state);
    const saveState = (): void =>
      this.run('UPDATE states SET state = ? WHERE match_id = ?', json, id);
    this.withLog(saveState, () => {
      // A record says all that the log does, in a tenth of the space.
      if ((state as Partial<StoredState>).host?.record) {
        this.run('DELETE FROM log WHERE match_id = ?', id);
      } else if (deltalog.length > 0) {
        this.run(
          'INSERT OR REPLACE INTO log VALUES (?, ?, ?)',
          id,
          state._stateID,
          JSON.stringify(deltalog),
        );
      }
    });
  }

  setMetadata(id: string, metadata: Server.MatchData): void {
    this.atomically(() => this.writeMetadata(id, metadata));
  }

  private writeMetadata(id: string, metadata: Server.MatchData): void {
    this.run('DELETE FROM owners WHERE match_id = ?', id);
    for (const owner of ownersIn(metadata as MatchData)) {
      this.run('INSERT OR IGNORE INTO owners VALUES (?, ?)', id, owner);
    }
    const sql =
      'UPDATE matches SET is_over = ?, is_listed = ?, updated_at = ?, metadata = ? WHERE id = ?';
    this.run(
      sql,
      Number(isOver(metadata)),
      Number(!metadata.unlisted),
      metadata.updatedAt,
      JSON.stringify(metadata),
      id,
    );
  }

  fetch<Options extends StorageAPI.FetchOpts>(
    id: string,
    options: Options,
  ): StorageAPI.FetchResult<Options> {
    const read = (sql: string): unknown[] => this.readJson(sql, id);
    return {
      state: options.state && read('SELECT state FROM states WHERE match_id = ?')[0],
      metadata: options.metadata && read('SELECT metadata FROM matches WHERE id = ?')[0],
      initialState:
        options.initialState && read('SELECT initial_state FROM matches WHERE id = ?')[0],
      log:
        options.log && read('SELECT entries FROM log WHERE match_id = ? ORDER BY state_id').flat(),
    } as unknown as StorageAPI.FetchResult<Options>;
  }

  wipe(id: string): void {
    const remove = (): void => {
      this.run('DELETE FROM owners WHERE match_id = ?', id);
      this.run('DELETE FROM states WHERE match_id = ?', id);
      this.run('DELETE FROM matches WHERE id = ?', id);
    };
    this.withLog(remove, () => this.run('DELETE FROM log WHERE match_id = ?', id));
  }

  /** Newest first. */
  finishedMatchesOf(owner: string): string[] {
    return this.column<string>(
      `SELECT id FROM owners CROSS JOIN matches ON id = match_id
       WHERE owner = ? AND is_over ORDER BY updated_at DESC`,
      owner,
    );
  }

  /** Newest first. */
  override listMatches({
    gameName,
    where = {},
    listedOnly,
    most = -1,
  }: ListOptions = {}): string[] {
    const { isGameover, updatedAfter = -1, updatedBefore = Number.MAX_SAFE_INTEGER } = where;
    return this.column<string>(
      `SELECT id FROM matches
       WHERE is_over IN (?, ?) AND is_listed IN (1, ?) AND updated_at > ? AND updated_at < ?
         AND game_name = coalesce(?, game_name)
       ORDER BY updated_at DESC LIMIT ?`,
      Number(isGameover ?? false),
      Number(isGameover ?? true),
      Number(listedOnly ?? false),
      updatedAfter,
      updatedBefore,
      gameName ?? null,
      most,
    );
  }
}
