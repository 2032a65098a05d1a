import type { GameEvent } from '../../game/engine/events';
import type { DecisionNote } from '../../records/notes';

/** Collects a game's events and notes for its record. Pass its two callbacks to a GameLoop. */
export class GameLog {
  readonly events: GameEvent[] = [];
  /** By round. */
  readonly notes: DecisionNote[][] = [];
  private roundStart = 0;

  readonly listener = (event: GameEvent): void => {
    if (event.type === 'deal') {
      this.roundStart = this.events.length;
      this.notes.push([]);
    }
    this.events.push(event);
  };

  readonly onNote = (decision: Omit<DecisionNote, 'at'>): DecisionNote => {
    const note = { at: this.events.length - this.roundStart, ...decision };
    this.notes.at(-1)!.push(note);
    return note;
  };
}
