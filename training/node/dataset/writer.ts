// Streams games into .npz shards. It only decides what goes where, so threads change no file.
import { accessSync, constants, mkdirSync, readdirSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { loadObserver } from '../../../bots/models/node/load-observer';
import { seatsOf, type Seat } from '../../../game/engine/state';
import { InputError } from '../../../game/errors';
import { namingFile } from '../../../records/node/file-errors';
import { saveFile } from '../../../records/node/save';
import type { Transcript } from '../../../records/record';
import { onlySeatOf } from '../../../records/transcript';
import { checkCapacity, countExamples } from '../../shard';
import { onNewThread, onThisThread, type Callable } from '../remote';
import { ShardMaker, type Part } from './shard-maker';

/** Each version has a fixture. */
const MANIFEST = { format: 'bgio-riichi-dataset', version: 1 } as const;
const MANIFEST_NAME = 'manifest.json';
const OUR_NAMES = /^(shard-\d+\.npz|manifest\.json)$/;
const TAKEN = 'another run has written shards here; choose another folder';

interface DatasetOptions {
  /** A built-in observer's name, or a module's path. */
  readonly observer: string;
  readonly shardSize: number;
  readonly threads: number;
  /** Whose decisions to keep. Everybody's by default. */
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
  private parts: Part[] = [];
  private rowsInShard = 0;
  /** They take shards in turn. Each promise gives what went wrong with that maker's last. */
  private readonly makers: { maker: Callable<ShardMaker>; failure: Promise<unknown> }[] = [];

  static async open(folder: string, options: DatasetOptions): Promise<DatasetWriter> {
    const observer = await loadObserver(options.observer);
    checkCapacity(observer, options.shardSize);
    namingFile(folder, () => {
      mkdirSync(folder, { recursive: true });
      accessSync(folder, constants.W_OK);
      if (readdirSync(folder).some((name) => OUR_NAMES.test(name))) throw new InputError(TAKEN);
    });
    return new DatasetWriter(folder, options, observer.shape);
  }

  private constructor(
    private readonly folder: string,
    private readonly options: DatasetOptions,
    readonly observationShape: readonly number[],
  ) {}

  /** The shards may go into a folder that is still being searched for records. */
  hasWritten(path: string): boolean {
    const isOurs = OUR_NAMES.test(basename(path)) || /^\..*\.tmp$/.test(basename(path));
    return isOurs && resolve(dirname(path)) === resolve(this.folder);
  }

  /** A game in which no wanted player can be seen is left out. */
  async add(game: Transcript, source: string): Promise<void> {
    const seats = this.wantedSeats(game);
    if (seats.length === 0) return;
    const { shardSize } = this.options;
    const rows = countExamples(game, seats);
    const index =
      this.games.push({ source, seed: game.seed, players: game.players, seats, rows }) - 1;
    for (let first = 0; first < rows;) {
      const end = Math.min(rows, first + shardSize - this.rowsInShard);
      this.parts.push({ game, index, seats, first, end });
      this.rowsInShard += end - first;
      if (this.rowsInShard === shardSize) await this.handOut(false);
      first = end;
    }
  }

  /** Writes the last shard, and then the manifest, which so marks a data set as whole. */
  async finish(): Promise<void> {
    if (this.rowsInShard > 0) await this.handOut(true);
    for (const { failure } of this.makers) await rethrow(failure);
    const { options, observationShape, rows, shards, games } = this;
    const head = { ...MANIFEST, observer: options.observer, observationShape, rows };
    // A line for each entry suits grep.
    const list = (entries: readonly object[]): string =>
      `[\n${entries.map((entry) => JSON.stringify(entry)).join(',\n')}\n]`;
    const text = `${JSON.stringify(head).slice(0, -1)},\n"shards":${list(shards)},\n"games":${list(games)}}\n`;
    const path = join(this.folder, MANIFEST_NAME);
    if (!saveFile(path, text)) throw new InputError(`${path}: ${TAKEN}`);
  }

  /** Lets the shards that are being written end, and stops the threads. */
  async close(): Promise<void> {
    await Promise.all(this.makers.map(({ maker, failure }) => failure.then(() => maker.stop())));
  }

  private wantedSeats(game: Transcript): Seat[] {
    const onlySeat = onlySeatOf(game);
    // An accent may be typed as one character or as two.
    const wanted = this.options.players?.map((name) => name.normalize());
    return (onlySeat === null ? seatsOf(game.rules) : [onlySeat]).filter(
      (seat) => !wanted || wanted.includes(game.players[seat]?.normalize()),
    );
  }

  private async handOut(isLast: boolean): Promise<void> {
    const { observer, shardSize, threads } = this.options;
    const { parts, makers, shards } = this;
    const turn = shards.length % threads;
    const isWorthAThread = threads > 1 && !(isLast && shards.length === 0);
    const slot = (makers[turn] ??= {
      maker: isWorthAThread
        ? onNewThread(ShardMaker, require.resolve('./shard-maker'))
        : onThisThread(new ShardMaker()),
      failure: Promise.resolve(),
    });
    await rethrow(slot.failure);

    const file = `shard-${String(shards.length).padStart(5, '0')}.npz`;
    const path = join(this.folder, file);
    slot.failure = slot.maker.call('write', path, parts, observer, shardSize).then(
      (isSaved) => (isSaved ? null : new InputError(`${path}: ${TAKEN}`)),
      (error: unknown) => error,
    );
    shards.push({ file, rows: this.rowsInShard });
    this.rows += this.rowsInShard;
    [this.parts, this.rowsInShard] = [[], 0];
  }
}

async function rethrow(failure: Promise<unknown>): Promise<void> {
  const error = await failure;
  if (error) throw error;
}
