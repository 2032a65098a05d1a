// An mjai client in a lobby seat. It receives the same views as a human, translated to mjai.
import { HostedBot } from '../../bots/host/hosted-bot';
import { MjaiAdapter, type AdapterOptions, type ProtocolOptions } from '../../bots/mjai/adapter';
import type { Dialect } from '../../bots/mjai/dialects';
import { LinkError, type Link } from '../../bots/mjai/link';
import type { SocketLink } from '../../bots/mjai/node/socket-link';
import type { WebSocketLink } from '../../bots/mjai/node/websocket-link';
import { toReply } from '../../bots/mjai/replies';
import type { Action } from '../../game/engine/actions';
import { eventFor, type GameEvent } from '../../game/engine/events';
import type { Seat } from '../../game/engine/state';
import { defaultAction, hasChoice, type SeatView } from '../../game/engine/view';
import { InputError } from '../../game/errors';
import type { FaultKind } from '../../protocol/ladders';
import type { MjaiStyle } from '../../records/mjai/styles';
import { needsInput, type HostedView } from '../bgio/snapshots';
import { reportFault } from '../bots/seats';
import { hideTokens } from '../ladder/tokens';
import type { Room } from '../match/room';
import type { SocketEventName, Subscriber } from '../match/subscribers';
import type { Services } from '../services';
import { getPlayerNames, hasStarted } from '../storage/match-data';

type SentView = HostedView & SeatView;

/** A connected program, and how to talk to it. */
export interface Program extends Pick<ProtocolOptions, 'Dialect'> {
  readonly link: SocketLink | WebSocketLink;
  readonly style?: MjaiStyle;
  /** Whether a decision may take all the time on its clock, even beyond `botTimeoutSeconds`. */
  readonly followsClock?: boolean;
  readonly onFault?: (kind: FaultKind, message: string) => void;
}

/** One connection's seat at a table. */
interface Placement extends Program {
  readonly room: Room;
  readonly seat: Seat;
  /** The events from before it connected. */
  readonly history: readonly GameEvent[];
}

/** An adapter for a single connection. A client that reconnects gets a new adapter. */
class ConnectedClient extends MjaiAdapter {
  private link: Link | null;

  constructor(
    { room, seat, link, history }: Placement,
    protocol: ProtocolOptions,
    onFault: AdapterOptions['onFault'],
  ) {
    super({ rules: room.state.G.table.rules, seat, onFault }, protocol);
    this.link = link;
    for (const event of history) this.observe(eventFor(event, seat));
    this.skipEarlierRounds();
  }

  override get dialect(): Dialect | undefined {
    return super.dialect;
  }

  /** Made public, because the lobby forwards each event as it happens. */
  override flushEvents(): Promise<void> {
    return super.flushEvents();
  }

  protected connect(): Link {
    const { link } = this;
    this.link = null;
    if (!link) throw new LinkError('the connection was closed');
    return link;
  }
}

interface Seated {
  readonly client: ConnectedClient;
  readonly bot: HostedBot;
}

interface Fault {
  readonly kind: FaultKind;
  readonly message: string;
}

export class MjaiPlayer implements Subscriber {
  readonly seat: Seat;
  private readonly room: Room;
  private seated: Seated | null = null;
  /** Views are handled in order, since the client may be slower than the match. */
  private queue = Promise.resolve();
  private isDisconnected = false;
  private lastFault: Fault | null = null;
  /** The decision that the room is waiting for, until a move for it has been submitted. */
  private awaited: { readonly view: SentView; readonly since: number } | null = null;
  /** The view that the client has been asked about. */
  private asked: SentView | null = null;
  /** Whether the client has yet to be sent `end_game`. */
  private isPlaying = true;

  constructor(
    private readonly placement: Placement,
    private readonly services: Services,
  ) {
    this.seat = placement.seat;
    this.room = placement.room;
  }

  send(event: SocketEventName, json: string): void {
    if ((event !== 'sync' && event !== 'update') || !hasStarted(this.room.match)) return;
    const sent = JSON.parse(json) as { G: SentView; state: { G: SentView } };
    const view = event === 'sync' ? sent.state.G : sent.G;
    if (this.awaited) {
      this.awaited = null;
      this.report('timeouts', 'the clock ran out');
    }
    if (hasChoice(view)) this.awaited = { view, since: performance.now() };
    this.queue = this.queue
      .then(() => this.handle(view))
      .catch((err: unknown) =>
        this.services.log.error({ err, match: this.room.id }, 'an mjai seat failed'),
      );
  }

  dismiss({ message }: Error): void {
    this.isDisconnected = true;
    void this.placement.link.closeWithError(message);
  }

