import { InputError } from '../game/errors';

const MIB = 2 ** 20;

/** For one game, after unpacking. The longest real games take about a megabyte. */
export const MAX_FILE_BYTES = 4 * MIB;

export function tooLargeError(what = 'the file is'): InputError {
  return new InputError(`${what} larger than the limit of ${MAX_FILE_BYTES / MIB} MiB`);
}

/** Records pack to between a fifth and a fiftieth. Below `freeBytes` the ratio is not checked. */
const ARCHIVE_LIMITS = {
  files: 1_000_000,
  bytes: 32 * 1024 * MIB,
  ratio: 200,
  freeBytes: 32 * MIB,
};

/** What one file has unpacked to so far, with all the archives inside it. */
export class Expansion {
  packedBytes = 0;
  unpackedBytes = 0;
  files = 0;
  isRefused = false;

  check(): void {
    const { files, bytes, ratio, freeBytes } = ARCHIVE_LIMITS;
    if (this.files > files) this.refuse(`${files.toLocaleString('en')} files`);
    if (this.unpackedBytes > bytes) this.refuse(`${bytes / 1024 / MIB} GiB`);
    if (this.unpackedBytes > Math.max(freeBytes, ratio * this.packedBytes)) {
      this.refuse(`${ratio} times its size`);
    }
  }

  private refuse(limit: string): never {
    this.isRefused = true;
    throw new InputError(`the archive unpacks to more than the limit of ${limit}`);
  }
}
