// What this browser knows of its player: their secret key, and the seats that it has sat in.
import { bytesToHex, randomBytes } from '@noble/hashes/utils';
import type { OwnSeat } from '../../protocol/lobby';
import { Stored } from '../common/stored';

export interface HeldSeat extends OwnSeat {
  readonly matchID: string;
  /** Whether the player's key opens it. Seats that were taken before there were keys lack this. */
  readonly isKeyed?: boolean;
}

const MAX_REMEMBERED = 200;
const KEY_BYTES = 16;

const held = new Stored<{ readonly seats: readonly HeldSeat[] }>('seats', { seats: [] });
const player = new Stored<{ readonly key?: string }>('player', {});

/** Undefined for a visitor who has never sat down. */
export function knownKey(): string | undefined {
  return player.get().key;
}

export function setKey(key: string): void {
  player.set({ key });
}

export function playerKey(): string {
  if (!knownKey()) setKey(bytesToHex(randomBytes(KEY_BYTES)));
  return knownKey()!;
}

export function seatIn(matchID: string): HeldSeat | undefined {
  return held.get().seats.find((seat) => seat.matchID === matchID);
}

export function unkeyedSeats(): HeldSeat[] {
  return held.get().seats.filter(({ isKeyed }) => !isKeyed);
}

function seatsExcept(matchID: string): HeldSeat[] {
  return held.get().seats.filter((seat) => seat.matchID !== matchID);
}

export function rememberSeat(seat: HeldSeat): void {
  held.set({ seats: [seat, ...seatsExcept(seat.matchID)].slice(0, MAX_REMEMBERED) });
}

export function forgetSeat(matchID: string): void {
  held.set({ seats: seatsExcept(matchID) });
}
