// A fast heuristic value for any hand, from the weights of its yaku plans.
//
//   chance(w) = x / (1 + saturation * x),  where x = scale * w ** power
//   gain      = referenceGain * chance(sum over plans of weight * appeal ** (appealPower / power))
import { LIMIT_BASE, baseOf, paymentFor } from '../../game/score/points';
import { isRed } from '../../game/tiles/tile';
import { doraAmong, doraShown, type HandTiles } from '../features/hand-tiles';
import type { Utility } from '../placement/payoffs';
import type { HandValue, Situation } from './situation';
import { YakuPlanner, type YakuPlan } from './yaku-plans';

const TYPICAL_FU = 30;
/** Gains are used as divisors, so none may be 0. */
const MIN_GAIN = 1e-4;

/** For a win of `han` han: the factor for a plan's weight, and the base points. */
interface WinPayoff {
  readonly han: YakuPlan['han'];
  readonly appeal: number;
  readonly base: number;
}

export class RoughEvaluator {
  /** Win chance grows as this power of the weight. It is below 1, as complete hands overlap. */
  private readonly power: number;
  /** The scale grows with the draws left, and with the chance that the round lasts for them. */
  private readonly scale: number;
  private readonly doraHeld: number;
  /** The factor by which one more han multiplies a plan's weight. */
  private readonly hanFactor: number;
  /** The gain of the win that other wins are measured against. */
  private readonly referenceGain: Utility;
  private readonly planner: YakuPlanner;
  private readonly winPayoffs: WinPayoff[] = [];

  constructor(private readonly situation: Situation) {
    const { draws, table, parameters } = situation;
    const { self, view, dora } = table;
    this.power = Math.min(1, parameters.powerByDraws / (draws + 1) + parameters.leastPower);
    const survival = situation.survivalUntil(parameters.leftAtWin * draws);
    const time = (draws / parameters.usualDraws) ** parameters.drawsPower;
    this.scale = parameters.roughScale * survival ** parameters.lastingPower * time;

    this.doraHeld = self.shownDora + doraAmong(view.hand.tiles, dora);
    const { typicalOpenHan, typicalClosedHan, leastTwoHanGain, mostTwoHanGain } = parameters;
    const han = this.doraHeld + (self.calls > 0 ? typicalOpenHan : typicalClosedHan);
    const overTwoHan = this.gainOf(han + 1) / this.gainOf(Math.max(1, han - 1));
    const bounded = Math.min(mostTwoHanGain, Math.max(leastTwoHanGain, overTwoHan));
    this.hanFactor = bounded ** (parameters.hanPower / this.power);
    this.referenceGain = this.gainOf(this.doraHeld + parameters.usualHan);
    this.planner = new YakuPlanner(situation, this.hanFactor);
  }

  /** The result excludes the cost of future discards. */
  evaluate(hand: HandTiles): HandValue {
    const { table, parameters } = this.situation;
    let weights = 0;
    let valueWeights = 0;
    let bases = 0;
    for (const plan of this.planner.plansOf(hand)) {
      const { appeal, base } = this.payoffOf(plan);
      weights += plan.weight;
      valueWeights += plan.weight * appeal;
      bases += plan.weight * base;
    }
    // The plans' weights leave out the dora that are melded, set aside or red.
    const fixedDora = doraShown(hand, table.dora) + hand.tiles.filter(isRed).length;
    // Every plan is credited with the dora in hand, so its weight must not count them again.
    const doraCorrection = this.hanFactor ** (fixedDora - this.doraHeld);
    const gain = this.referenceGain * this.chanceOf(doraCorrection * valueWeights);
    const base = weights > 0 ? bases / weights : 0;
    return {
      gain,
      gainOnDraw: parameters.freeDraw * gain,
      winChance: Math.min(parameters.mostWinChance, this.chanceOf(doraCorrection * weights)),
      points: paymentFor(base, table.self.isDealer, false, table.rules).total,
    };
  }

  private chanceOf(weight: number): number {
    const unbounded = this.scale * weight ** this.power;
    return unbounded / (1 + this.situation.parameters.saturation * unbounded);
  }

  private payoffOf({ han }: YakuPlan): WinPayoff {
    for (const payoff of this.winPayoffs) if (payoff.han === han) return payoff;
    const { payoffs, parameters, table } = this.situation;
    const isYakuman = han === 'yakuman';
    const base = isYakuman
      ? LIMIT_BASE.yakuman
      : baseOf(Math.round(han + this.doraHeld), TYPICAL_FU, table.rules);
    const gain = isYakuman
      ? this.meanGain((tsumo) => payoffs.ownWinOfBase(base, tsumo))
      : this.gainOf(han + this.doraHeld);
    const ratio = Math.min(parameters.mostAppeal, gain / this.referenceGain);
    const payoff = { han, appeal: ratio ** (parameters.appealPower / this.power), base };
    this.winPayoffs.push(payoff);
    return payoff;
  }

  /** The gain of a typical win, where `han` may have a fraction. */
  private gainOf(han: number): Utility {
    return this.meanGain((tsumo) => this.situation.payoffs.ownWin(han, TYPICAL_FU, tsumo, false));
  }

  /** Averages the gains of a ron and a tsumo. */
  private meanGain(utilityOf: (tsumo: boolean) => Utility): Utility {
    return Math.max(MIN_GAIN, (utilityOf(false) + utilityOf(true)) / 2 - this.situation.baseline);
  }
}
