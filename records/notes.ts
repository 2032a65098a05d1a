// Bots' explanations of their decisions. Only the native record format stores them.
import type { Action } from '../game/engine/actions';
import type { Seat } from '../game/engine/state';

/** An action that a bot evaluated. A higher score is better; the scale is up to the bot. */
export interface ScoredOption {
  readonly action: Action;
  readonly score: number;
  readonly note?: string;
}

/** A bot's explanation of a decision: text, scored options, or both. */
export interface Explanation {
  readonly note?: string;
  readonly options?: readonly ScoredOption[];
}

/** An explanation with the decision that it belongs to. */
export interface DecisionNote extends Explanation {
  readonly seat: Seat;
  /** The number of the round's events that precede the decision. */
  readonly at: number;
  readonly action: Action;
  /** Tells `transcribe` that the bot made a fault, and that this is the default action. */
  readonly isFault?: boolean;
  /** The bot that gave the scores, if it reviewed the seat's decision and did not make it. */
  readonly reviewer?: string;
}

/**
 * `note` and `optionNote` are in characters, and `options` is per decision. `bytes` is per game,
 * and keeps a record within the size that the readers accept.
 */
export const NOTE_LIMITS = { note: 500, optionNote: 100, options: 40, bytes: 3 * 2 ** 20 } as const;

function truncateNote(note: string | undefined, length: number): { note?: string } {
  if (note === undefined) return {};
  return { note: note.length > length ? `${note.slice(0, length - 1)}…` : note };
}

/** Truncates long notes, and keeps only the best options if there are too many. */
export function limitExplanation({ note, options }: Explanation): Explanation {
  const limited = truncateNote(note, NOTE_LIMITS.note);
  if (!options) return limited;
  const scored = options.filter(({ score }) => Number.isFinite(score));
  if (scored.length > NOTE_LIMITS.options) scored.sort((a, b) => b.score - a.score);
  return {
    ...limited,
    options: scored.slice(0, NOTE_LIMITS.options).map(({ action, score, note }) => ({
      action,
      score,
      ...truncateNote(note, NOTE_LIMITS.optionNote),
    })),
  };
}
