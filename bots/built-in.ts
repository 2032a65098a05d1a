import type { Bot } from 'boardgame.io/ai';
import { EfficiencyBot } from './simple/efficiency';
import { Nop } from './simple/nop';
import { RandomDiscard } from './simple/random-discard';
import { RandomLegal } from './simple/random-legal';
import { TiitoitsuBot } from './simple/tiitoitsu';

/** Any boardgame.io bot class. Hosts construct it with `{ game, enumerate, seed }`. */
// eslint-disable-next-line @typescript-eslint/no-explicit-any -- each class has its own options
export type BotClass = new (options: any) => Bot;

export function isBotClass(value: unknown): value is BotClass {
  return typeof value === 'function' && typeof value.prototype?.play === 'function';
}

export const BUILT_IN_BOTS: Readonly<Record<string, BotClass>> = {
  Nop,
  RandomDiscard,
  TiitoitsuBot,
  RandomLegal,
  EfficiencyBot,
  // These three are loaded when first named, since they would slow the start of every command.
  /* eslint-disable no-restricted-globals -- bundlers follow `require` in the compiled package */
  get MctsBot() {
    return (require('./mcts/mcts-bot') as typeof import('./mcts/mcts-bot')).MctsBot;
  },
  get ExpertBot() {
    return (require('./expert-bot') as typeof import('./expert-bot')).ExpertBot;
  },
  get NeuralBot() {
    return (require('./neural-bot') as typeof import('./neural-bot')).NeuralBot;
  },
  /* eslint-enable no-restricted-globals */
};

export function isBuiltIn(Bot: BotClass): boolean {
  return Object.hasOwn(BUILT_IN_BOTS, Bot.name) && BUILT_IN_BOTS[Bot.name] === Bot;
}
