// The codes of tenhou.net/6 JSON for tiles, melds and results.
import type { Seat, TableMeld } from '../../game/engine/state';
import { InputError, quote } from '../../game/errors';
import type { Limit } from '../../game/score/points';
import type { MeldType } from '../../game/tiles/meld';
import { FACES, isRed, kindOf, rankOf, suitOf, without, type Tile } from '../../game/tiles/tile';

/** Codes in a discard list: tsumogiri, a placeholder for an open kan's turn, and a North. */
export const DISCARD_CODES = { drawn: 60, filler: 0, north: 'f44' } as const;

const TILE_CODES = FACES.map((tile) => {
  const kind = kindOf(tile);
  return isRed(tile) ? 51 + suitOf(kind) : 10 * (suitOf(kind) + 1) + rankOf(kind) + 1;
});

export function tileCode(tile: Tile): number {
  return TILE_CODES[tile];
}

export function tileFromCode(code: number): Tile {
  const tile = TILE_CODES.indexOf(code);
  if (tile < 0) {
    throw new InputError(`${code} is not a tile: they are 11–19, 21–29, 31–39, 41–47 and 51–53`);
  }
  return tile;
}

const LETTERS: Readonly<Record<MeldType, string>> = {
  chi: 'c',
  pon: 'p',
  openKan: 'm',
  addedKan: 'k',
  closedKan: 'a',
};

// The letter's position gives the discarder: first is left, second is across, last is right. Three
// players are seated as if the fourth seat existed.
const [RIGHT, ACROSS, LEFT] = [1, 2, 3];

export function meldCode(seat: Seat, { type, tiles, called, from, added }: TableMeld): string {
  const marked = called === null ? [tiles[3]] : added === null ? [called] : [added, called];
  const parts = without(tiles, marked).map((tile) => String(tileCode(tile)));
  const source = from === null ? RIGHT : (from - seat + 4) % 4;
  const place = source === RIGHT ? parts.length : Number(source === ACROSS);
  return parts.toSpliced(place, 0, LETTERS[type] + marked.map(tileCode).join('')).join('');
}

export interface TenhouMeld {
  readonly type: MeldType;
  /** The tile after the letter, and the others. */
  readonly marked: Tile;
  readonly others: readonly Tile[];
  /** How many seats after the caller the discarder sits, out of four. */
  readonly source: number;
}

export function meldFromCode(code: string): TenhouMeld {
  const match = /^((?:\d\d){0,3})([cpmka])((?:\d\d){1,4})$/.exec(code);
  const type = (Object.keys(LETTERS) as MeldType[]).find((name) => LETTERS[name] === match?.[2]);
  if (!match || !type || code.length !== (type === 'chi' || type === 'pon' ? 7 : 9)) {
    throw new InputError(`${quote(code)} is not a meld such as "c111213" or "41p4141"`);
  }
  const tilesIn = (digits: string): Tile[] =>
    (digits.match(/../g) ?? []).map(Number).map(tileFromCode);
  const [before, [marked, ...after]] = [tilesIn(match[1]), tilesIn(match[3])];
  const source = [LEFT, ACROSS][before.length] ?? RIGHT;
  return { type, marked, others: [...before, ...after], source };
}

export const RESULT_LABELS = {
  tsumo: '和了',
  ron: '和了',
  allTenpai: '全員聴牌',
  allNoten: '全員不聴',
  unfinished: '不明',
  exhaustive: '流局',
  nagashi: '流し満貫',
  nineTerminals: '九種九牌',
  fourWinds: '四風連打',
  fourRiichi: '四家立直',
  fourKans: '四槓散了',
  tripleRon: '三家和了',
};

export const LIMIT_LABELS: Readonly<Record<Limit, string>> = {
  mangan: '満貫',
  haneman: '跳満',
  baiman: '倍満',
  sanbaiman: '三倍満',
  yakuman: '役満',
};
