// Whether an action is legal, given the public table and one hand. Each rule is stated once, as a
// reason to refuse; legal-actions.ts lists the actions that pass these checks.
import { decompose } from '../hand/decompose';
import { orphanKinds, shantenOf } from '../hand/shanten';
import { waitsOf } from '../hand/useful';
import { isThreePlayer } from '../rules/tile-set';
import { scoreWin } from '../score/score';
import { addKind, copyCounts, countOf, countTiles, removeKind } from '../tiles/counts';
import { completesSet, isClosed, isKan } from '../tiles/meld';
import { NORTH, isFive, kindOf, type Kind, type Tile } from '../tiles/tile';
import { actionInfo, callsOn, isAction, type Action, type ActionInfo } from './actions';
import { ponOf, tilesFromHand } from './melds';
import type { RefusalCode } from './refusals';
import { nextSeat, setsToMake, type Hand, type Offer, type Seat, type Table } from './state';
import { DEPOSIT, isFirstTurn } from './table-effects';
import { furitenOf, isCompletedBy, isTenpai, isWaitingFor, winOf } from './winning';

type RefusalOrNull = RefusalCode | null;

const MAX_KANS = 4;

/** Why a seat that must act may not play this action, or null if it may. */
export function refusalOf(
  table: Readonly<Table>,
  hand: Readonly<Hand>,
  action: unknown,
): RefusalOrNull {
  if (!isAction(action)) return 'notAnAction';
  if (table.step === 'turn') return refuseOnTurn(table, hand, actionInfo(action));
  if (table.step === 'callWindow') return refuseInWindow(table, hand, action);
  return actionInfo(action).type === 'ready' ? null : 'wrongStep';
}

function refuseOnTurn(
  table: Readonly<Table>,
  hand: Readonly<Hand>,
  info: ActionInfo,
): RefusalOrNull {
  return info.type === 'discard'
    ? refuseDiscard(table, hand, info)
    : refuseDeclaration(table, hand, info);
}

function refuseDeclaration(
  table: Readonly<Table>,
  hand: Readonly<Hand>,
  info: ActionInfo,
): RefusalOrNull {
  if (hand.drawn === null) return 'justCalled';
  switch (info.type) {
    case 'riichi':
      return refuseAnyRiichi(table, hand) ?? refuseRiichiTile(table, hand, info);
    case 'closedKan':
      return refuseAnyKan(table) ?? refuseClosedKan(table, hand, info.tiles[0]);
    case 'addedKan':
      return refuseAnyKan(table) ?? refuseAddedKan(table, hand, info.tiles[0]);
    case 'north':
      return refuseNorth(table, hand);
    case 'tsumo':
      return isWaitingFor(hand, hand.drawn) ? refuseWithoutYaku(table, hand) : 'notComplete';
    case 'nineTerminals':
      return refuseNineTerminals(table, hand);
    default:
      return 'wrongStep';
  }
}

function refuseInWindow(
  table: Readonly<Table>,
  hand: Readonly<Hand>,
  action: Action,
): RefusalOrNull {
  switch (actionInfo(action).type) {
    case 'pass':
      return null;
    case 'ron':
      return refuseRon(table, hand, table.offer!);
    case 'chi':
    case 'pon':
    case 'openKan':
      if (!callsOn(kindOf(table.offer!.tile)).includes(action)) return 'doesNotFit';
      return refuseAnyCall(table, hand) ?? refuseCall(table, hand, actionInfo(action));
    default:
      return 'wrongStep';
  }
}

export function isInRiichi(table: Readonly<Table>, hand: Readonly<Hand>): boolean {
  return table.players[hand.seat].riichi !== 'none';
}

function copiesHeld(hand: Readonly<Hand>, tile: Tile): number {
  const ofKind = countOf(hand.counts, kindOf(tile));
  return ofKind > 0 && isFive(kindOf(tile)) ? copiesAmong(hand.tiles, tile) : ofKind;
}

function copiesAmong(tiles: readonly Tile[], tile: Tile): number {
  let copies = 0;
  for (let index = 0; index < tiles.length; index++) copies += Number(tiles[index] === tile);
  return copies;
}

// Discards and riichi

