import type { GameEvent } from '../game/engine/events';
import { firstView, followEvent } from '../game/engine/follow';
import type { Seat } from '../game/engine/state';
import type { SeatView, View } from '../game/engine/view';
import type { Rules } from '../game/rules/options';

/** An event, with the view (or the list of views) just before and just after it. */
export interface WalkedEvent<Views> {
  readonly index: number;
  readonly event: GameEvent;
  readonly before: Views;
  readonly after: Views;
}

type Walk<Views> = Generator<WalkedEvent<Views>>;
type Events = Iterable<GameEvent>;

/**
 * Iterates over recorded events, of one round or of several, with the view before and after each.
 * `viewer` is a seat, null for a spectator, or a list of seats, which gives lists of views.
 * A view never shows another seat's tiles, even if the events do. Views are safe to keep.
 */
export function walkEvents(rules: Rules, events: Events, viewer: Seat): Walk<SeatView>;
export function walkEvents(rules: Rules, events: Events, viewer: Seat | null): Walk<View>;
export function walkEvents(rules: Rules, events: Events, viewer: readonly Seat[]): Walk<SeatView[]>;
export function* walkEvents(
  rules: Rules,
  events: Events,
  viewer: Seat | null | readonly Seat[],
): Walk<View | View[]> {
  let after: View | View[] =
    typeof viewer === 'number' || viewer === null
      ? firstView(rules, viewer)
      : viewer.map((seat) => firstView(rules, seat));
  let index = 0;
  for (const event of events) {
    const before: View | View[] = after;
    after = Array.isArray(before)
      ? before.map((view) => followEvent(view, event))
      : followEvent(before, event);
    yield { index: index++, event, before, after };
  }
}
