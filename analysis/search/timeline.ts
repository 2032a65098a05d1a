// Forecasts the opponents' progress, turn by turn. With n draws left for the seat,
//
//   baseline(n) = opponentWins(n) + survival(n) * baseline(n - 1)
//
// where opponentWins(n) sums chance * utility over the opponents' wins in that turn, and
// baseline(-1) is the utility of being noten in an exhaustive draw.
import { turnsAfter, type Seat, type Table } from '../../game/engine/state';
import { LIMIT_BASE } from '../../game/score/points';
import type { ExpertParameters } from '../expert/parameters';
import { floatArray } from '../features/encoding';
import type { TableSummary } from '../features/table-summary';
import type { Threat } from '../opponents/threats';
import type { Payoffs, Utility } from '../placement/payoffs';

/** Each array is indexed by the number of draws that the seat has left. */
export interface RoundTimeline {
  /** The chance that no opponent wins before the seat's next draw, other than on its discard. */
  readonly survival: readonly number[];
  /** The expected utility if the seat never wins, never deals in, and ends noten. */
  readonly baseline: readonly Utility[];
  /** The chance that some opponent becomes tenpai in that turn. */
  readonly tenpaiRate: readonly number[];
  /** The chance that a given opponent who is not tenpai now has become so by then. */
  readonly newThreat: readonly number[];
  /** The chance that opponents discard a needed tile, relative to that chance now. */
  readonly supply: readonly number[];
  /** The utility that being tenpai adds in an exhaustive draw. */
  readonly tenpaiBonus: Utility;
}

interface TimelineInputs {
  readonly parameters: ExpertParameters;
  readonly threats: readonly Threat[];
  readonly table: TableSummary;
  readonly payoffs: Payoffs;
}

/** Base points are rounded to a multiple of this, so that the payoffs' cache is hit more often. */
const BASE_STEP = 80;
/** The base points of one han and 30 fu. */
const MIN_BASE = 240;

/** The draws left, if nobody calls, for the seat that discards now. */
export function drawsAfterDiscard({ tilesLeft, rules }: Readonly<Table>): number {
  return Math.floor(tilesLeft / rules.seats);
}

/** How many opponents draw between the current turn and the seat's next. */
export function opponentDrawsFirst(table: Readonly<Table>, seat: Seat): number {
  return (turnsAfter(table, table.turn, seat) || table.rules.seats) - 1;
}

/** The draws left for a seat whose next draw comes after `ahead` opponents' draws. */
export function ownDrawsLeft({ tilesLeft, rules }: Readonly<Table>, ahead: number): number {
  return Math.ceil((tilesLeft - ahead) / rules.seats);
}

/** The expected utility of an opponent's win, given only the mean of its base points. */
export function utilityOfWin(
  { parameters, payoffs }: TimelineInputs,
  winner: Seat,
  from: Seat,
  meanBase: number,
): Utility {
  const {
    cheapHandChance: cheap,
    middlingHandChance: middling,
    dearHandChance: large,
  } = parameters;
  const sum =
    cheap * payoffs.win(winner, from, roundedBase(parameters.cheapHand * meanBase)) +
    middling * payoffs.win(winner, from, roundedBase(parameters.middlingHand * meanBase)) +
    large * payoffs.win(winner, from, roundedBase(parameters.dearHand * meanBase));
  return sum / (cheap + middling + large);
}

function roundedBase(base: number): number {
  const rounded = BASE_STEP * Math.round(base / BASE_STEP);
  return Math.min(LIMIT_BASE.yakuman, Math.max(MIN_BASE, rounded));
}

function utilityOfWinOffOthers(inputs: TimelineInputs, threat: Threat): Utility {
  const { threats } = inputs;
  const { tsumoShare } = inputs.parameters;
  let utility = 0;
  for (const payer of threats) {
    const share = payer === threat ? tsumoShare : (1 - tsumoShare) / (threats.length - 1);
    utility +=
      share * utilityOfWin(inputs, threat.opponent.seat, payer.opponent.seat, threat.eventualBase);
  }
  return utility;
}

