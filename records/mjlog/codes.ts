// The numeric codes of an mjlog for tiles, melds, yaku and draws.
import type { Seat } from '../../game/engine/state';
import type { Rules } from '../../game/rules/options';
import { DRAGON_YAKU, ROUND_WIND_YAKU, SEAT_WIND_YAKU, type YakuId } from '../../game/score/yaku';
import type { MeldType } from '../../game/tiles/meld';
import { isFive, redFive, suitOf, type Tile } from '../../game/tiles/tile';

/** 0 to 135: each of the four copies of a kind has its own ID. */
export type TileId = number;

export const TILE_IDS = 136;

/** The first copy of each five is the red one. */
export function tileFromId(id: TileId, { redFives }: Rules): Tile {
  const kind = id >> 2;
  const isRed = isFive(kind) && id % 4 < redFives[suitOf(kind)];
  return isRed ? redFive(suitOf(kind)) : kind;
}

export interface MjlogMeld {
  readonly type: MeldType | 'north';
  readonly ids: readonly TileId[];
  readonly called: TileId | null;
  readonly from: Seat | null;
  readonly added: TileId | null;
}

/** Decodes the `m` attribute of a call. An invalid code may give IDs that are out of range. */
export function decodeMeld(code: number, seat: Seat): MjlogMeld {
  // Seats count modulo four even with three players.
  const from = (seat + (code & 3)) % 4;
  if (code & 0b100) {
    const pattern = code >> 10;
    const run = Math.floor(pattern / 3);
    const lowest = 9 * Math.floor(run / 7) + (run % 7);
    const ids = [0, 1, 2].map((place) => 4 * (lowest + place) + ((code >> (3 + 2 * place)) & 3));
    return { type: 'chi', ids, called: ids[pattern % 3], from, added: null };
  }
  if (code & 0b11000) {
    const pattern = code >> 9;
    const all = copiesOf(Math.floor(pattern / 3));
    const fourth = all[(code >> 5) & 3];
    const pon = all.filter((id) => id !== fourth);
    const called = pon[pattern % 3];
    return code & 0b1000
      ? { type: 'pon', ids: pon, called, from, added: null }
      : { type: 'addedKan', ids: all, called, from, added: fourth };
  }
  const id = code >> 8;
  if (code & 0b100000) return { type: 'north', ids: [id], called: null, from: null, added: null };
  return from === seat
    ? { type: 'closedKan', ids: copiesOf(id >> 2), called: null, from: null, added: null }
    : { type: 'openKan', ids: copiesOf(id >> 2), called: id, from, added: null };
}

function copiesOf(kind: number): TileId[] {
  return [0, 1, 2, 3].map((copy) => 4 * kind + copy);
}

/** Indexed by Tenhou's yaku ID. 36 is renhou, which Tenhou never awards. */
// prettier-ignore
export const TENHOU_YAKU: readonly YakuId[] = [
  'menzenTsumo', 'riichi', 'ippatsu', 'chankan', 'rinshan', 'haitei', 'houtei', 'pinfu', 'tanyao',
  'iipeikou', ...SEAT_WIND_YAKU, ...ROUND_WIND_YAKU, ...DRAGON_YAKU, 'doubleRiichi', 'chiitoitsu',
  'chanta', 'ittsu', 'sanshoku', 'sanshokuDoukou', 'sankantsu', 'toitoi', 'sanankou', 'shousangen',
  'honroutou', 'ryanpeikou', 'junchan', 'honitsu', 'chinitsu', 'renhou', 'tenhou', 'chiihou',
  'daisangen', 'suuankou', 'suuankouTanki', 'tsuuiisou', 'ryuuiisou', 'chinroutou', 'chuuren',
  'junseiChuuren', 'kokushi', 'kokushi13', 'daisuushii', 'shousuushii', 'suukantsu',
  'dora', 'uraDora', 'akaDora',
];
