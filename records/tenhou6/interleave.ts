// The format lists each seat's draws and discards separately. This recovers the order of play.
import type { Seat } from '../../game/engine/state';
import type { Tile } from '../../game/tiles/tile';
import type { RecordedStep } from '../record';
import { drawStep, meldFromHand, meldStep } from '../steps';
import type { TenhouMeld } from './codes';

export type DrawEntry = Tile | TenhouMeld;

export type DiscardEntry =
  | { readonly type: 'discard'; readonly tile: Tile | 'drawn'; readonly riichi: boolean }
  | { readonly type: 'north' | 'filler' }
  | TenhouMeld;

/** A seat's two lists: what it took (draws and calls), and what it gave (discards, kans, Norths). */
export interface SeatLists {
  readonly takes: readonly DrawEntry[];
  readonly gives: readonly DiscardEntry[];
}

/** Limits backtracking. A real round has a few dead ends; a crafted one could have millions. */
const MAX_DEAD_ENDS = 500;

/** A prefix of the order of play. A seat's takes and gives advance together. */
interface PartialOrder {
  readonly steps: RecordedStep[];
  readonly turnsUsed: number[];
  readonly seat: Seat;
  /** The call with which `seat` begins its turn, if it does not draw. */
  readonly call?: { readonly tile: Tile; readonly from: Seat };
}

/** The steps in order, or null if no order uses up all the lists. */
export function interleave(lists: readonly SeatLists[], dealer: Seat): RecordedStep[] | null {
  // Only the seat that plays last may take a tile without giving one.
  const surplus = lists.map(({ takes, gives }) => takes.length - gives.length);
  if (Math.min(...surplus) < 0 || surplus.reduce((sum, count) => sum + count) > 1) return null;

  // This backtracks, because a seat's next call may be on a later discard of the same tile.
  const untried: PartialOrder[] = [{ steps: [], turnsUsed: lists.map(() => 0), seat: dealer }];
  for (let deadEnds = 0; untried.length > 0 && deadEnds < MAX_DEAD_ENDS;) {
    const path = untried.pop()!;
    const next = playTurn(lists, path);
    const isUsedUp = lists.every(({ takes }, seat) => path.turnsUsed[seat] === takes.length);
    if (next && isUsedUp) return path.steps;
    if (next?.length) untried.push(...next);
    else deadEnds++;
  }
  return null;
}

/** Adds a turn to `path`, and returns the ways to continue. Null if the turn is impossible. */
function playTurn(lists: readonly SeatLists[], path: PartialOrder): PartialOrder[] | null {
  const { steps, turnsUsed, seat, call } = path;
  const take = lists[seat].takes.at(turnsUsed[seat]);
  const give = lists[seat].gives.at(turnsUsed[seat]);
  if (take === undefined || (typeof take === 'number') !== !call) return [];

  turnsUsed[seat]++;
  if (typeof take === 'number') steps.push(drawStep(steps, seat, take));
  else steps.push(meldStep(seat, take.type, take.others, call));
  if (give === undefined) return [];

  if (give.type === 'discard') {
    const tile = give.tile === 'drawn' ? take : give.tile;
    if (typeof tile !== 'number') return null;
    steps.push({ type: 'discard', seat, tile, drawn: give.tile === 'drawn', riichi: give.riichi });
    return afterDiscard(lists, path, tile);
  }
  const isOpenKan = typeof take !== 'number' && take.type === 'openKan';
  if (give.type === 'north') steps.push({ type: 'north', seat });
  else if (give.type === 'addedKan' || give.type === 'closedKan') {
    steps.push(meldFromHand(steps, seat, give.type, [give.marked, ...give.others]));
  } else if (give.type !== 'filler' || !isOpenKan) return null;
  return [{ steps, turnsUsed, seat }];
}

/** The ways to continue after a discard, the most likely last: a draw, a chi, then a pon or kan. */
function afterDiscard(lists: readonly SeatLists[], path: PartialOrder, tile: Tile): PartialOrder[] {
  const { steps, turnsUsed, seat: from } = path;
  const paths: PartialOrder[] = [{ steps, turnsUsed, seat: (from + 1) % lists.length }];
  for (const [seat, { takes }] of lists.entries()) {
    const take = takes.at(turnsUsed[seat]);
    if (typeof take !== 'object' || take.marked !== tile) continue;
    if ((seat + take.source) % 4 !== from) continue;
    const called = { steps: [...steps], turnsUsed: [...turnsUsed], seat, call: { tile, from } };
    paths.splice(take.type === 'chi' ? 1 : paths.length, 0, called);
  }
  return paths;
}
