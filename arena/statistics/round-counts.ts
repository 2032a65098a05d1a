// Counts of wins, deal-ins, riichi and calls for one seat.
import type { Seat, Table } from '../../game/engine/state';
import { isClosed } from '../../game/tiles/meld';

/** One seat's counts of wins, deal-ins, riichi and calls, summed over rounds. */
export interface RoundCounts {
  wins: number;
  dealIns: number;
  riichis: number;
  /** Rounds with an open hand. */
  calls: number;
  /** Points gained by wins, including honba and riichi sticks. */
  winPoints: number;
  /** Points paid for deal-ins. */
  dealInPoints: number;
  /** The sum of the turns of the wins. A win before the seat's first discard is on turn 1. */
  winTurns: number;
  riichiWins: number;
  riichiDealIns: number;
  /** The change of score in rounds with a riichi, its deposit included. */
  riichiPoints: number;
  callWins: number;
  callDealIns: number;
  callPoints: number;
}

export function emptyRoundCounts(): RoundCounts {
  return {
    wins: 0,
    dealIns: 0,
    riichis: 0,
    calls: 0,
    winPoints: 0,
    dealInPoints: 0,
    winTurns: 0,
    riichiWins: 0,
    riichiDealIns: 0,
    riichiPoints: 0,
    callWins: 0,
    callDealIns: 0,
    callPoints: 0,
  };
}

export const COUNT_NAMES = Object.keys(emptyRoundCounts()) as (keyof RoundCounts)[];

/** Adds a finished round to `counts`. `scoreBefore` is the seat's score at the deal. */
export function countRound(
  counts: RoundCounts,
  table: Readonly<Table>,
  seat: Seat,
  scoreBefore: number,
): void {
  const { shown, reason, deltas } = table.result!;
  const { river, riichi, melds, score } = table.players[seat];
  // Do not use `winners`: in a log from one seat's view, it omits a hand that cannot be scored.
  const won = Number((reason === 'ron' || reason === 'tsumo') && shown[seat] !== null);
  const dealtIn = Number(reason === 'ron' && table.turn === seat);

  counts.wins += won;
  counts.winPoints += won * deltas[seat];
  counts.winTurns += won * (river.length + 1);
  counts.dealIns += dealtIn;
  counts.dealInPoints -= dealtIn * deltas[seat];
  if (riichi !== 'none') {
    counts.riichis++;
    counts.riichiWins += won;
    counts.riichiDealIns += dealtIn;
    counts.riichiPoints += score - scoreBefore;
  } else if (!isClosed(melds)) {
    counts.calls++;
    counts.callWins += won;
    counts.callDealIns += dealtIn;
    counts.callPoints += score - scoreBefore;
  }
}
