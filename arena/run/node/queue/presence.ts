// Presence: each worker and each run refreshes a key in Redis, which expires soon after it dies.
import type { Redis } from 'ioredis';

export interface WorkerInfo {
  readonly name: string;
  readonly version: string;
  readonly threads: number;
  /** The bots that it offers in addition to the built-in ones. */
  readonly bots: readonly string[];
}

const HEARTBEAT_SECONDS = 1;
const TTL_SECONDS = 6;

const WORKERS_KEY = 'riichi:workers';
const REQUIRED_BOTS_KEY = 'riichi:needs';
const workerKey = (id: string): string => `riichi:worker:${id}`;
const runKey = (id: string): string => `riichi:run:${id}`;

export async function registerWorker(redis: Redis, id: string, info: WorkerInfo): Promise<void> {
  const json = JSON.stringify(info);
  await redis.multi().set(workerKey(id), json, 'EX', TTL_SECONDS).sadd(WORKERS_KEY, id).exec();
}

export async function unregisterWorker(redis: Redis, id: string): Promise<void> {
  await redis.multi().del(workerKey(id)).srem(WORKERS_KEY, id).exec();
}

export async function listWorkers(redis: Redis): Promise<WorkerInfo[]> {
  const ids = await redis.smembers(WORKERS_KEY);
  const entries = ids.length > 0 ? await redis.mget(ids.map(workerKey)) : [];
  const dead = ids.filter((_, index) => entries[index] === null);
  if (dead.length > 0) await redis.srem(WORKERS_KEY, dead);
  return entries.flatMap((info) => (info === null ? [] : [JSON.parse(info) as WorkerInfo]));
}

/** Advertises the run's queue to the workers. They drop the jobs of a run whose key expires. */
export async function keepRunAlive(
  redis: Redis,
  run: string,
  requiredBots: readonly string[],
): Promise<void> {
  await redis
    .multi()
    .set(runKey(run), '', 'EX', TTL_SECONDS)
    .sadd(REQUIRED_BOTS_KEY, JSON.stringify(requiredBots))
    .expire(REQUIRED_BOTS_KEY, TTL_SECONDS)
    .exec();
}

export async function isRunAlive(redis: Redis, run: string): Promise<boolean> {
  return (await redis.exists(runKey(run))) === 1;
}

/** Lists each set of offered bots that a current or recent run requires. */
export async function listRequiredBots(redis: Redis): Promise<string[][]> {
  const sets = await redis.smembers(REQUIRED_BOTS_KEY);
  return sets.map((names) => JSON.parse(names) as string[]);
}

/** Calls `beat` periodically while Redis is connected. Returns a function that stops it. */
export function startHeartbeat(redis: Redis, beat: () => Promise<void>): () => void {
  const timer = setInterval(() => {
    if (redis.status === 'ready') beat().catch(() => undefined);
  }, 1000 * HEARTBEAT_SECONDS);
  return () => clearInterval(timer);
}
