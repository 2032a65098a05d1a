import type { Seat } from '../../game/engine/state';
import { ServerRefusal } from '../refusal';

export type SocketEventName = 'sync' | 'update' | 'matchData' | 'chat' | 'rematch';

/** A connection that receives one match's messages. */
export interface Subscriber {
  /** Null for a spectator. */
  readonly seat: Seat | null;
  send(event: SocketEventName, json: string): void;
  /** Notifies the subscriber that it has been removed from the match. */
  dismiss(reason: ServerRefusal): void;
}

/** Enough for a few tabs and devices. Each connection receives every update. */
const MAX_CONNECTIONS_PER_SEAT = 4;

/** The connections to one match. */
export class Subscribers extends Set<Subscriber> {
  at(seat: Seat | null): Subscriber[] {
    return [...this].filter((subscriber) => subscriber.seat === seat);
  }

  /** At a seat's limit, evicts its oldest connection, which is probably dead. */
  override add(subscriber: Subscriber): this {
    const others = this.at(subscriber.seat);
    if (subscriber.seat !== null && others.length >= MAX_CONNECTIONS_PER_SEAT) {
      this.dismiss([others[0]], new ServerRefusal('tooManyTabs'));
    }
    return super.add(subscriber);
  }

  dismiss(subscribers: Iterable<Subscriber>, reason: ServerRefusal): void {
    for (const subscriber of subscribers) {
      this.delete(subscriber);
      subscriber.dismiss(reason);
    }
  }
}
