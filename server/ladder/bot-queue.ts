// The connected bots of one ladder. It returns each to its unfinished match, or seats it in a new one.
import { roundName } from '../../game/engine/state';
import { resolveRules } from '../../game/rules/resolve';
import type { BotFault, PublicEntrant } from '../../protocol/ladders';
import { isPerson } from '../../protocol/lobby';
import { createRateLimiter } from '../access-control';
import type { Room } from '../match/room';
import type { Rooms } from '../match/rooms';
import { secureRandom } from '../match/scheduler';
import { withDeparture } from '../match/seating';
import { connectProgram, type MjaiPlayer, type Program } from '../mjai/player';
import { ServerRefusal, toServerRefusal } from '../refusal';
import type { Services } from '../services';
import { getSeats, hasStarted, type StoredSeat } from '../storage/match-data';
import type { Entrant } from './documents';
import type { Ladder } from './ladder';
import { createLadderMatch } from './matches';
import { Pairing } from './pairing';
import { hideTokens } from './tokens';

/** Bots that end a game together reconnect within about this time. */
const GATHER_MILLISECONDS = 150;
/** How long a full table waits for another to finish, lest the same bots always play together. */
const MIX_MILLISECONDS = 3000;
/** Timeouts and disconnections hold up a table. After this many, a bot loses its seat. */
const MAX_DELAYS_PER_GAME = 3;
/** It is then refused for a time that doubles, until it gets through a game. */
const MIN_PENALTY_SECONDS = 30;
const MAX_PENALTY_SECONDS = 1800;
const EXCHANGE_LINES = 8;
const MAX_LINE_LENGTH = 1200;

interface Connection extends Program {
  readonly entrant: Entrant;
  readonly since: number;
  /** The latest messages, with their directions. */
  readonly exchange: string[];
  /** Set once the bot has been given a seat. */
  isSeated?: true;
  room?: Room;
  player?: MjaiPlayer;
}

const isFinished = (room: Room | undefined): boolean => Boolean(room?.state.ctx.gameover);

const seatOf = ({ match }: Room, name: string): StoredSeat | undefined =>
  getSeats(match).find((seat) => seat.isProgram && seat.name === name && !seat.hasLeft);

function close({ link, player }: Connection, reason: Error): void {
  if (player) player.dismiss(reason);
  else void link.closeWithError(reason.message);
}

export class BotQueue {
  /** By name, longest connected first. */
  private readonly connections = new Map<string, Connection>();
  private readonly delays = new WeakMap<Room, number[]>();
  private readonly penalties = new Map<string, { seconds: number; endsAt: number }>();
  private readonly pairing: Pairing;
  private readonly seats: number;

  constructor(
    private readonly ladder: Ladder,
    private readonly rooms: Rooms,
    private readonly services: Services,
  ) {
    this.seats = resolveRules(ladder.data.rules).seats;
    this.pairing = new Pairing(this.seats, secureRandom);
  }

  statusOf(name: string): PublicEntrant['status'] {
    const connection = this.connections.get(name);
    if (!connection || connection.link.isBroken || isFinished(connection.room)) return undefined;
    return connection.isSeated ? 'playing' : 'waiting';
  }

  /** Returns the bot that the token belongs to. Throws if it cannot connect now. */
  authenticate(token: string): Entrant {
    const entrant = this.ladder.findBot(token);
    if (!entrant) throw new ServerRefusal('badToken');
    const { name } = entrant;
    if (!this.matchOf(name)) this.services.ladders.checkPlayable(this.ladder);
    if (this.statusOf(name)) throw new ServerRefusal('tokenInUse');
    const seconds = Math.ceil(((this.penalties.get(name)?.endsAt ?? 0) - performance.now()) / 1000);
    if (seconds > 0) {
      throw new ServerRefusal(
        'tooFast',
        `this bot held up its last game, and may return in ${seconds} s`,
      );
    }
    return entrant;
  }

  /**
   * Queues a bot that has just been authenticated. Its lines count against a rate limit, unless they
   * were asked for. Call the returned function for anything else that it sends.
   */
  add(entrant: Entrant, program: Program): () => void {
    const { name } = entrant;
    const connection: Connection = { ...program, entrant, since: performance.now(), exchange: [] };
    const { link, exchange } = connection;
    const limiter = createRateLimiter(this.services.limits.messagesPerMinute);
    const countMessage = (): void => {
      if (link.repliesExpected > 0) link.repliesExpected--;
      else if (!limiter.tryRemoveTokens(1) && !link.isClosed) this.punishFlood(connection);
    };
    link.trace = (direction, line) => {
      if (exchange.push(`${direction} ${line}`) > EXCHANGE_LINES) exchange.shift();
      if (direction === '<') countMessage();
    };
    this.connections.delete(name);
    this.connections.set(name, connection);
    void link.closed.then(() => {
      if (this.connections.get(name) === connection) this.connections.delete(name);
      if (isFinished(connection.room)) this.penalties.delete(name);
      connection.player?.leave();
    });
    return countMessage;
  }

  /** Closes a bot's connection for a reason that is not its fault. */
  dismiss(name: string, reason: Error): void {
    const connection = this.connections.get(name);
    this.connections.delete(name);
    if (connection) close(connection, reason);
  }

  dismissAll(reason: Error): void {
    for (const name of this.connections.keys()) this.dismiss(name, reason);
  }