  /** Handles a closed connection. The server then plays the seat, as for an absent human. */
  leave(): void {
    if (this.seated && this.isPlaying && !this.isDisconnected) {
      this.report('disconnections', 'the connection was closed');
    }
    this.isDisconnected = true;
    this.room.unsubscribe(this);
  }

  private async handle(view: SentView): Promise<void> {
    if (this.isDisconnected) return;
    const { client, bot } = (this.seated ??= this.seatClient());
    for (const event of view.events) await bot.sendEvent(event);
    if (view.table.step === 'over') {
      this.isPlaying = false;
      return bot.dispose();
    }
    if (this.awaited?.view === view) return this.decide(this.seated, view);
    await client.flushEvents();
    const isCurrent = view.table.decision === this.room.state.G.table.decision;
    if (!isCurrent || !view.mustAct || hasChoice(view)) return;
    await this.room.play(this, view.table.decision, defaultAction(view)).catch(() => undefined);
  }

  private async decide({ client, bot }: Seated, view: SentView): Promise<void> {
    [this.asked, this.lastFault] = [view, null];
    const action = await bot.decide(view);
    this.asked = null;
    // A client that has just lost its connection may be back in time to decide.
    if (this.isDisconnected) return;
    if (this.awaited?.view === view) {
      this.awaited = null;
      await this.submit(view, action);
    }
    const { kind, message } = this.lastFault ?? ({} as Partial<Fault>);
    if (!kind) return client.dialect?.acknowledge?.('accepted');
    const status = kind === 'timeouts' ? 'defaulted' : 'rejected';
    client.dialect?.acknowledge?.(status, message, toReply(view, defaultAction(view)));
  }

  private async submit(view: SentView, action: Action): Promise<void> {
    const isFault = this.lastFault !== null;
    await this.room.play(this, view.table.decision, action, isFault).catch((error: unknown) => {
      if (!(error instanceof InputError)) throw error;
      // If a fault was just reported, its default action being late is not a second fault.
      if (isFault || error.code === 'notSaved') return;
      const isLate = !needsInput(this.room.state.G, this.seat) || error.code === 'tooLate';
      this.report(isLate ? 'timeouts' : 'illegalReplies', `the move was refused: ${error.message}`);
    });
  }

  /** The seconds left for the next reply, and how many of them are in the time bank. */
  private timeLeft(): { timeout: number; bank: number } {
    const clock = this.placement.followsClock && this.awaited?.view.clock;
    if (!clock) return { timeout: this.services.limits.botTimeoutSeconds, bank: 0 };
    const left = clock.turnMs + clock.bankMs - (performance.now() - this.awaited!.since);
    const timeout = Math.max(0, left) / 1000;
    return { timeout, bank: Math.min(timeout, clock.bankMs / 1000) };
  }

  /** Called once the match has started, since the adapter needs every player's name. */
  private seatClient(): Seated {
    const { placement, seat } = this;
    const timeLeft = this.timeLeft.bind(this);
    const protocol = {
      Dialect: placement.Dialect,
      style: placement.style,
      names: getPlayerNames(this.room.match),
      startup: 0,
      get timeout() {
        return timeLeft().timeout;
      },
      get bank() {
        return timeLeft().bank;
      },
    };
    const onFault = (message: string): void => this.onAdapterFault(message);
    const client = new ConnectedClient(placement, protocol, onFault);
    return {
      client,
      bot: new HostedBot(client, seat, ({ message }) => onFault(message), { readsOnly: true }),
    };
  }

  private onAdapterFault(message: string): void {
    if (this.placement.link.isBroken) return this.report('disconnections', message);
    if (!this.seated!.client.dialect?.isReplyOverdue) return this.report('illegalReplies', message);
    // If the room's clock ran out first, that has been reported.
    if (!this.asked || this.asked === this.awaited?.view) this.report('timeouts', message);
  }

  private report(kind: FaultKind, text: string): void {
    const { room, seat, placement } = this;
    if (this.isDisconnected) return;
    const message = hideTokens(text);
    this.lastFault = { kind, message };
    // A link that has failed counts once, not again for each later message.
    this.isDisconnected = kind === 'disconnections';
    const source = { match: room.id, seat, bot: room.match.players[seat].name! };
    reportFault(this.services, source, message);
    placement.onFault?.(kind, message);
  }
}

/** Subscribes a program to its seat. Call it in the match's queue. */
export async function connectProgram(
  room: Room,
  seat: Seat,
  services: Services,
  program: Program,
): Promise<MjaiPlayer> {
  const history = hasStarted(room.match) ? await room.history() : [];
  const player = new MjaiPlayer({ ...program, room, seat, history }, services);
  room.subscribe(player);
  return player;
}
