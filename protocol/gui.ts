// What a game that runs in a terminal tells the page that shows it.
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
  /** The seats that no person plays. */
  readonly bots: readonly Seat[];
  /** Null for a page that only watches. */
  readonly seat: Seat | null;
  /** The seat at the bottom of such a page. By default it is 0. */
  readonly viewpoint?: Seat;
  /** Whether events come with nothing hidden. */
  readonly isOpen: boolean;
}

export type GuiMessage =
  | GuiStart
  | { readonly type: 'event'; readonly event: GameEvent; readonly wall?: readonly Tile[] | null }
  /** Why a bot chose as it did, in the round that is being shown. */
  | { readonly type: 'note'; readonly note: DecisionNote }
  /** The whole game with nothing hidden, once it is over. */
  | { readonly type: 'record'; readonly transcript: Transcript }
  /** The page is to post its action for this decision. */
  | { readonly type: 'ask'; readonly decision: number };
