// Starts a game: from its beginning, or from a round and a wall of the caller's choice.
import { InputError, quote } from '../errors';
import { checkFields } from '../messages';
import type { Key } from '../random/chacha';
import { keyFromSeed, randomKey, type Seed } from '../random/seed';
import { isIntegerIn, type Rules } from '../rules/options';
import { resolveRules, type RulesInput } from '../rules/resolve';
import { checkCopies } from '../rules/tile-set';
import { toTiles, type TilesInput } from '../tiles/notation';
import type { Tile } from '../tiles/tile';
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

/** The rules and the seed of a new game. */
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

/** The options of `createRound`: the round to start at, and its wall. */
export interface RoundOptions extends GameOptions {
  /** The round, counters and scores. By default, those of the first round. */
  readonly start?: Partial<RoundStart>;
  /** A whole wall in the order of a record's, or some of its parts. */
  readonly wall?: TilesInput | WallPlan;
}

const MAX_COUNTERS = 999;
const MAX_POINTS = 1e9;

/** The key of a game's walls. Unknown options are errors, so a misspelt seed is never ignored. */
export function keyOf(options: GameOptions): Key | null {
  checkFields('a game', options, ['rules', 'seed']);
  return options.seed === undefined ? null : keyFromSeed(options.seed);
}

/** A game before its first deal, which follows once every seat has played READY. */
export function createState(options: GameOptions = {}): State {
  const key = keyOf(options);
  return initialState(resolveRules(options.rules), key);
}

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

/** The first round's start with these changes. Throws an InputError for an invalid one. */
export function checkedStart(rules: Rules, changes: Partial<RoundStart>): RoundStart {
  const { seats } = rules;
  const maxima = { wind: 3, dealer: seats - 1, honba: MAX_COUNTERS, sticks: MAX_COUNTERS };
  checkFields('a start', changes, [...Object.keys(maxima), 'scores']);
  const start = { ...firstRound(rules) };
  for (const [name, max] of Object.entries(maxima) as [keyof typeof maxima, number][]) {
    const value = changes[name] ?? start[name];
    if (!isIntegerIn(value, 0, max)) {
      throw new InputError(`${name} is a whole number from 0 to ${max}, not ${quote(value)}`);
    }
    Object.assign(start, { [name]: value });
  }
  const scores = changes.scores ?? start.scores;
  const isScore = (score: unknown): boolean => isIntegerIn(score, -MAX_POINTS, MAX_POINTS);
  if (!Array.isArray(scores) || scores.length !== seats || !Array.from(scores).every(isScore)) {
    throw new InputError(`scores are ${seats} whole numbers, not ${quote(scores)}`);
  }
  return { ...start, scores: [...scores] };
}

function isPlan(wall: TilesInput | WallPlan): wall is WallPlan {
  return typeof wall === 'object' && wall !== null && !Array.isArray(wall);
}

function wholeWall(rules: Rules, input: TilesInput): readonly Tile[] {
  const wall = toTiles(input);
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
    const tiles = toTiles(input ?? []);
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
