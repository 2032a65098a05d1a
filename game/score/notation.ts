// Reads a line such as `m123p23488s124563+ / EN,s1,m2 / 立直,一発 / 30,5,8000`.
import { quote, type InputError } from '../errors';
import { atPosition, gameError } from '../messages';
import type { Rules } from '../rules/options';
import { isThreePlayer } from '../rules/tile-set';
import type { Meld, MeldType } from '../tiles/meld';
import { formatTile, formatTiles } from '../tiles/notation';
import { scanTiles, toHalfWidth, type TileToken } from '../tiles/scan';
import { COPIES, KIND_COUNT, NORTH, kindOf, redFive, sortTiles, type Tile } from '../tiles/tile';
import { isWellFormed, situationError, tileSetError, visibleTiles } from './check-win';
import { SITUATION_YAKU, winFieldsFor, namedYakuError, findSituationYaku } from './situations';
import type { Win } from './win';

export interface HandLine {
  /** The hand and its situation. It may lack its winning tile or whole sets, or be far from complete. */
  readonly win: Win;
  readonly expected: ExpectedScore | null;
  /** Conflicts with the rules that do not prevent scoring. */
  readonly warnings: readonly InputError[];
}

/** `fu` and `han` are 0 for a yakuman. */
export interface ExpectedScore {
  readonly fu: number;
  readonly han: number;
  readonly points: number;
}

const MAX_LINE_LENGTH = 1000;

/** A trimmed piece of the line, and its offset in characters. */
export interface Field {
  readonly text: string;
  readonly offset: number;
}

export function split({ text, offset }: Field, separator: string): Field[] {
  let start = offset;
  return text.split(separator).map((piece) => {
    const field = { text: piece.trim(), offset: start + piece.length - piece.trimStart().length };
    start += [...piece].length + 1;
    return field;
  });
}

export function throwAt(error: InputError, field: Field): never {
  throw atPosition(error, field.offset + 1);
}

export const tilesOf = (tokens: readonly TileToken[]): Tile[] => tokens.map(({ tile }) => tile);

export function readTiles(field: Field, rules: Rules): TileToken[] {
  const tokens = scanTiles(field.text, field.offset);
  for (const { tile, position } of tokens) {
    const problem = tileSetError([tile], rules);
    if (problem) throw atPosition(problem, position);
  }
  return tokens;
}

function checkCopies(tokens: readonly TileToken[]): void {
  const copies = new Array<number>(KIND_COUNT).fill(0);
  for (const { tile, position } of tokens) {
    if (++copies[kindOf(tile)] > COPIES) {
      throw atPosition(gameError('fifthCopy', { tile: formatTile(kindOf(tile)) }), position);
    }
  }
}

function toMeld(tokens: readonly TileToken[], field: Field, rules: Rules): Meld {
  const tiles = sortTiles(tilesOf(tokens));
  const marks = tokens.filter(({ marked }) => marked).length;
  if (marks > 1) throwAt(gameError('twoCalledTiles'), field);
  let type: MeldType = marks === 0 ? 'closedKan' : 'openKan';
  if (tiles.length === 3) type = kindOf(tiles[0]) === kindOf(tiles[1]) ? 'pon' : 'chi';
  if (!isWellFormed({ type, tiles })) {
    throwAt(gameError('invalidMeld', { tiles: formatTiles(tiles) }), field);
  }
  if (type === 'chi' && isThreePlayer(rules)) throwAt(gameError('threePlayerChi'), field);
  return { type, tiles };
}

/** What a section of the line contributes to the hand, and the tiles that are written in it. */
type Parsed<Name extends keyof Win> = [fields: Pick<Win, Name>, tokens: TileToken[]];

/** Reads a meld or, with three players, a North that is set aside. */
export function readMeld(field: Field, rules: Rules): Meld | 'north' {
  const tokens = readTiles(field, rules);
  const isNorth = tokens.length === 1 && tokens[0].tile === NORTH;
  return isNorth && isThreePlayer(rules) ? 'north' : toMeld(tokens, field, rules);
}

function readHand(section: Field, rules: Rules): Parsed<'tiles' | 'melds' | 'tsumo' | 'norths'> {
  const fields = split(section, ',').filter((field, index) => index === 0 || field.text !== '');
  const groups = fields.map((field) => readTiles(field, rules));
  checkCopies(groups.flat());
  const sets = fields.slice(1).map((field) => readMeld(field, rules));
  const melds = sets.filter((set) => set !== 'north');
  const norths = sets.length - melds.length;

  const [concealed] = groups;
  const early = concealed.slice(0, -1).find(({ marked }) => marked);
  if (early) throw atPosition(gameError('misplacedRonMark'), early.position);
  const size = concealed.length + 3 * melds.length;
  if (size > 14 || size % 3 === 0) throwAt(gameError('lineHandSize', { size }), section);
  const tsumo = !concealed.at(-1)!.marked;
  return [{ tiles: tilesOf(concealed), melds, tsumo, norths }, groups.flat()];
}

type Setting = Parsed<'roundWind' | 'seatWind' | 'doraIndicators' | 'uraIndicators'>;

