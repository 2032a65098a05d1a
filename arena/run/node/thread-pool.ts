// Runs jobs on worker threads, and recovers from a bot that hangs or crashes its thread.
import { resolve } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { isModulePath } from '../../../bots/host/actor-spec';
import { formatErrorWithSource } from '../../../bots/host/node/source-line';
import { InputError } from '../../../game/errors';
import { SupervisedWorker, WorkerStoppedError } from '../../workers/node/supervised-worker';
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

const CHECK_MILLISECONDS = 250;
/** A call that lasts this long gets a warning. */
const SLOW_SECONDS = 5;
/** A thread counts as hung if it has not interrupted a bot this long after the decision timeout. */
const HUNG_SECONDS = 3;

export class ThreadPool implements JobPool {
  readonly jobMilliseconds = LOCAL_JOB_MILLISECONDS;
  readonly jobsPerThread = 4;
  /** Indexed by slot. A job keeps its slot while a crashed thread is replaced. */
  private readonly workers: GameThread[] = [];
  private readonly freeSlots: number[] = [];
  private readonly waiting: ((slot: number) => void)[] = [];
  private isClosed = false;

  /** Checks that the actors load. They are loaded only on the workers, never on the main thread. */
  static async open(lineup: Lineup, threads: number, signal?: AbortSignal): Promise<ThreadPool> {
    const pool = new ThreadPool(threads, hasUserCode(lineup));
    try {
      if (await unlessAborted(pool.workers[0].call('needsOneThread', lineup), signal)) {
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
      (error: unknown) => Promise.reject(toInputError(error)),
    );
  }

  async destroy(): Promise<void> {
    this.isClosed = true;
    await Promise.all(this.workers.map((worker) => worker.terminate()));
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
      const watchdog = startWatchdog(worker, tracker, job, options, hungCalls);
      try {
        return { ...(await worker.call('runJob', job, hungCalls, tracker.cells)), crash };
      } catch (error) {
        // Between games no bot is running, so this is bad input, such as an unwritable record.
        if (error instanceof InputError && !tracker.isPlaying) throw error;
        const { call } = tracker;
        void worker.terminate();
        if (hungCalls.length > hangsBefore || this.isClosed || options.signal?.aborted) continue;
        if (!call) throw toInputError(error, job.experiment);
        crash = attributeCrash(job, call, error as Error);
        const finished = call.game - job.firstGame;
        job = { ...job, games: finished - (finished % gamesPerSample(job.experiment)) };
      } finally {
        clearInterval(watchdog);
      }
    }
  }
}

/** Warns of a slow call, and terminates the thread if the call hangs or the job is abandoned. */
function startWatchdog(
  worker: GameThread,
  tracker: BotCallTracker,
  job: Job,
  { onSlow, signal }: JobOptions,
  hungCalls: BotCall[],
): NodeJS.Timeout {
  const { decisionTimeout = Infinity } = job;
  let lastCall: BotCall | null = null;
  let checks = 0;
  return setInterval(() => {
    const call = tracker.isPlaying ? tracker.call : null;
    // Count checks instead of reading the clock, which keeps running while the machine sleeps.
    checks = call && isDeepStrictEqual(call, lastCall) ? checks + 1 : 0;
    lastCall = call;
    const seconds = (checks * CHECK_MILLISECONDS) / 1000;
    if (seconds === SLOW_SECONDS) {
      onSlow?.(createIncident(job, call!, `it has taken ${seconds} s over one decision`));
    }
    const hasHung = seconds >= decisionTimeout + HUNG_SECONDS;
    if (hasHung) hungCalls.push(call!);
    if (hasHung || signal?.aborted) void worker.terminate();
  }, CHECK_MILLISECONDS);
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
  const suspects = [call.seat, ...seated.keys()].filter((seat) => isModulePath(seated[seat]));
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
  const context = files ? `${files} failed to load` : 'a thread stopped';
  return new InputError(`${context}: ${describeFailure(error)}`);
}
