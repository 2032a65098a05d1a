// The legal actions, sorted into what the hand offers and what needs a button.
import {
  actionInfo,
  discardAction,
  riichiAction,
  type Action,
  type ActionType,
} from '../../game/engine/actions';
import { legalActions, type SeatView } from '../../game/engine/view';
import { kindOf, type Tile } from '../../game/tiles/tile';

/** From left to right. Pass is last, so that it never moves. */
const BUTTON_ORDER: readonly ActionType[] = [
  'chi',
  'pon',
  'openKan',
  'closedKan',
  'addedKan',
  'north',
  'nineTerminals',
  'tsumo',
  'ron',
  'pass',
];

export interface Menu {
  /** For each tile of the hand, the action that discards it, or null if that is illegal. */
  readonly discards: readonly (Action | null)[];
  readonly riichis: readonly (Action | null)[];
  readonly buttons: readonly Action[];
}

export function menuOf(view: SeatView): Menu {
  const legal = legalActions(view);
  const { tiles, drawn } = view.hand;
  const byTile = (actionFor: typeof discardAction): (Action | null)[] =>
    tiles
      .map((tile, index) => actionFor(tile, drawn !== null && index === tiles.length - 1))
      .map((action) => (legal.includes(action) ? action : null));
  return {
    discards: byTile(discardAction),
    riichis: byTile(riichiAction),
    buttons: BUTTON_ORDER.flatMap((type) =>
      legal.filter((action) => actionInfo(action).type === type),
    ),
  };
}

/** The tiles that an action takes from the hand, red fives told apart. */
export function tilesUsedBy(action: Action, held: readonly Tile[]): readonly Tile[] {
  const { type, tiles } = actionInfo(action);
  return type.endsWith('Kan') ? held.filter((tile) => kindOf(tile) === tiles[0]) : tiles;
}