function refuseDiscard(
  table: Readonly<Table>,
  hand: Readonly<Hand>,
  info: ActionInfo,
): RefusalOrNull {
  const tile = info.tiles[0];
  if (info.drawn) return tile === hand.drawn ? null : 'notDrawn';
  const copies = copiesHeld(hand, tile);
  if (copies === 0) return 'notHeld';
  if (copies === 1 && tile === hand.drawn) return 'onlyDrawn';
  if (mayDiscardAny(table, hand)) return null;
  if (isInRiichi(table, hand)) return 'inRiichi';
  return isSwapCall(table, hand, tile) ? 'swapCall' : null;
}

/** Whether every tile that the seat holds may be discarded, as on most turns. */
export function mayDiscardAny(table: Readonly<Table>, hand: Readonly<Hand>): boolean {
  return hand.drawn !== null && !isInRiichi(table, hand);
}

function isSwapCall(
  { rules, players }: Readonly<Table>,
  hand: Readonly<Hand>,
  tile: Tile,
): boolean {
  const { melds } = players[hand.seat];
  const own = tilesFromHand(melds[melds.length - 1]);
  return !rules.swapCalling && completesSet(kindOf(own[0]), kindOf(own[1]), kindOf(tile));
}

export function canAffordRiichi({ rules, players }: Readonly<Table>, seat: Seat): boolean {
  return !rules.riichiNeedsPoints || players[seat].score >= DEPOSIT;
}

export function refuseAnyRiichi(table: Readonly<Table>, hand: Readonly<Hand>): RefusalOrNull {
  const { rules } = table;
  const player = table.players[hand.seat];
  if (isInRiichi(table, hand)) return 'inRiichi';
  if (!isClosed(player.melds)) return 'openHand';
  if (!canAffordRiichi(table, hand.seat)) return 'noDeposit';
  if (rules.riichiNeedsDraw && table.tilesLeft < rules.seats) return 'tooLateForRiichi';
  if (table.tilesLeft === 0 && !rules.riichiOnLastTile) return 'tooLateForRiichi';
  return shantenOf(hand.counts, setsToMake(table, hand.seat)) > 0 ? 'notTenpai' : null;
}

function refuseRiichiTile(
  table: Readonly<Table>,
  hand: Readonly<Hand>,
  info: ActionInfo,
): RefusalOrNull {
  const refusal = refuseDiscard(table, hand, info);
  if (refusal) return refusal;
  const rest = copyCounts(hand.counts);
  removeKind(rest, kindOf(info.tiles[0]));
  const waits = waitsOf(rest, setsToMake(table, hand.seat));
  return isTenpai(table, { seat: hand.seat, counts: rest, waits }) ? null : 'notTenpai';
}

// Kans, North and nine terminals

function refuseAnyKan(table: Readonly<Table>): RefusalOrNull {
  if (table.tilesLeft === 0) return 'wallEmpty';
  return table.kans === MAX_KANS ? 'fourKans' : null;
}

function refuseClosedKan(table: Readonly<Table>, hand: Readonly<Hand>, kind: Kind): RefusalOrNull {
  if (countOf(hand.counts, kind) < 4) return 'notHeld';
  if (!isInRiichi(table, hand)) return null;
  if (kindOf(hand.drawn!) !== kind) return 'inRiichi';

  const rest = countTiles(hand.tiles.filter((tile) => kindOf(tile) !== kind));
  const waits = waitsOf(rest, setsToMake(table, hand.seat) - 1);
  if (waits.join() !== hand.waits.join()) return 'kanChangesHand';
  if (table.rules.riichiKanKeeps === 'waits') return null;
  return waits.every((wait) => isAlwaysTriplet(table, hand, kind, wait)) ? null : 'kanChangesHand';
}

/** Whether every decomposition of the hand, won on `wait` instead of its draw, has a triplet of `kind`. */
function isAlwaysTriplet(
  table: Readonly<Table>,
  hand: Readonly<Hand>,
  kind: Kind,
  wait: Kind,
): boolean {
  const won = copyCounts(hand.counts);
  removeKind(won, kind);
  addKind(won, wait);
  return decompose(won, table.players[hand.seat].melds).every(({ sets }) =>
    sets.some((set) => set.type === 'triplet' && set.kind === kind),
  );
}

