// One game, played on from each choice of the learner's to its next.
import { addScaled } from '../analysis/luck/endings';
import { createLuckMeter } from '../analysis/luck/luck';
import { GameLoop } from '../arena/match/game-loop';
import { hostBot, type Fault, type HostedBot } from '../bots/host/hosted-bot';
import { ACTION_COUNT, type Action } from '../game/engine/actions';
import { clone } from '../game/engine/clone';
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
import { botSeed, keyFromSeed, seedText, type Seed } from '../game/random/seed';
import { worthOfPlace } from './rewards';
import type { Setup } from './setup';

/** A promise only where a bot has answered with one, so that other games pay for none. */
export type Pending = Promise<void> | void;

export function after(pending: Pending, next: () => Pending): Pending {
  return pending ? pending.then(next) : next();
}

/** A copy of a position, whose later rounds the seed deals. */
export function reseeded(position: Readonly<State>, seed: Seed): State {
  return Object.assign(clone(position), { key: keyFromSeed(seed) });
}

const FAULTS_KEPT = 1000;

export class Episode {
  readonly state: State;
  /** The seat that is to choose, and what it may do: nothing once the game is over. */
  seat: Seat;
  legal: readonly Action[] = [];
  /** What the teacher would do now. */
  teacherAction: Action | null = null;
  /** By seat, since the last choice. */
  readonly rewards: number[];
  /** By seat, what the tiles have brought since the last choice, in that choice's round. */
  readonly luck: number[];
  hasRoundEnded = false;
  private readonly loop: GameLoop;
  /** By seat. Each hears only what its seat does. */
  private readonly teachers: readonly (HostedBot | null)[];
  private readonly luckIn: ReturnType<typeof createLuckMeter> | null;
  /** The luck of a round before its first choice, which must not count in the round before. */
  private readonly openingLuck: number[];
  private isOpening = true;
  private startScores: readonly number[];
  private isPlaying = false;
  private closing: Promise<unknown> | null = null;
  private failure: { readonly cause: unknown } | null = null;

  /** It changes `position`. The first call of `play` takes no action. */
  constructor(
    private readonly setup: Setup,
    seed: Seed,
    position?: State,
  ) {
    const { actors, teacher, removesLuck, reportsLuck } = setup;
    const rules = position?.table.rules ?? setup.rules;
    this.seat = actors.indexOf(null);
    this.rewards = bySeat(rules, () => 0);
    this.luck = bySeat(rules, () => 0);
    this.openingLuck = bySeat(rules, () => 0);
    this.luckIn = removesLuck || reportsLuck ? createLuckMeter(rules) : null;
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
    const listens = this.luckIn || this.teachers.some((bot) => bot?.listens);
    this.loop = new GameLoop({
      rules,
      seed: seedText(seed),
      position,
      actors,
      listener: listens ? (event) => this.hear(event) : undefined,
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
    if (this.isPlaying) throw new InputError('the step before has not ended: await it');
    if (this.legal.includes(action)) return;
    if (this.legal.length === 0) throw new InputError('the game has ended: call reset');
    throw new IllegalActionError(this.seat, whyIllegal(borrowView(this.state, this.seat), action)!);
  }

  /** Plays a legal action, if one is given, and goes on to the learner's next choice. */
  play(action: Action | null, mayWait: boolean): Pending {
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
      pending = this.playUntilChoice(mayWait);
    } catch (cause) {
      this.failure ??= { cause };
    }
    return after(
      pending?.catch((cause: unknown) => void (this.failure ??= { cause })),
      () => this.endStep(mayWait),
    );
  }

  /** Writes the observation and the mask into a row of each array, which must be zeros. */
  observe(observations: Float32Array, masks: Uint8Array, row: number): void {
    const { observer, observationSize } = this.setup;
    observer.observe(borrowView(this.state, this.seat), observations, row * observationSize);
    for (const action of this.legal) masks[row * ACTION_COUNT + action] = 1;
  }

  /** Ends the game where it stands. It never rejects. */
  async close(): Promise<void> {
    this.legal = [];
    this.isPlaying = false;
    await (this.closing ??= Promise.all([
      this.loop.close(),
      ...this.teachers.map((teacher) => teacher?.dispose()),
    ]));
  }

  private playUntilChoice(mayWait: boolean): Pending {
    const { state, loop } = this;
    for (let obstacle = loop.run(); obstacle !== null; obstacle = loop.run()) {
      const seat = firstWaitingSeat(state);
      if (obstacle !== 'learner') {
        if (!mayWait) throw tooSlow(`the bot in seat ${seat}`);
        return obstacle.then(() => this.playUntilChoice(mayWait));
      }
      const legal = actionsOf(state.table, state.hands[seat]);
      if (legal.length > 1) {
        this.seat = seat;
        this.legal = legal;
        return this.askTeacher(mayWait);
      }
      loop.submit(seat, legal[0]);
    }
  }

  private askTeacher(mayWait: boolean): Pending {
    const answer = this.teachers[this.seat]?.decide(borrowView(this.state, this.seat));
    if (typeof answer !== 'object') return void (this.teacherAction = answer ?? null);
    if (!mayWait) throw tooSlow('the teacher');
    return answer.then((action) => void (this.teacherAction = action));
  }

  private endStep(mayWait: boolean): Pending {
    const { failure } = this;
    this.isPlaying = false;
    if (!failure && this.legal.length > 0) return;
    const closing = this.close();
    if (failure) throw failure.cause;
    // A program that is kept from game to game is free for the next only after this.
    if (mayWait) return closing;
  }

  /** Training on a default action would mislead, so a fault ends the game and its step throws. */
  private handleFault(fault: Fault, cause: unknown): void {
    if (this.isPlaying) {
      this.failure ??= { cause };
      return void this.loop.close();
    }
    const { faults } = this.setup;
    if (faults.length === 0) console.warn(`The bot in seat ${fault.seat} failed: ${fault.message}`);
    if (faults.length < FAULTS_KEPT) faults.push(fault);
  }

  private hear(event: GameEvent): void {
    if (event.type === 'deal') this.isOpening = true;
    this.luckIn?.(event).forEach((places, seat, { length }) => {
      const luck = places * worthOfPlace(length);
      (this.isOpening ? this.openingLuck : this.luck)[seat] += luck;
      if (!this.isOpening && this.setup.removesLuck) this.rewards[seat] -= luck;
    });
    for (const teacher of this.teachers) void teacher?.tell(event);
  }

  private endOpening(): void {
    if (this.setup.removesLuck) addScaled(this.rewards, this.openingLuck, -1);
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
    this.setup
      .reward({ table, scoreChanges, outcome })
      .forEach((reward, seat) => (this.rewards[seat] += reward));
  }
}

function tooSlow(who: string): InputError {
  return new InputError(
    `${who} must answer at once, without a promise, unless you call resetAsync and stepAsync`,
  );
}
