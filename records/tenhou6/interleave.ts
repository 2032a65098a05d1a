// The format lists each seat's draws and discards separately. This recovers the order of play.
import type { Seat } from '../../game/engine/state';
import type { Tile } from '../../game/tiles/tile';
import type { RecordedStep } from '../record';
import { addedKanStep, drawStep, meldStep } from '../steps';
import type { TenhouMeld } from './codes';

export type TakenTile = Tile | TenhouMeld;

export type GivenTile =
  | { readonly type: 'discard'; readonly tile: Tile | 'drawn'; readonly riichi: boolean }
  | { readonly type: 'north' | 'filler' }
  | TenhouMeld;

export interface SeatLists {
  readonly takes: readonly TakenTile[];
  readonly gives: readonly GivenTile[];
}

/** Limits backtracking. A real round needs a few guesses; a crafted one could need millions. */
const MAX_GUESSES = 500;

/** A prefix of the order of play. A seat's takes and gives advance together. */
interface PartialOrder {
  readonly steps: RecordedStep[];
  readonly turnsUsed: number[];
  seat: Seat;
  /** The call with which `seat` begins its turn, if it does not draw. */
  call: { readonly tile: Tile; readonly from: Seat } | null;
}

/** The steps in order, or null if no order uses up all the lists. */
export function interleave(lists: readonly SeatLists[], dealer: Seat): RecordedStep[] | null {
  // This backtracks, because a seat's next call may be on a later discard of the same tile.
  const untried: PartialOrder[] = [
    { steps: [], turnsUsed: lists.map(() => 0), seat: dealer, call: null },
  ];
  for (let guesses = 0; untried.length > 0 && guesses < MAX_GUESSES; guesses++) {
    const path = untried.pop()!;
    while (takeTurn(lists, path, untried));
    const isUsedUp = lists.every(
      ({ takes, gives }, seat) =>
        path.turnsUsed[seat] === takes.length && gives.length <= takes.length,
    );
    const givesLeft = lists.reduce((sum, { takes, gives }) => sum + takes.length - gives.length, 0);
    if (isUsedUp && givesLeft <= 1 && path.seat >= 0) return path.steps;
  }
  return null;
}

/** Plays one turn, or returns false if the path ends. A seat of -1 marks an invalid path. */
function takeTurn(
  lists: readonly SeatLists[],
  path: PartialOrder,
  untried: PartialOrder[],
): boolean {
  const { steps, seat, call } = path;
  const turn = path.turnsUsed[seat];
  const take = lists[seat].takes.at(turn);
  const give = lists[seat].gives.at(turn);
  if (take === undefined || (typeof take === 'number') !== (call === null)) return false;

  path.turnsUsed[seat]++;
  path.call = null;
  steps.push(
    typeof take === 'number'
      ? drawStep(steps, seat, take)
      : meldStep(seat, take.type, take.others, call!),
  );
  if (give === undefined) return false;

  const isOpenKan = typeof take !== 'number' && take.type === 'openKan';
  if (give.type === 'filler' && isOpenKan) return true;
  if (give.type === 'north') steps.push({ type: 'north', seat });
  else if (give.type === 'addedKan') steps.push(addedKanStep(steps, seat, give.marked));
  else if (give.type === 'closedKan') {
    steps.push(meldStep(seat, give.type, [...give.others, give.marked]));
  } else {
    const tile = give.type === 'discard' && (give.tile === 'drawn' ? take : give.tile);
    if (give.type !== 'discard' || typeof tile !== 'number') {
      path.seat = -1;
      return false;
    }
    steps.push({ type: 'discard', seat, tile, drawn: give.tile === 'drawn', riichi: give.riichi });
    passTurn(lists, path, tile, untried);
  }
  return true;
}

/** Follows the most likely continuation after a discard, and saves the others for backtracking. */
function passTurn(
  lists: readonly SeatLists[],
  path: PartialOrder,
  tile: Tile,
  untried: PartialOrder[],
): void {
  const from = path.seat;
  const branches: Pick<PartialOrder, 'seat' | 'call'>[] = [
    { seat: (from + 1) % lists.length, call: null },
  ];
  lists.forEach(({ takes }, seat) => {
    const take = takes.at(path.turnsUsed[seat]);
    if (typeof take !== 'object' || take.marked !== tile || (seat + take.source) % 4 !== from) {
      return;
    }
    branches.splice(take.type === 'chi' ? 1 : branches.length, 0, { seat, call: { tile, from } });
  });
  Object.assign(path, branches.pop());
  for (const branch of branches) {
    untried.push({ ...branch, steps: path.steps.slice(), turnsUsed: path.turnsUsed.slice() });
  }
}
