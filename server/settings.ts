// The options of `createServer`: their types, defaults and validation.
import type { StorageAPI } from 'boardgame.io';
import type { Logger } from 'pino';
import * as z from 'zod';
import { checkFields } from '../game/messages';
import type { RiichiGame } from '../game/riichi';
import type { RulesInput } from '../game/rules/resolve';
import { PLAYER_KEY_PATTERN } from '../protocol/players';
import { parseWith } from '../records/validation';

/** The options of `createServer`. All are optional. */
export interface ServerOptions {
  /** The address to listen on. Defaults to 127.0.0.1. */
  readonly host?: string;
  /** Defaults to 8000. 0 picks a free port. */
  readonly port?: number;
  /** A SQLite file (default local/riichi.db), `:memory:`, or a boardgame.io storage adapter. */
  readonly db?: string | StorageAPI.Sync | StorageAPI.Async;
  /** The Game to host: one from `createRiichi`, with your own plugins or hooks. Defaults to `Riichi`. */
  readonly game?: RiichiGame;
  /** Additional bots for the lobby: a map from name to ACTOR, such as `{ Mine: 'my-bot.ts' }`. */
  readonly bots?: Readonly<Record<string, string>>;
  /** Accepts mjai clients on this TCP port of the same host. 0 picks a free port. */
  readonly mjaiPort?: number;
  /** The rules for mjai clients that join the room `default`. */
  readonly mjaiRules?: RulesInput;
  /** Origins allowed to use the server, in addition to its own. `*` allows all. */
  readonly origins?: readonly string[];
  /** Reads a client's address from X-Forwarded-For. */
  readonly trustProxy?: boolean;
  /** Serves `/metrics` to requests with this bearer token. Without one, the route is off. */
  readonly metricsToken?: string;
  /** A player key that can see and manage every ladder, as if it owned them. */
  readonly operatorKey?: string;
  /** Overrides of the default limits, such as `{ maxRooms: 50 }`. */
  readonly limits?: Partial<Limits>;
  /** A pino logger. Defaults to JSON lines on standard error. */
  readonly logger?: Logger;
}

export const SERVER_DEFAULTS = { host: '127.0.0.1', port: 8000, db: 'local/riichi.db' } as const;

/** The configurable limits, from which `serve` derives its flags and environment variables. */
export const LIMITS = {
  maxRooms: { defaultValue: 1000, description: 'maximum matches in memory' },
  roomsPerAddress: { defaultValue: 64, description: 'maximum matches in memory per address' },
  matchesPerDay: { defaultValue: 500, description: 'maximum new matches per address' },
  gamesPerPlayer: { defaultValue: 10, description: 'maximum unfinished matches per player' },
  maxBotMatches: {
    defaultValue: 200,
    description: 'how many finished matches of bots alone are kept',
  },
  maxLadders: { defaultValue: 500, description: 'maximum ladders' },
  laddersPerPlayer: { defaultValue: 10, description: 'maximum ladders that one player owns' },
  laddersPerDay: { defaultValue: 10, description: 'maximum new ladders per address' },
  entrantsPerLadder: { defaultValue: 100, description: 'maximum entrants of a ladder' },
  botsPerPlayer: {
    defaultValue: 10,
    description: "maximum bots of one player on another's ladder",
  },
  gamesPerLadder: { defaultValue: 25_000, description: 'maximum games of a ladder' },
  ladderGamesPerPlayer: {
    defaultValue: 40_000,
    description: "maximum games of one player's ladders together",
  },
  maxLadderGames: { defaultValue: 100_000, description: 'maximum games of all ladders together' },
  socketsPerAddress: { defaultValue: 100, description: 'maximum connections per address' },
  requestsPerMinute: {
    defaultValue: 1500,
    description: 'maximum HTTP requests and new connections per address',
  },
  messagesPerMinute: {
    defaultValue: 120,
    description: 'maximum messages per connection, excluding accepted moves',
  },
  chatsPerMinute: { defaultValue: 20, description: 'maximum chat messages per seat' },
  maxMessageBytes: {
    defaultValue: 16_384,
    description: 'maximum size of a request body or socket message',
  },
  maxSpectators: { defaultValue: 100, description: 'maximum spectators per match' },
  waitingRoomSeconds: {
    defaultValue: 3600,
    description: 'how long a room that has not started is kept with nobody in it',
  },
  stalledMatchSeconds: {
    defaultValue: 300,
    description: 'how long a match stays in memory with nobody connected',
  },
  suspendedMatchDays: {
    defaultValue: 180,
    description: 'how long a suspended match is kept after a player was last connected',
  },
  idleSeconds: {
    defaultValue: 60,
    description: 'how long without a move before a player counts as idle',
  },
  connectGraceSeconds: {
    defaultValue: 15,
    description: 'time to connect after a match starts or the server restarts',
  },
  dropGraceSeconds: {
    defaultValue: 5,
    description: 'time to reconnect before the server plays for you',
  },
  hostGraceSeconds: {
    defaultValue: 60,
    description: 'time for a host to reconnect before being replaced',
  },
  botTimeoutSeconds: {
    defaultValue: 10,
    description: 'time limit for a decision by a threaded bot or mjai client',
  },
  seatsPerProgram: {
    defaultValue: 16,
    description: 'maximum simultaneous seats per offered mjai program',
  },
} as const;

