// All the matches of a server. A match in use is a Room in memory. One that nobody is connected to
// is suspended: it stays in storage, like a finished one, and is loaded when somebody connects.
import { Riichi } from '../../game/riichi';
import { isPlayingPerson, type MatchSetup } from '../../protocol/lobby';
import type { AddressQuota } from '../access-control';
import { ServerRefusal } from '../refusal';
import type { Services } from '../services';
import {
  BOT_OWNER,
  STATE_VERSION,
  findSeatByOwner,
  getSeats,
  hasStarted,
  isOver,
  matchesFilter,
  type ListOptions,
  type MatchData,
  type StoredState,
} from '../storage/match-data';
import { fullBanks } from './clocks';
import { Room } from './room';
import {
  normalizeMatch,
  randomId,
  withBots,
  withDeparture,
  withHost,
  withRemoved,
} from './seating';
import { Subscribers, withPresence } from './subscribers';

const ID_BYTES = 8;
/** A list has at most this many suspended matches, and as many finished ones. */
const MAX_STORED_LISTED = 100;
/** Bounds the scan for a third-party adapter, which cannot filter out unlisted matches. */
const MAX_STORED_SCANNED = 500;
const DAY_MILLISECONDS = 86_400_000;
/** How long a ladder's suspended match waits for its people, before the server finishes it. */
const MAX_LADDER_SUSPENSION_MILLISECONDS = 7 * DAY_MILLISECONDS;
/** How often to look for expired matches, which takes a scan of the suspended ones. */
const EXPIRY_INTERVAL_MILLISECONDS = 3_600_000;

/** Some adapters store other data under keys such as `id:metadata`, which must not be fetched. */
function isMatchId(value: unknown): value is string {
  return typeof value === 'string' && /^[\w-]{1,64}$/.test(value);
}

export interface NewMatchOptions {
  readonly numPlayers: number;
  readonly setupData: MatchSetup;
  readonly unlisted?: boolean;
}

export class Rooms {
  /** The number of rooms that are still being saved. They already count against `maxRooms`. */
  private opening = 0;
  private lastExpiryAt = Date.now();
  private readonly rooms = new Map<string, Room>();
  private readonly subscribers = new Map<string, Subscribers>();

  constructor(private readonly services: Services) {}

  get size(): number {
    return this.rooms.size;
  }

  get(id: string): Room | undefined {
    return this.rooms.get(id);
  }

  subscribersOf(id: string): Subscribers {
    if (!this.subscribers.has(id)) this.subscribers.set(id, new Subscribers(this.services.limits));
    return this.subscribers.get(id)!;
  }

  /** The IDs of a player's unfinished matches, newest first, except those that they have left. */
  async unfinishedOf(owner: string): Promise<string[]> {
    return (await this.matchesOf(owner)).map(([id]) => id);
  }

  private async matchesOf(owner: string): Promise<[id: string, match: MatchData][]> {
    const { store } = this.services;
    const active = await store.find({ status: 'active', owner });
    const suspended = await store.find({ status: 'suspended', owner });
    const own: [string, MatchData][] = [];
    for (const id of new Set([...active, ...suspended])) {
      const match = await this.skipIfDamaged(id, this.findMatch(id));
      if (match && !findSeatByOwner(match, owner)?.hasLeft) own.push([id, match]);
    }
    return own.sort(([, a], [, b]) => b.createdAt - a.createdAt);
  }

  /** Runs a task that gives a player a seat, unless they have too many unfinished matches. */
  withinPlayerLimit<Result>(
    owner: string | undefined,
    seat: () => Promise<Result>,
  ): Promise<Result> {
    const { queues, limits } = this.services;
    if (owner === undefined) return seat();
    return queues.run(`player ${owner}`, async () => {
      const matches = await this.matchesOf(owner);
      // A seat that somebody else has reserved for the player does not count.
      const taken = matches.filter(([, match]) => !findSeatByOwner(match, owner)?.isHeld);
      if (taken.length >= limits.gamesPerPlayer) throw new ServerRefusal('tooManyGames');
      return seat();
    });
  }

