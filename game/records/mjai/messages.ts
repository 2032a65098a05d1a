// The mjai messages that a log can hold, with what any dialect leaves out made optional.
import { z } from 'zod';
import { quote } from '../../errors';
import {
  countSchema,
  extensionSchema,
  namesSchema,
  pointsSchema,
  readWith,
  seatSchema,
} from '../schemas';
import { HIDDEN, WINDS, tileFromMjai } from './vocabulary';

export const tile = readWith(z.string(), tileFromMjai);
export const tiles = z.array(tile).max(14);
const actor = seatSchema;
const payments = { deltas: pointsSchema.optional(), scores: pointsSchema.optional() };

export const message = <const Type extends string, Fields extends z.ZodRawShape>(
  type: Type | readonly Type[],
  fields: Fields,
): z.ZodObject<{ type: z.ZodLiteral<Type> } & Fields> =>
  z.object({ type: z.literal([type].flat() as Type[]), ...fields }) as never;

const startGame = message('start_game', {
  names: namesSchema.optional(),
  kyoku_first: z.int().optional(),
  bgio_riichi: extensionSchema.optional(),
});

const startKyoku = message('start_kyoku', {
  tehais: z.array(tiles).length(4),
  bakaze: z.enum(WINDS),
  kyoku: z.int().min(1).max(4).optional(),
  oya: seatSchema,
  honba: countSchema,
  kyotaku: countSchema.optional(),
  dora_marker: tile,
  scores: pointsSchema.optional(),
});

const ryukyoku = message('ryukyoku', {
  reason: z.string().optional(),
  tenpais: z.array(z.boolean()).optional(),
  ...payments,
});

const PUBLIC_MESSAGES = [
  message('dahai', { actor, pai: tile, tsumogiri: z.boolean() }),
  message(['chi', 'pon', 'daiminkan'], { actor, target: seatSchema, pai: tile, consumed: tiles }),
  message('kakan', { actor, pai: tile }),
  message('ankan', { actor, consumed: tiles }),
  message('dora', { dora_marker: tile }),
  message('reach', { actor }),
  message('reach_accepted', { actor, ...payments }),
  message('hora', {
    actor,
    target: seatSchema,
    pai: tile.optional(),
    hora_tehais: tiles.optional(),
    ura_markers: tiles.nullish(),
    uradora_markers: tiles.nullish(),
    uradora_marker: tiles.nullish(),
    yakus: z.array(z.tuple([z.string(), z.int()])).optional(),
    fu: z.int().optional(),
    fan: z.int().optional(),
    hora_points: z.int().optional(),
    pao: seatSchema.nullish(),
    ...payments,
  }),
  message('end_game', {
    scores: pointsSchema.optional(),
    results: z.array(z.number()).optional(),
  }),
] as const;

export const logMessage = z.discriminatedUnion(
  'type',
  [startGame, startKyoku, message('tsumo', { actor, pai: tile }), ryukyoku, ...PUBLIC_MESSAGES],
  {
    error: ({ input }) =>
      `the type ${quote((input as { type?: unknown } | null)?.type)} is unsupported`,
  },
);

export type LogMessage = z.output<typeof logMessage>;

const maybeHidden = readWith(z.string(), (name) => (name === HIDDEN ? null : tileFromMjai(name)));
const maybeHiddenHands = z.array(z.array(maybeHidden).max(14)).length(4);

/** The same as a player gets them: with hidden tiles, and with what only a player needs. */
export const seatMessage = z.discriminatedUnion('type', [
  startGame.extend({ id: seatSchema.optional(), aka_flag: z.boolean().optional() }),
  startKyoku.extend({ tehais: maybeHiddenHands }),
  message('tsumo', { actor, pai: maybeHidden }),
  ryukyoku.extend({ tehais: maybeHiddenHands.optional() }),
  message('end_kyoku', {}),
  ...PUBLIC_MESSAGES,
]);

export type SeatMessage = z.output<typeof seatMessage>;

/** These say nothing about the game. */
export const SILENT_TYPES: readonly unknown[] = ['end_kyoku', 'hello', 'join', 'none'];
