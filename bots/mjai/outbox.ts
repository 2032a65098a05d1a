// The mjai messages that one seat has yet to be sent.
import type { GameEvent } from '../../game/engine/events';
import { firstView, followEvent } from '../../game/engine/follow';
import type { Seat } from '../../game/engine/state';
import type { SeatView } from '../../game/engine/view';
import type { Rules } from '../../game/rules/options';
import { inStyle, type MjaiStyle } from '../../records/mjai/styles';
import type { MjaiMessage } from '../../records/mjai/vocabulary';
import { mjaiMessages, startGameMessage } from '../../records/mjai/write';
import { RECORD_VERSION } from '../../records/record';
import { barredDiscards, invitesReply, possibleActions } from './replies';

export interface Outgoing {
  readonly message: MjaiMessage;
  /** What the seat knows once it has the message's event. */
  readonly view: SeatView;
  readonly style: MjaiStyle;
}

/** The message as JSON, with the fields that tell a seat whether and how it can answer. */
export function lineFor({ message, view, style }: Outgoing, isQuestion: boolean): string {
  const { type } = message;
  // Appending text spares a copy of every message.
  const start = `${JSON.stringify(message).slice(0, -1)},"can_act":${isQuestion}`;
  if (!invitesReply(message, view.seat) || (type === 'ankan' && !isQuestion)) return `${start}}`;
  if (type === 'chi' || type === 'pon' || type === 'reach') {
    const barred = isQuestion ? barredDiscards(view, type === 'reach') : [];
    return `${start},"cannot_dahai":${JSON.stringify(barred)}}`;
  }
  const actions = isQuestion ? possibleActions(view) : [];
  const styled = actions.map((action) => inStyle(action, style, view.table.rules.seats));
  return `${start},"possible_actions":${JSON.stringify(styled)}}`;
}

export class Outbox {
  /** A dialect takes these from the front as it sends them. */
  unsent: Outgoing[];
  private readonly opening: Outgoing;
  private round: Outgoing[] = [];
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
    this.opening = this.outgoing(message);
    this.unsent = [this.opening];
  }

  /** The number of the decision that the events so far lead to. */
  get decision(): number {
    return this.view.table.decision;
  }

  /** The event must be as the seat sees it. */
  add(event: GameEvent): void {
    const messages = mjaiMessages(this.view.table, event);
    this.view = followEvent(this.view, event);
    if (event.type === 'deal') this.round = [];

    for (const message of messages) {
      const outgoing = this.outgoing(message);
      this.round.push(outgoing);
      if (!this.hasEchoedRiichi) this.unsent.push(outgoing);
      // mjai cannot take back a riichi that was not played, but a deal resets every program.
      else if (message.type !== 'reach') this.unsent = [...this.round];
      this.hasEchoedRiichi = false;
    }
  }

  /** A riichi is one action here. mjai echoes it first, and asks for the discard with that. */
  echoRiichi(): void {
    this.unsent.push(this.outgoing({ type: 'reach', actor: this.view.seat }));
    this.hasEchoedRiichi = true;
  }

  /** Starts again with what a new program needs to take over the seat. */
  rewind(): void {
    this.unsent = [this.opening, ...this.round];
    this.hasEchoedRiichi = false;
  }

  private outgoing(message: MjaiMessage): Outgoing {
    const { view, style } = this;
    return { message: inStyle(message, style, view.table.rules.seats), view, style };
  }
}
