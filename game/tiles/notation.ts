import { InputError, quote } from '../errors';
import {
  HONOURS,
  checkTiles,
  checkedTile,
  isRed,
  kindOf,
  rankOf,
  redFive,
  suitOf,
  type Tile,
} from './tile';

const SUIT_LETTERS = 'mpsz';

/** A tile as it stands in a text. */
export interface WrittenTile {
  readonly tile: Tile;
  /** Where its digit is, from 1. */
  readonly position: number;
  /** Whether a `+` follows it: a tile won by ron, or the called tile of a meld. */
  readonly marked: boolean;
}

/** An error at a place in a line of notation. Positions count characters from 1. */
export function notationError(cause: string, position: number): InputError {
  return new InputError(`${cause} (at character ${position})`, position);
}

/** Turns full-width characters and Japanese commas into ASCII, and keeps every position. */
export function toHalfWidth(text: string): string {
  return text
    .replace(/[！-～]/g, (wide) => String.fromCharCode(wide.charCodeAt(0) - 0xfee0))
    .replace(/[、､]/g, ',')
    .replace(/\u3000/g, ' ');
}

function tileFrom(letter: string, digit: number, position: number): Tile {
  const suit = SUIT_LETTERS.indexOf(letter);
  if (suit === HONOURS && (digit < 1 || digit > 7)) {
    throw notationError(`there is no tile z${digit}: honours are z1 to z7`, position);
  }
  return digit === 0 ? redFive(suit) : suit * 9 + digit - 1;
}

/**
 * Reads `m123p0` or `123m0p`: the first character says whether letters lead or follow.
 * `offset` is the number of characters that stand before `text` in its line.
 */
export function scanTiles(text: string, offset = 0): WrittenTile[] {
  const characters = toHalfWidth(text).replace(/[MPSZ]/g, (letter) => letter.toLowerCase());
  const lettersFollow = /^\s*\d/.test(characters);
  const tiles: { tile: Tile; position: number; marked: boolean }[] = [];
  // Each letter takes the digits on one side of it.
  const groups = lettersFollow
    ? /(?<digits>\d[\d+ ]*)?(?<letter>[mpsz])?/dy
    : /(?<letter>[mpsz])? *(?<digits>\d[\d+ ]*)?/dy;

  const mark = (position: number): void => {
    const last = tiles.at(-1);
    if (!last || last.marked) throw notationError('"+" must follow a tile', position);
    last.marked = true;
  };

  for (let index = 0; index < characters.length;) {
    const position = offset + index + 1;
    if (/[\s+]/.test(characters[index])) {
      if (characters[index++] === '+') mark(position);
      continue;
    }
    groups.lastIndex = index;
    const match = groups.exec(characters)!;
    const { letter, digits } = match.groups as Partial<Record<string, string>>;
    if (!letter) {
      const stray = characters[groups.lastIndex];
      if (stray && (!digits || lettersFollow)) {
        throw notationError(`unexpected ${quote(stray)}`, offset + groups.lastIndex + 1);
      }
      throw notationError('these digits have no suit letter: m, p, s or z', position);
    }
    if (!digits) throw notationError(`"${letter}" has no digits`, position);

    const start = offset + match.indices!.groups!.digits[0] + 1;
    [...digits].forEach((character, place) => {
      if (character === '+') mark(start + place);
      else if (character !== ' ') {
        const tile = tileFrom(letter, Number(character), start + place);
        tiles.push({ tile, position: start + place, marked: false });
      }
    });
    index = groups.lastIndex;
  }
  return tiles;
}

/** Reads tiles such as `m123p406z77` or `123m406p77z`, in the order written. 0 is a red five. */
export function parseTiles(text: string): Tile[] {
  if (typeof text !== 'string') throw new InputError(`expected text, not ${quote(text)}`);
  return scanTiles(text).map(({ tile, position, marked }) => {
    if (marked) throw notationError('"+" has no meaning in a plain list of tiles', position);
    return tile;
  });
}

/** Tiles, or their notation. */
export type TilesInput = string | readonly Tile[];

export function tilesIn(input: TilesInput): readonly Tile[] {
  if (typeof input === 'string') return parseTiles(input);
  if (!Array.isArray(input)) throw new InputError(`expected tiles or text, not ${quote(input)}`);
  checkTiles(input);
  return input;
}

/** Reads one tile, such as `m5` or `0p`. */
export function parseTile(text: string): Tile {
  const tiles = parseTiles(text);
  if (tiles.length !== 1) throw new InputError(`expected one tile such as m5, not ${quote(text)}`);
  return tiles[0];
}

/** Writes one tile, such as `m5`, or `p0` for a red five. */
export function formatTile(tile: Tile): string {
  const kind = kindOf(checkedTile(tile));
  return SUIT_LETTERS[suitOf(kind)] + (isRed(tile) ? 0 : rankOf(kind) + 1);
}

/** Writes tiles in the order given, with a letter at each change of suit: `m123p406z77`. */
export function formatTiles(tiles: readonly Tile[]): string {
  checkTiles(tiles);
  const names = Array.from(tiles, formatTile);
  return names.map((name, index) => (name[0] === names[index - 1]?.[0] ? name[1] : name)).join('');
}
