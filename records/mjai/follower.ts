// Converts a host's mjai messages to one seat's events and view.
import type { GameEvent } from '../../game/engine/events';
import type { Seat } from '../../game/engine/state';
import type { SeatView } from '../../game/engine/view';
import { InputError } from '../../game/errors';
import type { Rules } from '../../game/rules/options';
import { SeatFollower } from '../one-seat/follower';
import { addMessage, startRound, type MjaiRound } from './decode';
import type { GameMessage, PlayMessage } from './messages';

export class MjaiFollower {
  private readonly seat: SeatFollower;
  private round: MjaiRound | null = null;

  constructor(rules: Rules, seat: Seat) {
    this.seat = new SeatFollower(rules, seat);
  }

  get view(): SeatView {
    return this.seat.view;
  }

  /** Returns the events that the message completes. */
  follow(message: Exclude<GameMessage, { type: 'start_game' }>): GameEvent[] {
    if (message.type === 'start_kyoku') {
      this.settle();
      this.round = startRound(message, this.view.table.rules.seats);
      this.seat.deal(this.round);
      this.playFrom(0);
    } else if (message.type === 'end_kyoku') this.settle();
    else if (message.type === 'end_game') {
      this.settle();
      this.seat.finish();
    } else this.add(message);
    return this.seat.takeEvents();
  }

  private add(message: PlayMessage): void {
    if (!this.round) throw new InputError('no round has started');
    const played = this.round.steps.length;
    addMessage(this.round, message);
    this.playFrom(played);
  }

  private playFrom(index: number): void {
    for (const step of this.round!.steps.slice(index)) this.seat.play(step);
  }

  /** A double ron takes two messages, so a result is complete only when another message follows. */
  private settle(): void {
    if (this.round?.ending) this.seat.settle(this.round.ending);
    this.round = null;
  }
}
