// Connects to Redis. The first attempt fails fast with a clear error; later outages are waited out.
import { setTimeout as sleep } from 'node:timers/promises';
import { Redis } from 'ioredis';
import { InputError, messageOf } from '../../../../game/errors';

export type Notify = (message: string) => void;

const MIN_REDIS_VERSION = 5;
const CONNECT_MILLISECONDS = 5000;
const RETRY_MILLISECONDS = 1000;

/** On an older Redis, BullMQ retries endlessly without reporting an error. */
async function checkVersion(redis: Redis): Promise<void> {
  const version = /^redis_version:(\S+)/m.exec(await redis.info('server'))?.[1] ?? '';
  if (parseInt(version) < MIN_REDIS_VERSION) {
    throw new InputError(
      `it has version ${version}, and the queue needs Redis ${MIN_REDIS_VERSION} or later`,
    );
  }
}

/** Returns a function that retries Redis commands for as long as they fail with an OOM error. */
export function createOutOfMemoryRetry(
  notify: Notify,
  isClosed: () => boolean,
): <Value>(commands: () => Promise<Value>) => Promise<Value> {
  let refusedAt = -Infinity;
  return async (commands) => {
    for (;;) {
      try {
        return await commands();
      } catch (error) {
        // A failed transaction keeps its commands' errors in `previousErrors`.
        const cause = (error as { previousErrors?: Error[] }).previousErrors?.[0] ?? error;
        if (!/\bOOM\b/.test(messageOf(cause)) || isClosed()) throw error;
      }
      const isNewOutage = performance.now() - refusedAt > 5 * RETRY_MILLISECONDS;
      if (isNewOutage) notify('Redis has reached its maxmemory. Waiting for free memory.');
      refusedAt = performance.now();
      await sleep(RETRY_MILLISECONDS);
    }
  };
}

export async function connectToRedis(url: string, notify: Notify): Promise<Redis> {
  // The URL may contain a password, so only its host is ever printed.
  const host = /^rediss?:\/\//.test(url) && URL.canParse(url) ? new URL(url).host : '';
  if (host === '') throw new InputError('--redis takes an address such as redis://127.0.0.1:6379');

  const redis = new Redis(url, {
    lazyConnect: true,
    // BullMQ requires commands to wait for a reconnection instead of failing.
    maxRetriesPerRequest: null,
    retryStrategy: () => RETRY_MILLISECONDS,
  });
  try {
    await new Promise((resolve, reject) => {
      setTimeout(() => reject(new Error('it does not answer')), CONNECT_MILLISECONDS).unref();
      redis.on('error', reject).connect().then(resolve, reject);
    });
    await checkVersion(redis);
  } catch (error) {
    redis.disconnect();
    const verb = error instanceof InputError ? 'use' : 'reach';
    const cause = messageOf(error) || (error as NodeJS.ErrnoException).code;
    throw new InputError(`cannot ${verb} Redis at ${host}: ${cause}`);
  }

  let isLost = false;
  redis.on('reconnecting', () => {
    if (!isLost) notify(`The connection to Redis at ${host} is lost. Waiting for it to come back.`);
    isLost = true;
  });
  redis.on('ready', () => {
    notify('Redis is back.');
    isLost = false;
  });
  return redis;
}
