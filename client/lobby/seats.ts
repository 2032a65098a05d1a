// The player's identity in localStorage: their secret key, and the credentials of their seats.
import { bytesToHex, randomBytes } from '@noble/hashes/utils';
import type { SeatCredentials } from '../../protocol/lobby';
import { LocalStore } from '../common/local-store';

export interface RememberedSeat extends SeatCredentials {
  readonly matchID: string;
  /** Whether the seat is linked to the player's key. If not, `migrateSeatsToKey` links it. */
  readonly isKeyed?: boolean;
}

const MAX_STORED_SEATS = 200;
const KEY_BYTES = 16;

const seatStore = new LocalStore<{ readonly seats: readonly RememberedSeat[] }>('seats', {
  seats: [],
});
const playerStore = new LocalStore<{ readonly key?: string }>('player', {});

/** Undefined if the user has never joined a match. */
export function storedPlayerKey(): string | undefined {
  return playerStore.get().key;
}

export function setPlayerKey(key: string): void {
  playerStore.set({ key });
}

/** Returns the player key, which is generated on first use. */
export function ensurePlayerKey(): string {
  if (!storedPlayerKey()) setPlayerKey(bytesToHex(randomBytes(KEY_BYTES)));
  return storedPlayerKey()!;
}

export function rememberedSeat(matchID: string): RememberedSeat | undefined {
  return seatStore.get().seats.find((seat) => seat.matchID === matchID);
}

export function unkeyedSeats(): RememberedSeat[] {
  return seatStore.get().seats.filter(({ isKeyed }) => !isKeyed);
}

function seatsExcept(matchID: string): RememberedSeat[] {
  return seatStore.get().seats.filter((seat) => seat.matchID !== matchID);
}

export function rememberSeat(seat: RememberedSeat): void {
  seatStore.set({ seats: [seat, ...seatsExcept(seat.matchID)].slice(0, MAX_STORED_SEATS) });
}

export function forgetSeat(matchID: string): void {
  seatStore.set({ seats: seatsExcept(matchID) });
}