function refuseAddedKan(table: Readonly<Table>, hand: Readonly<Hand>, kind: Kind): RefusalOrNull {
  if (countOf(hand.counts, kind) === 0) return 'notHeld';
  return ponOf(table, hand, kind) ? null : 'noPon';
}

function refuseNorth(table: Readonly<Table>, hand: Readonly<Hand>): RefusalOrNull {
  if (!isThreePlayer(table.rules)) return 'notInRules';
  if (countOf(hand.counts, NORTH) === 0) return 'notHeld';
  if (table.tilesLeft === 0) return 'wallEmpty';
  return isInRiichi(table, hand) && hand.drawn !== NORTH ? 'inRiichi' : null;
}

function refuseNineTerminals(table: Readonly<Table>, hand: Readonly<Hand>): RefusalOrNull {
  if (!table.rules.nineTerminalsDraw) return 'notInRules';
  if (!isFirstTurn(table, hand.seat)) return 'notFirstTurn';
  return orphanKinds(hand.counts) >= 9 ? null : 'tooFewTerminals';
}

// Wins

const FURITEN_REFUSALS = {
  discard: 'furitenDiscard',
  missed: 'furitenMissed',
  riichi: 'furitenRiichi',
} as const;

function refuseWithoutYaku(table: Readonly<Table>, hand: Readonly<Hand>): RefusalOrNull {
  const { rules } = table;
  const win = winOf(table, hand);
  if (scoreWin(win, rules)) return null;
  return rules.minHan > 1 && scoreWin(win, { ...rules, minHan: 1 }) ? 'tooFewHan' : 'noYaku';
}

export function refuseRon(
  table: Readonly<Table>,
  hand: Readonly<Hand>,
  offer: Offer,
): RefusalOrNull {
  if (!isCompletedBy(hand, offer)) return 'notComplete';
  const furiten = furitenOf(table, hand);
  return furiten ? FURITEN_REFUSALS[furiten] : refuseWithoutYaku(table, hand);
}

// Calls

/** Four kans among several players abort the round once the next discard has passed. */
export function isFourKanAbort({ kans, rules, players }: Readonly<Table>): boolean {
  if (kans < MAX_KANS || !rules.fourKansDraw) return false;
  return !players.some(({ melds }) => melds.filter(isKan).length === MAX_KANS);
}

export function refuseAnyCall(table: Readonly<Table>, hand: Readonly<Hand>): RefusalOrNull {
  if (table.offer!.source !== 'discard') return 'notADiscard';
  if (isInRiichi(table, hand)) return 'inRiichi';
  if (table.tilesLeft === 0) return 'wallEmpty';
  return table.kans > 0 && isFourKanAbort(table) ? 'fourKans' : null;
}

/** `call` must be one of `callsOn` the discarded kind. */
function refuseCall(table: Readonly<Table>, hand: Readonly<Hand>, call: ActionInfo): RefusalOrNull {
  const first = call.tiles[0];
  if (call.type === 'openKan') {
    return countOf(hand.counts, first) < 3 ? 'notHeld' : refuseAnyKan(table);
  }
  if (call.type === 'chi') {
    if (isThreePlayer(table.rules)) return 'notInRules';
    if (hand.seat !== nextSeat(table, table.turn)) return 'notFromLeft';
  }
  const second = call.tiles[1];
  if (copiesHeld(hand, first) < (first === second ? 2 : 1)) return 'notHeld';
  if (copiesHeld(hand, second) === 0) return 'notHeld';
  return table.rules.swapCalling || leavesDiscard(hand, first, second) ? null : 'noDiscardLeft';
}

function leavesDiscard({ tiles }: Readonly<Hand>, first: Tile, second: Tile): boolean {
  const low = kindOf(first);
  const high = kindOf(second);
  // The two tiles of a chi leave the hand too, and kuikae never forbids their kinds.
  let needed = low === high ? 1 : 3;
  for (let index = 0; index < tiles.length && needed > 0; index++) {
    if (!completesSet(low, high, kindOf(tiles[index]))) needed--;
  }
  return needed === 0;
}
