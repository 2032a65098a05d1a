// The tokenizer for tile notation. Positions count characters from 1.
import { InputError, catchInputError, quote } from '../errors';
import { atPosition, gameError } from '../messages';
import { EAST, HONOURS, WHITE, isFive, redFive, suitOf, type Tile } from './tile';

export const SUIT_LETTERS = 'mpsz';

/** Shown with any text that is in none of the notations that we read. */
const NOTATION_HINT =
  'write tiles as m123p406s789z11 or 123m406p789s11z, where 0 is a red five ' +
  'and z1 to z7 are East, South, West, North, white, green and red';

/** A tile and its location in the text. */
export interface TileToken {
  readonly tile: Tile;
  /** Where its digit or symbol is. */
  readonly position: number;
  /** Whether a `+` follows it: a tile won by ron, or the called tile of a meld. */
  readonly marked: boolean;
}

/** Turns full-width characters and Japanese commas into ASCII, and keeps every position. */
export function toHalfWidth(text: string): string {
  return text
    .replace(/[！-～]/g, (wide) => String.fromCharCode(wide.charCodeAt(0) - 0xfee0))
    .replace(/[、､]/g, ',')
    .replace(/\u3000/g, ' ');
}

const symbolsFrom = (first: Tile, symbols: string): [string, Tile][] =>
  [...symbols].map((symbol, index) => [symbol, first + index]);

/** The characters that are a whole tile each: kanji, mjai's letters and Unicode's tiles. */
const SYMBOLS = new Map([
  ...symbolsFrom(0, '🀇🀈🀉🀊🀋🀌🀍🀎🀏🀙🀚🀛🀜🀝🀞🀟🀠🀡🀐🀑🀒🀓🀔🀕🀖🀗🀘🀀🀁🀂🀃🀆🀅🀄'),
  ...symbolsFrom(EAST, '東南西北白發中'),
  ...symbolsFrom(EAST, 'ESWNPFC'),
  ...symbolsFrom(EAST, '东'),
  ...['発', '发'].flatMap((green) => symbolsFrom(WHITE + 1, green)),
]);

/** Spaces, and the selectors that keyboards put after an emoji such as the red dragon. */
const IGNORED = /^(\s|\ufe0e|\ufe0f)$/;

const isDigit = (character = ''): boolean => character >= '0' && character <= '9';

/** Reads a text in one of the two orders: each suit's letter before its digits, or after them. */
class Scanner {
  private readonly tiles: { tile: Tile; position: number; marked: boolean }[] = [];
  /** With letters first: the current suit. */
  private suit: number | null = null;
  /** With letters last: how many trailing digits have no suit letter yet. */
  private pending = 0;
  private index = 0;

  constructor(
    private readonly characters: readonly string[],
    private readonly offset: number,
    private readonly lettersFollow: boolean,
  ) {}

  scan(): TileToken[] {
    for (; this.index < this.characters.length; this.index++) {
      const character = this.characters[this.index];
      if (isDigit(character)) this.readDigit(Number(character));
      else if (character === '+') this.mark();
      else if (character === 'r' || character === 'R') this.markRed();
      else if (!IGNORED.test(character)) this.readLetter(character);
    }
    this.checkNonePending();
    return this.tiles;
  }

  private get position(): number {
    return this.offset + this.index + 1;
  }

  private add(tile: Tile): void {
    this.tiles.push({ tile, position: this.position, marked: false });
  }

  private readDigit(digit: number): void {
    if (this.lettersFollow) {
      this.pending++;
      return this.add(digit);
    }
    if (this.suit === null) throw noSuitError(this.position);
    this.add(tileFrom(this.suit, digit, this.position));
  }

  /** `S` and `P` are suits where they have digits, and otherwise South and the white dragon. */
  private readLetter(character: string): void {
    const suit = /^[mpsz]$/i.test(character) ? SUIT_LETTERS.indexOf(character.toLowerCase()) : -1;
    if (suit >= 0 && this.hasDigits()) return this.setSuit(suit);
    const tile = SYMBOLS.get(character);
    if (tile === undefined) {
      const error =
        suit >= 0
          ? gameError('suitWithoutDigits', { letter: character })
          : gameError('unexpectedCharacter', { character: quote(character) });
      throw atPosition(error, this.position, NOTATION_HINT);
    }
    this.checkNonePending();
    this.suit = null;
    this.add(tile);
  }

  private hasDigits(): boolean {
    if (this.lettersFollow) return this.pending > 0;
    let next = this.index + 1;
    while (this.characters[next] === ' ' || this.characters[next] === 'r') next++;
    return isDigit(this.characters[next]);
  }

  private setSuit(suit: number): void {
    this.suit = suit;
    for (const entry of this.tiles.slice(this.tiles.length - this.pending)) {
      entry.tile = tileFrom(suit, entry.tile, entry.position);
    }
    this.pending = 0;
  }

  private mark(): void {
    const last = this.tiles.at(-1);
    if (!last || last.marked) throw atPosition(gameError('markWithoutTile'), this.position);
    last.marked = true;
  }

  /** An `r` goes with the five just before it, as in `5r` and `5mr`, or else just after it. */
  private markRed(): void {
    const last = this.tiles.at(-1);
    const isAfterTile = last && !IGNORED.test(this.characters[this.index - 1]);
    const isPlainFive = isAfterTile && (this.pending > 0 ? last.tile === 5 : isFive(last.tile));
    const opensGroup = !this.lettersFollow && !isDigit(this.characters[this.index - 1]);
    if (isPlainFive && !opensGroup) last.tile = this.pending > 0 ? 0 : redFive(suitOf(last.tile));
    else if (this.characters[this.index + 1] === '5') {
      this.index++;
      this.readDigit(0);
    } else throw atPosition(gameError('misplacedRed'), this.position, NOTATION_HINT);
  }

  private checkNonePending(): void {
    if (this.pending > 0) throw noSuitError(this.tiles[this.tiles.length - this.pending].position);
  }
}

function noSuitError(position: number): InputError {
  return atPosition(gameError('digitsWithoutSuit'), position, NOTATION_HINT);
}

function tileFrom(suit: number, digit: number, position: number): Tile {
  if (suit === HONOURS && (digit < 1 || digit > 7)) {
    throw atPosition(gameError('noSuchHonour', { tile: `z${digit}` }), position);
  }
  return digit === 0 ? redFive(suit) : suit * 9 + digit - 1;
}

/** Reads `m123p0`, `123m0p` or `123m5rp東`. `offset` is where `text` starts in its line. */
export function scanTiles(text: string, offset = 0): TileToken[] {
  const plain = toHalfWidth(text);
  const scan = (lettersFollow: boolean): TileToken[] =>
    new Scanner([...plain], offset, lettersFollow).scan();
  // The order depends on whether a suit letter precedes the first digit.
  const before = /([mpszMPSZ]?)[ r]*\d/.exec(plain)?.[1];
  if (before !== 'S' && before !== 'P') return scan(before === '');

  // S and P may also be honours, as in `SS 123m`, so the text must parse in exactly one order.
  const [leading, following] = [false, true].map((lettersFollow) =>
    catchInputError(() => scan(lettersFollow)),
  );
  if (following instanceof InputError) return scan(/\d[mpsz]\s*$/.test(plain));
  if (leading instanceof InputError) return following;
  const position = offset + [...plain.slice(0, plain.search(/[SP][ r]*\d/))].length + 1;
  const error = gameError('ambiguousLetter', { letter: before });
  throw atPosition(error, position, 'write honours as z1 to z7');
}
