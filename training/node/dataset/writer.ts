// Streams games into .npz shards. It assigns rows to shards itself, so the files are the same on
// any number of threads.
import { accessSync, constants, mkdirSync, readdirSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { Worker } from 'node:worker_threads';
import { observationSize } from '../../../analysis/observers/observer';
import {
  SupervisedWorker,
  WorkerStoppedError,
} from '../../../arena/workers/node/supervised-worker';
import { loadObserver } from '../../../bots/models/node/load-observer';
import { seatsOf, type Seat } from '../../../game/engine/state';
import { InputError } from '../../../game/errors';
import { withFileName } from '../../../records/node/file-errors';
import { saveFile } from '../../../records/node/save';
import type { Transcript } from '../../../records/record';
import { onlySeatOf } from '../../../records/transcript';
import { ShardWriter, countExamples, type GameSlice } from './shard-worker';

/** Each version has a fixture. */
const MANIFEST = { format: 'bgio-riichi-dataset', version: 1 } as const;
const MANIFEST_NAME = 'manifest.json';
const OUTPUT_FILES = /^(shard-\d+\.npz|manifest\.json)$/;
const FOLDER_IN_USE = 'another run has written shards here; choose another folder';
const MAX_SHARD_BYTES = 2 ** 30;

interface DatasetOptions {
  /** A built-in observer's name, or a module's path. */
  readonly observer: string;
  readonly shardSize: number;
  readonly threads: number;
  /** The players whose decisions are kept. All by default. */
  readonly players?: readonly string[];
}

interface GameEntry {
  readonly source: string;
  readonly seed?: string;
  readonly players: readonly string[];
  readonly seats: readonly Seat[];
  readonly rows: number;
}

export class DatasetWriter {
  readonly games: GameEntry[] = [];
  readonly shards: { readonly file: string; readonly rows: number }[] = [];
  rows = 0;
  private slices: GameSlice[] = [];
  private rowsInShard = 0;
  /** Shards are assigned round-robin. */
  private readonly workers: SupervisedWorker<ShardWriter>[] = [];
  private readonly localWriter = new ShardWriter();
  /** By thread, its latest write. */
  private readonly writes: Promise<void>[] = [];

  static async open(folder: string, options: DatasetOptions): Promise<DatasetWriter> {
    const observer = await loadObserver(options.observer);
    const rowBytes = observationSize(observer) * Float32Array.BYTES_PER_ELEMENT;
    const maxRows = Math.floor(MAX_SHARD_BYTES / rowBytes);
    if (options.shardSize > maxRows) {
      throw new InputError(`a shard's observations may take 1 GiB, which is ${maxRows} of these`);
    }
    withFileName(folder, () => {
      mkdirSync(folder, { recursive: true });
      accessSync(folder, constants.W_OK);
      if (readdirSync(folder).some((name) => OUTPUT_FILES.test(name))) {
        throw new InputError(FOLDER_IN_USE);
      }
    });
    return new DatasetWriter(folder, options, observer.shape);
  }

  private constructor(
    private readonly folder: string,
    private readonly options: DatasetOptions,
    readonly observationShape: readonly number[],
  ) {}

  /** Whether a file is this writer's. Its folder may be among those searched for records. */
  hasWritten(path: string): boolean {
    const isOutput = OUTPUT_FILES.test(basename(path)) || /^\..*\.tmp$/.test(basename(path));
    return isOutput && resolve(dirname(path)) === resolve(this.folder);
  }

  /** Skips a game that shows the hand of no wanted player. */
  async add(game: Transcript, source: string): Promise<void> {
    const seats = this.wantedSeats(game);
    if (seats.length === 0) return;
    const { shardSize } = this.options;
    const rows = countExamples(game, seats);
    const index =
      this.games.push({ source, seed: game.seed, players: game.players, seats, rows }) - 1;
    for (let first = 0; first < rows;) {
      const end = Math.min(rows, first + shardSize - this.rowsInShard);
      this.slices.push({ game, index, seats, first, end });
      this.rowsInShard += end - first;
      if (this.rowsInShard === shardSize) await this.flush(false);
      first = end;
    }
  }

  /** Writes the last shard and then the manifest, whose presence marks a data set as complete. */
  async finish(): Promise<void> {
    if (this.rowsInShard > 0) await this.flush(true);
    for (const write of this.writes) await write;
    const { options, observationShape, rows, shards, games } = this;
    const head = { ...MANIFEST, observer: options.observer, observationShape, rows };
    // One entry per line, for grep.
    const list = (entries: readonly object[]): string =>
      `[\n${entries.map((entry) => JSON.stringify(entry)).join(',\n')}\n]`;
    const text = `${JSON.stringify(head).slice(0, -1)},\n"shards":${list(shards)},\n"games":${list(games)}}\n`;
    const path = join(this.folder, MANIFEST_NAME);
    if (!saveFile(path, text)) throw new InputError(`${path}: ${FOLDER_IN_USE}`);
  }

  /** Waits for the shards that are being written, and stops the threads. */
  async close(): Promise<void> {
    await Promise.allSettled(this.writes);
    await Promise.all(this.workers.map((worker) => worker.terminate()));
  }

  private wantedSeats(game: Transcript): Seat[] {
    const onlySeat = onlySeatOf(game);
    // Unicode has composed and decomposed forms of an accented letter.
    const wanted = this.options.players?.map((name) => name.normalize());
    return (onlySeat === null ? seatsOf(game.rules) : [onlySeat]).filter(
      (seat) => !wanted || wanted.includes(game.players[seat]?.normalize()),
    );
  }

  private async flush(isLast: boolean): Promise<void> {
    const { slices, shards, writes, options } = this;
    const thread = shards.length % options.threads;
    await writes[thread];
    // A data set of a single shard is not worth starting a thread for.
    if (options.threads > 1 && !(isLast && shards.length === 0)) {
      this.workers[thread] ??= new SupervisedWorker(new Worker(require.resolve('./shard-worker')));
    }
    const file = `shard-${String(shards.length).padStart(5, '0')}.npz`;
    writes[thread] = this.writeShard(thread, join(this.folder, file), slices);
    // A failure is thrown when this write is awaited, and must not count as unhandled until then.
    writes[thread].catch(() => undefined);
    shards.push({ file, rows: this.rowsInShard });
    this.rows += this.rowsInShard;
    [this.slices, this.rowsInShard] = [[], 0];
  }

  private async writeShard(thread: number, path: string, slices: GameSlice[]): Promise<void> {
    const args = [path, slices, this.options.observer, this.options.shardSize] as const;
    const saving = this.workers[thread]?.call('write', ...args) ?? this.localWriter.write(...args);
    const isSaved = await saving.catch((error: unknown) => {
      if (!(error instanceof WorkerStoppedError)) throw error;
      throw new InputError(`the observer crashed: ${error.message}`);
    });
    if (!isSaved) throw new InputError(`${path}: ${FOLDER_IN_USE}`);
  }
}
