// Runs the bot queues of all ladders, and deletes ladders in the background.
import { isPerson } from '../../protocol/lobby';
import type { Rooms } from '../match/rooms';
import { ServerRefusal } from '../refusal';
import type { Services } from '../services';
import { getSeats, type MatchData } from '../storage/match-data';
import { BotQueue } from './bot-queue';
import type { Ladder } from './ladder';
import { purgeLadder } from './matches';

const INTERVAL_MILLISECONDS = 50;

export class Matchmaker {
  private readonly queues = new Map<Ladder, BotQueue>();
  private timer: NodeJS.Timeout | undefined;
  private isClosed = false;

  constructor(
    private readonly rooms: Rooms,
    private readonly services: Services,
  ) {}

  /** Continues the deletions that a restart interrupted. */
  start(): void {
    for (const ladder of this.services.ladders.all) if (ladder.data.isDeleted) this.purge(ladder);
  }

  queueOf(ladder: Ladder): BotQueue {
    if (this.isClosed) throw new ServerRefusal('serverFailed', 'the server is stopping');
    this.timer ??= setInterval(() => {
      for (const queue of this.queues.values()) queue.seatWaiting();
    }, INTERVAL_MILLISECONDS);
    if (!this.queues.has(ladder)) {
      this.queues.set(ladder, new BotQueue(ladder, this.rooms, this.services));
    }
    return this.queues.get(ladder)!;
  }

  /** Throws unless a room that counts towards a ladder can start. Nobody is rated in their absence. */
  checkStart(match: MatchData): void {
    if (match.ladderID === undefined) return;
    const ladder = this.services.ladders.require(match.ladderID);
    ladder.checkOpen();
    const entrants = getSeats(match).filter(({ isBot }) => !isBot);
    for (const { name } of entrants) ladder.requireEntrant(name!);
    // People come first, since a bot waits for a room only once they are all there.
    if (entrants.some((seat) => isPerson(seat) && !seat.isConnected)) {
      throw new ServerRefusal('seatHeld');
    }
    const queue = this.queueOf(ladder);
    if (entrants.some((seat) => !isPerson(seat) && queue.statusOf(seat.name!) !== 'waiting')) {
      throw new ServerRefusal('botAbsent');
    }
  }

  /** Resolves once the ladder is out of reach. Its games are deleted afterwards. */
  async delete(ladder: Ladder): Promise<void> {
    await ladder.update(() => ({ isDeleted: true }));
    this.queues.get(ladder)?.dismissAll(new ServerRefusal('noLadder'));
    this.queues.delete(ladder);
    this.purge(ladder);
  }

  close(): void {
    this.isClosed = true;
    clearInterval(this.timer);
    for (const queue of this.queues.values()) queue.dismissAll(new Error('the server is stopping'));
  }

  private purge(ladder: Ladder): void {
    const { services, rooms } = this;
    ladder.standings.close();
    services.queues
      .run('deleted ladders', () => purgeLadder(rooms, ladder, services, () => this.isClosed))
      .catch((err: unknown) => services.log.error({ err, ladder: ladder.id }, 'a clean-up failed'));
  }
}
