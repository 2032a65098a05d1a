// Reads the finished games in a database of any version, which a server may be using.
import { statSync } from 'node:fs';
import { InputError, messageOf, quote } from '../../game/errors';
import type { FoundText } from '../../records/unpack/unpack';
import { Connection, loadLibsql } from './database';

const BUSY_TIMEOUT_MILLISECONDS = 10_000;
const FIRST_VERSION_WITH_LADDERS = 4;

/** Every finished match, except those that a ladder has declared void. */
function matchesIn(connection: Connection, version: number, ladder?: string): string[] {
  const hasLadders = version >= FIRST_VERSION_WITH_LADDERS;
  const results = (prefix: string, isVoid: boolean): string[] => {
    const sql = `SELECT json ->> 'matchID' FROM documents
                 WHERE key > ? AND key < ? AND ifnull(json ->> 'isVoid', 0) = ?
                 ORDER BY json ->> 'index'`;
    return hasLadders ? connection.column(sql, `${prefix}.`, `${prefix}/`, Number(isVoid)) : [];
  };
  if (ladder === undefined) {
    const voided = new Set(results('result', true));
    const sql = 'SELECT id FROM matches WHERE is_over = 1 ORDER BY updated_at, id';
    return connection.column<string>(sql).filter((id) => !voided.has(id));
  }
  const sql = 'SELECT 1 FROM documents WHERE key = ?';
  if (!hasLadders || connection.column(sql, `ladder.${ladder}`).length === 0) {
    throw new InputError(`there is no ladder ${quote(ladder)}`);
  }
  return results(`result.${ladder}`, false);
}

function readMatch(connection: Connection, path: string, id: string): FoundText {
  const name = `${path}/${id}`;
  try {
    const sql = "SELECT state ->> '$.host.record' FROM states WHERE match_id = ?";
    const [text] = connection.column<string | null>(sql, id);
    if (!text) throw new Error('this match has no record');
    return { name, text };
  } catch (error) {
    return { name, error: new InputError(messageOf(error)) };
  }
}

/** Yields only null if the database is another program's. */
export async function* readStoredRecords(
  path: string,
  ladder?: string,
): AsyncGenerator<FoundText | null> {
  const Sqlite = await loadLibsql();
  let connection;
  try {
    connection = new Connection(new Sqlite(path));
    connection.exec(`PRAGMA busy_timeout = ${BUSY_TIMEOUT_MILLISECONDS}; PRAGMA query_only = ON`);
    if (!connection.isOurs()) return yield null;
    for (const id of matchesIn(connection, connection.readVersion(), ladder)) {
      yield readMatch(connection, path, id);
    }
  } catch (error) {
    yield { name: path, error: new InputError(messageOf(error)) };
  } finally {
    connection?.close();
  }
}

/** Throws unless the path is a server's database that has this ladder. */
export async function checkLadder(path: string, ladder: string): Promise<void> {
  // SQLite would create a file that is missing.
  const isFile = statSync(path, { throwIfNoEntry: false })?.isFile();
  for await (const first of isFile ? readStoredRecords(path, ladder) : [null]) {
    if (first === null) throw new InputError(`--ladder needs a server's database, not ${path}`);
    if (first.name === path) throw new InputError(`--ladder: ${path}: ${first.error!.message}`);
    return;
  }
}