/** The chance that an opponent who is not tenpai becomes so in one turn. */
function tenpaiRateOf(inputs: TimelineInputs, { opponent }: Threat, turnsAhead: number): number {
  const { parameters, table } = inputs;
  const { readyingPerTurn, readyingDelay, leastReadying, mostReadying } = parameters;
  const grown = readyingPerTurn * (opponent.turns + turnsAhead - readyingDelay);
  const closed = Math.min(mostReadying, Math.max(leastReadying, grown));
  const seatsFactor = table.rules.seats === 3 ? parameters.readyingOfThree : 1;
  const pace = seatsFactor * (opponent.opponentsInRiichi > 0 ? parameters.readyingFacingRiichi : 1);
  return pace * (closed + parameters.readyingPerCall * opponent.calls);
}

/** `tenpai` has each opponent's chance of tenpai. `own` is the seat's bit if it is tenpai, or 0. */
function utilityOfDraw(inputs: TimelineInputs, tenpai: readonly number[], own: number): Utility {
  const { payoffs, threats } = inputs;
  let utility = 0;
  for (let pattern = 0; pattern < 1 << threats.length; pattern++) {
    let chance = 1;
    let seats = own;
    for (let index = 0; index < threats.length; index++) {
      const isTenpai = (pattern >> index) & 1;
      chance *= isTenpai ? tenpai[index] : 1 - tenpai[index];
      seats |= isTenpai << threats[index].opponent.seat;
    }
    if (chance > 0) utility += chance * payoffs.exhaustiveDraw(seats);
  }
  return utility;
}

/** `inRiichi` assumes that the seat is in riichi, which makes the opponents more cautious. */
export function computeTimeline(inputs: TimelineInputs, inRiichi: boolean): RoundTimeline {
  const { table, seat } = inputs.table.view;
  const { parameters, threats } = inputs;
  const aggression = inRiichi ? parameters.boldnessFacingRiichi : 1;
  const supplyKept = inRiichi ? parameters.supplyKeptInRiichi : parameters.supplyKept;
  const { tilesLeft, rules } = table;
  const draws = drawsAfterDiscard(table);
  const [utilities, tenpai] = [floatArray(threats.length, 0), floatArray(threats.length, 0)];
  threats.forEach((threat, index) => {
    utilities[index] = utilityOfWinOffOthers(inputs, threat);
    tenpai[index] = threat.tenpai;
  });
  // Indices run to draws + 1, for a seat that passes a call or declares a kan and draws at once.
  const filled = (value: number): number[] => floatArray(draws + 2, value);
  const [survival, supply] = [filled(1), filled(1)];
  const [opponentWins, tenpaiRate, newThreat] = [filled(0), filled(0), filled(0)];

  const winRate = rules.seats === 3 ? parameters.winsInATurnOfThree : parameters.winsInATurn;
  let newlyTenpai = 0;
  for (let left = draws; left >= 0; left--) {
    // After the seat's last draw, the wall lasts for only part of a turn.
    const share = left > 0 ? 1 : (tilesLeft % rules.seats) / rules.seats;
    let meanRate = 0;
    threats.forEach((threat, index) => {
      const isInRiichi = threat.opponent.inRiichi;
      const wins = tenpai[index] * share * winRate * (isInRiichi ? 1 : (1 + aggression) / 2);
      opponentWins[left] += survival[left] * wins * utilities[index];
      survival[left] *= 1 - wins;
      if (isInRiichi) return;
      const rate = share * aggression * tenpaiRateOf(inputs, threat, draws - left);
      const stillTenpai = (tenpai[index] - wins) / (1 - wins);
      tenpai[index] = stillTenpai + (1 - stillTenpai) * rate;
      tenpaiRate[left] += (1 - threat.tenpai) * rate;
      meanRate += rate / threats.length;
    });
    newlyTenpai = newlyTenpai * (1 - winRate * (1 - newlyTenpai)) + (1 - newlyTenpai) * meanRate;
    newThreat[left] = newlyTenpai;
    supply[left] = supplyKept ** (draws - left);
  }
  survival[draws + 1] = survival[draws];
  opponentWins[draws + 1] = opponentWins[draws];

  const noten = utilityOfDraw(inputs, tenpai, 0);
  const tenpaiBonus = utilityOfDraw(inputs, tenpai, 1 << seat) - noten;
  const baseline = filled(0);
  for (let left = 0; left < baseline.length; left++) {
    baseline[left] = opponentWins[left] + survival[left] * (left > 0 ? baseline[left - 1] : noten);
  }
  return { survival, baseline, tenpaiRate, newThreat, supply, tenpaiBonus };
}
