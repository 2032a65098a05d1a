// Counts the games of `riichi stats`. This thread reads the records, and a pool measures their luck.
import { basename, dirname, join, resolve } from 'node:path';
import { setImmediate as yieldToEventLoop } from 'node:timers/promises';
import type { StatsResults } from '../../arena/report/players';
import {
  unlessAborted,
  type LuckBySeat,
  type LuckJob,
  type JobPool,
} from '../../arena/run/node/job';
import type { ProgressFile } from '../../arena/run/node/progress-file';
import { PlayerTotals } from '../../arena/statistics/players';
import { InputError } from '../../game/errors';
import { PRESETS } from '../../game/rules/presets';
import { listFiles } from '../../records/node/files';
import type { Transcript } from '../../records/record';
import { onlySeatOf } from '../../records/transcript';
import { startProgress } from '../output';
import { GameLoader, isSameGame } from '../records';
import {
  openQueuePool,
  resolvePathFlag,
  withInterruptSignal,
  type LongRunFlags,
} from '../simulation/long-run';
import type { StatsBookmark, StatsProgress, StatsRequest } from './progress';

const INITIAL_BOOKMARK: StatsBookmark = { files: 0, skipped: 0, exitCode: 0, games: 0 };
const FILES_CHANGED = 'files were added or removed since this run began: use a new --resume file';

interface NamedGame {
  readonly name: string;
  readonly game: Transcript;
}

/** A game that has been read. */
interface Entry {
  /** Null if `--player` excludes all of its players. */
  readonly game: Transcript | null;
  /** By seat. Null for a player that `--player` excludes. */
  readonly names: readonly (string | null)[];
  readonly bookmark: StatsBookmark;
}

/** `--out` gives all formats of a game the same stem, so they are read one after another. */
function isOtherFormatOf(previous: NamedGame, current: NamedGame): boolean {
  const stem = ({ name }: NamedGame): string => join(dirname(name), basename(name).split('.')[0]);
  return stem(previous) === stem(current) && isSameGame(previous.game, current.game);
}

/** Reads the games, each with a bookmark from which to resume after it. */
class GameReader {
  /** It also counts the bad files. */
  readonly source: GameLoader;
  /** How many files have been reached. `file` is the latest. */
  files = 0;
  private file = '';

  /** `outputs` are the command's own files, which are ignored if they are among the records. */
  constructor(
    { paths, changes }: StatsRequest,
    private readonly start: StatsBookmark,
    private readonly outputs: readonly (string | undefined)[],
  ) {
    const ignores = (file: string): boolean => this.shouldSkip(file);
    this.source = new GameLoader(paths, { changes, lenient: true, ignores });
    this.source.skipped = start.skipped;
    this.source.exitCode = start.exitCode;
  }

  *entries(players?: readonly string[]): Generator<Entry> {
    // Names are compared in NFC, since an accented letter may be one code point or two.
    const wanted = players?.map((name) => name.normalize());
    let bookmark = { ...this.start, games: 0 };
    let gamesToSkip = this.start.games;
    let last: NamedGame | undefined;
    for (const found of this.source) {
      const { name, game } = found;
      // Single-round files are buffered until they are joined into a game. After a file with a
      // whole game the buffer is empty, so it is safe to resume at that file.
      if (name === this.file && game.rounds.length > 1) {
        const { skipped, exitCode } = this.source;
        bookmark = { files: this.files - 1, nextFile: name, skipped, exitCode, games: 0 };
      }
      bookmark = { ...bookmark, games: bookmark.games + 1 };
      if (gamesToSkip-- <= 0 && !(last && isOtherFormatOf(last, found))) {
        const names = game.players
          .map((player) => player.normalize())
          .map((player) => (!wanted || wanted.includes(player) ? player : null));
        yield { game: names.some((player) => player !== null) ? game : null, names, bookmark };
      }
      last = found;
    }
    if (gamesToSkip > 0) throw new InputError(FILES_CHANGED);
  }

  private shouldSkip(file: string): boolean {
    if (this.outputs.includes(resolve(file))) return true;
    const { files, nextFile = file } = this.start;
    if (this.files === files && file !== nextFile) throw new InputError(FILES_CHANGED);
    this.file = file;
    return this.files++ < files;
  }
}

