import { InputError, quote } from '../errors';
import type { Tile } from '../tiles/tile';
import type { Outcome } from './outcome';
import type { RoundResult, RoundStart, Seat, TableMeld } from './state';

/** Something that happened at the table. Tiles that the receiver may not see are null. */
export type GameEvent =
  | {
      readonly type: 'deal';
      readonly start: RoundStart;
      readonly hands: readonly (readonly Tile[] | null)[];
      readonly indicator: Tile;
    }
  | {
      readonly type: 'draw';
      readonly seat: Seat;
      readonly tile: Tile | null;
      readonly replacement: boolean;
    }
  | {
      readonly type: 'discard';
      readonly seat: Seat;
      readonly tile: Tile;
      readonly drawn: boolean;
      readonly riichi: boolean;
    }
  /** Nobody won on a riichi's tile, so its deposit is paid. */
  | { readonly type: 'deposit'; readonly seat: Seat }
  | { readonly type: 'meld'; readonly seat: Seat; readonly meld: TableMeld }
  | { readonly type: 'north'; readonly seat: Seat }
  | { readonly type: 'indicator'; readonly tile: Tile }
  | { readonly type: 'result'; readonly result: RoundResult }
  /** Everybody has seen the result, and the table is cleared for the next deal. */
  | { readonly type: 'nextRound'; readonly start: RoundStart }
  | { readonly type: 'gameOver'; readonly outcome: Outcome };

/** A callback that receives each event as it happens. */
export type Listener = (event: GameEvent) => void;

const EVENT_TYPES = /^(deal|draw|discard|deposit|meld|north|indicator|result|nextRound|gameOver)$/;

export function checkEvent(event: GameEvent): void {
  if (!EVENT_TYPES.test(event?.type)) throw new InputError(`${quote(event)} is not a game's event`);
}

export function checkListener(listener: Listener | undefined): void {
  if (typeof listener === 'function' || listener === undefined || listener === null) return;
  throw new InputError(`a listener is a function, not ${quote(listener)}`);
}

export function eventFor(event: GameEvent, seat: Seat | null): GameEvent {
  if (event.type === 'draw' && event.seat !== seat) return { ...event, tile: null };
  if (event.type !== 'deal') return event;
  return { ...event, hands: event.hands.map((tiles, owner) => (owner === seat ? tiles : null)) };
}
