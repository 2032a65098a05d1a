// What the lobby accepts in a request's body.
import coBody from 'co-body';
import type { Context } from 'koa';
import { z } from 'zod';
import { rulesFor, type SetupData } from '../../game/bgio/setup';
import { InputError, messageOf, quote } from '../../game/errors';
import { resolveRules } from '../../game/rules/resolve';
import { parseWith } from '../../game/validate';
import type { MatchSetup } from '../storage/stored';

const LONGEST_NAME = 32;
const LONGEST_DATA = 1000;

export const seatNumber = z
  .literal(['0', '1', '2', '3', 0, 1, 2, 3], 'expected a seat from 0 to 3')
  .transform(Number);

export const playerName = z
  .string()
  .trim()
  .refine(
    (name) => name !== '' && [...name].length <= LONGEST_NAME,
    `a name has 1 to ${LONGEST_NAME} characters`,
  )
  // Direction marks would let a name reorder the text around it.
  .refine(
    (name) => !/[\p{Cc}\p{Cs}\u202a-\u202e\u2066-\u2069]/u.test(name),
    'a name has no control characters',
  );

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

const playerID = seatNumber.transform(String);
const newMatch = {
  numPlayers: z.literal([3, 4]).optional(),
  setupData: z.unknown().optional(),
  unlisted: z.boolean().optional(),
};
const seated = { playerID, credentials: z.string().max(200) };
const update = z.object({ ...seated, newName: playerName.optional(), data: playerData });

export const BODIES = {
  create: z.object(newMatch),
  join: z.object({ playerID: playerID.nullish(), playerName, data: playerData }),
  leave: z.object(seated),
  update,
  rename: update,
  playAgain: z.object({ ...seated, ...newMatch }),
  bots: z.object({ ...seated, bot: z.string().optional(), seat: seatNumber.optional() }),
};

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
    throw new InputError(`there is no bot ${quote(name)}; the bots are ${offered.join(', ')}`);
  }
}

/** Checks a new match, and fills in what it leaves out. */
export function resolveMatch(
  { numPlayers: requested, setupData }: z.output<typeof BODIES.create>,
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

export async function readBody<Schema extends z.ZodType>(
  ctx: Context,
  schema: Schema,
  mostBytes: number,
): Promise<z.output<Schema>> {
  const body: unknown = await coBody
    .json(ctx, { limit: mostBytes })
    .catch((error: { status?: number }) => {
      const headers = { Connection: 'close' };
      if (error.status === 413)
        ctx.throw(413, `a body takes ${mostBytes} bytes at most`, { headers });
      throw new InputError(`the body must be one JSON object: ${messageOf(error)}`);
    });
  return parseWith(schema, body);
}
