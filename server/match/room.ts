// One unfinished match. Every move is applied, then persisted, and only then broadcast.
import { PASS, type Action } from '../../game/engine/actions';
import { waitingSeats } from '../../game/engine/engine';
import type { GameEvent } from '../../game/engine/events';
import type { Claim, Seat } from '../../game/engine/state';
import { borrowView, hasChoice, whyIllegal } from '../../game/engine/view';
import { InputError } from '../../game/errors';
import { isPerson, type ChatLine } from '../../protocol/lobby';
import { playMoves, type MoveResult } from '../bgio/master';
import {
  IDLE_CONTEXT,
  createSnapshot,
  needsInput,
  serializeSeats,
  serializeSync,
} from '../bgio/snapshots';
import { MatchBots } from '../bots/seats';
import { ServerRefusal } from '../refusal';
import type { Services } from '../services';
import { getSeats, hasStarted, type MatchData, type StoredState } from '../storage/match-data';
import { banksAfter, timeLeft } from './clocks';
import { MatchJournal } from './journal';
import { MoveScheduler } from './scheduler';
import { Subscribers, type Subscriber } from './subscribers';

/** The result of some moves, and the minimum delay before the server's next move. */
interface TimedMoveResult extends MoveResult {
  readonly pause: number;
}

type Mover = 'player' | 'server';

const RETRY_MILLISECONDS = 1000;

/** Returns a function that cancels the task. Even a zero delay yields to other matches. */
function scheduleTask(milliseconds: number, task: () => void): () => void {
  const timer = milliseconds > 0 ? setTimeout(task, Math.ceil(milliseconds)) : setImmediate(task);
  return () => timer[Symbol.dispose]();
}

export class Room {
  readonly subscribers = new Subscribers();
  private lastChangeAt = Date.now();
  private readonly journal: MatchJournal;
  private readonly bots: MatchBots;
  private readonly scheduler: MoveScheduler;
  private cancelTimer = (): void => undefined;
  private isClosed = false;
  /** When each seat's last connection closed. */
  private readonly disconnectedAt = new Map<Seat, number>();

  constructor(
    readonly id: string,
    public state: StoredState,
    public match: MatchData,
    private readonly services: Services,
    private readonly onClose: () => void,
  ) {
    this.journal = new MatchJournal(id, services);
    this.bots = new MatchBots(id, services, () => this.history());
    this.scheduler = new MoveScheduler(this, this.bots, services.botRegistry, services.limits);
  }

  /** Starts or resumes play, if the match has started. */
  open(): void {
    if (this.state.ctx.gameover) return this.playDueMoves();
    if (!hasStarted(this.match)) return;
    const seconds = this.services.limits.connectGraceSeconds;
    for (const { id } of getSeats(this.match)) this.scheduler.startGracePeriod(id, seconds);
    this.scheduler.updatePresence();
    this.openDecision([], this.scheduler.nextPause(this.state.G));
    this.schedule();
  }

  close(): void {
    if (this.isClosed) return;
    this.isClosed = true;
    this.cancelTimer();
    this.bots.release();
    this.onClose();
  }

  /** All events so far, unredacted. Call it in the match's queue. */
  history(): Promise<GameEvent[]> {
    return this.journal.history(this.state);
  }

  /** The match's data with each seat's `isConnected`, which is not stored. */
  get matchWithPresence(): MatchData {
    const seats = getSeats(this.match).map((seat) => ({
      ...seat,
      isConnected: seat.isBot ?? this.subscribers.at(seat.id).length > 0,
    }));
    return { ...this.match, players: { ...seats } };
  }

  /** Applies a change that the lobby has already saved. Call it in the match's queue. */
  updateMatch(match: MatchData): void {
    const before = this.match;
    this.match = match;
    this.lastChangeAt = Date.now();
    for (const { id, credentials } of getSeats(before)) {
      if (credentials === match.players[id].credentials) continue;
      const reason = new ServerRefusal('notYourSeat', 'the seat was left');
      this.subscribers.dismiss(this.subscribers.at(id), reason);
      this.disconnectedAt.delete(id);
    }
    this.broadcastSeats();
    if (!hasStarted(before)) this.open();
  }

