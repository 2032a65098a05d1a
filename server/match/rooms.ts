// All the matches of a server: unfinished ones in memory, and finished ones in storage.
import type { State, StorageAPI } from 'boardgame.io';
import { upgradedState } from '../../game/engine/state';
import { InputError } from '../../game/errors';
import { Riichi } from '../../game/riichi';
import { newMatch, type NewMatch } from '../bgio/lobby';
import type { Visitor } from '../gate';
import { Refusal } from '../refusal';
import type { Services } from '../services';
import {
  STATE_VERSION,
  isOver,
  seatOwnedBy,
  type ListOptions,
  type MatchData,
  type StoredState,
} from '../storage/stored';
import { Chat } from './chat';
import { fullBanks } from './clocks';
import { Journal } from './journal';
import { Room } from './room';
import { randomName, tidied, withBotsSeated, withHost } from './seating';

const GAME_NAME = Riichi.name!;
const ID_BYTES = 8;
const MAX_FINISHED_LISTED = 100;
/** For an adapter that cannot leave out the private ones itself. */
const MAX_FINISHED_READ = 500;

/** Some adapters keep other things under keys that look like IDs, such as `id:metadata`. */
function isMatchId(value: unknown): value is string {
  return typeof value === 'string' && /^[\w-]{1,64}$/.test(value);
}

/** A state from an earlier release lacks the rules that have been added since. */
function upgraded(state: State): StoredState {
  const stored = state as StoredState;
  return { ...stored, G: upgradedState(stored.G) };
}

export class Rooms {
  /** Rooms that are being saved, which count against the limit already. */
  private opening = 0;
  private readonly rooms = new Map<string, Room>();
  /** The visitor that each room counts against. */
  private readonly creators = new Map<string, Visitor>();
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

  /** The IDs of a player's unfinished matches, the newest first. */
  ownedBy(owner: string): string[] {
    return [...this.rooms.values()]
      .filter(({ match }) => seatOwnedBy(match, owner))
      .sort((a, b) => b.match.createdAt - a.match.createdAt)
      .map(({ id }) => id);
  }

