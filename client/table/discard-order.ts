import type { Discard, Seat, Table } from '../../game/engine/state';

export type Call = 'chi' | 'pon' | 'kan';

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
