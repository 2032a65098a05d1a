// Counts recorded games for their players. They are read here, and a pool measures their luck.
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Transcript } from '../../../records/record';
import { onlySeatOf } from '../../../records/transcript';
import type { LuckBySeat, MeasurableGame } from './luck-job';
import { unlessAborted, type JobPool } from './pool';

/** Whatever was found next, with its game if that is to be measured. */
interface Finding {
  readonly game: Transcript | null;
}

interface SurveyOptions<Found> {
  /** Without one, no luck is measured. */
  readonly pool?: JobPool;
  readonly signal: AbortSignal;
  /** Called in the order of the findings, whichever thread or machine ends first. */
  readonly onFound: (found: Found, luck?: readonly number[]) => void;
}

/** About as long a job as a simulation's. */
const FINDINGS_PER_JOB = 8;
/** Games are held until their job is done, so only a few jobs may wait. */
const JOBS_PER_THREAD = 3;

/** Names, notes and walls play no part in luck, and need not travel. */
function measurable({ game }: Finding): MeasurableGame | null {
  if (!game || onlySeatOf(game) !== null) return null;
  return { rules: game.rules, rounds: game.rounds.map(({ events }) => events) };
}

/** Ends when the findings do, or the signal comes. */
export async function survey<Found extends Finding>(
  findings: Iterable<Found>,
  { pool, signal, onFound }: SurveyOptions<Found>,
): Promise<void> {
  const running: [Found[], Promise<LuckBySeat[]>][] = [];
  const waiting: Found[] = [];

  function handOut(to: JobPool): void {
    const job = to.measureLuck(waiting.map(measurable));
    // A failure is met when the job's turn comes.
    job.catch(() => undefined);
    running.push([waiting.splice(0), job]);
  }

  async function takeAllBut(jobs: number): Promise<void> {
    while (running.length > jobs && !signal.aborted) {
      const [batch, job] = running.shift()!;
      const results = await unlessAborted(job, signal);
      results?.forEach((luck, index) => onFound(batch[index], luck ?? undefined));
    }
  }

  for (const found of findings) {
    if (!pool) onFound(found);
    else if (waiting.push(found) === FINDINGS_PER_JOB) {
      handOut(pool);
      await takeAllBut(pool.threads * Math.min(pool.jobsPerThread, JOBS_PER_THREAD) - 1);
    }
    // Reading never waits, and would keep signals and the pool's messages out.
    await nextTurn();
    if (signal.aborted) return;
  }
  if (pool && waiting.length > 0) handOut(pool);
  await takeAllBut(0);
}
