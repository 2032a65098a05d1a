// The runner: splits a study into jobs, submits them to a pool, and adds their results in game order.
import type { Fingerprints } from '../../../bots/host/node/fingerprint';
import { InputError } from '../../../game/errors';
import { saveRunRecord, type RecordOutput } from '../../../records/node/save';
import { StrictFaultError } from '../../match/match';
import { toNamedFault, type PlayedGame, type Tally } from '../../statistics/tally';
import { warnOnce } from '../../workers/node/supervised-worker';
import { checkPlan, gamesPerSample, gamesPlayed, type Experiment, type RunTotals } from '../plan';
import { Simulation, type Study } from '../study';
import {
  inspectLineup,
  interleavesGames,
  needsOwnThreads,
  MAIN_THREAD_POOL,
  unlessAborted,
  type BotIncident,
  type Lineup,
  type JobResult,
  type PlayOptions,
  type JobOptions,
  type JobPool,
} from './job';
import { ThreadPool } from './thread-pool';

interface RunnerOptions extends PlayOptions, Pick<JobOptions, 'onSlow'> {
  /** How many threads of this machine to use. */
  readonly threads: number;
  /** Opens a pool to use instead of this machine's threads. */
  readonly openPool?: (lineup: Lineup) => Promise<JobPool>;
  /** The actors to fingerprint, if they are not those of the study's lineup. */
  readonly actors?: readonly string[];
  /** The fingerprints that a resumed run began with. */
  readonly expected?: Fingerprints;
  /** Called once the bots have loaded, before any game. The run plays only these bots. */
  readonly onStart?: (fingerprints: Fingerprints) => void;
  /** Ends the run early. The totals then cover its first games, with no gap. */
  readonly signal?: AbortSignal;
  /** Where to write each game's record. */
  readonly outputs?: readonly RecordOutput[];
  /** Receives the games in order. The run waits for it, so memory stays bounded. */
  readonly onGames?: (
    games: readonly PlayedGame[],
    experiment: Experiment,
    fingerprintIds: readonly string[],
  ) => void | Promise<void>;
  /** Called after `onGames`, with totals that include those games. */
  readonly onProgress?: (totals: RunTotals) => void;
}

/** A job that returns each game, and perhaps its records, must fit in one message. */
const MAX_LISTED_GAMES = 1000;
/** A transcript is far larger, and the results of several jobs for each thread wait in memory. */
const MAX_TRANSCRIPTS = 8;
/** Jobs grow by at most this factor, since a few quick games are a poor estimate of the speed. */
const DEFAULT_SIZING = { maxGrowth: 4, minMilliseconds: 0, minShare: 1 };
/** A job's games are then played together, so a larger job is faster for each game. */
const INTERLEAVED_SIZING = { maxGrowth: 64, minMilliseconds: 1500, minShare: 32 };

/** A bot has crashed its thread. The study includes all the games before that one. */
export class BotCrashError extends InputError {
  constructor(readonly incident: BotIncident) {
    super(formatIncident(incident));
  }
}

export function formatIncident({ players, seat, game, seed, message }: BotIncident): string {
  return `${players[seat]} in seat ${seat}, game ${game}, seed ${seed}: ${message}`;
}

function warnOfIncident(incident: BotIncident): void {
  warnOnce(formatIncident(incident), incident.players[incident.seat]);
}

export async function openLocalPool(
  lineup: Lineup,
  threads: number,
  signal?: AbortSignal,
): Promise<JobPool> {
  if (!needsOwnThreads(lineup)) {
    const { fingerprints, needsOneThread } = await inspectLineup(lineup);
    if (needsOneThread || threads === 1) return { ...MAIN_THREAD_POOL, fingerprints };
  }
  return ThreadPool.open(lineup, threads, signal);
}

