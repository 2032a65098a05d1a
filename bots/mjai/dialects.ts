// The dialects share their messages. They differ in framing, and in what gets a reply.
import { hasChoice } from '../../game/engine/view';
import { InputError } from '../../game/errors';
import { BrokenLink, TimedOut, excerpt, parseLine, type Link } from './link';
import { lineFor, type Outgoing } from './outbox';
import { invitesReply } from './replies';

interface DialectOptions {
  readonly link: Link;
  /** Seconds for a reply. */
  readonly timeout: number;
  /** More seconds for a process's first reply. */
  readonly startup: number;
  /** Is given each reply to a message that asked nothing, and says whether it was right. */
  readonly checkIdleReply: (outgoing: Outgoing, line: string) => boolean;
}

/** The host's side of one link. Both methods take what they send out of `queue`. */
export interface Dialect {
  /** Whether a reply is a list, in which `reach`, `chi` and `pon` bring their discard. */
  readonly repliesInLists?: boolean;
  /** Whether its programs stay silent when they could rob a closed kan. */
  readonly ignoresClosedKans?: boolean;
  tell(queue: Outgoing[]): Promise<void>;
  /** The last item is the question. Gives the line that answers it. */
  ask(queue: Outgoing[]): Promise<string>;
  /** The last reply was wrong, so it may have been meant for another message. */
  expectStrayLines?(): void;
}

export type DialectClass = new (options: DialectOptions) => Dialect;

/** How much longer an overdue reply is awaited before its client counts as gone. */
const OVERDUE_SECONDS = 20;
const SURPLUS_MILLISECONDS = 5;

/** The original protocol: every message gets one reply before the next is sent. */
export class LockStep implements Dialect {
  private isReplyOverdue = false;
  private mayHaveStrayLines = false;

  constructor(private readonly options: DialectOptions) {}

  tell(queue: Outgoing[]): Promise<void> {
    return this.tellAllBut(0, queue);
  }

  async ask(queue: Outgoing[]): Promise<string> {
    await this.tellAllBut(1, queue);
    await this.skipStaleLines();
    return this.exchange(queue.shift()!, true);
  }

  expectStrayLines(): void {
    this.mayHaveStrayLines = true;
  }

  private async tellAllBut(kept: number, queue: Outgoing[]): Promise<void> {
    const { link, checkIdleReply } = this.options;
    while (queue.length > kept) {
      await this.skipStaleLines();
      const outgoing = queue.shift()!;
      const { message, view } = outgoing;
      // Clients hang up on this.
      if (message.type === 'end_game') return link.send([lineFor(outgoing, false)]);
      const line = await this.exchange(outgoing, false);
      // A client that is catching up answers questions that are over, and rightly so.
      const wasQuestion =
        invitesReply(message, view.seat) && (message.type === 'reach' || hasChoice(view));
      if (!wasQuestion && !checkIdleReply(outgoing, line)) this.expectStrayLines();
    }
  }

  private async skipStaleLines(): Promise<void> {
    const { link, timeout } = this.options;
    if (this.isReplyOverdue) await link.receive(Math.max(timeout, OVERDUE_SECONDS));
    if (this.mayHaveStrayLines) {
      await new Promise((resolve) => setTimeout(resolve, SURPLUS_MILLISECONDS));
      link.takeUnread();
    }
    this.isReplyOverdue = this.mayHaveStrayLines = false;
  }

  private async exchange(outgoing: Outgoing, isQuestion: boolean): Promise<string> {
    const { link, timeout } = this.options;
    link.send([lineFor(outgoing, isQuestion)]);
    try {
      return await link.receive(timeout);
    } catch (error) {
      if (!(error instanceof TimedOut)) throw error;
      // Replies are counted, so a late one can be skipped and the link is still good.
      this.isReplyOverdue = true;
      throw new InputError(`${error.message} to ${outgoing.message.type}`);
    }
  }
}

/** A process's pipes, where nothing shows which question a surplus line belongs to. */
abstract class Piped {
  private hasStarted = false;

  constructor(protected readonly options: DialectOptions) {}

  protected async exchange(lines: readonly string[]): Promise<string> {
    const { link, timeout, startup } = this.options;
    const [surplus] = link.takeUnread();
    if (surplus !== undefined) throw new BrokenLink(`nothing asked for ${excerpt(surplus)}`);
    link.send(lines);
    const line = await link.receive(this.hasStarted ? timeout : startup + timeout);
    this.hasStarted = true;
    // This is likely a program's own logging, with its reply still to come.
    if (parseLine(line) === undefined) {
      throw new BrokenLink(`the reply is not JSON: ${excerpt(line)}`);
    }
    return line;
  }
}

function linesFor(queue: readonly Outgoing[], endsInQuestion: boolean): string[] {
  return queue.map((outgoing, at) => lineFor(outgoing, endsInQuestion && at === queue.length - 1));
}

/** One event a line, answered only where `can_act` allows it. */
class Mortal extends Piped implements Dialect {
  readonly ignoresClosedKans = true;

  async tell(queue: Outgoing[]): Promise<void> {
    this.options.link.send(linesFor(queue.splice(0), false));
  }

  ask(queue: Outgoing[]): Promise<string> {
    return this.exchange(linesFor(queue.splice(0), true));
  }
}

class Akochan extends Mortal {
  readonly repliesInLists = true;
}

const SENT_ALONE = ['start_game', 'end_kyoku', 'end_game'];

/** mjai.app: each line is a list of the events up to a decision, and gets one reply. */
class Batch extends Piped implements Dialect {
  async tell(queue: Outgoing[]): Promise<void> {
    const { link, checkIdleReply } = this.options;
    for (const outgoing of queue.filter(({ message }) => SENT_ALONE.includes(message.type))) {
      // As on mjai.app, what follows a seat's last decision in a round is never sent.
      queue.splice(0, queue.indexOf(outgoing) + 1);
      const lines = [`[${lineFor(outgoing, false)}]`];
      if (outgoing.message.type === 'end_game') link.send(lines);
      else checkIdleReply(outgoing, await this.exchange(lines));
    }
  }

  async ask(queue: Outgoing[]): Promise<string> {
    await this.tell(queue);
    return this.exchange([`[${linesFor(queue.splice(0), true).join()}]`]);
  }
}

export const PIPE_DIALECTS = { mortal: Mortal, akochan: Akochan, batch: Batch } as const;

/** How an `MjaiProcess` frames its lines, and which of them it answers. */
export type PipeDialect = keyof typeof PIPE_DIALECTS;
