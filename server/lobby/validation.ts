// Validates request bodies and chat messages.
import coBody from 'co-body';
import type { Context } from 'koa';
import * as z from 'zod';
import type { SetupData } from '../../game/bgio/setup';
import { InputError, messageOf } from '../../game/errors';
import { checkFields } from '../../game/messages';
import { MAX_CHAT_LENGTH, MAX_NAME_LENGTH } from '../../protocol/lobby';
import { lobbyError } from '../../protocol/messages';
import { PLAYER_KEY_PATTERN } from '../../protocol/players';
import { parseWith } from '../../records/validation';
import type { NewMatchOptions } from '../match/rooms';
import { foldName } from '../match/seating';
import { ServerRefusal } from '../refusal';
import type { Services } from '../services';
import type { Limits } from '../settings';

const MAX_DATA_LENGTH = 1000;

/** Rejects control characters, lone surrogates, and bidi controls, which reorder nearby text. */
const isPlainText = (text: string): boolean =>
  !/[\p{Cc}\p{Cs}\u202a-\u202e\u2066-\u2069]/u.test(text);

export const seatNumber = z
  .literal(['0', '1', '2', '3', 0, 1, 2, 3], 'expected a seat from 0 to 3')
  .transform(Number);

// A transform that throws, unlike a refinement, keeps the error's own code.
export const playerName = z
  .string()
  .trim()
  .transform((name) => {
    if (foldName(name) === '' || [...name].length > MAX_NAME_LENGTH) {
      throw lobbyError('invalidNameLength', { max: MAX_NAME_LENGTH });
    }
    if (!isPlainText(name)) throw lobbyError('controlCharacterInName');
    return name;
  });

function isShortData(data: unknown): boolean {
  try {
    return (JSON.stringify(data) ?? '').length <= MAX_DATA_LENGTH;
  } catch {
    // The value is nested deeply enough to overflow the stack.
    return false;
  }
}

const playerData = z
  .unknown()
  .refine(isShortData, `data takes ${MAX_DATA_LENGTH} characters at most`)
  .optional();

const chatText = z
  .string()
  .trim()
  .refine((text) => text !== '' && [...text].length <= MAX_CHAT_LENGTH && isPlainText(text));

/** boardgame.io allows any payload. Its documentation uses an object with a `message`. */
const chatMessage = z.object({
  id: z.string().max(32),
  payload: z.union([chatText, z.looseObject({ message: chatText.optional() }).refine(isShortData)]),
});

export function parseChatMessage(message: unknown): z.output<typeof chatMessage> {
  const { data } = chatMessage.safeParse(message);
  if (data) return data;
  throw new ServerRefusal(
    'badChat',
    `a chat message is one line of 1 to ${MAX_CHAT_LENGTH} characters`,
  );
}

const playerID = seatNumber.transform(String);
const credentials = z.string().max(200);
export const playerKey = z.string().transform((key) => {
  if (PLAYER_KEY_PATTERN.test(key)) return key;
  throw lobbyError('invalidPlayerKey');
});
const matchFields = {
  numPlayers: z.literal([3, 4]).optional(),
  setupData: z.unknown().optional(),
  unlisted: z.boolean().optional(),
};
const seatFields = { playerID, credentials };
const playerFields = { playerName, playerKey: playerKey.optional() };
const update = z.strictObject({ ...seatFields, newName: playerName.optional(), data: playerData });

/** These include every field that boardgame.io's own LobbyClient sends. Any other is an error. */
const BODY_SCHEMAS = {
  create: z.strictObject({ ...matchFields, host: z.strictObject(playerFields).optional() }),
  join: z.strictObject({ ...playerFields, playerID: playerID.nullish(), data: playerData }),
  leave: z.strictObject(seatFields),
  update,
  rename: update,
  playAgain: z.strictObject({ ...seatFields, ...matchFields, keepSeats: z.boolean().optional() }),
  visit: z.strictObject({
    playerKey: playerKey.optional(),
    seatCredentials: credentials.optional(),
  }),
  bots: z.strictObject({ ...seatFields, bot: z.string().optional(), seat: seatNumber.optional() }),
  changeSeat: z.strictObject({ ...seatFields, seat: seatNumber }),
  remove: z.strictObject({ ...seatFields, seat: seatNumber }),
  readmit: z.strictObject(seatFields),
  hurry: z.strictObject(seatFields),
  start: z.strictObject({ ...seatFields, bot: z.string().optional() }),
};

export type RouteName = keyof typeof BODY_SCHEMAS;
export type RequestBody<Name extends RouteName> = z.output<(typeof BODY_SCHEMAS)[Name]>;

const setupSchema = z.object({
  bots: z.partialRecord(z.enum(['0', '1', '2', '3']), z.string()).default({}),
  clock: z
    .strictObject({
      turnSeconds: z.number().gt(0).max(600).default(10),
      bankSeconds: z.number().min(0).max(3600).default(20),
    })
    .nullable()
    .prefault({}),
  botDelayMs: z.number().min(0).max(10_000).default(600),
  solo: z.boolean().optional(),
});

/** Validates the options of a new match and applies the defaults. */
export function resolveMatchOptions(
  { numPlayers: requested, setupData, unlisted }: RequestBody<'create'>,
  { game, botRegistry }: Services,
): NewMatchOptions {
  const { rules, seed } = (setupData ?? {}) as SetupData & { seed?: unknown };
  if (seed !== undefined) {
    throw new InputError('setupData takes no seed, since the lobby shows it to everyone');
  }
  checkFields('setupData', setupData ?? {}, ['rules', ...Object.keys(setupSchema.shape)]);
  const numPlayers = game.seatsFor(rules, requested);

  const setup = parseWith(setupSchema, setupData ?? {});
  for (const [seat, name] of Object.entries(setup.bots)) {
    if (Number(seat) >= numPlayers) throw new InputError(`there is no seat ${seat} for a bot`);
    botRegistry.checkName(name);
  }
  if (setup.solo && Object.keys(setup.bots).length !== numPlayers - 1) {
    throw new InputError('a solo match has a bot in every seat but one');
  }
  return { numPlayers, setupData: { rules, ...setup }, unlisted };
}

export function readBody<Name extends RouteName>(
  ctx: Context,
  name: Name,
  limits: Limits,
): Promise<RequestBody<Name>> {
  return readJson<unknown>(ctx, BODY_SCHEMAS[name], limits) as Promise<RequestBody<Name>>;
}

export async function readJson<Body>(
  ctx: Context,
  schema: z.ZodType<Body>,
  { maxMessageBytes: maxBytes }: Limits,
): Promise<Body> {
  const body: unknown = await coBody
    .json(ctx, { limit: maxBytes })
    .catch((error: { status?: number }) => {
      const headers = { Connection: 'close' };
      if (error.status === 413) {
        ctx.throw(413, `a body takes ${maxBytes} bytes at most`, { headers });
      }
      throw new InputError(`the body must be one JSON object: ${messageOf(error)}`);
    });
  return parseWith(schema, body);
}
