// What the lobby accepts in a request's body.
import coBody from 'co-body';
import type { Context } from 'koa';
import { z } from 'zod';
import { rulesFor, type SetupData } from '../../game/bgio/setup';
import { InputError, messageOf, quote } from '../../game/errors';
import { resolveRules } from '../../game/rules/resolve';
import { LONGEST_CHAT, LONGEST_NAME, SEATS_IN_CLAIM, type MatchSetup } from '../../protocol/lobby';
import { lobbyError } from '../../protocol/messages';
import { parseWith } from '../../records/validation/parse';
import { Refusal } from '../refusal';
import type { Limits } from '../settings';

const LONGEST_DATA = 1000;
const MAX_GAMES_IN_PAGE = 50;

/** Direction marks would let text reorder what stands around it. */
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
    if (name === '' || [...name].length > LONGEST_NAME) {
      throw lobbyError('invalidNameLength', { max: LONGEST_NAME });
    }
    if (!isPlainText(name)) throw lobbyError('controlCharacterInName');
    return name;
  });

function isShortData(data: unknown): boolean {
  try {
    return (JSON.stringify(data) ?? '').length <= LONGEST_DATA;
  } catch {
    // Nested so deeply that the stack ran out.
    return false;
  }
}

const playerData = z
  .unknown()
  .refine(isShortData, `data takes ${LONGEST_DATA} characters at most`)
  .optional();

const chatText = z
  .string()
  .trim()
  .refine((text) => text !== '' && [...text].length <= LONGEST_CHAT && isPlainText(text));

/** boardgame.io lets a payload be anything. Its docs use an object with a `message`. */
const chatMessage = z.object({
  id: z.string().max(32),
  payload: z.union([chatText, z.looseObject({ message: chatText.optional() }).refine(isShortData)]),
});

export function readChat(message: unknown): z.output<typeof chatMessage> {
  const { data } = chatMessage.safeParse(message);
  if (data) return data;
  throw new Refusal('badChat', `a chat message is one line of 1 to ${LONGEST_CHAT} characters`);
}

const playerID = seatNumber.transform(String);
const credentials = z.string().max(200);
/** 22 of these characters hold 128 bits. */
export const playerKey = z.string().transform((key) => {
  if (/^[\w-]{22,128}$/.test(key)) return key;
  throw lobbyError('invalidPlayerKey');
});
const newMatch = {
  numPlayers: z.literal([3, 4]).optional(),
  setupData: z.unknown().optional(),
  unlisted: z.boolean().optional(),
};
const seated = { playerID, credentials };
const newcomer = { playerName, playerKey: playerKey.optional() };
const update = z.object({ ...seated, newName: playerName.optional(), data: playerData });

const BODIES = {
  create: z.object({ ...newMatch, host: z.object(newcomer).optional() }),
  join: z.object({ ...newcomer, playerID: playerID.nullish(), data: playerData }),
  leave: z.object(seated),
  update,
  rename: update,
  playAgain: z.object({ ...seated, ...newMatch, keepSeats: z.boolean().optional() }),
  visit: z.object({ playerKey: playerKey.optional(), seatCredentials: credentials.optional() }),
  bots: z.object({ ...seated, bot: z.string().optional(), seat: seatNumber.optional() }),
  changeSeat: z.object({ ...seated, seat: seatNumber }),
  remove: z.object({ ...seated, seat: seatNumber }),
  start: z.object({ ...seated, bot: z.string().optional() }),
  games: z.object({
    playerKey,
    skip: z.int().min(0).default(0),
    most: z.int().min(0).max(MAX_GAMES_IN_PAGE).default(MAX_GAMES_IN_PAGE),
  }),
  statistics: z.object({ playerKey }),
  claim: z.object({
    playerKey,
    seats: z
      .array(z.object({ matchID: z.string().max(64), credentials }))
      .max(SEATS_IN_CLAIM)
      .default([]),
    formerKey: playerKey.optional(),
  }),
};

export type BodyName = keyof typeof BODIES;
export type Body<Name extends BodyName> = z.output<(typeof BODIES)[Name]>;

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

export function checkBotName(name: string, offered: readonly string[]): void {
  if (!offered.includes(name)) {
    throw lobbyError('botNotOffered', { name: quote(name), bots: offered.join(', ') });
  }
}

/** Checks a new match, and fills in what it leaves out. */
export function resolveMatch(
  { numPlayers: requested, setupData }: Body<'create'>,
  offeredBots: readonly string[],
): { numPlayers: number; setupData: MatchSetup } {
  const { rules } = (setupData ?? {}) as SetupData;
  const numPlayers = requested ?? resolveRules(rules).seats;
  rulesFor(undefined, setupData as SetupData, numPlayers);

  const setup = parseWith(setupSchema, setupData ?? {});
  for (const [seat, name] of Object.entries(setup.bots)) {
    if (Number(seat) >= numPlayers) throw new InputError(`there is no seat ${seat} for a bot`);
    checkBotName(name, offeredBots);
  }
  if (setup.solo && Object.keys(setup.bots).length !== numPlayers - 1) {
    throw new InputError('a solo match has a bot in every seat but one');
  }
  return { numPlayers, setupData: { rules, ...setup } };
}

export async function readBody<Name extends BodyName>(
  ctx: Context,
  name: Name,
  { maxMessageBytes: mostBytes }: Limits,
): Promise<Body<Name>> {
  const body: unknown = await coBody
    .json(ctx, { limit: mostBytes })
    .catch((error: { status?: number }) => {
      const headers = { Connection: 'close' };
      if (error.status === 413) {
        ctx.throw(413, `a body takes ${mostBytes} bytes at most`, { headers });
      }
      throw new InputError(`the body must be one JSON object: ${messageOf(error)}`);
    });
  return parseWith(BODIES[name], body) as Body<Name>;
}
