// One ladder: its entrants and its results. Every change is persisted before it takes effect.
import type { Logger } from 'pino';
import type { EntrantKind, LadderGame } from '../../protocol/ladders';
import { foldName, randomId } from '../match/seating';
import { ServerRefusal } from '../refusal';
import type { KeyedQueue } from '../keyed-queue';
import type { Limits } from '../settings';
import type { StatisticsThread } from '../statistics/thread';
import { hashKey } from '../storage/match-data';
import type { Store } from '../storage/store';
import type { Entrant, GameResult, StoredLadder, Summary } from './documents';
import { FaultLog } from './fault-log';
import { Standings } from './standings';
import { createToken } from './tokens';

export interface LadderDependencies {
  readonly store: Store;
  readonly queues: KeyedQueue;
  readonly limits: Limits;
  readonly log: Logger;
  readonly summaryThread: StatisticsThread;
}

export class Ladder {
  readonly id: string;
  /** That of the latest change to the results. */
  revision: number;
  /** By match ID, the names of the players of each unfinished match. */
  readonly unfinished = new Map<string, readonly string[]>();
  /** The number of new matches that are still being saved. */
  opening = 0;
  readonly standings: Standings;
  readonly faults: FaultLog;

  constructor(
    public data: StoredLadder,
    private readonly dependencies: LadderDependencies,
    /** In the order in which the games finished, with the void ones. */
    readonly results: GameResult[] = [],
    summary?: Summary,
  ) {
    this.id = data.id;
    this.revision = results.reduce((max, { revision }) => Math.max(max, revision), 0);
    this.standings = new Standings(this, dependencies, summary);
    this.faults = new FaultLog(this, dependencies);
    this.standings.scheduleRefresh();
  }

  /** The matches that take storage. */
  get size(): number {
    return this.results.length + this.unfinished.size + this.opening;
  }

  /** The entrants who have not been removed. */
  get entrants(): Entrant[] {
    return this.data.entrants.filter(({ isRemoved }) => !isRemoved);
  }

  requireEntrant(name: string, among: readonly Entrant[] = this.entrants): Entrant {
    const entrant = among.find((one) => one.name === name.normalize());
    if (!entrant) throw new ServerRefusal('noEntrant');
    return entrant;
  }

  /** Comparing hashes keeps the time taken from revealing a token. */
  findBot(token: string): Entrant | undefined {
    const hash = hashKey(token);
    return this.entrants.find(({ tokenHash }) => tokenHash === hash);
  }

  checkOpen(): void {
    if (this.data.closedAt !== undefined) throw new ServerRefusal('ladderClosed');
  }

  /** Saves the fields that `change` returns. It runs after all earlier changes. */
  update(change: (data: StoredLadder) => Partial<StoredLadder>): Promise<void> {
    return this.inQueue(async () => {
      const data = { ...this.data, ...change(this.data) };
      await this.dependencies.store.saveDocument('ladder', this.id, data);
      this.data = data;
    });
  }

  updateEntrant(id: string, change: (entrant: Entrant) => Partial<Entrant>): Promise<void> {
    return this.update(({ entrants }) => ({
      entrants: entrants.map((one) => (one.id === id ? { ...one, ...change(one) } : one)),
    }));
  }

  /** Returns a bot's token. Only its hash is kept. */
  async enter(owner: string, name: string, kind: EntrantKind): Promise<string | undefined> {
    const token = kind === 'bot' ? createToken() : undefined;
    await this.update(({ entrants, houseBots }) => {
      this.checkOpen();
      const names = [...entrants.map((one) => one.name), ...houseBots];
      if (names.map(foldName).includes(foldName(name))) throw new ServerRefusal('entrantNameTaken');
      const earlier = entrants.find((one) => one.kind === 'person' && one.owner === owner);
      if (earlier && kind === 'person') {
        throw new ServerRefusal(earlier.isRemoved ? 'notOwner' : 'alreadyEntered');
      }
      const { entrantsPerLadder, botsPerPlayer } = this.dependencies.limits;
      if (entrants.length >= entrantsPerLadder) throw new ServerRefusal('tooManyEntrants');
      const ownBots = entrants.filter((one) => one.kind === 'bot' && one.owner === owner);
      if (kind === 'bot' && owner !== this.data.owner && ownBots.length >= botsPerPlayer) {
        throw new ServerRefusal('tooManyBots');
      }
      const entrant = { id: randomId(6), name, kind, owner, tokenHash: token && hashKey(token) };
      const counts = { timeouts: 0, illegalReplies: 0, disconnections: 0 };
      return { entrants: [...entrants, { ...entrant, ...counts }] };
    });
    return token;
  }

  async replaceToken({ id }: Entrant): Promise<string> {
    const token = createToken();
    await this.updateEntrant(id, () => ({ tokenHash: hashKey(token) }));
    return token;
  }

  /** The entrant's games still count, since they are also their opponents'. */
  async remove({ id, name }: Entrant): Promise<void> {
    await this.updateEntrant(id, () => ({ isRemoved: true, tokenHash: undefined }));
    await this.update(({ entrants }) => {
      const tables = [...this.unfinished.values(), ...this.results.map(({ names }) => names)];
      const hasPlayed = tables.some((names) => names.includes(name));
      return { entrants: entrants.filter((one) => hasPlayed || one.id !== id) };
    });
    await this.faults.save();
    await this.dependencies.store.deleteDocument('faults', `${this.id}.${id}`);
  }

  /** It is safe to repeat. A game that ends after the season is void. */
  addResult(game: LadderGame & Pick<GameResult, 'luck'>): Promise<void> {
    return this.inQueue(async () => {
      if (!this.results.findLast(({ matchID }) => matchID === game.matchID)) {
        const isLate = game.finishedAt >= (this.data.closedAt ?? Infinity);
        const isVoid = game.isVoid ?? (isLate || undefined);
        await this.saveResult({ ...game, isVoid }, this.results.length);
      }
      this.unfinished.delete(game.matchID);
    });
  }

  setVoid(matchID: string, isVoid: boolean): Promise<void> {
    return this.inQueue(() => {
      const position = this.results.findLastIndex((result) => result.matchID === matchID);
      if (position < 0) throw new ServerRefusal('noMatch', 'the ladder has no such finished game');
      return this.saveResult({ ...this.results[position], isVoid: isVoid || undefined }, position);
    });
  }

  private async saveResult(game: LadderGame, position: number): Promise<void> {
    const index = this.results.at(position)?.index ?? (this.results.at(-1)?.index ?? -1) + 1;
    const result = { ...game, index, revision: this.revision + 1 };
    await this.dependencies.store.saveDocument('result', `${this.id}.${game.matchID}`, result);
    this.results[position] = result;
    this.revision++;
    this.standings.scheduleRefresh();
  }

  private inQueue(task: () => Promise<void>): Promise<void> {
    return this.dependencies.queues.run(`ladder ${this.id}`, () => {
      if (this.data.isDeleted) throw new ServerRefusal('noLadder');
      return task();
    });
  }
}
