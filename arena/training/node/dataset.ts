// Streams games into .npz shards. Only one shard is ever in memory.
import { accessSync, constants, mkdirSync, readdirSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { InputError } from '../../../game/errors';
import { namingFile } from '../../../game/records/node/file-errors';
import { saveFile } from '../../../game/records/node/save';
import type { Transcript } from '../../../game/records/record';
import type { Observer } from '../observer';
import { Shard, examplesOf } from '../shard';
import { npzBytes } from './npz';

const SHARD_NAME = /^shard-\d+\.npz$/;
const TAKEN = 'another run has written shards here; choose another folder';

export class DatasetWriter {
  games = 0;
  rows = 0;
  shards = 0;
  private readonly shard: Shard;

  constructor(
    private readonly folder: string,
    observer: Observer,
    shardRows: number,
  ) {
    this.shard = new Shard(observer, shardRows);
    namingFile(folder, () => {
      mkdirSync(folder, { recursive: true });
      accessSync(folder, constants.W_OK);
      if (readdirSync(folder).some((name) => SHARD_NAME.test(name))) throw new InputError(TAKEN);
    });
  }

  /** The shards may go into a folder that is still being searched for records. */
  hasWritten(path: string): boolean {
    return SHARD_NAME.test(basename(path)) && resolve(dirname(path)) === resolve(this.folder);
  }

  add(game: Transcript): void {
    for (const example of examplesOf(game)) {
      this.shard.add(example, this.games);
      if (this.shard.rows === this.shard.capacity) this.flush();
    }
    this.games++;
  }

  /** Writes the rows that are still in memory. */
  flush(): void {
    const { shard } = this;
    if (shard.rows === 0) return;
    const path = join(this.folder, `shard-${String(this.shards).padStart(5, '0')}.npz`);
    if (!saveFile(path, npzBytes(shard.arrays()))) throw new InputError(`${path}: ${TAKEN}`);
    this.shards++;
    this.rows += shard.rows;
    shard.clear();
  }
}
