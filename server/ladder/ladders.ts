// All the ladders of a server. They are kept in memory, with their results but not their records.
import { randomBytes } from 'node:crypto';
import type { Gameover } from '../../game/bgio/state';
import type { LadderSettings, PublicLadder } from '../../protocol/ladders';
import type { AddressQuota } from '../access-control';
import { ServerRefusal } from '../refusal';
import { StatisticsThread } from '../statistics/thread';
import {
  getPlayerNames,
  ladderOwner,
  type MatchData,
  type StoredState,
} from '../storage/match-data';
import {
  LADDER_VERSION,
  SUMMARY_VERSION,
  type GameResult,
  type StoredLadder,
  type Summary,
} from './documents';
import { Ladder, type LadderDependencies } from './ladder';

const ID_BYTES = 8;

export class Ladders {
  private readonly ladders = new Map<string, Ladder>();
  private readonly dependencies: LadderDependencies;
  /** Apart from the summaries' thread, so that a long fit does not delay the end of a game. */
  private readonly luckThread = new StatisticsThread();

  constructor(dependencies: Omit<LadderDependencies, 'summaryThread'>) {
    this.dependencies = { ...dependencies, summaryThread: new StatisticsThread() };
  }

  /** With those that are being deleted. */
  get all(): Ladder[] {
    return [...this.ladders.values()];
  }

  get(id: string | undefined): Ladder | undefined {
    const ladder = this.ladders.get(id ?? '');
    return ladder?.data.isDeleted ? undefined : ladder;
  }

  require(id: string): Ladder {
    const ladder = this.get(id);
    if (!ladder) throw new ServerRefusal('noLadder');
    return ladder;
  }

  async load(): Promise<void> {
    const { store } = this.dependencies;
    for (const data of (await store.loadDocuments('ladder')) as StoredLadder[]) {
      const { id } = data;
      const results = (await store.loadDocuments('result', `${id}.`)) as GameResult[];
      results.sort((a, b) => a.index - b.index);
      // A summary that is damaged or from another version is computed again.
      const stored = (await store.loadDocument('summary', id).catch(() => undefined)) as Summary;
      const summary = stored?.version === SUMMARY_VERSION ? stored : undefined;
      const ladder = new Ladder(data, this.dependencies, results, summary);
      for (const status of ['active', 'suspended'] as const) {
        for (const matchID of await store.find({ status, owner: ladderOwner(id) })) {
          const match = await store.loadMatch(matchID).catch(() => undefined);
          if (match) ladder.unfinished.set(matchID, getPlayerNames(match));
        }
      }
      this.ladders.set(id, ladder);
    }
  }

  create(quota: AddressQuota, owner: string, settings: LadderSettings): Promise<Ladder> {
    const { store, queues, limits, log } = this.dependencies;
    return queues.run('new ladder', async () => {
      const own = this.all.filter(({ data }) => data.owner === owner);
      const hasRoom = this.ladders.size < limits.maxLadders && own.length < limits.laddersPerPlayer;
      if (!hasRoom || !quota.newLadders.tryRemoveTokens(1)) {
        throw new ServerRefusal('tooManyLadders');
      }
      // In hex, so that an ID on a command line never looks like an option.
      const id = randomBytes(ID_BYTES).toString('hex');
      const data = { version: LADDER_VERSION, id, owner, createdAt: Date.now() } as const;
      const stored = { ...data, ...settings, entrants: [] };
      await store.saveDocument('ladder', id, stored);
      this.ladders.set(id, new Ladder(stored, this.dependencies));
      log.info({ ladder: id }, 'ladder created');
      return this.require(id);
    });
  }

  /** Deletes the documents of a ladder that is marked as deleted, once its matches are gone. */
  async forget({ id, data }: Ladder): Promise<void> {
    const { store, log } = this.dependencies;
    for (const entrant of data.entrants) {
      await store.deleteDocument('faults', `${id}.${entrant.id}`);
    }
    await store.deleteDocument('summary', id);
    await store.deleteDocument('ladder', id);
    this.ladders.delete(id);
    log.info({ ladder: id }, 'ladder deleted');
  }

