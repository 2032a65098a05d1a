// Starts a game: from its beginning, or from a round and a wall of the caller's choice.
import * as z from 'zod/mini';
import { InputError, quote } from '../errors';
import type { Key } from '../random/chacha';
import { keyFromSeed, randomKey, type Seed } from '../random/seed';
import type { Rules } from '../rules/options';
import { resolveRules, type RulesInput } from '../rules/resolve';
import { checkCopies } from '../rules/tile-set';
import { tilesIn, type TilesInput } from '../tiles/notation';
import type { Tile } from '../tiles/tile';
import { expecting, fieldsSchema, optionsSchema, parseWith, wholeNumber } from '../validate';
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

/** The rules of a game, and what its walls come from. */
export interface GameOptions {
  /** Tenhou's four-player rules by default. */
  readonly rules?: RulesInput;
  /** Fixes every wall. Without it, the first deal draws a secret key. */
  readonly seed?: Seed;
}

/** The first tiles of each part of a wall. Whatever is left out is shuffled. */
export interface WallPlan {
  /** By seat. */
  readonly hands?: readonly (TilesInput | null)[];
  readonly draws?: TilesInput;
  readonly replacements?: TilesInput;
  readonly indicators?: TilesInput;
  readonly ura?: TilesInput;
}

/** Where and with which tiles `createRound` starts. */
export interface RoundOptions extends GameOptions {
  /** Where the game stands. By default, at its first round. */
  readonly start?: Partial<RoundStart>;
  /** A whole wall in the order of a record's, or some of its parts. */
  readonly wall?: TilesInput | WallPlan;
}

const MOST_COUNTERS = 999;
const MOST_POINTS = 1e9;

const gameSchema = fieldsSchema('a game', ['rules', 'seed']);
const roundSchema = fieldsSchema('a round', ['rules', 'seed', 'start', 'wall']);
const planSchema = fieldsSchema('a wall', ['hands', 'draws', 'replacements', 'indicators', 'ura']);

/** The key of a game's walls. A misspelt seed would give other walls unnoticed, so it is refused. */
export function keyOf(options: GameOptions): Key | null {
  parseWith(gameSchema, options);
  return options.seed === undefined ? null : keyFromSeed(options.seed);
}

/** A game before its first deal, which follows once every seat has played READY. */
export function createState(options: GameOptions = {}): State {
  const key = keyOf(options);
  return initialState(resolveRules(options.rules), key);
}

/** A game at the dealer's first turn of a round. Later rounds are dealt from the seed. */
export function createRound(options: RoundOptions = {}): State {
  parseWith(roundSchema, options);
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

function startSchema(seats: number): z.ZodMiniType<object> {
  const count = (name: string, most: number): z.ZodMiniType =>
    z.nullish(wholeNumber(0, most, `${name} is a whole number from 0 to ${most}`));
  const scores = `scores are ${seats} whole numbers`;
  const score = wholeNumber(-MOST_POINTS, MOST_POINTS, scores);
  return optionsSchema('a start', {
    wind: count('wind', 3),
    dealer: count('dealer', seats - 1),
    honba: count('honba', MOST_COUNTERS),
    sticks: count('sticks', MOST_COUNTERS),
    scores: z.nullish(z.array(score, expecting(scores)).check(z.length(seats, expecting(scores)))),
  });
}

const START_SCHEMAS = { 3: startSchema(3), 4: startSchema(4) };

export function checkedStart(rules: Rules, changes: Partial<RoundStart>): RoundStart {
  const given = Object.entries(parseWith(START_SCHEMAS[rules.seats], changes));
  const stated = given.filter(([, value]) => value !== undefined && value !== null);
  return { ...firstRound(rules), ...Object.fromEntries(stated) };
}

function isPlan(wall: TilesInput | WallPlan): wall is WallPlan {
  return typeof wall === 'object' && wall !== null && !Array.isArray(wall);
}

function wholeWall(rules: Rules, input: TilesInput): readonly Tile[] {
  const wall = tilesIn(input);
  if (wall.length === walls.wallSize(rules)) return wall;
  throw new InputError(`a whole wall has ${walls.wallSize(rules)} tiles, not ${wall.length}`);
}

function placesOf(table: Readonly<Table>, plan: WallPlan): (Tile | null)[] {
  parseWith(planSchema, plan);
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
