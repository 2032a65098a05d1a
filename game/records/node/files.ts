import { closeSync, openSync, readSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { MAX_FILE_BYTES, tooLargeError } from '../limits';
import { withFiles } from './file-errors';

let buffer: Buffer | undefined;

/** Reads a file, or standard input for `-`. A pipe has no size, so the limit applies as it reads. */
export function readBytes(path: string): Uint8Array {
  const room = (buffer ??= Buffer.allocUnsafe(MAX_FILE_BYTES + 1));
  return withFiles(() => {
    const file = path === '-' ? 0 : openSync(path, 'r');
    try {
      let size = 0;
      for (let read = -1; read !== 0; size += read) {
        if (size > MAX_FILE_BYTES) throw tooLargeError();
        read = readSync(file, room, size, room.length - size, null);
      }
      return Uint8Array.from(room.subarray(0, size));
    } finally {
      if (path !== '-') closeSync(file);
    }
  });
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

const byName = (a: string, b: string): number => a.localeCompare(b, 'en', { numeric: true });

/** The path itself or, for a folder, every file below it in order. Hidden files are left out. */
export function* filesAt(path: string, ancestors: readonly string[] = []): Generator<string> {
  const entries = entriesOf(path);
  if (!entries) {
    if (ancestors.length === 0 || !isSpecial(path)) yield path;
    return;
  }
  const real = realpathSync(path);
  if (ancestors.includes(real)) return;
  for (const name of entries.filter((entry) => !entry.startsWith('.')).sort(byName)) {
    yield* filesAt(join(path, name), [...ancestors, real]);
  }
}