/** Plays until the study is over or the signal aborts. The results are in the study's totals. */
export async function runStudy(study: Study, options: RunnerOptions): Promise<void> {
  const { threads, openPool, outputs = [], signal, onGames, onProgress, ...rest } = options;
  const {
    actors = study.lineup.actors,
    expected,
    onStart,
    onSlow = warnOfIncident,
    ...play
  } = rest;
  const { concurrency = 1 } = play;
  if (study.isOver) return;
  let nextGame = gamesPlayed(study.totals);
  const samplesLeft = Math.ceil((study.games - nextGame) / gamesPerSample(study.lineup));
  const { rules } = study.lineup;
  const lineup = { rules, actors: [...new Set([...actors, ...study.lineup.actors])], expected };
  const pool = await (openPool?.(lineup) ??
    openLocalPool(lineup, Math.min(threads, samplesLeft), signal));
  const fingerprints = Object.fromEntries(
    Object.entries(pool.fingerprints).filter(([actor]) => actors.includes(actor)),
  );

  const settings = {
    ...play,
    fingerprints,
    listsGames: study.needsEachGame || onGames !== undefined,
  };
  // Concurrency drops as a job's last games finish, so a job needs several times that many games.
  const minGames = concurrency > 1 ? 4 * concurrency : 1;
  const maxListed = play.keepsTranscripts ? Math.max(MAX_TRANSCRIPTS, minGames) : MAX_LISTED_GAMES;
  const maxGames = settings.listsGames || outputs.length > 0 ? maxListed : Infinity;
  let gamesPerJob = minGames;
  const returned = outputs.map(({ format }) => ({ folder: null, format }));
  const running: [Experiment, Promise<JobResult>][] = [];
  const isInterleaved = interleavesGames(lineup, play);
  const { maxGrowth, minMilliseconds, minShare } = isInterleaved
    ? INTERLEAVED_SIZING
    : DEFAULT_SIZING;

  function submitJobs(): void {
    // Jobs that were queued before the speed is known would be too small.
    const depth = isInterleaved ? Math.min(gamesPerJob, 2) : pool.jobsPerThread;
    while (running.length < pool.threads * depth) {
      const stage = study.stageAt(nextGame);
      if (!stage) return;
      const { experiment, end } = stage;
      const sampleSize = gamesPerSample(experiment);
      // Jobs shrink towards the end, so that all threads finish together.
      const left = end - nextGame;
      const evenShare = Math.max(left / pool.threads, Math.min(left, minShare));
      const games = sampleSize * Math.ceil(Math.min(gamesPerJob, evenShare, maxGames) / sampleSize);
      // Records are saved here, in order, if surplus games must leave none: when the study may stop
      // early, and before the first game counts, since until then the run cannot be resumed.
      const savesHere = study.needsEachGame || gamesPlayed(study.totals) === 0;
      const range = { experiment, firstGame: nextGame, games };
      const job = pool.run(
        { ...range, ...settings, outputs: savesHere ? returned : outputs },
        { onSlow },
      );
      // A rejection is handled later, when the job is awaited in order.
      job.catch(() => undefined);
      running.push([experiment, job]);
      nextGame += games;
    }
  }

  async function addResult(result: JobResult, experiment: Experiment): Promise<void> {
    const counted = study.add(result, experiment);
    for (const record of result.records) {
      if (record.game < gamesPlayed(study.totals)) saveRunRecord(outputs[record.output], record);
    }
    await onGames?.(counted, experiment, result.fingerprintIds);
    onProgress?.(study.totals);
  }

  try {
    if (!signal?.aborted) onStart?.(fingerprints);
    while (!study.isOver && !signal?.aborted) {
      submitJobs();
      const [experiment, job] = running.shift()!;
      const result = await unlessAborted(job, signal);
      if (!result) break;
      const { tally, milliseconds, stoppedAt, crash } = result;
      const growth = Math.min(
        Math.max(pool.jobMilliseconds, minMilliseconds) / milliseconds,
        maxGrowth,
      );
      gamesPerJob = Math.max(minGames, tally.games * growth);
      if (tally.games > 0) await addResult(result, experiment);
      if (study.isOver) break;
      if (stoppedAt) throw new StrictFaultError(toNamedFault(stoppedAt, experiment.actors));
      if (crash) throw new BotCrashError(crash);
    }
  } finally {
    await pool.destroy();
  }
}

/** Plays a fixed number of games of one experiment. */
export async function runExperiment(
  experiment: Experiment,
  { games, ...options }: RunnerOptions & { readonly games: number },
): Promise<Tally> {
  const study = new Simulation(checkPlan({ experiment, games, ruleFlags: [] }));
  await runStudy(study, options);
  return study.totals.tally;
}
