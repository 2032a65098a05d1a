// Reads a line such as `m123p23488s124563+ / EN,s1,m2 / 立直,一発 / 30,5,8000`.
import { quote } from '../errors';
import type { Rules } from '../rules/options';
import { isThreePlayer } from '../rules/tile-set';
import type { Meld, MeldType } from '../tiles/meld';
import { formatTile, formatTiles } from '../tiles/notation';
import { notationError, scanTiles, toHalfWidth, type WrittenTile } from '../tiles/scan';
import { COPIES, KIND_COUNT, NORTH, kindOf, redFive, sortTiles, type Tile } from '../tiles/tile';
import { isWellFormed, situationProblem, tileSetProblem } from './check-win';
import { SITUATION_YAKU, changeFor, namedYakuProblem, situationNamed } from './situations';
import type { Win } from './win';

export interface HandLine {
  /** The hand and its situation. It may lack its winning tile or whole sets, or be far from complete. */
  readonly win: Win;
  readonly expected: ExpectedScore | null;
  /** What does not fit the rules, though the hand can be scored. */
  readonly warnings: readonly string[];
}

/** `fu` and `han` are 0 for a yakuman. */
export interface ExpectedScore {
  readonly fu: number;
  readonly han: number;
  readonly points: number;
}

const LONGEST_LINE = 1000;

/** A trimmed piece of the line, and how many characters stand before it. */
interface Field {
  readonly text: string;
  readonly offset: number;
}

function split({ text, offset }: Field, separator: string): Field[] {
  let start = offset;
  return text.split(separator).map((piece) => {
    const field = { text: piece.trim(), offset: start + piece.length - piece.trimStart().length };
    start += [...piece].length + 1;
    return field;
  });
}

function refuse(cause: string, field: Field): never {
  throw notationError(cause, field.offset + 1);
}

const tilesOf = (written: readonly WrittenTile[]): Tile[] => written.map(({ tile }) => tile);

function readTiles(field: Field, rules: Rules): WrittenTile[] {
  const written = scanTiles(field.text, field.offset);
  for (const { tile, position } of written) {
    const problem = tileSetProblem([tile], rules);
    if (problem) throw notationError(problem, position);
  }
  return written;
}

function checkCopies(written: readonly WrittenTile[]): void {
  const copies = new Array<number>(KIND_COUNT).fill(0);
  for (const { tile, position } of written) {
    if (++copies[kindOf(tile)] > COPIES) {
      throw notationError(`there are more than four ${formatTile(kindOf(tile))}`, position);
    }
  }
}

function toMeld(written: readonly WrittenTile[], field: Field, rules: Rules): Meld {
  const tiles = sortTiles(tilesOf(written));
  const marks = written.filter(({ marked }) => marked).length;
  if (marks > 1) refuse('a meld has only one called tile', field);
  let type: MeldType = marks === 0 ? 'closedKan' : 'openKan';
  if (tiles.length === 3) type = kindOf(tiles[0]) === kindOf(tiles[1]) ? 'pon' : 'chi';
  if (!isWellFormed({ type, tiles })) {
    refuse(`${formatTiles(tiles)} is not a run, a triplet or a kan`, field);
  }
  if (type === 'chi' && isThreePlayer(rules)) refuse('three players have no chi', field);
  return { type, tiles };
}

function readHand(section: Field, rules: Rules): Pick<Win, 'tiles' | 'melds' | 'tsumo' | 'norths'> {
  const fields = split(section, ',').filter((field, index) => index === 0 || field.text !== '');
  const groups = fields.map((field) => readTiles(field, rules));
  checkCopies(groups.flat());

  const melds: Meld[] = [];
  let norths = 0;
  for (let index = 1; index < groups.length; index++) {
    const isNorth = groups[index].length === 1 && groups[index][0].tile === NORTH;
    if (isNorth && isThreePlayer(rules)) norths++;
    else melds.push(toMeld(groups[index], fields[index], rules));
  }

  const [concealed] = groups;
  const early = concealed.slice(0, -1).find(({ marked }) => marked);
  if (early) throw notationError('"+" marks a ron, so it follows the last tile', early.position);
  const size = concealed.length + 3 * melds.length;
  if (size > 14 || size % 3 === 0) {
    const sizes = '13 or 14 tiles, counting 3 for each meld, or is short by whole sets of 3';
    refuse(`a hand has ${sizes}, not ${size}`, section);
  }
  return { tiles: tilesOf(concealed), melds, tsumo: !concealed.at(-1)!.marked, norths };
}

