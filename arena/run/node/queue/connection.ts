// A connection to Redis that fails plainly at first, and afterwards waits out any outage.
import { Redis } from 'ioredis';
import { InputError, messageOf } from '../../../../game/errors';

export type Notify = (message: string) => void;

const CONNECT_MILLISECONDS = 5000;
const RETRY_MILLISECONDS = 1000;

export async function connectToRedis(url: string, notify: Notify): Promise<Redis> {
  // The address may hold a password, so only its host is ever repeated.
  const host = /^rediss?:\/\//.test(url) && URL.canParse(url) ? new URL(url).host : '';
  if (host === '') throw new InputError('--redis takes an address such as redis://127.0.0.1:6379');

  const redis = new Redis(url, {
    lazyConnect: true,
    // BullMQ needs commands to wait for a lost connection, rather than fail.
    maxRetriesPerRequest: null,
    retryStrategy: () => RETRY_MILLISECONDS,
  });
  let timer: NodeJS.Timeout | undefined;
  try {
    await new Promise((resolve, reject) => {
      timer = setTimeout(() => reject(new Error('it does not answer')), CONNECT_MILLISECONDS);
      redis.on('error', reject).connect().then(resolve, reject);
    });
  } catch (error) {
    redis.disconnect();
    throw new InputError(
      `cannot reach Redis at ${host}: ${messageOf(error) || (error as NodeJS.ErrnoException).code}`,
    );
  } finally {
    clearTimeout(timer);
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
