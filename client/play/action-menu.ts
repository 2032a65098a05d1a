// Divides the legal actions into discards, buttons, and those that are played automatically.
import {
  PASS,
  READY,
  actionInfo,
  discardAction,
  riichiAction,
  type Action,
  type ActionType,
} from '../../game/engine/actions';
import {
  defaultAction,
  hasChoice,
  legalActions,
  winningAction,
  type SeatView,
} from '../../game/engine/view';
import { kindOf, type Tile } from '../../game/tiles/tile';

/** From left to right. Pass is last, so that its position never changes. */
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

export interface ActionMenu {
  /** For each tile of the hand, the action that discards it, or null if that is illegal. */
  readonly discards: readonly (Action | null)[];
  readonly riichis: readonly (Action | null)[];
  /** In riichi, the discard of the drawn tile is a button too: it passes on a kan, North or win. */
  readonly buttons: readonly Action[];
}

export function buildActionMenu(view: SeatView): ActionMenu {
  const legal = legalActions(view);
  const { tiles, drawn } = view.hand;
  const byTile = (actionFor: typeof discardAction): (Action | null)[] =>
    tiles
      .map((tile, index) => actionFor(tile, drawn !== null && index === tiles.length - 1))
      .map((action) => (legal.includes(action) ? action : null));
  const buttons = BUTTON_ORDER.flatMap((type) =>
    legal.filter((action) => actionInfo(action).type === type),
  );
  const isInRiichi = view.table.players[view.seat].riichi !== 'none';
  const canPassOnDraw = isInRiichi && drawn !== null && buttons.length > 0;
  return {
    discards: byTile(discardAction),
    riichis: byTile(riichiAction),
    buttons: canPassOnDraw ? [...buttons, discardAction(drawn, true)] : buttons,
  };
}

/** The tiles that an action takes from the hand, with red fives distinguished. */
export function tilesUsedBy(action: Action, held: readonly Tile[]): readonly Tile[] {
  const { type, tiles } = actionInfo(action);
  return type.endsWith('Kan') ? held.filter((tile) => kindOf(tile) === tiles[0]) : tiles;
}

export interface Automation {
  readonly autoWin: boolean;
  readonly noCalls: boolean;
  readonly autoDiscard: boolean;
}

export const NO_AUTOMATION: Automation = { autoWin: false, noCalls: false, autoDiscard: false };

/** The action to play without asking the user, or null. It never passes on a win. */
export function automaticAction(view: SeatView, automation: Automation): Action | null {
  const { table, hand, mustAct } = view;
  if (!mustAct || table.step === 'settlement') return null;
  if (table.step === 'deal') return READY;

  const win = winningAction(view);
  if (win !== null) return automation.autoWin ? win : null;
  if (table.step === 'callWindow') return automation.noCalls || !hasChoice(view) ? PASS : null;
  if (hand.drawn === null) return null;
  return automation.autoDiscard || legalActions(view).length === 1 ? defaultAction(view) : null;
}
