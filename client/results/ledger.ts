// Itemises a round's score changes for the payments table.
import { potFor, winDeltas } from '../../game/engine/payments';
import type { Table } from '../../game/engine/state';
import { DEPOSIT } from '../../game/engine/table-effects';

interface LedgerLine {
  readonly name: 'deposit' | 'hand' | 'honba' | 'sticks' | 'tenpai' | 'nagashi' | 'win';
  /** By seat. */
  readonly changes: readonly number[];
}

interface Ledger {
  /** The scores at the deal. Adding all lines gives the scores after the round. */
  readonly before: readonly number[];
  readonly lines: readonly LedgerLine[];
}

/** The riichi deposits, by seat. A riichi whose declaration tile deals in costs no deposit. */
function deposits({ players, discards, result, turn }: Readonly<Table>): number[] {
  const isRon = result!.reason === 'ron' || result!.reason === 'tripleRon';
  return players.map(({ river }, seat) => {
    const declared = river.find(({ riichi }) => riichi);
    // If a kan or a North is robbed, the last discard may be another seat's riichi.
    const wasWonOn = isRon && seat === turn && declared?.order === discards - 1;
    return declared && !wasWonOn ? -DEPOSIT : 0;
  });
}

function paymentLines(table: Readonly<Table>): LedgerLine[] {
  const { reason, winners, shown, deltas } = table.result!;
  if (reason !== 'ron' && reason !== 'tsumo') {
    return [{ name: reason === 'nagashi' ? 'nagashi' : 'tenpai', changes: deltas }];
  }
  // A single-seat log may omit a winner's hand, and then the payment cannot be itemised.
  if (winners.length < shown.filter(Boolean).length) return [{ name: 'win', changes: deltas }];
  const seats = winners.map(({ seat }) => seat);
  const paid = (withHonba: boolean): number[] =>
    winners
      .map(({ seat, score }) => {
        const honba = withHonba ? potFor(table, seats, seat).honba : 0;
        return winDeltas(table, seat, score, { honba, sticks: 0 });
      })
      .reduce((sum, changes) => sum.map((change, seat) => change + changes[seat]));
  const [hand, withHonba] = [paid(false), paid(true)];
  return [
    { name: 'hand', changes: hand },
    { name: 'honba', changes: withHonba.map((change, seat) => change - hand[seat]) },
    { name: 'sticks', changes: deltas.map((change, seat) => change - withHonba[seat]) },
  ];
}

/** Itemises the result of a finished round. Lines with no changes are omitted. */
export function ledgerOf(table: Readonly<Table>): Ledger {
  const { scores, deltas } = table.result!;
  const staked = deposits(table);
  const lines: LedgerLine[] = [{ name: 'deposit', changes: staked }, ...paymentLines(table)];
  return {
    before: scores.map((score, seat) => score - deltas[seat] - staked[seat]),
    lines: lines.filter(({ changes }) => changes.some((change) => change !== 0)),
  };
}
