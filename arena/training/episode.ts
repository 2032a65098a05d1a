// One game, played on from each choice of the learner's to its next.
import type { BotClass } from '../../bots/built-in';
import { actionOfChoice } from '../../bots/riichi-bot';
import { ACTION_COUNT, READY, type Action } from '../../game/engine/actions';
import { deepCopy } from '../../game/engine/detach';
import { IllegalActionError, apply } from '../../game/engine/engine';
import { eventFor, type GameEvent, type Listener } from '../../game/engine/events';
import { actionsOf } from '../../game/engine/legal-actions';
import { finalOutcome } from '../../game/engine/outcome';
import {
  bySeat,
  firstWaitingSeat,
  initialState,
  type Seat,
  type State,
} from '../../game/engine/state';
import { applyLegal, passIdleSeats } from '../../game/engine/transitions';
import { borrowView, viewOf, whyIllegal } from '../../game/engine/view';
import { InputError } from '../../game/errors';
import { checkFields } from '../../game/fields';
import { botSeed, keyFromSeed, type Seed } from '../../game/random/seed';
import type { Rules } from '../../game/rules/options';
import { resolveRules, type RulesInput } from '../../game/rules/resolve';
import { onlyReadsViews, seatBot, type SeatedBot } from '../seat/seated-bot';
import { observationSize, type Observer } from './observer';
import { rewardFunction, type Reward, type RewardFunction } from './rewards';
import { TensorObserver } from './tensor-observer';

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
}

export function setupFrom(options: EnvironmentOptions, otherFields: readonly string[] = []): Setup {
  checkFields('an environment', options, ['rules', 'observer', 'reward', 'bots', ...otherFields]);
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
  };
}

export class Episode {
  readonly state: State;
  /** The seat that is to choose, and what it may do: nothing once the game is over. */
  seat: Seat;
  legal: readonly Action[] = [];
  /** By seat, since the last choice. */
  readonly rewards: number[];
  private readonly bots: (SeatedBot | null)[];
  private readonly listener: Listener | undefined;
  private startScores: readonly number[];

  constructor(
    private readonly setup: Setup,
    seed: Seed,
  ) {
    const { rules, bots } = setup;
    const key = keyFromSeed(seed);
    this.state = initialState(rules, key);
    this.seat = bots.indexOf(null);
    this.rewards = bySeat(rules, () => 0);
    this.startScores = bySeat(rules, () => rules.startScore);
    this.bots = bots.map((Bot, seat) => Bot && seatBot({ Bot }, rules, botSeed(key), seat));
    if (this.bots.some((bot) => bot?.observe)) this.listener = (event) => this.announce(event);
    this.playOn();
  }

  get isOver(): boolean {
    return this.state.table.step === 'over';
  }

  check(action: Action): void {
    if (this.legal.includes(action)) return;
    if (this.legal.length === 0) throw new InputError('the game has ended: call reset');
    throw new IllegalActionError(this.seat, whyIllegal(borrowView(this.state, this.seat), action)!);
  }

  /** The action must be legal. */
  play(action: Action): void {
    this.legal = [];
    for (let seat = 0; seat < this.rewards.length; seat++) this.rewards[seat] = 0;
    applyLegal(this.state, this.seat, action, this.listener);
    this.playOn();
  }

  /** Writes the observation and the mask into a row of each array, which must be zeros. */
  observe(observations: Float32Array, masks: Uint8Array, row: number): void {
    const { observer, observationSize } = this.setup;
    observer.observe(borrowView(this.state, this.seat), observations, row * observationSize);
    for (const action of this.legal) masks[row * ACTION_COUNT + action] = 1;
  }

  /** Ends the game where it stands, and disposes of its bots once. */
  close(): void {
    this.legal = [];
    for (const bot of this.bots.splice(0)) void bot?.dispose?.();
  }

  private playOn(): void {
    try {
      this.playUntilChoice();
    } finally {
      // The game is over, or a bot's fault has stopped it.
      if (this.legal.length === 0) this.close();
    }
  }

  private playUntilChoice(): void {
    const { state, listener } = this;
    for (passIdleSeats(state, listener); !this.isOver; passIdleSeats(state, listener)) {
      const { table, hands } = state;
      if (table.step === 'deal' || table.step === 'settlement') {
        if (table.step === 'settlement') this.addRewards();
        for (const { seat } of hands) applyLegal(state, seat, READY, listener);
        continue;
      }
      const seat = firstWaitingSeat(state);
      if (this.bots[seat]) {
        apply(state, seat, this.askBot(seat), listener);
        continue;
      }
      const legal = actionsOf(table, hands[seat]);
      if (legal.length > 1) {
        this.seat = seat;
        this.legal = legal;
        return;
      }
      applyLegal(state, seat, legal[0], listener);
    }
  }

  private askBot(seat: Seat): Action {
    const look = onlyReadsViews({ Bot: this.setup.bots[seat]! }) ? borrowView : viewOf;
    const choice = this.bots[seat]!.decide(look(this.state, seat));
    if (typeof choice !== 'object' || choice === null) return actionOfChoice(choice);
    // Nobody waits for it, so its rejection would end the whole process.
    Promise.resolve(choice).catch(() => undefined);
    throw new InputError(`the bot in seat ${seat} must answer at once, without a promise`);
  }

  private announce(event: GameEvent): void {
    this.bots.forEach((bot, seat) => bot?.observe?.(deepCopy(eventFor(event, seat))));
  }

  private addRewards(): void {
    const { table } = this.state;
    const outcome = table.result!.next ? null : finalOutcome(table);
    const { scores } = outcome ?? table.result!;
    const scoreChanges = scores.map((score, seat) => score - this.startScores[seat]);
    this.startScores = scores;
    this.setup
      .reward({ table, scoreChanges, outcome })
      .forEach((reward, seat) => (this.rewards[seat] += reward));
  }
}
