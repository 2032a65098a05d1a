// Reads a one-line position into what it states. docs/study.md describes the notation.
import { MAX_POT_COUNT } from '../../game/engine/pot';
import type { TableMeld } from '../../game/engine/state';
import { InputError, catchInputError, quote } from '../../game/errors';
import { waitsOf } from '../../game/hand/useful';
import { atPosition } from '../../game/messages';
import type { Rules } from '../../game/rules/options';
import type { PresetName } from '../../game/rules/presets';
import { parseRuleSetting, resolveRules, type RuleSettings } from '../../game/rules/resolve';
import { checkCopies } from '../../game/rules/tile-set';
import {
  readMeld,
  readSetting,
  readTiles,
  split,
  splitLine,
  throwAt,
  tilesOf,
  type Field,
} from '../../game/score/notation';
import { findSituationYaku } from '../../game/score/situations';
import type { Win } from '../../game/score/win';
import { countTiles } from '../../game/tiles/counts';
import { toHalfWidth, type TileToken } from '../../game/tiles/scan';
import type { Kind, Tile, Wind } from '../../game/tiles/tile';
import { positionError } from './messages';

export const WIND_LETTERS = 'ESWN';

export interface StatedDiscard {
  readonly tile: Tile;
  drawn: boolean;
  riichi: boolean;
  caller: Wind | null;
}

/** `called` is null if the line does not mark the called tile. */
export type StatedMeld = Omit<TableMeld, 'from'>;

export interface StatedPlayer {
  river: StatedDiscard[];
  melds: StatedMeld[];
  norths: number;
  riichi: Win['riichi'];
  ippatsu?: boolean;
}

/** What a line states. Players are indexed by seat wind, and whatever is omitted is undefined. */
export interface StatedPosition {
  readonly rules: Rules;
  readonly roundWind: Wind;
  readonly seatWind: Wind;
  readonly doraIndicators: readonly Tile[];
  readonly players: readonly StatedPlayer[];
  /** The concealed tiles in the order written, without the tile on offer. */
  readonly tiles: readonly Tile[];
  readonly offered: Tile | null;
  /** The kinds that complete the hand without its last tile. */
  readonly waits: readonly Kind[];
  turn?: number;
  round?: number;
  honba?: number;
  sticks?: number;
  scores?: number[];
  from?: Wind;
  /** What came just before the decision, if it was not a plain draw or discard. */
  after?: 'called' | 'rinshan' | 'chankan';
  furiten?: boolean;
}

