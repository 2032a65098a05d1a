// Reads the last entry of a round.
import { z } from 'zod';
import { END_REASONS } from '../../engine/state';
import { InputError, quote } from '../../errors';
import type { Limit } from '../../score/points';
import { YAKU, type YakuId } from '../../score/yaku';
import type { Tile } from '../../tiles/tile';
import type { RecordedEnding, RecordedWin } from '../record';
import { pointsSchema, seatSchema } from '../schemas';
import { ALL_NOTEN, ALL_TENPAI, DRAW_LABELS, LIMIT_LABELS, UNFINISHED, WIN } from './codes';

const detailsSchema = z.tuple([seatSchema, seatSchema, seatSchema], z.string().max(100));

const YAKU_BY_NAME = new Map((Object.keys(YAKU) as YakuId[]).map((id) => [YAKU[id].japanese, id]));

/** Conversions from Mahjong Soul have names of their own. Then only the han can be compared. */
function readYaku(texts: readonly string[]): Pick<RecordedWin, 'yaku' | 'han'> {
  const matches = texts.map((text) => /^(.+)\((?:(\d+)飜|役満)\)$/.exec(text));
  if (texts.length === 0 || matches.includes(null)) return {};
  const yaku = matches
    .filter((match) => match![2] !== '0')
    .map((match) => ({ id: YAKU_BY_NAME.get(match![1]) ?? '', han: Number(match![2] ?? 0) }));
  const han = yaku.reduce((sum, scored) => sum + scored.han, 0);
  return yaku.every(({ id }) => id !== '') ? { yaku, han } : { han };
}

function readScore(
  text: string,
  seats: number,
): Pick<RecordedWin, 'fu' | 'han' | 'limit' | 'points'> {
  const match = /^(?:(\d+)符(\d+)飜|(\D+))(\d+)(?:-(\d+))?点(∀)?$/.exec(text);
  if (!match) throw new InputError(`${quote(text)} is not a score such as "30符3飜3900点"`);
  const [, fu, han, label, first, fromDealer, fromAll] = match as (string | undefined)[];
  const payers = fromAll ? seats - 1 : fromDealer ? seats - 2 : 1;
  const points = Number(first) * payers + Number(fromDealer ?? 0);
  if (label === undefined) return { fu: Number(fu), han: Number(han), limit: null, points };
  return {
    limit: (Object.keys(LIMIT_LABELS) as Limit[]).find((limit) => LIMIT_LABELS[limit] === label),
    points,
  };
}

function readDeltas(entry: unknown, seats: number): number[] {
  const deltas = pointsSchema.safeParse(entry).data;
  if (!deltas) throw new InputError(`expected each seat's change of score, not ${quote(entry)}`);
  return deltas.slice(0, seats);
}

function readWin(
  deltas: unknown,
  details: unknown,
  seats: number,
  ura: readonly Tile[],
): RecordedWin {
  const entry = detailsSchema.safeParse(details).data;
  if (!entry) {
    throw new InputError(`expected [winner, from, liable, score, yaku…], not ${quote(details)}`);
  }
  const [seat, from, liable, score, ...yaku] = entry;
  return {
    seat,
    from,
    liable: liable === seat ? null : liable,
    uraIndicators: ura,
    deltas: readDeltas(deltas, seats),
    ...readYaku(yaku),
    ...(score === undefined ? {} : readScore(score, seats)),
  };
}

export function readResult(
  entry: readonly unknown[],
  seats: number,
  ura: readonly Tile[],
): RecordedEnding | null {
  const [label, ...rest] = entry;
  if (label === undefined || label === UNFINISHED) return null;
  if (label === WIN) {
    const pairs = Array.from(
      { length: Math.max(1, Math.ceil(rest.length / 2)) },
      (_, index) => 2 * index,
    );
    const winners = pairs.map((at) => readWin(rest[at], rest[at + 1], seats, ura));
    return { reason: winners[0].seat === winners[0].from ? 'tsumo' : 'ron', winners };
  }
  if (label === ALL_TENPAI || label === ALL_NOTEN) {
    return {
      reason: 'exhaustive',
      winners: [],
      tenpai: Array<boolean>(seats).fill(label === ALL_TENPAI),
    };
  }
  const reason = END_REASONS.find((ours) => DRAW_LABELS[ours] === label);
  if (!reason) throw new InputError(`a round that ends by ${quote(label)} is unsupported`);
  return { reason, winners: [], deltas: rest.length > 0 ? readDeltas(rest[0], seats) : undefined };
}
