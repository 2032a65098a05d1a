// These types are public. They import only from `game`, since the packages that the client bundles
// are not installed with it.
import type { RiichiState, RiichiView } from '../../game/bgio/state';

/** A seat's own time when its state was sent, as our server gives it. */
export interface TimeLeft {
  readonly turnMs: number;
  readonly bankMs: number;
}

/** A seat as a lobby describes it. */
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
