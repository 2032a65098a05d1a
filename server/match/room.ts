// One unfinished match. Every move goes the same way: play it, save it, and only then tell it.
import { PASS, type Action } from '../../game/engine/actions';
import { waitingSeats } from '../../game/engine/engine';
import type { GameEvent } from '../../game/engine/events';
import type { Claim, Seat } from '../../game/engine/state';
import { borrowView, whyIllegal } from '../../game/engine/view';
import { InputError } from '../../game/errors';
import { playMoves, type Played } from '../bgio/master';
import {
  IDLE,
  snapshotFor,
  isAsked,
  publicSeats,
  syncInfo,
  type Snapshot,
} from '../bgio/snapshots';
import { BotSeats } from '../bots/seats';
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

const RETRY_MILLISECONDS = 1000;

/** Gives a function that cancels the task. Even without a wait, other matches get their turn first. */
function later(milliseconds: number, task: () => void): () => void {
  const timer = milliseconds > 0 ? setTimeout(task, Math.ceil(milliseconds)) : setImmediate(task);
  return () => timer[Symbol.dispose]();
}

export class Room {
  readonly audience = new Audience();
  lastChangeAt = Date.now();
  private readonly journal: Journal;
  private readonly bots: BotSeats;
  private readonly autopilot: Autopilot;
  private cancelAlarm = (): void => undefined;
  private isClosed = false;

  constructor(
    readonly id: string,
    public state: StoredState,
    public match: MatchData,
    private readonly services: Services,
    private readonly onClose: () => void,
  ) {
    this.journal = new Journal(id, services);
    this.bots = new BotSeats(id, services, () => this.journal.history(this.state));
    this.autopilot = new Autopilot(this, this.bots);
  }

  /** Sets the match going, if its seats are filled. */
  open(): void {
    if (this.state.ctx.gameover) return this.playForServer();
    if (!hasStarted(this.match)) return;
    const { connectGraceSeconds } = this.services.limits;
    for (const { id } of seatsIn(this.match)) this.waitFor(id, connectGraceSeconds);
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
        this.audience.dismiss(this.audience.at(id), 'the seat was left');
      }
    }
    this.announceSeats();
    if (!hasStarted(before)) this.open();
  }

  /** Call it in the match's queue, where the seat's credentials were checked. */
  admit(watcher: Watcher): void {
    const { seat } = watcher;
    if (seat === null && this.audience.at(null).length >= this.services.limits.maxSpectators) {
      throw new InputError('this match has too many spectators');
    }
    this.audience.add(watcher);
    watcher.send('sync', syncInfo(this.snapshot(seat, [], this.autopilot.elapsed), this.matchNow));
    if (seat === null) return;
    this.announceSeats();
    this.schedule();
  }

  release(watcher: Watcher): void {
    this.audience.delete(watcher);
    if (watcher.seat === null || this.isClosed) return;
    this.waitFor(watcher.seat, this.services.limits.dropGraceSeconds);
    this.announceSeats();
    this.schedule();
  }

  /** A client's move. Rejects with an InputError that says why, if it is refused. */
  play(watcher: Watcher, decision: number, action: Action): Promise<void> {
    return this.services.queues.run(this.id, () => {
      const { seat } = watcher;
      const { G } = this.state;
      if (seat === null || !this.audience.has(watcher)) {
        throw new InputError('this connection no longer has the seat');
      }
      if (!hasStarted(this.match)) throw new InputError('the match has not started');
      if (decision !== G.table.decision) throw new InputError('that decision is over');
      const refusal = whyIllegal({ ...borrowView(G, seat), mustAct: isAsked(G, seat) }, action);
      if (refusal) throw new InputError(refusal.message);
      return this.commit([{ seat, action }]);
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
        if (moves.length > 0) await this.commit(moves);
        else this.schedule();
      })
      .catch((err: unknown) => {
        if (!(err instanceof InputError)) {
          log.error({ err, match: this.id }, 'a move of the server failed');
        }
        setTimeout(() => this.playForServer(), RETRY_MILLISECONDS).unref();
      });
  }

  private async commit(moves: readonly Claim[]): Promise<void> {
    const { metrics } = this.services;
    const stopTimer = metrics.moveSeconds.startTimer();
    const { state: before, match } = this;
    const askedSeats = moves.map(({ seat }) => seat).filter((seat) => isAsked(before.G, seat));
    const banksMs = banksAfter(before, match.setupData.clock, askedSeats, this.autopilot.elapsed);
    const host = { ...before.host, banksMs };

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

  /** A solo player keeps nobody else waiting, so the match waits for them as an empty room would. */
  private waitFor(seat: Seat, graceSeconds: number): void {
    const { waitingRoomSeconds } = this.services.limits;
    this.autopilot.waitFor(seat, this.match.setupData.solo ? waitingRoomSeconds : graceSeconds);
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
    const clock = mustAct ? timeLeft(state, match.setupData.clock, seat, elapsed) : null;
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
