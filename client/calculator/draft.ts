// The calculator's line of notation as the pickers see it. Unlike a hand, it may be unfinished.
import { HAND_SIZE, INDICATORS } from '../../game/engine/wall';
import { InputError } from '../../game/errors';
import { situationNamed } from '../../game/score/situations';
import type { YakuId } from '../../game/score/yaku';
import type { MeldType } from '../../game/tiles/meld';
import { formatTiles } from '../../game/tiles/notation';
import { scanTiles, toHalfWidth, type WrittenTile } from '../../game/tiles/scan';
import { isHonour, kindOf, rankOf, sortTiles, type Tile, type Wind } from '../../game/tiles/tile';

interface DraftMeld {
  readonly tiles: readonly Tile[];
  readonly isCalled: boolean;
}

export interface Draft {
  /** The last one wins. */
  readonly tiles: readonly Tile[];
  readonly isRon: boolean;
  readonly melds: readonly DraftMeld[];
  readonly roundWind: Wind;
  readonly seatWind: Wind;
  readonly dora: readonly Tile[];
  readonly ura: readonly Tile[];
  readonly situation: readonly YakuId[];
}

/** Where a picked tile goes. */
export type Target = 'tiles' | Exclude<MeldType, 'addedKan'> | 'north' | 'dora' | 'ura';

const WINDS = 'ESWN';

function scanned(text = ''): WrittenTile[] {
  try {
    return scanTiles(text);
  } catch (error) {
    if (error instanceof InputError) return [];
    throw error;
  }
}

const tilesIn = (text?: string): Tile[] => scanned(text).map(({ tile }) => tile);
const isMarked = (text?: string): boolean => scanned(text).some(({ marked }) => marked);

/** Leaves out whatever cannot be read. */
export function readDraft(line: string): Draft {
  const [[hand, ...melds], [winds = '', dora, ura] = [], situation = []] = toHalfWidth(line)
    .split('/')
    .map((section) => section.split(',').map((field) => field.trim()));
  const windAt = (at: number): Wind =>
    Math.max(0, `${WINDS}東南西北`.indexOf(winds.toUpperCase()[at])) % 4;
  return {
    tiles: tilesIn(hand),
    isRon: isMarked(hand),
    melds: melds
      .map((text) => ({ tiles: tilesIn(text), isCalled: isMarked(text) }))
      .filter(({ tiles }) => tiles.length > 0),
    roundWind: windAt(0),
    seatWind: windAt(1),
    dora: tilesIn(dora),
    ura: tilesIn(ura),
    situation: situation.flatMap((name) => situationNamed(name) ?? []),
  };
}

export function writeDraft(draft: Draft): string {
  const group = (tiles: readonly Tile[], marked: boolean): string =>
    formatTiles(tiles) + (marked && tiles.length > 0 ? '+' : '');
  const sections = [
    [
      group(draft.tiles, draft.isRon),
      ...draft.melds.map(({ tiles, isCalled }) => group(tiles, isCalled)),
    ],
    [
      WINDS[draft.roundWind] + WINDS[draft.seatWind],
      formatTiles(draft.dora),
      formatTiles(draft.ura),
    ],
    draft.situation,
  ];
  return sections
    .map((fields) => fields.join(',').replace(/,+$/, ''))
    .join(' / ')
    .replace(/ \/ $/, '');
}

/** Counting three for each meld. */
export function sizeOf({ tiles, melds }: Draft): number {
  return tiles.length + 3 * melds.filter((meld) => meld.tiles.length >= 3).length;
}

/** A chi begins at the tile, or as near to it as the suit allows. */
function meldWith(type: Exclude<Target, 'tiles' | 'dora' | 'ura'>, tile: Tile): Tile[] {
  const kind = kindOf(tile);
  if (type === 'north') return [tile];
  if (type !== 'chi') return [tile, ...Array<Tile>(type === 'pon' ? 2 : 3).fill(kind)];
  const low = kind - Math.max(0, rankOf(kind) - 6);
  return [low, low + 1, low + 2].map((one) => (one === kind ? tile : one));
}

/** The draft with one more pick, or null if it has no room for that. */
export function withPick(draft: Draft, target: Target, tile: Tile): Draft | null {
  if (target === 'dora' || target === 'ura') {
    return draft[target].length < INDICATORS
      ? { ...draft, [target]: [...draft[target], tile] }
      : null;
  }
  if (target === 'chi' && isHonour(kindOf(tile))) return null;
  const next =
    target === 'tiles'
      ? { ...draft, tiles: [...sortTiles(draft.tiles), tile] }
      : {
          ...draft,
          melds: [
            ...draft.melds,
            { tiles: meldWith(target, tile), isCalled: target === 'openKan' },
          ],
        };
  return sizeOf(next) <= HAND_SIZE + 1 ? next : null;
}
