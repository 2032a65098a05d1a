// The public hand functions. They validate their input; the other files in this folder do not.
import { InputError, quote } from '../errors';
import { gameError } from '../messages';
import {
  countOf,
  countTiles,
  distinctTiles,
  isValidCount,
  emptyCounts,
  rankBits,
  type Counts,
} from '../tiles/counts';
import { formatTile, parseTiles } from '../tiles/notation';
import { COPIES, EAST, checkTiles, kindOf, type Kind, type Tile } from '../tiles/tile';
import {
  regularShanten,
  requiredSets,
  sevenPairsShanten,
  shantenOf,
  thirteenOrphansShanten,
} from './shanten';
import { findUseful, findUsefulAfterDiscards, sizeOfMask, waitsOf, type KindMask } from './useful';

/** A hand's concealed tiles, or their notation. Each meld makes it three tiles shorter. */
export type HandInput = string | readonly Tile[];

/** How many copies of a kind the player cannot see. */
export type UnseenCopies = (kind: Kind) => number;

/** A hand's shanten, and the draws that lower it. */
export interface Ukeire {
  readonly shanten: number;
  /** The kinds that lower shanten, each with its number of unseen copies. */
  readonly useful: readonly { readonly kind: Kind; readonly unseen: number }[];
  readonly total: number;
}

/** A discard, with the ukeire of the hand that it leaves. */
export interface DiscardOption extends Ukeire {
  readonly tile: Tile;
}

/** The shanten of each form that a hand can take. */
export interface ShantenByForm {
  readonly regular: number;
  /** Infinity for a hand with melds, as is thirteenOrphans. */
  readonly sevenPairs: number;
  readonly thirteenOrphans: number;
}

function toHandTiles(hand: HandInput): readonly Tile[] {
  const tiles = typeof hand === 'string' ? parseTiles(hand) : hand;
  if (!Array.isArray(tiles)) throw new InputError(`a hand is tiles or text, not ${quote(hand)}`);
  if (tiles.length > 14 || tiles.length % 3 === 0) {
    throw gameError('handSize', { size: tiles.length });
  }
  return tiles;
}

export function fifthCopyError(tiles: readonly Tile[]): InputError {
  const kinds = tiles.map(kindOf);
  const kind = kinds.find((one) => kinds.filter((other) => other === one).length > COPIES)!;
  return gameError('fifthCopy', { tile: formatTile(kind) });
}

function countChecked(tiles: readonly Tile[]): Counts {
  const counts = countTiles(tiles);
  if (isValidCount(counts, tiles.length)) return counts;
  checkTiles(tiles);
  throw fifthCopyError(tiles);
}

function tilesBeforeDraw(hand: HandInput): readonly Tile[] {
  const tiles = toHandTiles(hand);
  if (tiles.length % 3 === 1) return tiles;
  throw new InputError(`a hand of ${tiles.length} tiles must discard before it can wait`);
}

/** The number of tile exchanges until the hand is tenpai: 0 is tenpai, and -1 is complete. */
export function shanten(hand: HandInput): number {
  const tiles = toHandTiles(hand);
  return shantenOf(countChecked(tiles), requiredSets(tiles.length));
}

/** Shanten towards four sets and a pair, seven pairs and thirteen orphans, each on its own. */
export function shantenByForm(hand: HandInput): ShantenByForm {
  const tiles = toHandTiles(hand);
  const counts = countChecked(tiles);
  const sets = requiredSets(tiles.length);
  return {
    regular: regularShanten(counts, sets),
    sevenPairs: sets === 4 ? sevenPairsShanten(counts) : Infinity,
    thirteenOrphans: sets === 4 ? thirteenOrphansShanten(counts) : Infinity,
  };
}

/** Whether the tiles are a complete hand, with or without a yaku. */
export function isAgari(hand: HandInput): boolean {
  return shanten(hand) === -1;
}

/** The kinds that complete a hand of 13 tiles; none unless it is tenpai. */
export function waits(hand: HandInput): Kind[] {
  const tiles = tilesBeforeDraw(hand);
  return [...waitsOf(countChecked(tiles), requiredSets(tiles.length))];
}

interface UsefulKind {
  kind: Kind;
  unseen: number;
}

