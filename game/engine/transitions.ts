// State transitions: what follows each legal action, up to the next decision.
import { randomKey } from '../random/seed';
import { NORTH, type Tile } from '../tiles/tile';
import { actionInfo, type Action, type ActionInfo, type ActionType } from './actions';
import type { Listener } from './events';
import { discardFromHand, removeFromHand, dealToHand, drawToHand } from './hand-effects';
import { canClaim, possibleClaimants } from './legal-actions';
import { meldFor, tilesFromHand } from './melds';
import { finalOutcome } from './outcome';
import { abortResult, resultAfterDiscard, winResult } from './settlement';
import {
  EMPTY,
  activeSeats,
  bySeat,
  emptyHand,
  lowestSeat,
  nextSeat,
  seatWind,
  turnsAfter,
  type Claim,
  type Hand,
  type RoundResult,
  type Seat,
  type State,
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
import {
  HAND_SIZE,
  dealtIndex,
  indicatorIndex,
  nextDrawIndex,
  replacementIndex,
  shuffledWall,
} from './wall';
import { markMissedWin } from './winning';

/** Plays an action that is known to be legal. */
export function applyLegal(state: State, seat: Seat, action: Action, listener?: Listener): void {
  const info = actionInfo(action);
  if (state.table.step === 'turn') {
    playTurn(state, state.hands[seat], info, listener);
    state.waiting = activeSeats(state.table);
    return;
  }
  if (info.type !== 'pass' && info.type !== 'ready') addClaim(state, { seat, action });
  stopWaitingFor(state, 1 << seat, listener);
}

/**
 * Passes for every seat that has no other legal action. A window opens on every discard, so that
 * it reveals nothing; a host with nobody to hide that from, such as a simulator, calls this.
 */
export function passIdleSeats(state: State, listener?: Listener): void {
  const { table, hands, waiting } = state;
  if (table.step !== 'callWindow') return;
  let idle = waiting;
  for (let seats = waiting & possibleClaimants(table, hands); seats !== 0; seats &= seats - 1) {
    const seat = lowestSeat(seats);
    if (canClaim(table, hands[seat])) idle &= ~(1 << seat);
  }
  stopWaitingFor(state, idle, listener);
}

function stopWaitingFor(state: State, seats: number, listener?: Listener): void {
  state.waiting &= ~seats;
  if (state.waiting !== 0) return;
  const { table } = state;
  if (table.step === 'callWindow') closeWindow(state, listener);
  else if (table.step === 'settlement') leaveSettlement(state, listener);
  else dealFrom(state, shuffledWall(table.rules, (state.key ??= randomKey()), table), listener);
  state.waiting = activeSeats(state.table);
}

// Dealing and drawing

/** Starts the round with a given wall, in place of the seats' `ready`. */
export function dealFrom(state: State, wall: readonly Tile[], listener?: Listener): void {
  const { table, hands } = state;
  state.wall = wall;
  for (const hand of hands) {
    const first = dealtIndex(seatWind(table, hand.seat));
    dealToHand(hand, wall.slice(first, first + HAND_SIZE));
  }
  const indicator = wall[indicatorIndex(table.rules, 0)];
  showDeal(table, indicator);
  const { wind, dealer, honba, sticks, players } = table;
  listener?.({
    type: 'deal',
    start: { wind, dealer, honba, sticks, scores: players.map(({ score }) => score) },
    hands: hands.map(({ tiles }) => tiles.slice()),
    indicator,
  });
  draw(state, dealer, false, listener);
  state.waiting = activeSeats(table);
}

function draw(state: State, seat: Seat, replacement: boolean, listener?: Listener): void {
  const { table, wall } = state;
  const index = replacement
    ? replacementIndex(table.rules, table.replacements)
    : nextDrawIndex(wall, table);
  const tile = wall[index];
  drawToHand(state.hands[seat], tile);
  showDraw(table, seat, replacement);
  listener?.({ type: 'draw', seat, tile, replacement });
}

/** Turns indicators until the first `kans` kans each have theirs. */
function turnIndicators({ table, wall }: State, kans: number, listener?: Listener): void {
  while (table.rules.kanDora && table.doraIndicators.length <= kans) {
    const tile = wall[indicatorIndex(table.rules, table.doraIndicators.length)];
    showIndicator(table, tile);
    listener?.({ type: 'indicator', tile });
  }
}

/** Follows a kan or North that nobody has won on. */
function drawReplacement(state: State, seat: Seat, isOpenKan: boolean, listener?: Listener): void {
  const { kans, rules } = state.table;
  const isDelayed = isOpenKan && rules.openKanDora === 'delayed';
  turnIndicators(state, isDelayed ? kans - 1 : kans, listener);
  draw(state, seat, true, listener);
}

// A seat's own turn

function playTurn(state: State, hand: Hand, info: ActionInfo, listener?: Listener): void {
  switch (info.type) {
    case 'discard':
    case 'riichi':
      return discard(state, hand, info, listener);
    case 'closedKan':
    case 'addedKan':
      return declareKan(state, hand, info, listener);
    case 'north':
      return setNorthAside(state, hand, listener);
    case 'tsumo':
      return endRound(state, winResult(state, [hand.seat]), listener);
    default:
      return endRound(state, abortResult(state, 'nineTerminals', [hand.seat]), listener);
  }
}

function discard(state: State, hand: Hand, info: ActionInfo, listener?: Listener): void {
  const { table } = state;
  const { drawn } = info;
  const tile = info.tiles[0];
  const riichi = info.type === 'riichi';
  if (table.kans > 0) turnIndicators(state, table.kans, listener);
  discardFromHand(hand, tile, table.players[hand.seat].riichi !== 'none');
  showDiscard(table, tile, drawn, riichi);
  listener?.({ type: 'discard', seat: hand.seat, tile, drawn, riichi });
}

function layMeld({ table }: State, hand: Hand, info: ActionInfo, listener?: Listener): void {
  const meld = meldFor(table, hand, info);
  removeFromHand(hand, tilesFromHand(meld));
  showMeld(table, hand.seat, meld);
  listener?.({ type: 'meld', seat: hand.seat, meld });
}

function declareKan(state: State, hand: Hand, info: ActionInfo, listener?: Listener): void {
  layMeld(state, hand, info, listener);
  // A kan that can be robbed has opened a call window instead.
  if (state.table.step === 'turn') drawReplacement(state, hand.seat, false, listener);
}

function setNorthAside({ table }: State, hand: Hand, listener?: Listener): void {
  removeFromHand(hand, [NORTH]);
  showNorth(table);
  listener?.({ type: 'north', seat: hand.seat });
}

// Call windows

const PRIORITY: Partial<Record<ActionType, number>> = { ron: 2, pon: 1, openKan: 1, chi: 0 };

/** Keeps claims by priority and then in turn order, so the order of arrival has no effect. */
function addClaim(state: State, claim: Claim): void {
  const { table } = state;
  const priority = ({ action }: Claim): number => PRIORITY[actionInfo(action).type]!;
  const distance = ({ seat }: Claim): number => turnsAfter(table, table.turn, seat);
  state.claims =
    state.claims.length === 0
      ? [claim]
      : [...state.claims, claim].sort(
          (a, b) => priority(b) - priority(a) || distance(a) - distance(b),
        );
}

function closeWindow(state: State, listener?: Listener): void {
  const { table, hands, claims } = state;
  state.claims = EMPTY;
  if (claims.length > 0 && isRon(claims[0])) return settleRon(state, claims, listener);

  for (let seat = 0; seat < hands.length; seat++) markMissedWin(table, hands[seat]);
  const { source } = table.offer!;
  if (source !== 'discard') {
    return drawReplacement(state, table.turn, source === 'addedKan', listener);
  }

  const { river } = table.players[table.turn];
  if (river[river.length - 1].riichi) {
    showDeposit(table, table.turn);
    listener?.({ type: 'deposit', seat: table.turn });
  }
  if (claims.length > 0) return callDiscard(state, claims[0], listener);
  const result = resultAfterDiscard(state);
  if (result) endRound(state, result, listener);
  else draw(state, nextSeat(table, table.turn), false, listener);
}

function isRon({ action }: Claim): boolean {
  return actionInfo(action).type === 'ron';
}

function settleRon(state: State, claims: readonly Claim[], listener?: Listener): void {
  const { multipleRon } = state.table.rules;
  const seats = claims.filter(isRon).map(({ seat }) => seat);
  const result =
    seats.length === 3 && multipleRon === 'double'
      ? abortResult(state, 'tripleRon', seats)
      : winResult(state, multipleRon === 'nearest' ? [seats[0]] : seats);
  endRound(state, result, listener);
}

function callDiscard(state: State, { seat, action }: Claim, listener?: Listener): void {
  const info = actionInfo(action);
  layMeld(state, state.hands[seat], info, listener);
  if (info.type === 'openKan') drawReplacement(state, seat, true, listener);
}

// The end of a round

function endRound({ table }: State, result: RoundResult, listener?: Listener): void {
  showResult(table, result);
  listener?.({ type: 'result', result });
}

function leaveSettlement(state: State, listener?: Listener): void {
  const start = state.table.result!.next;
  if (start) {
    state.table = clearedTable(state.table, start);
    state.hands = bySeat(state.table.rules, emptyHand);
    state.wall = EMPTY;
    listener?.({ type: 'nextRound', start });
  } else {
    showGameOver(state.table);
    listener?.({ type: 'gameOver', outcome: finalOutcome(state.table) });
  }
}
