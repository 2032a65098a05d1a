// Who pays whom at the end of a round. Each function returns score changes by seat.
import type { Rules } from '../rules/options';
import { LIMIT_BASE, paymentFor, type Payment } from '../score/points';
import type { Score } from '../score/score';
import { bySeat, type Liability, type Seat, type Table } from './state';
import { DEPOSIT } from './table-effects';

/** The total noten penalty is this times the number of opponents: 3,000 with four players. */
const NOTEN = 1000;

export function noChanges({ rules }: Readonly<Table>): number[] {
  return bySeat(rules, () => 0);
}

function transfer(deltas: number[], from: Seat, to: Seat, points: number): void {
  deltas[from] -= points;
  deltas[to] += points;
}

/** `from` is the discarder or, for a tsumo, the winner. */
function payWin(
  table: Readonly<Table>,
  deltas: number[],
  winner: Seat,
  from: Seat,
  payment: Payment,
): void {
  if (from !== winner) return transfer(deltas, from, winner, payment.fromDiscarder);
  for (let seat = 0; seat < deltas.length; seat++) {
    const share = seat === table.dealer ? payment.fromDealer : payment.fromEachNonDealer;
    if (seat !== winner) transfer(deltas, seat, winner, share);
  }
}

/** The honba come from one payer or, if that is the winner, from every opponent. */
function payPot(rules: Rules, pot: Pot, deltas: number[], winner: Seat, payer: Seat): void {
  deltas[winner] += pot.sticks * DEPOSIT;
  const share = pot.honba * rules.honbaPerOpponent;
  for (let seat = 0; seat < deltas.length; seat++) {
    if (seat !== winner) transfer(deltas, payer === winner ? seat : payer, winner, share);
  }
}

/** The liabilities that count for this win. Where one covers the whole hand, it is the first. */
export function liabilitiesIn(table: Readonly<Table>, winner: Seat): readonly Liability[] {
  const { liabilities } = table.players[winner];
  return table.rules.pao === 'whole' ? liabilities.slice(0, 1) : liabilities;
}

/** The honba and riichi sticks that one winner collects. A sole winner takes the table's. */
export type Pot = Readonly<Pick<Table, 'honba' | 'sticks'>>;

/** `winners` are in turn order from the discarder. */
export function potFor(table: Readonly<Table>, winners: readonly Seat[], seat: Seat): Pot {
  const { rules, players, honba, sticks } = table;
  const getsOwnBack = (other: Seat): boolean =>
    rules.multipleRonSticks === 'own' && players[other].riichi !== 'none';
  if (seat !== winners[0]) {
    const ownHonba = rules.multipleRonHonba === 'each' ? honba : 0;
    return { honba: ownHonba, sticks: Number(getsOwnBack(seat)) };
  }
  return { honba, sticks: sticks - winners.slice(1).filter(getsOwnBack).length };
}

export function winDeltas(table: Readonly<Table>, winner: Seat, score: Score, pot: Pot): number[] {
  const { rules, turn: discarder } = table;
  const tsumo = winner === discarder;
  const isDealer = winner === table.dealer;
  const deltas = noChanges(table);
  const liabilities = liabilitiesIn(table, winner);

  let { payment, yakuman } = score;
  for (const { seat: liable, yaku } of liabilities) {
    // Where yakuman do not add up, an earlier liability may have covered the whole hand.
    const own = Math.min(yakuman, score.yaku.find(({ id }) => id === yaku)?.yakuman ?? 0);
    const covered = rules.pao === 'whole' ? yakuman : own;
    const { total } = paymentFor(covered * LIMIT_BASE.yakuman, isDealer, tsumo, rules);
    transfer(deltas, liable, winner, tsumo ? total : total / 2);
    if (!tsumo) transfer(deltas, discarder, winner, total / 2);
    yakuman -= covered;
    payment = paymentFor(yakuman * LIMIT_BASE.yakuman, isDealer, tsumo, rules);
  }
  payWin(table, deltas, winner, discarder, payment);
  payPot(rules, pot, deltas, winner, liabilities[0]?.seat ?? discarder);
  return deltas;
}

/** Score changes for a single win of `base` points without pao. For a tsumo, `from` is the winner. */
export function plainWinDeltas(
  table: Readonly<Table>,
  winner: Seat,
  from: Seat,
  base: number,
): number[] {
  const deltas = noChanges(table);
  const payment = paymentFor(base, winner === table.dealer, winner === from, table.rules);
  payWin(table, deltas, winner, from, payment);
  payPot(table.rules, table, deltas, winner, from);
  return deltas;
}

export function notenDeltas(table: Readonly<Table>, tenpai: readonly boolean[]): number[] {
  const ready = tenpai.filter(Boolean).length;
  if (ready === 0 || ready === tenpai.length) return noChanges(table);
  const total = NOTEN * (tenpai.length - 1);
  return bySeat(table.rules, (seat) =>
    tenpai[seat] ? total / ready : -total / (tenpai.length - ready),
  );
}

/** Paid like a mangan tsumo, without honba. */
export function nagashiDeltas(table: Readonly<Table>, seats: readonly Seat[]): number[] {
  const deltas = noChanges(table);
  for (const seat of seats) {
    const payment = paymentFor(LIMIT_BASE.mangan, seat === table.dealer, true, table.rules);
    payWin(table, deltas, seat, seat, payment);
  }
  return deltas;
}
