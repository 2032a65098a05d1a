// The host's side of the mjai dialects. They use the same messages, but differ in how messages are
// framed and in which of them get a reply.
import { hasChoice } from '../../game/engine/view';
import { InputError } from '../../game/errors';
import type { MjaiMessage } from '../../records/mjai/vocabulary';
import {
  LinkError,
  LinkTimeoutError,
  excerpt,
  tryParseJson,
  type Link,
  type Timeouts,
} from './link';
import { serializeMessage, type OutgoingMessage } from './outbox';
import { isAnswerable } from './replies';

export type AckStatus = 'accepted' | 'defaulted' | 'rejected';

/** A dialect bound to one link. `send` and `request` remove the messages they send from `queue`. */
export abstract class Dialect {
  /** Whether a reply is a list, in which `reach`, `chi` and `pon` are followed by their discard. */
  readonly repliesInLists: boolean = false;
  /** Whether programs send no reply when they could rob a closed kan. */
  readonly ignoresClosedKans: boolean = false;
  /** Whether the last wait for a reply timed out, and left the link usable. */
  isReplyOverdue = false;

  constructor(
    readonly link: Link,
    protected readonly timeouts: Timeouts,
    /** Validates the reply to a message that requested no action. Returns false if it is wrong. */
    protected readonly checkIdleReply: (outgoing: OutgoingMessage, line: string) => boolean,
  ) {}

  /** Sends messages that request no action. */
  abstract send(queue: OutgoingMessage[]): Promise<void>;
  /** Sends messages of which the last requests an action, and returns the reply. */
  abstract request(queue: OutgoingMessage[]): Promise<string>;
  /** Called after a wrong reply, which may have been meant for another message. */
  expectStrayLines?(): void;
  /** Tells the program what became of its last reply. `action` was played instead of it. */
  acknowledge?(status: AckStatus, reason?: string, action?: MjaiMessage): void;
}

/** How much longer to wait for an overdue reply before the client is considered disconnected. */
const OVERDUE_SECONDS = 20;
/** How long to wait for stray lines to arrive before they are discarded. */
const STRAY_LINES_MS = 5;

/** The original protocol: every message gets one reply before the next is sent. */
export class LockstepDialect extends Dialect {
  private mayHaveStrayLines = false;

  /** Leaves the last `keep` messages in the queue. */
  async send(queue: OutgoingMessage[], keep = 0): Promise<void> {
    while (queue.length > keep) {
      await this.skipStaleLines();
      const outgoing = queue.shift()!;
      const { message, view } = outgoing;
      // Clients disconnect instead of replying to `end_game`.
      if (message.type === 'end_game') return this.link.send([serializeMessage(outgoing, false)]);
      const line = await this.exchange(outgoing, false);
      // A client that is catching up replies to past decisions, which is not an error.
      const wasRequest =
        isAnswerable(message, view.seat) && (message.type === 'reach' || hasChoice(view));
      if (!wasRequest && !this.checkIdleReply(outgoing, line)) this.expectStrayLines();
    }
  }

  async request(queue: OutgoingMessage[]): Promise<string> {
    await this.send(queue, 1);
    await this.skipStaleLines();
    return this.exchange(queue.shift()!, true);
  }

  override expectStrayLines(): void {
    this.mayHaveStrayLines = true;
  }

  private async skipStaleLines(): Promise<void> {
    const { link, timeouts } = this;
    if (this.isReplyOverdue) await link.receive(Math.max(timeouts.timeout, OVERDUE_SECONDS));
    if (this.mayHaveStrayLines) {
      await new Promise((resolve) => setTimeout(resolve, STRAY_LINES_MS));
      link.takeUnread();
    }
    this.isReplyOverdue = this.mayHaveStrayLines = false;
  }

  private async exchange(outgoing: OutgoingMessage, canAct: boolean): Promise<string> {
    this.link.send([serializeMessage(outgoing, canAct)]);
    this.link.expectReply?.();
    try {
      return await this.link.receive(this.timeouts.timeout);
    } catch (error) {
      if (!(error instanceof LinkTimeoutError)) throw error;
      // Each message has exactly one reply, so a late one can be skipped and the link stays usable.
      this.isReplyOverdue = true;
      throw new InputError(`${error.message} to ${outgoing.message.type}`);
    }
  }
}

/** A dialect on pipes. An extra line cannot be matched to a request, so it breaks the link. */
abstract class PipeDialectBase extends Dialect {
  private hasReplied = false;

  protected async exchange(lines: readonly string[]): Promise<string> {
    const { timeout, startup } = this.timeouts;
    const [extra] = this.link.takeUnread();
    if (extra !== undefined) throw new LinkError(`nothing asked for ${excerpt(extra)}`);
    this.link.send(lines);
    const line = await this.link.receive(this.hasReplied ? timeout : startup + timeout);
    this.hasReplied = true;
    // Such a line is probably the program's own logging, with the real reply still to come.
    if (tryParseJson(line) === undefined) {
      throw new LinkError(`the reply is not JSON: ${excerpt(line)}`);
    }
    return line;
  }
}

/** Empties the queue. If `isRequest`, the last message has `can_act: true`. */
function takeLines(queue: OutgoingMessage[], isRequest: boolean): string[] {
  const last = isRequest ? queue.length - 1 : -1;
  return queue.splice(0).map((outgoing, index) => serializeMessage(outgoing, index === last));
}

/** One event on each line. Only a line with `can_act: true` gets a reply. */
class MortalDialect extends PipeDialectBase {
  override readonly ignoresClosedKans = true;

  async send(queue: OutgoingMessage[]): Promise<void> {
    this.link.send(takeLines(queue, false));
  }

  request(queue: OutgoingMessage[]): Promise<string> {
    return this.exchange(takeLines(queue, true));
  }
}

class AkochanDialect extends MortalDialect {
  override readonly repliesInLists = true;
}

const UNBATCHED_TYPES = ['start_game', 'end_kyoku', 'end_game'];

/** mjai.app's dialect: each line is a list of the events up to a decision, and gets one reply. */
class BatchDialect extends PipeDialectBase {
  async send(queue: OutgoingMessage[]): Promise<void> {
    for (const outgoing of queue.filter(({ message }) => UNBATCHED_TYPES.includes(message.type))) {
      // As on mjai.app, the events after a seat's last decision in a round are never sent.
      queue.splice(0, queue.indexOf(outgoing) + 1);
      const lines = [`[${serializeMessage(outgoing, false)}]`];
      if (outgoing.message.type === 'end_game') this.link.send(lines);
      else this.checkIdleReply(outgoing, await this.exchange(lines));
    }
  }

  async request(queue: OutgoingMessage[]): Promise<string> {
    await this.send(queue);
    return this.exchange([`[${takeLines(queue, true).join()}]`]);
  }
}

export const PIPE_DIALECTS = {
  mortal: MortalDialect,
  akochan: AkochanDialect,
  batch: BatchDialect,
} as const;

/** The dialect of an `MjaiProcess`: how messages are framed, and which of them get a reply. */
export type PipeDialect = keyof typeof PIPE_DIALECTS;
