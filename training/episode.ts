// One game of an environment, advanced from one choice of the learner to the next.
import { addScaled } from '../analysis/luck/endings';
import { createLuckMeter } from '../analysis/luck/luck';
import { GameLog, GameLoop } from '../arena/match/game-loop';
import { hostBot, type Fault, type HostedBot } from '../bots/host/hosted-bot';
import { type Action } from '../game/engine/actions';
import { IllegalActionError } from '../game/engine/engine';
import type { GameEvent } from '../game/engine/events';
import { actionsOf } from '../game/engine/legal-actions';
import { finalOutcome } from '../game/engine/outcome';
import {
  bySeat,
  firstWaitingSeat,
  roundName,
  type Seat,
  type State,
  type Table,
} from '../game/engine/state';
import { borrowView, whyIllegal } from '../game/engine/view';
import { InputError } from '../game/errors';
import { botSeed, keyFromSeed, normalizeSeed, type Seed } from '../game/random/seed';
import type { EnvironmentConfig } from './config';
import { rewardPerRank } from './rewards';

/** A promise only if a bot answered with one, so that synchronous games allocate none. */
export type Pending = Promise<void> | void;

/** Runs `next` at once, or when the promise resolves. */
export function andThen(pending: Pending, next: () => Pending): Pending {
  return pending ? pending.then(next) : next();
}

const MAX_FAULTS = 1000;

export class Episode {
  readonly state: State;
  /** The seat to act, and its legal actions, which are empty once the game is over. */
  seat: Seat;
  legal: readonly Action[] = [];
  /** The teacher's action at the current choice. */
  teacherAction: Action | null = null;
  /** By seat, the reward since the last choice. */
  readonly rewards: number[];
  /** By seat, the luck since the last choice, within that choice's round. */
  readonly luck: number[];
  hasRoundEnded = false;
  private readonly loop: GameLoop;
  private readonly log: GameLog | undefined;
  /** One per learner seat, so that each teacher receives only its own seat's events. */
  private readonly teachers: readonly (HostedBot | null)[];
  private readonly luckMeter: ReturnType<typeof createLuckMeter> | null;
  /** Luck before a round's first choice, held back so that the previous round does not get it. */
  private readonly openingLuck: number[];
  private isOpening = true;
  private startScores: readonly number[];
  private isPlaying = false;
  private closing: Promise<unknown> | null = null;
  private failure: { readonly cause: unknown } | null = null;

  /** Takes ownership of `position`. Start the game with `play(null)`. */
  constructor(
    private readonly config: EnvironmentConfig,
    private readonly seed: Seed,
    position?: State,
  ) {
    const { actors, teacher, removesLuck, reportsLuck } = config;
    const rules = position?.table.rules ?? config.rules;
    this.seat = actors.indexOf(null);
    this.rewards = bySeat(rules, () => 0);
    this.luck = bySeat(rules, () => 0);
    this.openingLuck = bySeat(rules, () => 0);
    this.luckMeter = removesLuck || reportsLuck ? createLuckMeter(rules) : null;
    this.teachers = actors.map((actor, seat) =>
      teacher && !actor
        ? hostBot(
            teacher,
            { rules, seat, seed: botSeed(keyFromSeed(seed)) },
            ({ message, cause }) =>
              this.handleFault({ seat, round: roundName(this.state.table), message }, cause),
          )
        : null,
    );
    this.log = config.onGameOver && new GameLog();
    const listens = this.log || this.luckMeter || this.teachers.some((bot) => bot?.observesEvents);
    this.loop = new GameLoop({
      rules,
      seed: normalizeSeed(seed),
      position,
      actors,
      listener: listens ? (event) => this.handleEvent(event) : undefined,
      onNote: this.log?.onNote,
      onResult: (table) => this.addRewards(table),
      onFault: (fault, cause) => this.handleFault(fault, cause),
    });
    this.state = this.loop.state;
    this.startScores = this.state.table.players.map(({ score }) => score);
  }

  get isOver(): boolean {
    return this.loop.isOver;
  }

  check(action: Action): void {
    if (this.isPlaying) throw new InputError('the previous step has not finished: await it');
    if (this.legal.includes(action)) return;
    if (this.legal.length === 0) throw new InputError('the game has ended: call reset');
    throw new IllegalActionError(this.seat, whyIllegal(borrowView(this.state, this.seat), action)!);
  }

