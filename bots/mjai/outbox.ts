// Converts game events to mjai messages, and queues them for one seat.
import type { GameEvent } from '../../game/engine/events';
import { firstView, followEvent } from '../../game/engine/follow';
import type { Seat } from '../../game/engine/state';
import type { SeatView } from '../../game/engine/view';
import type { Rules } from '../../game/rules/options';
import { applyStyle, type MjaiStyle } from '../../records/mjai/styles';
import type { MjaiMessage } from '../../records/mjai/vocabulary';
import { mjaiMessages, startGameMessage } from '../../records/mjai/write';
import { RECORD_VERSION } from '../../records/record';
import { forbiddenDiscards, isAnswerable, possibleActions } from './replies';

export interface OutgoingMessage {
  readonly message: MjaiMessage;
  /** The seat's view after the message's event. */
  readonly view: SeatView;
  readonly style: MjaiStyle;
}

/** The message as JSON, with `can_act` and the fields that list the seat's legal replies. */
export function serializeMessage(outgoing: OutgoingMessage, canAct: boolean): string {
  const { message, view, style } = outgoing;
  const { type } = message;
  // Appending to the JSON text avoids copying every message.
  const start = `${JSON.stringify(message).slice(0, -1)},"can_act":${canAct}`;
  if (!isAnswerable(message, view.seat) || (type === 'ankan' && !canAct)) return `${start}}`;
  if (type === 'chi' || type === 'pon' || type === 'reach') {
    const forbidden = canAct ? forbiddenDiscards(view, type === 'reach') : [];
    return `${start},"cannot_dahai":${JSON.stringify(forbidden)}}`;
  }
  const actions = canAct ? possibleActions(view) : [];
  const styled = actions.map((action) => applyStyle(action, style, view.table.rules.seats));
  return `${start},"possible_actions":${JSON.stringify(styled)}}`;
}

export class Outbox {
  /** A dialect removes messages from the front as it sends them. */
  unsent: OutgoingMessage[];
  private readonly startGame: OutgoingMessage;
  /** Every message of the current round, kept so that it can be sent again. */
  private round: OutgoingMessage[] = [];
  private view: SeatView;
  private hasEchoedRiichi = false;

  constructor(
    rules: Rules,
    seat: Seat,
    names: readonly string[],
    private readonly style: MjaiStyle = 'akagi',
  ) {
    this.view = firstView(rules, seat);
    const message = {
      ...startGameMessage(rules, names),
      id: seat,
      bgio_riichi: { version: RECORD_VERSION, rules },
    };
    this.startGame = this.toOutgoing(message);
    this.unsent = [this.startGame];
  }

  /** The decision number after the events added so far. */
  get decision(): number {
    return this.view.table.decision;
  }

  /** The event must already be filtered for the seat, as by `eventFor`. */
  add(event: GameEvent): void {
    const messages = mjaiMessages(this.view.table, event);
    this.view = followEvent(this.view, event);
    if (event.type === 'deal') this.round = [];

    for (const message of messages) {
      const outgoing = this.toOutgoing(message);
      this.round.push(outgoing);
      if (!this.hasEchoedRiichi) this.unsent.push(outgoing);
      // mjai cannot retract an echoed riichi that was not played, so resend the whole round.
      else if (message.type !== 'reach') this.unsent = [...this.round];
      this.hasEchoedRiichi = false;
    }
  }

  /** The engine's riichi includes its discard. In mjai the host echoes `reach` to request that. */
  echoRiichi(): void {
    this.unsent.push(this.toOutgoing({ type: 'reach', actor: this.view.seat }));
    this.hasEchoedRiichi = true;
  }

  /** Resets the queue to what a new program needs: `start_game` and the current round. */
  rewind(): void {
    this.unsent = [this.startGame, ...this.round];
    this.hasEchoedRiichi = false;
  }

  private toOutgoing(message: MjaiMessage): OutgoingMessage {
    const { view, style } = this;
    return { message: applyStyle(message, style, view.table.rules.seats), view, style };
  }
}