/** The server's configurable size, rate and time limits, such as `maxRooms`. */
export type Limits = { readonly [Name in keyof typeof LIMITS]: number };

export const LIMIT_NAMES = Object.keys(LIMITS) as (keyof Limits)[];

/** setTimeout overflows at 2^31 ms, slightly above this number of seconds. */
const MAX_LIMIT = 2_000_000;

/** Applies the default for null as well as undefined, since JavaScript callers pass either. */
const withDefault = <Value>(schema: z.ZodType<Value>, defaultValue: unknown): z.ZodType<Value> =>
  z.preprocess((value) => value ?? defaultValue, schema);

const limit = z.number().gt(0).max(MAX_LIMIT);
const limits = Object.fromEntries(
  LIMIT_NAMES.map((name) => [name, withDefault(limit, LIMITS[name].defaultValue)]),
) as Record<keyof Limits, z.ZodType<number>>;
const port = z
  .union([z.number(), z.string().regex(/^\d+$/).transform(Number)])
  .pipe(z.int().min(0).max(65535));
/** An empty host would listen on every interface, and an empty path open a temporary database. */
const name = z.string().min(1, 'it is empty');
const objectWithMethod = (method: string, what: string): z.ZodType =>
  z.custom(
    (value) => typeof Reflect.get(Object(value) as object, method) === 'function',
    `expected ${what}`,
  );

/** Normalises an origin to the form that browsers send: no path and no default port. */
const origin = z
  .string()
  .refine(
    (text) => text === '*' || (/^https?:\/\//.test(text) && URL.canParse(text)),
    'an origin is like https://example.com, or *',
  )
  .transform((text) => (text === '*' ? text : new URL(text).origin));

const serverOptionsSchema = z.object({
  host: withDefault(name, SERVER_DEFAULTS.host),
  port: withDefault(port, SERVER_DEFAULTS.port),
  db: withDefault(
    z.union([name, objectWithMethod('fetch', 'a file or a storage adapter')]),
    SERVER_DEFAULTS.db,
  ),
  game: objectWithMethod('playerView', 'a Game from createRiichi').nullish(),
  bots: withDefault(z.record(z.string(), z.string()), {}),
  mjaiPort: port.optional(),
  mjaiRules: z.unknown().optional(),
  origins: withDefault(z.array(origin), []),
  trustProxy: withDefault(z.boolean(), false),
  metricsToken: z
    .string()
    .regex(/^[!-~]{16,}$/, 'a token has at least 16 printable characters, without spaces')
    .nullish(),
  operatorKey: z
    .string()
    .regex(PLAYER_KEY_PATTERN, 'a player key has 22 to 128 letters, digits, _ and -')
    .nullish(),
  limits: withDefault(z.strictObject(limits), {}),
  logger: objectWithMethod('warn', 'a pino logger').nullish(),
});

type Defaulted = 'host' | 'port' | 'db' | 'bots' | 'origins' | 'trustProxy';
type ResolvedOptions = ServerOptions &
  Required<Pick<ServerOptions, Defaulted>> & { limits: Limits };

/** Validates the options of `createServer` and applies the defaults. */
export function resolveServerOptions(options: ServerOptions): ResolvedOptions {
  checkFields('createServer', options, Object.keys(serverOptionsSchema.shape));
  return parseWith(serverOptionsSchema, options) as ResolvedOptions;
}
