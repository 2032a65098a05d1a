// Adapts an external mjai program to the RiichiBot interface. Subclasses provide the link to it.
import { PASS, type Action } from '../../game/engine/actions';
import type { GameEvent } from '../../game/engine/events';
import { roundName, seatsOf } from '../../game/engine/state';
import type { SeatView } from '../../game/engine/view';
import { InputError, messageOf } from '../../game/errors';
import { explanationFromMeta, metaSchema } from '../../records/mjai/meta';
import type { MjaiStyle } from '../../records/mjai/styles';
import type { MjaiMessage } from '../../records/mjai/vocabulary';
import { toInputError } from '../errors';
import { RiichiBot, type Answer, type BotOptions, type SeatContext } from '../riichi-bot';
import type { Dialect } from './dialects';
import { LinkSupervisor, excerpt, tryParseJson, type Link, type Timeouts } from './link';
import { Outbox, type OutgoingMessage } from './outbox';
import { declaresRiichi, isAnswerable, parseReply } from './replies';

export type AdapterOptions = BotOptions & Partial<SeatContext>;

export interface ProtocolOptions extends Timeouts {
  readonly Dialect: new (...args: ConstructorParameters<typeof Dialect>) => Dialect;
  readonly style?: MjaiStyle;
  /** The players' names, by seat. */
  readonly names?: readonly string[];
}

/** Timeouts are slow to detect, so after this many in a row the program is not restarted. */
const MAX_TIMEOUTS = 2;

/** Parses a reply and passes it to `read`. The message of any error includes the line. */
function readReply<Result>(line: string, read: (reply: unknown) => Result): Result {
  const reply = tryParseJson(line);
  if (reply === undefined) throw new InputError(`the reply is not JSON: ${excerpt(line)}`);
  try {
    return read(reply);
  } catch (error) {
    throw toInputError(error, `${messageOf(error)}; the reply was ${excerpt(line)}`);
  }
}

/** Adds the explanation in a reply's `meta` and `log`. For a riichi, `reply` is the `reach`. */
function withExplanation(view: SeatView, action: Action, reply: unknown): Answer {
  const { meta, log } = reply as MjaiMessage;
  if (meta === undefined && log === undefined) return action;
  const note = typeof log === 'string' ? log : undefined;
  const explanation = explanationFromMeta(view, action, metaSchema.parse(meta), note);
  return explanation ? { action, ...explanation } : action;
}

export abstract class MjaiAdapter extends RiichiBot {
  readonly #outbox: Outbox | null = null;
  readonly #onFault: SeatContext['onFault'];
  readonly #supervisor: LinkSupervisor<Dialect>;
  #isDisposed = false;
  /** The last reply that was a list. After a call, its second item is the discard. */
  #listReply = '[]';

