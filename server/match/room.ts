// One unfinished match. Every move goes the same way: play it, save it, and only then tell it.
import { PASS, type Action } from '../../game/engine/actions';
import { waitingSeats } from '../../game/engine/engine';
import type { GameEvent } from '../../game/engine/events';
import type { Claim, Seat } from '../../game/engine/state';
import { borrowView, hasChoice, whyIllegal } from '../../game/engine/view';
import { InputError } from '../../game/errors';
import { isPerson, type ChatLine } from '../../protocol/lobby';
import { playMoves, type Played } from '../bgio/master';
import {
  IDLE,
  isAsked,
  publicSeats,
  snapshotFor,
  syncInfo,
  type Snapshot,
} from '../bgio/snapshots';
import { BotSeats } from '../bots/seats';
import { Refusal } from '../refusal';
import type { Services } from '../services';
import { hasStarted, seatsIn, type MatchData, type StoredState } from '../storage/stored';
import { Audience, type Watcher } from './audience';
import { Autopilot } from './autopilot';
import { banksAfter, timeLeft } from './clocks';
import { Journal } from './journal';

/** A state that moves led to, and how long the server waits there. */
interface PlayedAndPaused extends Played {
  readonly pause: number;
}

type Mover = 'player' | 'server';

const RETRY_MILLISECONDS = 1000;

/** Gives a function that cancels the task. Even without a wait, other matches get their turn first. */
function later(milliseconds: number, task: () => void): () => void {
  const timer = milliseconds > 0 ? setTimeout(task, Math.ceil(milliseconds)) : setImmediate(task);
  return () => timer[Symbol.dispose]();
}

export class Room {
  readonly audience = new Audience();
  private lastChangeAt = Date.now();
  private readonly journal: Journal;
  private readonly bots: BotSeats;
  private readonly autopilot: Autopilot;
  private cancelAlarm = (): void => undefined;
  private isClosed = false;
  /** When each seat's last connection closed. */
  private readonly leftAt = new Map<Seat, number>();

  constructor(
    readonly id: string,
    public state: StoredState,
    public match: MatchData,
    private readonly services: Services,
    private readonly onClose: () => void,
  ) {
    this.journal = new Journal(id, services);
    this.bots = new BotSeats(id, services, () => this.history());
    this.autopilot = new Autopilot(this, this.bots, services.limits);
  }

  /** Sets the match going, if its seats are filled. */
  open(): void {
    if (this.state.ctx.gameover) return this.playForServer();
    if (!hasStarted(this.match)) return;
    const { connectGraceSeconds } = this.services.limits;
    for (const { id } of seatsIn(this.match)) this.autopilot.waitFor(id, connectGraceSeconds);
    this.autopilot.countPeople();
    this.openDecision([], this.autopilot.drawPause(this.state.G));
    this.schedule();
  }

  close(): void {
    if (this.isClosed) return;
    this.isClosed = true;
    this.cancelAlarm();
    this.bots.release();
    this.onClose();
  }

  /** Every event so far, with nothing hidden. Call it in the match's queue. */
  history(): Promise<GameEvent[]> {
    return this.journal.history(this.state);
  }

  /** The match's data with who is connected, which is not stored. */
  get matchNow(): MatchData {
    const seats = seatsIn(this.match).map((seat) => ({
      ...seat,
      isConnected: seat.isBot ?? this.audience.at(seat.id).length > 0,
    }));
    return { ...this.match, players: { ...seats } };
  }

  /** Takes the lobby's changes, which are saved already. Call it in the match's queue. */
  changeMatch(match: MatchData): void {
    const before = this.match;
    this.match = match;
    this.lastChangeAt = Date.now();
    for (const { id, credentials } of seatsIn(before)) {
      if (credentials !== match.players[id].credentials) {
        this.audience.dismiss(
          this.audience.at(id),
          new Refusal('notYourSeat', 'the seat was left'),
        );
        this.leftAt.delete(id);
      }
    }
    this.announceSeats();
    if (!hasStarted(before)) this.open();
  }

