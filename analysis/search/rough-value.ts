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

/** Returns a function that values a hand. The value excludes the cost of future discards. */
export function createRoughEvaluator(situation: Situation): (hand: HandTiles) => HandValue {
  const { draws, table, parameters, payoffs, baseline } = situation;
  const { self, view, dora, rules } = table;
  // Win chance grows as this power of the weight. It is below 1, as complete hands overlap.
  const power = Math.min(1, parameters.powerByDraws / (draws + 1) + parameters.leastPower);
  // The scale grows with the draws left, and with the chance that the round lasts for them.
  const survival = situation.survivalUntil(parameters.leftAtWin * draws);
  const time = (draws / parameters.usualDraws) ** parameters.drawsPower;
  const scale = parameters.roughScale * survival ** parameters.lastingPower * time;
  const chanceOf = (weight: number): number => {
    const unbounded = scale * weight ** power;
    return unbounded / (1 + parameters.saturation * unbounded);
  };

  // The gain of a typical win is the mean over ron and tsumo. `han` may have a fraction.
  const meanGain = (utilityOf: (tsumo: boolean) => Utility): Utility =>
    Math.max(MIN_GAIN, (utilityOf(false) + utilityOf(true)) / 2 - baseline);
  const gainOf = (han: number): Utility =>
    meanGain((tsumo) => payoffs.ownWin(han, TYPICAL_FU, tsumo, false));
  const doraHeld = self.shownDora + doraAmong(view.hand.tiles, dora);
  const referenceGain = gainOf(doraHeld + parameters.usualHan);

  // One more han multiplies a plan's weight by `hanFactor`.
  const { typicalOpenHan, typicalClosedHan, leastTwoHanGain, mostTwoHanGain } = parameters;
  const typicalHan = doraHeld + (self.calls > 0 ? typicalOpenHan : typicalClosedHan);
  const overTwoHan = gainOf(typicalHan + 1) / gainOf(Math.max(1, typicalHan - 1));
  const bounded = Math.min(mostTwoHanGain, Math.max(leastTwoHanGain, overTwoHan));
  const hanFactor = bounded ** (parameters.hanPower / power);
  const planner = new YakuPlanner(situation, hanFactor);

  const winPayoffs: WinPayoff[] = [];
  const payoffOf = ({ han }: YakuPlan): WinPayoff => {
    for (const payoff of winPayoffs) if (payoff.han === han) return payoff;
    const isYakuman = han === 'yakuman';
    const base = isYakuman
      ? LIMIT_BASE.yakuman
      : baseOf(Math.round(han + doraHeld), TYPICAL_FU, rules);
    const gain = isYakuman
      ? meanGain((tsumo) => payoffs.ownWinOfBase(base, tsumo))
      : gainOf(han + doraHeld);
    const ratio = Math.min(parameters.mostAppeal, gain / referenceGain);
    winPayoffs.push({ han, appeal: ratio ** (parameters.appealPower / power), base });
    return winPayoffs.at(-1)!;
  };

  return (hand) => {
    let weights = 0;
    let valueWeights = 0;
    let bases = 0;
    for (const plan of planner.plansOf(hand)) {
      const { appeal, base } = payoffOf(plan);
      weights += plan.weight;
      valueWeights += plan.weight * appeal;
      bases += plan.weight * base;
    }
    // The plans' weights leave out the dora that are melded, set aside or red.
    const fixedDora = doraShown(hand, dora) + hand.tiles.filter(isRed).length;
    // Every plan is credited with the dora in hand, so its weight must not count them again.
    const doraCorrection = hanFactor ** (fixedDora - doraHeld);
    const gain = referenceGain * chanceOf(doraCorrection * valueWeights);
    return {
      gain,
      gainOnDraw: parameters.freeDraw * gain,
      winChance: Math.min(parameters.mostWinChance, chanceOf(doraCorrection * weights)),
      points: paymentFor(weights > 0 ? bases / weights : 0, self.isDealer, false, rules).total,
    };
  };
}
