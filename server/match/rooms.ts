// All the matches of a server: unfinished ones in memory, and finished ones in storage.
import { createMatch } from 'boardgame.io/internal';
import { InputError } from '../../game/errors';
import { Riichi } from '../../game/riichi';
import type { MatchSetup } from '../../protocol/lobby';
import type { AddressQuota } from '../access-control';
import { ServerRefusal } from '../refusal';
import type { Services } from '../services';
import {
  STATE_VERSION,
  findSeatByOwner,
  isOver,
  matchesFilter,
  type ListOptions,
  type MatchData,
  type StoredState,
} from '../storage/match-data';
import { fullBanks } from './clocks';
import { Room } from './room';
import { normalizeMatch, randomId, withBots, withHost } from './seating';
import { Subscribers } from './subscribers';

const ID_BYTES = 8;
const MAX_FINISHED_LISTED = 100;
/** Bounds the scan for a third-party adapter, which cannot filter out unlisted matches. */
const MAX_FINISHED_SCANNED = 500;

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

  /** The IDs of a player's unfinished matches, newest first. */
  ownedBy(owner: string): string[] {
    return [...this.rooms.values()]
      .filter(({ match }) => findSeatByOwner(match, owner))
      .sort((a, b) => b.match.createdAt - a.match.createdAt)
      .map(({ id }) => id);
  }

  /** Resumes every unfinished match. One that cannot be read is logged and left in storage. */
  async resume(): Promise<void> {
    const { store, log } = this.services;
    await store.adapter.connect();
    for (const id of await store.list({ where: { isGameover: false } })) {
      try {
        const state = await store.loadState(id);
        const version = (state as Partial<StoredState>).host?.version;
        if (version !== STATE_VERSION) throw new InputError(`its state has version ${version}`);
        this.open(id, state, (await store.loadMatch(id))!);
      } catch (err) {
        log.error({ err, match: id }, 'a match could not be resumed');
      }
    }
  }

  /**
   * Creates a room if the limits allow it. It counts against the quota until it closes.
   * `seatPlayers` adds the humans beside its bots.
   */
  async create(
    quota: AddressQuota,
    options: NewMatchOptions,
    seatPlayers = (match: MatchData): MatchData => match,
  ): Promise<Room> {
    const { store, limits, log } = this.services;
    const { numPlayers, setupData, unlisted = false } = options;
    const created = createMatch({ game: Riichi as never, numPlayers, setupData, unlisted });
    if ('setupDataError' in created) throw new InputError(created.setupDataError);
    const metadata = seatPlayers(withBots(created.metadata as MatchData, setupData.bots));
    const host = { version: STATE_VERSION, banksMs: fullBanks(numPlayers, setupData.clock) };
    const initialState: StoredState = { ...created.initialState, host };

    if (this.size + this.opening >= limits.maxRooms) throw new ServerRefusal('serverFull');
    if (quota.rooms >= quota.maxRooms) throw new ServerRefusal('tooManyRooms');
    const id = randomId(ID_BYTES);
    quota.rooms++;
    this.opening++;
    try {
      await store.write(id, (db) => db.createMatch(id, { initialState, metadata }));
      log.info({ match: id }, 'match created');
      return this.open(id, initialState, metadata, quota);
    } catch (error) {
      quota.rooms--;
      throw error;
    } finally {
      this.opening--;
    }
  }

  private open(id: string, state: StoredState, match: MatchData, quota?: AddressQuota): Room {
    const { metrics } = this.services;
    const room = new Room(id, state, match, this.subscribersOf(id), this.services, () => {
      if (quota) quota.rooms--;
      this.rooms.delete(id);
      metrics.rooms.dec();
    });
    room.open();
    this.rooms.set(id, room);
    metrics.rooms.inc();
    return room;
  }

  /** Returns a copy of a match's data, or undefined if this game has no such match. */
  async findMatch(id: string): Promise<MatchData | undefined> {
    const room = this.rooms.get(id);
    if (room) return structuredClone(room.matchWithPresence);
    if (!isMatchId(id)) return undefined;
    const match = await this.services.store.loadMatch(id);
    const isFinished = match && match.gameName === Riichi.name && isOver(match);
    return isFinished ? structuredClone(match) : undefined;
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
    await this.services.store.write(id, (db) => db.setMetadata(id, match));
    this.rooms.get(id)?.updateMatch(match);
  }

  async remove(id: string): Promise<void> {
    await this.services.store.write(id, (db) => db.wipe(id));
    const room = this.rooms.get(id);
    room?.close();
    room?.subscribers.dismiss(room.subscribers, new ServerRefusal('roomClosed'));
  }

  /** The listed matches: all unfinished ones, then some finished ones in the storage's order. */
  async list(where: ListOptions['where'] = {}): Promise<string[]> {
    const finished = where.isGameover === false ? [] : await this.listFinished(where);
    // Listed after the await, so that no room can close before the stock route has read it.
    const unfinished = [...this.rooms.values()]
      .filter(({ match }) => matchesFilter(match, { where, listedOnly: true }))
      .map(({ id }) => id);
    return [...unfinished, ...finished];
  }

  private async listFinished(where: ListOptions['where']): Promise<string[]> {
    const finished: string[] = [];
    const stored = await this.services.store.list({
      where: { ...where, isGameover: true },
      listedOnly: true,
      limit: MAX_FINISHED_LISTED,
    });
    for (const id of stored.slice(0, MAX_FINISHED_SCANNED)) {
      if (finished.length === MAX_FINISHED_LISTED) break;
      if (this.rooms.has(id)) continue;
      const match = await this.skipIfDamaged(id, this.findMatch(id));
      if (match?.unlisted === false) finished.push(id);
    }
    return finished;
  }

  /** Removes abandoned rooms, replaces absent hosts, and frees the chats of closed, empty rooms. */
  sweep(): void {
    const { queues, log } = this.services;
    for (const id of this.rooms.keys()) {
      queues
        .run(id, () => this.sweepRoom(id))
        .catch((err: unknown) => log.error({ err, match: id }, 'a room could not be swept'));
    }
    for (const [id, { size }] of this.subscribers) {
      if (size === 0 && !this.rooms.has(id)) this.subscribers.delete(id);
    }
  }

  private async sweepRoom(id: string): Promise<void> {
    if (!this.rooms.has(id)) return;
    const { match, isAbandoned, nextHost } = this.rooms.get(id)!;
    if (isAbandoned) {
      await this.remove(id);
      this.services.log.info({ match: id }, 'match expired');
    } else if (nextHost !== undefined) await this.update(id, withHost(match, nextHost));
  }

  /** Stops all timers, and waits for the moves that are being saved. */
  async close(): Promise<void> {
    do {
      for (const room of this.rooms.values()) room.close();
      await this.services.queues.drain();
    } while (this.rooms.size > 0);
  }
}