  /**
   * Restores the matches that were in memory when the server stopped, and suspends those that wait
   * for humans. One that cannot be read is logged and left in storage.
   */
  async resume(): Promise<void> {
    const { store, log } = this.services;
    const ended: [id: string, state: StoredState, match: MatchData][] = [];
    const restore = async (id: string): Promise<void> => {
      const match = (await store.loadMatch(id))!;
      const state = await this.readState(id);
      const awaitsPeople = hasStarted(match) && getSeats(match).some(isPlayingPerson);
      if (state.ctx.gameover) ended.push([id, state, match]);
      else if (awaitsPeople) await this.suspend(id, match);
      else this.open(id, state, match);
    };
    const ids = await store.find({ status: 'active' });
    const report = (id: string, err: unknown): void =>
      log.error({ err, match: id }, 'a match could not be resumed');
    await Promise.all(ids.map((id) => restore(id).catch((err: unknown) => report(id, err))));

    // A ladder counts its games in the order in which they ended.
    ended.sort(([, a], [, b]) => (a.host.endedAt ?? 0) - (b.host.endedAt ?? 0));
    for (const [id, state, match] of ended) {
      try {
        this.open(id, state, match);
      } catch (err) {
        report(id, err);
      }
    }
  }

  /**
   * Returns a match's room, and loads it if it is suspended. Undefined if the match is finished or
   * does not exist. Call it in the match's queue.
   */
  async load(id: string): Promise<Room | undefined> {
    if (this.rooms.has(id)) return this.rooms.get(id);
    const stored = await this.findMatch(id);
    if (!stored || isOver(stored)) return undefined;
    const match = { ...normalizeMatch(stored), suspendedAt: undefined };
    const room = this.open(id, await this.readState(id), match);
    // A player can still look at their game if the disk is full. Store logs the failure.
    await this.save(id, match).catch(() => undefined);
    return room;
  }

  private async readState(id: string): Promise<StoredState> {
    const state = await this.services.store.loadState(id);
    const version = (state as Partial<StoredState>).host?.version;
    if (version === STATE_VERSION) return state;
    throw new ServerRefusal('damaged', `its state has version ${version}`);
  }

  private async suspend(id: string, match: MatchData): Promise<void> {
    await this.save(id, { ...match, suspendedAt: Date.now() });
    this.rooms.get(id)?.close();
  }

  private save(id: string, match: MatchData): Promise<void> {
    return this.services.store.write(id, (db) => db.setMetadata(id, match));
  }

  checkCapacity(): void {
    const isFull = this.size + this.opening >= this.services.limits.maxRooms;
    if (isFull) throw new ServerRefusal('serverFull');
  }

  /**
   * Creates a room if the limits allow it. It counts against any quota until it leaves memory.
   * `seatPlayers` adds the humans beside its bots.
   */
  async create(
    quota: AddressQuota | null,
    options: NewMatchOptions,
    seatPlayers = (match: MatchData): MatchData => match,
  ): Promise<Room> {
    const { game, store, botRegistry, log } = this.services;
    const { numPlayers, setupData } = options;
    const created = game.createMatch(options);
    const metadata = normalizeMatch(seatPlayers(withBots(created.metadata, setupData.bots)));
    const host = { version: STATE_VERSION, banksMs: fullBanks(numPlayers, setupData.clock) };
    const initialState: StoredState = { ...created.initialState, host };

    this.checkCapacity();
    if (quota && quota.rooms >= quota.maxRooms) throw new ServerRefusal('tooManyRooms');
    if (quota && !quota.newMatches.tryRemoveTokens(1)) throw new ServerRefusal('tooManyNewMatches');
    const id = randomId(ID_BYTES);
    if (quota) quota.rooms++;
    this.opening++;
    try {
      botRegistry.reserveSeats(id, metadata);
      await store.write(id, (db) => db.createMatch(id, { initialState, metadata }));
      log.info({ match: id }, 'match created');
      return this.open(id, initialState, metadata, quota);
    } catch (error) {
      if (quota) {
        quota.rooms--;
        quota.newMatches.content++;
      }
      botRegistry.releaseSeats(id);
      throw error;
    } finally {
      this.opening--;
    }
  }

