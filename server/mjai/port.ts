// The TCP listener through which mjai clients join the lobby's rooms and its ladders.
import { createServer, type Socket } from 'node:net';
import {
  DEFAULT_ROOM,
  SocketLink,
  listenForClients,
  type Join,
} from '../../bots/mjai/node/socket-link';
import { LockstepDialect } from '../../bots/mjai/dialects';
import type { Seat } from '../../game/engine/state';
import { InputError, quote } from '../../game/errors';
import { shuffle } from '../../game/random/fast';
import { resolveRules, type RulesInput } from '../../game/rules/resolve';
import { parseWith } from '../../records/validation';
import { trackConnection, tryAcceptConnection, type AddressQuota } from '../access-control';
import type { Matchmaker } from '../ladder/matchmaker';
import { isToken } from '../ladder/tokens';
import { playerKey, playerName } from '../lobby/validation';
import type { Room } from '../match/room';
import type { NewMatchOptions, Rooms } from '../match/rooms';
import { secureRandom } from '../match/scheduler';
import { createPlayer, withNewcomer, withSeat } from '../match/seating';
import { ServerRefusal, toServerRefusal } from '../refusal';
import type { Services } from '../services';
import { findSeatByOwner, getSeats, hasStarted, hashKey } from '../storage/match-data';
import { connectProgram, type MjaiPlayer } from './player';

interface Client extends Pick<Join, 'name' | 'style'> {
  readonly link: SocketLink;
  /** A secret chosen by the client, with which it can reconnect to its seat. */
  readonly key?: string;
}

const REPLACED_MESSAGE = 'another connection has joined with the same key';
const KEEP_ALIVE_MILLISECONDS = 10_000;

function roomFullMessage({ id, match }: Room, name: string): string {
  const mayBeReconnecting = getSeats(match).some((seat) => seat.isProgram && seat.name === name);
  const advice = `; a client can come back only if it joins as ${id}/KEY, with the same key each time`;
  return `the room is full${mayBeReconnecting ? advice : ''}`;
}

export class MjaiListener {
  private readonly server = createServer(
    { keepAlive: true, keepAliveInitialDelay: KEEP_ALIVE_MILLISECONDS },
    (socket) => this.accept(socket),
  );
  private readonly sockets = new Set<Socket>();
  /** Clients of the room `default` that are waiting for enough others to fill a table. */
  private readonly waiting = new Set<Client>();
  private readonly table: NewMatchOptions;
  private isClosed = false;

  /** `rules` apply to the tables of the room `default`. */
  constructor(
    private readonly rooms: Rooms,
    private readonly matchmaker: Matchmaker,
    private readonly services: Services,
    rules: RulesInput | undefined,
  ) {
    const setupData = { rules, bots: {}, clock: null, botDelayMs: 0 };
    this.table = { numPlayers: resolveRules(rules).seats, setupData };
  }

  listen(host: string, port: number): Promise<string> {
    return listenForClients(this.server, host, port);
  }

  close(): void {
    this.isClosed = true;
    this.server.close();
    for (const socket of this.sockets) socket.destroy();
  }

  private accept(socket: Socket): void {
    const { access, limits, metrics } = this.services;
    const link = new SocketLink(socket, limits.maxMessageBytes);
    const quota = access.quotaForAddress(socket.remoteAddress ?? '');
    if (!tryAcceptConnection(quota)) return void link.closeWithError('too many connections');

    trackConnection(socket, quota, metrics);
    this.sockets.add(socket);
    socket.once('close', () => this.sockets.delete(socket));
    this.admit(link, quota).catch((error: unknown) => this.refuse(link, error));
  }

  private refuse(link: SocketLink, err: unknown): void {
    if (!(err instanceof InputError)) this.services.log.error({ err }, 'an mjai client failed');
    this.services.metrics.refusals.inc();
    void link.closeWithError(toServerRefusal(err).message);
  }

