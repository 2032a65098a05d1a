// Converts the seat network's outputs into each seat's expected final rank.
import type { Seat } from '../../game/engine/state';
import { sigmoid } from '../models/network';
import { expOfLogit, zeroRanks, type EndingRanks, type Ranks } from './endings';
import { OUTPUT } from './model';

/** The seat network's prediction for one seat. model.ts defines how the four weights combine. */
export interface SeatPrediction {
  readonly tsumo: number;
  readonly ron: number;
  readonly dealIn: number;
  readonly noWinner: number;
  /** The probability of being tenpai at an exhaustive draw. */
  readonly tenpai: number;
  /** The ranks after this seat's win, indexed by payer and ranked seat. */
  readonly winRanks: readonly number[];
}

export function toPrediction(
  outputs: Float64Array,
  endings: EndingRanks,
  seat: Seat,
): SeatPrediction {
  return {
    tsumo: expOfLogit(outputs[OUTPUT.tsumo]),
    ron: expOfLogit(outputs[OUTPUT.ron]),
    dealIn: expOfLogit(outputs[OUTPUT.dealIn]),
    noWinner: expOfLogit(outputs[OUTPUT.noWinner]),
    tenpai: sigmoid(outputs[OUTPUT.tenpai]),
    winRanks: endings.futureWin(seat, outputs, OUTPUT.sizes),
  };
}

/** Over some endings: the sum of their weights, and by seat the sum of weight * rank. */
interface WeightedSum {
  total: number;
  readonly sums: number[];
}

function addWin(to: WeightedSum, { winRanks }: SeatPrediction, from: Seat, weight: number): void {
  const { sums } = to;
  to.total += weight;
  for (let seat = 0; seat < sums.length; seat++) {
    sums[seat] += weight * winRanks[from * sums.length + seat];
  }
}

/** The expected ranks as a function of one seat's prediction, with the other seats' held fixed. */
export type RankExpectation = (own: SeatPrediction) => Ranks;

/** Most draws change only the drawer's prediction, so the other seats' terms are summed once. */
export function expectationFor(
  seat: Seat,
  predictions: readonly SeatPrediction[],
  endings: EndingRanks,
): RankExpectation {
  const seats = predictions.length;
  const { noten, tenpai } = endings.exhaustiveDraw(seat, predictions);
  // The other seats' wins: those that `seat` does not deal into, and those that it does.
  const otherWins = { total: 0, sums: zeroRanks(seats) };
  const dealIns = { total: 0, sums: zeroRanks(seats) };
  let noOtherWinner = 1;
  for (let other = 0; other < seats; other++) {
    if (other === seat) continue;
    const theirs = predictions[other];
    noOtherWinner *= theirs.noWinner;
    for (let from = 0; from < seats; from++) {
      if (from === seat) addWin(dealIns, theirs, from, theirs.ron);
      else if (from === other) addWin(otherWins, theirs, from, theirs.tsumo);
      else addWin(otherWins, theirs, from, theirs.ron * predictions[from].dealIn);
    }
  }

  return (own) => {
    const noWinner = noOtherWinner * own.noWinner;
    const sums = zeroRanks(seats);
    const all = { total: otherWins.total + own.dealIn * dealIns.total + noWinner, sums };
    for (let from = 0; from < seats; from++) {
      addWin(all, own, from, from === seat ? own.tsumo : own.ron * predictions[from].dealIn);
    }
    for (let ranked = 0; ranked < seats; ranked++) {
      const drawn = noten[ranked] + own.tenpai * (tenpai[ranked] - noten[ranked]);
      const others = otherWins.sums[ranked] + own.dealIn * dealIns.sums[ranked];
      sums[ranked] = (sums[ranked] + others + noWinner * drawn) / all.total;
    }
    return sums;
  };
}
