// The expected final ranks after each way in which a round can end.
import type { Seat, Table } from '../../game/engine/state';
import { doraFrom } from '../../game/rules/tile-set';
import { scoreWin } from '../../game/score/score';
import { countedTilesOf, type Win } from '../../game/score/win';
import { countOf } from '../../game/tiles/counts';
import { FACE_COUNT, NORTH } from '../../game/tiles/tile';
import { SHIPPED_CHECKPOINT, estimatorsFor } from '../expert/checkpoint';
import { basePointsOfWin } from '../placement/payoffs';
import {
  expectedRanks,
  standingAfterDraw,
  standingAfterWin,
  type Standing,
} from '../placement/standing';
import type { OracleState } from './chance-events';

/** Expected final ranks, by seat. */
export type Ranks = readonly number[];

type DrawRanks = Readonly<Record<'noten' | 'tenpai', Ranks>>;

/** The distribution of a win's base points over its possible ura dora. */
export type Payout = readonly { readonly base: number; readonly chance: number }[];

/** The classes of a future win's size, in base points. */
export const WIN_SIZES = [280, 550, 1000, 1400, 2000, 3000, 4800];

/** A new vector of zeros. With -0, V8 stores doubles from the start and need not convert later. */
export const zeroRanks = (seats: number): number[] =>
  seats === 3 ? [-0, -0, -0] : [-0, -0, -0, -0];

/** sum += weight * ranks */
export function addScaled(sum: number[], ranks: Ranks, weight: number): void {
  for (let seat = 0; seat < ranks.length; seat++) sum[seat] += weight * ranks[seat];
}

// Scratch space for EndingRanks, which avoids an allocation in each call. No call exposes it.
const tenpaiMaskChances = new Float64Array(16);
const sizeWeights = new Float64Array(WIN_SIZES.length);
const EMPTY_WIN_RANKS = new Array<number>(16).fill(NaN);

/** The clamp prevents an overflow on inputs unlike any in the training data. */
export const expOfLogit = (logit: number): number => Math.exp(Math.max(-30, Math.min(30, logit)));

/** The ranks after each ending of a round. Valid until a riichi deposit changes the scores. */
export class EndingRanks {
  private readonly wins = new Map<number, Ranks>();
  /** Indexed by winner, payer, ranked seat and size. */
  private readonly futureWins: Float64Array;
  /** The ranks after an exhaustive draw, indexed by the bit mask of the seats that are tenpai. */
  private readonly draws: readonly Ranks[];

  constructor(readonly table: Readonly<Table>) {
    const { seats } = table.rules;
    this.draws = Array.from({ length: 1 << seats }, (_, tenpai) =>
      this.ranksAt(standingAfterDraw(table, tenpai)),
    );
    this.futureWins = new Float64Array(seats * seats * WIN_SIZES.length * seats);
    for (let winner = 0, at = 0; winner < seats; winner++) {
      for (let from = 0; from < seats; from++) {
        const bySize = WIN_SIZES.map((base) => this.winOfBase(winner, from, base));
        for (let seat = 0; seat < seats; seat++) {
          for (const ranks of bySize) this.futureWins[at++] = ranks[seat];
        }
      }
    }
  }

  ranksAt(standing: Standing): Ranks {
    const { rules } = this.table;
    return expectedRanks(estimatorsFor(SHIPPED_CHECKPOINT, rules), rules, standing);
  }

  win(winner: Seat, from: Seat, payout: Payout): Ranks {
    const ranks = zeroRanks(this.table.rules.seats);
    for (const { base, chance } of payout) {
      addScaled(ranks, this.winOfBase(winner, from, base), chance);
    }
    return ranks;
  }

  /**
   * The ranks after a future win, indexed by payer and ranked seat. The win's size is distributed
   * as the softmax of the logits that start at `offset`.
   */
  futureWin(winner: Seat, logits: Float64Array, offset: number): number[] {
    const { futureWins, table } = this;
    const sizes = sizeWeights.length;
    let total = 0;
    for (let size = 0; size < sizes; size++) {
      total += sizeWeights[size] = expOfLogit(logits[offset + size]);
    }
    const ranks = EMPTY_WIN_RANKS.slice();
    const cells = table.rules.seats * table.rules.seats;
    const scale = 1 / total;
    for (let cell = 0, at = winner * cells * sizes; cell < cells; cell++) {
      let sum = 0;
      for (let size = 0; size < sizes; size++) sum += sizeWeights[size] * futureWins[at++];
      ranks[cell] = sum * scale;
    }
    return ranks;
  }

  /** The ranks after an exhaustive draw with `seat` noten or tenpai, given the others' chances. */
  exhaustiveDraw(seat: Seat, chances: readonly { readonly tenpai: number }[]): DrawRanks {
    const { draws } = this;
    tenpaiMaskChances[0] = 1;
    for (let other = 0; other < chances.length; other++) {
      const tenpai = other === seat ? 0 : chances[other].tenpai;
      for (let mask = 0; mask < 1 << other; mask++) {
        tenpaiMaskChances[mask + (1 << other)] = tenpaiMaskChances[mask] * tenpai;
        tenpaiMaskChances[mask] *= 1 - tenpai;
      }
    }
    const ranks = { noten: zeroRanks(chances.length), tenpai: zeroRanks(chances.length) };
    for (let mask = 0; mask < draws.length; mask++) {
      if (mask & (1 << seat)) continue;
      addScaled(ranks.noten, draws[mask], tenpaiMaskChances[mask]);
      addScaled(ranks.tenpai, draws[mask | (1 << seat)], tenpaiMaskChances[mask]);
    }
    return ranks;
  }

  private winOfBase(winner: Seat, from: Seat, base: number): Ranks {
    const key = 16 * base + 4 * winner + from;
    let ranks = this.wins.get(key);
    if (!ranks) {
      this.wins.set(key, (ranks = this.ranksAt(standingAfterWin(this.table, winner, from, base))));
    }
    return ranks;
  }
}

/** The payout of a win, or null if it has no yaku. */
export function payoutOf(state: OracleState, win: Win): Payout | null {
  const { rules } = state.table;
  const score = scoreWin(win, rules);
  if (!score) return null;
  const { yakuman, han, fu } = score;
  const chances = win.riichi === 'none' || !rules.uraDora ? [1] : uraChances(state, win);
  return chances
    .map((chance, extra) => ({
      chance,
      base: basePointsOfWin({ yakuman, han: han + extra, fu }, rules),
    }))
    .filter(({ chance }) => chance > 0);
}

/** The distribution of the han from ura dora, treating the indicators as independent draws. */
function uraChances({ table, wall }: OracleState, win: Win): number[] {
  const { all } = countedTilesOf(win);
  const size = wall.reduce((sum, copies) => sum + copies);
  const single = [0, 0, 0, 0, 0];
  for (let tile = 0; tile < FACE_COUNT; tile++) {
    if (wall[tile] === 0) continue;
    const dora = doraFrom(table.rules, tile);
    single[countOf(all, dora) + (dora === NORTH ? win.norths : 0)] += wall[tile] / size;
  }
  let chances = single;
  for (let extra = 1; extra < win.doraIndicators.length; extra++) {
    const next = new Array<number>(chances.length + single.length - 1).fill(0);
    chances.forEach((chance, han) =>
      single.forEach((other, added) => (next[han + added] += chance * other)),
    );
    chances = next;
  }
  return chances;
}