  isFull({ size, data }: Ladder): boolean {
    const { gamesPerLadder, ladderGamesPerPlayer, maxLadderGames } = this.dependencies.limits;
    const gamesOf = (ladders: Ladder[]): number => ladders.reduce((sum, one) => sum + one.size, 0);
    const { all } = this;
    return (
      size >= gamesPerLadder ||
      gamesOf(all.filter((one) => one.data.owner === data.owner)) >= ladderGamesPerPlayer ||
      gamesOf(all) >= maxLadderGames
    );
  }

  /** Throws unless the ladder can start another game. */
  checkPlayable(ladder: Ladder): void {
    this.require(ladder.id).checkOpen();
    if (this.isFull(ladder)) throw new ServerRefusal('ladderFull');
  }

  /** Copies an explicit list of fields, so that a new private field cannot leak. */
  describe(ladder: Ladder): PublicLadder {
    const { id, name, rules, houseBots, fillSeconds, clock, unlisted } = ladder.data;
    const { createdAt, closedAt } = ladder.data;
    return {
      ...{ id, name, rules, houseBots, fillSeconds, clock, unlisted, createdAt, closedAt },
      games: ladder.results.reduce((count, { isVoid }) => count + Number(!isVoid), 0),
      entrantCount: ladder.entrants.length,
      lastGameAt: ladder.results.at(-1)?.finishedAt,
      isFull: this.isFull(ladder),
    };
  }

  /**
   * Adds a match that has ended to its ladder, if it has one. Games are added in the order of the
   * calls. Call it before the match is marked as finished, so that it is called again after a crash.
   */
  async addGame(matchID: string, { ctx, host }: StoredState, match: MatchData): Promise<void> {
    const ladder = this.get(match.ladderID);
    if (!ladder) return;
    const { store, queues, log } = this.dependencies;
    const { scores, ranks, results } = ctx.gameover as Gameover;
    const finishedAt = host.endedAt ?? Date.now();
    await queues.run(`games of ${ladder.id}`, async () => {
      const record = await store.loadRecord(matchID, match);
      const measured = !record
        ? undefined
        : await this.luckThread.call('measureSeats', record).catch((err: unknown) => {
            log.error({ err, match: matchID }, 'a match could not be counted');
          });
      await ladder.addResult({
        ...{ matchID, finishedAt, names: getPlayerNames(match), scores, ranks, results },
        faults: scores.map(() => 0),
        ...measured,
        // Nobody could check a game that has no record.
        isVoid: record ? undefined : true,
      });
    });
  }

  /** Call it when an unfinished match is deleted. */
  forgetMatch(matchID: string): void {
    for (const { unfinished } of this.ladders.values()) unfinished.delete(matchID);
  }

  /** Moves a player key's ladders and entrants to another key. It is safe to repeat. */
  async transfer(from: string, to: string): Promise<void> {
    for (const ladder of this.all) {
      const isInvolved = [ladder.data, ...ladder.data.entrants].some(({ owner }) => owner === from);
      if (!isInvolved || ladder.data.isDeleted) continue;
      await ladder.update(({ owner, entrants }) => {
        // A key is at most one person in a ladder.
        const isEntered = entrants.some((one) => one.owner === to && one.kind === 'person');
        return {
          owner: owner === from ? to : owner,
          entrants: entrants.map((one) =>
            one.owner === from && !(isEntered && one.kind === 'person')
              ? { ...one, owner: to }
              : one,
          ),
        };
      });
    }
  }

  async close(): Promise<void> {
    for (const { standings } of this.all) standings.close();
    await Promise.all(this.all.map(({ faults }) => faults.save()));
    await Promise.all([this.luckThread.close(), this.dependencies.summaryThread.close()]);
  }
}
