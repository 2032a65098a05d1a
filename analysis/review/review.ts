// Sets a bot's choices beside those of a recorded player. It runs in a browser too.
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
import { NeuralAdviser } from '../neural/neural-adviser';

/** One decision of a recorded player, beside the reviewer's options. */
export interface ReviewedDecision {
  /** An index into the transcript's rounds. */
  readonly round: number;
  /** The index in that round's events before which the decision falls. */
  readonly event: number;
  readonly view: SeatView;
  readonly played: Action;
  /** Every legal action, best first. */
  readonly options: readonly Advice[];
  /** The best option's score less the played one's, in places. 0 where they agree. */
  readonly cost: number;
}

/** Anything that can score the options of a decision, as ExpertBot does. */
export interface Reviewer {
  /** Every legal action, best first. */
  advise(view: SeatView): Advice[];
}

export function costOf(options: readonly Advice[], action: Action): number {
  const option = options.find((candidate) => candidate.action === action);
  if (!option) throw new InputError(`the advice leaves out ${formatAction(action)}`);
  return options[0].score - option.score;
}

/** By the number of a round's decision, the index of the event before which it falls. */
function decisionIndices(rules: Rules, { events }: TranscriptRound): number[] {
  const indices: number[] = [];
  for (const { index, after } of walkEvents(rules, events, null)) {
    indices[after.table.decision] ??= index + 1;
  }
  return indices;
}

/**
 * Yields, in the order of play, each decision in which the seat had more than one action.
 * A call that another's claim would have beaten is left out, since the record cannot tell of it.
 */
export function* reviewGame(
  game: Transcript,
  seat: Seat,
  reviewer: Reviewer = new NeuralAdviser(),
): Generator<ReviewedDecision> {
  const { rules, rounds } = game;
  if (!Number.isInteger(seat) || seat < 0 || seat >= rules.seats) {
    throw new InputError(`this game has the seats 0 to ${rules.seats - 1}, not ${quote(seat)}`);
  }
  const onlySeat = onlySeatOf(game);
  if (onlySeat !== null && onlySeat !== seat) {
    throw new InputError(`this log shows only the tiles of seat ${onlySeat}, so review that seat`);
  }
  if (typeof reviewer?.advise !== 'function') {
    throw new InputError('a reviewer needs an advise(view) method, as ExpertBot has');
  }
  for (const [round, recorded] of rounds.entries()) {
    const indices = decisionIndices(rules, recorded);
    // Taken alone, a round numbers its decisions just as a spectator who follows it does.
    const decisions = decisionsOf({ ...game, rounds: [recorded] });
    for (const { seat: actor, action: played, state } of decisions) {
      if (actor !== seat || played === null) continue;
      const view = viewOf(state, seat);
      if (legalActions(view).length < 2) continue;
      const options = reviewer.advise(view);
      const event = indices[view.table.decision];
      yield { round, event, view, played, options, cost: costOf(options, played) };
    }
  }
}
