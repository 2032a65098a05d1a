// Converts the calculator's line of notation to and from a draft, which the pickers edit, and the
// URL's query. Unlike a hand, a draft may be incomplete.
import type { Pot } from '../../game/engine/payments';
import { MAX_POT_COUNT } from '../../game/engine/pot';
import { HAND_SIZE, INDICATORS } from '../../game/engine/wall';
import { InputError, catchInputError } from '../../game/errors';
import { isIntegerIn, type Rules } from '../../game/rules/options';
import type { PresetName } from '../../game/rules/presets';
import { copiesInSet } from '../../game/rules/tile-set';
import { findSituationYaku } from '../../game/score/situations';
import type { YakuId } from '../../game/score/yaku';
import type { MeldType } from '../../game/tiles/meld';
import { formatTiles, parseTiles } from '../../game/tiles/notation';
import { scanTiles, toHalfWidth, type TileToken } from '../../game/tiles/scan';
import { COPIES, facesOf, kindOf, sortTiles, type Tile, type Wind } from '../../game/tiles/tile';
import { roundWindIn } from '../../records/position/line-syntax';

interface DraftMeld {
  readonly tiles: readonly Tile[];
  readonly isCalled: boolean;
  /** The meld as typed in a position, where it matters which of its tiles was called. */
  readonly text?: string;
}

export interface HandDraft {
  /** The concealed tiles. The last is the winning tile. */
  readonly tiles: readonly Tile[];
  readonly isRon: boolean;
  readonly melds: readonly DraftMeld[];
  readonly roundWind: Wind;
  readonly seatWind: Wind;
  readonly dora: readonly Tile[];
  readonly ura: readonly Tile[];
  readonly situation: readonly YakuId[];
  /** The expected score to check against, as typed. */
  readonly expected: string;
  /** The parts that make the line a position, as typed. Empty for a plain hand. */
  readonly table: string;
  /** Whether part of the line could not be parsed. Formatting the draft would lose that part. */
  readonly hasTypo: boolean;
}

/** The part of the draft that a picked tile is added to. */
export type PickTarget = 'tiles' | Exclude<MeldType, 'addedKan'> | 'north' | 'dora' | 'ura';

const WINDS = 'ESWN';

/** The first part with a field that only a position has: a fact of the table, or a player. */
const TABLE_PART =
  /\/(?:[^/]*,)?\s*(?:round|turn|honba|sticks|scores|from|called|furiten|rules|[ESWN東南西北](?:\s*:|\s+[^\s,/]))/i;

function tryScanTiles(text = ''): TileToken[] | null {
  const tiles = catchInputError(() => scanTiles(text.replace('^', '')));
  return tiles instanceof InputError ? null : tiles;
}

const tilesIn = (text?: string): Tile[] => tryScanTiles(text)?.map(({ tile }) => tile) ?? [];
const isMarked = (text?: string): boolean =>
  tryScanTiles(text)?.some(({ marked }) => marked) ?? false;

/** Parses leniently: invalid parts are skipped, and `hasTypo` is set. */
export function parseDraft(line: string): HandDraft {
  const whole = toHalfWidth(line);
  const tableAt = TABLE_PART.exec(whole)?.index ?? whole.length;
  const table = whole.slice(tableAt + 1).trim();
  const sections = whole
    .slice(0, tableAt)
    .split('/')
    .map((section) => section.split(',').map((field) => field.trim()));
  const [[hand, ...melds], setting = [], situation = [], expected = [], ...extra] = sections;
  const [winds = '', dora, ura, ...more] = setting;
  const windAt = (at: number): Wind =>
    Math.max(0, `${WINDS}東南西北`.indexOf(winds.toUpperCase()[at])) % 4;
  return {
    tiles: tilesIn(hand),
    isRon: isMarked(hand),
    melds: melds
      .map((text) => ({ tiles: tilesIn(text), isCalled: isMarked(text), ...(table && { text }) }))
      .filter(({ tiles }) => tiles.length > 0),
    roundWind: winds ? windAt(0) : roundWindIn(table),
    seatWind: windAt(1),
    dora: tilesIn(dora),
    ura: tilesIn(ura),
    situation: situation.flatMap((name) => findSituationYaku(name) ?? []),
    expected: expected.join(),
    table,
    hasTypo:
      [hand, ...melds, dora, ura].some((text) => tryScanTiles(text) === null) ||
      !/^[ESWN東南西北]{0,2}$/i.test(winds) ||
      situation.some((name) => name !== '' && !findSituationYaku(name)) ||
      extra.length + more.length > 0,
  };
}

