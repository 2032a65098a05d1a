// One unfinished match that is in memory. Every move is applied, then persisted, and only then broadcast.
// Changes are serialised by the match's queue (`services.queues`), which acts as its mutex.
import { PASS, type Action } from '../../game/engine/actions';
import { waitingSeats } from '../../game/engine/engine';
import type { GameEvent } from '../../game/engine/events';
import type { Seat } from '../../game/engine/state';
import { borrowView, hasChoice, whyIllegal } from '../../game/engine/view';
import { InputError } from '../../game/errors';
import { isPerson, isPlayingPerson } from '../../protocol/lobby';
import type { MoveResult } from '../bgio/master';
import { needsInput, serializeSeats, type SnapshotContext } from '../bgio/snapshots';
import { MatchBots } from '../bots/seats';
import { ServerRefusal } from '../refusal';
import type { Services } from '../services';
import {
  getSeats,
  hasStarted,
  isAutoplayed,
  type MatchData,
  type SeatMove,
  type StoredState,
} from '../storage/match-data';
import { banksAfter } from './clocks';
import { MoveScheduler } from './scheduler';
import { withPresence, type Subscriber, type Subscribers } from './subscribers';

type Mover = 'player' | 'server';

/** The delay before a failed move of the server is tried again doubles between these. */
const MIN_RETRY_MILLISECONDS = 1000;
const MAX_RETRY_MILLISECONDS = 60_000;
/** Enough for a few tabs and devices. Each connection receives every update. */
const MAX_CONNECTIONS_PER_SEAT = 4;

export class Room {
  private lastChangeAt = Date.now();
  /** When the last move was made, or a player last connected. */
  private lastPlayAt = Date.now();
  private readonly bots: MatchBots;
  private readonly scheduler: MoveScheduler;
  private timer: Disposable | undefined;
  private isClosed = false;
  /** Set while the server's moves are failing. */
  private retry: { readonly delay: number; readonly at: number } | null = null;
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
  async history(): Promise<GameEvent[]> {
    return (await this.services.store.history(this.id, this.state)).events;
  }

  get matchWithPresence(): MatchData {
    return withPresence(this.match, this.subscribers);
  }

  /** Applies a metadata change that the lobby has saved. Call it in the match's queue. */
  updateMatch(match: MatchData): void {
    const before = this.match;
    this.match = match;
    this.lastChangeAt = Date.now();
    for (const seat of this.subscribers.dismissReplaced(before, match)) {
      this.disconnectedAt.delete(seat);
      this.scheduler.startGracePeriod(seat, this.services.limits.connectGraceSeconds);
    }
    this.broadcastSeats();
    if (!hasStarted(before)) return this.open();
    this.scheduler.updatePresence();
    this.schedule();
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
    const { state, matchWithPresence, subscribers, scheduler } = this;
    const context = this.contextFor(seat, [], scheduler.elapsed);
    this.services.game.sendSync(subscriber, state, matchWithPresence, subscribers.chat, context);
    if (seat === null) return;
    this.lastPlayAt = Date.now();
    this.broadcastSeats();
    this.schedule();
  }

  unsubscribe(subscriber: Subscriber): void {
    const { seat } = subscriber;
    if (!this.subscribers.delete(subscriber) || this.isClosed) return;
    this.lastChangeAt = Date.now();
    if (seat === null) return;
    this.disconnectedAt.set(seat, Date.now());
    this.scheduler.startGracePeriod(seat, this.services.limits.dropGraceSeconds);
    this.scheduler.updatePresence();
    this.broadcastSeats();
    this.schedule();
  }

  /** Whether nobody has been connected, and nothing has moved, for long enough to close the room. */
  get isAbandoned(): boolean {
    const { waitingRoomSeconds, stalledMatchSeconds } = this.services.limits;
    if (this.subscribers.size > 0) return false;
    const idleSeconds = (Date.now() - this.lastChangeAt) / 1000;
    if (!hasStarted(this.match)) return idleSeconds > waitingRoomSeconds;
    return (this.scheduler.isPaused || this.retry !== null) && idleSeconds > stalledMatchSeconds;
  }