  /** Call it in the match's queue, after checking the seat's credentials there. */
  subscribe(subscriber: Subscriber, chat: readonly ChatLine[] = []): void {
    const { seat } = subscriber;
    if (seat === null && this.subscribers.at(null).length >= this.services.limits.maxSpectators) {
      throw new ServerRefusal('tooManySpectators');
    }
    this.subscribers.add(subscriber);
    if (hasStarted(this.match)) this.scheduler.updatePresence();
    const snapshot = this.snapshot(seat, [], this.scheduler.elapsed);
    subscriber.send('sync', serializeSync(snapshot, this.matchWithPresence, chat));
    if (seat === null) return;
    this.broadcastSeats();
    this.schedule();
  }

  unsubscribe(subscriber: Subscriber): void {
    const { seat } = subscriber;
    if (!this.subscribers.delete(subscriber) || this.isClosed) return;
    if (!hasStarted(this.match)) this.lastChangeAt = Date.now();
    if (seat === null) return;
    this.disconnectedAt.set(seat, Date.now());
    this.scheduler.startGracePeriod(seat, this.services.limits.dropGraceSeconds);
    if (hasStarted(this.match)) this.scheduler.updatePresence();
    this.broadcastSeats();
    this.schedule();
  }

  /** Whether the room has been idle for long enough to be deleted. */
  get isAbandoned(): boolean {
    const { waitingRoomSeconds, stalledMatchSeconds } = this.services.limits;
    const idleSeconds = (Date.now() - this.lastChangeAt) / 1000;
    if (!hasStarted(this.match)) {
      return this.subscribers.size === 0 && idleSeconds > waitingRoomSeconds;
    }
    return (
      !this.state.ctx.gameover && !this.scheduler.isSuspended && idleSeconds > stalledMatchSeconds
    );
  }

  /** The connected player who should become host, if the host's grace period has expired. */
  get nextHost(): Seat | undefined {
    if (!this.match.awaitsHost) return undefined;
    const people = getSeats(this.matchWithPresence).filter(isPerson);
    const host = people.find(({ isHost }) => isHost);
    const absentSince = (host && this.disconnectedAt.get(host.id)) ?? this.lastChangeAt;
    const isInGracePeriod = Date.now() - absentSince < 1000 * this.services.limits.hostGraceSeconds;
    if (host?.isConnected || isInGracePeriod) return undefined;
    return people.find(({ isConnected }) => isConnected)?.id;
  }

  /** Plays a client's move. Rejects with a ServerRefusal if the move is refused. */
  play(subscriber: Subscriber, decision: number, action: Action): Promise<void> {
    return this.services.queues.run(this.id, () => {
      const { seat } = subscriber;
      const { G } = this.state;
      if (seat === null || !this.subscribers.has(subscriber)) {
        throw new ServerRefusal('notYourSeat', 'this connection no longer has the seat');
      }
      if (!hasStarted(this.match)) {
        throw new ServerRefusal('illegalMove', 'the match has not started');
      }
      if (decision !== G.table.decision) throw new ServerRefusal('tooLate');
      const refusal = whyIllegal({ ...borrowView(G, seat), mustAct: needsInput(G, seat) }, action);
      if (refusal) {
        throw new ServerRefusal('illegalMove', refusal.message, { code: refusal.code, params: {} });
      }
      return this.commit([{ seat, action }], 'player');
    });
  }

  /** Plays the due moves of bots, expired clocks and absent players, or ends the match. */
  private playDueMoves(): void {
    const { queues, log } = this.services;
    queues
      .run(this.id, async () => {
        if (this.isClosed) return;
        if (this.state.ctx.gameover) {
          await this.journal.markFinished(this.state, this.match);
          return this.close();
        }
        const moves = this.scheduler.dueMoves();
        if (moves.length > 0) await this.commit(moves, 'server');
        else this.schedule();
      })
      .catch((err: unknown) => {
        if (!(err instanceof InputError)) {
          log.error({ err, match: this.id }, 'a move of the server failed');
        }
        setTimeout(() => this.playDueMoves(), RETRY_MILLISECONDS).unref();
      });
  }

