// How the round is likely to go on around a seat. Arrays are indexed by the draws that it has left.
import { turnsAfter, type Seat, type Table } from '../../game/engine/state';
import type { SeatView } from '../../game/engine/view';
import { LIMIT_BASE } from '../../game/score/points';
import { fractions } from './kinds';
import type { ExpertParameters } from './parameters';
import type { Payoffs, Worth } from './payoffs';
import type { Threat } from './threats';

export interface Timeline {
  /** The chance that no opponent wins, other than off the seat, before its next draw. */
  readonly survival: readonly number[];
  /** The worth of neither winning, nor dealing in, nor being tenpai at the end. */
  readonly idle: readonly Worth[];
  /** The chance that some opponent becomes tenpai in that turn. */
  readonly readying: readonly number[];
  /** The chance that a given opponent who is not tenpai now has become so by then. */
  readonly newThreat: readonly number[];
  /** What is left of today's chance that opponents discard a wanted tile. */
  readonly supply: readonly number[];
  /** What being tenpai adds when the wall runs out. */
  readonly tenpaiBonus: Worth;
}

/** What a timeline is worked out from. */
interface Setting {
  readonly parameters: ExpertParameters;
  readonly threats: readonly Threat[];
  readonly payoffs: Payoffs;
}

/** A base is rounded to a multiple of this, since the payoffs remember the figures that recur. */
const BASE_STEP = 80;
/** One han and 30 fu. */
const MIN_BASE = 240;

/** The draws left, if nobody calls, for the seat that discards now. */
export function drawsAfterDiscard({ tilesLeft, rules }: Readonly<Table>): number {
  return Math.floor(tilesLeft / rules.seats);
}

/** How many others draw between the turn that is being played and the seat's next. */
export function drawsAhead(table: Readonly<Table>, seat: Seat): number {
  return (turnsAfter(table, table.turn, seat) || table.rules.seats) - 1;
}

/** For a seat that lets `ahead` others draw first. */
export function drawsBehind({ tilesLeft, rules }: Readonly<Table>, ahead: number): number {
  return Math.ceil((tilesLeft - ahead) / rules.seats);
}

/** The worth of an opponent's win whose value is known only on average. */
export function worthOfWin(
  { parameters, payoffs }: Setting,
  winner: Seat,
  from: Seat,
  meanBase: number,
): Worth {
  const { cheapHandChance: cheap, middlingHandChance: middling, dearHandChance: dear } = parameters;
  const sum =
    cheap * payoffs.win(winner, from, roundedBase(parameters.cheapHand * meanBase)) +
    middling * payoffs.win(winner, from, roundedBase(parameters.middlingHand * meanBase)) +
    dear * payoffs.win(winner, from, roundedBase(parameters.dearHand * meanBase));
  return sum / (cheap + middling + dear);
}

function roundedBase(base: number): number {
  const rounded = BASE_STEP * Math.round(base / BASE_STEP);
  return Math.min(LIMIT_BASE.yakuman, Math.max(MIN_BASE, rounded));
}

function worthOfWinOffOthers(setting: Setting, threat: Threat): Worth {
  const { threats } = setting;
  const { tsumoShare } = setting.parameters;
  let worth = 0;
  for (const payer of threats) {
    const share = payer === threat ? tsumoShare : (1 - tsumoShare) / (threats.length - 1);
    worth +=
      share * worthOfWin(setting, threat.opponent.seat, payer.opponent.seat, threat.eventualBase);
  }
  return worth;
}

/** The chance that an opponent who is not tenpai becomes so in one turn. */
function readyingRate(
  parameters: ExpertParameters,
  { opponent }: Threat,
  turnsAhead: number,
  seats: number,
): number {
  const { readyingPerTurn, readyingDelay, leastReadying, mostReadying } = parameters;
  const grown = readyingPerTurn * (opponent.turns + turnsAhead - readyingDelay);
  const closed = Math.min(mostReadying, Math.max(leastReadying, grown));
  const usual = seats === 3 ? parameters.readyingOfThree : 1;
  const pace = usual * (opponent.rivalsInRiichi > 0 ? parameters.readyingFacingRiichi : 1);
  return pace * (closed + parameters.readyingPerCall * opponent.calls);
}

