// The host's side of RiichiLab's dialect. Events get no reply. A decision is a `request_action`
// with an ID, which the reply repeats, and the host then says in an `action_ack` what became of it.
import { actionInfo } from '../../game/engine/actions';
import { legalActions } from '../../game/engine/view';
import { InputError } from '../../game/errors';
import { applyStyle } from '../../records/mjai/styles';
import type { MjaiMessage } from '../../records/mjai/vocabulary';
import { Dialect, type AckStatus } from './dialects';
import { LinkTimeoutError, excerpt, tryParseJson } from './link';
import type { OutgoingMessage } from './outbox';
import { toDiscardReply, toReply } from './replies';

interface Request {
  readonly id: number;
  readonly graceMs: number;
  readonly bankMs: number;
  readonly sentAt: number;
  elapsedMs?: number;
  reply?: unknown;
}

/** Every legal reply to the message, including discards and `none`. */
function listReplies({ message, view, style }: OutgoingMessage): MjaiMessage[] {
  const actions = legalActions(view);
  const riichis = actions.filter((action) => actionInfo(action).type === 'riichi');
  if (message.type === 'reach') return riichis.map((action) => toDiscardReply(view, action));
  return actions
    .filter((action) => riichis.indexOf(action) <= 0)
    .map((action) => applyStyle(toReply(view, action), style, view.table.rules.seats));
}

export class RequestDialect extends Dialect {
  private lastId = 0;
  /** The latest request that has been answered. A reply without an ID answers the next one. */
  private answeredId = 0;
  /** The request that has yet to be acknowledged. */
  private open: Request | null = null;

  async send(queue: OutgoingMessage[]): Promise<void> {
    const withSeat = ({ message, view }: OutgoingMessage): MjaiMessage =>
      message.type === 'start_game' ? { ...message, id: view.seat } : message;
    this.link.send(queue.splice(0).map((outgoing) => JSON.stringify(withSeat(outgoing))));
  }

  async request(queue: OutgoingMessage[]): Promise<string> {
    // A riichi takes two requests.
    this.acknowledge('accepted');
    const actions = listReplies(queue.at(-1)!);
    await this.send(queue);
    for (const line of this.link.takeUnread()) this.isCurrentReply(line);

    const { timeout, bank = 0 } = this.timeouts;
    const [deadlineMs, bankMs] = [Math.round(1000 * timeout), Math.round(1000 * bank)];
    const [id, graceMs, sentAt] = [++this.lastId, deadlineMs - bankMs, performance.now()];
    const request: Request = (this.open = { id, graceMs, bankMs, sentAt });
    const time = { grace_ms: graceMs, bank_ms: bankMs, deadline_ms: deadlineMs };
    this.write({ type: 'request_action', request_id: id, time, possible_actions: actions });
    this.link.expectReply?.();
    this.isReplyOverdue = false;
    for (;;) {
      const seconds = (sentAt + deadlineMs - performance.now()) / 1000;
      const line = await this.link.receive(Math.max(0, seconds)).catch((error: unknown) => {
        if (!(error instanceof LinkTimeoutError)) throw error;
        // A late reply can be told by its ID, so the link stays usable.
        this.isReplyOverdue = true;
        throw new InputError(`no reply to request ${id} within ${deadlineMs} ms`);
      });
      if (!this.isCurrentReply(line)) continue;
      request.elapsedMs = Math.round(performance.now() - sentAt);
      request.reply = tryParseJson(line);
      const stated = (request.reply as MjaiMessage | null | undefined)?.request_id ?? id;
      if (stated === id) return line;
      request.reply = undefined;
      throw new InputError(`request_id must be ${id}; the reply was ${excerpt(line)}`);
    }
  }

  override acknowledge(status: AckStatus, reason?: string, action?: MjaiMessage): void {
    if (!this.open) return;
    const { id, graceMs, bankMs, reply, elapsedMs = graceMs + bankMs } = this.open;
    const consumed = Math.min(bankMs, Math.max(0, elapsedMs - graceMs));
    this.open = null;
    this.write({
      type: 'action_ack',
      request_id: id,
      status: status === 'rejected' && reply === undefined ? 'unparseable' : status,
      elapsed_ms: elapsedMs,
      bank_consumed_ms: consumed,
      bank_ms: bankMs - consumed,
      reason,
      action,
    });
  }

  /** Acknowledges a reply to an earlier request as stale. */
  private isCurrentReply(line: string): boolean {
    const stated = (tryParseJson(line) as MjaiMessage | null | undefined)?.request_id;
    const id = Number.isInteger(stated) ? (stated as number) : this.answeredId + 1;
    this.answeredId = Math.min(this.lastId, Math.max(this.answeredId, id));
    if (this.open && id >= this.open.id) return true;
    if (id <= this.lastId) this.write({ type: 'action_ack', request_id: id, status: 'stale' });
    return false;
  }

  private write(message: MjaiMessage): void {
    this.link.send([JSON.stringify(message)]);
  }
}
