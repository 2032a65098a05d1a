import { closeSync, openSync, readSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { byName, isClutter } from '../file-names';
import { MAX_FILE_BYTES, tooLargeError } from '../limits';
import { withFiles } from './file-errors';

const CHUNK_BYTES = 64 * 1024;

/** The bytes of a file, or of standard input for `-`. */
export function* fileChunks(path: string): Generator<Uint8Array, void> {
  const file = path === '-' ? 0 : withFiles(() => openSync(path, 'r'));
  try {
    for (;;) {
      const chunk = Buffer.allocUnsafe(CHUNK_BYTES);
      const size = withFiles(() => readSync(file, chunk));
      if (size === 0) return;
      yield chunk.subarray(0, size);
    }
  } finally {
    if (path !== '-') closeSync(file);
  }
}

/** A pipe has no size, so the limit applies as it reads. */
export function readBytes(path: string): Uint8Array {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for (const chunk of fileChunks(path)) {
    if ((size += chunk.length) > MAX_FILE_BYTES) throw tooLargeError();
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

function entriesOf(path: string): string[] | null {
  try {
    return readdirSync(path);
  } catch {
    // Reading it as a file will say what is wrong, if anything is.
    return null;
  }
}

/** A pipe or a device that happens to lie in a folder would block the reader. */
function isSpecial(path: string): boolean {
  try {
    const stats = statSync(path);
    return !stats.isFile() && !stats.isDirectory();
  } catch {
    return false;
  }
}

/** The path itself or, for a folder, every file below it in order. Clutter is left out. */
export function* filesAt(path: string, ancestors: readonly string[] = []): Generator<string> {
  const entries = entriesOf(path);
  if (!entries) {
    if (ancestors.length === 0 || !isSpecial(path)) yield path;
    return;
  }
  const real = realpathSync(path);
  if (ancestors.includes(real)) return;
  for (const name of entries.filter((entry) => !isClutter(entry)).sort(byName)) {
    yield* filesAt(join(path, name), [...ancestors, real]);
  }
}
