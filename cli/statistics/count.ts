// Counts the games of `riichi stats`. This thread reads the records, and a pool measures their luck.
import { setImmediate as yieldToEventLoop } from 'node:timers/promises';
import type { StatsResults } from '../../arena/report/players';
import {
  unlessAborted,
  type LuckBySeat,
  type LuckJob,
  type JobPool,
} from '../../arena/run/node/job';
import type { ProgressFile } from '../../arena/run/node/progress-file';
import { PlayerRatings, PlayerTotals } from '../../arena/statistics/players';
import { PRESETS } from '../../game/rules/presets';
import { listFiles } from '../../records/node/files';
import { SeenGames } from '../../records/seen-games';
import { onlySeatOf } from '../../records/transcript';
import { startProgress } from '../output';
import {
  openQueuePool,
  resolvePathFlag,
  withInterruptSignal,
  type LongRunFlags,
} from '../simulation/long-run';
import type { StatsProgress, StatsRequest } from './progress';
import { GameReader, INITIAL_BOOKMARK, restoreRatings, restoreSeen, type Entry } from './reader';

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
  entries: AsyncIterable<Entry>,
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

  for await (const entry of entries) {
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

interface Count {
  readonly results: StatsResults;
  readonly exitCode: number;
  /** Saves the progress again, with the hashes of the output files. */
  readonly save: (outputHashes: string[]) => void;
}

/** A save takes longer the more games it lists, so it waits until they have grown by this share. */
const MIN_GROWTH = 0.002;

/** Counts until the records end or the user interrupts. */
export async function countGames(
  request: StatsRequest,
  flags: LongRunFlags,
  file: ProgressFile<StatsProgress> | null,
): Promise<Count> {
  const { paths, csv, report } = request;
  const start = file?.saved ? await restoreSeen(file.saved) : undefined;
  const { seen = new SeenGames() } = start ?? {};
  // The reader runs ahead of the totals, so the progress file needs a set of its own.
  const counted = file && new SeenGames(seen.toBytes());
  let { bookmark = INITIAL_BOOKMARK } = start ?? {};
  let { unfinished = 0, withoutLuck = 0 } = file?.saved ?? {};
  let [records, savedRecords] = [bookmark.records, 0];
  const totals = new PlayerTotals(file?.saved);
  const ratings = file?.saved ? await restoreRatings(file.saved, seen) : new PlayerRatings();
  const reader = new GameReader(request, bookmark, [csv, report, resolvePathFlag(flags.resume)]);
  const fileCount = process.stderr.isTTY ? paths.flatMap((path) => [...listFiles(path)]).length : 0;
  const bar = await startProgress(fileCount, 'files');

  function save(outputHashes = file?.saved?.outputHashes ?? []): void {
    if (!counted || totals.games + unfinished === 0) return;
    const seen = Buffer.from(counted.toBytes()).toString('base64');
    file.save({
      request,
      bookmark,
      seen,
      outputHashes,
      unfinished,
      withoutLuck,
      ...totals.toStored(),
      orders: ratings.toStored(),
    });
    savedRecords = records;
  }

  function onEntry(entry: Entry, luck: LuckBySeat): void {
    const { game, identity, names } = entry;
    if (game?.outcome) {
      totals.add(game, names, luck ?? undefined);
      ratings.add(game, luck ?? undefined);
      if (!luck) withoutLuck++;
    } else if (game) unfinished++;
    if (identity) counted?.add(identity);
    ({ bookmark, records } = entry);
    bar.update(reader.files);
    if (file?.isSaveDue && records >= savedRecords * (1 + MIN_GROWTH)) save();
  }

  const isInterrupted = await withInterruptSignal(async (signal) => {
    const pool = request.luck ? await openPool(flags, signal) : null;
    const entries = reader.entries(seen);
    await processEntries(entries, pool, signal, onEntry).finally(() => pool?.destroy());
    return signal.aborted;
  }).finally(() => bar.stop());
  save();

  const { skipped, exitCode } = reader.source;
  const results = {
    games: totals.games,
    unfinished,
    copies: Math.max(0, records - totals.games - unfinished),
    skipped,
    ...(request.luck && { withoutLuck }),
    players: ratings.rate(totals.statistics()),
    ...(isInterrupted && { interrupted: true as const }),
  };
  return { results, exitCode, save };
}
