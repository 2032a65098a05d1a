// What a bot says about its own decisions. Only our own record format keeps it.
import type { Action } from '../game/engine/actions';
import type { Seat } from '../game/engine/state';

/** An action that a bot weighed. A higher score is better, on a scale of the bot's own. */
export interface ScoredOption {
  readonly action: Action;
  readonly score: number;
  readonly note?: string;
}

/** Why a bot chose as it did, in words, in scores, or both. */
export interface Explanation {
  readonly note?: string;
  readonly options?: readonly ScoredOption[];
}

/** An explanation with the decision that it belongs to. */
export interface DecisionNote extends Explanation {
  readonly seat: Seat;
  /** How many of the round's events had happened when the seat was asked. */
  readonly at: number;
  readonly action: Action;
}

/** In characters, and options for one decision. With `bytes` for a game, its record can be read. */
export const NOTE_LIMITS = { note: 500, optionNote: 100, options: 40, bytes: 3 * 2 ** 20 } as const;

function clipped(note: string | undefined, length: number): { note?: string } {
  if (note === undefined) return {};
  return { note: note.length > length ? `${note.slice(0, length - 1)}…` : note };
}

/** Cuts long texts short, and keeps the best of too many options. */
export function limitExplanation({ note, options }: Explanation): Explanation {
  const limited = clipped(note, NOTE_LIMITS.note);
  if (!options) return limited;
  const scored = options.filter(({ score }) => Number.isFinite(score));
  if (scored.length > NOTE_LIMITS.options) scored.sort((a, b) => b.score - a.score);
  return {
    ...limited,
    options: scored.slice(0, NOTE_LIMITS.options).map(({ action, score, note }) => ({
      action,
      score,
      ...clipped(note, NOTE_LIMITS.optionNote),
    })),
  };
}
