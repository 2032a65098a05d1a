import type { Seat } from '../../game/engine/state';

/** One connection to one match. */
export interface Watcher {
  /** Null for a spectator. */
  readonly seat: Seat | null;
  send(event: 'sync' | 'update' | 'matchData', json: string): void;
  /** The watcher has been taken off the match, and gets nothing more from it. */
  dismiss(reason: string): void;
}

/** Enough for a few tabs and devices. Each is sent every update. */
const MOST_FOR_ONE_SEAT = 4;

/** Who is connected to a match. */
export class Audience {
  /** Replaced and never changed, so that a watcher can go while all are being told. */
  private watchers: Watcher[] = [];

  [Symbol.iterator](): Iterator<Watcher> {
    return this.watchers[Symbol.iterator]();
  }

  get size(): number {
    return this.watchers.length;
  }

  at(seat: Seat | null): Watcher[] {
    return this.watchers.filter((watcher) => watcher.seat === seat);
  }

  has(watcher: Watcher): boolean {
    return this.watchers.includes(watcher);
  }

  /** A seat's oldest connection makes way, since it is probably dead. */
  add(watcher: Watcher): void {
    const others = this.at(watcher.seat);
    if (watcher.seat !== null && others.length >= MOST_FOR_ONE_SEAT) {
      this.dismiss([others[0]], 'this seat has too many connections');
    }
    this.watchers = [...this.watchers, watcher];
  }

  remove(watcher: Watcher): void {
    this.watchers = this.watchers.filter((other) => other !== watcher);
  }

  dismiss(watchers: Iterable<Watcher>, reason: string): void {
    for (const watcher of watchers) {
      this.remove(watcher);
      watcher.dismiss(reason);
    }
  }
}
