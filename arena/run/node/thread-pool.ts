// Runs jobs on worker threads, and recovers from a bot that hangs or crashes its thread.
import { resolve } from 'node:path';
import { isModulePath, isPythonPath } from '../../../bots/host/actor-spec';
import type { Fingerprints } from '../../../bots/host/node/fingerprint';
import { formatErrorWithSource } from '../../../bots/host/node/source-line';
import { SLOW_SECONDS } from '../../../bots/host/node/watchdog';
import { InputError } from '../../../game/errors';
import {
  SupervisedWorker,
  toLoadError,
  WorkerStoppedError,
} from '../../workers/node/supervised-worker';
import { gamesPerSample, createSchedule } from '../plan';
import { BotCallTracker, type BotCall } from './call-tracker';
import {
  actorNames,
  hasUserCode,
  LOCAL_JOB_MILLISECONDS,
  unlessAborted,
  type BotIncident,
  type Job,
  type JobResult,
  type Lineup,
  type LuckBySeat,
  type LuckJob,
  type JobOptions,
  type JobPool,
} from './job';
import { startThread } from './start-thread';
import type { GameThreadApi } from './worker';

type GameThread = SupervisedWorker<GameThreadApi>;

/** A thread counts as hung if it has not interrupted a bot this long after the decision timeout. */
const HUNG_SECONDS = 3;

const RESTARTED = 'its thread was restarted';

export class ThreadPool implements JobPool {
  readonly jobMilliseconds = LOCAL_JOB_MILLISECONDS;
  readonly jobsPerThread = 4;
  fingerprints: Fingerprints = {};
  /** Indexed by slot. A job keeps its slot while a crashed thread is replaced. */
  private readonly workers: GameThread[] = [];
  private readonly freeSlots: number[] = [];
  private readonly waiting: ((slot: number) => void)[] = [];
  private isClosed = false;

  /** Checks that the actors load. They are loaded only on the workers, never on the main thread. */
  static async open(lineup: Lineup, threads: number, signal?: AbortSignal): Promise<ThreadPool> {
    const pool = new ThreadPool(threads, hasUserCode(lineup));
    try {
      const facts = await unlessAborted(pool.workers[0].call('inspectLineup', lineup), signal);
      pool.fingerprints = facts?.fingerprints ?? {};
      if (facts?.needsOneThread) {
        pool.freeSlots.length = 1;
        await Promise.all(pool.workers.splice(1).map((worker) => worker.terminate()));
      }
      return pool;
    } catch (error) {
      await pool.destroy();
      throw toInputError(error, lineup);
    }
  }

  private constructor(
    threads: number,
    private readonly hasUserCode: boolean,
  ) {
    for (let slot = 0; slot < threads; slot++) {
      this.workerIn(slot);
      this.freeSlots.push(slot);
    }
  }

  get threads(): number {
    return this.workers.length;
  }

  run(job: Job, options: JobOptions = {}): Promise<JobResult> {
    return this.withSlot((slot) => this.runWithRecovery(slot, job, options));
  }

  measureLuck(games: LuckJob): Promise<LuckBySeat[]> {
    return this.withSlot((slot) => this.workerIn(slot).call('measureLuck', games)).catch(
      (error: Error) =>
        error.message === RESTARTED ? this.measureLuck(games) : Promise.reject(toInputError(error)),
    );
  }

  /** Later jobs get new threads, which load the bots' files afresh. Running jobs are repeated. */
  restart(): void {
    for (const worker of this.workers) void worker.terminate(RESTARTED);
  }

  async destroy(): Promise<void> {
    this.isClosed = true;
    await Promise.all(
      this.workers.map((worker) => (this.hasUserCode ? worker.close() : worker.terminate())),
    );
  }

  private async withSlot<Result>(task: (slot: number) => Promise<Result>): Promise<Result> {
    const slot =
      this.freeSlots.shift() ?? (await new Promise<number>((take) => this.waiting.push(take)));
    try {
      return await task(slot);
    } finally {
      const next = this.waiting.shift();
      if (next) next(slot);
      else this.freeSlots.push(slot);
    }
  }

  /** Starts a thread if the slot has none that is running. */
  private workerIn(slot: number, signal?: AbortSignal): GameThread {
    if (this.isClosed || signal?.aborted) throw new InputError('the job was abandoned');
    if (!this.workers[slot] || this.workers[slot].failure) {
      this.workers[slot] = new SupervisedWorker(startThread(this.hasUserCode));
    }
    return this.workers[slot];
  }

