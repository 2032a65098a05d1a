// Observes, packs and saves one shard at a time. Each thread of a data set has one.
import { loadObserver } from '../../../bots/models/node/load-observer';
import type { Seat } from '../../../game/engine/state';
import { saveFile } from '../../../records/node/save';
import type { Transcript } from '../../../records/record';
import { Shard, examplesOf } from '../../shard';
import { npzBytes } from './npz';

/** The examples of some seats in a game, from number `first` to before `end`. */
export interface Part {
  readonly game: Transcript;
  readonly index: number;
  readonly seats: readonly Seat[];
  readonly first: number;
  readonly end: number;
}

export class ShardMaker {
  private shard: Shard | undefined;

  /** False if another file is in the way. */
  async write(
    path: string,
    parts: readonly Part[],
    observer: string,
    capacity: number,
  ): Promise<boolean> {
    const shard = (this.shard ??= new Shard(await loadObserver(observer), capacity));
    shard.clear();
    for (const { game, index, seats, first, end } of parts) {
      let number = 0;
      for (const example of examplesOf(game, seats)) {
        if (number >= first) shard.add(example, index);
        if (++number === end) break;
      }
    }
    return saveFile(path, npzBytes(shard.arrays()));
  }
}
