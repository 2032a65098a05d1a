// Schemas of the mjai messages of a log or a host. A field that any dialect omits is optional.
import * as z from 'zod';
import { quote } from '../../game/errors';
import type { Tile } from '../../game/tiles/tile';
import { readWith, schemas } from '../schemas';
import { metaSchema } from './meta';
import { HIDDEN, NORTH_NAMES, WINDS, tileFromMjai } from './vocabulary';

export const tile = readWith(z.string(), tileFromMjai);
export const tiles = z.array(tile).max(14);
const actor = schemas.seat;
const target = schemas.seat;
const meta = metaSchema;

/** An optional list. Some converters write an empty list for unknown values. */
const orEmpty = <Schema extends z.ZodType>(list: Schema): z.ZodType<z.output<Schema> | undefined> =>
  z.preprocess(
    (value) => (Array.isArray(value) && value.length === 0 ? undefined : value),
    list.optional(),
  );

const CALL_NAMES = ['chi', 'pon', 'daiminkan', 'kan'] as const;
const payments = { deltas: orEmpty(schemas.points), scores: orEmpty(schemas.points) };

export const messageSchema = <const Type extends string, Fields extends z.ZodRawShape>(
  type: Type | readonly Type[],
  fields: Fields,
): z.ZodObject<{ type: z.ZodLiteral<Type> } & Fields> =>
  z.object({ type: z.literal([type].flat() as Type[]), ...fields }) as never;

const tileOrHidden = readWith(z.string(), (name) => (name === HIDDEN ? null : tileFromMjai(name)));

/** Null if any of its tiles is hidden. */
const handOrHidden = z
  .array(tileOrHidden)
  .max(14)
  .transform((hand) => (hand.includes(null) ? null : (hand as Tile[])));

const hands = z.array(handOrHidden).min(3).max(4);

export const gameMessageSchema = z.discriminatedUnion(
  'type',
  [
    messageSchema('start_game', {
      id: schemas.seat.optional().catch(undefined),
      names: schemas.names.optional(),
      kyoku_first: z.int().optional(),
      aka_flag: z.boolean().optional().catch(undefined),
      is_3p: z.boolean().optional().catch(undefined),
      gametype: z.string().optional().catch(undefined),
      majsoul: z.object({ game_length: z.string().optional() }).optional().catch(undefined),
      bgio_riichi: schemas.extension.optional(),
    }),
    messageSchema('start_kyoku', {
      tehais: hands,
      bakaze: z.enum(WINDS).default('E'),
      kyoku: z.int().min(1).max(4).optional(),
      oya: schemas.seat,
      honba: schemas.count.default(0),
      kyotaku: schemas.count.optional(),
      dora_marker: tile,
      scores: schemas.points.optional(),
    }),
    messageSchema('tsumo', { actor, pai: tileOrHidden }),
    messageSchema('dahai', { actor, pai: tile, tsumogiri: z.boolean().optional(), meta }),
    messageSchema(CALL_NAMES, { actor, target, pai: tile, consumed: tiles, meta }),
    messageSchema('kakan', { actor, pai: tile, meta }),
    messageSchema('ankan', { actor, consumed: tiles, meta }),
    messageSchema(NORTH_NAMES, { actor, meta }),
    messageSchema('dora', { dora_marker: tile }),
    messageSchema('reach', { actor, meta }),
    messageSchema('reach_accepted', { actor, ...payments }),
    messageSchema('hora', {
      actor,
      target,
      pai: tile.optional(),
      hora_tehais: tiles.optional(),
      ura_markers: tiles.optional(),
      uradora_markers: tiles.optional(),
      uradora_marker: tiles.optional(),
      yakus: z.array(z.tuple([z.string(), z.int()])).optional(),
      fu: z.int().optional(),
      fan: z.int().optional(),
      hora_points: z.int().optional(),
      yakuman: z.boolean().optional().catch(undefined),
      meta,
      pao: schemas.seat.optional(),
      ...payments,
    }),
    messageSchema('ryukyoku', {
      reason: z.string().optional(),
      actor: schemas.seat.optional().catch(undefined),
      liujumanguan: z.boolean().optional(),
      meta,
      tenpais: orEmpty(z.array(z.boolean())),
      tehais: hands.optional().catch(undefined),
      ...payments,
    }),
    messageSchema('end_kyoku', {}),
    messageSchema('end_game', {
      scores: orEmpty(schemas.points),
      results: z.array(z.number()).optional(),
      majsoul_result: orEmpty(z.array(z.object({ seat: schemas.seat, part_point_1: z.int() }))),
    }),
  ],
  {
    error: ({ input }) => {
      const type = (input as { type?: unknown } | null)?.type;
      return type === undefined
        ? 'the message has no type'
        : `the type ${quote(type)} is unsupported`;
    },
  },
);

export type GameMessage = z.output<typeof gameMessageSchema>;
export type GameMessageOf<Type> = GameMessage & { type: Type };

/** A message between `start_kyoku` and `end_kyoku`. */
export type PlayMessage = Exclude<GameMessage, { type: `start_${string}` | `end_${string}` }>;
