// One unfinished match. Every move is applied, then persisted, and only then broadcast.
// Changes are serialised by the match's queue (`services.queues`), which acts as its mutex.
import { PASS, type Action } from '../../game/engine/actions';
import { waitingSeats } from '../../game/engine/engine';
import type { GameEvent } from '../../game/engine/events';
import type { Claim, Seat } from '../../game/engine/state';
import { borrowView, hasChoice, whyIllegal } from '../../game/engine/view';
import { InputError } from '../../game/errors';
import { isPerson } from '../../protocol/lobby';
import { playMoves, type MoveResult } from '../bgio/master';
import { createSnapshot, needsInput, serializeSeats, serializeSync } from '../bgio/snapshots';
import { MatchBots } from '../bots/seats';
import { ServerRefusal } from '../refusal';
import type { Services } from '../services';
import { getSeats, hasStarted, type MatchData, type StoredState } from '../storage/match-data';
import { banksAfter, timeLeft } from './clocks';
import { MoveScheduler } from './scheduler';
import type { Subscriber, Subscribers } from './subscribers';

type Mover = 'player' | 'server';

const RETRY_MILLISECONDS = 1000;
/** Enough for a few tabs and devices. Each connection receives every update. */
const MAX_CONNECTIONS_PER_SEAT = 4;

export class Room {
  private lastChangeAt = Date.now();
  private readonly bots: MatchBots;
  private readonly scheduler: MoveScheduler;
  private timer: Disposable | undefined;
  private isClosed = false;
  /** When each seat's last connection closed. */
  private readonly disconnectedAt = new Map<Seat, number>();

  constructor(
    readonly id: string,
    public state: StoredState,
    public match: MatchData,
    readonly subscribers: Subscribers,
    private readonly services: Services,
    private readonly onClose: () => void,
  ) {
    this.bots = new MatchBots(id, services, () => this.history());
    this.scheduler = new MoveScheduler(this, this.bots, services);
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
    this.timer?.[Symbol.dispose]();
    this.bots.release();
    this.onClose();
  }

  /** All events so far, unredacted. Call it in the match's queue. */
  history(): Promise<GameEvent[]> {
    return this.services.store.history(this.id, this.state);
  }

  /** The match's data with each seat's `isConnected`, which is not stored. */
  get matchWithPresence(): MatchData {
    const seats = getSeats(this.match).map((seat) => ({
      ...seat,
      isConnected: seat.isBot ?? this.subscribers.at(seat.id).length > 0,
    }));
    return { ...this.match, players: { ...seats } };
  }

  /** Applies a metadata change that the lobby has saved. Call it in the match's queue. */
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
  subscribe(subscriber: Subscriber): void {
    const { seat } = subscriber;
    const others = this.subscribers.at(seat);
    if (seat === null && others.length >= this.services.limits.maxSpectators) {
      throw new ServerRefusal('tooManySpectators');
    }
    if (seat !== null && others.length >= MAX_CONNECTIONS_PER_SEAT) {
      // The oldest connection is probably dead.
      this.subscribers.dismiss([others[0]], new ServerRefusal('tooManyTabs'));
    }
    this.subscribers.add(subscriber);
    this.scheduler.updatePresence();
    const snapshot = this.snapshot(seat, [], this.scheduler.elapsed);
    subscriber.send('sync', serializeSync(snapshot, this.matchWithPresence, this.subscribers.chat));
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
    this.scheduler.updatePresence();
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
    const isInPlay = !this.state.ctx.gameover && !this.scheduler.isSuspended;
    return isInPlay && idleSeconds > stalledMatchSeconds;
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
    const { queues, store, log } = this.services;
    queues
      .run(this.id, async () => {
        if (this.isClosed) return;
        if (this.state.ctx.gameover) {
          await store.markFinished(this.id, this.state, this.match);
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
    const { metrics, store } = this.services;
    const stopTimer = metrics.moveSeconds.startTimer();
    const { state: before, match } = this;
    const activeSeats = moves.map(({ seat }) => seat).filter((seat) => needsInput(before.G, seat));
    const banksMs = banksAfter(before, match, activeSeats, this.scheduler.elapsed);
    const host = { ...before.host, banksMs, playedFor: this.playedForAfter(activeSeats, mover) };

    const results = await this.applyMoves(before, moves);
    const entries = results.flatMap(({ log }) => log);
    await store.saveMoves(this.id, { ...results.at(-1)!.state, host }, entries, match);
    this.lastChangeAt = Date.now();

    // Several seats may act at once outside a turn. Each gets a separate acknowledgement, even the
    // last, who could otherwise infer that no other seat was still deciding.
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

  /** Counts the server's consecutive moves for each human, ignoring mere confirmations. */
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
   * pause. Most discards do, and one write then saves both steps. Each result has the minimum
   * delay before the server's next move.
   */
  private async applyMoves(
    before: MoveResult['state'],
    moves: readonly Claim[],
  ): Promise<(MoveResult & { pause: number })[]> {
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
    this.timer?.[Symbol.dispose]();
    if (this.isClosed || !hasStarted(this.match)) return;
    const wait = this.scheduler.nextMoveAt() - performance.now();
    if (wait === Infinity) return;
    const play = (): void => this.playDueMoves();
    // Even a move that is already due yields to other matches first.
    this.timer = wait > 0 ? setTimeout(play, Math.ceil(wait)) : setImmediate(play);
  }

  /** Starts the clocks and bots for a new decision, and sends each subscriber its view. */
  private openDecision(events: readonly GameEvent[], pause: number): void {
    if (!this.isClosed) this.scheduler.openDecision(pause, () => this.schedule());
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
    const snapshot = createSnapshot(this.state, seat);
    for (const subscriber of this.subscribers.at(seat)) subscriber.send('update', snapshot);
  }

  private broadcastSeats(): void {
    this.subscribers.broadcast('matchData', serializeSeats(this.matchWithPresence));
  }
}
