// Seats an mjai program as one of our bots. Subclasses say how to reach it.
import { PASS, type Action } from '../../game/engine/actions';
import type { GameEvent } from '../../game/engine/events';
import { roundName, seatsOf } from '../../game/engine/state';
import type { SeatView } from '../../game/engine/view';
import { InputError, messageOf } from '../../game/errors';
import { explanationOf, metaSchema } from '../../records/mjai/meta';
import type { MjaiStyle } from '../../records/mjai/styles';
import type { MjaiMessage } from '../../records/mjai/vocabulary';
import { RiichiBot, type Answer, type BotOptions, type Seating } from '../riichi-bot';
import type { Dialect, DialectClass } from './dialects';
import { BrokenLink, TimedOut, excerpt, parseLine, type Link } from './link';
import { Outbox, type Outgoing } from './outbox';
import { actionOfReply, declaresRiichi, invitesReply } from './replies';

export type AdapterOptions = BotOptions & Partial<Seating>;

interface Protocol {
  readonly Dialect: DialectClass;
  /** Both in seconds. */
  readonly timeout: number;
  readonly startup: number;
  readonly style?: MjaiStyle;
  /** The players, by seat. */
  readonly names?: readonly string[];
}

/** After this many broken links in a row, a program gets one try in each round. */
const MAX_FAILURES = 3;
/** Silence is slow to find out, so after this many in a row there is no further try. */
const MAX_SILENCES = 2;

/** Reads a reply, and puts its line into the message of any refusal. */
function readReply<Result>(line: string, read: (reply: unknown) => Result): Result {
  const reply = parseLine(line);
  if (reply === undefined) throw new InputError(`the reply is not JSON: ${excerpt(line)}`);
  try {
    return read(reply);
  } catch (error) {
    throw new InputError(`${messageOf(error)}; the reply was ${excerpt(line)}`);
  }
}

/** Adds what the program says about its choice. For a riichi, `reply` is its `reach`. */
function explained(view: SeatView, action: Action, reply: unknown): Answer {
  const { meta, log } = reply as MjaiMessage;
  if (meta === undefined && log === undefined) return action;
  const note = typeof log === 'string' ? log : undefined;
  const explanation = explanationOf(view, action, metaSchema.parse(meta), note);
  return explanation ? { action, ...explanation } : action;
}

export abstract class MjaiAdapter extends RiichiBot {
  readonly #protocol: Protocol;
  readonly #outbox: Outbox | null = null;
  readonly #onFault: Seating['onFault'];
  #session: { link: Link; dialect: Dialect } | null = null;
  #isDisposed = false;
  /** The last reply in a list, whose second item is the discard after a call. */
  #listReply = '[]';
  #failures = { count: 0, silences: 0, last: '' };

