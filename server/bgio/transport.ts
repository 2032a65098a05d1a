// boardgame.io's socket protocol, in place of its stock transport. Nothing that a client sends is
// passed on: a move is rebuilt from its text and from the seat that the socket proved at sync.
import type { Server as HttpServer } from 'node:http';
import type { TokenBucket } from 'limiter';
import { Server as SocketServer, type Socket } from 'socket.io';
import { z } from 'zod';
import { actionOfMove } from '../../game/bgio/moves';
import type { Seat } from '../../game/engine/state';
import { InputError } from '../../game/errors';
import { Riichi } from '../../game/riichi';
import { PING_MILLISECONDS } from '../../protocol/lobby';
import { allowance, countConnection, mayConnect, type Gate } from '../gate';
import { readChat, seatNumber } from '../lobby/bodies';
import type { Watcher } from '../match/audience';
import type { Room } from '../match/room';
import type { Rooms } from '../match/rooms';
import { withSeat } from '../match/seating';
import { Refusal, refusalFor } from '../refusal';
import type { Services } from '../services';
import { opensSeat, type MatchData } from '../storage/stored';
import { IDLE, snapshotFor, syncInfo } from './snapshots';

const moveSchema = z.object({
  type: z.literal('MAKE_MOVE'),
  payload: z.object({ type: z.string().max(20), args: z.tuple([z.int()], z.unknown()) }),
});

/** How an event of our namespace begins in socket.io's protocol. */
const EVENT_PREFIX = `2/${Riichi.name},`;
const OTHER_PACKETS_PER_MINUTE = 60;
/** With the interval of the pings, this is how long a connection that has died goes unnoticed. */
const PONG_MILLISECONDS = 10_000;
/** A client this far behind is cut off, and syncs again when it reconnects. */
const MAX_UNSENT = 1000;

/** Null for a spectator. */
function provenSeat({ players }: MatchData, playerID: unknown, credentials: unknown): Seat | null {
  if (playerID === null || playerID === undefined) return null;
  const seat = seatNumber.safeParse(playerID).data;
  if (seat !== undefined && opensSeat(credentials, players[seat])) return seat;
  throw new Refusal('notYourSeat');
}

/** The match that a connection has synced with. It has no room once it is over. */
interface Place {
  readonly id: string;
  readonly room: Room | undefined;
  readonly watcher: Watcher;
  readonly credentials: unknown;
}

class Connection {
  private readonly messages: TokenBucket;
  private place: Place | null = null;
  /** A connection's messages are handled in order, even across matches. */
  private handled = Promise.resolve();

  constructor(
    private readonly socket: Socket,
    private readonly rooms: Rooms,
    private readonly services: Services,
  ) {
    this.messages = allowance(services.limits.messagesPerMinute);
    socket.onAny((event: unknown, ...args: unknown[]) => this.receive(event, args));
    socket.on('disconnect', () => (this.handled = this.handled.then(() => this.leave())));
  }

  private receive(event: unknown, args: unknown[]): void {
    if (!this.messages.tryRemoveTokens(1)) {
      this.refuse(new Refusal('tooFast', 'too many messages'));
      return void this.socket.disconnect(true);
    }
    this.handled = this.handled
      .then(() => {
        if (event === 'sync') return this.sync(args[0], args[1], args[2]);
        if (event === 'update') return this.move(args[0], args[2]);
        if (event === 'chat') return this.chat(args[0], args[1]);
        throw new InputError('this server takes only "sync", "update" and "chat"');
      })
      .catch((err: unknown) => {
        if (!(err instanceof InputError)) this.services.log.error({ err }, 'a message failed');
        this.refuse(refusalFor(err));
      });
  }

  /** The stock client ignores this event; ours can show it. */
  private refuse({ message, code, cause }: Refusal): void {
    this.services.metrics.refusals.inc();
    this.socket.emit('refused', message, code, ...(cause ? [cause] : []));
  }

  /** An event whose parts are JSON already. `emit` would walk and encode them for every receiver. */
  private emitJson(...parts: string[]): void {
    const { conn, connected } = this.socket;
    const { writeBuffer } = conn as unknown as { writeBuffer: unknown[] };
    if (writeBuffer.length > MAX_UNSENT) conn.close(true);
    else if (connected) conn.write(`${EVENT_PREFIX}[${parts.join()}]`);
  }