  /**
   * A stopped thread loses the job's results, so a new thread repeats the job: after a hang with the
   * hung call skipped, and after a crash only up to the sample that crashed.
   */
  private async runWithRecovery(slot: number, job: Job, options: JobOptions): Promise<JobResult> {
    const hungCalls: BotCall[] = [];
    let crash: BotIncident | undefined;
    for (;;) {
      const worker = this.workerIn(slot, options.signal);
      const tracker = new BotCallTracker();
      const hangsBefore = hungCalls.length;
      const stopWatching = watchCalls(worker, tracker, job, options, hungCalls);
      const abandon = (): void => void worker.terminate();
      options.signal?.addEventListener('abort', abandon);
      try {
        return { crash, ...(await worker.call('runJob', job, hungCalls, tracker.cells)) };
      } catch (error) {
        // The thread may have imported a file while it was being edited, so it is never reused.
        void worker.terminate();
        // Between games no bot is running, so this is bad input, such as an unwritable record.
        if (error instanceof InputError && !tracker.isPlaying) throw error;
        const { call } = tracker;
        if (hungCalls.length > hangsBefore || this.isClosed || options.signal?.aborted) continue;
        if (worker.failure?.message === RESTARTED) continue;
        if (!call) throw toInputError(error, job.experiment);
        crash = attributeCrash(job, call, error as Error);
        const finished = call.game - job.firstGame;
        job = { ...job, games: finished - (finished % gamesPerSample(job.experiment)) };
      } finally {
        stopWatching();
        options.signal?.removeEventListener('abort', abandon);
      }
    }
  }
}

/** Calls `readTunables` on a thread of its own. */
export async function readTunablesOnThread(
  lineup: Lineup,
  names: readonly string[],
): ReturnType<GameThreadApi['readTunables']> {
  const worker: GameThread = new SupervisedWorker(startThread(true));
  try {
    return await worker.call('readTunables', lineup, names);
  } catch (error) {
    throw toInputError(error, lineup);
  } finally {
    await worker.terminate();
  }
}

/** Warns of a slow call, and terminates the thread if the call hangs. */
function watchCalls(
  worker: GameThread,
  tracker: BotCallTracker,
  job: Job,
  { onSlow }: JobOptions,
  hungCalls: BotCall[],
): () => void {
  const { decisionTimeout = Infinity, hangSeconds = Infinity } = job;
  let call: BotCall | null = null;
  return worker.watch(
    () => (call = tracker.isPlaying ? tracker.call : null),
    (seconds) => {
      const message = `it has taken ${seconds} s over one decision`;
      if (seconds === SLOW_SECONDS) onSlow?.(createIncident(job, call!, message));
      if (seconds >= hangSeconds) void worker.terminate(message);
      else if (seconds >= decisionTimeout + HUNG_SECONDS) {
        hungCalls.push(call!);
        void worker.terminate();
      }
    },
  );
}

function createIncident(job: Job, { game, seat }: BotCall, message: string): BotIncident {
  const { seed, seating } = createSchedule(job.experiment)(game);
  const players = seating.map((actor) => job.experiment.actors[actor]);
  return { game, seed, players, seat, message };
}

/** An uncaught error may surface long after its bot's call, so its stack outweighs the last call. */
function attributeCrash(job: Job, call: BotCall, error: Error): BotIncident {
  const names = actorNames(job.experiment);
  const seated = createSchedule(job.experiment)(call.game).seating.map((actor) => names[actor]);
  const suspects = [call.seat, ...seated.keys()].filter(
    (seat) => isModulePath(seated[seat]) && !isPythonPath(seated[seat]),
  );
  const inStack = suspects.find((seat) => error.stack?.includes(resolve(seated[seat])));
  const seat = inStack ?? suspects[0] ?? call.seat;
  return createIncident(job, { ...call, seat }, describeFailure(error));
}

/** The message of a WorkerStoppedError already includes the line of the user's code. */
function describeFailure(error: unknown): string {
  return error instanceof WorkerStoppedError ? error.message : formatErrorWithSource(error);
}

/** For a failure outside any game. `lineup` is what the thread was loading. */
function toInputError(error: unknown, lineup?: Lineup): InputError {
  if (error instanceof InputError) return error;
  const files = [...new Set(lineup && actorNames(lineup).filter(isModulePath))].join(' or ');
  if (files && error instanceof WorkerStoppedError) return toLoadError(error, files);
  const context = files ? `${files} failed to load` : 'a thread stopped';
  return new InputError(`${context}: ${describeFailure(error)}`);
}
