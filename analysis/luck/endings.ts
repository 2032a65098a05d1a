// The final ranks that each ending of a round promises, for as long as no deposit changes the points.
import type { Seat, Table } from '../../game/engine/state';
import { doraFrom } from '../../game/rules/tile-set';
import { scoreWin } from '../../game/score/score';
import { countedTilesOf, type Win } from '../../game/score/win';
import { countOf } from '../../game/tiles/counts';
import { FACE_COUNT, NORTH } from '../../game/tiles/tile';
import { SHIPPED_CHECKPOINT, estimatesFor } from '../evaluation/checkpoint';
import { baseOfScore } from '../evaluation/payoffs';
import {
  ranksAt,
  standingAfterDraw,
  standingAfterWin,
  type Standing,
} from '../evaluation/standing';
import type { Scene } from './chances';

/** By seat, an expected final rank. */
export type Ranks = readonly number[];

/** A win that is certain but for its ura dora: the base points that it may have. */
export type Payout = readonly { readonly base: number; readonly chance: number }[];

/** The base points that stand for all sizes of a win that is still to come. */
export const SIZES = [280, 550, 1000, 1400, 2000, 3000, 4800];

/** The sign makes V8 hold these as fractions from the start, which is faster than changing over. */
export const noRanks = (seats: number): number[] => (seats === 3 ? [-0, -0, -0] : [-0, -0, -0, -0]);

export function addScaled(sum: number[], ranks: Ranks, weight: number): void {
  for (let seat = 0; seat < ranks.length; seat++) sum[seat] += weight * ranks[seat];
}

export class Endings {
  private readonly wins = new Map<number, Ranks>();
  /** By winner, payer, seat and size. */
  readonly futureWins: Float64Array;
  /** By the seats that are tenpai, as bits. */
  readonly draws: readonly Ranks[];

  constructor(readonly table: Readonly<Table>) {
    const { seats } = table.rules;
    this.draws = Array.from({ length: 1 << seats }, (_, tenpai) =>
      this.ranksAt(standingAfterDraw(table, tenpai)),
    );
    this.futureWins = new Float64Array(seats * seats * SIZES.length * seats);
    for (let winner = 0; winner < seats; winner++) {
      for (let from = 0; from < seats; from++) {
        SIZES.forEach((base, size) => {
          const ranks = this.winOfBase(winner, from, base);
          for (let seat = 0; seat < seats; seat++) {
            const cell = (winner * seats + from) * seats + seat;
            this.futureWins[cell * SIZES.length + size] = ranks[seat];
          }
        });
      }
    }
  }

  ranksAt(standing: Standing): Ranks {
    const { rules } = this.table;
    return ranksAt(estimatesFor(SHIPPED_CHECKPOINT, rules), rules, standing);
  }

  win(winner: Seat, from: Seat, payout: Payout): Ranks {
    const ranks = noRanks(this.table.rules.seats);
    for (const { base, chance } of payout) {
      addScaled(ranks, this.winOfBase(winner, from, base), chance);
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

/** Null without a yaku. */
export function payoutOf(scene: Scene, win: Win): Payout | null {
  const { rules } = scene.table;
  const score = scoreWin(win, rules);
  if (!score) return null;
  const { yakuman, han, fu } = score;
  const chances = win.riichi === 'none' || !rules.uraDora ? [1] : uraChances(scene, win);
  return chances
    .map((chance, more) => ({ chance, base: baseOfScore({ yakuman, han: han + more, fu }, rules) }))
    .filter(({ chance }) => chance > 0);
}

/** By the han that they add, as if each indicator came from the whole wall. */
function uraChances({ table, wall }: Scene, win: Win): number[] {
  const { all } = countedTilesOf(win);
  const size = wall.reduce((sum, copies) => sum + copies);
  const ofOne = [0, 0, 0, 0, 0];
  for (let tile = 0; tile < FACE_COUNT; tile++) {
    if (wall[tile] === 0) continue;
    const dora = doraFrom(table.rules, tile);
    ofOne[countOf(all, dora) + (dora === NORTH ? win.norths : 0)] += wall[tile] / size;
  }
  let chances = ofOne;
  for (let more = 1; more < win.doraIndicators.length; more++) {
    const next = new Array<number>(chances.length + ofOne.length - 1).fill(0);
    chances.forEach((chance, han) =>
      ofOne.forEach((one, added) => (next[han + added] += chance * one)),
    );
    chances = next;
  }
  return chances;
}
