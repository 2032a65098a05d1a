// What this browser knows of its player: their secret key, and the seats that it has sat in.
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
  player.update(() => ({ key }));
}

export function playerKey(): string {
  if (!knownKey()) {
    const bytes = [...crypto.getRandomValues(new Uint8Array(KEY_BYTES))];
    setKey(bytes.map((byte) => byte.toString(16).padStart(2, '0')).join(''));
  }
  return knownKey()!;
}

export function seatIn(matchID: string): HeldSeat | undefined {
  return held.get().seats.find((seat) => seat.matchID === matchID);
}

export function unkeyedSeats(): HeldSeat[] {
  return held.get().seats.filter(({ isKeyed }) => !isKeyed);
}

export function rememberSeat(seat: HeldSeat): void {
  held.update(({ seats }) => ({
    seats: [seat, ...seats.filter(({ matchID }) => matchID !== seat.matchID)].slice(
      0,
      MAX_REMEMBERED,
    ),
  }));
}

export function forgetSeat(matchID: string): void {
  held.update(({ seats }) => ({ seats: seats.filter((seat) => seat.matchID !== matchID) }));
}