  /** Plays a legal action, if one is given, and advances to the learner's next choice. */
  play(action: Action | null, allowAsync: boolean): Pending {
    this.legal = [];
    this.teacherAction = null;
    this.rewards.fill(0);
    this.luck.fill(0);
    this.hasRoundEnded = false;
    if (this.isOpening && action !== null) this.endOpening();
    this.isPlaying = true;
    let pending: Pending = undefined;
    try {
      if (action !== null) this.loop.submit(this.seat, action);
      pending = this.playUntilChoice(allowAsync);
    } catch (cause) {
      this.failure ??= { cause };
    }
    return andThen(
      pending?.catch((cause: unknown) => void (this.failure ??= { cause })),
      () => this.endStep(allowAsync),
    );
  }

  /** Abandons the game and disposes of its bots. Never rejects. */
  async close(): Promise<void> {
    this.legal = [];
    this.isPlaying = false;
    await (this.closing ??= Promise.all([
      this.loop.close(),
      ...this.teachers.map((teacher) => teacher?.dispose()),
    ]));
  }

  private playUntilChoice(allowAsync: boolean): Pending {
    const { state, loop } = this;
    for (let blocker = loop.run(); blocker !== null; blocker = loop.run()) {
      const seat = firstWaitingSeat(state);
      if (blocker !== 'learner') {
        if (!allowAsync) throw unexpectedPromise(`the bot in seat ${seat}`);
        return blocker.then(() => this.playUntilChoice(allowAsync));
      }
      const legal = actionsOf(state.table, state.hands[seat]);
      if (legal.length > 1) {
        this.seat = seat;
        this.legal = legal;
        return this.queryTeacher(allowAsync);
      }
      loop.submit(seat, legal[0]);
    }
  }

  private queryTeacher(allowAsync: boolean): Pending {
    const answer = this.teachers[this.seat]?.decide(borrowView(this.state, this.seat));
    if (typeof answer !== 'object') return void (this.teacherAction = answer ?? null);
    if (!allowAsync) throw unexpectedPromise('the teacher');
    return answer.then((action) => void (this.teacherAction = action));
  }

  private endStep(allowAsync: boolean): Pending {
    const { failure } = this;
    this.isPlaying = false;
    if (!failure && this.legal.length > 0) return;
    const closing = this.close();
    if (failure) throw failure.cause;
    if (this.log && this.isOver) this.config.onGameOver!(normalizeSeed(this.seed), this.log);
    // A bot's process that is reused between games is free only once the bot is disposed of.
    if (allowAsync) return closing;
  }

  /** Default actions would corrupt training, so a fault ends the game and its step throws. */
  private handleFault(fault: Fault, cause: unknown): void {
    if (this.isPlaying) {
      this.failure ??= { cause };
      return void this.loop.close();
    }
    const { faults } = this.config;
    if (faults.length === 0) console.warn(`The bot in seat ${fault.seat} failed: ${fault.message}`);
    if (faults.length < MAX_FAULTS) faults.push(fault);
  }

  private handleEvent(event: GameEvent): void {
    this.log?.listener(event);
    if (event.type === 'deal') this.isOpening = true;
    this.luckMeter?.(event).forEach((places, seat, { length }) => {
      const luck = places * rewardPerRank(length);
      (this.isOpening ? this.openingLuck : this.luck)[seat] += luck;
      if (!this.isOpening && this.config.removesLuck) this.rewards[seat] -= luck;
    });
    for (const teacher of this.teachers) void teacher?.sendEvent(event);
  }

  private endOpening(): void {
    if (this.config.removesLuck) addScaled(this.rewards, this.openingLuck, -1);
    this.openingLuck.fill(0);
    this.isOpening = false;
  }

  private addRewards(table: Readonly<Table>): void {
    if (this.isOpening) this.endOpening();
    const outcome = table.result!.next ? null : finalOutcome(table);
    const { scores } = outcome ?? table.result!;
    const scoreChanges = scores.map((score, seat) => score - this.startScores[seat]);
    this.startScores = scores;
    this.hasRoundEnded = true;
    this.config
      .reward({ table, scoreChanges, outcome })
      .forEach((reward, seat) => (this.rewards[seat] += reward));
  }
}

function unexpectedPromise(who: string): InputError {
  return new InputError(
    `${who} must answer at once, without a promise, unless you call resetAsync and stepAsync`,
  );
}
