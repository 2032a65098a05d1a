// Starts a game from a round and a wall of the caller's choice.
import { InputError, quote } from '../errors';
import { checkFields } from '../fields';
import { randomKey } from '../random/seed';
import type { Rules } from '../rules/options';
import { checkCopies } from '../rules/tile-set';
import { parseTiles } from '../tiles/notation';
import { checkTiles, type Tile } from '../tiles/tile';
import { createState, type GameOptions } from './engine';
import {
  firstRound,
  initialState,
  seatWind,
  type RoundStart,
  type State,
  type Table,
} from './state';
import { dealFrom } from './transitions';
import * as walls from './wall';

/** Tiles, or their notation. */
export type TilesInput = string | readonly Tile[];

/** The first tiles of each part of a wall. Whatever is left out is shuffled. */
export interface WallPlan {
  /** By seat. */
  readonly hands?: readonly (TilesInput | null)[];
  readonly draws?: TilesInput;
  readonly replacements?: TilesInput;
  readonly indicators?: TilesInput;
  readonly ura?: TilesInput;
}

export interface RoundOptions extends GameOptions {
  /** Where the game stands. By default, at its first round. */
  readonly start?: Partial<RoundStart>;
  /** A whole wall in the order of a record's, or some of its parts. */
  readonly wall?: TilesInput | WallPlan;
}

const MOST_COUNTERS = 999;
const MOST_POINTS = 1e9;

/** A game at the dealer's first turn of a round. Later rounds are dealt from the seed. */
export function createRound(options: RoundOptions = {}): State {
  checkFields('a round', options, ['rules', 'seed', 'start', 'wall']);
  const { start = {}, wall = {}, ...game } = options;
  const { table, key } = createState(game);
  const { rules } = table;
  const state = initialState(rules, key, checkedStart(rules, start));
  const places = isPlan(wall) ? placesOf(state.table, wall) : wholeWall(rules, wall);
  checkCopies(rules, places);
  const spare = walls.shuffledWall(rules, key ?? randomKey(), state.table);
  dealFrom(state, walls.completeWall(places, spare));
  return state;
}

export function checkedStart(rules: Rules, changes: Partial<RoundStart>): RoundStart {
  const usual = firstRound(rules);
  checkFields('a start', changes, Object.keys(usual));
  const count = (name: Exclude<keyof RoundStart, 'scores'>, most: number): number => {
    const value = changes[name] ?? usual[name];
    if (Number.isInteger(value) && value >= 0 && value <= most) return value;
    throw new InputError(`${name} is a whole number from 0 to ${most}, not ${quote(value)}`);
  };
  const scores = changes.scores ?? usual.scores;
  const isScore = (score: number): boolean =>
    Number.isInteger(score) && Math.abs(score) <= MOST_POINTS;
  if (!Array.isArray(scores) || scores.length !== rules.seats || ![...scores].every(isScore)) {
    throw new InputError(`scores are ${rules.seats} whole numbers, not ${quote(scores)}`);
  }
  return {
    wind: count('wind', 3),
    dealer: count('dealer', rules.seats - 1),
    honba: count('honba', MOST_COUNTERS),
    sticks: count('sticks', MOST_COUNTERS),
    scores,
  };
}

function isPlan(wall: TilesInput | WallPlan): wall is WallPlan {
  return typeof wall === 'object' && wall !== null && !Array.isArray(wall);
}

function tilesIn(input: TilesInput): readonly Tile[] {
  if (typeof input === 'string') return parseTiles(input);
  if (!Array.isArray(input)) throw new InputError(`expected tiles or text, not ${quote(input)}`);
  checkTiles(input);
  return input;
}

function wholeWall(rules: Rules, input: TilesInput): readonly Tile[] {
  const wall = tilesIn(input);
  if (wall.length === walls.wallSize(rules)) return wall;
  throw new InputError(`a whole wall has ${walls.wallSize(rules)} tiles, not ${wall.length}`);
}

function placesOf(table: Readonly<Table>, plan: WallPlan): (Tile | null)[] {
  checkFields('a wall', plan, ['hands', 'draws', 'replacements', 'indicators', 'ura']);
  const { rules } = table;
  const places = new Array<Tile | null>(walls.wallSize(rules)).fill(null);
  const place = (
    part: string,
    input: TilesInput | null | undefined,
    most: number,
    indexOf: (rules: Rules, earlier: number) => number,
  ): void => {
    const tiles = tilesIn(input ?? []);
    if (tiles.length > most) {
      throw new InputError(`${part} can have ${most} tiles at most, not ${tiles.length}`);
    }
    tiles.forEach((tile, earlier) => {
      const index = indexOf(rules, earlier);
      // With three players, late replacements are taken from the end of the draws.
      if (places[index] !== null) throw new InputError(`${part} and draws overlap in the wall`);
      places[index] = tile;
    });
  };

  const { hands = [] } = plan;
  if (!Array.isArray(hands) || hands.length > rules.seats) {
    throw new InputError(`hands is a list for up to ${rules.seats} seats, not ${quote(hands)}`);
  }
  hands.forEach((tiles, seat) => {
    const first = walls.dealtIndex(seatWind(table, seat));
    place(`seat ${seat}'s hand`, tiles, walls.HAND_SIZE, (_, earlier) => first + earlier);
  });
  place('draws', plan.draws, walls.drawsInRound(rules), walls.drawIndex);
  place('replacements', plan.replacements, walls.replacementsInWall(rules), walls.replacementIndex);
  place('indicators', plan.indicators, walls.INDICATORS, walls.indicatorIndex);
  place('ura', plan.ura, walls.INDICATORS, walls.uraIndex);
  return places;
}
