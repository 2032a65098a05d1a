// The consumer: takes jobs from the queue and plays them on this machine's threads.
import { randomUUID } from 'node:crypto';
import { hostname } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { Worker, type Job as BullJob } from 'bullmq';
import { checkOfferedNames, type OfferedBots } from '../../../../bots/host/node/built-in';
import { messageOf } from '../../../../game/errors';
import { PRESETS } from '../../../../game/rules/presets';
import type { BotIncident, JobResult, LuckBySeat } from '../job';
import { formatIncident } from '../runner';
import { ThreadPool } from '../thread-pool';
import { VERSION } from '../version';
import { connectToRedis, createOutOfMemoryRetry, type Notify } from './connection';
import * as presence from './presence';
import { parseQueuedJob, parseQueuedLuckJob, queueName, type JobEnvelope } from './protocol';

interface RunningWorker {
  readonly threads: number;
  /** Stops immediately. Other workers take over the unfinished jobs. */
  close(): Promise<void>;
}

/** A dead worker's locks expire, and its jobs are requeued at most two stall checks later. */
const RECOVERY = { lockDuration: 8000, lockRenewTime: 2000, stalledInterval: 2000 };
/** Workers may leave at any time, but a job that kills every worker must not be retried for ever. */
const MAX_STALLS_PER_JOB = 10;
const SHUTDOWN_MILLISECONDS = 1000;

export async function startQueueWorker(
  url: string,
  maxThreads: number,
  bots: OfferedBots,
  notify: Notify,
): Promise<RunningWorker> {
  checkOfferedNames(bots);
  // Even one thread must be a worker thread, since the main thread must stay free to renew locks.
  const lineup = { actors: Object.values(bots), rules: PRESETS.tenhou };
  const pool = await ThreadPool.open(lineup, maxThreads);
  const { threads } = pool;
  const redis = await connectToRedis(url, notify).catch(async (error: unknown) => {
    await pool.destroy();
    throw error;
  });
  const id = randomUUID();
  const workerName = `${hostname()}/${process.pid}`;
  const info = { name: workerName, version: VERSION, threads, bots: Object.keys(bots) };

  /** Aborts a job whose run is gone, since its bot might never finish, and returns null for it. */
  async function processJob(
    queued: BullJob<JobEnvelope>,
  ): Promise<JobResult | LuckBySeat[] | null> {
    const abandoned = new AbortController();
    const checkRun = async (): Promise<void> => {
      if (!(await presence.isRunAlive(redis, queued.data.run))) abandoned.abort();
    };
    const onSlow = (incident: BotIncident): void => {
      notify(`warning: ${formatIncident(incident)}`);
      queued.updateProgress({ ...incident }).catch(() => undefined);
    };
    const stopChecking = presence.startHeartbeat(redis, checkRun);
    try {
      if (queued.name === 'luck') return await pool.measureLuck(parseQueuedLuckJob(queued.data));
      const job = parseQueuedJob(queued.data, bots);
      await checkRun();
      const result = await pool.run(job, { onSlow, signal: abandoned.signal });
      if (result.crash) notify(`A bot ended its run: ${formatIncident(result.crash)}`);
      return result;
    } catch (error) {
      if (abandoned.signal.aborted) return null;
      notify(`A job was refused or failed: ${messageOf(error)}`);
      throw new Error(`worker ${workerName}: ${messageOf(error)}`, { cause: error });
    } finally {
      stopChecking();
    }
  }

  const consumers = new Map<string, Worker>();
  let isClosed = false;
  function subscribe(queue: string): void {
    if (isClosed || consumers.has(queue)) return;
    const consumer = new Worker(queue, processJob, {
      connection: redis,
      concurrency: threads,
      maxStalledCount: MAX_STALLS_PER_JOB,
      ...RECOVERY,
    });
    // The connection reports its own outages, and a job that loses its lock is retried.
    consumer.on('error', () => undefined);
    consumers.set(queue, consumer);
  }

  async function registerAndSubscribe(): Promise<void> {
    await presence.registerWorker(redis, id, info);
    for (const names of [[], ...(await presence.listRequiredBots(redis))]) {
      if (names.every((name) => Object.hasOwn(bots, name))) subscribe(queueName(names));
    }
  }
  await createOutOfMemoryRetry(notify, () => isClosed)(registerAndSubscribe);
  const stopHeartbeat = presence.startHeartbeat(redis, registerAndSubscribe);

  async function close(): Promise<void> {
    isClosed = true;
    stopHeartbeat();
    const closings = [...consumers.values()].map((consumer) => consumer.close(true));
    await Promise.race([
      Promise.allSettled([...closings, presence.unregisterWorker(redis, id)]),
      sleep(SHUTDOWN_MILLISECONDS),
    ]);
    // Disconnect before stopping the threads, or their jobs would be reported as failed.
    redis.disconnect();
    await pool.destroy();
  }
  return { threads, close };
}
