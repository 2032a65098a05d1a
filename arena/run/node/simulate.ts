// The one runner: cuts a study into jobs, and hands it their results in order, wherever they are played.
import { isModelActor, needsOneThread } from '../../../bots/host/node/load-actor';
import { InputError } from '../../../game/errors';
import { saveRecord, type RecordOutput } from '../../../records/node/save';
import { StoppedAtFault } from '../../match/match';
import { toNamedFault, type PlayedGame, type Tally } from '../../statistics/tally';
import { checkPlan, gamesPlayed, gamesPerSample, type Experiment, type RunTotals } from '../plan';
import { Simulation, type Study } from '../study';
import {
  resolveActorSpecs,
  hasUserCode,
  loadActors,
  type BotIncident,
  type Job,
  type JobResult,
} from './job';
import { MAIN_THREAD_POOL, unlessAborted, type JobOptions, type JobPool } from './pool';
import { ThreadPool } from './thread-pool';

interface RunnerOptions {
  /** How many threads of this machine to use. */
  readonly threads: number;
  /** Opens another place than this machine to play the games. */
  readonly openPool?: (cast: Experiment) => Promise<JobPool>;
  /** Ends the run early, with the totals of its first games. */
  readonly signal?: AbortSignal;
  /** Where to write each game's record. */
  readonly outputs?: readonly RecordOutput[];
  /** Rejects with a StoppedAtFault for the run's earliest fault. */
  readonly strict?: boolean;
  /** In seconds. A longer decision is a fault. */
  readonly decisionTimeout?: number;
  /** How many games each thread has in flight. */
  readonly concurrency?: number;
  readonly onSlow?: JobOptions['onSlow'];
  /** Called in the order of the run. The run waits for it, so memory stays bounded. */
  readonly onGames?: (games: readonly PlayedGame[], experiment: Experiment) => void | Promise<void>;
  /** Whether those games come with their transcripts. */
  readonly keepsTranscripts?: boolean;
  /** Called after `onGames`, with totals that include those games. */
  readonly onProgress?: (totals: RunTotals) => void;
}

/** Games that are sent back one by one, with their records perhaps, must fit in a message. */
const MAX_LISTED_GAMES = 1000;
/** Jobs grow by steps, since a few quick games say little of the rest. */
const MAX_GROWTH = 4;

/** A bot has killed its thread. The study has all the games before that one. */
export class BotCrashError extends InputError {
  constructor(readonly incident: BotIncident) {
    super(formatIncident(incident));
  }
}

export function formatIncident({ players, seat, game, seed, message }: BotIncident): string {
  return `${players[seat]} in seat ${seat}, game ${game}, seed ${seed}: ${message}`;
}

/** A user's code never runs on this thread, which must stay free to watch it. */
async function localPool(cast: Experiment, threads: number, signal?: AbortSignal): Promise<JobPool> {
  const loadsModel = threads > 1 && resolveActorSpecs(cast).some(isModelActor);
  if (!hasUserCode(cast) && !loadsModel) {
    const isAlone = (await loadActors(cast)).some(needsOneThread) || threads === 1;
    if (isAlone) return MAIN_THREAD_POOL;
  }
  return ThreadPool.open(cast, threads, signal);
}

/** What every job of a run has in common. */
function jobSettings(
  study: Study,
  options: RunnerOptions,
): Omit<Job, 'experiment' | 'firstGame' | 'games'> {
  const { outputs = [], strict, onGames, keepsTranscripts, decisionTimeout, concurrency } = options;
  return {
    listsGames: study.needsEachGame || onGames !== undefined,
    keepsTranscripts,
    // Games past the point where the study stops must leave no records.
    outputs: study.needsEachGame ? outputs.map(({ format }) => ({ folder: null, format })) : outputs,
    strict,
    decisionTimeout,
    concurrency,
  };
}

async function takeResult(
  study: Study,
  experiment: Experiment,
  result: JobResult,
  { outputs = [], onGames, onProgress }: RunnerOptions,
): Promise<void> {
  const counted = study.add(result, experiment);
  for (const { game, output, stem, text } of result.records) {
    if (game < gamesPlayed(study.totals)) saveRecord(outputs[output], stem, text);
  }
  await onGames?.(counted, experiment);
  onProgress?.(study.totals);
}

/** Plays until the study is over, or the signal comes. The results are in the study's totals. */
export async function runStudy(study: Study, options: RunnerOptions): Promise<void> {
  const { threads, openPool, outputs = [], signal, onSlow, concurrency = 1 } = options;
  if (study.isOver) return;
  let assigned = gamesPlayed(study.totals);
  const samplesLeft = Math.ceil((study.games - assigned) / gamesPerSample(study.lineup));
  const pool = await (openPool?.(study.lineup) ??
    localPool(study.lineup, Math.min(threads, samplesLeft), signal));
  const settings = jobSettings(study, options);
  const mostGames = settings.listsGames || outputs.length > 0 ? MAX_LISTED_GAMES : Infinity;
  const running: [Experiment, Promise<JobResult>][] = [];
  // A job's last games end one by one, so it needs several for each that is in flight.
  const leastGames = concurrency > 1 ? 4 * concurrency : 1;
  let gamesPerJob = leastGames;

  const handOutJobs = (): void => {
    while (running.length < pool.threads * pool.jobsPerThread) {
      const stage = study.stageAt(assigned);
      if (!stage) return;
      const { experiment, end } = stage;
      const unit = gamesPerSample(experiment);
      // Jobs shrink towards the end, so that all threads finish together.
      const fairShare = (end - assigned) / pool.threads;
      const games = unit * Math.ceil(Math.min(gamesPerJob, fairShare, mostGames) / unit);
      const job = pool.run({ experiment, firstGame: assigned, games, ...settings }, { onSlow });
      // A failure is met when the job's turn comes.
      job.catch(() => undefined);
      running.push([experiment, job]);
      assigned += games;
    }
  };

  try {
    while (!study.isOver && !signal?.aborted) {
      handOutJobs();
      const [experiment, job] = running.shift()!;
      const result = await unlessAborted(job, signal);
      if (!result) break;
      const growth = Math.min(pool.jobMilliseconds / result.milliseconds, MAX_GROWTH);
      gamesPerJob = Math.max(leastGames, result.tally.games * growth);
      if (result.tally.games > 0) await takeResult(study, experiment, result, options);
      if (result.crash && !study.isOver && !result.stoppedAt) throw new BotCrashError(result.crash);
      if (result.stoppedAt && !study.isOver) {
        throw new StoppedAtFault(toNamedFault(result.stoppedAt, experiment.actors));
      }
    }
  } finally {
    await pool.destroy();
  }
}

/** Plays a number of games of one experiment. */
export async function simulate(
  experiment: Experiment,
  { games, ...options }: RunnerOptions & { readonly games: number },
): Promise<Tally> {
  const study = new Simulation(checkPlan({ experiment, games, ruleFlags: [] }));
  await runStudy(study, options);
  return study.totals.tally;
}
