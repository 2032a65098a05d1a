// What the opponents and the standings mean for one decision, by the checkpoint's estimates.
import type { RoundResult, Seat, Table } from '../../game/engine/state';
import type { SeatView } from '../../game/engine/view';
import { kindsLetPass } from '../../game/engine/winning';
import type { Score } from '../../game/score/score';
import { KINDS, KIND_COUNT, kindOf } from '../../game/tiles/tile';
import type { Estimates } from '../evaluation/estimates';
import { readTable, type TableReading } from '../evaluation/reading';
import { Stakes, type Worth } from '../expert/stakes';
import { threatsAt, type Threat } from '../expert/threats';

/** How the opponents stand in one position. */
export interface Pressure {
  /** By kind, what a discard costs now. */
  readonly costs: Float64Array;
  /** The same for the average draw, over the turns to come. */
  readonly risk: Worth;
  readonly survival: number;
}

/** The chance that a hand which is tenpai ends the round in a turn, other than off the seat. */
const WINS_IN_A_TURN = 0.1;
/** How likely to be tenpai, over the turns to come, an opponent is who is not so now. */
const TENPAI_LATER = 0.15;
/** The shares that a seat runs of the risks that it sees, and of those that it can still avoid. */
const RISK_THAT_LASTS = 0.8;
const RISK_TO_COME = 0.1;
const TSUMO_SHARE = 0.4;
/** The base points of a riichi that has yet to be declared. */
const RIICHI_BASE = 1500;

export class Outlook {
  readonly table: TableReading;
  readonly threats: readonly Threat[];
  /** The worth of neither winning nor dealing in. Gains and costs are measured from it. */
  readonly idle: Worth;
  readonly deposit: Worth;
  readonly tenpaiBonus: Worth;
  private readonly stakes: Stakes;
  private readonly seat: Seat;
  /** By threat: what dealing in costs, and the chance of it with the average draw. */
  private readonly losses: readonly { now: Worth; riichi: Worth; chance: number }[];

  constructor(estimates: Estimates, view: SeatView) {
    const seat = (this.seat = view.seat);
    const stakes = (this.stakes = new Stakes(estimates, view.table, seat));
    const { unseen, unseenTotal } = (this.table = readTable(view));
    this.threats = threatsAt(estimates, this.table);
    this.idle = this.idleWith(stakes);
    this.deposit = this.idle - this.idleWith(stakes.afterDeposit());

    const ready = this.threats.reduce(
      (seats, { opponent, tenpai }) => seats | (Number(tenpai > 0.5) << opponent.seat),
      0,
    );
    this.tenpaiBonus = stakes.exhaustiveDraw(ready | (1 << seat)) - stakes.exhaustiveDraw(ready);
    this.losses = this.threats.map(({ opponent, base, danger }) => ({
      now: Math.max(0, this.idle - stakes.win(opponent.seat, seat, Math.round(base))),
      riichi: Math.max(0, this.idle - stakes.win(opponent.seat, seat, RIICHI_BASE)),
      chance: KINDS.reduce((sum, kind) => sum + danger[kind] * unseen[kind], 0) / unseenTotal,
    }));
  }

  /** What the seat's own win gains. A fraction of a han is a chance of one more. */
  winGain(han: number, riichi: boolean): Worth {
    const { stakes } = this;
    const gainAt = (whole: number): Worth =>
      (1 - TSUMO_SHARE) * stakes.ownWin(whole, riichi ? 40 : 30, false, riichi) +
      TSUMO_SHARE * stakes.ownWin(whole + Number(riichi), 30, true, riichi);
    const whole = Math.floor(han);
    return gainAt(whole) + (han - whole) * (gainAt(whole + 1) - gainAt(whole)) - this.idle;
  }

  /** At the decision or later in the round, when there may be new riichi and new safe tiles. */
  pressureAt(table: Readonly<Table>): Pressure {
    const costs = new Float64Array(KIND_COUNT);
    let risk = 0;
    let survival = 1;
    this.threats.forEach(({ opponent, danger, tenpai: estimated }, index) => {
      const player = table.players[opponent.seat];
      const isNewRiichi = player.riichi !== 'none' && !opponent.inRiichi;
      const tenpai = isNewRiichi ? 1 : estimated;
      const { now, riichi, chance } = this.losses[index];
      const cost = tenpai * (isNewRiichi ? riichi : now);
      const safe = new Uint8Array(KIND_COUNT);
      for (const { tile } of player.river) safe[kindOf(tile)] = 1;
      for (const kind of kindsLetPass(table, player)) safe[kind] = 1;
      for (let kind = 0; kind < KIND_COUNT; kind++) {
        if (!safe[kind]) costs[kind] += cost * danger[kind];
      }

      const later = (1 - tenpai) * TENPAI_LATER;
      risk += chance * (RISK_THAT_LASTS * cost + RISK_TO_COME * later * riichi);
      survival *= 1 - WINS_IN_A_TURN * (tenpai + later);
    });
    return { costs, risk, survival };
  }

  worthOfWin(winner: Seat, from: Seat, score: Score): Worth {
    return this.stakes.win(winner, from, this.stakes.baseOfScore(score));
  }

  abortiveDraw(): Worth {
    return this.stakes.abortiveDraw();
  }

  /** The worth of a round that has ended in a playout. */
  worthOfEnding({ reason, winners, shown, scores, deltas }: RoundResult): Worth {
    const { seat, stakes } = this;
    const own = winners.find((winner) => winner.seat === seat);
    const hasPaid = !own && scores[seat] - deltas[seat] < this.table.self.player.score;
    const deposit = hasPaid ? this.deposit : 0;
    if (winners.length > 0) {
      const { seat: winner, from, score } = own ?? winners[0];
      return this.worthOfWin(winner, from, score) - deposit;
    }
    if (reason !== 'exhaustive') return stakes.abortiveDraw() - deposit;
    const ready = shown.reduce((seats, tiles, each) => seats | (Number(!!tiles) << each), 0);
    return stakes.exhaustiveDraw(ready) - deposit;
  }

  private idleWith(stakes: Stakes): Worth {
    let [worth, weights] = [0, 0];
    for (const { opponent, tenpai, base } of this.threats) {
      const points = Math.round(tenpai * base + (1 - tenpai) * RIICHI_BASE);
      // A win off oneself is a tsumo, which is twice as common as a ron off either other.
      for (const { seat: from } of this.table.opponents) {
        const weight = (tenpai + TENPAI_LATER) * (from === opponent.seat ? 2 : 1);
        worth += weight * stakes.win(opponent.seat, from, points);
        weights += weight;
      }
    }
    return worth / weights;
  }
}