  /** Brings back every unfinished match. One that cannot be read is left in storage as it is. */
  async resume(): Promise<void> {
    const { store, log } = this.services;
    const storage = store.adapter;
    await storage.connect();
    const ids = await storage.listMatches({ gameName: GAME_NAME, where: { isGameover: false } });
    for (const id of ids) {
      try {
        const { state, metadata } = await storage.fetch(id, { state: true, metadata: true });
        const version = (state as Partial<StoredState>).host?.version;
        if (version !== STATE_VERSION) throw new InputError(`its state has version ${version}`);
        this.open(id, upgraded(state), metadata as MatchData);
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

  /** Opens a room without boardgame.io's route, with the people that `seat` puts beside its bots. */
  async make(
    visitor: Visitor,
    wanted: NewMatch,
    seat = (match: MatchData): MatchData => match,
  ): Promise<{ id: string; match: MatchData }> {
    const id = randomName(ID_BYTES);
    const { initialState, metadata } = newMatch(wanted);
    const match = seat(withBotsSeated(metadata));
    await this.withinLimits(visitor, () => this.create(id, initialState, match).then(() => id));
    return { id, match };
  }

  /**
   * Runs `create`, which makes a room and gives its ID, if the limits allow one more.
   * The room counts against the visitor until its match has ended in any way.
   */
  async withinLimits(visitor: Visitor, create: () => Promise<string>): Promise<void> {
    if (this.size + this.opening >= this.services.limits.maxRooms) throw new Refusal('serverFull');
    if (visitor.rooms >= visitor.mostRooms) throw new Refusal('tooManyRooms');
    visitor.rooms++;
    this.opening++;
    let id = '';
    try {
      id = await create();
    } finally {
      this.opening--;
      if (this.rooms.has(id)) this.creators.set(id, visitor);
      else visitor.rooms--;
    }
  }

  private open(id: string, state: StoredState, match: MatchData): void {
    const room = new Room(id, state, match, this.services, () => this.forget(id));
    room.open();
    this.rooms.set(id, room);
    this.services.metrics.rooms.inc();
  }

  private forget(id: string): void {
    const creator = this.creators.get(id);
    if (creator) creator.rooms--;
    this.creators.delete(id);
    this.rooms.delete(id);
    this.services.metrics.rooms.dec();
  }

  /** A copy, or undefined if there is no such match of this game. */
  async matchOf(id: string): Promise<MatchData | undefined> {
    const room = this.rooms.get(id);
    if (room) return structuredClone(room.matchNow);
    if (!isMatchId(id)) return undefined;
    const { metadata } = await this.services.store.adapter.fetch(id, { metadata: true });
    return metadata?.gameName === GAME_NAME && isOver(metadata)
      ? (structuredClone(metadata) as MatchData)
      : undefined;
  }

  async existing(id: string): Promise<MatchData> {
    const match = await this.matchOf(id);
    if (!match) throw new Refusal('noMatch');
    return match;
  }

  async stateOf(id: string): Promise<StoredState> {
    const room = this.rooms.get(id);
    if (room) return room.state;
    const { state } = await this.services.store.adapter.fetch(id, { state: true });
    if (!state) throw new Refusal('noMatch');
    return upgraded(state);
  }

  /** For a list, in which one match that cannot be read must not hide the others. */
  unlessDamaged<Value>(id: string, reading: Promise<Value>): Promise<Value | undefined> {
    return reading.catch((err: unknown) => {
      if (!(err instanceof Refusal)) throw err;
      this.services.log.error({ err, match: id }, 'a match could not be read');
      return undefined;
    });
  }

  /** For a finished match. If its log could not be read as it ended, this tries again. */
  async recordOf(id: string, match: MatchData): Promise<string | undefined> {
    const state = await this.stateOf(id);
    return state.host.record ?? new Journal(id, this.services).recordOf(state, [], match);
  }

  /** Call it in the match's queue. */
  async change(id: string, changed: MatchData): Promise<void> {
    const updatedAt = isOver(changed) ? changed.updatedAt : Date.now();
    const match = { ...tidied(structuredClone(changed)), updatedAt };
    await this.services.store.write(id, (db) => db.setMetadata(id, match));
    this.rooms.get(id)?.changeMatch(match);
  }

  async remove(id: string): Promise<void> {
    await this.services.store.write(id, (db) => db.wipe(id));
    const room = this.rooms.get(id);
    room?.close();
    room?.audience.dismiss(room.audience, new Refusal('roomClosed'));
  }

  /** The listed matches: all unfinished ones, then some finished ones in the storage's order. */
  async list(where: NonNullable<StorageAPI.ListMatchesOpts['where']> = {}): Promise<string[]> {
    const { isGameover, updatedAfter = -Infinity, updatedBefore = Infinity } = where;
    const isWanted = ({ match }: Room): boolean =>
      !isGameover &&
      !match.unlisted &&
      match.updatedAt > updatedAfter &&
      match.updatedAt < updatedBefore;
    // Taken last, so that none of them can close before the lobby has read it.
    const unfinished = (): string[] =>
      [...this.rooms.values()].filter(isWanted).map(({ id }) => id);
    if (isGameover === false) return unfinished();

    const finished: string[] = [];
    const options: ListOptions = {
      gameName: GAME_NAME,
      where: { ...where, isGameover: true },
      listedOnly: true,
      most: MAX_FINISHED_LISTED,
    };
    const stored = await this.services.store.adapter.listMatches(options);
    for (const id of stored.slice(0, MAX_FINISHED_READ)) {
      if (finished.length === MAX_FINISHED_LISTED) break;
      if (this.rooms.has(id)) continue;
      const match = await this.unlessDamaged(id, this.matchOf(id));
      if (match?.unlisted === false) finished.push(id);
    }
    return [...unfinished(), ...finished];
  }

  /** Removes abandoned rooms, replaces hosts who have gone, and forgets chats that nobody can read. */
  sweep(): void {
    const { queues, log } = this.services;
    for (const room of this.rooms.values()) {
      if (!room.isAbandoned && room.nextHost === undefined) continue;
      queues
        .run(room.id, () => this.attendTo(room))
        .catch((err: unknown) => log.error({ err, match: room.id }, 'a room could not be swept'));
    }
    for (const [id, { listeners }] of this.chats) {
      if (listeners.size === 0 && !this.rooms.has(id)) this.chats.delete(id);
    }
  }

  /** Looks again, since somebody may have come while this waited in the queue. */
  private async attendTo(room: Room): Promise<void> {
    const { id, match, isAbandoned, nextHost } = room;
    if (this.rooms.get(id) !== room) return;
    if (isAbandoned) {
      await this.remove(id);
      this.services.log.info({ match: id }, 'match expired');
    } else if (nextHost !== undefined) await this.change(id, withHost(match, nextHost));
  }

  /** Stops all timers, and waits for the moves that are being saved. */
  async close(): Promise<void> {
    do {
      for (const room of this.rooms.values()) room.close();
      await this.services.queues.drain();
    } while (this.rooms.size > 0);
  }
}
