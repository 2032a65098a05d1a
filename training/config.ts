// Validates an environment's options once, for all of its games.
import {
  observationSize,
  stateObservationSize,
  type Observer,
  type StateObserver,
} from '../analysis/observers/observer';
import { TensorObserver } from '../analysis/observers/tensor-observer';
import type { GameLog } from '../arena/match/game-loop';
import type { Actor } from '../bots/host/actor';
import type { Fault } from '../bots/host/hosted-bot';
import type { BotClass } from '../bots/riichi-bot';
import { bySeat, type State } from '../game/engine/state';
import { checkState } from '../game/engine/view';
import { InputError } from '../game/errors';
import { checkFields } from '../game/messages';
import type { Rules } from '../game/rules/options';
import { resolveRules, type RulesInput } from '../game/rules/resolve';
import { resolveReward, type Reward, type RewardFunction } from './rewards';

/** A class that extends `RiichiBot`, alone or with the options for its constructor. */
export type EnvironmentBot =
  BotClass | { readonly Bot: BotClass; readonly options?: Readonly<Record<string, unknown>> };

/** The options of an `Environment`. */
export interface EnvironmentOptions {
  /** Tenhou's four-player rules by default. */
  readonly rules?: RulesInput;
  /** A `TensorObserver` by default. */
  readonly observer?: Observer;
  /** Adds an observation of the whole state to each step, for a critic. */
  readonly stateObserver?: StateObserver;
  /** `rank` by default. */
  readonly reward?: Reward;
  /** Reports in each step the luck of the tiles that came after the action. */
  readonly luck?: boolean;
  /** By seat: a bot, or null for the learner. By default the learner plays every seat. */
  readonly bots?: readonly (EnvironmentBot | null)[];
  /** A bot that reports, at each step, the action it would take in the learner's place. */
  readonly teacher?: EnvironmentBot;
}

export interface EnvironmentConfig {
  readonly rules: Rules;
  /** Whether the options named the rules. If not, a starting position brings its own. */
  readonly hasExplicitRules: boolean;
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
  /** Receives the log of each game that is played to its end. */
  readonly onGameOver?: (seed: string, log: GameLog) => void;
}

const FIELDS = ['rules', 'observer', 'stateObserver', 'reward', 'luck', 'bots', 'teacher'];

export function resolveConfig(
  options: EnvironmentOptions,
  otherFields: readonly string[] = [],
): EnvironmentConfig {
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
    hasExplicitRules: options.rules !== undefined,
    actors: bots.map(toActor),
    teacher: toActor(teacher),
    observer,
    observationSize: observationSize(observer),
    stateObserver,
    stateSize: stateObserver ? stateObservationSize(stateObserver) : 0,
    reward: resolveReward(reward),
    removesLuck: reward === 'adjustedRank',
    reportsLuck: Boolean(options.luck),
    faults: [],
  };
}

function toActor(bot: EnvironmentBot | null): Actor | null {
  if (bot === null) return null;
  const actor: Actor = typeof bot === 'function' ? { Bot: bot } : bot;
  if (typeof actor?.Bot?.prototype?.play !== 'function') {
    throw new InputError('a bot in an environment must be a class that extends RiichiBot');
  }
  // `riichi env` passes loaded actors, which have internal fields.
  if (!actor.findSourceLine) checkFields('a bot', actor, ['Bot', 'options']);
  return actor;
}

export function checkPosition(
  { rules, hasExplicitRules }: EnvironmentConfig,
  position: Readonly<State>,
): void {
  checkState(position);
  const { rules: own, step } = position.table;
  if (step === 'over') throw new InputError("the position's game has ended");
  const names = hasExplicitRules ? (Object.keys(rules) as (keyof Rules)[]) : (['seats'] as const);
  const differing = names.find((name) => String(own[name]) !== String(rules[name]));
  if (!differing) return;
  throw new InputError(
    `the rule ${differing} is ${own[differing]} in the position, but ${rules[differing]} in the environment`,
  );
}
