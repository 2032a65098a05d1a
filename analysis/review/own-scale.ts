// Reviews by an engine's own values, such as Mortal's Q-values, and the notes that store them.
import { actionInfo, isSameChoice, type Action } from '../../game/engine/actions';
import type { Seat } from '../../game/engine/state';
import { kindOf } from '../../game/tiles/tile';
import type { DecisionNote, ScoredOption } from '../../records/notes';
import type { Transcript } from '../../records/record';
import type { Advice } from '../expert/advice';
import { distinctOptions } from '../explanation/comparison';
import type { ReviewedDecision } from './review';

/** Mortal has one value for riichi with any tile, and one for a call with or without a red five. */
function sharesValue(first: Action, second: Action): boolean {
  const [a, b] = [actionInfo(first), actionInfo(second)];
  if (a.type !== b.type || a.type === 'discard') return false;
  return a.type === 'riichi' || a.tiles.map(kindOf).join() === b.tiles.map(kindOf).join();
}

/**
 * Replaces a decision's scores with an engine's, and keeps the reasons. If the engine left out the
 * played action, that gets its lowest score, so the cost is a lower bound.
 */
export function withOwnScores(
  decision: ReviewedDecision,
  scores: readonly ScoredOption[],
  reviewer: string,
): ReviewedDecision {
  const { played } = decision;
  const scored = distinctOptions(scores.toSorted((a, b) => b.score - a.score)).flatMap(
    ({ action, score }): Advice[] => {
      const advice = decision.options.find((option) => isSameChoice(option.action, action));
      if (!advice) return [];
      return [{ ...advice, action: isSameChoice(action, played) ? played : action, score }];
    },
  );
  const similar = scored.find(({ action }) => sharesValue(action, played)) ?? scored.at(-1);
  const own = scored.find(({ action }) => action === played) ?? {
    ...decision.options.find(({ action }) => action === played)!,
    score: similar?.score ?? 0,
  };
  const options = [...new Set([...scored, own])].sort((a, b) => b.score - a.score);
  return { ...decision, options, cost: options[0].score - own.score, reviewer };
}

/** Applies the review that a record stores for a seat. Without one, returns the decisions as they are. */
export function withStoredReview(
  { rounds }: Transcript,
  seat: Seat,
  decisions: readonly ReviewedDecision[],
): readonly ReviewedDecision[] {
  const isReview = (note: DecisionNote): boolean => note.seat === seat && !!note.reviewer;
  const stored = rounds.map(({ notes = [] }) => notes.filter(isReview));
  if (stored.every((notes) => notes.length === 0)) return decisions;
  return decisions.flatMap((decision) => {
    const note = stored[decision.round].find(({ at }) => at === decision.event);
    return note ? withOwnScores(decision, note.options ?? [], note.reviewer!) : [];
  });
}

/** Stores an engine's review of a seat in the game's notes, in place of any earlier review of it. */
export function storeReview(
  game: Transcript,
  seat: Seat,
  decisions: readonly ReviewedDecision[],
): Transcript {
  const rounds = game.rounds.map((round, index) => {
    const kept = round.notes?.filter((note) => note.seat !== seat || !note.reviewer) ?? [];
    const added = decisions
      .filter((decision) => decision.round === index && decision.reviewer)
      .map(({ event, played, options, reviewer }): DecisionNote => {
        const scores = options.map(({ action, score }) => ({ action, score }));
        return { seat, at: event, action: played, options: scores, reviewer };
      });
    return { ...round, notes: [...kept, ...added].sort((a, b) => a.at - b.at) };
  });
  return { ...game, rounds };
}