  /** Whether the room's people have kept it waiting for too long to hold on to a ladder's bot. */
  get isStalled(): boolean {
    const isOverdue =
      Date.now() - this.lastPlayAt > 1000 * this.services.limits.stalledMatchSeconds;
    return isOverdue && getSeats(this.match).some(isPlayingPerson);
  }

  /** Starts a countdown for whoever stalls an untimed match. Call it in the match's queue. */
  hurry(requester: Seat): void {
    const seats = this.scheduler.hurry(requester);
    const idle = seats.flatMap((seat) => this.subscribers.at(seat));
    this.sendUpdates(idle, [], this.scheduler.elapsed);
    this.schedule();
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
  play(subscriber: Subscriber, decision: number, action: Action, isFault = false): Promise<void> {
    // The time that the move spends in queues is not the player's.
    const { elapsed } = this.scheduler;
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
      this.scheduler.notePlayerMove(seat, action);
      return this.commit([{ seat, action, isFault }], 'player', elapsed);
    });
  }

  /** Plays the due moves of bots, expired clocks and absent players, or ends the match. */
  private playDueMoves(): void {
    const { queues, store, ladders, log } = this.services;
    queues
      .run(this.id, async () => {
        if (this.isClosed) return;
        if (this.state.ctx.gameover) {
          await ladders.addGame(this.id, this.state, this.match);
          await store.markFinished(this.id, this.state, this.finishedMatch());
          return this.close();
        }
        const moves = this.scheduler.dueMoves();
        if (moves.length > 0) await this.commit(moves, 'server', this.scheduler.elapsed);
        else this.schedule();
      })
      .catch((err: unknown) => {
        if (!(err instanceof InputError)) {
          log.error({ err, match: this.id }, 'a move of the server failed');
        }
        const delay = this.retry
          ? Math.min(2 * this.retry.delay, MAX_RETRY_MILLISECONDS)
          : MIN_RETRY_MILLISECONDS;
        this.retry = { delay, at: performance.now() + delay };
        this.schedule();
      });
  }

  private finishedMatch(): MatchData {
    const seats = getSeats(this.match).map((seat) =>
      isPerson(seat) && isAutoplayed(this.state, seat.id)
        ? { ...seat, isAutoplayed: true as const }
        : seat,
    );
    // A stored match may name a rematch that was opened before the end.
    return { ...this.match, players: { ...seats }, nextMatchID: undefined };
  }

  /** A ladder's bots would use all of the server's time, so their tables take turns. */
  private commit(moves: readonly SeatMove[], mover: Mover, elapsed: number): Promise<void> {
    const play = (): Promise<void> => this.playAndSave(moves, mover, elapsed);
    const isBackground = this.match.ladderID && !getSeats(this.match).some(isPlayingPerson);
    return isBackground ? this.services.backgroundMoves.add(play) : play();
  }

  private async playAndSave(
    moves: readonly SeatMove[],
    mover: Mover,
    elapsed: number,
  ): Promise<void> {
    const { metrics, store } = this.services;
    const stopTimer = metrics.moveSeconds.startTimer();
    const { state: before, match } = this;
    const activeSeats = moves.map(({ seat }) => seat).filter((seat) => needsInput(before.G, seat));
    const banksMs = banksAfter(before, match, activeSeats, elapsed);
    const counts = this.countsAfter(moves, mover);

    const results = this.applyMoves(before, moves, mover);
    const after = results.at(-1)!.state;
    const endedAt = after.ctx.gameover ? Date.now() : undefined;
    const host = { ...before.host, banksMs, ...counts, endedAt };
    const entries = results.flatMap(({ log }) => log);
    await store.saveMoves(this.id, { ...after, host }, entries, match);
    this.lastChangeAt = this.lastPlayAt = Date.now();
    this.retry = null;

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

  /** Counts each human's decisions, and those that the server made, ignoring mere confirmations. */
  private countsAfter(
    moves: readonly SeatMove[],
    mover: Mover,
  ): Pick<StoredState['host'], 'playedFor' | 'decisions'> {
    const { G, host } = this.state;
    const playedFor = getSeats(this.match).map(({ id }) => host.playedFor?.[id] ?? 0);
    const decisions = playedFor.map(
      (count, seat) => host.decisions?.[seat] ?? { total: count, byServer: count },
    );
    for (const { seat, action } of moves) {
      if (!isPerson(this.match.players[seat]) || !hasChoice(borrowView(G, seat))) continue;
      const { total, byServer } = decisions[seat];
      decisions[seat] = { total: total + 1, byServer: byServer + Number(mover === 'server') };
      // A pass does not show that the player is back: a page can be set to decline calls.
      if (mover === 'server') playedFor[seat]++;
      else if (action !== PASS) playedFor[seat] = 0;
    }
    return { playedFor, decisions };
  }

  /**
   * Applies the moves, and passes for everyone if they open a call window that needs no input or
   * pause. Most discards do, and one write then saves both steps. Each result has the minimum
   * delay before the server's next move.
   */
  private applyMoves(
    before: MoveResult['state'],
    moves: readonly SeatMove[],
    mover: Mover,
  ): (MoveResult & { pause: number })[] {
    const result = this.services.game.playMoves(before, moves, mover);
    const { G } = result.state;
    const first = { ...result, pause: this.scheduler.nextPause(G) };
    const waiting = waitingSeats(G);
    const hasOpenedWindow = before.G.table.step === 'turn' && G.table.step === 'callWindow';
    if (!hasOpenedWindow || first.pause > 0 || waiting.some((seat) => needsInput(G, seat))) {
      return [first];
    }
    const passes = waiting.map((seat) => ({ seat, action: PASS }));
    return [first, ...this.applyMoves(result.state, passes, 'server')];
  }

  /** Resets the timer of the server's next move. Call it whenever that time may have changed. */
  private schedule(): void {
    this.timer?.[Symbol.dispose]();
    if (this.isClosed || !hasStarted(this.match)) return;
    const dueAt = this.state.ctx.gameover ? 0 : this.scheduler.nextMoveAt();
    const wait = Math.max(dueAt, this.retry?.at ?? 0) - performance.now();
    if (wait === Infinity) return;
    const play = (): void => this.playDueMoves();
    // Even a move that is already due yields to other matches first.
    this.timer = wait > 0 ? setTimeout(play, Math.ceil(wait)) : setImmediate(play);
  }

  /** Starts the clocks and bots for a new decision, and sends each subscriber its view. */
  private openDecision(events: readonly GameEvent[], pause: number): void {
    if (!this.isClosed) this.scheduler.openDecision(pause, () => this.schedule());
    this.sendUpdates(this.subscribers, events, 0);
  }

  private sendUpdates(
    to: Iterable<Subscriber>,
    events: readonly GameEvent[],
    elapsed: number,
  ): void {
    for (const subscriber of to) {
      const context = this.contextFor(subscriber.seat, events, elapsed);
      this.services.game.sendUpdate(subscriber, this.state, context);
    }
  }

  private contextFor(
    seat: Seat | null,
    events: readonly GameEvent[],
    elapsed: number,
  ): SnapshotContext {
    const isStarted = hasStarted(this.match);
    const mustAct = seat !== null && isStarted && needsInput(this.state.G, seat);
    const clock = mustAct ? this.scheduler.timeLeft(seat, elapsed) : null;
    return { hasStarted: isStarted, mustAct, events, clock };
  }

  private acknowledge(seat: Seat): void {
    for (const subscriber of this.subscribers.at(seat)) {
      this.services.game.sendUpdate(subscriber, this.state);
    }
  }

  private broadcastSeats(): void {
    this.subscribers.broadcast('matchData', serializeSeats(this.matchWithPresence));
  }
}
