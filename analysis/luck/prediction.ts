// Converts the seat network's outputs into each seat's expected final rank.
import type { Seat } from '../../game/engine/state';
import { sigmoid } from '../models/network';
import { expOfLogit, zeroRanks, type DrawRanks, type EndingRanks, type Ranks } from './endings';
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
    dealIn: expOfLogit(outputs[OUTPUT.pays]),
    noWinner: expOfLogit(outputs[OUTPUT.stalls]),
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

/**
 * The expected ranks as a function of one seat's prediction, with the other seats' held fixed.
 * Most draws change only the drawer's prediction, so the others' terms are summed once.
 */
export class RankExpectation {
  /** The other seats' wins: those that `seat` does not deal into, and those that it does. */
  private readonly otherWins: WeightedSum;
  private readonly dealIns: WeightedSum;
  private readonly draws: DrawRanks;
  private readonly noWinner: number = 1;

  constructor(
    private readonly predictions: readonly SeatPrediction[],
    private readonly seat: Seat,
    endings: EndingRanks,
  ) {
    const seats = predictions.length;
    this.otherWins = { total: 0, sums: zeroRanks(seats) };
    this.dealIns = { total: 0, sums: zeroRanks(seats) };
    this.draws = endings.exhaustiveDraw(seat, predictions);
    for (let other = 0; other < seats; other++) {
      if (other === seat) continue;
      const prediction = predictions[other];
      this.noWinner *= prediction.noWinner;
      for (let from = 0; from < seats; from++) {
        if (from === seat) addWin(this.dealIns, prediction, from, prediction.ron);
        else addWin(this.otherWins, prediction, from, this.winWeight(prediction, other, from));
      }
    }
  }

  ranksWith(own: SeatPrediction): Ranks {
    const { seat, otherWins, dealIns } = this;
    const { noten, tenpai } = this.draws;
    const seats = noten.length;
    const noWinner = this.noWinner * own.noWinner;
    const total = otherWins.total + own.dealIn * dealIns.total + noWinner;
    const all = { total, sums: zeroRanks(seats) };
    for (let from = 0; from < seats; from++) {
      addWin(all, own, from, this.winWeight(own, seat, from));
    }
    const { sums } = all;
    for (let ranked = 0; ranked < seats; ranked++) {
      const drawn = noten[ranked] + own.tenpai * (tenpai[ranked] - noten[ranked]);
      const others = otherWins.sums[ranked] + own.dealIn * dealIns.sums[ranked];
      sums[ranked] = (sums[ranked] + others + noWinner * drawn) / all.total;
    }
    return sums;
  }

  private winWeight({ tsumo, ron }: SeatPrediction, winner: Seat, from: Seat): number {
    return from === winner ? tsumo : ron * this.predictions[from].dealIn;
  }
}
