// Those who have a match's page open, and what they say. This outlasts the match, so that players
// can talk over its result and hear of a rematch.
import type { TokenBucket } from 'limiter';
import type { Seat } from '../../game/engine/state';
import { CHAT_LINES_KEPT, type ChatLine } from '../../protocol/lobby';
import { allowance } from '../gate';
import { Refusal } from '../refusal';
import { ownerOf, type StoredSeat } from '../storage/stored';
import type { Watcher } from './audience';

const SPEAKER_CHARACTERS = 8;

export class Chat {
  readonly listeners = new Set<Watcher>();
  /** The latest ones. They are never stored. */
  readonly lines: ChatLine[] = [];
  /** By seat, so that a second connection brings no second allowance. */
  private readonly allowances: Partial<Record<Seat, TokenBucket>> = {};

  constructor(private readonly linesPerMinute: number) {}

  say(seat: StoredSeat, { id, payload }: Pick<ChatLine, 'id' | 'payload'>): void {
    const allowed = (this.allowances[seat.id] ??= allowance(this.linesPerMinute));
    if (!allowed.tryRemoveTokens(1)) throw new Refusal('chatTooFast');
    const speaker = ownerOf(seat.credentials!).slice(0, SPEAKER_CHARACTERS);
    const line = { id, sender: String(seat.id), payload, name: seat.name!, speaker };
    if (this.lines.push(line) > CHAT_LINES_KEPT) this.lines.shift();
    const json = JSON.stringify(line);
    for (const listener of this.listeners) listener.send('chat', json);
  }

  /** Only to the players, since the rematch may be private. */
  announceRematch(nextMatchID: string): void {
    for (const listener of this.listeners) {
      if (listener.seat !== null) listener.send('rematch', JSON.stringify(nextMatchID));
    }
  }
}
