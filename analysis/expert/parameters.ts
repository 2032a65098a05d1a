// ExpertBot's tuned parameters, other than a checkpoint's fitted weights. None is derived from
// human games. Each group's heading gives its origin, and each value's function gives its unit.
//
// Constants inside the linear models' features are not parameters. They define what a checkpoint's
// weights mean, so they cannot change.
import { InputError, quote } from '../../game/errors';

/** The values that a parameter may take. */
export interface ParameterRange {
  readonly least: number;
  readonly most: number;
  readonly isWhole: boolean;
}

interface Definition extends ParameterRange {
  readonly value: number;
  readonly unit: string;
}

function defineUnit(unit: string, most: number, isWhole = false): (value: number) => Definition {
  return (value) => ({ value, unit, least: 0, most, isWhole });
}

/** Narrows a unit's range, where its usual limit would cause a division by 0 or an overflow. */
const withMin = (least: number, definition: Definition): Definition => ({ ...definition, least });
const withMax = (most: number, definition: Definition): Definition => ({ ...definition, most });

const chance = defineUnit('a chance', 1);
const share = defineUnit('a share', 1);
const factor = defineUnit('a factor', 20);
const power = defineUnit('an exponent', 5);
const places = defineUnit('a part of a place', 1);
const basePoints = defineUnit('a number of base points', 8000);
const han = defineUnit('a number of han', 13);
const turns = defineUnit('a number of turns', 30);
const count = (most: number, value: number): Definition =>
  defineUnit('a whole number', most, true)(value);

