// Some logs leave out a riichi winner's ura indicators, although the payments count them.
import { RON, TSUMO } from '../game/engine/actions';
import { winResult } from '../game/engine/settlement';
import type { Seat, State } from '../game/engine/state';
import { borrowView, isLegal } from '../game/engine/view';
import { unusedTiles, uraIndex } from '../game/engine/wall';
import { winOf } from '../game/engine/winning';
import { doraFrom } from '../game/rules/tile-set';
import { NORTH, kindOf, type Tile } from '../game/tiles/tile';
import { compareEnding } from './compare';
import type { RecordedEnding } from './record';

/** How many tiles of each winner an indicator would make dora. Equal ones score alike. */
function hitsOf(
  { table, hands }: Readonly<State>,
  seats: readonly Seat[],
  indicator: Tile,
): string {
  const dora = doraFrom(table.rules, indicator);
  const hits = seats.map((seat) => {
    const { tiles, melds, norths } = winOf(table, hands[seat]);
    const all = [...tiles, ...melds.flatMap((meld) => meld.tiles), ...Array(norths).fill(NORTH)];
    return all.filter((tile) => kindOf(tile) === dora).length;
  });
  return hits.join();
}

/** A wall for each way in which the tiles that nobody has seen could score as ura indicators. */
function* wallsToTry(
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
  const byHits = new Map(unseen.map((index) => [hitsOf(state, seats, wall[index]), index]));
  for (const hits of [...byHits.keys()].sort()) {
    const index = byHits.get(hits)!;
    const swapped = wall.with(place, wall[index]).with(index, wall[place]);
    yield* wallsToTry(state, seats, swapped, placed + 1);
  }
}

/** No real win needs nearly this many. */
const MAX_TRIED = 2000;

/** Whether the ending has a win in riichi, and states no ura indicators. */
export function lacksUra({ table }: Readonly<State>, { winners }: RecordedEnding): boolean {
  return (
    winners.every(({ uraIndicators }) => uraIndicators === undefined) &&
    winners.some(({ seat }) => table.players[seat].riichi !== 'none')
  );
}

/** The wall with ura indicators under which the ending agrees, or as it is if there are none. */
export function wallWithFittingUra(
  state: Readonly<State>,
  ending: RecordedEnding,
): readonly Tile[] {
  const { table } = state;
  const seats = ending.winners.map(({ seat }) => seat);
  const win = table.step === 'turn' ? TSUMO : RON;
  if (!seats.every((seat) => isLegal(borrowView(state, seat), win))) return state.wall;

  const before = { ...table, scores: table.players.map(({ score }) => score) };
  let tried = 0;
  for (const wall of wallsToTry(state, seats, state.wall)) {
    if (!compareEnding(before, winResult({ ...state, wall }, seats), ending)) return wall;
    if (++tried === MAX_TRIED) break;
  }
  return state.wall;
}
