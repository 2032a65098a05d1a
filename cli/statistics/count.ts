// Counts the games that `stats` was asked for, until they end or Ctrl-C comes.
import type { StatsResults } from '../../arena/report/players';
import { MAIN_THREAD_POOL, type JobPool } from '../../arena/run/node/pool';
import { survey } from '../../arena/run/node/survey';
import { PlayerTotals, isCountable } from '../../arena/statistics/players';
import { PRESETS } from '../../game/rules/presets';
import { filesAt } from '../../records/node/files';
import type { Transcript } from '../../records/record';
import { startProgress } from '../progress';
import {
  SAVE_MILLISECONDS,
  openQueuePool,
  withInterruptSignal,
  type PoolFlags,
} from '../simulation/long-work';
import type { StatsProgress, StatsRequest } from './progress';
import { GameReader, INITIAL_BOOKMARK, type Bookmark } from './reader';

interface CountOptions extends PoolFlags {
  readonly earlier: StatsProgress | null;
  readonly saveProgress?: (progress: StatsProgress) => void;
  readonly outputs: readonly (string | undefined)[];
}

interface Finding {
  /** Null if it is not counted. */
  readonly game: Transcript | null;
  readonly isUnfinished: boolean;
  /** Null for a seat that was not asked for. */
  readonly names: readonly (string | null)[];
  readonly bookmark: Bookmark;
}

/** Names as people type them: an accent may be one character or two. */
const spelling = (name: string): string => name.normalize();

function* findingsOf(reader: GameReader, player?: readonly string[]): Generator<Finding> {
  const wanted = player?.map(spelling);
  for (const { game, bookmark } of reader.games()) {
    const names = game.players
      .map(spelling)
      .map((name) => (!wanted || wanted.includes(name) ? name : null));
    const isWanted = names.some((name) => name !== null);
    const isUnfinished = isWanted && !isCountable(game);
    yield { game: isWanted && !isUnfinished ? game : null, isUnfinished, names, bookmark };
  }
}

async function openPool(flags: PoolFlags, signal: AbortSignal): Promise<JobPool> {
  const nobody = { actors: [], rules: PRESETS.tenhou };
  if (flags.redis !== undefined) return openQueuePool(nobody, flags, signal);
  if (flags.threads === 1) return MAIN_THREAD_POOL;
  const { ThreadPool } = await import('../../arena/run/node/thread-pool');
  return ThreadPool.open(nobody, flags.threads, signal);
}

function filesIn(paths: readonly string[]): number {
  return process.stderr.isTTY ? paths.flatMap((path) => [...filesAt(path)]).length : 0;
}

export async function countGames(
  request: StatsRequest,
  options: CountOptions,
): Promise<{ results: StatsResults; exitCode: number }> {
  const { earlier, saveProgress, outputs } = options;
  let { bookmark = INITIAL_BOOKMARK, unfinished = 0, withoutLuck = 0 }: Partial<StatsProgress> = earlier ?? {};
  const totals = new PlayerTotals(earlier ?? undefined);
  const reader = new GameReader(request, bookmark, outputs);
  const bar = await startProgress(filesIn(request.paths), 'files');

  let savedAt = -Infinity;
  function save(): void {
    saveProgress?.({ request, bookmark, unfinished, withoutLuck, ...totals.toStored() });
    savedAt = performance.now();
  }

  function onFound(found: Finding, luck?: readonly number[]): void {
    if (found.game) totals.add(found.game, found.names, luck);
    if (found.game && !luck) withoutLuck++;
    if (found.isUnfinished) unfinished++;
    bookmark = found.bookmark;
    bar.update(reader.files);
    if (performance.now() - savedAt >= SAVE_MILLISECONDS) save();
  }

  const isInterrupted = await withInterruptSignal(async (signal) => {
    const pool = request.luck ? await openPool(options, signal) : undefined;
    try {
      await survey(findingsOf(reader, request.player), { pool, signal, onFound });
    } finally {
      await pool?.destroy();
    }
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
