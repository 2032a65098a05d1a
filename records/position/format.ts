// The position format, which docs/training.md describes. Derivable values are not stored.
import * as z from 'zod';
import { END_REASONS, type Discard } from '../../game/engine/state';
import { INDICATORS } from '../../game/engine/wall';
import { InputError, quote } from '../../game/errors';
import { parseTile } from '../../game/tiles/notation';
import { sortTiles } from '../../game/tiles/tile';
import { readWith, schemas } from '../schemas';

export const POSITION_FORMAT = 'bgio-riichi-position';

/** Each version has a fixture. */
export const POSITION_VERSION = 1;

const DISCARD = /^(\d{1,3}) (\w\w)( drawn)?( riichi)?( called)?$/;

function readDiscard(text: string): Discard {
  const [, order, tile, drawn, riichi, called] = DISCARD.exec(text) ?? [];
  if (!tile) throw new InputError(`${quote(text)} is not a discard such as "12 m5 drawn riichi"`);
  const marks = { drawn: !!drawn, riichi: !!riichi, called: !!called };
  return { tile: parseTile(tile), ...marks, order: Number(order) };
}

function readKey(hex: string): number[] {
  if (!/^[\da-f]{64}$/.test(hex)) throw new InputError('a key is 64 hexadecimal digits');
  return hex.match(/.{8}/g)!.map((word) => parseInt(word, 16) | 0);
}

const { seat, tile, tiles } = schemas;
const seats = z.array(seat).max(4);

const meld = z.strictObject({
  type: z.enum(['chi', 'pon', 'openKan', 'addedKan', 'closedKan']),
  tiles: tiles.transform(sortTiles),
  called: tile.nullable(),
  from: seat.nullable(),
  added: tile.nullable(),
});

const liability = z.strictObject({ seat, yaku: z.enum(['daisangen', 'daisuushii', 'suukantsu']) });

const player = z.strictObject({
  score: z.int(),
  hand: tiles,
  drawn: tile.nullable(),
  missedWin: z.boolean(),
  river: z.array(readWith(z.string().max(40), readDiscard)).max(99),
  melds: z.array(meld).max(4),
  norths: z.int().min(0).max(4),
  riichi: z.enum(['none', 'single', 'double']),
  ippatsu: z.boolean(),
  liabilities: z.array(liability).max(2),
});

export const positionHeadSchema = z.object({
  format: z.literal(POSITION_FORMAT, `a position has the format "${POSITION_FORMAT}"`),
  version: z
    .int()
    .min(1)
    .max(POSITION_VERSION, `this release reads versions up to ${POSITION_VERSION}`),
});

export const positionSchema = z.strictObject({
  ...positionHeadSchema.shape,
  rules: schemas.rules,
  key: readWith(z.string(), readKey).nullable(),
  wind: seat,
  dealer: seat,
  honba: schemas.count,
  sticks: schemas.count,
  step: z.enum(['deal', 'turn', 'callWindow', 'settlement', 'over']),
  decision: z.int().min(0),
  turn: seat,
  turnBegan: z.enum(['draw', 'replacement', 'call']),
  offer: z
    .strictObject({ tile, source: z.enum(['discard', 'addedKan', 'closedKan', 'north']) })
    .nullable(),
  waiting: seats,
  claims: z.array(z.strictObject({ seat, action: schemas.action })).max(3),
  ending: z.strictObject({ reason: z.enum(END_REASONS), winners: seats }).nullable(),
  wall: tiles,
  indicators: z.int().min(0).max(INDICATORS),
  players: z.array(player).min(3).max(4),
});

export type StoredPosition = z.output<typeof positionSchema>;
