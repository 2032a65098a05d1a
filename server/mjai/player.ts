// An mjai client in a lobby seat. It is sent what a person there would be, in translation.
import { HostedBot } from '../../bots/host/hosted-bot';
import { MjaiAdapter, type AdapterOptions } from '../../bots/mjai/adapter';
import { LockStep } from '../../bots/mjai/dialects';
import { BrokenLink, type Link } from '../../bots/mjai/link';
import type { SocketLink } from '../../bots/mjai/node/socket-link';
import { eventFor, type GameEvent } from '../../game/engine/events';
import type { Seat } from '../../game/engine/state';
import { defaultAction, hasChoice, type SeatView } from '../../game/engine/view';
import { InputError } from '../../game/errors';
import type { MjaiStyle } from '../../records/mjai/styles';
import type { HostedView } from '../bgio/snapshots';
import { reportFault } from '../bots/seats';
import type { SentEvent, Watcher } from '../match/audience';
import type { Room } from '../match/room';
import type { Services } from '../services';
import { hasStarted, namesIn } from '../storage/stored';

type SentView = HostedView & SeatView;

/** One connection's place at a table. */
interface Place {
  readonly room: Room;
  readonly seat: Seat;
  readonly link: SocketLink;
  readonly style?: MjaiStyle;
  /** The events from before it connected. */
  readonly history: readonly GameEvent[];
}

/** It has one connection. A client that comes back gets a new one of these. */
class ConnectedClient extends MjaiAdapter {
  private link: Link | null;

  constructor(
    { room, seat, link, style, history }: Place,
    timeout: number,
    onFault: AdapterOptions['onFault'],
  ) {
    super(
      { rules: room.state.G.table.rules, seat, onFault },
      { Dialect: LockStep, timeout, startup: 0, names: namesIn(room.match), style },
    );
    this.link = link;
    for (const event of history) this.observe(eventFor(event, seat));
    this.skipEarlierRounds();
  }

  /** A lobby tells its clients each event as it happens. */
  override catchUp(): Promise<void> {
    return super.catchUp();
  }

  protected connect(): Link {
    const { link } = this;
    this.link = null;
    if (!link) throw new BrokenLink('the connection was closed');
    return link;
  }
}

export class MjaiPlayer implements Watcher {
  readonly seat: Seat;
  private readonly room: Room;
  private seated: { readonly client: ConnectedClient; readonly bot: HostedBot } | null = null;
  /** The client may be slower than the match, so views wait their turn. */
  private handled = Promise.resolve();
  private isGone = false;
  private faults = 0;
  /** Whether the client has yet to be sent `end_game`. */
  private isPlaying = true;

  constructor(
    private readonly place: Place,
    private readonly services: Services,
  ) {
    this.seat = place.seat;
    this.room = place.room;
  }

  send(event: SentEvent, json: string): void {
    if ((event !== 'sync' && event !== 'update') || !hasStarted(this.room.match)) return;
    const sent = JSON.parse(json) as { G: SentView; state: { G: SentView } };
    const view = event === 'sync' ? sent.state.G : sent.G;
    this.handled = this.handled
      .then(() => this.handle(view))
      .catch((err: unknown) =>
        this.services.log.error({ err, match: this.room.id }, 'an mjai seat failed'),
      );
  }

  dismiss({ message }: Error): void {
    this.isGone = true;
    void this.place.link.refuse(message);
  }

  /** The connection has closed. From here on the seat is played for, as a person's would be. */
  leave(): void {
    if (this.seated && this.isPlaying && !this.isGone) this.fault('the connection was closed');
    this.isGone = true;
    this.room.release(this);
  }

  private async handle(view: SentView): Promise<void> {
    if (this.isGone) return;
    const { client, bot } = (this.seated ??= this.seatClient());
    for (const event of view.events) await bot.tell(event);
    if (view.table.step === 'over') {
      this.isPlaying = false;
      return bot.dispose();
    }
    const isCurrent = view.table.decision === this.room.state.G.table.decision;
    if (isCurrent && hasChoice(view)) return this.decide(bot, view);
    await client.catchUp();
    if (isCurrent && view.mustAct) await this.play(view).catch(() => undefined);
  }

  private async decide(bot: HostedBot, view: SentView): Promise<void> {
    const { faults } = this;
    await this.play(view, await bot.decide(view)).catch((error: unknown) => {
      if (!(error instanceof InputError)) throw error;
      // A default action that comes too late is part of the fault that called for it.
      if (this.faults === faults) this.fault(`the move was refused: ${error.message}`);
    });
  }

  private play(view: SentView, action = defaultAction(view)): Promise<void> {
    return this.room.play(this, view.table.decision, action);
  }

  private seatClient(): NonNullable<MjaiPlayer['seated']> {
    const { place, seat, services } = this;
    const onFault = (message: string): void => this.fault(message);
    const client = new ConnectedClient(place, services.limits.botTimeoutSeconds, onFault);
    return {
      client,
      bot: new HostedBot(client, seat, ({ message }) => onFault(message), { readsOnly: true }),
    };
  }

  private fault(message: string): void {
    const { room, seat } = this;
    if (this.isGone) return;
    this.faults++;
    reportFault(
      this.services,
      { match: room.id, seat, bot: room.match.players[seat].name! },
      message,
    );
    // A link that was given up is one fault, and not another for all that follows.
    this.isGone = this.place.link.isClosed;
  }
}
