// Every number that ExpertBot's judgement rests on, apart from a checkpoint's fitted weights.
// None comes from people's games. Each group says where its values come from.
//
// The numbers inside the fitted models' features are not here: they are part of what a
// checkpoint's weights mean, so they cannot change.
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

/** For numbers at whose usual limits a formula would divide by 0 or overflow. */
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
  // The worth of a round's ending (payoffs.ts). Set by judgement.

  /** What 1,000 points add, so that a seat still plays well when its place is settled. */
  worthOfThousandPoints: places(0.002),
  /** Ura dora and ippatsu add no han to a riichi, or one, two or three. Scaled to add up to 1. */
  riichiNoMoreHan: withMin(0.01, chance(0.55)),
  riichiOneMoreHan: chance(0.32),
  riichiTwoMoreHan: chance(0.1),
  riichiThreeMoreHan: chance(0.03),

  // How opponents go on (threats.ts, timeline.ts). Set by judgement and tried in self-play.

  /** The eventual win of a closed hand without riichi, among four players and among three. */
  futureRiichiBase: basePoints(1450),
  futureRiichiBaseOfThree: basePoints(2100),
  /** A tenpai opponent wins in a turn, other than off the seat. */
  winsInATurn: withMax(0.5, chance(0.095)),
  winsInATurnOfThree: withMax(0.5, chance(0.115)),
  /** Of those wins, the tsumos. */
  tsumoShare: share(0.58),
  /** An opponent's hand is cheap, middling or dear: a multiple of its estimate, with a chance. */
  cheapHand: factor(0.42),
  cheapHandChance: chance(0.36),
  middlingHand: factor(1.05),
  middlingHandChance: withMin(0.01, chance(0.42)),
  dearHand: factor(1.85),
  dearHandChance: chance(0.22),
  /** What each turn leaves of the chance that opponents discard a wanted tile. */
  supplyKept: share(0.94),
  supplyKeptInRiichi: share(0.975),
  /** The usual progress that opponents make once the seat is in riichi. */
  boldnessFacingRiichi: share(0.5),
  /** An opponent becomes tenpai in a turn. This grows each turn after a delay, within bounds. */
  readyingPerTurn: chance(0.0125),
  readyingDelay: turns(2),
  leastReadying: chance(0.004),
  mostReadying: chance(0.085),
  /** What each of the opponent's calls adds to that. */
  readyingPerCall: chance(0.05),
  /** What multiplies it among three players, and against a riichi that is already declared. */
  readyingOfThree: factor(1.3),
  readyingFacingRiichi: factor(0.5),

  // Defence and kans (situation.ts, adviser.ts). Set by judgement and tried in self-play.

  /** Dealing in with a red five, beside a plain one. */
  redFiveCost: factor(1.3),
  /** A seat that folds needs its first safe tile from the hand, since it has not drawn one. */
  needsSafeTile: chance(0.58),
  /** What is left of that need for each further tile, as more kinds turn out safe. */
  needKept: share(0.85),
  /** A tile that is kept for folding must be safe from the threats of so many turns from now. */
  turnsKept: count(20, 3),
  /** A hand that plays on needs its safe tiles after all. */
  foldsLater: chance(0.5),
  /** Between equally safe ways to fold, what keeping a certain win would be worth. */
  foldTieBreak: places(0.002),
  /** The danger of an added kan, beside a discard. Few wait on a tile that is in a pon. */
  addedKanRisk: share(0.7),
  /** What a kan's indicator adds to a hand's gain. A closed hand may get its ura too. */
  closedKanGain: share(0.25),
  openKanGain: share(0.15),
  /** What the indicator costs for each opponent, and further for one who is tenpai. */
  kanCost: places(0.004),
  kanCostOfTenpai: places(0.02),

  // The wording of a reason (adviser.ts). These change no choice.

  /** From this risk of dealing in, a discard is a push. */
  realRisk: chance(0.025),
  /** Below this chance of a win, a call to tenpai is made for the draw's payment. */
  hopelessChance: chance(0.01),
  /** That payment is a call's aim only with at most this many tiles left. */
  lateTiles: count(70, 24),
  /** A hand is folded only to an opponent with this chance of being tenpai. */
  realThreat: chance(0.25),

  // How much is searched (hand/valuation.ts, hand/graph.ts). These trade time for strength.

  /** The most shanten at which a hand is searched. */
  deepestSearch: count(2, 2),
  /** The size of graph from which a further hand at 1-shanten, or at 2-shanten, is skipped. */
  oneAwayBudget: count(100_000, 700),
  twoAwayBudget: count(100_000, 500),
  /** The most hands that get on the shortlist for their rough value alone. */
  mostRivals: withMin(1, count(14, 4)),
  /** How far such a hand may trail the best, of the best gain; less if it raises shanten. */
  rivalMargin: share(0.15),
  stepBackMargin: share(0.08),
  /** A lone far hand is searched if pushing costs this much of its rough gain. */
  riskToWeigh: share(0.2),
  /** With so few draws left, calls are tried even for a hand without a yaku. */
  lateDraws: count(20, 5),
  /** The discards that are followed after a draw or call that does not reach tenpai. */
  mostBranches: withMin(1, count(14, 2)),
  /** In picking those, what multiplies the speed after discarding a dora, or an orphan. */
  doraDiscardPromise: factor(0.7),
  orphanDiscardPromise: factor(1.1),
  /** A detour is followed if it multiplies the speed by this, or by less and adds value. */
  widerDetour: factor(1.1),
  dearerDetour: factor(0.8),
  /** With at most so many terminals and honours, swapping one out adds value, towards tanyao. */
  orphansToClear: count(13, 2),

  // The search's values (search.ts, valuation.ts). Set by judgement and tried in self-play.

  /** The new threats that a hand goes on discarding into, before tenpai and at tenpai. */
  exposure: share(0.5),
  tenpaiExposure: share(0.85),
  /** A hand that is not tenpai is given up when an opponent's becomes so. */
  givesWay: chance(0.2),
  /** What the safer and the riskier half of the useless draws cost, beside their mean. */
  saferDraw: factor(0.3),
  riskierDraw: factor(1.7),
  /** The draws that a seat typically has left when a useful tile comes. */
  leftAtArrival: share(0.7),
  /** What unsearched detours add to the chance of a useful draw, at 1-shanten and beyond. */
  wideningOneAway: chance(0.03),
  wideningTwoAway: chance(0.085),
  /** That is divided by the hand's own chance plus this, so a dead hand's stays finite. */
  wideningDamper: withMin(0.001, chance(0.03)),
  /** What multiplies it for an open hand, for seven pairs or orphans, and after a detour. */
  openWidening: factor(1.1),
  irregularWidening: factor(0.3),
  wideningAfterDetours: factor(0.4),
  /** With fewer draws than this, there is less time to widen. */
  drawsToWiden: withMin(1, turns(8)),
  /** The discards that a far hand must make before it could win. */
  turnsOfPushing: turns(2.5),
  /** The rough value's part in a searched one, with `drawsForDetours` draws left or more. */
  roughShareOneAway: share(0.05),
  roughShareTwoAway: share(0.25),
  drawsForDetours: withMin(1, turns(12)),
  /** A search that finds less than this of the rough gain sees no yaku, so that counts for more. */
  blindShare: share(0.4),
  roughShareBlind: share(0.5),
  /** An unsearched hand gets this much of its scaled gain, and at most so much of the best. */
  unsearchedShare: share(0.85),
  unsearchedOfBest: share(0.95),

  // The weights of complete hands (hand/plans.ts). Set to agree with the search on near hands.

  /** The weight of each unseen copy of a missing tile. */
  missingTile: share(0.013),
  /** What multiplies that for a tile that can be called. */
  chiEase: withMin(0.1, factor(1.2)),
  ponOfPair: factor(2.3),
  ponOfSingle: factor(1.4),
  ponOfOrphan: factor(1.3),
  /** The same for a new pair among seven pairs, which has little room, and for thirteen orphans. */
  newPairEase: factor(0.4),
  orphansEase: factor(1.5),
  /** These stand in for the tanyao and pinfu that a closed hand gives up. */
  closedOrphan: factor(0.83),
  closedTriplet: factor(0.81),
  /** What is left of a weight in an open hand, and again for each of its melds. */
  openWeight: factor(0.9),
  meldWeight: factor(0.8),
  /** What multiplies the weight of a plan. */
  sevenPairsAppeal: factor(0.5),
  simplesAppeal: factor(1.3),
  halfFlushAppeal: factor(2.2),
  /** What a plan scores on average. One that stays closed counts its riichi. */
  closedHan: han(2.8),
  sevenPairsHan: han(3.6),
  tripletsHan: han(2.4),
  halfFlushHan: han(2.2),
  fullFlushHan: han(5),

  // From those weights to a rough value (hand/rough.ts, which has the equations). Tuned curves.

  /** The win chance grows as a power of the weight, which falls to this as the draws left grow. */
  leastPower: withMin(0.05, power(0.27)),
  powerByDraws: factor(2.3),
  /** The curve's scale with `usualDraws` left, and how it grows with more. */
  roughScale: factor(5.5),
  usualDraws: withMin(1, turns(12)),
  drawsPower: power(0.85),
  /** It shrinks as a power of the chance that the round lasts until this share of draws is left. */
  leftAtWin: share(0.4),
  lastingPower: power(2),
  /** How soon the curve flattens, and the most that is reported. */
  saturation: factor(0.7),
  mostWinChance: chance(0.9),
  /** The han, besides dora, around which one more is valued in an open and in a closed hand. */
  typicalOpenHan: han(1.3),
  typicalClosedHan: han(2.5),
  /** Bounds for what two more han multiply a gain by, and the power of it that one han gets. */
  leastTwoHanGain: withMin(1, factor(1.1)),
  mostTwoHanGain: withMin(1, factor(2.5)),
  hanPower: withMax(1, power(0.47)),
  /** A plan's appeal is its gain beside a win of so many han and the dora. */
  usualHan: han(3),
  mostAppeal: factor(4),
  appealPower: withMax(2, power(0.8)),
  /** What multiplies a gain when the seat's draw comes at once. */
  freeDraw: factor(1.12),
};

/** The numbers that ExpertBot's judgement rests on, besides its checkpoint. */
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
  definition: Omit<Definition, 'value'>,
): number {
  const { unit, least, most, isWhole } = definition;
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