export function readSetting(section: Field, rules: Rules): Setting {
  const [winds, dora, ura, extra] = split(section, ',');
  if (extra) throwAt(gameError('tooManySettings'), extra);
  const letters = [...(winds.text.toUpperCase() || 'EE')];
  const [roundWind, seatWind] = letters.map((letter) => 'ESWN東南西北'.indexOf(letter));
  if (letters.length !== 2 || roundWind < 0 || seatWind < 0) {
    throwAt(gameError('invalidWinds', { text: quote(winds.text) }), winds);
  }
  if (seatWind % 4 >= rules.seats) throwAt(gameError('threePlayerNorthSeat'), winds);

  const [doraTokens, uraTokens] = [dora, ura].map((field) => {
    const tokens = field ? readTiles(field, rules) : [];
    if (tokens.length > 5) throw atPosition(gameError('tooManyIndicators'), tokens[5].position);
    checkCopies(tokens);
    return tokens;
  });
  const setting = {
    roundWind: roundWind % 4,
    seatWind: seatWind % 4,
    doraIndicators: tilesOf(doraTokens),
    uraIndicators: tilesOf(uraTokens),
  };
  return [setting, [...doraTokens, ...uraTokens]];
}

function addSituation(hand: Win, section: Field, rules: Rules): Win {
  let win = hand;
  for (const field of split(section, ',').filter(({ text }) => text !== '')) {
    const id = findSituationYaku(field.text);
    if (!id) {
      const names = SITUATION_YAKU.join(', ');
      throwAt(gameError('unknownSituationYaku', { text: quote(field.text), names }), field);
    }
    const change = winFieldsFor(id);
    if (change.occasion && win.occasion !== 'none') {
      throwAt(gameError('conflictingYaku', { yaku: id }), field);
    }
    if (id !== 'riichi' || win.riichi === 'none') win = { ...win, ...change };
    const problem = namedYakuError(id, win, rules);
    if (problem) throwAt(problem, field);
  }
  const problem = situationError(win, rules);
  if (problem) throwAt(problem, section);
  return win;
}

function readExpected(section: Field): ExpectedScore | null {
  if (section.text === '') return null;
  const match = /^(\d+)\s*,\s*(\d+)\s*,\s*(\d+)$/.exec(section.text);
  if (!match) throwAt(gameError('invalidExpectedScore', { text: quote(section.text) }), section);
  return { fu: Number(match[1]), han: Number(match[2]), points: Number(match[3]) };
}

function warningsFor(win: Win, rules: Rules): InputError[] {
  const tiles = visibleTiles(win);
  const warnings = rules.redFives.flatMap((max, suit) => {
    const count = tiles.filter((tile) => tile === redFive(suit)).length;
    const tile = formatTile(redFive(suit));
    return count > max ? [gameError('tooManyRedFives', { tile, max, count })] : [];
  });
  const countsUra = rules.uraDora && win.riichi !== 'none';
  if (win.uraIndicators.length > 0 && !countsUra) warnings.push(gameError('uraIgnored'));
  return warnings;
}

/** Splits a line into its parts, at each slash. */
export function splitLine(line: string, max = MAX_LINE_LENGTH): Field[] {
  if (line.length > max) throw atPosition(gameError('lineTooLong', { max }), max + 1);
  return split({ text: toHalfWidth(line), offset: 0 }, '/');
}

function readLine(
  line: string,
  rules: Rules,
): Omit<HandLine, 'warnings'> & { tokens: TileToken[] } {
  const omitted: Field = { text: '', offset: line.length };
  const sections = splitLine(line);
  const [hand, setting = omitted, situation = omitted, expected = omitted, extra] = sections;
  if (extra) throwAt(gameError('tooManyParts'), extra);

  const [handFields, handTokens] = readHand(hand, rules);
  const [settingFields, indicatorTokens] = readSetting(setting, rules);
  const win: Win = {
    ...handFields,
    ...settingFields,
    riichi: 'none',
    ippatsu: false,
    occasion: 'none',
  };
  return {
    win: addSituation(win, situation, rules),
    expected: readExpected(expected),
    tokens: [...handTokens, ...indicatorTokens],
  };
}

/** Parses a hand for `scoreHand`, which does not check the indicators against the hand. */
export function parseWin(line: string, rules: Rules): Win {
  return readLine(line, rules).win;
}

/** Throws an InputError with the cause and its position if the hand cannot occur. */
export function parseHandLine(line: string, rules: Rules): HandLine {
  const { win, expected, tokens } = readLine(line, rules);
  checkCopies(tokens);
  const [dora, ura] = [win.doraIndicators.length, win.uraIndicators.length];
  if (ura > dora) {
    throw atPosition(gameError('tooManyUra', { dora, ura }), tokens.at(dora - ura)!.position);
  }
  return { win, expected, warnings: warningsFor(win, rules) };
}

/** Whether a line gives an expected score, even if it cannot be parsed. */
export function hasExpectedScore(line: string): boolean {
  return /\d\s*,\s*\d+\s*,\s*\d+\s*$/.test(toHalfWidth(line.slice(-100))) && /[/／]/.test(line);
}
