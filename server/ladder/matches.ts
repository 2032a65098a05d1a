// Creates and deletes the matches of a ladder.
import { isPerson } from '../../protocol/lobby';
import type { AddressQuota } from '../access-control';
import type { Room } from '../match/room';
import type { NewMatchOptions, Rooms } from '../match/rooms';
import { randomId, withSeat } from '../match/seating';
import type { Services } from '../services';
import { getSeats, ladderOwner, type MatchData, type StoredSeat } from '../storage/match-data';
import type { Ladder } from './ladder';

/** Deletions share a commit, but must leave room in it for moves. */
const DELETIONS_AT_ONCE = 16;

function occupantOf(ladder: Ladder, name: string): Omit<StoredSeat, 'id'> {
  if (ladder.data.houseBots.includes(name)) return { name, isBot: true };
  const entrant = ladder.requireEntrant(name);
  const occupant = { name: entrant.name, credentials: randomId(16) };
  if (entrant.kind === 'bot') return { ...occupant, isProgram: true };
  return { ...occupant, owners: [entrant.owner], isHeld: true };
}

/**
 * Creates a match with these entrants and house bots, by seat. One with a person waits for its host,
 * who is the first to arrive. The lobby does not list it, since its ladder does.
 */
export async function createLadderMatch(
  rooms: Rooms,
  ladder: Ladder,
  names: readonly string[],
  options: NewMatchOptions,
  quota: AddressQuota | null,
): Promise<Room> {
  const occupants = names.map((name) => occupantOf(ladder, name));
  const awaitsHost = occupants.some(isPerson) || undefined;
  const seatPlayers = (empty: MatchData): MatchData =>
    occupants.reduce<MatchData>((match, occupant, seat) => withSeat(match, seat, occupant), {
      ...empty,
      awaitsHost,
      ladderID: ladder.id,
    });
  ladder.opening++;
  try {
    const room = await rooms.create(quota, { ...options, unlisted: true }, seatPlayers);
    ladder.unfinished.set(room.id, names);
    return room;
  } finally {
    ladder.opening--;
  }
}

/**
 * Deletes the results and matches of a ladder that is marked as deleted, and then the ladder. Matches
 * with people stay in their histories. If `isStopping` ends it early, it continues after a restart.
 */
export async function purgeLadder(
  rooms: Rooms,
  ladder: Ladder,
  { store, queues, ladders }: Services,
  isStopping: () => boolean,
): Promise<void> {
  const ids = new Set(ladder.results.map(({ matchID }) => matchID));
  for (const status of ['active', 'suspended', 'finished'] as const) {
    for (const id of await store.find({ status, owner: ladderOwner(ladder.id) })) ids.add(id);
  }
  const purge = async (id: string): Promise<void> => {
    const match = await rooms.skipIfDamaged(id, rooms.findMatch(id));
    if (!match || !getSeats(match).some(isPerson)) await rooms.remove(id);
    await store.deleteDocument('result', `${ladder.id}.${id}`);
  };
  for (const remaining = [...ids].reverse(); remaining.length > 0;) {
    if (isStopping()) return;
    const batch = remaining.splice(0, DELETIONS_AT_ONCE);
    await Promise.all(batch.map((id) => queues.run(id, () => purge(id))));
  }
  await ladders.forget(ladder);
}
