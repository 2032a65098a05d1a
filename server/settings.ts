import { InputError, quote } from '../game/errors';

export const DEFAULTS = { host: '127.0.0.1', port: 8000, db: 'local/riichi.db' } as const;

interface Limit {
  readonly initial: number;
  readonly description: string;
}

/** The numbers that an operator can set. Flags and environment variables derive from this. */
export const LIMITS = {
  maxRooms: { initial: 1000, description: 'unfinished matches in all' },
  roomsPerAddress: { initial: 20, description: 'unfinished matches created from one address' },
  socketsPerAddress: { initial: 100, description: 'connections from one address' },
  requestsPerMinute: {
    initial: 300,
    description: 'HTTP requests and new connections from one address',
  },
  messagesPerMinute: {
    initial: 120,
    description: 'messages on one connection, apart from accepted moves',
  },
  maxMessageBytes: { initial: 16_384, description: 'size of a request body or a socket message' },
  maxSpectators: { initial: 100, description: 'spectators of one match' },
  waitingRoomSeconds: { initial: 3600, description: 'until a room that nobody fills expires' },
  stalledMatchSeconds: { initial: 86_400, description: 'until a match without a move expires' },
  connectGraceSeconds: { initial: 15, description: 'to connect after the start or a restart' },
  dropGraceSeconds: { initial: 5, description: 'to come back before one is played for' },
  botTimeoutSeconds: {
    initial: 10,
    description: 'for a decision of an offered bot or mjai client',
  },
  seatsPerProgram: {
    initial: 16,
    description: 'seats at once for each offered mjai program',
  },
} as const satisfies Record<string, Limit>;

export type Limits = { readonly [Name in keyof typeof LIMITS]: number };

export const LIMIT_NAMES = Object.keys(LIMITS) as (keyof Limits)[];

/** Timers cannot wait much longer than this many seconds. */
const LARGEST_LIMIT = 2_000_000;

export function resolveLimits(changes: Partial<Limits> = {}): Limits {
  const unknown = Object.keys(changes).find((name) => !Object.hasOwn(LIMITS, name));
  if (unknown) {
    throw new InputError(
      `unknown limit ${quote(unknown)}; the limits are ${LIMIT_NAMES.join(', ')}`,
    );
  }
  const entries = LIMIT_NAMES.map((name) => {
    const value = changes[name] ?? LIMITS[name].initial;
    if (typeof value === 'number' && value > 0 && value <= LARGEST_LIMIT) return [name, value];
    throw new InputError(
      `${name} must be above 0 and at most ${LARGEST_LIMIT}, not ${quote(value)}`,
    );
  });
  return Object.fromEntries(entries) as Limits;
}

/** Browsers send an origin without a path or a default port, so that is how we keep it. */
export function resolveOrigin(origin: string): string {
  if (origin === '*') return origin;
  if (/^https?:\/\//.test(origin) && URL.canParse(origin)) return new URL(origin).origin;
  throw new InputError(`an origin is like https://example.com, or *, not ${quote(origin)}`);
}
