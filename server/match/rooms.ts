// All the matches of a server: unfinished ones in memory, and finished ones in storage.
import type { State, StorageAPI } from 'boardgame.io';
import { InputError } from '../../game/errors';
import { Riichi } from '../../game/riichi';
import type { Visitor } from '../gate';
import type { Services } from '../services';
import {
  STATE_VERSION,
  hasStarted,
  isOver,
  withBotsSeated,
  type ListOptions,
  type MatchData,
  type StoredState,
} from '../storage/stored';
import { fullBanks } from './clocks';
import { Room } from './room';

const GAME_NAME = Riichi.name!;
const MOST_FINISHED_LISTED = 100;
/** For an adapter that cannot leave out the private ones itself. */
const MOST_FINISHED_READ = 500;

/** Some adapters keep other things under keys that look like IDs, such as `id:metadata`. */
export function isMatchId(value: unknown): value is string {
  return typeof value === 'string' && /^[\w-]{1,64}$/.test(value);
}

export class TooManyRooms extends InputError {
  constructor(readonly scope: 'server' | 'address') {
    super(
      scope === 'server'
        ? 'the server has as many rooms as it allows'
        : 'this address has too many unfinished matches',
    );
  }
}

export class Rooms {
  /** Rooms that are being saved, which count against the limit already. */
  private opening = 0;
  private readonly rooms = new Map<string, Room>();
  /** The visitor that each room counts against. */
  private readonly creators = new Map<string, Visitor>();

  constructor(private readonly services: Services) {}

  get size(): number {
    return this.rooms.size;
  }

  get(id: string): Room | undefined {
    return this.rooms.get(id);
  }

  /** Brings back every unfinished match. One that cannot be read is left in storage as it is. */
  async resume(): Promise<void> {
    const { storage, log } = this.services;
    await storage.connect();
    const ids = await storage.listMatches({ gameName: GAME_NAME, where: { isGameover: false } });
    for (const id of ids) {
      try {
        const { state, metadata } = await storage.fetch(id, { state: true, metadata: true });
        const version = (state as Partial<StoredState>).host?.version;
        if (version !== STATE_VERSION) throw new InputError(`its state has version ${version}`);
        this.open(id, state as StoredState, metadata as MatchData);
      } catch (err) {
        log.error({ err, match: id }, 'a match could not be resumed');
      }
    }
  }

  async create(id: string, initial: State, requested: MatchData): Promise<void> {
    const metadata = withBotsSeated(requested);
    this.services.roster.checkRules(metadata.setupData, (initial as StoredState).G.table.rules);
    const banksMs = fullBanks(initial.ctx.numPlayers, metadata.setupData.clock);
    const initialState: StoredState = { ...initial, host: { version: STATE_VERSION, banksMs } };
    await this.services.storage.createMatch(id, { initialState, metadata });
    this.services.log.info({ match: id }, 'match created');
    this.open(id, initialState, metadata);
  }

  /**
   * Runs `create`, which makes a room and gives its ID, if the limits allow one more.
   * The room counts against the visitor until its match has ended in any way.
   */
  async withinLimits(visitor: Visitor, create: () => Promise<string>): Promise<void> {
    if (this.size + this.opening >= this.services.limits.maxRooms) throw new TooManyRooms('server');
    if (visitor.rooms >= visitor.mostRooms) throw new TooManyRooms('address');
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
    const { metadata } = await this.services.storage.fetch(id, { metadata: true });
    return metadata?.gameName === GAME_NAME && isOver(metadata)
      ? (structuredClone(metadata) as MatchData)
      : undefined;
  }

  /** For a match that `matchOf` has found to be over. */
  async finalState(id: string): Promise<StoredState> {
    return (await this.services.storage.fetch(id, { state: true })).state as StoredState;
  }

  async change(id: string, changed: MatchData): Promise<void> {
    const match = {
      ...structuredClone(changed),
      updatedAt: isOver(changed) ? changed.updatedAt : Date.now(),
    };
    for (const seat of Object.values(match.players)) {
      delete seat.isConnected;
      // boardgame.io would leave this to the seat's next occupant.
      if (seat.name === undefined) delete seat.data;
    }
    const room = this.rooms.get(id);
    if (room) this.services.roster.checkRules(match.setupData, room.state.G.table.rules);
    await this.services.storage.setMetadata(id, match);
    this.rooms.get(id)?.changeMatch(match);
  }

  async remove(id: string): Promise<void> {
    await this.services.storage.wipe(id);
    const room = this.rooms.get(id);
    room?.close();
    room?.audience.dismiss(room.audience, 'the room has closed');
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
      most: MOST_FINISHED_LISTED,
    };
    const stored = await this.services.storage.listMatches(options);
    for (const id of stored.slice(0, MOST_FINISHED_READ)) {
      if (finished.length === MOST_FINISHED_LISTED) break;
      if (!this.rooms.has(id) && (await this.matchOf(id))?.unlisted === false) finished.push(id);
    }
    return [...unfinished(), ...finished];
  }

  /** Removes the rooms in which nothing has happened for too long. */
  expire(): void {
    const { limits, queues, log } = this.services;
    const isAbandoned = ({ match, lastChangeAt, state }: Room): boolean =>
      !state.ctx.gameover &&
      Date.now() - lastChangeAt >
        1000 * (hasStarted(match) ? limits.stalledMatchSeconds : limits.waitingRoomSeconds);

    for (const room of [...this.rooms.values()].filter(isAbandoned)) {
      queues
        .run(room.id, async () => {
          if (!isAbandoned(room)) return;
          await this.remove(room.id);
          log.info({ match: room.id }, 'match expired');
        })
        .catch((err: unknown) =>
          log.error({ err, match: room.id }, 'a match could not be removed'),
        );
    }
  }

  /** Stops all timers, and waits for the moves that are being saved. */
  async close(): Promise<void> {
    do {
      for (const room of this.rooms.values()) room.close();
      await this.services.queues.drain();
    } while (this.rooms.size > 0);
  }
}
