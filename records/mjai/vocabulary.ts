// mjai's names for tiles, melds, draws and yaku.
import { END_REASONS, type EndReason } from '../../game/engine/state';
import { InputError, quote } from '../../game/errors';
import type { YakuId } from '../../game/score/yaku';
import { formatTile } from '../../game/tiles/notation';
import { FACES, type Tile } from '../../game/tiles/tile';

export type MjaiMessage = { readonly type: string } & Readonly<Record<string, unknown>>;

export const HIDDEN = '?';
export const WINDS = ['E', 'S', 'W', 'N'] as const;

const TILE_NAMES = FACES.map(formatTile).map(([suit, digit]) => {
  if (suit === 'z') return 'ESWNPFC'[Number(digit) - 1];
  return digit === '0' ? `5${suit}r` : digit + suit;
});

export function mjaiTile(tile: Tile | null): string {
  return tile === null ? HIDDEN : TILE_NAMES[tile];
}

export function tileFromMjai(name: string): Tile {
  const tile = TILE_NAMES.indexOf(name);
  if (tile < 0) throw new InputError(`${quote(name)} is not an mjai tile such as 5m, 5mr or E`);
  return tile;
}

export const MELD_NAMES = {
  chi: 'chi',
  pon: 'pon',
  openKan: 'daiminkan',
  addedKan: 'kakan',
  closedKan: 'ankan',
} as const;

/** For setting a North aside: Akagi's name, then RiichiEnv's. */
export const NORTH_NAMES = ['nukidora', 'kita'] as const;

/** The original protocol's name, then RiichiEnv's, then Tenhou's, which converters use. */
export const DRAW_NAMES: Readonly<Partial<Record<EndReason, readonly string[]>>> = {
  exhaustive: ['fanpai', 'exhaustive_draw'],
  nagashi: ['nagashimangan', 'nm'],
  nineTerminals: ['kyushukyuhai', 'kyushu_kyuhai', 'yao9'],
  fourWinds: ['sufonrenta', 'sufuurenta', 'kaze4'],
  fourRiichi: ['suchareach', 'suucha_riichi', 'reach4'],
  fourKans: ['sukaikan', 'suukansansen', 'kan4'],
  tripleRon: ['sanchaho', 'ron3'],
};

export function findDrawReason(name: string | undefined): EndReason | undefined {
  return END_REASONS.find((reason) => name !== undefined && DRAW_NAMES[reason]?.includes(name));
}

/** mjai counts a yakuman as this many han. */
export const YAKUMAN_FAN = 100;

// prettier-ignore
export const YAKU_NAMES: Readonly<Record<YakuId, string>> = {
  riichi: 'reach', doubleRiichi: 'double_reach', ippatsu: 'ippatsu',
  menzenTsumo: 'menzenchin_tsumoho', chankan: 'chankan', rinshan: 'rinshankaiho',
  haitei: 'haiteiraoyue', houtei: 'hoteiraoyui', pinfu: 'pinfu', tanyao: 'tanyaochu',
  iipeikou: 'ipeko',
  seatEast: 'jikaze', seatSouth: 'jikaze', seatWest: 'jikaze', seatNorth: 'jikaze',
  roundEast: 'bakaze', roundSouth: 'bakaze', roundWest: 'bakaze', roundNorth: 'bakaze',
  haku: 'sangenpai', hatsu: 'sangenpai', chun: 'sangenpai',
  chiitoitsu: 'chitoitsu', chanta: 'honchantaiyao', ittsu: 'ikkitsukan', sanshoku: 'sanshokudojun',
  sanshokuDoukou: 'sanshokudoko', sankantsu: 'sankantsu', toitoi: 'toitoiho', sanankou: 'sananko',
  shousangen: 'shosangen', honroutou: 'honroto', ryanpeikou: 'ryanpeko', junchan: 'junchantaiyao',
  honitsu: 'honiso', chinitsu: 'chiniso',
  renhou: 'renho', tenhou: 'tenho', chiihou: 'chiho', daisangen: 'daisangen', suuankou: 'suanko',
  suuankouTanki: 'suanko', tsuuiisou: 'tsuiso', ryuuiisou: 'ryuiso', chinroutou: 'chinroto',
  chuuren: 'churenpoton', junseiChuuren: 'churenpoton', kokushi: 'kokushimuso',
  kokushi13: 'kokushimuso', daisuushii: 'daisushi', shousuushii: 'shosushi', suukantsu: 'sukantsu',
  dora: 'dora', uraDora: 'uradora', akaDora: 'akadora',
};
