// How long a person has for a decision. All times are in milliseconds.
import type { Seat, Step } from '../../game/engine/state';
import { isUntimedAlone, type MatchClock } from '../../protocol/lobby';
import { seatsIn, type MatchData, type StoredState } from '../storage/stored';

/** The time that a seat has left for this decision and in its bank. No seat is shown another's. */
export interface ClockView {
  readonly turnMs: number;
  readonly bankMs: number;
}

const UNTIMED_READY = 120_000;

function usesBank(step: Step): boolean {
  return step === 'turn' || step === 'callWindow';
}

/** The time that a person has for a step before their bank. */
function timeFor(step: Step, match: MatchData): number {
  const { clock } = match.setupData;
  if (clock) return 1000 * clock.turnSeconds * (usesBank(step) ? 1 : 2);
  return usesBank(step) || isUntimedAlone(seatsIn(match), match.setupData)
    ? Infinity
    : UNTIMED_READY;
}

export function fullBanks(seats: number, clock: MatchClock | null): number[] {
  return Array<number>(seats).fill(1000 * (clock?.bankSeconds ?? 0));
}

/** What is left of a seat's time, `elapsed` into the current decision. Null if it has no limit. */
export function timeLeft(
  { G, host }: StoredState,
  match: MatchData,
  seat: Seat,
  elapsed: number,
): ClockView | null {
  const { step } = G.table;
  const left = timeFor(step, match) - elapsed;
  if (left === Infinity) return null;
  const bank = usesBank(step) ? host.banksMs[seat] : 0;
  return {
    turnMs: Math.round(Math.max(0, left)),
    bankMs: Math.round(Math.max(0, bank + Math.min(0, left))),
  };
}

/** The banks once these seats have acted, `elapsed` into the decision. A new round fills them. */
export function banksAfter(
  state: StoredState,
  match: MatchData,
  seats: readonly Seat[],
  elapsed: number,
): number[] {
  const { banksMs } = state.host;
  if (!usesBank(state.G.table.step)) return fullBanks(banksMs.length, match.setupData.clock);
  return banksMs.map((bank, seat) =>
    seats.includes(seat) ? (timeLeft(state, match, seat, elapsed)?.bankMs ?? bank) : bank,
  );
}
