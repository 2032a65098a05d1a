// A connection to the server's SQLite file, and the file's schema.
import type Database from 'libsql';
import { InputError, messageOf } from '../../game/errors';

/** "RIIC" in ASCII, which identifies this program's database files. */
const APPLICATION_ID = 0x52494943;

/** The schema version is the number of migrations that have run. Only append to this list. */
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
  `ALTER TABLE matches ADD COLUMN suspended_at INTEGER;
   CREATE INDEX matches_by_suspension ON matches (is_over, suspended_at);
   CREATE TABLE documents (key TEXT PRIMARY KEY, json TEXT NOT NULL);`,
  // Ladders are documents, and need no table. An earlier release must not open the file, because
  // it would finish their matches without counting them.
  '',
];

export const SCHEMA_VERSION = MIGRATIONS.length;

/** The files hold walls and credentials. SQLite gives -wal and -shm the mode of the database. */
export const PRIVATE_MODE = 0o600;

/** A commit waits for the disk. On macOS, only F_FULLFSYNC flushes the drive's own cache. */
export const DURABLE = 'PRAGMA synchronous = FULL; PRAGMA fullfsync = ON';

export type Sqlite = typeof Database;
export type Value = string | number | null;

/** Whether this is an SQLite error of a kind, such as `BUSY`. */
export function isSqliteError(error: unknown, kind: 'BUSY' | 'CORRUPT' | 'NOTADB'): boolean {
  return String((error as { code?: unknown }).code).startsWith(`SQLITE_${kind}`);
}

/** libsql is a native module, and some platforms have no binary for it. */
export async function loadLibsql(): Promise<Sqlite> {
  try {
    return (await import('libsql')).default;
  } catch (error) {
    const [reason] = messageOf(error).split('\n');
    throw new InputError(
      `a database file needs the libsql package, which cannot be loaded on ${process.platform}-${process.arch} (${reason}). ` +
        'Reinstall with npm install --include=optional. If libsql has no binary for this platform, ' +
        'use --db :memory: (matches are lost when the server stops), or give createServer a storage adapter as db',
    );
  }
}

export class Connection {
  private readonly statements = new Map<string, Database.Statement<unknown[]>>();

  constructor(private readonly database: Database.Database) {}

  exec(sql: string): void {
    this.database.exec(sql);
  }

  run(sql: string, ...values: Value[]): void {
    this.statement(sql).run(values);
  }

  /** The first column of each row. */
  column<Cell>(sql: string, ...values: Value[]): Cell[] {
    return this.statement(sql)
      .all(values)
      .map((row) => Object.values(row as object)[0] as Cell);
  }

  transaction(changes: () => void): void {
    this.exec('BEGIN IMMEDIATE');
    try {
      changes();
      this.exec('COMMIT');
    } catch (error) {
      // Some failures, such as a full disk, have rolled back already.
      if (this.database.inTransaction) this.exec('ROLLBACK');
      throw error;
    }
  }

  isOurs(schema = 'main'): boolean {
    return this.column<number>(`PRAGMA ${schema}.application_id`)[0] === APPLICATION_ID;
  }

  checkApplication(schema: string): void {
    const isEmpty = this.column(`SELECT 1 FROM ${schema}.sqlite_master`).length === 0;
    if (!isEmpty && !this.isOurs(schema)) {
      throw new Error("this is another program's database");
    }
  }

  /** Returns the schema version, which is 0 for an empty file. Throws if it cannot be served. */
  readVersion(schema = 'main'): number {
    this.checkApplication(schema);
    const [version] = this.column<number>(`PRAGMA ${schema}.user_version`);
    if (version <= SCHEMA_VERSION) return version;
    throw new Error(
      `schema version ${version} is from a later release; this one reads up to ${SCHEMA_VERSION}`,
    );
  }

  migrateFrom(version: number): void {
    this.transaction(() => {
      this.exec(MIGRATIONS.slice(version).join('\n'));
      this.exec(
        `PRAGMA user_version = ${SCHEMA_VERSION}; PRAGMA application_id = ${APPLICATION_ID}`,
      );
    });
  }

  /** libsql keeps the file open until the prepared statements are garbage-collected. */
  close(): void {
    this.statements.clear();
    this.database.close();
  }

  private statement(sql: string): Database.Statement<unknown[]> {
    if (!this.statements.has(sql)) this.statements.set(sql, this.database.prepare(sql));
    return this.statements.get(sql)!;
  }
}
