import { z } from 'zod';
import { parseWith } from '../records/validation/parse';
import type { ServerOptions } from './server';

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
  chatsPerMinute: { initial: 20, description: 'chat messages from one seat' },
  maxMessageBytes: { initial: 16_384, description: 'size of a request body or a socket message' },
  maxSpectators: { initial: 100, description: 'spectators of one match' },
  waitingRoomSeconds: {
    initial: 3600,
    description: 'that a room or a match waits while no person is there',
  },
  stalledMatchSeconds: { initial: 86_400, description: 'until a match without a move expires' },
  connectGraceSeconds: { initial: 15, description: 'to connect after the start or a restart' },
  dropGraceSeconds: { initial: 5, description: 'to come back before one is played for' },
  hostGraceSeconds: {
    initial: 60,
    description: 'for a host to come back before another takes over',
  },
  botTimeoutSeconds: {
    initial: 10,
    description: 'for a decision of an offered bot or mjai client',
  },
  seatsPerProgram: {
    initial: 16,
    description: 'seats at once for each offered mjai program',
  },
} as const satisfies Record<string, Limit>;

/** The limits of size, rate and time that an operator can set, such as `maxRooms`. */
export type Limits = { readonly [Name in keyof typeof LIMITS]: number };

export const LIMIT_NAMES = Object.keys(LIMITS) as (keyof Limits)[];

/** Timers cannot wait much longer than this many seconds. */
const LARGEST_LIMIT = 2_000_000;

/** Programs in JavaScript give null, too, for what they leave out. */
const optional = <Value>(schema: z.ZodType<Value>, initial: unknown): z.ZodType<Value> =>
  z.preprocess((given) => given ?? initial, schema);

const limit = z.number().gt(0).max(LARGEST_LIMIT);
const limits = Object.fromEntries(
  LIMIT_NAMES.map((name) => [name, optional(limit, LIMITS[name].initial)]),
) as Record<keyof Limits, z.ZodType<number>>;
const port = z
  .union([z.number(), z.string().regex(/^\d+$/).transform(Number)])
  .pipe(z.int().min(0).max(65535));
/** Empty, a host would mean every interface, and a file a database that is thrown away. */
const name = z.string().min(1, 'it is empty');
const having = (method: string, what: string): z.ZodType =>
  z.custom(
    (given) => typeof Reflect.get(Object(given) as object, method) === 'function',
    `expected ${what}`,
  );

/** Browsers send an origin without a path or a default port, so that is how we keep it. */
const origin = z
  .string()
  .refine(
    (text) => text === '*' || (/^https?:\/\//.test(text) && URL.canParse(text)),
    'an origin is like https://example.com, or *',
  )
  .transform((text) => (text === '*' ? text : new URL(text).origin));

const optionsSchema = z.object({
  host: optional(name, DEFAULTS.host),
  port: optional(port, DEFAULTS.port),
  db: optional(z.union([name, having('fetch', 'a file or a storage adapter')]), DEFAULTS.db),
  bots: optional(z.record(z.string(), z.string()), {}),
  mjaiPort: port.optional(),
  mjaiRules: z.unknown().optional(),
  origins: optional(z.array(origin), []),
  trustProxy: optional(z.boolean(), false),
  limits: optional(z.strictObject(limits), {}),
  logger: having('warn', 'a pino logger').nullish(),
});

type Defaulted = 'host' | 'port' | 'db' | 'bots' | 'origins' | 'trustProxy';
type Settings = ServerOptions & Required<Pick<ServerOptions, Defaulted>> & { limits: Limits };

export const OPTION_NAMES = Object.keys(optionsSchema.shape);

/** Checks the options of `createServer`, and fills in what they leave out. */
export function resolveOptions(options: ServerOptions): Settings {
  return parseWith(optionsSchema, options) as Settings;
}
