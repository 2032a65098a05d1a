// The messages that a terminal command sends to the browser page that displays its game.
import type { GameEvent } from '../game/engine/events';
import type { Seat } from '../game/engine/state';
import type { Rules } from '../game/rules/options';
import type { Tile } from '../game/tiles/tile';
import type { DecisionNote } from '../records/notes';
import type { Transcript } from '../records/record';

export interface GuiStart {
  readonly type: 'start';
  readonly rules: Rules;
  readonly players: readonly string[];
  /** The seats that bots play. */
  readonly bots: readonly Seat[];
  /** Null for a spectator. */
  readonly seat: Seat | null;
  /** The seat at the bottom of a spectator's table. Defaults to 0. */
  readonly viewpoint?: Seat;
  /** Whether events reveal every hand and the wall. */
  readonly isOpen: boolean;
}

export type GuiMessage =
  | GuiStart
  | { readonly type: 'event'; readonly event: GameEvent; readonly wall?: readonly Tile[] | null }
  /** A bot's explanation of a decision in the current round. */
  | { readonly type: 'note'; readonly note: DecisionNote }
  /** The complete record, sent when the game ends. */
  | { readonly type: 'record'; readonly transcript: Transcript }
  /** Requests that the page POST its action for this decision. */
  | { readonly type: 'ask'; readonly decision: number };
