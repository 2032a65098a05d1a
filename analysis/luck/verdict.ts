// From the seat network's outputs to each seat's expected final rank.
import type { Seat } from '../../game/engine/state';
import { sigmoid } from '../network';
import { SIZES, addScaled, noRanks, type Endings, type Ranks } from './endings';
import { OUTPUT } from './model';

/** What the seat network says of one seat. model.ts tells how the weights combine. */
export interface Verdict {
  readonly tsumo: number;
  readonly ron: number;
  readonly pays: number;
  readonly stalls: number;
  readonly tenpai: number;
  /** By payer and then seat, the ranks after its win. */
  readonly wins: readonly number[];
}

/** Keeps a table that is unlike any in the fit from overflowing a weight. */
const weightOf = (logit: number): number => Math.exp(Math.max(-30, Math.min(30, logit)));

const sizes = new Float64Array(SIZES.length);
const NO_WINS = new Array<number>(16).fill(NaN);

export function verdictOf(
  outputs: Float64Array,
  { futureWins, table }: Endings,
  seat: Seat,
): Verdict {
  const { seats } = table.rules;
  let total = 0;
  for (let size = 0; size < sizes.length; size++) {
    total += sizes[size] = weightOf(outputs[OUTPUT.sizes + size]);
  }
  const wins = NO_WINS.slice();
  const cells = seats * seats;
  const scale = 1 / total;
  for (let cell = 0, at = seat * cells * sizes.length; cell < cells; cell++) {
    let sum = 0;
    for (let size = 0; size < sizes.length; size++) sum += sizes[size] * futureWins[at++];
    wins[cell] = sum * scale;
  }
  return {
    tsumo: weightOf(outputs[OUTPUT.tsumo]),
    ron: weightOf(outputs[OUTPUT.ron]),
    pays: weightOf(outputs[OUTPUT.pays]),
    stalls: weightOf(outputs[OUTPUT.stalls]),
    tenpai: sigmoid(outputs[OUTPUT.tenpai]),
    wins,
  };
}

const patterns = new Float64Array(16);

/** The sums behind the expected ranks: of the endings' weights, and of those times each seat's rank. */
interface Weighed {
  total: number;
  readonly sums: number[];
}

function addWins(to: Weighed, { wins }: Verdict, from: Seat, weight: number): void {
  const { sums } = to;
  to.total += weight;
  for (let seat = 0; seat < sums.length; seat++) {
    sums[seat] += weight * wins[from * sums.length + seat];
  }
}

/**
 * The ranks for any verdict on one seat, beside given ones on the others. A draw's tiles mostly
 * change the drawer's verdict alone, so what the others add is summed once.
 */
export class Outlook {
  /** The others' wins: those that the seat does not deal into, and those that it does. */
  private readonly elsewhere: Weighed;
  private readonly offSeat: Weighed;
  /** The wall runs out, with the seat noten and with it tenpai. */
  private readonly noten: number[];
  private readonly tenpai: number[];
  private readonly stalls: number = 1;

  constructor(
    private readonly verdicts: readonly Verdict[],
    private readonly seat: Seat,
    { draws }: Endings,
  ) {
    const seats = verdicts.length;
    this.elsewhere = { total: 0, sums: noRanks(seats) };
    this.offSeat = { total: 0, sums: noRanks(seats) };
    patterns[0] = 1;
    for (let other = 0; other < seats; other++) {
      const verdict = verdicts[other];
      // Each seat doubles the patterns of who is tenpai at a draw.
      const tenpai = other === seat ? 0 : verdict.tenpai;
      for (let lower = 0; lower < 1 << other; lower++) {
        patterns[lower + (1 << other)] = patterns[lower] * tenpai;
        patterns[lower] *= 1 - tenpai;
      }
      if (other === seat) continue;
      this.stalls *= verdict.stalls;
      for (let from = 0; from < seats; from++) {
        if (from === seat) addWins(this.offSeat, verdict, from, verdict.ron);
        else addWins(this.elsewhere, verdict, from, this.weightOf(verdict, other, from));
      }
    }
    this.noten = noRanks(seats);
    this.tenpai = noRanks(seats);
    for (let pattern = 0; pattern < draws.length; pattern++) {
      if (pattern & (1 << seat)) continue;
      addScaled(this.noten, draws[pattern], patterns[pattern]);
      addScaled(this.tenpai, draws[pattern | (1 << seat)], patterns[pattern]);
    }
  }

  ranksWith(own: Verdict): Ranks {
    const { seat, elsewhere, offSeat, noten, tenpai } = this;
    const seats = noten.length;
    const stalls = this.stalls * own.stalls;
    const all = {
      total: elsewhere.total + own.pays * offSeat.total + stalls,
      sums: noRanks(seats),
    };
    for (let from = 0; from < seats; from++) {
      addWins(all, own, from, this.weightOf(own, seat, from));
    }
    const { sums, total } = all;
    for (let ranked = 0; ranked < seats; ranked++) {
      const drawn = noten[ranked] + own.tenpai * (tenpai[ranked] - noten[ranked]);
      const others = elsewhere.sums[ranked] + own.pays * offSeat.sums[ranked];
      sums[ranked] = (sums[ranked] + others + stalls * drawn) / total;
    }
    return sums;
  }

  private weightOf({ tsumo, ron }: Verdict, winner: Seat, from: Seat): number {
    return from === winner ? tsumo : ron * this.verdicts[from].pays;
  }
}

export function ranksFrom(verdicts: readonly Verdict[], endings: Endings): Ranks {
  return new Outlook(verdicts, 0, endings).ranksWith(verdicts[0]);
}