  /** Gives seats to the waiting bots that are due one. */
  seatWaiting(): void {
    const waiting: Connection[] = [];
    for (const connection of this.connections.values()) {
      const { entrant, room, isSeated, link } = connection;
      if (room && !isFinished(room) && room.isStalled) {
        this.dismiss(entrant.name, new Error('the people at the table have stopped playing'));
      }
      if (isSeated || link.isBroken) continue;
      const own = this.matchOf(entrant.name);
      if (!own) waiting.push(connection);
      else if (hasStarted(own.match)) this.seat([connection], Promise.resolve(own));
    }
    try {
      this.openTables(waiting);
    } catch (error) {
      for (const { entrant, isSeated } of waiting) {
        if (!isSeated) this.dismiss(entrant.name, toServerRefusal(error));
      }
    }
  }

  /** The match that needs this bot: one in play, or else a room whose people are all there. */
  private matchOf(name: string): Room | undefined {
    const rooms = [...this.ladder.unfinished]
      .flatMap(([id, names]) => (names.includes(name) && this.rooms.get(id)) || [])
      .filter((room) => seatOf(room, name) && !isFinished(room) && !room.isStalled);
    const isReady = ({ matchWithPresence }: Room): boolean =>
      getSeats(matchWithPresence).every((seat) => !isPerson(seat) || seat.isConnected);
    return rooms.find(({ match }) => hasStarted(match)) ?? rooms.find(isReady);
  }

  private openTables(waiting: Connection[]): void {
    const { ladder, rooms, seats } = this;
    const { rules, clock, houseBots, fillSeconds } = ladder.data;
    const { ladders, limits } = this.services;
    const areOthersPlaying = [...this.connections.keys()].some(
      (name) => this.statusOf(name) === 'playing',
    );
    while (waiting.length > 0) {
      ladders.checkPlayable(ladder);
      const mixing = areOthersPlaying && waiting.length < 2 * seats ? MIX_MILLISECONDS : 0;
      const filling = houseBots.length > 0 ? 1000 * fillSeconds : Infinity;
      const wait = Math.max(GATHER_MILLISECONDS, waiting.length >= seats ? mixing : filling);
      // Half of the server's rooms are kept for people.
      if (performance.now() - waiting[0].since < wait || rooms.size >= limits.maxRooms / 2) return;

      const names = this.pairing.nextTable(
        waiting.map(({ entrant }) => entrant.name),
        houseBots,
      );
      const options = { numPlayers: seats, setupData: { rules, bots: {}, clock, botDelayMs: 0 } };
      const chosen = waiting.filter(({ entrant }) => names.includes(entrant.name));
      this.seat(chosen, createLadderMatch(rooms, ladder, names, options, null));
      waiting = waiting.filter(({ isSeated }) => !isSeated);
    }
  }

  private seat(connections: readonly Connection[], opening: Promise<Room>): void {
    const { queues, log } = this.services;
    const connect = async (connection: Connection, room: Room): Promise<void> => {
      const { entrant, link } = connection;
      const seat = seatOf(room, entrant.name);
      if (!seat || this.rooms.get(room.id) !== room || isFinished(room)) {
        return void delete connection.isSeated;
      }
      connection.room = room;
      connection.player = await connectProgram(room, seat.id, this.services, {
        ...connection,
        followsClock: true,
        onFault: (kind, message) => this.onFault(connection, kind, message),
      });
      if (link.isBroken) connection.player.leave();
    };
    for (const connection of connections) {
      connection.isSeated = true;
      opening
        .then((room) => queues.run(room.id, () => connect(connection, room)))
        .catch((err: unknown) => {
          log.warn({ err, ladder: this.ladder.id }, 'a bot could not be seated');
          void connection.link.closeWithError(toServerRefusal(err).message);
        });
    }
  }

  private onFault(connection: Connection, kind: BotFault['kind'], message: string): void {
    const { entrant, exchange } = connection;
    const room = connection.room!;
    this.ladder.faults.add(entrant, {
      ...{ kind, at: Date.now(), matchID: room.id, round: roundName(room.state.G.table), message },
      exchange: exchange.map((line) => hideTokens(line.slice(0, MAX_LINE_LENGTH))),
    });
    const seat = seatOf(room, entrant.name);
    if (kind === 'illegalReplies' || !seat) return;
    const delays = this.delays.get(room) ?? [0, 0, 0, 0];
    this.delays.set(room, delays);
    if (++delays[seat.id] < MAX_DELAYS_PER_GAME) return;
    this.expel(
      connection,
      `the bot timed out or disconnected ${MAX_DELAYS_PER_GAME} times in a game`,
    );
  }

  private punishFlood(connection: Connection): void {
    const message = 'the bot sent too many messages';
    if (connection.room) this.onFault(connection, 'illegalReplies', message);
    this.expel(connection, message);
    connection.link.socket.pause();
  }

  /** The server plays the rest of the bot's game without waiting for it. */
  private expel(connection: Connection, message: string): void {
    const { room, entrant } = connection;
    const { name } = entrant;
    const last = this.penalties.get(name)?.seconds;
    const seconds = last ? Math.min(2 * last, MAX_PENALTY_SECONDS) : MIN_PENALTY_SECONDS;
    this.penalties.set(name, { seconds, endsAt: performance.now() + 1000 * seconds });
    // A bot that has lost its seat must not count as having got through the game.
    connection.room = undefined;
    close(connection, new Error(message));
    if (!room) return;
    const leave = async (): Promise<void> => {
      const seat = seatOf(room, name);
      if (!seat || this.rooms.get(room.id) !== room) return;
      await this.rooms.update(room.id, withDeparture(room.match, seat));
    };
    // Store logs a failure, and the clock then limits the wait.
    this.services.queues.run(room.id, leave).catch(() => undefined);
  }
}
