// A game as a row of positions: each round has one after every event.
import type { GameEvent } from '../../game/engine/events';
import { firstView, followEvent } from '../../game/engine/follow';
import { seatsOf, type Hand, type Seat, type Table } from '../../game/engine/state';
import type { Transcript } from '../../records/record';
import { dealOf, onlySeatOf, resultOf } from '../../records/transcript';
import { summaryOf, type RoundSummary } from '../table/scene';

export interface Position {
  readonly round: number;
  /** Which of the round's frames: the index of its last event that has happened. */
  readonly frame: number;
}

interface Frame {
  readonly table: Readonly<Table>;
  /** Null for those that one seat's log hides. */
  readonly hands: readonly (Readonly<Hand> | null)[];
  readonly event: GameEvent;
}

/** How many milliseconds an event stays on show while a game plays by itself. */
export const PACE: Readonly<Record<GameEvent['type'], number>> = {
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

export function summariesOf({ rounds }: Transcript): RoundSummary[] {
  return rounds.map((round) => summaryOf({ ...dealOf(round).start, result: resultOf(round) }));
}

export class Timeline {
  private readonly frames: Frame[][] = [];

  constructor(private readonly transcript: Transcript) {}

  /** Rounds are played through only when they are first looked at. */
  framesOf(round: number): readonly Frame[] {
    return (this.frames[round] ??= this.play(round));
  }

  /** The nearest position that exists. */
  clamp({ round: wanted, frame }: Position): Position {
    const round = Math.max(0, Math.min(wanted, this.transcript.rounds.length - 1));
    return { round, frame: Math.max(0, Math.min(frame, this.framesOf(round).length - 1)) };
  }

  /** One event on or back, across rounds. Null at either end of the game. */
  beside({ round, frame }: Position, direction: 1 | -1): Position | null {
    if (this.framesOf(round)[frame + direction]) return { round, frame: frame + direction };
    if (!this.transcript.rounds[round + direction]) return null;
    return this.clamp({ round: round + direction, frame: direction > 0 ? 0 : Infinity });
  }

  /** The next or previous turn of a seat, stopping also where a round begins or ends. */
  turnBeside(from: Position, direction: 1 | -1, seat: Seat): Position | null {
    for (let at = this.beside(from, direction); at; at = this.beside(at, direction)) {
      const { table, event } = this.framesOf(at.round)[at.frame];
      const isTurn = table.step === 'turn' && table.turn === seat && event.type !== 'indicator';
      const isLast = this.beside(at, direction) === null;
      if (isTurn || table.result || at.frame === 0 || isLast) return at;
    }
    return null;
  }

  private play(round: number): Frame[] {
    const { rules, rounds, outcome } = this.transcript;
    const ending: GameEvent[] =
      outcome && round === rounds.length - 1 ? [{ type: 'gameOver', outcome }] : [];
    const onlySeat = onlySeatOf(this.transcript);
    const seats = seatsOf(rules);
    let views = (onlySeat === null ? seats : [onlySeat]).map((seat) => firstView(rules, seat));
    return [...rounds[round].events, ...ending].map((event) => {
      views = views.map((view) => followEvent(view, event));
      const hands = seats.map((seat) => views.find((view) => view.seat === seat)?.hand ?? null);
      return { table: views[0].table, hands, event };
    });
  }
}
