// Whether a seat can win now, judged from the table and its own hand.
import { thirteenOrphansShanten } from '../hand/shanten';
import type { Win } from '../score/win';
import { countOf, countTiles } from '../tiles/counts';
import { COPIES, kindOf, type Kind, type Tile } from '../tiles/tile';
import {
  EMPTY,
  seatWind,
  type Hand,
  type Offer,
  type Player,
  type Seat,
  type Table,
} from './state';
import { isFirstTurn } from './table-effects';

/** Why a seat is furiten: a wait is in its river, or it has passed a win since its last discard or riichi. */
export type Furiten = 'discard' | 'missed' | 'riichi';

export function furitenOf(table: Readonly<Table>, hand: Readonly<Hand>): Furiten | null {
  const { river, riichi } = table.players[hand.seat];
  if (river.some(({ tile }) => isWaitingFor(hand, tile))) return 'discard';
  if (!hand.missedWin) return null;
  return riichi === 'none' ? 'missed' : 'riichi';
}

/** Whether a hand with these counts and waits is tenpai, for riichi and when the wall runs out. */
export function isTenpai(
  { rules, players }: Readonly<Table>,
  { seat, counts, waits }: Readonly<Pick<Hand, 'seat' | 'counts' | 'waits'>>,
): boolean {
  if (rules.fifthCopyTenpai) return waits.length > 0;
  const melded = countTiles(players[seat].melds.flatMap(({ tiles }) => tiles));
  return waits.some((kind) => countOf(counts, kind) + countOf(melded, kind) < COPIES);
}

export function isWaitingFor(hand: Readonly<Hand>, tile: Tile): boolean {
  // A loop, because V8 leaves its compiled code to call `includes`.
  for (let index = 0; index < hand.waits.length; index++) {
    if (hand.waits[index] === kindOf(tile)) return true;
  }
  return false;
}

/** Whether the offered tile completes the hand. Only thirteen orphans can rob a closed kan. */
export function isCompletedBy(hand: Readonly<Hand>, offer: Offer): boolean {
  if (!isWaitingFor(hand, offer.tile)) return false;
  return offer.source !== 'closedKan' || thirteenOrphansShanten(hand.counts) === 0;
}

/** Call when nobody has won on the offer: those who could have are now furiten. */
export function markMissedWin(table: Readonly<Table>, hand: Hand): void {
  if (hand.waits.length === 0 || !table.offer || hand.seat === table.turn) return;
  if (isCompletedBy(hand, table.offer)) hand.missedWin = true;
}

/** The kinds that others have discarded, without a ron, since a player's riichi or last discard. */
export function passedKinds(table: Readonly<Table>, player: Readonly<Player>): Kind[] {
  const own = player.river;
  const last = player.riichi === 'none' ? own[own.length - 1] : own.find(({ riichi }) => riichi);
  const since = last?.order ?? -1;
  const isLastOpen = table.offer?.source === 'discard' || table.result?.reason === 'ron';
  const passed = table.discards - Number(isLastOpen);
  const kinds: Kind[] = [];
  for (const { river } of table.players) {
    if (river === own) continue;
    for (let index = river.length - 1; index >= 0 && river[index].order > since; index--) {
      if (river[index].order < passed) kinds.push(kindOf(river[index].tile));
    }
  }
  return kinds;
}

function occasionOf(table: Readonly<Table>, seat: Seat): Win['occasion'] {
  const { offer } = table;
  if (offer && offer.source !== 'discard') return offer.source === 'north' ? 'none' : 'robbedKan';
  if (!offer && table.turnBegan === 'replacement') return 'replacement';
  if (isFirstTurn(table, seat) && (!offer || table.rules.renhou !== 'none')) return 'first';
  return table.tilesLeft === 0 ? 'last' : 'none';
}

/** The hand as it would be scored on the offered tile or, with no offer, on its drawn tile. */
export function winOf(
  table: Readonly<Table>,
  hand: Readonly<Hand>,
  uraIndicators: readonly Tile[] = EMPTY,
): Win {
  const player = table.players[hand.seat];
  return {
    tiles: table.offer ? [...hand.tiles, table.offer.tile] : hand.tiles.slice(),
    melds: player.melds,
    tsumo: table.offer === null,
    roundWind: table.wind,
    seatWind: seatWind(table, hand.seat),
    riichi: player.riichi,
    ippatsu: player.ippatsu,
    occasion: occasionOf(table, hand.seat),
    doraIndicators: table.doraIndicators,
    uraIndicators,
    norths: player.norths,
  };
}
