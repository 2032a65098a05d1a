// The effect of each event on the public table. Both the engine and `followEvent` call these
// functions, which is why the two always agree.
import type { YakuId } from '../score/yaku';
import { addKind } from '../tiles/counts';
import { isKan, meldKind } from '../tiles/meld';
import { NORTH, isDragon, isWind, kindOf, type Tile } from '../tiles/tile';
import { meldsWith, tilesFromHand } from './melds';
import {
  emptyTable,
  isWin,
  type Offer,
  type Player,
  type RoundResult,
  type RoundStart,
  type Seat,
  type Step,
  type Table,
  type TableMeld,
} from './state';
import { drawsInRound } from './wall';

export const DEPOSIT = 1000;

function awaitStep(table: Table, step: Step, offer: Offer | null): void {
  table.step = step;
  table.offer = offer;
  table.decision++;
}

function beginTurn(table: Table, seat: Seat, how: Table['turnBegan']): void {
  table.turn = seat;
  table.turnBegan = how;
  awaitStep(table, 'turn', null);
  // A kan or North interrupts only here, at its replacement draw: robbing it keeps ippatsu.
  if (how !== 'draw') interrupt(table);
}

function interrupt(table: Table): void {
  table.interrupted = true;
  for (const player of table.players) player.ippatsu = false;
}

/** Whether this is a seat's first turn, with no call before it. */
export function isFirstTurn(table: Readonly<Table>, seat: Seat): boolean {
  return !table.interrupted && table.players[seat].river.length === 0;
}

export function showIndicator(table: Table, tile: Tile): void {
  table.doraIndicators = [...table.doraIndicators, tile];
  addKind(table.faceUp, kindOf(tile));
}

export function showDeal(table: Table, indicator: Tile): void {
  table.tilesLeft = drawsInRound(table.rules);
  showIndicator(table, indicator);
}

export function showDraw(table: Table, seat: Seat, replacement: boolean): void {
  table.tilesLeft--;
  if (replacement) table.replacements++;
  beginTurn(table, seat, replacement ? 'replacement' : 'draw');
}

export function showDiscard(table: Table, tile: Tile, drawn: boolean, riichi: boolean): void {
  const player = table.players[table.turn];
  if (riichi) player.riichi = isFirstTurn(table, table.turn) ? 'double' : 'single';
  player.ippatsu = riichi;
  player.river.push({ tile, drawn, riichi, called: false, order: table.discards++ });
  addKind(table.faceUp, kindOf(tile));
  awaitStep(table, 'callWindow', { tile, source: 'discard' });
}

export function showDeposit(table: Table, seat: Seat): void {
  table.players[seat].score -= DEPOSIT;
  table.sticks++;
}

export function showMeld(table: Table, seat: Seat, meld: TableMeld): void {
  const player = table.players[seat];
  for (const tile of tilesFromHand(meld)) addKind(table.faceUp, kindOf(tile));
  if (isKan(meld)) table.kans++;

  player.melds = meldsWith(player.melds, meld);
  if (meld.type === 'addedKan') {
    awaitStep(table, 'callWindow', { tile: meld.added!, source: 'addedKan' });
  } else if (meld.type !== 'closedKan') showCall(table, seat, meld);
  else if (table.rules.kokushiRobsClosedKan) {
    awaitStep(table, 'callWindow', { tile: meld.tiles[0], source: 'closedKan' });
  }
}

function showCall(table: Table, seat: Seat, meld: TableMeld): void {
  const { river } = table.players[table.turn];
  // A spread would give V8 a second hidden class of discard, and slow down every reader of rivers.
  const { tile, drawn, riichi, order } = river[river.length - 1];
  river[river.length - 1] = { tile, drawn, riichi, called: true, order };

  const player = table.players[seat];
  for (const yaku of yakumanDecidedBy(table, player, meld)) {
    player.liabilities = [...player.liabilities, { seat: table.turn, yaku }];
  }
  // The turn after an open kan begins with its replacement draw.
  if (!isKan(meld)) beginTurn(table, seat, 'call');
}

export function yakumanDecidedBy({ rules }: Table, { melds }: Player, call: TableMeld): YakuId[] {
  const decided: YakuId[] = [];
  if (rules.pao === 'none' || melds.length < 3) return decided;
  const kinds = melds.map(meldKind);
  if (isDragon(meldKind(call)) && kinds.filter(isDragon).length === 3) decided.push('daisangen');
  if (kinds.filter(isWind).length === 4) decided.push('daisuushii');
  if (rules.suukantsuPao && melds.filter(isKan).length === 4) decided.push('suukantsu');
  return decided;
}

export function showNorth(table: Table): void {
  table.players[table.turn].norths++;
  addKind(table.faceUp, NORTH);
  awaitStep(table, 'callWindow', { tile: NORTH, source: 'north' });
}

export function showResult(table: Table, result: RoundResult): void {
  table.result = result;
  table.players.forEach((player, seat) => (player.score = result.scores[seat]));
  if (isWin(result.reason)) table.sticks = 0;
  awaitStep(table, 'settlement', null);
}

export function clearedTable(table: Readonly<Table>, start: RoundStart): Table {
  return emptyTable(table.rules, start, table.decision + 1);
}

export function showGameOver(table: Table): void {
  awaitStep(table, 'over', null);
}
