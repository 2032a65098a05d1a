// One seat's decisions, found from its own events alone.
import { PASS, actionInfo, type Action } from '../../game/engine/actions';
import type { GameEvent } from '../../game/engine/events';
import { followEvent } from '../../game/engine/follow';
import { hasChoice, legalActions, type SeatView } from '../../game/engine/view';
import { answerOf, isCall, tellsAction, turnAction } from '../steps';

interface SeenDecision {
  /** How many of the events had happened when the seat was asked. */
  readonly at: number;
  readonly view: SeatView;
  /** Null where another's claim may have beaten this seat's. */
  readonly action: Action | null;
}

function mayBeOutbid(view: SeatView, next: GameEvent): boolean {
  if (next.type === 'result') return next.result.reason === 'ron';
  const beatsChi = next.type === 'meld' && isCall(next) && next.meld.type !== 'chi';
  return beatsChi && legalActions(view).some((action) => actionInfo(action).type === 'chi');
}

/** `before` is the seat's view before the first of a round's events. */
export function* decisionsSeen(
  before: SeatView,
  events: readonly GameEvent[],
): Generator<SeenDecision> {
  let view = before;
  for (const [index, event] of events.entries()) {
    const { decision } = view.table;
    view = followEvent(view, event);
    if (view.table.decision === decision || !hasChoice(view)) continue;
    const next = events.find((later, at) => at > index && tellsAction(later));
    if (!next) return;
    const action = view.table.step === 'turn' ? turnAction(next) : answerOf(view.seat, next);
    const isKnown = action !== PASS || !mayBeOutbid(view, next);
    yield { at: index + 1, view, action: isKnown ? action : null };
  }
}