const DEFINITIONS = {
  // The utility of a round's outcome (payoffs.ts). Set by judgement.

  /** The utility of 1,000 points, so that a seat still plays well when its place is settled. */
  worthOfThousandPoints: places(0.002),
  /** The relative chances that ura dora and ippatsu add 0, 1, 2 or 3 han to a riichi. */
  riichiNoMoreHan: withMin(0.01, chance(0.55)),
  riichiOneMoreHan: chance(0.32),
  riichiTwoMoreHan: chance(0.1),
  riichiThreeMoreHan: chance(0.03),

  // The opponents' progress (threats.ts, timeline.ts). Set by judgement and tested in self-play.

  /** The eventual value of a closed hand that is not in riichi, with four players and three. */
  futureRiichiBase: basePoints(1450),
  futureRiichiBaseOfThree: basePoints(2100),
  /** The chance per turn that a tenpai opponent wins, other than on the seat's discard. */
  winsInATurn: withMax(0.5, chance(0.095)),
  winsInATurnOfThree: withMax(0.5, chance(0.115)),
  /** The share of those wins that are by tsumo. */
  tsumoShare: share(0.58),
  /** An opponent's hand value is one of three multiples of its estimate, with these chances. */
  cheapHand: factor(0.42),
  cheapHandChance: chance(0.36),
  middlingHand: factor(1.05),
  middlingHandChance: withMin(0.01, chance(0.42)),
  dearHand: factor(1.85),
  dearHandChance: chance(0.22),
  /** Each turn multiplies the chance that opponents discard a needed tile by this. */
  supplyKept: share(0.94),
  supplyKeptInRiichi: share(0.975),
  /** The opponents' rate of progress once the seat is in riichi, relative to their usual rate. */
  boldnessFacingRiichi: share(0.5),
  /** An opponent's chance per turn of reaching tenpai: clamp(perTurn * (turn - delay)). */
  readyingPerTurn: chance(0.0125),
  readyingDelay: turns(2),
  leastReadying: chance(0.004),
  mostReadying: chance(0.085),
  /** The increase in that chance for each of the opponent's calls. */
  readyingPerCall: chance(0.05),
  /** Multipliers of that chance with three players, and against a riichi already declared. */
  readyingOfThree: factor(1.3),
  readyingFacingRiichi: factor(0.5),

  // Defence and kans (situation.ts, evaluation.ts). Set by judgement and tested in self-play.

  /** The cost of dealing in with a red five, relative to a plain five. */
  redFiveCost: factor(1.3),
  /** The chance that a folding seat draws no safe tile, and must discard one from its hand. */
  needsSafeTile: chance(0.58),
  /** Each further tile multiplies that chance by this, as more kinds become safe. */
  needKept: share(0.85),
  /** A tile kept for folding is valued against the threats expected this many turns from now. */
  turnsKept: count(20, 3),
  /** The chance that a hand that pushes now has to fold later. */
  foldsLater: chance(0.5),
  /** The weight of the win chance, which breaks ties between equally safe ways to fold. */
  foldTieBreak: places(0.002),
  /** The risk of an added kan, relative to a discard. Few hands wait on a tile that is in a pon. */
  addedKanRisk: share(0.7),
  /** The relative increase in gain from a kan's indicator. A closed hand may get ura dora too. */
  closedKanGain: share(0.25),
  openKanGain: share(0.15),
  /** The most that the indicator adds to a win, on average. */
  maxKanBase: basePoints(500),
  /** The cost of that indicator for each opponent, and the further cost if it is tenpai. */
  kanCost: places(0.004),
  kanCostOfTenpai: places(0.02),

  // Thresholds that classify an action's reason (reasons.ts). They affect no choice.

  /** A discard with at least this deal-in risk is a push. A fold exceeds the safest by less. */
  realRisk: chance(0.025),
  /** A call to tenpai with less than this win chance is for the noten payment. */
  hopelessChance: chance(0.01),
  /** That reason is given only with at most this many tiles left in the wall. */
  lateTiles: count(70, 24),
  /** A fold is reported only if some opponent has at least this chance of being tenpai. */
  realThreat: chance(0.25),

  // The search budget (play-evaluator.ts, hand-graph.ts). These trade time for strength.

  /** The maximum shanten at which a hand is searched. */
  deepestSearch: count(2, 2),
  /** Once the graph has more hands than this, further plays at 1- or 2-shanten are not searched. */
  oneAwayBudget: count(100_000, 700),
  twoAwayBudget: count(100_000, 500),
  /** The maximum number of hands that are shortlisted on their rough value alone. */
  mostRivals: withMin(1, count(14, 4)),
  /** How far they may trail the best, as a share of its gain. The second is for raising shanten. */
  rivalMargin: share(0.15),
  stepBackMargin: share(0.08),
  /** A lone 2-shanten candidate is searched if pushing costs this share of its rough gain. */
  riskToWeigh: share(0.2),
  /** With at most this many draws left, calls are searched even for a hand without a yaku. */
  lateDraws: count(20, 5),
  /** Whether a pass that is nearest to seven pairs is also searched as a regular hand: 1 or 0. */
  regularSteps: count(1, 0),
  /** The number of discards that are searched after a draw or call that does not reach tenpai. */
  mostBranches: withMin(1, count(14, 2)),
  /** Those discards are ranked by speed, times these factors for a dora and for an orphan. */
  doraDiscardPromise: factor(0.7),
  orphanDiscardPromise: factor(1.1),
  /** A detour is searched if it multiplies speed by the first, or by the second and adds value. */
  widerDetour: factor(1.1),
  dearerDetour: factor(0.8),
  /** With at most this many terminals and honours, replacing one adds value, towards tanyao. */
  orphansToClear: count(13, 2),

  // The search's recurrence (hand-search.ts, play-evaluator.ts). Set by judgement and self-play.

  /** The share of future threats that a hand keeps pushing against, before tenpai and at tenpai. */
  exposure: share(0.5),
  tenpaiExposure: share(0.85),
  /** The chance that a hand short of tenpai is abandoned when an opponent reaches tenpai. */
  givesWay: chance(0.2),
  /** The cost of the safer and the riskier half of the useless draws, relative to their mean. */
  saferDraw: factor(0.3),
  riskierDraw: factor(1.7),
  /** The share of its draws that a seat typically has left when a useful tile arrives. */
  leftAtArrival: share(0.7),
  /** The chance of a useful draw that unsearched detours add, at 1-shanten and at 2-shanten. */
  wideningOneAway: chance(0.03),
  wideningTwoAway: chance(0.085),
  /** That is divided by the hand's speed plus this, so the ratio stays finite for a dead hand. */
  wideningDamper: withMin(0.001, chance(0.03)),
  /** Its multipliers for an open hand, for seven pairs or orphans, and if detours were searched. */
  openWidening: factor(1.1),
  irregularWidening: factor(0.3),
  wideningAfterDetours: factor(0.4),
  /** With fewer draws left than this, widening is reduced in proportion. */
  drawsToWiden: withMin(1, turns(8)),
  /** The risky discards that an unsearched hand is assumed to make before it could win. */
  turnsOfPushing: turns(2.5),
  /** The rough value's weight in a searched one, with at least `drawsForDetours` draws left. */
  roughShareOneAway: share(0.05),
  roughShareTwoAway: share(0.25),
  drawsForDetours: withMin(1, turns(12)),
  /**
   * A search that finds less than this share of the rough gain has probably missed a yaku, so the
   * rough value gets the second weight.
   */
  blindShare: share(0.4),
  roughShareBlind: share(0.5),
  /** An unsearched hand gets this share of its rescaled gain, up to this share of the best gain. */
  unsearchedShare: share(0.85),
  unsearchedOfBest: share(0.95),

  // The weights of complete hands (yaku-plans.ts). Set to agree with the search near tenpai.

  /** The weight of each unseen copy of a missing tile. */
  missingTile: share(0.013),
  /** Multipliers of that weight for a tile that can be called. */
  chiEase: withMin(0.1, factor(1.2)),
  ponOfPair: factor(2.3),
  ponOfSingle: factor(1.4),
  ponOfOrphan: factor(1.3),
  /** Multipliers for a wholly missing pair in seven pairs, and for a tile of thirteen orphans. */
  newPairEase: factor(0.4),
  orphansEase: factor(1.5),
  /** Penalties that approximate the tanyao and pinfu that a closed hand gives up. */
  closedOrphan: factor(0.83),
  closedTriplet: factor(0.81),
  /** Multipliers for an open hand, and for each of its melds. */
  openWeight: factor(0.9),
  meldWeight: factor(0.8),
  /** Multipliers of the weight of each yaku plan. */
  sevenPairsAppeal: factor(0.5),
  simplesAppeal: factor(1.3),
  halfFlushAppeal: factor(2.2),
  /** The mean han of each yaku plan. That of a closed plan includes riichi. */
  closedHan: han(2.8),
  sevenPairsHan: han(3.6),
  tripletsHan: han(2.4),
  halfFlushHan: han(2.2),
  fullFlushHan: han(5),

  // The rough value (rough-value.ts, which has the equations). The curves are tuned.

  /** Win chance grows as weight ** power, where power = leastPower + powerByDraws / (draws + 1). */
  leastPower: withMin(0.05, power(0.27)),
  powerByDraws: factor(2.3),
  /** The curve's scale is roughScale * (draws / usualDraws) ** drawsPower. */
  roughScale: factor(5.5),
  usualDraws: withMin(1, turns(12)),
  drawsPower: power(0.85),
  /** It is multiplied by a power of the chance that the round lasts until this share is left. */
  leftAtWin: share(0.4),
  lastingPower: power(2),
  /** How quickly the curve saturates, and the maximum win chance that is reported. */
  saturation: factor(0.7),
  mostWinChance: chance(0.9),
  /** The han, without dora, at which one more han is valued in an open and in a closed hand. */
  typicalOpenHan: han(1.3),
  typicalClosedHan: han(2.5),
  /** Bounds on the gain ratio of two more han, and the exponent that converts it to one han. */
  leastTwoHanGain: withMin(1, factor(1.1)),
  mostTwoHanGain: withMin(1, factor(2.5)),
  hanPower: withMax(1, power(0.47)),
  /** A plan's appeal is its gain relative to a win of this many han plus the dora held. */
  usualHan: han(3),
  mostAppeal: factor(4),
  appealPower: withMax(2, power(0.8)),
  /** The multiplier of a gain when the seat draws next, before any opponent. */
  freeDraw: factor(1.12),
};