  /** Call it in the match's queue, where the seat's credentials were checked. */
  admit(watcher: Watcher, chat: readonly ChatLine[] = []): void {
    const { seat } = watcher;
    if (seat === null && this.audience.at(null).length >= this.services.limits.maxSpectators) {
      throw new Refusal('tooManySpectators');
    }
    this.audience.add(watcher);
    if (hasStarted(this.match)) this.autopilot.countPeople();
    const snapshot = this.snapshot(seat, [], this.autopilot.elapsed);
    watcher.send('sync', syncInfo(snapshot, this.matchNow, chat));
    if (seat === null) return;
    this.announceSeats();
    this.schedule();
  }

  release(watcher: Watcher): void {
    const { seat } = watcher;
    if (!this.audience.delete(watcher) || this.isClosed) return;
    if (!hasStarted(this.match)) this.lastChangeAt = Date.now();
    if (seat === null) return;
    this.leftAt.set(seat, Date.now());
    this.autopilot.waitFor(seat, this.services.limits.dropGraceSeconds);
    if (hasStarted(this.match)) this.autopilot.countPeople();
    this.announceSeats();
    this.schedule();
  }

  /** Whether nothing has happened for so long that the room is to be deleted. */
  get isAbandoned(): boolean {
    const { waitingRoomSeconds, stalledMatchSeconds } = this.services.limits;
    const idleSeconds = (Date.now() - this.lastChangeAt) / 1000;
    if (!hasStarted(this.match)) {
      return this.audience.size === 0 && idleSeconds > waitingRoomSeconds;
    }
    return (
      !this.state.ctx.gameover && !this.autopilot.isStopped && idleSeconds > stalledMatchSeconds
    );
  }

  /** The seat of somebody who is here, if the room still needs its host, who has long been away. */
  get nextHost(): Seat | undefined {
    if (!this.match.awaitsHost) return undefined;
    const people = seatsIn(this.matchNow).filter(isPerson);
    const host = people.find(({ isHost }) => isHost);
    const leftAt = (host && this.leftAt.get(host.id)) ?? this.lastChangeAt;
    const isWaitedFor = Date.now() - leftAt < 1000 * this.services.limits.hostGraceSeconds;
    if (host?.isConnected || isWaitedFor) return undefined;
    return people.find(({ isConnected }) => isConnected)?.id;
  }

  /** A client's move. Rejects with an InputError that says why, if it is refused. */
  play(watcher: Watcher, decision: number, action: Action): Promise<void> {
    return this.services.queues.run(this.id, () => {
      const { seat } = watcher;
      const { G } = this.state;
      if (seat === null || !this.audience.has(watcher)) {
        throw new Refusal('notYourSeat', 'this connection no longer has the seat');
      }
      if (!hasStarted(this.match)) throw new Refusal('illegalMove', 'the match has not started');
      if (decision !== G.table.decision) throw new Refusal('tooLate');
      const refusal = whyIllegal({ ...borrowView(G, seat), mustAct: isAsked(G, seat) }, action);
      if (refusal)
        throw new Refusal('illegalMove', refusal.message, { code: refusal.code, params: {} });
      return this.commit([{ seat, action }], 'player');
    });
  }

  /** Makes the moves that are due for bots, clocks and absent players, or finishes the match. */
  private playForServer(): void {
    const { queues, log } = this.services;
    queues
      .run(this.id, async () => {
        if (this.isClosed) return;
        if (this.state.ctx.gameover) {
          await this.journal.markFinished(this.state, this.match);
          return this.close();
        }
        const moves = this.autopilot.dueMoves();
        if (moves.length > 0) await this.commit(moves, 'server');
        else this.schedule();
      })
      .catch((err: unknown) => {
        if (!(err instanceof InputError)) {
          log.error({ err, match: this.id }, 'a move of the server failed');
        }
        setTimeout(() => this.playForServer(), RETRY_MILLISECONDS).unref();
      });
  }