type Setting = Pick<Win, 'roundWind' | 'seatWind' | 'doraIndicators' | 'uraIndicators'>;

function readSetting(section: Field, rules: Rules): Setting {
  const [winds, dora, ura, extra] = split(section, ',');
  if (extra) refuse('expected winds, dora indicators and ura indicators, and no more', extra);
  const letters = [...(winds.text.toUpperCase() || 'EE')];
  const [roundWind, seatWind] = letters.map((letter) => 'ESWN東南西北'.indexOf(letter));
  if (letters.length !== 2 || roundWind < 0 || seatWind < 0) {
    refuse(`expected the round wind and the seat wind, as in ES, not ${quote(winds.text)}`, winds);
  }
  if (seatWind % 4 >= rules.seats) refuse('three players have no North seat', winds);

  const indicators = (field: Field | undefined): Tile[] => {
    const written = field ? readTiles(field, rules) : [];
    if (written.length > 5) throw notationError('five indicators at most', written[5].position);
    checkCopies(written);
    return tilesOf(written);
  };
  return {
    roundWind: roundWind % 4,
    seatWind: seatWind % 4,
    doraIndicators: indicators(dora),
    uraIndicators: indicators(ura),
  };
}

function addSituation(hand: Win, section: Field, rules: Rules): Win {
  let win = hand;
  for (const field of split(section, ',').filter(({ text }) => text !== '')) {
    const id = situationNamed(field.text);
    if (!id) {
      const names = SITUATION_YAKU.join(', ');
      refuse(`${quote(field.text)} is not one of the situation yaku: ${names}`, field);
    }
    const change = changeFor(id);
    if (change.occasion && win.occasion !== 'none') {
      refuse(`${id} cannot go with the yaku before it`, field);
    }
    if (id !== 'riichi' || win.riichi === 'none') win = { ...win, ...change };
    const problem = namedYakuProblem(id, win, rules);
    if (problem) refuse(problem, field);
  }
  const problem = situationProblem(win, rules);
  if (problem) refuse(problem, section);
  return win;
}

function readExpected(section: Field): ExpectedScore | null {
  if (section.text === '') return null;
  const match = /^(\d+)\s*,\s*(\d+)\s*,\s*(\d+)$/.exec(section.text);
  if (!match) refuse(`expected fu,han,points, not ${quote(section.text)}`, section);
  return { fu: Number(match[1]), han: Number(match[2]), points: Number(match[3]) };
}

function redFiveWarnings(win: Win, rules: Rules): string[] {
  const melded = win.melds.flatMap(({ tiles }) => tiles);
  const tiles = [...win.tiles, ...melded, ...win.doraIndicators, ...win.uraIndicators];
  return rules.redFives.flatMap((most, suit) => {
    const found = tiles.filter((tile) => tile === redFive(suit)).length;
    const name = formatTile(redFive(suit));
    return found > most ? [`these rules have ${most} of the red five ${name}, not ${found}`] : [];
  });
}

/** Throws an InputError with the cause and its position if the hand cannot occur. */
export function parseHandLine(line: string, rules: Rules): HandLine {
  if (line.length > LONGEST_LINE) {
    throw notationError(`a hand takes at most ${LONGEST_LINE} characters`, LONGEST_LINE + 1);
  }
  const omitted: Field = { text: '', offset: line.length };
  const sections = split({ text: toHalfWidth(line), offset: 0 }, '/');
  const [hand, setting = omitted, situation = omitted, expected = omitted, extra] = sections;
  if (extra) refuse('a line has at most four parts', extra);

  const win: Win = {
    ...readHand(hand, rules),
    ...readSetting(setting, rules),
    riichi: 'none',
    ippatsu: false,
    occasion: 'none',
  };
  return {
    win: addSituation(win, situation, rules),
    expected: readExpected(expected),
    warnings: redFiveWarnings(win, rules),
  };
}

/** Whether a line gives an expected score, even if it cannot be parsed. */
export function statesExpected(line: string): boolean {
  return /\d\s*,\s*\d+\s*,\s*\d+\s*$/.test(toHalfWidth(line.slice(-100))) && /[/／]/.test(line);
}
