// An environment's options, checked once for all of its games.
import {
  observationSize,
  stateObservationSize,
  type Observer,
  type StateObserver,
} from '../analysis/observers/observer';
import { TensorObserver } from '../analysis/observers/tensor-observer';
import type { BotClass } from '../bots/built-in';
import type { Actor } from '../bots/host/actor';
import type { Fault } from '../bots/host/hosted-bot';
import { bySeat, type State } from '../game/engine/state';
import { checkState } from '../game/engine/view';
import { InputError } from '../game/errors';
import { checkFields } from '../game/messages';
import type { Rules } from '../game/rules/options';
import { resolveRules, type RulesInput } from '../game/rules/resolve';
import { rewardFunction, type Reward, type RewardFunction } from './rewards';

/** A class that extends `RiichiBot`, alone or with the options for its constructor. */
export type EnvironmentBot =
  BotClass | { readonly Bot: BotClass; readonly options?: Readonly<Record<string, unknown>> };

/** What an `Environment` is made with. */
export interface EnvironmentOptions {
  /** Tenhou's four-player rules by default. */
  readonly rules?: RulesInput;
  /** A `TensorObserver` by default. */
  readonly observer?: Observer;
  /** Adds an observation of the whole state to each step, for a critic. */
  readonly stateObserver?: StateObserver;
  /** `rank` by default. */
  readonly reward?: Reward;
  /** Adds to each step the luck of the tiles that came after the action. */
  readonly luck?: boolean;
  /** By seat: a bot that plays it, or null for the learner, who by default plays them all. */
  readonly bots?: readonly (EnvironmentBot | null)[];
  /** A bot that says at each step what it would do in the learner's place. */
  readonly teacher?: EnvironmentBot;
}

export interface Setup {
  readonly rules: Rules;
  /** Otherwise a position brings its own. */
  readonly hasChosenRules: boolean;
  readonly observer: Observer;
  readonly observationSize: number;
  readonly stateObserver: StateObserver | null;
  readonly stateSize: number;
  readonly reward: RewardFunction;
  readonly removesLuck: boolean;
  readonly reportsLuck: boolean;
  readonly actors: readonly (Actor | null)[];
  readonly teacher: Actor | null;
  /** Shared by all of an environment's games. */
  readonly faults: Fault[];
}

const FIELDS = ['rules', 'observer', 'stateObserver', 'reward', 'luck', 'bots', 'teacher'];

export function setupFrom(options: EnvironmentOptions, otherFields: readonly string[] = []): Setup {
  checkFields('an environment', options, [...FIELDS, ...otherFields]);
  const rules = resolveRules(options.rules);
  const {
    observer = new TensorObserver(),
    stateObserver = null,
    reward = 'rank',
    bots = bySeat(rules, () => null),
    teacher = null,
  } = options;
  if (!Array.isArray(bots) || bots.length !== rules.seats || !bots.includes(null)) {
    throw new InputError(`bots needs ${rules.seats} entries, with null for each seat that learns`);
  }
  return {
    rules,
    hasChosenRules: options.rules !== undefined,
    actors: bots.map(actorOf),
    teacher: actorOf(teacher),
    observer,
    observationSize: observationSize(observer),
    stateObserver,
    stateSize: stateObserver ? stateObservationSize(stateObserver) : 0,
    reward: rewardFunction(reward),
    removesLuck: reward === 'adjustedRank',
    reportsLuck: Boolean(options.luck),
    faults: [],
  };
}

function actorOf(bot: EnvironmentBot | null): Actor | null {
  if (bot === null) return null;
  const actor = typeof bot === 'function' ? { Bot: bot } : bot;
  if (typeof actor?.Bot?.prototype?.play === 'function') return actor;
  throw new InputError('a bot in an environment must be a class that extends RiichiBot');
}

export function checkPosition({ rules, hasChosenRules }: Setup, position: Readonly<State>): void {
  checkState(position);
  const { rules: own, step } = position.table;
  if (step === 'over') throw new InputError("the position's game has ended");
  const names = hasChosenRules ? (Object.keys(rules) as (keyof Rules)[]) : (['seats'] as const);
  const differing = names.find((name) => String(own[name]) !== String(rules[name]));
  if (!differing) return;
  throw new InputError(
    `the rule ${differing} is ${own[differing]} in the position, but ${rules[differing]} in the environment`,
  );
}