  constructor(options: AdapterOptions, protocol: ProtocolOptions) {
    super(options);
    const { rules, seat, onFault } = options;
    this.#onFault = onFault;
    this.#supervisor = new LinkSupervisor({
      open: (isRestart) => this.#open(protocol, isRestart),
      formatStderr: (tail) => `\nIts standard error ends:\n${tail}`,
      maxTimeouts: MAX_TIMEOUTS,
    });
    if (rules === undefined || seat === undefined) return;
    const { names = seatsOf(rules).map(String), style } = protocol;
    this.#outbox = new Outbox(rules, seat, names, style);
  }

  /** Undefined while there is no link. */
  protected get dialect(): Dialect | undefined {
    return this.#supervisor.session ?? undefined;
  }

  /** Called for the first decision, and again after a link has failed. */
  protected abstract connect(): Link | Promise<Link>;

  override observe(event: GameEvent): void {
    this.#outbox?.add(event);
    // A program that keeps failing gets one attempt in each round.
    if (event.type === 'deal') this.#supervisor.allowRetry();
  }

  async choose(view: SeatView): Promise<Answer> {
    const outbox = this.#outbox;
    if (outbox?.decision !== view.table.decision) {
      throw new InputError('an mjai program needs a host that sends it every event');
    }
    return this.#run((dialect) => this.#requestAction(view, outbox, dialect));
  }

  /** Sends the queued events now, rather than with the seat's next decision. */
  protected async flushEvents(): Promise<void> {
    await this.#run((dialect) => dialect.send(this.#outbox!.unsent)).catch((error: unknown) =>
      this.#onFault?.(messageOf(error)),
    );
  }

  /** Drops the queued events of earlier rounds, for a program that joins a game in progress. */
  protected skipEarlierRounds(): void {
    this.#outbox!.rewind();
  }

  override async dispose(): Promise<void> {
    this.#isDisposed = true;
    const supervisor = this.#supervisor;
    const isOver = this.#outbox?.unsent.at(-1)?.message.type === 'end_game';
    if (supervisor.session && isOver) await this.flushEvents();
    if (supervisor.session) await this.release(supervisor.session.link, isOver);
  }

  /** Releases a link that still works. `isOver` is true if it has been sent `end_game`. */
  // eslint-disable-next-line @typescript-eslint/no-unused-vars -- a subclass needs it
  protected release(link: Link, _isOver: boolean): Promise<void> {
    return link.close('graceful');
  }

  async #open(protocol: ProtocolOptions, isRestart: boolean): Promise<Dialect> {
    const link = await this.connect();
    if (this.#isDisposed) {
      await link.close('force');
      throw new InputError('the game is over');
    }
    if (isRestart) this.#outbox!.rewind();
    return new protocol.Dialect(link, protocol, this.#checkIdleReply.bind(this));
  }

  async #run<Result>(request: (dialect: Dialect) => Promise<Result>): Promise<Result> {
    try {
      return await this.#supervisor.run(request);
    } catch (error) {
      this.#supervisor.session?.expectStrayLines?.();
      throw error;
    }
  }

  async #requestAction(view: SeatView, outbox: Outbox, dialect: Dialect): Promise<Answer> {
    if (dialect.ignoresClosedKans && view.table.offer?.source === 'closedKan') return PASS;
    if (dialect.repliesInLists) return this.#requestList(view, outbox, dialect);

    const line = await dialect.request(outbox.unsent);
    const answer = readReply(line, (reply) =>
      declaresRiichi(view, reply) ? null : withExplanation(view, parseReply(view, reply), reply),
    );
    if (answer !== null) return answer;
    outbox.echoRiichi();
    const discard = await dialect.request(outbox.unsent);
    const riichi = readReply(discard, (reply) => parseReply(view, reply, true));
    return withExplanation(view, riichi, tryParseJson(line));
  }

  async #requestList(view: SeatView, outbox: Outbox, dialect: Dialect): Promise<Answer> {
    const followsCall = view.table.step === 'turn' && view.hand.drawn === null;
    if (!followsCall) this.#listReply = await dialect.request(outbox.unsent);
    return readReply(this.#listReply, (list) => {
      if (!Array.isArray(list)) throw new InputError('this dialect replies with a list');
      if (followsCall) return withExplanation(view, parseReply(view, list[1]), list[1]);
      const isRiichi = declaresRiichi(view, list[0]);
      return withExplanation(view, parseReply(view, list[isRiichi ? 1 : 0], isRiichi), list[0]);
    });
  }

  /** The seat had nothing to decide, so a wrong reply is a fault but does not affect the game. */
  #checkIdleReply({ message, view }: OutgoingMessage, line: string): boolean {
    try {
      readReply(line, (reply) => {
        if ((reply as MjaiMessage | null)?.type === 'none') return;
        // This throws the engine's more specific error, such as which kind of furiten applies.
        if (isAnswerable(message, view.seat) && view.mustAct) parseReply(view, reply);
        throw new InputError(`${message.type} can only be answered with none here`);
      });
      return true;
    } catch (error) {
      this.#onFault?.(messageOf(error), roundName(view.table));
      return false;
    }
  }
}
