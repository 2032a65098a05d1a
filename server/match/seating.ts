// Seat assignment before a match starts. Functions return a modified copy of the match.
import { randomBytes, randomInt } from 'node:crypto';
import { isPerson, type MatchSetup } from '../../protocol/lobby';
import { ServerRefusal } from '../refusal';
import { getSeats, hashKey, type MatchData, type StoredSeat } from '../storage/match-data';

/** A seat can have several owners, since a device that adopts another key keeps its own games. */
const MAX_OWNERS = 4;

type Occupant = Omit<StoredSeat, 'id'>;

export const randomId = (bytes: number): string => randomBytes(bytes).toString('base64url');

export function createPlayer(name: string, playerKey?: string): Occupant {
  const owners = playerKey === undefined ? undefined : [hashKey(playerKey)];
  return { name, credentials: randomId(16), owners };
}

/** Whether a seat has a human who has joined this room, and so could be its host. */
export const isPresent = (seat: StoredSeat): boolean => isPerson(seat) && !seat.isHeld;

/** Seats the occupants in order, and keeps `setupData.bots` consistent with them. */
function withOccupants(match: MatchData, occupants: readonly Occupant[]): MatchData {
  const seats = occupants.map((occupant, id) => ({ ...occupant, id }));
  const bots = Object.fromEntries(
    seats.flatMap(({ id, name, isBot }) => (isBot ? [[id, name]] : [])),
  );
  return { ...match, players: { ...seats }, setupData: { ...match.setupData, bots } };
}

function mapSeats(match: MatchData, occupantOf: (seat: StoredSeat) => Occupant): MatchData {
  return withOccupants(match, getSeats(match).map(occupantOf));
}

/** Replaces one seat's occupant. An empty object vacates the seat. */
export function withSeat(match: MatchData, id: number, occupant: Occupant): MatchData {
  return mapSeats(match, (seat) => (seat.id === id ? occupant : seat));
}

/** Puts one bot in every empty seat, or the bots that are given by seat number in theirs. */
export function withBots(match: MatchData, bots: string | MatchSetup['bots']): MatchData {
  return mapSeats(match, (seat) => {
    const name = typeof bots === 'string' ? bots : bots[seat.id];
    return seat.name === undefined && name !== undefined ? { name, isBot: true } : seat;
  });
}

/** Returns the requested seat, or else the first empty one. Throws if it is not available. */
export function findEmptySeat(match: MatchData, requested?: number | null): number {
  const seat = getSeats(match).find(
    ({ id, name }) => name === undefined && id === (requested ?? id),
  );
  if (!seat) throw new ServerRefusal('seatTaken');
  return seat.id;
}

/** Moves a player to an empty seat, or swaps them with a bot. */
export function withSeatChanged(match: MatchData, from: number, to: number): MatchData {
  const { [from]: mover, [to]: other } = match.players;
  if (!other || (other.name !== undefined && !other.isBot)) throw new ServerRefusal('seatTaken');
  return withSeat(withSeat(match, from, other), to, mover);
}

export function withHost(match: MatchData, host: number): MatchData {
  return mapSeats(match, (seat) => ({ ...seat, isHost: seat.id === host || undefined }));
}

export function withOwner(match: MatchData, seat: StoredSeat, owner: string): MatchData {
  const owners = [...(seat.owners ?? []), owner].slice(-MAX_OWNERS);
  return withSeat(match, seat.id, { ...seat, owners });
}

/** Seats the players of `previous`. The requester is the host, and other humans' seats are held. */
export function withPreviousPlayers(
  previous: MatchData,
  requester: number,
  match: MatchData,
): MatchData {
  const occupants = getSeats(previous).map((seat): Occupant => {
    if (seat.isProgram) return {};
    const isHeld = (isPerson(seat) && seat.id !== requester) || undefined;
    return { ...seat, isHeld, isHost: seat.id === requester || undefined };
  });
  return withOccupants(match, occupants);
}

/** Makes a room wait for its host to start it, unless bots fill all the other seats. */
export function asHostedRoom(match: MatchData): MatchData {
  const seats = getSeats(match);
  if (seats.filter(({ isBot }) => !isBot).length > 1) return { ...match, awaitsHost: true };
  if (!match.setupData.solo) return match;
  // Seat 0 deals first, so a random rotation gives a solo match a random dealer.
  const dealer = randomInt(seats.length);
  return withOccupants(match, [...seats.slice(dealer), ...seats.slice(0, dealer)]);
}

/** Prepares a match for storage: clears empty seats and `isConnected`, and ensures a host. */
export function normalizeMatch(match: MatchData): MatchData {
  const stored = mapSeats(match, (seat) =>
    seat.name === undefined ? {} : { ...seat, isConnected: undefined },
  );
  const present = getSeats(match).filter(isPresent);
  if (!match.awaitsHost || present.some(({ isHost }) => isHost)) return stored;
  const successor = present.find(({ isConnected }) => isConnected) ?? present.at(0);
  return successor ? withHost(stored, successor.id) : stored;
}
