// How many draws a seat has left, if nobody calls.
import { turnsAfter, type Seat, type Table } from '../../game/engine/state';

/** For the seat that discards now. */
export function drawsAfterDiscard({ tilesLeft, rules }: Readonly<Table>): number {
  return Math.floor(tilesLeft / rules.seats);
}

/** How many others draw between the turn that is being played and the seat's next. */
export function drawsAhead(table: Readonly<Table>, seat: Seat): number {
  return (turnsAfter(table, table.turn, seat) || table.rules.seats) - 1;
}

/** For a seat that lets `ahead` others draw first. */
export function drawsBehind({ tilesLeft, rules }: Readonly<Table>, ahead: number): number {
  return Math.ceil((tilesLeft - ahead) / rules.seats);
}