const MAX_LINE_LENGTH = 2000;
const MAX_TURN = 40;
const RULES_PART = /^rules\b/i;
const PLAYER_PART = /^([ESWN東南西北])(?:\s*:|\s|$)/i;
const MARKS = /[_'*^]|>\s*\S?/g;

export function readStatedPosition(line: string, defaultRules: Rules): StatedPosition {
  if (typeof line !== 'string') throw new InputError(`expected text, not ${quote(line)}`);
  const [hand, ...others] = splitLine(line, MAX_LINE_LENGTH);
  const [rulesPart, secondRules] = others.filter(({ text }) => RULES_PART.test(text));
  if (secondRules) throwAt(positionError('positionRepeated', { name: 'rules' }), secondRules);
  const rules = rulesPart ? readRules(rulesPart) : defaultRules;
  const parts = others.filter((part) => part !== rulesPart);
  // The winds may be left out, and then the second part begins with a word or a player.
  const hasSetting = parts.length > 0 && !/^([a-z ]{4}|.\s*:|. \w{4})/i.test(parts[0].text);
  const settingPart = hasSetting ? parts.shift()! : { text: '', offset: line.length };
  const stray = split(settingPart, ',').find(({ text }, at) => at > 0 && /^[a-z]{4}|:/i.test(text));
  if (stray) throwAt(positionError('positionSetting', { text: quote(stray.text) }), stray);
  const [{ uraIndicators, ...setting }] = readSetting(settingPart, rules);
  if (uraIndicators.length > 0) throwAt(positionError('positionUra'), split(settingPart, ',')[2]);
  if (!hasSetting) setting.roundWind = roundWindIn(line);

  const players = Array.from({ length: rules.seats }, (): StatedPlayer => {
    return { river: [], melds: [], norths: 0, riichi: 'none' };
  });
  const own = players[setting.seatWind];
  const position: StatedPosition = { rules, ...setting, players, ...readHand(hand, own, rules) };
  for (const part of parts) readPart(part, position);
  return position;
}

/** The wind that a field such as `round S4` names, or else East. */
export function roundWindIn(line: string): Wind {
  const [, letter = 'E'] = /round[\s:=]*([ESWN東南西北])/i.exec(toHalfWidth(line)) ?? [];
  return 'ESWN東南西北'.indexOf(letter.toUpperCase()) % 4;
}

function readRules(part: Field): Rules {
  const words = part.text
    .replace(/\s*([=,])\s*/g, '$1')
    .split(/\s+/)
    .slice(1);
  const rules = catchInputError(() => {
    const settings = words.map((word): RuleSettings =>
      word.includes('=') ? parseRuleSetting(word) : { preset: word as PresetName },
    );
    return resolveRules(Object.assign({}, ...settings));
  });
  return rules instanceof InputError ? throwAt(rules, part) : rules;
}

function readHand(
  part: Field,
  own: StatedPlayer,
  rules: Rules,
): Pick<StatedPosition, 'tiles' | 'offered' | 'waits'> {
  const [concealed, ...sets] = split(part, ',');
  const tokens = readTiles(concealed, rules);
  const early = tokens.slice(0, -1).find(({ marked }) => marked);
  if (early) throw atPosition(positionError('positionOfferMark'), early.position);
  for (const field of sets) if (field.text !== '') addMeld(field, own, rules);
  const size = tokens.length + 3 * own.melds.length;
  if (size !== 14) throwAt(positionError('positionHandSize', { size }), part);
  const tiles = tilesOf(tokens);
  // The hand lookup tables assume that no kind has a fifth copy.
  checkCopies(rules, tiles);
  const waits = waitsOf(countTiles(tiles.slice(0, -1)), 4 - own.melds.length);
  const offered = tokens.at(-1)!.marked ? tiles.pop()! : null;
  return { tiles, offered, waits };
}

interface Mark {
  readonly field: Field;
  /** The index of the tile that it follows. */
  readonly index: number;
}

/** Reads tiles that may each be followed by the marks whose first characters are `allowed`. */
function readMarkedTiles(
  field: Field,
  allowed: string,
  rules: Rules,
): { plain: Field; tokens: TileToken[]; marks: Mark[] } {
  const blank = (mark: string): string => ' '.repeat([...mark].length);
  const plain = { ...field, text: field.text.replace(MARKS, blank) };
  const tokens = readTiles(plain, rules);
  const marks = [...field.text.matchAll(MARKS)].map(({ 0: text, index: at }): Mark => {
    const offset = field.offset + [...field.text.slice(0, at)].length;
    const index = tokens.findLastIndex(({ position }) => position <= offset);
    if (index >= 0 && allowed.includes(text[0])) return { field: { text, offset }, index };
    throw atPosition(positionError('positionMark', { mark: text[0] }), offset + 1);
  });
  return { plain, tokens, marks };
}

function addMeld(field: Field, player: StatedPlayer, rules: Rules): void {
  const { plain, tokens, marks } = readMarkedTiles(field, '^', rules);
  const meld = readMeld(plain, rules);
  const misplaced = marks.find(
    ({ index }, place) => place > 0 || tokens.length < 4 || tokens[index].marked,
  );
  if (misplaced) throwAt(positionError('positionMark', { mark: '^' }), misplaced.field);
  if (meld === 'north') return void player.norths++;
  const called = tokens.find(({ marked }) => marked)?.tile ?? null;
  const added = marks.length > 0 ? tokens[marks[0].index].tile : null;
  player.melds.push({ ...meld, type: added === null ? meld.type : 'addedKan', called, added });
}

function readRiver(field: Field, rules: Rules): StatedDiscard[] {
  const { tokens, marks } = readMarkedTiles(field, `_'*>`, rules);
  const plus = tokens.find(({ marked }) => marked);
  if (plus) throw atPosition(positionError('positionMark', { mark: '+' }), plus.position + 1);
  const river = tokens.map(({ tile }): StatedDiscard => ({
    tile,
    drawn: false,
    riichi: false,
    caller: null,
  }));
  for (const { field: mark, index } of marks) {
    if (mark.text === '*') river[index].riichi = true;
    else if (mark.text[0] !== '>') river[index].drawn = true;
    else river[index].caller = readWind(mark.text.slice(1).trim(), mark, rules);
  }
  return river;
}

function readWind(text: string, field: Field, { seats }: Rules): Wind {
  const wind = text.length === 1 ? 'ESWN東南西北'.indexOf(text.toUpperCase()) % 4 : -1;
  if (wind >= 0 && wind < seats) return wind;
  const winds = [...WIND_LETTERS.slice(0, seats)].join(', ');
  throwAt(positionError('positionPlayer', { winds, text: quote(text) }), field);
}

/** A part has fields of the table, and then optionally a seat wind and that player's fields. */
function readPart(part: Field, position: StatedPosition): void {
  const { rules, players, seatWind } = position;
  let player: StatedPlayer | null = null;
  for (let field of split(part, ',')) {
    const [prefix, letter] = PLAYER_PART.exec(field.text) ?? [];
    if (prefix) {
      player = players[readWind(letter!, field, rules)];
      [field] = split(
        { text: field.text.slice(prefix.length), offset: field.offset + prefix.length },
        ',',
      );
    }
    if (field.text === '' || readTableField(field, position)) continue;
    if (readRiichi(field, player ?? players[seatWind])) {
      // As in a line of `calc`, one's own riichi has no ippatsu unless it is named.
      if (!player) players[seatWind].ippatsu ??= false;
    } else if (!player || /[a-z]{3}/.test(field.text)) {
      throwAt(positionError('positionUnknownField', { text: quote(field.text) }), field);
    } else if (!prefix || field.text.includes('+')) {
      if (player === players[seatWind]) throwAt(positionError('positionOwnMelds'), field);
      addMeld(field, player, rules);
    } else if (player.river.length > 0) {
      throwAt(positionError('positionRepeated', { name: `${letter}:` }), field);
    } else player.river = readRiver(field, rules);
  }
}

function readRiichi({ text }: Field, player: StatedPlayer): boolean {
  const yaku = findSituationYaku(text);
  if (yaku === 'doubleRiichi') player.riichi = 'double';
  else if (yaku === 'riichi') player.riichi = player.riichi === 'none' ? 'single' : player.riichi;
  else if (yaku === 'ippatsu') player.ippatsu = true;
  else if (/^no\s+ippatsu$/i.test(text)) player.ippatsu = false;
  else return false;
  return true;
}

/** Returns whether the field is one of the table's. */
function readTableField(field: Field, position: StatedPosition): boolean {
  const { rules, roundWind } = position;
  const [, word, value] = /^([a-z]*)[\s:=]*(.*)$/is.exec(field.text)!;
  const name = word.toLowerCase();
  const set = <Key extends keyof StatedPosition>(key: Key, to: StatedPosition[Key]): void => {
    if (position[key] !== undefined) throwAt(positionError('positionRepeated', { name }), field);
    position[key] = to;
  };
  const integer = (text: string, min: number, max: number): number => {
    if (/^\d+$/.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
    throwAt(positionError('positionNumber', { name, min, max, text: quote(text) }), field);
  };

  const yaku = findSituationYaku(field.text);
  if (yaku === 'rinshan' || yaku === 'chankan') set('after', yaku);
  else if (name === 'called' && value === '') set('after', name);
  else if (name === 'furiten' && value === '') set(name, true);
  else if (name === 'turn') set(name, integer(value, 1, MAX_TURN));
  else if (name === 'honba' || name === 'sticks') set(name, integer(value, 0, MAX_POT_COUNT));
  else if (name === 'from') set(name, readWind(value, field, rules));
  else if (name === 'scores') set(name, readScores(value, field, rules));
  else if (name === 'round') {
    const [, letter, number, honba] = /^([ESWN東南西北]?)(.*?)(?:-(\d+))?$/is.exec(value)!;
    if (letter && readWind(letter, field, { ...rules, seats: 4 }) !== roundWind) {
      const wind = WIND_LETTERS[roundWind];
      throwAt(positionError('positionRoundWind', { text: quote(value), wind }), field);
    }
    set(name, integer(number, 1, rules.seats));
    if (honba) set('honba', integer(honba, 0, MAX_POT_COUNT));
  } else return false;
  return true;
}

function readScores(text: string, field: Field, { seats }: Rules): number[] {
  const words = text.replaceAll('−', '-').split(/\s+/);
  const areScores = words.every((word) => /^(0|-?\d{1,7}00)$/.test(word));
  if (areScores && words.length === seats) return words.map(Number);
  throwAt(positionError('positionScores', { seats, text: quote(text) }), field);
}