  private async commit(moves: readonly Claim[], mover: Mover): Promise<void> {
    const { metrics } = this.services;
    const stopTimer = metrics.moveSeconds.startTimer();
    const { state: before, match } = this;
    const activeSeats = moves.map(({ seat }) => seat).filter((seat) => needsInput(before.G, seat));
    const banksMs = banksAfter(before, match, activeSeats, this.scheduler.elapsed);
    const host = { ...before.host, banksMs, playedFor: this.playedForAfter(activeSeats, mover) };

    const results = await this.applyMoves(before, moves);
    const entries = results.flatMap(({ log }) => log);
    await this.journal.save({ ...results.at(-1)!.state, host }, entries, match);
    this.lastChangeAt = Date.now();

    // Acknowledge even the last answer separately, or its sender could tell that it was the last.
    if (before.G.table.step !== 'turn') for (const seat of activeSeats) this.acknowledge(seat);
    for (const { state, events, pause } of results) {
      const isNewDecision = state.G.table.decision !== this.state.G.table.decision;
      this.state = { ...state, host };
      this.bots.observe(events);
      if (isNewDecision) this.openDecision(events, pause);
    }

    if (this.state.ctx.gameover) this.playDueMoves();
    else this.schedule();
    const decisions = this.state.G.table.decision - before.G.table.decision;
    metrics.decisions.inc(decisions);
    if (decisions > 0) stopTimer();
  }

  /** Updates `playedFor`. Confirming a deal or a result neither increments nor resets it. */
  private playedForAfter(activeSeats: readonly Seat[], mover: Mover): number[] {
    const { G, host } = this.state;
    return getSeats(this.match).map((seat) => {
      const count = host.playedFor?.[seat.id] ?? 0;
      const hasDecided = activeSeats.includes(seat.id) && hasChoice(borrowView(G, seat.id));
      if (!hasDecided || !isPerson(seat)) return count;
      return mover === 'server' ? count + 1 : 0;
    });
  }

  /**
   * Applies the moves, and passes for everyone if they open a call window that needs no input or
   * pause. Most discards do, and one write then saves both steps.
   */
  private async applyMoves(
    before: MoveResult['state'],
    moves: readonly Claim[],
  ): Promise<TimedMoveResult[]> {
    const result = await playMoves(before, moves);
    const { G } = result.state;
    const first = { ...result, pause: this.scheduler.nextPause(G) };
    const waiting = waitingSeats(G);
    const hasOpenedWindow = before.G.table.step === 'turn' && G.table.step === 'callWindow';
    if (!hasOpenedWindow || first.pause > 0 || waiting.some((seat) => needsInput(G, seat))) {
      return [first];
    }
    const passes = waiting.map((seat) => ({ seat, action: PASS }));
    return [first, ...(await this.applyMoves(result.state, passes))];
  }

  /** Resets the timer of the server's next move. Call it whenever that time may have changed. */
  private schedule(): void {
    this.cancelTimer();
    if (this.isClosed || !hasStarted(this.match)) return;
    const wait = this.scheduler.nextMoveAt() - performance.now();
    if (wait < Infinity) this.cancelTimer = scheduleTask(wait, () => this.playDueMoves());
  }

  private openDecision(events: readonly GameEvent[], pause: number): void {
    const botDecisions = this.isClosed ? [] : this.scheduler.openDecision(pause);
    for (const decision of botDecisions) void decision.then(() => this.schedule());
    for (const subscriber of this.subscribers) {
      subscriber.send('update', this.snapshot(subscriber.seat, events, 0));
    }
  }

  private snapshot(seat: Seat | null, events: readonly GameEvent[], elapsed: number): string {
    const { state, match } = this;
    const isStarted = hasStarted(match);
    const mustAct = seat !== null && isStarted && needsInput(state.G, seat);
    const clock = mustAct ? timeLeft(state, match, seat, elapsed) : null;
    return createSnapshot(state, seat, { hasStarted: isStarted, mustAct, events, clock });
  }

  private acknowledge(seat: Seat): void {
    const snapshot = createSnapshot(this.state, seat, IDLE_CONTEXT);
    for (const subscriber of this.subscribers.at(seat)) subscriber.send('update', snapshot);
  }

  private broadcastSeats(): void {
    const seats = serializeSeats(this.matchWithPresence);
    for (const subscriber of this.subscribers) subscriber.send('matchData', seats);
  }
}