  private leave(): void {
    if (!this.place) return;
    const { id, room, watcher } = this.place;
    room?.release(watcher);
    this.rooms.chatOf(id).listeners.delete(watcher);
    this.place = null;
  }

  private async sync(id: unknown, playerID: unknown, credentials: unknown): Promise<void> {
    this.leave();
    if (typeof id !== 'string') throw new Refusal('noMatch');
    const { rooms } = this;
    await this.services.queues.run(id, async () => {
      const match = await rooms.existing(id);
      const seat = provenSeat(match, playerID, credentials);
      if (seat !== null && match.players[seat].isHeld) {
        await rooms.change(
          id,
          withSeat(match, seat, { ...match.players[seat], isHeld: undefined }),
        );
      }
      const watcher = this.watcherAt(id, seat);
      const room = rooms.get(id);
      const { lines } = rooms.chatOf(id);
      if (room) room.admit(watcher, lines);
      else {
        const snapshot = snapshotFor(await rooms.stateOf(id), seat, IDLE);
        watcher.send('sync', syncInfo(snapshot, match, lines));
      }
      rooms.chatOf(id).listeners.add(watcher);
      this.place = { id, room, watcher, credentials };
    });
  }

  private watcherAt(id: string, seat: Seat | null): Watcher {
    const watcher: Watcher = {
      seat,
      send: (event, json) => this.emitJson(JSON.stringify(event), JSON.stringify(id), json),
      dismiss: (reason) => {
        this.rooms.chatOf(id).listeners.delete(watcher);
        this.refuse(reason);
      },
    };
    return watcher;
  }

  /** As with a move, the sender is the seat that the socket proved, whatever the message says. */
  private async chat(id: unknown, message: unknown): Promise<void> {
    const { place } = this;
    if (!place || place.watcher.seat === null || id !== place.id) {
      throw new InputError('sync with a seat before you chat');
    }
    const seat = (await this.rooms.existing(place.id)).players[place.watcher.seat];
    if (!opensSeat(place.credentials, seat)) throw new Refusal('notYourSeat');
    this.rooms.chatOf(place.id).say(seat, readChat(message));
  }

  private async move(message: unknown, id: unknown): Promise<void> {
    const { place } = this;
    if (!place?.room || place.watcher.seat === null || id !== place.id) {
      throw new InputError('sync with a seat before you move');
    }
    const move = moveSchema.safeParse(message).data?.payload;
    if (!move) {
      throw new InputError(
        'only moves are taken, with the decision number as their first argument',
      );
    }

    const [decision, text] = move.args;
    await place.room.play(place.watcher, decision, actionOfMove(move.type, text));
    // The game itself paces moves that it accepts.
    this.messages.content++;
  }
}

/** Heartbeats and joining the namespace take under thirty packets a minute. Connection counts the events. */
function limitOtherPackets(connection: Socket['conn']): void {
  const packets = allowance(OTHER_PACKETS_PER_MINUTE);
  connection.on('packet', ({ data }: { data?: unknown }) => {
    const isEvent = typeof data === 'string' && data.startsWith(EVENT_PREFIX);
    if (!isEvent && !packets.tryRemoveTokens(1)) connection.close(true);
  });
}

export function attachSockets(
  http: HttpServer,
  rooms: Rooms,
  gate: Gate,
  services: Services,
): SocketServer {
  const io = new SocketServer(http, {
    serveClient: false,
    maxHttpBufferSize: services.limits.maxMessageBytes,
    pingInterval: PING_MILLISECONDS,
    pingTimeout: PONG_MILLISECONDS,
    // allowRequest has checked the origin, for WebSockets too.
    cors: { origin: true },
    allowRequest: (request, answer) => {
      if (!gate.allowsOrigin(request)) answer('this origin is not allowed', false);
      else if (!mayConnect(gate.visitorOf(request))) answer('too many connections', false);
      else answer(null, true);
    },
  });

  io.engine.on('connection', (connection: Socket['conn']) => {
    limitOtherPackets(connection);
    countConnection(connection, gate.visitorOf(connection.request), services.metrics);
  });
  io.use((_socket, next) => next(new Error(`connect to /${Riichi.name}`)));

  // Joining the namespace again would otherwise bring a fresh allowance.
  const joined = new WeakSet<object>();
  io.of(`/${Riichi.name}`).on('connection', (socket) => {
    if (joined.has(socket.conn)) socket.disconnect(true);
    else new Connection(socket, rooms, services);
    joined.add(socket.conn);
  });
  return io;
}
