// One game, played on from each choice of the learner's to its next.
import type { BotClass } from '../../bots/built-in';
import { ACTION_COUNT, type Action } from '../../game/engine/actions';
import { IllegalActionError } from '../../game/engine/engine';
import { actionsOf } from '../../game/engine/legal-actions';
import { finalOutcome } from '../../game/engine/outcome';
import {
  bySeat,
  firstWaitingSeat,
  type Seat,
  type State,
  type Table,
} from '../../game/engine/state';
import { borrowView, whyIllegal } from '../../game/engine/view';
import { InputError } from '../../game/errors';
import { seedText, type Seed } from '../../game/random/seed';
import type { Rules } from '../../game/rules/options';
import { resolveRules, type RulesInput } from '../../game/rules/resolve';
import { fieldsSchema, parseWith } from '../../game/validate';
import { GameLoop, type Fault } from '../match/game-loop';
import { observationSize, type Observer } from './observer';
import { rewardFunction, type Reward, type RewardFunction } from './rewards';
import { TensorObserver } from './tensor-observer';

/** What an `Environment` is made with. */
export interface EnvironmentOptions {
  /** Tenhou's four-player rules by default. */
  readonly rules?: RulesInput;
  /** A `TensorObserver` by default. */
  readonly observer?: Observer;
  /** `rank` by default. */
  readonly reward?: Reward;
  /** By seat: a bot that plays it, or null for the learner, who by default plays them all. */
  readonly bots?: readonly (BotClass | null)[];
}

export interface Setup {
  readonly rules: Rules;
  readonly observer: Observer;
  readonly observationSize: number;
  readonly reward: RewardFunction;
  readonly bots: readonly (BotClass | null)[];
  /** Shared by all of an environment's games. */
  readonly faults: Fault[];
}

const FAULTS_KEPT = 1000;

export function setupFrom(options: EnvironmentOptions, otherFields: readonly string[] = []): Setup {
  const fields = ['rules', 'observer', 'reward', 'bots', ...otherFields];
  parseWith(fieldsSchema('an environment', fields), options);
  const rules = resolveRules(options.rules);
  const {
    observer = new TensorObserver(),
    reward = 'rank',
    bots = bySeat(rules, () => null),
  } = options;
  if (!Array.isArray(bots) || bots.length !== rules.seats || !bots.includes(null)) {
    throw new InputError(`bots needs ${rules.seats} entries, with null for each seat that learns`);
  }
  if (bots.some((Bot) => Bot !== null && typeof Bot?.prototype?.decide !== 'function')) {
    throw new InputError('a bot in an environment must be a class that extends RiichiBot');
  }
  return {
    rules,
    observer,
    observationSize: observationSize(observer),
    reward: rewardFunction(reward),
    bots,
    faults: [],
  };
}

export class Episode {
  readonly state: State;
  /** The seat that is to choose, and what it may do: nothing once the game is over. */
  seat: Seat;
  legal: readonly Action[] = [];
  /** By seat, since the last choice. */
  readonly rewards: number[];
  private readonly loop: GameLoop;
  private startScores: readonly number[];
  private isPlaying = false;

  constructor(
    private readonly setup: Setup,
    seed: Seed,
  ) {
    const { rules, bots } = setup;
    this.seat = bots.indexOf(null);
    this.rewards = bySeat(rules, () => 0);
    this.startScores = bySeat(rules, () => rules.startScore);
    this.loop = new GameLoop({
      rules,
      seed: seedText(seed),
      actors: bots.map((Bot) => Bot && { Bot }),
      onResult: (table) => this.addRewards(table),
      onFault: (fault, cause) => this.handleFault(fault, cause),
    });
    this.state = this.loop.state;
    this.play(null);
  }

  get isOver(): boolean {
    return this.loop.isOver;
  }

  check(action: Action): void {
    if (this.legal.includes(action)) return;
    if (this.legal.length === 0) throw new InputError('the game has ended: call reset');
    throw new IllegalActionError(this.seat, whyIllegal(borrowView(this.state, this.seat), action)!);
  }

  /** Plays a legal action, if one is given, and goes on to the learner's next choice. */
  play(action: Action | null): void {
    this.legal = [];
    this.rewards.fill(0);
    this.isPlaying = true;
    try {
      if (action !== null) this.loop.submit(this.seat, action);
      this.playUntilChoice();
    } finally {
      this.isPlaying = false;
      // The game is over, or a bot's fault has stopped it.
      if (this.legal.length === 0) this.close();
    }
  }

  /** Writes the observation and the mask into a row of each array, which must be zeros. */
  observe(observations: Float32Array, masks: Uint8Array, row: number): void {
    const { observer, observationSize } = this.setup;
    observer.observe(borrowView(this.state, this.seat), observations, row * observationSize);
    for (const action of this.legal) masks[row * ACTION_COUNT + action] = 1;
  }

  /** Ends the game where it stands. */
  close(): void {
    this.legal = [];
    void this.loop.close();
  }

  private playUntilChoice(): void {
    const { state, loop } = this;
    for (let obstacle = loop.run(); obstacle !== null; obstacle = loop.run()) {
      const seat = firstWaitingSeat(state);
      if (obstacle !== 'learner') {
        throw new InputError(`the bot in seat ${seat} must answer at once, without a promise`);
      }
      const legal = actionsOf(state.table, state.hands[seat]);
      if (legal.length > 1) {
        this.seat = seat;
        this.legal = legal;
        return;
      }
      loop.submit(seat, legal[0]);
    }
  }

  /** Training on a default action would mislead, so a fault throws wherever a caller can catch it. */
  private handleFault(fault: Fault, cause: unknown): void {
    if (this.isPlaying) throw cause;
    const { faults } = this.setup;
    if (faults.length === 0) console.warn(`The bot in seat ${fault.seat} failed: ${fault.message}`);
    if (faults.length < FAULTS_KEPT) faults.push(fault);
  }

  private addRewards(table: Readonly<Table>): void {
    const outcome = table.result!.next ? null : finalOutcome(table);
    const { scores } = outcome ?? table.result!;
    const scoreChanges = scores.map((score, seat) => score - this.startScores[seat]);
    this.startScores = scores;
    this.setup
      .reward({ table, scoreChanges, outcome })
      .forEach((reward, seat) => (this.rewards[seat] += reward));
  }
}
