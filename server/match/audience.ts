import type { Seat } from '../../game/engine/state';
import { Refusal } from '../refusal';

export type SentEvent = 'sync' | 'update' | 'matchData' | 'chat' | 'rematch';

/** One connection to one match. */
export interface Watcher {
  /** Null for a spectator. */
  readonly seat: Seat | null;
  send(event: SentEvent, json: string): void;
  /** The watcher has been taken off the match, and gets nothing more from it. */
  dismiss(reason: Refusal): void;
}

/** Enough for a few tabs and devices. Each is sent every update. */
const MAX_FOR_ONE_SEAT = 4;

/** Who is connected to a match. */
export class Audience extends Set<Watcher> {
  at(seat: Seat | null): Watcher[] {
    return [...this].filter((watcher) => watcher.seat === seat);
  }

  /** A seat's oldest connection makes way, since it is probably dead. */
  override add(watcher: Watcher): this {
    const others = this.at(watcher.seat);
    if (watcher.seat !== null && others.length >= MAX_FOR_ONE_SEAT) {
      this.dismiss([others[0]], new Refusal('tooManyTabs'));
    }
    return super.add(watcher);
  }

  dismiss(watchers: Iterable<Watcher>, reason: Refusal): void {
    for (const watcher of watchers) {
      this.delete(watcher);
      watcher.dismiss(reason);
    }
  }
}
