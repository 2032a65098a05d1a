// How the round is likely to go on around a seat. Arrays are indexed by the draws that it has left.
import type { Seat } from '../../game/engine/state';
import type { SeatView } from '../../game/engine/view';
import { LIMIT_BASE } from '../../game/score/points';
import { drawsAfterDiscard } from './draws';
import type { Stakes, Worth } from './stakes';
import type { Threat } from './threats';

export interface Course {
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

/** How opponents play against the seat. */
interface Manner {
  /** The share of their usual progress that they make. */
  readonly boldness: number;
  /** What each turn leaves of the supply. */
  readonly supplyKept: number;
}

export const UNAWARE: Manner = { boldness: 1, supplyKept: 0.94 };
export const FACING_RIICHI: Manner = { boldness: 0.5, supplyKept: 0.975 };

/** By the seats at the table, the chance that a tenpai opponent wins in a turn, not off the seat. */
const WINS_IN_A_TURN = { 3: 0.115, 4: 0.095 };
const TSUMO_SHARE = 0.58;
/** A hand's value spreads around its mean. */
const SPREAD = [
  { multiple: 0.42, chance: 0.36 },
  { multiple: 1.05, chance: 0.42 },
  { multiple: 1.85, chance: 0.22 },
];
/** A base is rounded to a multiple of this, since the stakes remember the figures that recur. */
const BASE_STEP = 80;
/** One han and 30 fu. */
const LEAST_BASE = 240;

/** The worth of an opponent's win whose value is known only on average. */
export function worthOfWin(stakes: Stakes, winner: Seat, from: Seat, meanBase: number): Worth {
  let worth = 0;
  for (const { multiple, chance } of SPREAD) {
    const rounded = BASE_STEP * Math.round((multiple * meanBase) / BASE_STEP);
    const base = Math.min(LIMIT_BASE.yakuman, Math.max(LEAST_BASE, rounded));
    worth += chance * stakes.win(winner, from, base);
  }
  return worth;
}

function worthOfWinOffOthers(stakes: Stakes, threat: Threat, threats: readonly Threat[]): Worth {
  let worth = 0;
  for (const payer of threats) {
    const share = payer === threat ? TSUMO_SHARE : (1 - TSUMO_SHARE) / (threats.length - 1);
    worth +=
      share * worthOfWin(stakes, threat.opponent.seat, payer.opponent.seat, threat.eventualBase);
  }
  return worth;
}

/** The chance that an opponent who is not tenpai becomes so in one turn. */
function readyingRate({ opponent }: Threat, turnsAhead: number, seats: number): number {
  const closed = Math.min(0.085, Math.max(0.004, 0.0125 * (opponent.turns + turnsAhead - 2)));
  const pace = (seats === 3 ? 1.3 : 1) * (opponent.rivalsInRiichi > 0 ? 0.5 : 1);
  return pace * (closed + 0.05 * opponent.calls);
}

/** `tenpai` is each opponent's chance, and `own` the seat's bit if it is tenpai itself. */
function worthOfDraw(
  stakes: Stakes,
  threats: readonly Threat[],
  tenpai: readonly number[],
  own: number,
): Worth {
  let worth = 0;
  for (let pattern = 0; pattern < 1 << threats.length; pattern++) {
    let chance = 1;
    let seats = own;
    for (let index = 0; index < threats.length; index++) {
      const isReady = (pattern >> index) & 1;
      chance *= isReady ? tenpai[index] : 1 - tenpai[index];
      seats |= isReady << threats[index].opponent.seat;
    }
    if (chance > 0) worth += chance * stakes.exhaustiveDraw(seats);
  }
  return worth;
}

export function courseOf(
  { table, seat }: SeatView,
  threats: readonly Threat[],
  stakes: Stakes,
  { boldness, supplyKept }: Manner,
): Course {
  const { tilesLeft, rules } = table;
  const draws = drawsAfterDiscard(table);
  const worths = threats.map((threat) => worthOfWinOffOthers(stakes, threat, threats));
  const tenpai = threats.map((threat) => threat.tenpai);
  // One more than `draws`, for a seat that passes a call or declares a kan and so draws at once.
  const filled = (value: number): number[] => new Array<number>(draws + 2).fill(value);
  const [survival, supply] = [filled(1), filled(1)];
  // `lost` is the worth of the opponents' wins in a turn, times their chance.
  const [lost, readying, newThreat] = [filled(0), filled(0), filled(0)];

  const winRate = WINS_IN_A_TURN[rules.seats];
  let risen = 0;
  for (let left = draws; left >= 0; left--) {
    // After the seat's last draw, the wall lasts for only part of a turn.
    const share = left > 0 ? 1 : (tilesLeft % rules.seats) / rules.seats;
    let meanRate = 0;
    threats.forEach((threat, index) => {
      const { inRiichi } = threat.opponent;
      const wins = tenpai[index] * share * winRate * (inRiichi ? 1 : (1 + boldness) / 2);
      lost[left] += survival[left] * wins * worths[index];
      survival[left] *= 1 - wins;
      if (inRiichi) return;
      const rate = share * boldness * readyingRate(threat, draws - left, rules.seats);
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

  const noten = worthOfDraw(stakes, threats, tenpai, 0);
  const tenpaiBonus = worthOfDraw(stakes, threats, tenpai, 1 << seat) - noten;
  const idle: Worth[] = [];
  survival.forEach((goesOn, left) =>
    idle.push(lost[left] + goesOn * (left > 0 ? idle[left - 1] : noten)),
  );
  return { survival, idle, readying, newThreat, supply, tenpaiBonus };
}