/** ExpertBot's tuned parameters, other than the weights in its checkpoint. */
export type ExpertParameters = { readonly [Name in keyof typeof DEFINITIONS]: number };

type Name = keyof ExpertParameters;

export const PARAMETER_NAMES = Object.keys(DEFINITIONS) as Name[];

function mapDefinitions<Value>(
  valueOf: (definition: Definition, name: Name) => Value,
): Readonly<Record<Name, Value>> {
  const entries = PARAMETER_NAMES.map((name) => [name, valueOf(DEFINITIONS[name], name)]);
  return Object.fromEntries(entries) as Record<Name, Value>;
}

export const DEFAULT_PARAMETERS: ExpertParameters = mapDefinitions(({ value }) => value);

export const PARAMETER_RANGES = mapDefinitions(({ least, most, isWhole }): ParameterRange => {
  return { least, most, isWhole };
});

/** Returns the value of a bot's numeric option, or throws an InputError if it is out of range. */
export function checkParameter(
  name: string,
  value: number,
  { unit, least, most, isWhole }: Omit<Definition, 'value'>,
): number {
  const isNumber = isWhole ? Number.isInteger(value) : typeof value === 'number';
  if (isNumber && value >= least && value <= most) return value;
  throw new InputError(`${name} is ${unit} from ${least} to ${most}, not ${quote(value)}`);
}

/** Returns the defaults, overridden by the parameters among a bot's options. */
export function resolveParameters(options: Partial<ExpertParameters>): ExpertParameters {
  if (PARAMETER_NAMES.every((name) => options[name] === undefined)) return DEFAULT_PARAMETERS;
  return mapDefinitions((definition, name) => {
    const { [name]: value = definition.value } = options;
    return checkParameter(name, value, definition);
  });
}
