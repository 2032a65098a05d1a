// These types are public. They import only from `game`, because the packages that the client
// bundles are not installed for users.
import type { RiichiState, RiichiView } from '../../game/bgio/state';

/** A player's remaining time when our server sent the state. */
export interface TimeLeft {
  readonly turnMs: number;
  readonly bankMs: number;
}

/** An entry of boardgame.io's `matchData`. */
export interface SeatData {
  readonly id: number;
  readonly name?: string;
  readonly isBot?: boolean;
  readonly isConnected?: boolean;
}

/** The part of boardgame.io's `BoardProps` that the board needs. */
export interface ClientProps {
  readonly G: (RiichiState | RiichiView) & { readonly clock?: TimeLeft | null };
  readonly ctx: { readonly activePlayers: Readonly<Record<string, string>> | null };
  readonly moves: Readonly<Record<string, (...args: unknown[]) => void>>;
  readonly playerID: string | null;
  readonly matchData?: readonly SeatData[];
  readonly isConnected: boolean;
}
