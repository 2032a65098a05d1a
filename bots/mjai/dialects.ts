// The dialects share their messages. They differ in framing, and in what gets a reply.
import { hasChoice } from '../../game/engine/view';
import { InputError } from '../../game/errors';
import { BrokenLink, Silence, excerpt, parseLine, type Link } from './link';
import { letterText, type Letter } from './outbox';
import { invitesReply } from './replies';

interface Conversation {
  readonly link: Link;
  /** Seconds for a reply. */
  readonly timeout: number;
  /** More seconds for a process's first reply. */
  readonly startup: number;
  /** Is given each reply to a letter that asked nothing, and says whether it was right. */
  readonly checkIdleReply: (letter: Letter, line: string) => boolean;
}

/** The host's side of one link. Both methods take what they send out of `letters`. */
export interface Dialect {
  /** Whether a reply is a list, in which `reach`, `chi` and `pon` bring their discard. */
  readonly repliesInLists?: boolean;
  /** Whether its programs stay silent when they could rob a closed kan. */
  readonly ignoresClosedKans?: boolean;
  tell(letters: Letter[]): Promise<void>;
  /** The last letter is the question. Gives the line that answers it. */
  ask(letters: Letter[]): Promise<string>;
  /** The last reply was wrong, so it may have been meant for another message. */
  doubt?(): void;
}

export type DialectClass = new (conversation: Conversation) => Dialect;

/** How much longer an overdue reply is awaited before its client counts as gone. */
const OVERDUE_SECONDS = 20;
const SURPLUS_MILLISECONDS = 5;

/** The original protocol: every message gets one reply before the next is sent. */
export class LockStep implements Dialect {
  private isReplyOverdue = false;
  private isInDoubt = false;

  constructor(private readonly conversation: Conversation) {}

  tell(letters: Letter[]): Promise<void> {
    return this.tellAllBut(0, letters);
  }

  async ask(letters: Letter[]): Promise<string> {
    await this.tellAllBut(1, letters);
    await this.getInStep();
    return this.exchange(letters.shift()!, true);
  }

  doubt(): void {
    this.isInDoubt = true;
  }

  private async tellAllBut(kept: number, letters: Letter[]): Promise<void> {
    const { link, checkIdleReply } = this.conversation;
    while (letters.length > kept) {
      await this.getInStep();
      const letter = letters.shift()!;
      const { message, view } = letter;
      // Clients hang up on this.
      if (message.type === 'end_game') return link.send([letterText(letter, false)]);
      const line = await this.exchange(letter, false);
      // A client that is catching up answers questions that are over, and rightly so.
      const wasQuestion =
        invitesReply(message, view.seat) && (message.type === 'reach' || hasChoice(view));
      if (!wasQuestion && !checkIdleReply(letter, line)) this.doubt();
    }
  }

  private async getInStep(): Promise<void> {
    const { link, timeout } = this.conversation;
    if (this.isReplyOverdue) await link.receive(Math.max(timeout, OVERDUE_SECONDS));
    if (this.isInDoubt) {
      await new Promise((resolve) => setTimeout(resolve, SURPLUS_MILLISECONDS));
      link.takeUnread();
    }
    this.isReplyOverdue = this.isInDoubt = false;
  }

  private async exchange(letter: Letter, isQuestion: boolean): Promise<string> {
    const { link, timeout } = this.conversation;
    link.send([letterText(letter, isQuestion)]);
    try {
      return await link.receive(timeout);
    } catch (error) {
      if (!(error instanceof Silence)) throw error;
      // Replies are counted, so a late one can be skipped and the link is still good.
      this.isReplyOverdue = true;
      throw new InputError(`${error.message} to ${letter.message.type}`);
    }
  }
}

/** A process's pipes, where nothing shows which question a surplus line belongs to. */
abstract class Piped {
  private hasStarted = false;

  constructor(protected readonly conversation: Conversation) {}

  protected async exchange(lines: readonly string[]): Promise<string> {
    const { link, timeout, startup } = this.conversation;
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

function textsOf(letters: readonly Letter[], endsInQuestion: boolean): string[] {
  return letters.map((letter, at) =>
    letterText(letter, endsInQuestion && at === letters.length - 1),
  );
}

/** One event a line, answered only where `can_act` allows it. */
class Mortal extends Piped implements Dialect {
  readonly ignoresClosedKans = true;

  async tell(letters: Letter[]): Promise<void> {
    this.conversation.link.send(textsOf(letters.splice(0), false));
  }

  ask(letters: Letter[]): Promise<string> {
    return this.exchange(textsOf(letters.splice(0), true));
  }
}

class Akochan extends Mortal {
  readonly repliesInLists = true;
}

const SENT_ALONE = ['start_game', 'end_kyoku', 'end_game'];

/** mjai.app: each line is a list of the events up to a decision, and gets one reply. */
class Batch extends Piped implements Dialect {
  async tell(letters: Letter[]): Promise<void> {
    const { link, checkIdleReply } = this.conversation;
    for (const letter of letters.filter(({ message }) => SENT_ALONE.includes(message.type))) {
      // As on mjai.app, what follows a seat's last decision in a round is never sent.
      letters.splice(0, letters.indexOf(letter) + 1);
      const lines = [`[${letterText(letter, false)}]`];
      if (letter.message.type === 'end_game') link.send(lines);
      else checkIdleReply(letter, await this.exchange(lines));
    }
  }

  async ask(letters: Letter[]): Promise<string> {
    await this.tell(letters);
    return this.exchange([`[${textsOf(letters.splice(0), true).join()}]`]);
  }
}

export const PIPE_DIALECTS = { mortal: Mortal, akochan: Akochan, batch: Batch } as const;

export type PipeDialect = keyof typeof PIPE_DIALECTS;