  constructor(options: AdapterOptions, protocol: Protocol) {
    super(options);
    const { rules, seat, onFault } = options;
    this.#protocol = protocol;
    this.#onFault = onFault;
    if (rules === undefined || seat === undefined) return;
    this.#outbox = new Outbox(
      rules,
      seat,
      protocol.names ?? seatsOf(rules).map(String),
      protocol.style,
    );
  }

  /** Called for the first decision, and again after a link has broken. */
  protected abstract connect(): Link | Promise<Link>;

  override observe(event: GameEvent): void {
    this.#outbox?.add(event);
    if (event.type === 'deal') {
      this.#failures.count = Math.min(this.#failures.count, MAX_FAILURES - 1);
    }
  }

  async choose(view: SeatView): Promise<Answer> {
    const outbox = this.#outbox;
    if (outbox?.decision !== view.table.decision) {
      throw new InputError('an mjai program needs a host that tells it every event');
    }
    const { count, silences, last } = this.#failures;
    if (count >= MAX_FAILURES || silences >= MAX_SILENCES) {
      throw new InputError(`the program keeps failing, so it was not asked; last time: ${last}`);
    }

    try {
      const answer = await this.#ask(view, outbox, this.#session?.dialect ?? (await this.#open()));
      this.#failures = { count: 0, silences: 0, last: '' };
      return answer;
    } catch (error) {
      throw new InputError(await this.#recover(error));
    }
  }

  /** Sends the events so far now, rather than with the seat's next decision. */
  protected async catchUp(): Promise<void> {
    try {
      await (this.#session?.dialect ?? (await this.#open())).tell(this.#outbox!.unsent);
    } catch (error) {
      this.#onFault?.(await this.#recover(error));
    }
  }

  /** For a program that joins late: of the events so far, it is sent only the present round. */
  protected skipEarlierRounds(): void {
    this.#outbox!.rewind();
  }

  override async dispose(): Promise<void> {
    this.#isDisposed = true;
    const isOver = this.#outbox?.unsent.at(-1)?.message.type === 'end_game';
    if (this.#session && isOver) await this.catchUp();
    if (this.#session) await this.release(this.#session.link, isOver);
  }

  /** Lets go of a link that is still good. `isOver` says that it has been sent `end_game`. */
  // eslint-disable-next-line @typescript-eslint/no-unused-vars -- a subclass needs it
  protected release(link: Link, _isOver: boolean): Promise<void> {
    return link.close('gently');
  }

  async #open(): Promise<Dialect> {
    const { Dialect, timeout, startup } = this.#protocol;
    const link = await this.connect();
    if (this.#isDisposed) {
      await link.close('at once');
      throw new InputError('the game is over');
    }
    if (this.#failures.count > 0) this.#outbox!.rewind();
    const checkIdleReply = this.#checkIdleReply.bind(this);
    this.#session = { link, dialect: new Dialect({ link, timeout, startup, checkIdleReply }) };
    return this.#session.dialect;
  }

  async #ask(view: SeatView, outbox: Outbox, dialect: Dialect): Promise<Answer> {
    if (dialect.ignoresClosedKans && view.table.offer?.source === 'closedKan') return PASS;
    if (dialect.repliesInLists) return this.#askForList(view, outbox, dialect);

    const line = await dialect.ask(outbox.unsent);
    const answer = readReply(line, (reply) =>
      declaresRiichi(view, reply) ? null : explained(view, actionOfReply(view, reply), reply),
    );
    if (answer !== null) return answer;
    outbox.echoRiichi();
    const discard = await dialect.ask(outbox.unsent);
    const riichi = readReply(discard, (reply) => actionOfReply(view, reply, true));
    return explained(view, riichi, parseLine(line));
  }

  async #askForList(view: SeatView, outbox: Outbox, dialect: Dialect): Promise<Answer> {
    const followsCall = view.table.step === 'turn' && view.hand.drawn === null;
    if (!followsCall) this.#listReply = await dialect.ask(outbox.unsent);
    return readReply(this.#listReply, (list) => {
      if (!Array.isArray(list)) throw new InputError('this dialect replies with a list');
      if (followsCall) return explained(view, actionOfReply(view, list[1]), list[1]);
      const isRiichi = declaresRiichi(view, list[0]);
      return explained(view, actionOfReply(view, list[isRiichi ? 1 : 0], isRiichi), list[0]);
    });
  }

  /** The seat had nothing to decide, so a wrong reply is a fault that costs no move. */
  #checkIdleReply({ message, view }: Outgoing, line: string): boolean {
    try {
      readReply(line, (reply) => {
        if ((reply as MjaiMessage | null)?.type === 'none') return;
        // The engine knows best why a claim fails, such as which furiten bars it.
        if (invitesReply(message, view.seat) && view.mustAct) actionOfReply(view, reply);
        throw new InputError(`${message.type} can only be answered with none here`);
      });
      return true;
    } catch (error) {
      this.#onFault?.(messageOf(error), roundName(view.table));
      return false;
    }
  }

  /** Makes ready for the next decision after a fault, and gives the fault's message. */
  async #recover(error: unknown): Promise<string> {
    const session = this.#session;
    if (error instanceof BrokenLink) {
      const { count, silences } = this.#failures;
      this.#failures = {
        count: count + 1,
        silences: error instanceof TimedOut ? silences + 1 : 0,
        last: error.message,
      };
      this.#session = null;
      await session?.link.close('at once');
    } else session?.dialect.expectStrayLines?.();
    const errorOutput = session?.link.errorOutput?.();
    return messageOf(error) + (errorOutput ? `\nIts standard error ends:\n${errorOutput}` : '');
  }
}
