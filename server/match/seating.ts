// Who sits where, under which name. Functions return a modified copy of the match.
import { randomBytes, randomInt } from 'node:crypto';
import { MAX_NAME_LENGTH, isPerson, type MatchSetup } from '../../protocol/lobby';
import { ServerRefusal } from '../refusal';
import {
  BOT_OWNER,
  getSeats,
  hasStarted,
  hashKey,
  type MatchData,
  type StoredSeat,
} from '../storage/match-data';

/** Bounds a match's list of removed players. The oldest entries are forgotten. */
const MAX_REMOVED = 100;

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
  const isSamePlayer = occupant.credentials === match.players[id]?.credentials;
  return mapSeats(match, (seat) => {
    if (seat.id === id) return occupant;
    return seat.wantsSeat === id && !isSamePlayer ? { ...seat, wantsSeat: undefined } : seat;
  });
}

/** A name without its case, character widths, spaces and invisible characters. */
export function foldName(name: string): string {
  const folded = name.normalize('NFKC').toUpperCase().toLowerCase();
  return folded.replace(/[\s\u2800\p{Default_Ignorable_Code_Point}]/gu, '').normalize();
}

function hasName(seats: readonly StoredSeat[], name: string): boolean {
  return seats.some((seat) => seat.name !== undefined && foldName(seat.name) === foldName(name));
}

/** Numbers a name that is in use, since every new visitor is called "Guest". */
function distinctName(seats: readonly StoredSeat[], wanted: string): string {
  let name = wanted;
  for (let number = 2; hasName(seats, name); number++) {
    name = `${[...wanted].slice(0, MAX_NAME_LENGTH - 2).join('')} ${number}`;
  }
  return name;
}

export function withName(match: MatchData, seat: StoredSeat, name: string): MatchData {
  const others = getSeats(match).filter(({ id }) => id !== seat.id);
  if (name !== seat.name && hasName(others, name)) throw new ServerRefusal('nameTaken');
  return withSeat(match, seat.id, { ...seat, name });
}

/** A client that has no key can be recognised only by its name. */
const nameTag = (name = ''): string => `name:${foldName(name)}`;

export function isRemoved({ removed = [] }: MatchData, { owners, name }: Occupant): boolean {
  return (owners ?? [nameTag(name)]).some((tag) => removed.includes(tag));
}

export function withRemoved(match: MatchData, tags: readonly string[] = []): MatchData {
  const removed = [...new Set([...(match.removed ?? []), ...tags])].slice(-MAX_REMOVED);
  return removed.length > 0 ? { ...match, removed } : match;
}

/** Vacates a seat. A human who had it cannot join again. */
export function withoutPlayer(match: MatchData, seat: StoredSeat): MatchData {
  const tags = isPerson(seat) ? [...(seat.owners ?? []), nameTag(seat.name)] : [];
  return withRemoved(withSeat(match, seat.id, {}), tags);
}

/** Puts a human or an mjai client in an empty seat. Copies of one program may share a name. */
export function withNewcomer(match: MatchData, newcomer: Occupant, id: number): MatchData {
  if (isRemoved(match, newcomer)) throw new ServerRefusal('removed');
  const others = getSeats(match).filter((seat) => !newcomer.isProgram || isPerson(seat));
  return withSeat(match, id, { ...newcomer, name: distinctName(others, newcomer.name!) });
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

/**
 * Moves a player to another seat, and its occupant to theirs. Unless the host asks, two humans swap
 * only when each has asked for the other's seat. Asking for one's own seat withdraws the offer.
 */
export function withSeatChanged(match: MatchData, mover: StoredSeat, to: number): MatchData {
  const other = match.players[to] as StoredSeat | undefined;
  if (!other || other.isProgram) throw new ServerRefusal('seatTaken');
  const isAgreed =
    !isPerson(other) || mover.isHost || other.wantsSeat === mover.id || to === mover.id;
  if (!isAgreed) return withSeat(match, mover.id, { ...mover, wantsSeat: to });
  const swapped = withSeat(match, mover.id, { ...other, wantsSeat: undefined });
  return withSeat(swapped, to, { ...mover, wantsSeat: undefined });
}

export function withHost(match: MatchData, host: number): MatchData {
  return mapSeats(match, (seat) => ({ ...seat, isHost: seat.id === host || undefined }));
}

/** Seats the players of `previous`. The requester is the host, and other humans' seats are held. */
export function withPreviousPlayers(
  previous: MatchData,
  requester: number,
  match: MatchData,
): MatchData {
  const occupants = getSeats(previous).map((seat): Occupant => {
    if (seat.isProgram || seat.hasLeft || (isPerson(seat) && isRemoved(previous, seat))) return {};
    const isHeld = (isPerson(seat) && seat.id !== requester) || undefined;
    return { ...seat, isAutoplayed: undefined, isHeld, isHost: seat.id === requester || undefined };
  });
  return withOccupants(match, occupants);
}

/** Hands a player's seat to the server for the rest of a match, which keeps their name. */
export function withDeparture(match: MatchData, seat: StoredSeat): MatchData {
  return withSeat(match, seat.id, { ...seat, credentials: undefined, hasLeft: true });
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

/**
 * Prepares a match for storage: clears empty seats, `isConnected` and lapsed offers to swap, and
 * ensures that somebody can start it.
 */
export function normalizeMatch(match: MatchData): MatchData {
  const isBotsOnly = getSeats(match).every(({ isBot }) => isBot);
  const stored = mapSeats(match, (seat) => {
    if (seat.name === undefined) return {};
    const wantsSeat = hasStarted(match) ? undefined : seat.wantsSeat;
    return { ...seat, isConnected: undefined, wantsSeat };
  });
  if (isBotsOnly) return withSeat(stored, 0, { ...stored.players[0], owners: [BOT_OWNER] });
  const present = getSeats(match).filter(isPresent);
  if (!match.awaitsHost || present.some(({ isHost }) => isHost)) return stored;
  const successor = present.find(({ isConnected }) => isConnected) ?? present.at(0);
  return successor ? withHost(stored, successor.id) : stored;
}
