// Who is there: each worker and each run keeps a note in Redis that runs out soon after it dies.
import type { Redis } from 'ioredis';

export interface WorkerNote {
  readonly name: string;
  readonly version: string;
  readonly threads: number;
  /** The names that it offers beside the built-in bots. */
  readonly bots: readonly string[];
}

const HEARTBEAT_SECONDS = 1;
const LIFETIME_SECONDS = 6;

const WORKERS = 'riichi:workers';
const NEEDS = 'riichi:needs';
const workerKey = (id: string): string => `riichi:worker:${id}`;
const runKey = (id: string): string => `riichi:run:${id}`;

export async function signIn(redis: Redis, id: string, note: WorkerNote): Promise<void> {
  await redis
    .multi()
    .set(workerKey(id), JSON.stringify(note), 'EX', LIFETIME_SECONDS)
    .sadd(WORKERS, id)
    .exec();
}

export async function signOut(redis: Redis, id: string): Promise<void> {
  await redis.multi().del(workerKey(id)).srem(WORKERS, id).exec();
}

export async function workersPresent(redis: Redis): Promise<WorkerNote[]> {
  const ids = await redis.smembers(WORKERS);
  const notes = ids.length > 0 ? await redis.mget(ids.map(workerKey)) : [];
  const dead = ids.filter((_, index) => notes[index] === null);
  if (dead.length > 0) await redis.srem(WORKERS, dead);
  return notes.flatMap((note) => (note === null ? [] : [JSON.parse(note) as WorkerNote]));
}

/** So that workers find the run's queue, and do not play the jobs of a killed run for nobody. */
export async function keepRunAlive(
  redis: Redis,
  run: string,
  needs: readonly string[],
): Promise<void> {
  await redis
    .multi()
    .set(runKey(run), '', 'EX', LIFETIME_SECONDS)
    .sadd(NEEDS, JSON.stringify(needs))
    .expire(NEEDS, LIFETIME_SECONDS)
    .exec();
}

export async function isRunAlive(redis: Redis, run: string): Promise<boolean> {
  return (await redis.exists(runKey(run))) === 1;
}

/** Each set of offered bots that a run needs, or has needed lately. */
export async function needsOfRuns(redis: Redis): Promise<string[][]> {
  return (await redis.smembers(NEEDS)).map((needs) => JSON.parse(needs) as string[]);
}

/** Repeats a sign of life while Redis is there, until the function that it gives is called. */
export function startHeartbeat(redis: Redis, beat: () => Promise<void>): () => void {
  const timer = setInterval(() => {
    if (redis.status === 'ready') beat().catch(() => undefined);
  }, 1000 * HEARTBEAT_SECONDS);
  return () => clearInterval(timer);
}
