// A quick, rough prospect for any holding, from the weights of its plans.
// The numbers in its curves are tuned, not derived.
import { LIMIT_BASE, baseOf, paymentFor } from '../../game/score/points';
import { isRed } from '../../game/tiles/tile';
import { doraAmong, doraShown, type Holding } from '../evaluation/holding';
import type { Outlook } from './outlook';
import { Planner, type Plan } from './plans';
import type { Prospect } from './prospect';
import type { Worth } from './stakes';

/** What a draw that comes at once adds to a gain. */
const FREE_DRAW = 1.12;
const TYPICAL_FU = 30;
/** Gains are divided by one another, so none may be 0. */
const LEAST_GAIN = 1e-4;

export class Potential {
  /** Win chance grows as this power of the weight: less than 1, since complete hands overlap. */
  private readonly power: number;
  /** It grows with the draws left, and with the chance that the round lasts for them. */
  private readonly scale: number;
  private readonly doraHeld: number;
  /** What one more han multiplies a plan's weight by. */
  private readonly perHan: number;
  /** The gain of the win that other wins are measured against. */
  private readonly usualGain: Worth;
  private readonly planner: Planner;

  constructor(private readonly outlook: Outlook) {
    const { draws, silent, table } = outlook;
    const { self, view, dora } = table;
    this.power = Math.min(1, 2.3 / (draws + 1) + 0.27);
    let lasts = 1;
    for (let left = draws; left > 0.4 * draws; left--) lasts *= silent.survival[left];
    this.scale = 5.5 * lasts ** 2 * (draws / 12) ** 0.85;

    this.doraHeld = self.shownDora + doraAmong(view.hand.tiles, dora);
    const han = this.doraHeld + (self.calls > 0 ? 1.3 : 2.5);
    const overTwoHan = this.gainOf(han + 1) / this.gainOf(Math.max(1, han - 1));
    this.perHan = Math.min(2.5, Math.max(1.1, overTwoHan)) ** (0.47 / this.power);
    this.usualGain = this.gainOf(this.doraHeld + 3);
    this.planner = new Planner(outlook, this.perHan);
  }

  /** It leaves out what the discards to come will cost. */
  of(holding: Holding): Prospect {
    const { table } = this.outlook;
    let weights = 0;
    let byValue = 0;
    let bases = 0;
    for (const plan of this.planner.plansOf(holding)) {
      const { gain, base } = this.winOf(plan);
      const appeal = Math.min(4, gain / this.usualGain);
      weights += plan.weight;
      byValue += plan.weight * appeal ** (0.8 / this.power);
      bases += plan.weight * base;
    }
    // The plans' weights leave out the dora that are melded, set aside or red.
    const fixedDora = doraShown(holding, table.dora) + holding.tiles.filter(isRed).length;
    // Every plan is credited with the dora in hand, so its weight must not count them again.
    const kept = this.perHan ** (fixedDora - this.doraHeld);
    const gain = this.usualGain * this.chanceOf(kept * byValue);
    const base = weights > 0 ? bases / weights : 0;
    return {
      gain,
      gainOnDraw: FREE_DRAW * gain,
      winChance: Math.min(0.9, this.chanceOf(kept * weights)),
      points: paymentFor(base, table.self.isDealer, false, table.rules).total,
    };
  }

  private chanceOf(weight: number): number {
    const unbounded = this.scale * weight ** this.power;
    return unbounded / (1 + 0.7 * unbounded);
  }

  private winOf(plan: Plan): { gain: Worth; base: number } {
    const { stakes, table } = this.outlook;
    if (plan.han === 'yakuman') {
      const base = LIMIT_BASE.yakuman;
      const gain = this.meanGain(stakes.ownWinOfBase(base, false), stakes.ownWinOfBase(base, true));
      return { gain, base };
    }
    const han = plan.han + this.doraHeld;
    return { gain: this.gainOf(han), base: baseOf(Math.round(han), TYPICAL_FU, table.rules) };
  }

  /** The gain of a typical win, where `han` may have a fraction. */
  private gainOf(han: number): Worth {
    const { stakes } = this.outlook;
    const ron = stakes.ownWin(han, TYPICAL_FU, false, false);
    const tsumo = stakes.ownWin(han, TYPICAL_FU, true, false);
    return this.meanGain(ron, tsumo);
  }

  private meanGain(ron: Worth, tsumo: Worth): Worth {
    const { silent, draws } = this.outlook;
    return Math.max(LEAST_GAIN, (ron + tsumo) / 2 - silent.idle[draws]);
  }
}
