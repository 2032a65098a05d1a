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
  for (let from = 0; from < seats; from++) {
    const first = (seat * seats + from) * sizes.length * seats;
    for (let ranked = 0; ranked < seats; ranked++) {
      let sum = 0;
      for (let size = 0; size < sizes.length; size++) {
        sum += sizes[size] * futureWins[first + size * seats + ranked];
      }
      wins[from * seats + ranked] = sum / total;
    }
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

export function ranksFrom(verdicts: readonly Verdict[], { draws }: Endings): Ranks {
  const seats = verdicts.length;
  const sums = noRanks(seats);
  let total = 0;
  let stalls = 1;
  for (let winner = 0; winner < seats; winner++) {
    const { tsumo, ron, wins } = verdicts[winner];
    stalls *= verdicts[winner].stalls;
    for (let from = 0; from < seats; from++) {
      const weight = from === winner ? tsumo : ron * verdicts[from].pays;
      total += weight;
      for (let seat = 0; seat < seats; seat++) sums[seat] += weight * wins[from * seats + seat];
    }
  }
  // Each seat doubles the patterns of who is tenpai at a draw.
  patterns[0] = stalls;
  for (let seat = 0; seat < seats; seat++) {
    const { tenpai } = verdicts[seat];
    for (let others = 0; others < 1 << seat; others++) {
      patterns[others + (1 << seat)] = patterns[others] * tenpai;
      patterns[others] *= 1 - tenpai;
    }
  }
  for (let tenpai = 0; tenpai < draws.length; tenpai++) {
    addScaled(sums, draws[tenpai], patterns[tenpai]);
  }
  for (let seat = 0; seat < seats; seat++) sums[seat] /= total + stalls;
  return sums;
}
