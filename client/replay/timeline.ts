// A game as a sequence of frames, one after each event of each round.
import type { GameEvent } from '../../game/engine/events';
import { seatsOf, type Hand, type Seat, type Table } from '../../game/engine/state';
import type { Transcript } from '../../records/record';
import { dealOf, onlySeatOf, resultOf } from '../../records/transcript';
import { walkEvents } from '../../records/walk-events';
import { summariseRound, type RoundSummary } from '../table/model';

export interface ReplayPosition {
  readonly round: number;
  /** The index of the round's latest event. */
  readonly frame: number;
}

interface Frame {
  readonly table: Readonly<Table>;
  /** Null for a hand that one seat's log hides. */
  readonly hands: readonly (Readonly<Hand> | null)[];
  readonly event: GameEvent;
}

/** How long each event is shown during playback, in milliseconds. */
export const EVENT_DURATION_MS: Readonly<Record<GameEvent['type'], number>> = {
  deal: 700,
  draw: 300,
  discard: 400,
  deposit: 100,
  meld: 700,
  north: 700,
  indicator: 200,
  result: 7000,
  nextRound: 0,
  gameOver: 0,
};

export function roundSummaries({ rounds }: Transcript): RoundSummary[] {
  return rounds.map((round) => summariseRound({ ...dealOf(round).start, result: resultOf(round) }));
}

export class Timeline {
  private readonly frames: Frame[][] = [];

  constructor(private readonly transcript: Transcript) {}

  /** A round's frames, which are computed on first use. */
  framesOf(round: number): readonly Frame[] {
    return (this.frames[round] ??= this.computeFrames(round));
  }

  /** The nearest position that exists. */
  clamp({ round: wanted, frame }: ReplayPosition): ReplayPosition {
    const round = Math.max(0, Math.min(wanted, this.transcript.rounds.length - 1));
    return { round, frame: Math.max(0, Math.min(frame, this.framesOf(round).length - 1)) };
  }

  /** The position one event forward or back, across rounds. Null at either end of the game. */
  adjacent({ round, frame }: ReplayPosition, direction: 1 | -1): ReplayPosition | null {
    if (this.framesOf(round)[frame + direction]) return { round, frame: frame + direction };
    if (!this.transcript.rounds[round + direction]) return null;
    return this.clamp({ round: round + direction, frame: direction > 0 ? 0 : Infinity });
  }

  /** A seat's next or previous turn, or the start or end of a round if that comes first. */
  adjacentTurn(from: ReplayPosition, direction: 1 | -1, seat: Seat): ReplayPosition | null {
    for (let at = this.adjacent(from, direction); at; at = this.adjacent(at, direction)) {
      const { table, event } = this.framesOf(at.round)[at.frame];
      const isTurn = table.step === 'turn' && table.turn === seat && event.type !== 'indicator';
      const isLast = this.adjacent(at, direction) === null;
      if (isTurn || table.result || at.frame === 0 || isLast) return at;
    }
    return null;
  }

  private computeFrames(round: number): Frame[] {
    const { rules, rounds, outcome } = this.transcript;
    const ending: GameEvent[] =
      outcome && round === rounds.length - 1 ? [{ type: 'gameOver', outcome }] : [];
    const onlySeat = onlySeatOf(this.transcript);
    const seats = seatsOf(rules);
    const events = [...rounds[round].events, ...ending];
    const walk = walkEvents(rules, events, onlySeat === null ? seats : [onlySeat]);
    return Array.from(walk, ({ event, after: views }) => {
      const hands = seats.map((seat) => views.find((view) => view.seat === seat)?.hand ?? null);
      return { table: views[0].table, hands, event };
    });
  }
}
