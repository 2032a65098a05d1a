// What to announce is read off two tables, since React may skip the states in between.
import type { Seat, Table } from '../../game/engine/state';
import { isKan } from '../../game/tiles/meld';
import type { Tile } from '../../game/tiles/tile';
import { isSameRound } from './scene';

export type Call = 'riichi' | 'chi' | 'pon' | 'kan' | 'north' | 'ron' | 'tsumo';

export type Happening =
  | { readonly type: 'call'; readonly seat: Seat; readonly call: Call }
  | { readonly type: 'discard'; readonly seat: Seat; readonly tile: Tile }
  | { readonly type: 'draw'; readonly seat: Seat };

/** Once round the table. Any more is a jump: after a lost connection, or in a replay. */
const MAX_DECISIONS = 10;

function atSeat(before: Readonly<Table>, after: Readonly<Table>, seat: Seat): Happening[] {
  const [was, is] = [before.players[seat], after.players[seat]];
  const meld = is.melds.find(({ type }, index) => type !== was.melds[index]?.type);
  const hasWon = !before.result && after.result?.winners.some((winner) => winner.seat === seat);
  const calls: (Call | false | undefined)[] = [
    meld && (isKan(meld) ? 'kan' : (meld.type as Call)),
    is.norths > was.norths && 'north',
    is.riichi !== was.riichi && 'riichi',
    hasWon && (after.result!.reason as Call),
  ];
  return [
    ...calls.flatMap((call): Happening[] => (call ? [{ type: 'call', seat, call }] : [])),
    ...is.river
      .slice(was.river.length)
      .map(({ tile }): Happening => ({ type: 'discard', seat, tile })),
  ];
}

export function happeningsBetween(before: Readonly<Table>, after: Readonly<Table>): Happening[] {
  const decisions = after.decision - before.decision;
  if (!isSameRound(before, after) || decisions <= 0 || decisions > MAX_DECISIONS) return [];
  const happenings = after.players.flatMap((_, turns, { length }) =>
    atSeat(before, after, (before.turn + turns) % length),
  );
  const hasDrawn = after.step === 'turn' && after.tilesLeft !== before.tilesLeft;
  return hasDrawn ? [...happenings, { type: 'draw', seat: after.turn }] : happenings;
}
