// What to announce is read off two tables, since React may skip the states in between.
import type { Seat, Table, Discard } from '../../game/engine/state';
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

interface PastDiscard {
  readonly seat: Seat;
  readonly discard: Discard;
  /** The call that took it. */
  readonly call: Call | null;
}

const CALLS = { chi: 'chi', pon: 'pon', addedKan: 'pon', openKan: 'kan', closedKan: null } as const;

/** Oldest first. A called discard went into the next meld of whoever played after it. */
export function discardsInOrder({ players }: Readonly<Table>): PastDiscard[] {
  const calls = players.map(({ melds }) => melds.flatMap(({ type }) => CALLS[type] ?? []));
  const discards = players
    .flatMap(({ river }, seat) => river.map((discard) => ({ seat, discard })))
    .sort((a, b) => a.discard.order - b.discard.order);
  return discards.map(({ seat, discard }, index) => {
    // The last caller has not discarded yet, and is the only seat with a call left.
    const caller = discards[index + 1]?.seat ?? calls.findIndex((left) => left.length > 0);
    return { seat, discard, call: discard.called ? calls[caller].shift()! : null };
  });
}
