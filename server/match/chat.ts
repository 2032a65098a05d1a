// A match's chat. It outlives the Room, so that players can discuss the result and a rematch.
import type { TokenBucket } from 'limiter';
import type { Seat } from '../../game/engine/state';
import { MAX_CHAT_LINES, type ChatLine } from '../../protocol/lobby';
import { createRateLimiter } from '../access-control';
import { ServerRefusal } from '../refusal';
import { hashKey, type StoredSeat } from '../storage/match-data';
import type { Subscriber } from './subscribers';

const SPEAKER_ID_LENGTH = 8;

export class Chat {
  readonly subscribers = new Set<Subscriber>();
  /** The most recent messages. They are never persisted. */
  readonly lines: ChatLine[] = [];
  /** By seat, so that a second connection does not double the limit. */
  private readonly rateLimiters: Partial<Record<Seat, TokenBucket>> = {};

  constructor(private readonly linesPerMinute: number) {}

  post(seat: StoredSeat, { id, payload }: Pick<ChatLine, 'id' | 'payload'>): void {
    const limiter = (this.rateLimiters[seat.id] ??= createRateLimiter(this.linesPerMinute));
    if (!limiter.tryRemoveTokens(1)) throw new ServerRefusal('chatTooFast');
    const speaker = hashKey(seat.credentials!).slice(0, SPEAKER_ID_LENGTH);
    const line = { id, sender: String(seat.id), payload, name: seat.name!, speaker };
    if (this.lines.push(line) > MAX_CHAT_LINES) this.lines.shift();
    const json = JSON.stringify(line);
    for (const subscriber of this.subscribers) subscriber.send('chat', json);
  }

  /** Notifies the players but not the spectators, since the rematch may be private. */
  announceRematch(nextMatchID: string): void {
    for (const subscriber of this.subscribers) {
      if (subscriber.seat !== null) subscriber.send('rematch', JSON.stringify(nextMatchID));
    }
  }
}
