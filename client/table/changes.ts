// Reconstructs what happened in a round from the table's state. Announcements compare two states
// instead of following events, because React may skip intermediate states.
import type { Discard, Seat, Table } from '../../game/engine/state';
import { isKan } from '../../game/tiles/meld';
import type { Tile } from '../../game/tiles/tile';
import { isSameRound } from './model';

export type AnnouncedCall = 'riichi' | 'chi' | 'pon' | 'kan' | 'north' | 'ron' | 'tsumo';

export type TableChange =
  | { readonly type: 'call'; readonly seat: Seat; readonly call: AnnouncedCall }
  | { readonly type: 'discard'; readonly seat: Seat; readonly tile: Tile }
  | { readonly type: 'draw'; readonly seat: Seat };

/** About one go-around. A larger gap is a reconnection or a replay jump, and is not announced. */
const MAX_DECISIONS = 10;

function diffSeat(before: Readonly<Table>, after: Readonly<Table>, seat: Seat): TableChange[] {
  const [previous, current] = [before.players[seat], after.players[seat]];
  const meld = current.melds.find(({ type }, index) => type !== previous.melds[index]?.type);
  const hasWon = !before.result && after.result?.winners.some((winner) => winner.seat === seat);
  const calls: (AnnouncedCall | false | undefined)[] = [
    meld && (isKan(meld) ? 'kan' : (meld.type as AnnouncedCall)),
    current.norths > previous.norths && 'north',
    current.riichi !== previous.riichi && 'riichi',
    hasWon && (after.result!.reason as AnnouncedCall),
  ];
  return [
    ...calls.flatMap((call): TableChange[] => (call ? [{ type: 'call', seat, call }] : [])),
    ...current.river
      .slice(previous.river.length)
      .map(({ tile }): TableChange => ({ type: 'discard', seat, tile })),
  ];
}

export function diffTables(before: Readonly<Table>, after: Readonly<Table>): TableChange[] {
  const decisions = after.decision - before.decision;
  if (!isSameRound(before, after) || decisions <= 0 || decisions > MAX_DECISIONS) return [];
  const changes = after.players.flatMap((_, turns, { length }) =>
    diffSeat(before, after, (before.turn + turns) % length),
  );
  const hasDrawn = after.step === 'turn' && after.tilesLeft !== before.tilesLeft;
  return hasDrawn ? [...changes, { type: 'draw', seat: after.turn }] : changes;
}

interface PastDiscard {
  readonly seat: Seat;
  readonly discard: Discard;
  /** The call that took the discard, if any. */
  readonly call: AnnouncedCall | null;
}

const CALLS = { chi: 'chi', pon: 'pon', addedKan: 'pon', openKan: 'kan', closedKan: null } as const;

/** The round's discards, oldest first. A called one is in the next discarder's next meld. */
export function discardsInOrder({ players }: Readonly<Table>): PastDiscard[] {
  const calls = players.map(({ melds }) => melds.flatMap(({ type }) => CALLS[type] ?? []));
  const discards = players
    .flatMap(({ river }, seat) => river.map((discard) => ({ seat, discard })))
    .sort((a, b) => a.discard.order - b.discard.order);
  return discards.map(({ seat, discard }, index) => {
    // If nobody has discarded since, the caller is the only seat with an unmatched call.
    const caller = discards[index + 1]?.seat ?? calls.findIndex((left) => left.length > 0);
    return { seat, discard, call: discard.called ? calls[caller].shift()! : null };
  });
}
