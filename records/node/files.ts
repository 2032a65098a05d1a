import { closeSync, openSync, readSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { compareNames, isSystemFile } from '../formats';
import { MAX_FILE_BYTES, tooLargeError } from '../limits';
import { withFileErrors } from './file-errors';

const CHUNK_BYTES = 64 * 1024;

/** The bytes of a file, or of standard input for `-`. */
export function* readChunks(path: string): Generator<Uint8Array, void> {
  const file = path === '-' ? 0 : withFileErrors(() => openSync(path, 'r'));
  try {
    for (;;) {
      const chunk = Buffer.allocUnsafe(CHUNK_BYTES);
      const size = withFileErrors(() => readSync(file, chunk));
      if (size === 0) return;
      yield chunk.subarray(0, size);
    }
  } finally {
    if (path !== '-') closeSync(file);
  }
}

/** Reads a whole file. A pipe has no size, so the size limit is checked while reading. */
export function readBytes(path: string): Uint8Array {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for (const chunk of readChunks(path)) {
    if ((size += chunk.length) > MAX_FILE_BYTES) throw tooLargeError();
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

function tryReadFolder(path: string): string[] | null {
  try {
    return readdirSync(path);
  } catch {
    // Not a readable folder. Reading it as a file reports the error, if there is one.
    return null;
  }
}

/** Whether the path is a pipe or a device, which would block the reader. */
function isSpecialFile(path: string): boolean {
  try {
    const stats = statSync(path);
    return !stats.isFile() && !stats.isDirectory();
  } catch {
    return false;
  }
}

/** Yields the path itself or, for a folder, the files below it in order, except system files. */
export function* listFiles(path: string, ancestors: readonly string[] = []): Generator<string> {
  const entries = tryReadFolder(path);
  if (!entries) {
    if (ancestors.length === 0 || !isSpecialFile(path)) yield path;
    return;
  }
  const real = realpathSync(path);
  if (ancestors.includes(real)) return;
  for (const name of entries.filter((entry) => !isSystemFile(entry)).sort(compareNames)) {
    yield* listFiles(join(path, name), [...ancestors, real]);
  }
}
