// Plays jobs on threads, and deals with a bot that hangs or kills its thread.
import { resolve } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { isModulePath, parseActorSpec } from '../../../bots/host/actor-spec';
import { InputError } from '../../../game/errors';
import { gamesPerSample } from '../plan';
import { createSchedule } from '../schedule';
import type { BotCall } from './activity';
import { GameThread, type Death, type Reply } from './game-thread';
import {
  resolveActorSpecs,
  hasUserCode,
  type Lineup,
  type BotIncident,
  type Job,
  type JobResult,
} from './job';
import type { LuckBySeat, LuckJob } from './luck-job';
import { LOCAL_JOB_MILLISECONDS, type JobOptions, type JobPool } from './pool';

const CHECK_MILLISECONDS = 250;
/** A call that lasts this long gets a warning. */
const SLOW_SECONDS = 5;
/** A bot that its own thread has not stopped this long after its time limit has hung the thread. */
const HUNG_SECONDS = 3;

function incidentAt({ experiment }: Job, { game, seat }: BotCall, message: string): BotIncident {
  const { seed, seating } = createSchedule(experiment)(game);
  return { game, seed, players: seating.map((actor) => experiment.actors[actor]), seat, message };
}

/** A stray error may surface long after its bot was called, so its stack is the better witness. */
function incidentOfDeath(job: Job, call: BotCall, { message, stack = '' }: Death): BotIncident {
  const texts = resolveActorSpecs({ ...job.experiment, offered: job.offered });
  const names = createSchedule(job.experiment)(call.game).seating.map(
    (actor) => parseActorSpec(texts[actor]).name,
  );
  const suspects = [call.seat, ...names.keys()].filter((seat) => isModulePath(names[seat]));
  const seat =
    suspects.find((one) => stack.includes(resolve(names[one]))) ?? suspects[0] ?? call.seat;
  return incidentAt(job, { ...call, seat }, message);
}

/** A job keeps its place in the pool while its thread is replaced. */
interface Slot {
  thread: GameThread;
}

export class ThreadPool implements JobPool {
  readonly jobMilliseconds = LOCAL_JOB_MILLISECONDS;
  readonly jobsPerThread = 4;
  private readonly all = new Set<GameThread>();
  private readonly idle: GameThread[] = [];
  private readonly waiting: ((thread: GameThread) => void)[] = [];
  private isClosed = false;

  /** Tries the actors first. They are loaded only on the threads, so this one is safe from them. */
  static async open(cast: Lineup, threads: number, signal?: AbortSignal): Promise<ThreadPool> {
    const pool = new ThreadPool(threads, hasUserCode(cast));
    const close = (): void => void pool.destroy();
    signal?.addEventListener('abort', close);
    const reply = await pool.idle[0].ask({ trial: cast });
    signal?.removeEventListener('abort', close);
    if ('needsOneThread' in reply && reply.needsOneThread) {
      pool.threads = 1;
      await Promise.all(pool.idle.splice(1).map((thread) => thread.stop()));
    }
    if ('needsOneThread' in reply || signal?.aborted) return pool;
    await pool.destroy();
    throw failureIn(reply, cast);
  }

  private constructor(
    public threads: number,
    private readonly hasUsersCode: boolean,
  ) {
    while (this.idle.length < threads) this.idle.push(this.newThread());
  }

  run(job: Job, watch: JobOptions = {}): Promise<JobResult> {
    return this.whenFree((slot) => this.play(slot, job, watch));
  }

  measureLuck(games: LuckJob): Promise<LuckBySeat[]> {
    return this.whenFree(async (slot) => {
      if (this.isClosed) throw new InputError('the job was abandoned');
      const reply = await this.livingThread(slot).ask({ measure: games });
      if ('luck' in reply) return reply.luck;
      throw failureIn(reply);
    });
  }

  async destroy(): Promise<void> {
    this.isClosed = true;
    await Promise.all([...this.all].map((thread) => thread.stop()));
  }

  private newThread(): GameThread {
    const thread = new GameThread(this.hasUsersCode);
    this.all.add(thread);
    return thread;
  }

  private async whenFree<Result>(work: (slot: Slot) => Promise<Result>): Promise<Result> {
    const slot = {
      thread:
        this.idle.shift() ?? (await new Promise<GameThread>((take) => this.waiting.push(take))),
    };
    try {
      return await work(slot);
    } finally {
      const next = this.waiting.shift();
      if (next) next(slot.thread);
      else this.idle.push(slot.thread);
    }
  }

  private livingThread(slot: Slot): GameThread {
    if (slot.thread.death) {
      this.all.delete(slot.thread);
      slot.thread = this.newThread();
    }
    return slot.thread;
  }

  /** A thread takes its results with it when it dies, so a new one plays those games again. */
  private async play(slot: Slot, whole: Job, watch: JobOptions): Promise<JobResult> {
    const hangs: BotCall[] = [];
    let job = whole;
    let crash: BotIncident | undefined;
    while (!this.isClosed && !watch.signal?.aborted) {
      const thread = this.livingThread(slot);
      const hangsBefore = hangs.length;
      const stopWatching = watchOver(thread, job, watch, (call) => hangs.push(call));
      const reply = await thread.ask({ job, hangs }).finally(stopWatching);
      if ('result' in reply) return { ...reply.result, crash };
      if (hangs.length > hangsBefore || this.isClosed || watch.signal?.aborted) continue;

      const call = thread.activity.call;
      if (!('death' in reply) || !call) {
        throw failureIn(reply, { ...job.experiment, offered: job.offered });
      }
      crash = incidentOfDeath(job, call, reply.death);
      const before = call.game - job.firstGame;
      job = { ...job, games: before - (before % gamesPerSample(job.experiment)) };
    }
    throw new InputError('the job was abandoned');
  }
}

/** `cast` is what the thread was loading. */
function failureIn(reply: Reply, cast?: Lineup): InputError {
  if ('refusal' in reply) return new InputError(reply.refusal);
  const names = cast ? resolveActorSpecs(cast).map((text) => parseActorSpec(text).name) : [];
  const files = [...new Set(names.filter(isModulePath))].join(' or ');
  const cause = 'death' in reply ? reply.death.message : 'it gave a wrong reply';
  return new InputError(`${files ? `${files} failed to load` : 'a thread stopped'}: ${cause}`);
}

/** Warns of a call that lasts, and ends the thread if it is past its time limit. Gives its own stop. */
function watchOver(
  thread: GameThread,
  job: Job,
  { onSlow, signal }: JobOptions,
  onHang: (call: BotCall) => void,
): () => void {
  const { decisionTimeout = Infinity } = job;
  let last: BotCall | null = null;
  let checks = 0;
  const timer = setInterval(() => {
    const call = thread.activity.isPlaying ? thread.activity.call : null;
    // Checks are counted, since the clock goes on while a machine sleeps.
    checks = call && isDeepStrictEqual(call, last) ? checks + 1 : 0;
    last = call;
    const seconds = (checks * CHECK_MILLISECONDS) / 1000;
    if (seconds === SLOW_SECONDS) {
      onSlow?.(incidentAt(job, call!, `it has taken ${seconds} s over one decision`));
    }
    const hasHung = seconds >= decisionTimeout + HUNG_SECONDS;
    if (hasHung) onHang(call!);
    if (hasHung || signal?.aborted) void thread.stop();
  }, CHECK_MILLISECONDS);
  return () => clearInterval(timer);
}
