// Counts the games of `riichi stats`. This thread reads the records, and a pool measures their luck.
import { setImmediate as yieldToEventLoop } from 'node:timers/promises';
import type { StatsResults } from '../../arena/report/players';
import type { LuckBySeat, MeasurableGame } from '../../arena/run/node/job';
import { MAIN_THREAD_POOL, unlessAborted, type JobPool } from '../../arena/run/node/pool';
import type { ProgressFile } from '../../arena/run/node/progress-file';
import { PlayerTotals, isCountable } from '../../arena/statistics/players';
import { PRESETS } from '../../game/rules/presets';
import { listFiles } from '../../records/node/files';
import type { Transcript } from '../../records/record';
import { onlySeatOf } from '../../records/transcript';
import { startProgress } from '../progress';
import {
  openQueuePool,
  resolvePathFlag,
  withInterruptSignal,
  type LongRunFlags,
} from '../simulation/long-run';
import type { StatsBookmark, StatsProgress, StatsRequest } from './progress';
import { GameReader, INITIAL_BOOKMARK } from './reader';

/** A game that has been read. */
interface Entry {
  /** Null if the game is not counted. */
  readonly game: Transcript | null;
  readonly isUnfinished: boolean;
  /** By seat. Null for a player that `--player` excludes. */
  readonly names: readonly (string | null)[];
  readonly bookmark: StatsBookmark;
}

/** This makes a job about as long as a simulation's. */
const GAMES_PER_JOB = 8;
/** Games stay in memory until their job is done, so only a few jobs may be queued. */
const MAX_JOBS_PER_THREAD = 3;

function* readEntries(reader: GameReader, players?: readonly string[]): Generator<Entry> {
  // Names are compared in NFC, since an accented letter may be one code point or two.
  const wanted = players?.map((name) => name.normalize());
  for (const { game, bookmark } of reader.games()) {
    const names = game.players
      .map((name) => name.normalize())
      .map((name) => (!wanted || wanted.includes(name) ? name : null));
    const isWanted = names.some((name) => name !== null);
    const isUnfinished = isWanted && !isCountable(game);
    yield { game: isWanted && !isUnfinished ? game : null, isUnfinished, names, bookmark };
  }
}

/** Luck needs every hand, but not the names, notes or walls, so those are not sent to the pool. */
function toMeasurable({ game }: Entry): MeasurableGame | null {
  if (!game || onlySeatOf(game) !== null) return null;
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
  if (flags.threads === 1) return MAIN_THREAD_POOL;
  const { ThreadPool } = await import('../../arena/run/node/thread-pool');
  return ThreadPool.open(noBots, flags.threads, signal);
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
    if (entry.game) totals.add(entry.game, entry.names, luck ?? undefined);
    if (entry.game && !luck) withoutLuck++;
    if (entry.isUnfinished) unfinished++;
    bookmark = entry.bookmark;
    bar.update(reader.files);
    if (file?.isSaveDue) save();
  }

  const isInterrupted = await withInterruptSignal(async (signal) => {
    const pool = request.luck ? await openPool(flags, signal) : null;
    const entries = readEntries(reader, request.player);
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