  private open(
    id: string,
    state: StoredState,
    match: MatchData,
    quota?: AddressQuota | null,
  ): Room {
    const { botRegistry, metrics } = this.services;
    botRegistry.reserveSeats(id, match);
    const room: Room = new Room(id, state, match, this.subscribersOf(id), this.services, () => {
      if (quota) quota.rooms--;
      this.rooms.delete(id);
      botRegistry.releaseSeats(id);
      metrics.rooms.dec();
      if (room.state.ctx.gameover && findSeatByOwner(room.match, BOT_OWNER)) {
        this.enqueue('bot matches', () => this.removeOldBotMatches());
      }
    });
    room.open();
    this.rooms.set(id, room);
    metrics.rooms.inc();
    return room;
  }

  /** Returns a copy of a match's data, or undefined if this game has none. It resumes nothing. */
  async findMatch(id: string): Promise<MatchData | undefined> {
    const room = this.rooms.get(id);
    if (room) return structuredClone(room.matchWithPresence);
    if (!isMatchId(id)) return undefined;
    const match = await this.services.store.loadMatch(id);
    if (!match || match.gameName !== Riichi.name) return undefined;
    return structuredClone(isOver(match) ? match : withPresence(match));
  }

  async requireMatch(id: string): Promise<MatchData> {
    const match = await this.findMatch(id);
    if (!match) throw new ServerRefusal('noMatch');
    return match;
  }

  async loadState(id: string): Promise<StoredState> {
    return this.rooms.get(id)?.state ?? this.services.store.loadState(id);
  }

  /** Logs and skips an unreadable match, so that it does not fail a whole list. */
  skipIfDamaged<Value>(id: string, reading: Promise<Value>): Promise<Value | undefined> {
    return reading.catch((err: unknown) => {
      if (!(err instanceof ServerRefusal)) throw err;
      this.services.log.error({ err, match: id }, 'a match could not be read');
      return undefined;
    });
  }

  /** Saves a change to a match's data and applies it to the room. Call it in the match's queue. */
  async update(id: string, changed: MatchData): Promise<void> {
    const updatedAt = isOver(changed) ? changed.updatedAt : Date.now();
    const match = { ...normalizeMatch(structuredClone(changed)), updatedAt };
    const { botRegistry } = this.services;
    const room = this.rooms.get(id);
    const before = room?.match ?? (await this.requireMatch(id));
    if (room) botRegistry.reserveSeats(id, match);
    await this.save(id, match).catch((error: unknown) => {
      if (room) botRegistry.reserveSeats(id, before);
      throw error;
    });
    if (room) room.updateMatch(match);
    else this.subscribers.get(id)?.dismissReplaced(before, match);
  }

  /** Deletes a match. Call it in the match's queue. */
  async remove(id: string): Promise<void> {
    await this.services.store.write(id, (db) => db.wipe(id));
    this.services.ladders.forgetMatch(id);
    const room = this.rooms.get(id);
    room?.close();
    const subscribers = this.subscribers.get(id);
    subscribers?.dismiss(subscribers, new ServerRefusal('roomClosed'));

    // A player who was removed from a rematch must not be able to open the next one.
    const { previousMatchID: previousID, removed } = room?.match ?? {};
    if (!previousID || !removed) return;
    this.enqueue(previousID, async () => {
      const previous = await this.findMatch(previousID);
      if (previous) await this.update(previousID, withRemoved(previous, removed));
    });
  }

