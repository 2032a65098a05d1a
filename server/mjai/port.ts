// The TCP port at which mjai clients take seats in the lobby's rooms.
import { randomInt } from 'node:crypto';
import { createServer, type Socket } from 'node:net';
import { DEFAULT_ROOM, SocketLink, listenForClients } from '../../bots/mjai/node/socket-link';
import type { Seat } from '../../game/engine/state';
import { InputError, quote } from '../../game/errors';
import { resolveRules, type RulesInput } from '../../game/rules/resolve';
import type { MatchSetup } from '../../protocol/lobby';
import type { MjaiStyle } from '../../records/mjai/styles';
import { parseWith } from '../../records/validation/parse';
import { countConnection, mayConnect, type Gate, type Visitor } from '../gate';
import { playerKey, playerName } from '../lobby/bodies';
import type { Room } from '../match/room';
import type { Rooms } from '../match/rooms';
import { newcomer, withSeat } from '../match/seating';
import { Refusal, refusalFor } from '../refusal';
import type { Services } from '../services';
import { hasStarted, ownerOf, seatOwnedBy, seatsIn } from '../storage/stored';
import { MjaiPlayer } from './player';

interface Client {
  readonly link: SocketLink;
  readonly name: string;
  readonly visitor: Visitor;
  readonly style?: MjaiStyle;
  /** A secret of the client's choice, with which it can come back to its seat. */
  readonly key?: string;
}

const REPLACED = 'another connection has joined with the same key';
const KEEP_ALIVE_MILLISECONDS = 10_000;

function whyFull({ id, match }: Room, name: string): string {
  const mayBeBack = seatsIn(match).some((seat) => seat.isProgram && seat.name === name);
  const advice = `; a client can come back only if it joins as ${id}/KEY, with the same key each time`;
  return `the room is full${mayBeBack ? advice : ''}`;
}

export class MjaiPort {
  private readonly server = createServer(
    { keepAlive: true, keepAliveInitialDelay: KEEP_ALIVE_MILLISECONDS },
    (socket) => this.accept(socket),
  );
  private readonly sockets = new Set<Socket>();
  /** Those who have asked for the default room, and do not yet fill a table. */
  private readonly waiting = new Set<Client>();
  private readonly setup: MatchSetup;
  private readonly seats: number;
  private isClosed = false;

  /** `rules` are those of the default room's tables. */
  constructor(
    private readonly rooms: Rooms,
    private readonly gate: Gate,
    private readonly services: Services,
    rules: RulesInput | undefined,
  ) {
    this.seats = resolveRules(rules).seats;
    this.setup = { rules, bots: {}, clock: null, botDelayMs: 0 };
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
    const { limits, metrics } = this.services;
    const link = new SocketLink(socket, limits.maxMessageBytes);
    const visitor = this.gate.visitorAt(socket.remoteAddress ?? '');
    if (!mayConnect(visitor)) return void link.refuse('too many connections');

    countConnection(socket, visitor, metrics);
    this.sockets.add(socket);
    socket.once('close', () => this.sockets.delete(socket));
    this.admit(link, visitor).catch((error: unknown) => this.refuse(link, error));
  }

  private refuse(link: SocketLink, err: unknown): void {
    if (!(err instanceof InputError)) this.services.log.error({ err }, 'an mjai client failed');
    this.services.metrics.refusals.inc();
    void link.refuse(refusalFor(err).message);
  }

  private async admit(link: SocketLink, visitor: Visitor): Promise<void> {
    const { name, room: path, style } = await link.greet();
    // The key is part of the room's name, since that is all that an unchanged client passes on.
    const [room, ...rest] = path.split('/');
    const key = parseWith(playerKey.optional(), rest.join('/') || undefined);
    const client = { link, visitor, style, key, name: parseWith(playerName, name) };
    if (room !== DEFAULT_ROOM) return this.seat(client, room);
    const own = key && this.rooms.ownedBy(ownerOf(key))[0];
    if (own) return this.seat(client, own);

    for (const other of this.waiting) {
      if (key === undefined || other.key !== key) continue;
      this.waiting.delete(other);
      this.refuse(other.link, new InputError(REPLACED));
    }
    this.waiting.add(client);
    link.socket.once('close', () => this.waiting.delete(client));
    if (this.waiting.size < this.seats) return;
    const clients = [...this.waiting];
    this.waiting.clear();
    await this.openTable(clients).catch((error: unknown) => {
      for (const { link } of clients) this.refuse(link, error);
    });
  }

  /** The table counts against the address of the client that completes it. */
  private async openTable(clients: Client[]): Promise<void> {
    const table = { numPlayers: this.seats, setupData: this.setup };
    const { id } = await this.rooms.make(clients.at(-1)!.visitor, table);
    // Seats are shuffled, as on the original server. All are queued at once, so none is taken first.
    const order = clients.map((client) => ({ client, lot: randomInt(2 ** 32) }));
    order.sort((a, b) => a.lot - b.lot);
    await Promise.all(order.map(({ client }) => this.seat(client, id)));
  }

  private seat(client: Client, id: string): Promise<void> {
    return this.services.queues.run(id, async () => {
      const { name, key } = client;
      const room = this.rooms.get(id);
      if (!room) throw new InputError(`there is no open room ${quote(id)}`);
      const own = key === undefined ? undefined : seatOwnedBy(room.match, ownerOf(key));
      if (own && !own.isProgram) throw new InputError("that key belongs to a person's seat");
      if (own) {
        // Its last connection may be dead without having closed.
        room.audience.dismiss(room.audience.at(own.id), new Refusal('notYourSeat', REPLACED));
        return this.connect(client, room, own.id);
      }

      const seat = seatsIn(room.match).find((one) => one.name === undefined)?.id;
      if (seat === undefined) throw new InputError(whyFull(room, name));
      const program = { ...newcomer(name, key), isProgram: true } as const;
      await this.rooms.change(id, withSeat(room.match, seat, program));
      await this.connect(client, room, seat);
    });
  }

  /** Call it in the match's queue. */
  private async connect({ link, style }: Client, room: Room, seat: Seat): Promise<void> {
    const { credentials } = room.match.players[seat];
    const history = hasStarted(room.match) ? await room.history() : [];
    const player = new MjaiPlayer({ room, seat, link, style, history }, this.services);
    room.admit(player);
    const leave = (): void => this.vacate(room, player, credentials!);
    if (link.socket.closed) leave();
    else link.socket.once('close', leave);
  }

  /** Before the start, a client that leaves frees its seat. */
  private vacate(room: Room, player: MjaiPlayer, credentials: string): void {
    const { queues, log } = this.services;
    if (this.isClosed) return player.dismiss(new Error('the server is stopping'));
    player.leave();
    queues
      .run(room.id, async () => {
        // A host may have removed the client, and given its seat to somebody else.
        const isSeated = room.match.players[player.seat].credentials === credentials;
        const hasReturned = room.audience.at(player.seat).length > 0;
        if (
          this.rooms.get(room.id) === room &&
          !hasStarted(room.match) &&
          isSeated &&
          !hasReturned
        ) {
          await this.rooms.change(room.id, withSeat(room.match, player.seat, {}));
        }
      })
      .catch((err: unknown) => log.error({ err, match: room.id }, 'a seat could not be freed'));
  }
}