/** This makes a job about as long as a simulation's. */
const GAMES_PER_JOB = 8;
/** Games stay in memory until their job is done, so only a few jobs may be queued. */
const MAX_JOBS_PER_THREAD = 3;

/** Luck needs every hand, but not the names, notes or walls, so those are not sent to the pool. */
function toMeasurable({ game }: Entry): LuckJob[number] {
  if (!game?.outcome || onlySeatOf(game) !== null) return null;
  return { rules: game.rules, rounds: game.rounds.map(({ events }) => events) };
}

/** Calls `onEntry` in reading order until the signal aborts. Without a pool, no luck is measured. */
async function processEntries(
  entries: Iterable<Entry>,
  pool: JobPool | null,
  signal: AbortSignal,
  onEntry: (entry: Entry, luck: LuckBySeat) => void,
): Promise<void> {
  const running: [Entry[], Promise<LuckBySeat[]>][] = [];
  const batch: Entry[] = [];

  /** Submits the batch, and collects results until at most `maxRunning` jobs are left. */
  async function flush(maxRunning: number): Promise<void> {
    if (pool && batch.length > 0) {
      const job = pool.measureLuck(batch.map(toMeasurable));
      // A rejection is handled later, when the job is awaited in order.
      job.catch(() => undefined);
      running.push([batch.splice(0), job]);
    }
    while (running.length > maxRunning && !signal.aborted) {
      const [submitted, job] = running.shift()!;
      (await unlessAborted(job, signal))?.forEach((luck, index) => onEntry(submitted[index], luck));
    }
  }

  for (const entry of entries) {
    if (!pool) onEntry(entry, null);
    else if (batch.push(entry) === GAMES_PER_JOB) {
      await flush(pool.threads * Math.min(pool.jobsPerThread, MAX_JOBS_PER_THREAD) - 1);
    }
    // Reading is synchronous, and would otherwise block signals and the pool's messages.
    await yieldToEventLoop();
    if (signal.aborted) return;
  }
  await flush(0);
}

async function openPool(flags: LongRunFlags, signal: AbortSignal): Promise<JobPool> {
  const noBots = { actors: [], rules: PRESETS.tenhou };
  if (flags.redis !== undefined) return openQueuePool(noBots, flags, signal);
  const { openLocalPool } = await import('../../arena/run/node/runner');
  return openLocalPool(noBots, flags.threads, signal);
}

/** Counts until the records end or the user interrupts. */
export async function countGames(
  request: StatsRequest,
  flags: LongRunFlags,
  file: ProgressFile<StatsProgress> | null,
): Promise<{ results: StatsResults; exitCode: number }> {
  const { paths, csv, report } = request;
  let { bookmark = INITIAL_BOOKMARK, unfinished = 0, withoutLuck = 0 } = file?.saved ?? {};
  const totals = new PlayerTotals(file?.saved);
  const reader = new GameReader(request, bookmark, [csv, report, resolvePathFlag(flags.resume)]);
  const fileCount = process.stderr.isTTY ? paths.flatMap((path) => [...listFiles(path)]).length : 0;
  const bar = await startProgress(fileCount, 'files');
  const save = (): void =>
    file?.save({ request, bookmark, unfinished, withoutLuck, ...totals.toStored() });

  function onEntry(entry: Entry, luck: LuckBySeat): void {
    const { game, names } = entry;
    if (game?.outcome) {
      totals.add(game, names, luck ?? undefined);
      if (!luck) withoutLuck++;
    } else if (game) unfinished++;
    bookmark = entry.bookmark;
    bar.update(reader.files);
    if (file?.isSaveDue) save();
  }

  const isInterrupted = await withInterruptSignal(async (signal) => {
    const pool = request.luck ? await openPool(flags, signal) : null;
    const entries = reader.entries(request.player);
    await processEntries(entries, pool, signal, onEntry).finally(() => pool?.destroy());
    return signal.aborted;
  }).finally(() => bar.stop());
  if (bookmark !== INITIAL_BOOKMARK) save();

  const { skipped, exitCode } = reader.source;
  const results = {
    games: totals.games,
    unfinished,
    skipped,
    ...(request.luck && { withoutLuck }),
    players: totals.statistics(),
    ...(isInterrupted && { interrupted: true as const }),
  };
  return { results, exitCode };
}