/** `tenpai` is each opponent's chance, and `own` the seat's bit if it is tenpai itself. */
function worthOfDraw({ payoffs, threats }: Setting, tenpai: readonly number[], own: number): Worth {
  let worth = 0;
  for (let pattern = 0; pattern < 1 << threats.length; pattern++) {
    let chance = 1;
    let seats = own;
    for (let index = 0; index < threats.length; index++) {
      const isReady = (pattern >> index) & 1;
      chance *= isReady ? tenpai[index] : 1 - tenpai[index];
      seats |= isReady << threats[index].opponent.seat;
    }
    if (chance > 0) worth += chance * payoffs.exhaustiveDraw(seats);
  }
  return worth;
}

/** `inRiichi` is whether the seat is taken to be, which makes opponents careful. */
export function timelineOf(
  { table, seat }: SeatView,
  setting: Setting,
  inRiichi: boolean,
): Timeline {
  const { parameters, threats } = setting;
  const boldness = inRiichi ? parameters.boldnessFacingRiichi : 1;
  const supplyKept = inRiichi ? parameters.supplyKeptInRiichi : parameters.supplyKept;
  const { tilesLeft, rules } = table;
  const draws = drawsAfterDiscard(table);
  const [worths, tenpai] = [fractions(threats.length, 0), fractions(threats.length, 0)];
  threats.forEach((threat, index) => {
    worths[index] = worthOfWinOffOthers(setting, threat);
    tenpai[index] = threat.tenpai;
  });
  // One more than `draws`, for a seat that passes a call or declares a kan and so draws at once.
  const filled = (value: number): number[] => fractions(draws + 2, value);
  const [survival, supply] = [filled(1), filled(1)];
  // `lost` is the worth of the opponents' wins in a turn, times their chance.
  const [lost, readying, newThreat] = [filled(0), filled(0), filled(0)];

  const winRate = rules.seats === 3 ? parameters.winsInATurnOfThree : parameters.winsInATurn;
  let risen = 0;
  for (let left = draws; left >= 0; left--) {
    // After the seat's last draw, the wall lasts for only part of a turn.
    const share = left > 0 ? 1 : (tilesLeft % rules.seats) / rules.seats;
    let meanRate = 0;
    threats.forEach((threat, index) => {
      const isLocked = threat.opponent.inRiichi;
      const wins = tenpai[index] * share * winRate * (isLocked ? 1 : (1 + boldness) / 2);
      lost[left] += survival[left] * wins * worths[index];
      survival[left] *= 1 - wins;
      if (isLocked) return;
      const rate = share * boldness * readyingRate(parameters, threat, draws - left, rules.seats);
      const still = (tenpai[index] - wins) / (1 - wins);
      tenpai[index] = still + (1 - still) * rate;
      readying[left] += (1 - threat.tenpai) * rate;
      meanRate += rate / threats.length;
    });
    risen = risen * (1 - winRate * (1 - risen)) + (1 - risen) * meanRate;
    newThreat[left] = risen;
    supply[left] = supplyKept ** (draws - left);
  }
  survival[draws + 1] = survival[draws];
  lost[draws + 1] = lost[draws];

  const noten = worthOfDraw(setting, tenpai, 0);
  const tenpaiBonus = worthOfDraw(setting, tenpai, 1 << seat) - noten;
  const idle = filled(0);
  for (let left = 0; left < idle.length; left++) {
    idle[left] = lost[left] + survival[left] * (left > 0 ? idle[left - 1] : noten);
  }
  return { survival, idle, readying, newThreat, supply, tenpaiBonus };
}