/** A DiscardOption whose unseen counts can still be replaced by the caller's. */
interface MutableDiscardOption {
  readonly tile: Tile;
  readonly shanten: number;
  readonly useful: UsefulKind[];
  total: number;
}

/** Lists the kinds of the mask, with the copies of each that are not `held`. */
function toDiscardOption(
  tile: Tile,
  shanten: number,
  mask: Readonly<KindMask>,
  held: Readonly<Counts>,
): MutableDiscardOption {
  // An array of the right length at once is faster than one that grows.
  const useful = new Array<UsefulKind>(sizeOfMask(mask));
  // One loop over two words, since a loop per suit causes more branch mispredictions.
  let kinds = rankBits(mask[0]) | (rankBits(mask[1]) << 9) | (rankBits(mask[2]) << 18);
  let first = 0;
  let total = 0;
  for (let index = 0; index < useful.length; index++, kinds &= kinds - 1) {
    if (kinds === 0) {
      kinds = rankBits(mask[3]);
      first = EAST;
    }
    const kind = first + 31 - Math.clz32(kinds & -kinds);
    const unseen = COPIES - countOf(held, kind);
    useful[index] = { kind, unseen };
    total += unseen;
  }
  return { tile, shanten, useful, total };
}

function isProvided(unseenCopies?: UnseenCopies | null): unseenCopies is UnseenCopies {
  return unseenCopies !== undefined && unseenCopies !== null;
}

/** Replaces the unseen counts with the caller's, and returns their total. */
function applyUnseenCopies(useful: UsefulKind[], unseenCopies: UnseenCopies): number {
  if (typeof unseenCopies !== 'function') {
    throw new InputError(`unseen copies come from a function, not from ${quote(unseenCopies)}`);
  }
  let total = 0;
  for (const entry of useful) {
    entry.unseen = unseenCopies(entry.kind);
    total += entry.unseen;
  }
  if (Number.isFinite(total)) return total;
  throw new InputError('the unseen copies of a kind must be a number');
}

/** The draws that improve a hand of 13 tiles. By default only its own tiles count as seen. */
export function ukeire(hand: HandInput, unseenCopies?: UnseenCopies): Ukeire {
  const tiles = tilesBeforeDraw(hand);
  const held = countChecked(tiles);
  const mask = emptyCounts();
  const shanten = findUseful(held, requiredSets(tiles.length), mask);
  const { useful, total } = toDiscardOption(0, shanten, mask, held);
  return {
    shanten,
    useful,
    total: isProvided(unseenCopies) ? applyUnseenCopies(useful, unseenCopies) : total,
  };
}

/** Sorts by lowest shanten and then most ukeire. Insertion sort is much faster than `sort` here. */
export function sortBestFirst<Option extends Omit<Ukeire, 'useful'>>(options: Option[]): Option[] {
  for (let next = 1; next < options.length; next++) {
    const option = options[next];
    const { shanten, total } = option;
    let place = next;
    for (; place > 0; place--) {
      const other = options[place - 1];
      if (other.shanten < shanten || (other.shanten === shanten && other.total >= total)) break;
      options[place] = other;
    }
    options[place] = option;
  }
  return options;
}

/** Each different discard from a hand of 14 tiles: lowest shanten first, then most ukeire. */
export function rankDiscards(hand: HandInput, unseenCopies?: UnseenCopies): DiscardOption[] {
  const given = toHandTiles(hand);
  if (given.length % 3 !== 2) {
    throw new InputError(`a hand of ${given.length} tiles must draw before it can discard`);
  }
  const held = countChecked(given);
  const tiles = distinctTiles(given, held);
  const after = findUsefulAfterDiscards(held, requiredSets(given.length));
  const options = new Array<MutableDiscardOption>(tiles.length);
  for (let index = 0; index < tiles.length; index++) {
    const kind = kindOf(tiles[index]);
    options[index] = toDiscardOption(tiles[index], after.shanten[kind], after.useful[kind], held);
  }
  // This comes last: the callback may rank another hand, which overwrites the shared results.
  if (isProvided(unseenCopies)) {
    for (const option of options) option.total = applyUnseenCopies(option.useful, unseenCopies);
  }
  return sortBestFirst(options);
}
