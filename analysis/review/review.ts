// Compares a recorded player's choices with a bot's. It also runs in a browser.
import { formatAction, type Action } from '../../game/engine/actions';
import type { Seat } from '../../game/engine/state';
import { legalActions, viewOf, type SeatView } from '../../game/engine/view';
import { InputError, quote } from '../../game/errors';
import type { Rules } from '../../game/rules/options';
import { decisionsOf } from '../../records/decisions';
import type { Transcript, TranscriptRound } from '../../records/record';
import { onlySeatOf } from '../../records/transcript';
import { walkEvents } from '../../records/walk-events';
import type { Advice } from '../expert/advice';
import { neuralAdviserWith } from '../neural/neural-adviser';

/** One decision of a recorded player, with the reviewer's score for each option. */
export interface ReviewedDecision {
  /** An index into the transcript's rounds. */
  readonly round: number;
  /** The index of the round's first event after the decision. */
  readonly event: number;
  readonly view: SeatView;
  readonly played: Action;
  /** Every legal action, best first. */
  readonly options: readonly Advice[];
  /** The best option's score minus the played one's, in places. It is 0 if they agree. */
  readonly cost: number;
  /** Names the engine whose own values replace the scores and the cost, which are then not places. */
  readonly reviewer?: string;
}

/** Any object that scores the options of a decision, such as an ExpertBot or a NeuralBot. */
export interface Reviewer {
  /** Every legal action, best first. */
  advise(view: SeatView): Advice[];
}

export function regretOf(options: readonly Advice[], action: Action): number {
  const option = options.find((candidate) => candidate.action === action);
  if (!option) throw new InputError(`the advice leaves out ${formatAction(action)}`);
  return options[0].score - option.score;
}

/** Maps the number of each decision in a round to the index of the first event after it. */
function decisionIndices(rules: Rules, { events }: TranscriptRound): number[] {
  const indices: number[] = [];
  for (const { index, after } of walkEvents(rules, events, null)) {
    indices[after.table.decision] ??= index + 1;
  }
  return indices;
}

/** Throws unless the game has this seat, and shows its tiles. */
export function checkReviewedSeat(game: Transcript, seat: Seat): void {
  const { rules } = game;
  if (!Number.isInteger(seat) || seat < 0 || seat >= rules.seats) {
    throw new InputError(`this game has the seats 0 to ${rules.seats - 1}, not ${quote(seat)}`);
  }
  const onlySeat = onlySeatOf(game);
  if (onlySeat !== null && onlySeat !== seat) {
    throw new InputError(`this log shows only the tiles of seat ${onlySeat}, so review that seat`);
  }
}

/**
 * Reviews one seat's play, by default with NeuralBot. Yields each decision that had more than one
 * legal action, in order. A call that another seat's claim would have beaten is left out, because
 * the record does not show whether it was made.
 */
export function* reviewGame(
  game: Transcript,
  seat: Seat,
  reviewer: Reviewer = neuralAdviserWith(),
): Generator<ReviewedDecision> {
  const { rules, rounds } = game;
  checkReviewedSeat(game, seat);
  if (typeof reviewer?.advise !== 'function') {
    throw new InputError('a reviewer needs an advise(view) method, as ExpertBot has');
  }
  for (const [round, recorded] of rounds.entries()) {
    const indices = decisionIndices(rules, recorded);
    // A one-round transcript numbers its decisions as `decisionIndices` does.
    const decisions = decisionsOf({ ...game, rounds: [recorded] });
    for (const { seat: actor, action: played, state } of decisions) {
      if (actor !== seat || played === null) continue;
      const view = viewOf(state, seat);
      if (legalActions(view).length < 2) continue;
      const options = reviewer.advise(view);
      const event = indices[view.table.decision];
      yield { round, event, view, played, options, cost: regretOf(options, played) };
    }
  }
}
