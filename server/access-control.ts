// Origin checks and per-address limits, shared by HTTP requests, sockets and mjai connections.
import type { EventEmitter } from 'node:events';
import type { IncomingMessage } from 'node:http';
import ipaddr from 'ipaddr.js';
import { TokenBucket } from 'limiter';
import type { Metrics } from './metrics';
import type { Limits } from './settings';

/** Creates a full token bucket, which allows a burst of `size` and refills over the interval. */
export function createRateLimiter(
  size: number,
  interval: 'minute' | 'day' = 'minute',
): TokenBucket {
  const bucket = new TokenBucket({ bucketSize: size, tokensPerInterval: size, interval });
  bucket.content = size;
  return bucket;
}

/** The limits and current usage of one client address. */
export interface AddressQuota {
  readonly requests: TokenBucket;
  readonly newMatches: TokenBucket;
  readonly newLadders: TokenBucket;
  /** Each replaced key is stored for good. */
  readonly keyReplacements: TokenBucket;
  readonly maxRooms: number;
  readonly maxSockets: number;
  readonly maxDownloads: number;
  /** The exports of a ladder's records that are under way. */
  downloads: number;
  rooms: number;
  sockets: number;
}

/** Checks the connection limit. A new connection also counts as a request. */
export function tryAcceptConnection({ sockets, maxSockets, requests }: AddressQuota): boolean {
  return sockets < maxSockets && requests.tryRemoveTokens(1);
}

/** Counts a connection against its quota until it closes. */
export function trackConnection(
  connection: EventEmitter,
  quota: AddressQuota,
  metrics: Metrics,
): void {
  quota.sockets++;
  metrics.sockets.inc();
  connection.once('close', () => {
    quota.sockets--;
    metrics.sockets.dec();
  });
}

/** Loopback gets higher limits, since it is usually a proxy that serves many users. */
const LOOPBACK_MULTIPLIER = 20;
const DOWNLOADS_PER_ADDRESS = 2;
const KEY_REPLACEMENTS_PER_DAY = 100;

/** Some proxies add the client's port, which changes with every connection. */
function withoutPort(address: string): string {
  const [, ipv6, ipv4] = /^(?:\[(.+)\](?::\w+)?|(.+\.\d+):\w+)$/.exec(address) ?? [];
  return ipv6 ?? ipv4 ?? address;
}

/** The key by which an address is limited. IPv6 uses the /64 prefix, which one user controls. */
function networkOf(address: string): string {
  // Addresses that cannot be parsed share one quota, so that varying them gains nothing.
  if (!ipaddr.isValid(address)) return 'unknown';
  const ip = ipaddr.process(address);
  const usesPrefix = ip instanceof ipaddr.IPv6 && ip.range() !== 'loopback';
  return usesPrefix ? ip.parts.slice(0, 4).join(':') : ip.toString();
}

/** Whether the request comes from a page of this server. */
export function isOwnOrigin({ headers: { origin = '', host } }: IncomingMessage): boolean {
  return URL.canParse(origin) && new URL(origin).host === host;
}

export class AccessControl {
  private readonly quotas = new Map<string, AddressQuota>();

  constructor(
    private readonly limits: Limits,
    private readonly origins: readonly string[],
    private readonly trustsProxy: boolean,
  ) {}

  quotaForRequest(request: IncomingMessage): AddressQuota {
    const header = this.trustsProxy ? String(request.headers['x-forwarded-for'] ?? '') : '';
    // Only the last entry comes from the proxy. A client can forge the others.
    const forwarded = withoutPort(header.split(',').at(-1)!.trim());
    return this.quotaForAddress(forwarded || (request.socket.remoteAddress ?? ''));
  }

  quotaForAddress(address: string): AddressQuota {
    const network = networkOf(address);
    let quota = this.quotas.get(network);
    if (!quota) {
      const multiplier = network === '::1' || network.startsWith('127.') ? LOOPBACK_MULTIPLIER : 1;
      quota = {
        requests: createRateLimiter(multiplier * this.limits.requestsPerMinute),
        newMatches: createRateLimiter(multiplier * this.limits.matchesPerDay, 'day'),
        newLadders: createRateLimiter(multiplier * this.limits.laddersPerDay, 'day'),
        keyReplacements: createRateLimiter(multiplier * KEY_REPLACEMENTS_PER_DAY, 'day'),
        maxRooms: multiplier * this.limits.roomsPerAddress,
        maxSockets: multiplier * this.limits.socketsPerAddress,
        maxDownloads: multiplier * DOWNLOADS_PER_ADDRESS,
        downloads: 0,
        rooms: 0,
        sockets: 0,
      };
      this.quotas.set(network, quota);
    }
    return quota;
  }

  /** Accepts the server's own origin, the configured ones, and non-browser clients. */
  allowsOrigin(request: IncomingMessage): boolean {
    const { origin } = request.headers;
    if (origin === undefined || this.origins.includes('*') || this.origins.includes(origin)) {
      return true;
    }
    return isOwnOrigin(request);
  }

  pruneIdleQuotas(): void {
    for (const [network, quota] of this.quotas) {
      const { rooms, sockets, downloads, requests, newMatches, newLadders, keyReplacements } =
        quota;
      const isRefilled = [requests, newMatches, newLadders, keyReplacements].every(
        (one) => one.getWaitTime(one.bucketSize) === 0,
      );
      if (rooms + sockets + downloads === 0 && isRefilled) this.quotas.delete(network);
    }
  }
}