  private async commit(moves: readonly Claim[], mover: Mover): Promise<void> {
    const { metrics } = this.services;
    const stopTimer = metrics.moveSeconds.startTimer();
    const { state: before, match } = this;
    const askedSeats = moves.map(({ seat }) => seat).filter((seat) => isAsked(before.G, seat));
    const banksMs = banksAfter(before, match, askedSeats, this.autopilot.elapsed);
    const host = { ...before.host, banksMs, playedFor: this.playedForAfter(askedSeats, mover) };

    const reached = await this.playOn(before, moves);
    const entries = reached.flatMap(({ log }) => log);
    await this.journal.save({ ...reached.at(-1)!.state, host }, entries, match);
    this.lastChangeAt = Date.now();

    // An answer is confirmed on its own even when it is the last, or that would show.
    if (before.G.table.step !== 'turn') for (const seat of askedSeats) this.confirm(seat);
    for (const { state, events, pause } of reached) {
      const isNewDecision = state.G.table.decision !== this.state.G.table.decision;
      this.state = { ...state, host };
      this.bots.observe(events);
      if (isNewDecision) this.openDecision(events, pause);
    }

    if (this.state.ctx.gameover) this.playForServer();
    else this.schedule();
    const decisions = this.state.G.table.decision - before.G.table.decision;
    metrics.decisions.inc(decisions);
    if (decisions > 0) stopTimer();
  }

  /** Going on from a deal or a result is no decision, so it neither counts nor ends the count. */
  private playedForAfter(askedSeats: readonly Seat[], mover: Mover): number[] {
    const { G, host } = this.state;
    return seatsIn(this.match).map((seat) => {
      const count = host.playedFor?.[seat.id] ?? 0;
      const hasDecided = askedSeats.includes(seat.id) && hasChoice(borrowView(G, seat.id));
      if (!hasDecided || !isPerson(seat)) return count;
      return mover === 'server' ? count + 1 : 0;
    });
  }

  /** Most discards open a window that closes at once. Playing that too lets one write save both. */
  private async playOn(
    before: Played['state'],
    moves: readonly Claim[],
  ): Promise<PlayedAndPaused[]> {
    const played = await playMoves(before, moves);
    const { G } = played.state;
    const first = { ...played, pause: this.autopilot.drawPause(G) };
    const waiting = waitingSeats(G);
    const hasOpenedWindow = before.G.table.step === 'turn' && G.table.step === 'callWindow';
    if (!hasOpenedWindow || first.pause > 0 || waiting.some((seat) => isAsked(G, seat))) {
      return [first];
    }
    const passes = waiting.map((seat) => ({ seat, action: PASS }));
    return [first, ...(await this.playOn(played.state, passes))];
  }

  /** Follows any change that may bring the server's next move nearer, or put it off. */
  private schedule(): void {
    this.cancelAlarm();
    if (this.isClosed || !hasStarted(this.match)) return;
    const wait = this.autopilot.nextMoveAt() - performance.now();
    if (wait < Infinity) this.cancelAlarm = later(wait, () => this.playForServer());
  }

  private openDecision(events: readonly GameEvent[], pause: number): void {
    const thinking = this.isClosed ? [] : this.autopilot.openDecision(pause);
    for (const thought of thinking) void thought.then(() => this.schedule());
    for (const watcher of this.audience) {
      watcher.send('update', this.snapshot(watcher.seat, events, 0));
    }
  }

  private snapshot(seat: Seat | null, events: readonly GameEvent[], elapsed: number): Snapshot {
    const { state, match } = this;
    const isStarted = hasStarted(match);
    const mustAct = seat !== null && isStarted && isAsked(state.G, seat);
    const clock = mustAct ? timeLeft(state, match, seat, elapsed) : null;
    return snapshotFor(state, seat, { hasStarted: isStarted, mustAct, events, clock });
  }

  private confirm(seat: Seat): void {
    const snapshot = snapshotFor(this.state, seat, IDLE);
    for (const watcher of this.audience.at(seat)) watcher.send('update', snapshot);
  }

  private announceSeats(): void {
    const seats = publicSeats(this.matchNow);
    for (const watcher of this.audience) watcher.send('matchData', seats);
  }
}
