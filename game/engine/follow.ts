import { InputError } from '../errors';
import type { Rules } from '../rules/options';
import { checkedRules } from '../rules/resolve';
import { NORTH } from '../tiles/tile';
import { cloneHand, cloneTable } from './clone';
import { checkEvent, type GameEvent } from './events';
import { discardFromHand, removeFromHand, dealToHand, drawToHand } from './hand-effects';
import { tilesFromHand } from './melds';
import {
  activeSeats,
  emptyHand,
  emptyTable,
  initialState,
  type Hand,
  type Seat,
  type Table,
} from './state';
import {
  clearedTable,
  showDeal,
  showDeposit,
  showDiscard,
  showDraw,
  showGameOver,
  showIndicator,
  showMeld,
  showNorth,
  showResult,
} from './table-effects';
import { checkedView, viewOf, type SeatView, type View } from './view';
import { markMissedWin } from './winning';

/** A seat's view before the first event of a game, or a spectator's for null. */
export function firstView(rules: Rules, seat: Seat): SeatView;
export function firstView(rules: Rules, seat: Seat | null): View;
export function firstView(rules: Rules, seat: Seat | null): View {
  return viewOf(initialState(checkedRules(rules), null), seat);
}

/** Returns the view after one more event. Applying a seat's events to `firstView` rebuilds its view. */
export function followEvent(view: SeatView, event: GameEvent): SeatView;
export function followEvent(view: View, event: GameEvent): View;
export function followEvent(view: View, event: GameEvent): View {
  checkEvent(event);
  const table = tableAfter(checkedView(view).table, event);
  if (view.seat === null) return { ...view, table };
  const hand = handAfter(view.table, view.hand, event);
  return { seat: view.seat, table, hand, mustAct: (activeSeats(table) & (1 << view.seat)) !== 0 };
}

export function tableAfter(before: Readonly<Table>, event: GameEvent): Table {
  if (event.type === 'nextRound') return clearedTable(before, event.start);
  const table =
    event.type === 'deal'
      ? emptyTable(before.rules, event.start, before.decision)
      : cloneTable(before);

  if (event.type === 'deal') showDeal(table, event.indicator);
  else if (event.type === 'draw') showDraw(table, event.seat, event.replacement);
  else if (event.type === 'discard') showDiscard(table, event.tile, event.drawn, event.riichi);
  else if (event.type === 'deposit') showDeposit(table, event.seat);
  else if (event.type === 'meld') showMeld(table, event.seat, event.meld);
  else if (event.type === 'north') showNorth(table);
  else if (event.type === 'indicator') showIndicator(table, event.tile);
  else if (event.type === 'result') showResult(table, event.result);
  else showGameOver(table);
  return table;
}

function requireVisible<Tiles>(tiles: Tiles | null, seat: Seat): Tiles {
  if (tiles !== null) return tiles;
  throw new InputError(`this event hides the tiles of seat ${seat}, whose view follows it`);
}

export function handAfter(table: Readonly<Table>, before: Readonly<Hand>, event: GameEvent): Hand {
  const { seat } = before;
  if (event.type === 'nextRound') return emptyHand(seat);
  const hand = cloneHand(before);
  const isRon = event.type === 'result' && ['ron', 'tripleRon'].includes(event.result.reason);
  // Some hosts turn a kan's indicator while the discard after it can still be won on.
  if (!isRon && event.type !== 'indicator') markMissedWin(table, hand);

  if (event.type === 'deal') dealToHand(hand, requireVisible(event.hands[seat], seat));
  if (!('seat' in event) || event.seat !== seat) return hand;

  if (event.type === 'draw') drawToHand(hand, requireVisible(event.tile, seat));
  else if (event.type === 'meld') removeFromHand(hand, tilesFromHand(event.meld));
  else if (event.type === 'north') removeFromHand(hand, [NORTH]);
  else if (event.type === 'discard') {
    discardFromHand(hand, event.tile, table.players[seat].riichi !== 'none');
  }
  return hand;
}
