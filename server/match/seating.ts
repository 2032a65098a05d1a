// Who sits where before a match starts. Each function gives a changed copy of the match.
import { randomBytes, randomInt } from 'node:crypto';
import { isPerson } from '../../protocol/lobby';
import { Refusal } from '../refusal';
import { ownerOf, seatsIn, type MatchData, type StoredSeat } from '../storage/stored';

/** A seat keeps a few keys, since a device that takes another's key brings its own games along. */
const MAX_OWNERS = 4;

export type Occupant = Omit<StoredSeat, 'id'>;

export const randomName = (bytes: number): string => randomBytes(bytes).toString('base64url');

export function newcomer(name: string, playerKey?: string): Occupant & { credentials: string } {
  const owners = playerKey === undefined ? undefined : [ownerOf(playerKey)];
  return { name, credentials: randomName(16), owners };
}

export const botNamed = (name: string): Occupant => ({ name, isBot: true });

/** Whether a seat's person has come to this room, and so could run it. */
export const isPresent = (seat: StoredSeat): boolean => isPerson(seat) && !seat.isHeld;

/** Seats these occupants in order, and keeps `setupData.bots` in step. */
function withOccupants(match: MatchData, occupants: readonly Occupant[]): MatchData {
  const seats = occupants.map((occupant, id) => ({ ...occupant, id }));
  const bots = Object.fromEntries(
    seats.flatMap(({ id, name, isBot }) => (isBot ? [[id, name]] : [])),
  );
  return { ...match, players: { ...seats }, setupData: { ...match.setupData, bots } };
}

/** An empty object empties the seat. */
export function withSeat(match: MatchData, id: number, occupant: Occupant): MatchData {
  return withOccupants(
    match,
    seatsIn(match).map((seat) => (seat.id === id ? occupant : seat)),
  );
}

/** Puts the bots of `setupData` in their seats. */
export function withBotsSeated(match: MatchData): MatchData {
  const { bots } = match.setupData;
  return withOccupants(
    match,
    seatsIn(match).map((seat) => (bots[seat.id] === undefined ? seat : botNamed(bots[seat.id]!))),
  );
}

/** The seat that is asked for or, without one, the first that is empty. */
export function emptySeatIn(match: MatchData, wanted?: number | null): number {
  const seat = seatsIn(match).find(({ id, name }) => name === undefined && id === (wanted ?? id));
  if (!seat) throw new Refusal('seatTaken');
  return seat.id;
}

export function withBotInEmptySeats(match: MatchData, name: string): MatchData {
  return withOccupants(
    match,
    seatsIn(match).map((seat) => (seat.name === undefined ? botNamed(name) : seat)),
  );
}

/** A player may move to an empty seat, or change places with a bot. */
export function withSeatChanged(match: MatchData, from: number, to: number): MatchData {
  const { [from]: mover, [to]: other } = match.players;
  if (!other || (other.name !== undefined && !other.isBot)) throw new Refusal('seatTaken');
  return withSeat(withSeat(match, from, other), to, mover);
}

/** Seat 0 deals first, so this turns the table by a random number of seats. */
function withRandomDealer(match: MatchData): MatchData {
  const seats = seatsIn(match);
  const dealer = randomInt(seats.length);
  return withOccupants(match, [...seats.slice(dealer), ...seats.slice(0, dealer)]);
}

export function withHost(match: MatchData, host: number): MatchData {
  return withOccupants(
    match,
    seatsIn(match).map((seat) => ({ ...seat, isHost: seat.id === host || undefined })),
  );
}

export function withOwner(match: MatchData, seat: StoredSeat, owner: string): MatchData {
  const owners = [...(seat.owners ?? []), owner].slice(-MAX_OWNERS);
  return withSeat(match, seat.id, { ...seat, owners });
}

/** The same people and bots as in `last`. The asker is the host, and the others' seats are held. */
export function withGroupOf(last: MatchData, asker: number, match: MatchData): MatchData {
  const occupants = seatsIn(last).map((seat): Occupant => {
    if (seat.isProgram) return {};
    const isHeld = (isPerson(seat) && seat.id !== asker) || undefined;
    return { ...seat, isHeld, isHost: seat.id === asker || undefined };
  });
  return withOccupants(match, occupants);
}

/** A room waits for its host, unless there is nobody else to wait for. */
export function openedByHost(match: MatchData): MatchData {
  if (seatsIn(match).filter(({ isBot }) => !isBot).length > 1) {
    return { ...match, awaitsHost: true };
  }
  return match.setupData.solo ? withRandomDealer(match) : match;
}

/** What is stored after any change: an empty seat keeps nothing, and a hosted room has a host. */
export function tidied(match: MatchData): MatchData {
  const seats = seatsIn(match);
  const stored = withOccupants(
    match,
    seats.map((seat) => (seat.name === undefined ? {} : { ...seat, isConnected: undefined })),
  );
  const present = seats.filter(isPresent);
  if (!match.awaitsHost || present.some(({ isHost }) => isHost)) return stored;
  const heir = present.find(({ isConnected }) => isConnected) ?? present.at(0);
  return heir ? withHost(stored, heir.id) : stored;
}
