// Who may come in, and how often. HTTP requests and sockets pass the same gate.
import type { EventEmitter } from 'node:events';
import type { IncomingMessage } from 'node:http';
import ipaddr from 'ipaddr.js';
import { TokenBucket } from 'limiter';
import type { Metrics } from './metrics';
import type { Limits } from './settings';

/** Allows `perMinute` uses at once, and wins them back evenly over a minute. */
export function allowance(perMinute: number): TokenBucket {
  const bucket = new TokenBucket({
    bucketSize: perMinute,
    tokensPerInterval: perMinute,
    interval: 'minute',
  });
  bucket.content = perMinute;
  return bucket;
}

/** What one address is using. */
export interface Visitor {
  readonly requests: TokenBucket;
  readonly mostRooms: number;
  readonly mostSockets: number;
  rooms: number;
  sockets: number;
}

/** A new connection costs a request. */
export function mayConnect({ sockets, mostSockets, requests }: Visitor): boolean {
  return sockets < mostSockets && requests.tryRemoveTokens(1);
}

/** Counts a connection against its visitor until it closes. */
export function countConnection(
  connection: EventEmitter,
  visitor: Visitor,
  metrics: Metrics,
): void {
  visitor.sockets++;
  metrics.sockets.inc();
  connection.once('close', () => {
    visitor.sockets--;
    metrics.sockets.dec();
  });
}

/** This machine is likely a proxy or the operator's own tool, and stands for many people. */
const LOOPBACK_SHARE = 20;

/** One IPv6 user has a whole /64. */
function networkOf(address: string): string {
  if (!ipaddr.isValid(address)) return address;
  const ip = ipaddr.process(address);
  const isShared = ip instanceof ipaddr.IPv6 && ip.range() !== 'loopback';
  return isShared ? ip.parts.slice(0, 4).join(':') : ip.toString();
}

export class Gate {
  private readonly visitors = new Map<string, Visitor>();

  constructor(
    private readonly limits: Limits,
    private readonly origins: readonly string[],
    private readonly trustsProxy: boolean,
  ) {}

  visitorOf(request: IncomingMessage): Visitor {
    const header = this.trustsProxy ? String(request.headers['x-forwarded-for'] ?? '') : '';
    // Only the last entry is the proxy's own word; a client can write the others.
    const forwarded = header.split(',').at(-1)!.trim();
    return this.visitorAt(forwarded || (request.socket.remoteAddress ?? ''));
  }

  visitorAt(address: string): Visitor {
    const network = networkOf(address);
    let visitor = this.visitors.get(network);
    if (!visitor) {
      const share = network === '::1' || network.startsWith('127.') ? LOOPBACK_SHARE : 1;
      visitor = {
        requests: allowance(share * this.limits.requestsPerMinute),
        mostRooms: share * this.limits.roomsPerAddress,
        mostSockets: share * this.limits.socketsPerAddress,
        rooms: 0,
        sockets: 0,
      };
      this.visitors.set(network, visitor);
    }
    return visitor;
  }

  /** Programs send no origin. A page must be the server's own, or one that the operator allows. */
  allowsOrigin({ headers: { origin, host } }: IncomingMessage): boolean {
    if (origin === undefined || this.origins.includes('*') || this.origins.includes(origin)) {
      return true;
    }
    return URL.canParse(origin) && new URL(origin).host === host;
  }

  forgetIdleVisitors(): void {
    for (const [network, { rooms, sockets, requests }] of this.visitors) {
      const isRested = requests.getWaitTime(requests.bucketSize) === 0;
      if (rooms === 0 && sockets === 0 && isRested) this.visitors.delete(network);
    }
  }
}