  private async admit(link: SocketLink, quota: AddressQuota): Promise<void> {
    const { name, room: path, style } = await link.handshake();
    // The key is appended to the room's name, the only field that existing clients let users set.
    const [room, ...rest] = path.split('/');
    const { ladders } = this.services;
    if (ladders.get(room) || rest.some(isToken)) {
      const queue = this.matchmaker.queueOf(ladders.require(room));
      return void queue.add(queue.authenticate(rest.join('/')), {
        link,
        style,
        Dialect: LockstepDialect,
      });
    }
    const key = parseWith(playerKey.optional(), rest.join('/') || undefined);
    await this.services.store.checkKey(key);
    const client = { link, style, key, name: parseWith(playerName, name) };
    if (room !== DEFAULT_ROOM) return this.seat(client, room);
    const own = key && (await this.rooms.unfinishedOf(hashKey(key)))[0];
    if (own) return this.seat(client, own);

    if (link.socket.closed) return;

    for (const other of this.waiting) {
      if (key === undefined || other.key !== key) continue;
      this.waiting.delete(other);
      this.refuse(other.link, new InputError(REPLACED_MESSAGE));
    }
    this.waiting.add(client);
    link.socket.once('close', () => this.waiting.delete(client));
    if (this.waiting.size < this.table.numPlayers) return;
    const clients = [...this.waiting];
    this.waiting.clear();
    try {
      // The table counts against the address of the client that completes it.
      const { id } = await this.rooms.create(quota, this.table);
      // Shuffle the seats, as the original mjai server does. Queue all the joins at once, so that
      // no other client can take a seat in between.
      shuffle(clients, secureRandom);
      await Promise.all(clients.map((client) => this.seat(client, id)));
    } catch (error) {
      for (const { link } of clients) this.refuse(link, error);
    }
  }

  private seat(client: Client, id: string): Promise<void> {
    return this.services.queues.run(id, async () => {
      const { name, key } = client;
      const room = await this.rooms.load(id);
      if (!room) throw new InputError(`there is no open room ${quote(id)}`);
      const own = key === undefined ? undefined : findSeatByOwner(room.match, hashKey(key));
      if (own && !own.isProgram) throw new InputError("that key belongs to a person's seat");
      if (own) {
        // The previous connection may be dead without having closed.
        const reason = new ServerRefusal('notYourSeat', REPLACED_MESSAGE);
        room.subscribers.dismiss(room.subscribers.at(own.id), reason);
        return this.connect(client, room, own.id);
      }

      const seat = getSeats(room.match).find((one) => one.name === undefined)?.id;
      if (seat === undefined) throw new InputError(roomFullMessage(room, name));
      const program = { ...createPlayer(name, key), isProgram: true } as const;
      await this.rooms.update(id, withNewcomer(room.match, program, seat));
      await this.connect(client, room, seat);
    });
  }

  /** Call it in the match's queue. */
  private async connect({ link, style }: Client, room: Room, seat: Seat): Promise<void> {
    const { credentials } = room.match.players[seat];
    const program = { link, style, Dialect: LockstepDialect };
    const player = await connectProgram(room, seat, this.services, program);
    void link.closed.then(() => this.vacate(room, player, credentials!));
  }

  /** Handles a closed connection. If the match has not started, this frees the seat. */
  private vacate(room: Room, player: MjaiPlayer, credentials: string): void {
    const { queues, log } = this.services;
    if (this.isClosed) return player.dismiss(new Error('the server is stopping'));
    player.leave();
    queues
      .run(room.id, async () => {
        // A host may have removed the client, and given its seat to somebody else.
        const isSeated = room.match.players[player.seat].credentials === credentials;
        const hasReturned = room.subscribers.at(player.seat).length > 0;
        const isWaitingRoom = this.rooms.get(room.id) === room && !hasStarted(room.match);
        if (!isWaitingRoom || !isSeated || hasReturned) return;
        await this.rooms.update(room.id, withSeat(room.match, player.seat, {}));
      })
      .catch((err: unknown) => log.error({ err, match: room.id }, 'a seat could not be freed'));
  }
}