  /** The listed matches: those in memory, then some suspended ones and some finished ones. */
  async list(where: ListOptions['where'] = {}): Promise<Map<string, MatchData>> {
    const matches = new Map<string, MatchData>();
    for (const { id, matchWithPresence: match } of this.rooms.values()) {
      if (matchesFilter(match, { where, listedOnly: true })) matches.set(id, match);
    }
    for (const isGameover of where.isGameover === undefined ? [false, true] : [where.isGameover]) {
      const limit = matches.size + MAX_STORED_LISTED;
      const options = { where: { ...where, isGameover }, listedOnly: true, limit };
      const ids = (await this.services.store.list(options)).filter((id) => !matches.has(id));
      for (const id of ids.slice(0, MAX_STORED_SCANNED)) {
        if (matches.size === limit) break;
        const match = await this.skipIfDamaged(id, this.findMatch(id));
        if (match && matchesFilter(match, options)) matches.set(id, match);
      }
    }
    return matches;
  }

  /** Closes abandoned rooms, replaces absent hosts, and frees the chats of closed, empty rooms. */
  sweep(): void {
    for (const id of this.rooms.keys()) this.enqueue(id, () => this.sweepRoom(id));
    for (const [id, { size }] of this.subscribers) {
      if (size === 0 && !this.rooms.has(id)) this.subscribers.delete(id);
    }
    const lifetime = DAY_MILLISECONDS * this.services.limits.suspendedMatchDays;
    if (Date.now() - this.lastExpiryAt < Math.min(lifetime, EXPIRY_INTERVAL_MILLISECONDS)) return;
    this.lastExpiryAt = Date.now();
    this.finishLadderMatchesBefore(
      Date.now() - Math.min(lifetime, MAX_LADDER_SUSPENSION_MILLISECONDS),
    );
    this.enqueue('suspended matches', () => this.removeSuspendedBefore(Date.now() - lifetime));
  }

  private async sweepRoom(id: string): Promise<void> {
    if (!this.rooms.has(id)) return;
    const { match, isAbandoned, nextHost } = this.rooms.get(id)!;
    if (isAbandoned) await (hasStarted(match) ? this.suspend(id, match) : this.expire(id));
    else if (nextHost !== undefined) await this.update(id, withHost(match, nextHost));
  }

  /** Walking away must not erase a loss from a ladder. */
  private finishLadderMatchesBefore(before: number): void {
    const finish = async (id: string): Promise<void> => {
      const match = await this.findMatch(id);
      if (!match || (match.suspendedAt ?? Infinity) >= before) return;
      await this.update(id, getSeats(match).filter(isPlayingPerson).reduce(withDeparture, match));
      await this.load(id);
    };
    for (const { unfinished } of this.services.ladders.all) {
      for (const id of unfinished.keys()) this.enqueue(id, () => finish(id));
    }
  }

  private async removeSuspendedBefore(before: number): Promise<void> {
    for (const id of await this.services.store.find({ status: 'suspended', before })) {
      this.enqueue(id, async () => {
        // It may have been resumed since the query.
        const { suspendedAt = Infinity, ladderID } = (await this.findMatch(id)) ?? {};
        if (suspendedAt < before && !this.services.ladders.get(ladderID)) await this.expire(id);
      });
    }
  }

  private async removeOldBotMatches(): Promise<void> {
    const { store, queues, limits } = this.services;
    const ids = await store.find({ status: 'finished', owner: BOT_OWNER });
    for (const id of ids.slice(limits.maxBotMatches)) await queues.run(id, () => this.expire(id));
  }

  private async expire(id: string): Promise<void> {
    await this.remove(id);
    this.services.log.info({ match: id }, 'match expired');
  }

  /** Queues housekeeping that nobody awaits. */
  private enqueue(key: string, task: () => Promise<void>): void {
    const { queues, log } = this.services;
    queues
      .run(key, task)
      .catch((err: unknown) => log.error({ err, match: key }, 'a clean-up failed'));
  }

  /** Stops all timers, and waits for the moves that are being saved. */
  async close(): Promise<void> {
    do {
      for (const room of this.rooms.values()) room.close();
      await this.services.queues.drain();
    } while (this.rooms.size > 0);
  }
}
