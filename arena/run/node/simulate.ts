// Cuts a run into jobs, and adds up their results in order, wherever they are played.
import { InputError } from '../../../game/errors';
import { StoppedAtFault } from '../../match/match';
import { needsOneThread } from '../../seat/node/load-actor';
import { addTally, emptyTally, type PlayedGame, type Tally } from '../../statistics/tally';
import { gamesPerSample, type Experiment } from '../plan';
import { loadActors, type Job, type JobResult } from './job';
import { THIS_THREAD, threadPool, unlessAborted, type Pool } from './pool';

export interface SimulateOptions {
  readonly games: number;
  /** How many threads of this machine to use. */
  readonly threads: number;
  /** Opens another place than this machine to play the games. */
  readonly openPool?: () => Promise<Pool>;
  /** The totals of the run's first games, to go on from. */
  readonly from?: Tally;
  /** Ends the run early, with the totals of its first games. */
  readonly signal?: AbortSignal;
  /** Where to write each game's record. */
  readonly outputs?: Job['outputs'];
  /** Rejects with a StoppedAtFault for the run's earliest fault. */
  readonly strict?: boolean;
  /** Called in the order of the run. The run waits for it, so memory stays bounded. */
  readonly onGames?: (games: readonly PlayedGame[]) => void | Promise<void>;
  /** Whether those games come with their transcripts. */
  readonly keepsTranscripts?: boolean;
  /** Called after `onGames`, with totals that include those games. */
  readonly onProgress?: (tally: Readonly<Tally>) => void;
}

/** Games that are sent back one by one, with their records perhaps, must fit in a message. */
const MOST_LISTED_SAMPLES = 500;
/** Jobs grow by steps, since a few quick games say little of the rest. */
const MOST_GROWTH = 4;

async function localPool(experiment: Experiment, wanted: number): Promise<Pool> {
  const threads = (await loadActors(experiment)).some(needsOneThread) ? 1 : wanted;
  return threads > 1 ? threadPool(threads) : THIS_THREAD;
}

export function checkGames(experiment: Experiment, games: number): void {
  const unit = gamesPerSample(experiment);
  if (games % unit === 0) return;
  const nearest = Math.ceil(games / unit) * unit;
  throw new InputError(
    `a duplicate run plays sets of ${unit} games: ask for ${nearest}, not ${games}`,
  );
}

export async function simulate(experiment: Experiment, options: SimulateOptions): Promise<Tally> {
  const { games, threads, openPool, outputs = [], strict, signal, onGames, onProgress } = options;
  checkGames(experiment, games);
  const unit = gamesPerSample(experiment);
  const tally = structuredClone(options.from) ?? emptyTally(experiment.rules.seats);
  if (tally.games >= games) return tally;

  const samplesLeft = (games - tally.games) / unit;
  const pool = await (openPool?.() ?? localPool(experiment, Math.min(threads, samplesLeft)));
  const listsGames = onGames !== undefined;
  const mostSamples = listsGames || outputs.length > 0 ? MOST_LISTED_SAMPLES : Infinity;
  const running: Promise<JobResult>[] = [];
  let assigned = tally.games;
  let samplesPerJob = 1;

  try {
    while (tally.games < games && !signal?.aborted) {
      while (assigned < games && running.length < pool.threads * pool.jobsPerThread) {
        // Jobs shrink towards the end, so that all threads finish together.
        const fairShare = Math.ceil((games - assigned) / unit / pool.threads);
        const size = unit * Math.min(samplesPerJob, fairShare, mostSamples);
        const job = pool.run({
          experiment,
          firstGame: assigned,
          games: size,
          listsGames,
          keepsTranscripts: options.keepsTranscripts,
          outputs,
          strict,
        });
        // A failure is met when the job's turn comes.
        job.catch(() => undefined);
        running.push(job);
        assigned += size;
      }
      const result = await unlessAborted(running.shift()!, signal);
      if (!result) break;
      if (result.stoppedAt) throw new StoppedAtFault(result.stoppedAt);
      const growth = Math.min(pool.jobMilliseconds / result.milliseconds, MOST_GROWTH);
      samplesPerJob = Math.ceil((result.tally.games / unit) * growth);
      await onGames?.(result.games);
      addTally(tally, result.tally);
      onProgress?.(tally);
    }
  } finally {
    await pool.destroy();
  }
  return tally;
}