export function formatDraft(draft: HandDraft): string {
  const group = (tiles: readonly Tile[], marked: boolean): string =>
    formatTiles(tiles) + (marked && tiles.length > 0 ? '+' : '');
  const melds = draft.melds.map(({ tiles, isCalled, text }) => text ?? group(tiles, isCalled));
  const hand = [group(draft.tiles, draft.isRon), ...melds];
  const winds = WINDS[draft.roundWind] + WINDS[draft.seatWind];
  const setting = [winds, formatTiles(draft.dora), formatTiles(draft.ura)];
  const line = [hand, setting, draft.situation, [draft.expected]]
    .map((fields) => fields.join(',').replace(/,+$/, ''))
    .join(' / ')
    .replace(/( \/ )+$/, '');
  return draft.table ? `${line} / ${draft.table}` : line;
}

/** The number of tiles in the hand, counting three for each meld. */
export function handSizeOf({ tiles, melds }: HandDraft): number {
  return tiles.length + 3 * melds.filter((meld) => meld.tiles.length >= 3).length;
}

const TILES = ['m1234506789', 'p1234506789', 's1234506789', 'z1234567'].flatMap(parseTiles);
const RUNS = [...'mps'].flatMap((suit) =>
  '123 234 345 456 567 678 789 340 406 067'.split(' ').map((run) => parseTiles(suit + run)),
);

/** The palette's buttons: whole runs for a chi, and single tiles otherwise. */
export function paletteFor(target: PickTarget): Tile[][] {
  return target === 'chi' ? RUNS : TILES.map((tile) => [tile]);
}

/** Expands a pick into a meld. A kan has all four copies, including the rules' red fives. */
function meldTiles(target: PickTarget, picked: readonly Tile[], rules: Rules): readonly Tile[] {
  const kind = kindOf(picked[0]);
  if (target === 'pon') return [picked[0], kind, kind];
  if (!target.endsWith('Kan')) return picked;
  const copies = facesOf(kind).flatMap((face) => Array<Tile>(copiesInSet(rules, face)).fill(face));
  return copies.length === COPIES ? copies.toReversed() : picked;
}

/** Returns the draft with a pick from the palette added, or null if the pick does not fit. */
export function addPick(
  draft: HandDraft,
  target: PickTarget,
  picked: readonly Tile[],
  rules: Rules,
): HandDraft | null {
  if (target === 'dora' || target === 'ura') {
    const indicators = [...draft[target], ...picked];
    return indicators.length <= INDICATORS ? { ...draft, [target]: indicators } : null;
  }
  const meld = { tiles: meldTiles(target, picked, rules), isCalled: target === 'openKan' };
  const next =
    target === 'tiles'
      ? { ...draft, tiles: [...sortTiles(draft.tiles), ...picked] }
      : { ...draft, melds: [...draft.melds, meld] };
  return handSizeOf(next) <= HAND_SIZE + 1 ? next : null;
}

/**
 * In a query, `+` may be the ron mark or an encoded space. A generated URL escapes every `+`, `,`
 * and `/` of the line, so any such escape means that each bare `+` is a space.
 */
const ESCAPED = /%2[BCF]/i;
/** In a typed URL, `+` is a space after the hand or a separator, or between concealed tiles. */
const SPACES = /(?<=\/.*|[,+])\+|(?<=^[^,/]*)\+(?=\w)/g;

/** Extracts the line of notation from a raw query string. */
export function parseHandQuery(search: string): string {
  const raw = /(?:^|&)(?:hand|position)=([^&]*)/.exec(search)?.[1] ?? '';
  const escaped = ESCAPED.test(raw) ? raw : raw.replace(SPACES, '%20').replaceAll('+', '%2B');
  return new URLSearchParams(`hand=${escaped}`).get('hand')!;
}

export const POT_FIELDS = ['honba', 'sticks'] as const;

/** Extracts the honba and sticks from a query string. An invalid count is read as 0. */
export function parsePotQuery(search: string): Pot {
  const [honba, sticks] = POT_FIELDS.map((field) => {
    const count = Number(new URLSearchParams(search).get(field));
    return isIntegerIn(count, 0, MAX_POT_COUNT) ? count : 0;
  });
  return { honba, sticks };
}

export function formatHandQuery(line: string, preset: PresetName, pot?: Pot): string {
  const query = new URLSearchParams({ hand: line, rules: preset });
  for (const field of POT_FIELDS) if (pot?.[field]) query.set(field, String(pot[field]));
  return query.toString().replaceAll('+', '%20');
}
