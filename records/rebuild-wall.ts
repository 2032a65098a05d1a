// Reconstructs a round's wall from the tiles that its record shows.
import { doraFrom, kindOf } from '../game/checked';
import { RON, TSUMO } from '../game/engine/actions';
import { winResult } from '../game/engine/settlement';
import type { Seat, State } from '../game/engine/state';
import { borrowView, isLegal } from '../game/engine/view';
import {
  completeWall,
  dealtIndex,
  drawIndex,
  indicatorIndex,
  replacementIndex,
  unusedTiles,
  uraIndex,
  wallSize,
} from '../game/engine/wall';
import { winOf } from '../game/engine/winning';
import type { Rules } from '../game/rules/options';
import { copiesInSet, tileSet } from '../game/rules/tile-set';
import { formatTile } from '../game/tiles/notation';
import { FACES, type Tile } from '../game/tiles/tile';
import { compareEnding, meldedTiles } from './compare';
import { mismatchError } from './messages';
import { kanIndicatorsOf, type RecordedEnding, type RoundRecord } from './record';

/** Builds a wall that deals the recorded tiles. Unseen tiles fill the gaps in `spare`'s order. */
export function rebuildWall(
  round: RoundRecord,
  rules: Rules,
  spare: readonly Tile[] = tileSet(rules),
): Tile[] {
  const wall = new Array<Tile | null>(wallSize(rules)).fill(null);
  if (round.wall && round.wall.length !== wall.length) {
    const detail = `the wall has ${round.wall.length} tiles instead of ${wall.length}`;
    throw mismatchError(round.start, 'impossiblePlay', { detail });
  }
  round.wall?.forEach((tile, index) => (wall[index] = tile));

  const place = (tiles: readonly Tile[], indexOf: (earlier: number) => number): void =>
    tiles.forEach((tile, earlier) => {
      const index = indexOf(earlier);
      // If a round has more draws than the wall allows, the engine rejects it later.
      if (wall[index] === null) wall[index] = tile;
    });
  const draws: Tile[] = [];
  const replacements: Tile[] = [];
  for (const step of round.steps) {
    if (step.type === 'draw') (step.replacement ? replacements : draws).push(step.tile!);
  }
  const riichiWin = round.ending?.winners.find(({ uraIndicators }) => uraIndicators?.length);

  round.hands.forEach((tiles, seat) => {
    const first = dealtIndex((seat - round.start.dealer + rules.seats) % rules.seats);
    place(tiles, (earlier) => first + earlier);
  });
  place([round.indicator, ...kanIndicatorsOf(round)], (at) => indicatorIndex(rules, at));
  place(riichiWin?.uraIndicators ?? [], (earlier) => uraIndex(rules, earlier));
  place(replacements, (earlier) => replacementIndex(rules, earlier));
  place(draws, (earlier) => drawIndex(rules, earlier));

  const left = FACES.map((tile) => copiesInSet(rules, tile));
  for (const tile of wall) {
    if (tile === null || left[tile]-- > 0) continue;
    const params = { max: copiesInSet(rules, tile), tile: formatTile(tile) };
    throw mismatchError(round.start, 'surplusTile', params);
  }
  return completeWall(wall, spare);
}

/** The number of dora that an indicator would give each winner. Equal counts give equal scores. */
function doraCounts(state: Readonly<State>, seats: readonly Seat[], indicator: Tile): string {
  const dora = doraFrom(state.table.rules, indicator);
  const counts = seats.map((seat) => {
    const win = winOf(state.table, state.hands[seat]);
    return [...win.tiles, ...meldedTiles(win)].filter((tile) => kindOf(tile) === dora).length;
  });
  return counts.join();
}

/** Yields a wall for each distinct way in which the unseen tiles could score as ura indicators. */
function* candidateWalls(
  state: Readonly<State>,
  seats: readonly Seat[],
  wall: readonly Tile[],
  placed = 0,
): Generator<readonly Tile[]> {
  const { table } = state;
  if (placed === table.doraIndicators.length) return yield wall;
  const place = uraIndex(table.rules, placed);
  const unseen = unusedTiles([...wall.keys()], table).filter(
    (index) => index <= place || index > uraIndex(table.rules, 0),
  );
  const byDoraCounts = new Map(
    unseen.map((index) => [doraCounts(state, seats, wall[index]), index]),
  );
  for (const counts of [...byDoraCounts.keys()].sort()) {
    const index = byDoraCounts.get(counts)!;
    const swapped = wall.with(place, wall[index]).with(index, wall[place]);
    yield* candidateWalls(state, seats, swapped, placed + 1);
  }
}

/** Far more walls than any real win needs. */
const MAX_CANDIDATE_WALLS = 2000;

/**
 * Some logs omit a riichi winner's ura indicators. For those, this finds a wall that fits the
 * recorded payments. Otherwise, or if none fits, it returns the current wall.
 */
export function inferUraWall(state: Readonly<State>, ending: RecordedEnding): readonly Tile[] {
  const { table } = state;
  const seats = ending.winners.map(({ seat }) => seat);
  if (ending.winners.some(({ uraIndicators }) => uraIndicators)) return state.wall;
  if (seats.every((seat) => table.players[seat].riichi === 'none')) return state.wall;
  const win = table.step === 'turn' ? TSUMO : RON;
  if (!seats.every((seat) => isLegal(borrowView(state, seat), win))) return state.wall;

  const before = { ...table, scores: table.players.map(({ score }) => score) };
  let tried = 0;
  for (const wall of candidateWalls(state, seats, state.wall)) {
    if (!compareEnding(before, winResult({ ...state, wall }, seats), ending)) return wall;
    if (++tried === MAX_CANDIDATE_WALLS) break;
  }
  return state.wall;
}
