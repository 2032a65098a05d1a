// All the matches of a server: unfinished ones in memory, and finished ones in storage.
import type { State } from 'boardgame.io';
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
import { Chat } from './chat';
import { fullBanks } from './clocks';
import { MatchJournal } from './journal';
import { Room } from './room';
import { normalizeMatch, randomId, withBotsSeated, withHost } from './seating';

const GAME_NAME = Riichi.name!;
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
  /** By match ID, the quota that the room counts against. */
  private readonly creators = new Map<string, AddressQuota>();
  private readonly chats = new Map<string, Chat>();

  constructor(private readonly services: Services) {}

  get size(): number {
    return this.rooms.size;
  }

  get(id: string): Room | undefined {
    return this.rooms.get(id);
  }

  chatOf(id: string): Chat {
    if (!this.chats.has(id)) this.chats.set(id, new Chat(this.services.limits.chatsPerMinute));
    return this.chats.get(id)!;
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
    const unfinished = { gameName: GAME_NAME, where: { isGameover: false } };
    for (const id of await store.adapter.listMatches(unfinished)) {
      try {
        const state = await store.loadState(id);
        const { metadata } = await store.adapter.fetch(id, { metadata: true });
        const version = (state as Partial<StoredState>).host?.version;
        if (version !== STATE_VERSION) throw new InputError(`its state has version ${version}`);
        this.open(id, state, metadata as MatchData);
      } catch (err) {
        log.error({ err, match: id }, 'a match could not be resumed');
      }
    }
  }

  async create(id: string, initial: State, requested: MatchData): Promise<void> {
    const metadata = withBotsSeated(requested);
    const banksMs = fullBanks(initial.ctx.numPlayers, metadata.setupData.clock);
    const initialState: StoredState = { ...initial, host: { version: STATE_VERSION, banksMs } };
    await this.services.store.write(id, (db) => db.createMatch(id, { initialState, metadata }));
    this.services.log.info({ match: id }, 'match created');
    this.open(id, initialState, metadata);
  }

  /** Creates a room without the stock route. `seatPlayers` adds the humans beside its bots. */
  async createRoom(
    quota: AddressQuota,
    options: NewMatchOptions,
    seatPlayers = (match: MatchData): MatchData => match,
  ): Promise<{ id: string; match: MatchData }> {
    const id = randomId(ID_BYTES);
    const created = createMatch({
      ...options,
      unlisted: !!options.unlisted,
      game: Riichi as never,
    });
    if ('setupDataError' in created) throw new InputError(created.setupDataError);
    const { initialState, metadata } = created;
    const match = seatPlayers(withBotsSeated(metadata as MatchData));
    await this.withinLimits(quota, () => this.create(id, initialState, match).then(() => id));
    return { id, match };
  }

  /**
   * Runs `create`, which creates a room and returns its ID, if the limits allow another room. The
   * room counts against the quota until it closes.
   */
  async withinLimits(quota: AddressQuota, create: () => Promise<string>): Promise<void> {
    if (this.size + this.opening >= this.services.limits.maxRooms) {
      throw new ServerRefusal('serverFull');
    }
    if (quota.rooms >= quota.maxRooms) throw new ServerRefusal('tooManyRooms');
    quota.rooms++;
    this.opening++;
    let id = '';
    try {
      id = await create();
    } finally {
      this.opening--;
      if (this.rooms.has(id)) this.creators.set(id, quota);
      else quota.rooms--;
    }
  }

  private open(id: string, state: StoredState, match: MatchData): void {
    const room = new Room(id, state, match, this.services, () => this.onRoomClosed(id));
    room.open();
    this.rooms.set(id, room);
    this.services.metrics.rooms.inc();
  }

  private onRoomClosed(id: string): void {
    const creator = this.creators.get(id);
    if (creator) creator.rooms--;
    this.creators.delete(id);
    this.rooms.delete(id);
    this.services.metrics.rooms.dec();
  }

  /** Returns a copy of a match's data, or undefined if this game has no such match. */
  async findMatch(id: string): Promise<MatchData | undefined> {
    const room = this.rooms.get(id);
    if (room) return structuredClone(room.matchWithPresence);
    if (!isMatchId(id)) return undefined;
    const { metadata } = await this.services.store.adapter.fetch(id, { metadata: true });
    return metadata?.gameName === GAME_NAME && isOver(metadata)
      ? (structuredClone(metadata) as MatchData)
      : undefined;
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

  /** A finished match's record. If building it failed when the match ended, this tries again. */
  async loadRecord(id: string, match: MatchData): Promise<string | undefined> {
    const state = await this.loadState(id);
    return state.host.record ?? new MatchJournal(id, this.services).buildRecord(state, [], match);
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
    const options: ListOptions = {
      gameName: GAME_NAME,
      where: { ...where, isGameover: true },
      listedOnly: true,
      limit: MAX_FINISHED_LISTED,
    };
    const stored = await this.services.store.adapter.listMatches(options);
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
    for (const room of this.rooms.values()) {
      if (!room.isAbandoned && room.nextHost === undefined) continue;
      queues
        .run(room.id, () => this.sweepRoom(room))
        .catch((err: unknown) => log.error({ err, match: room.id }, 'a room could not be swept'));
    }
    for (const [id, { subscribers }] of this.chats) {
      if (subscribers.size === 0 && !this.rooms.has(id)) this.chats.delete(id);
    }
  }

  /** Checks the room again, since someone may have connected while this task was queued. */
  private async sweepRoom(room: Room): Promise<void> {
    const { id, match, isAbandoned, nextHost } = room;
    if (this.rooms.get(id) !== room) return;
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
