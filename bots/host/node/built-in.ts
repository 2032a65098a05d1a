// The bots that commands and servers know by name. Library code imports the classes directly.
import type { BotClass } from '../../riichi-bot';
import { Nop, RandomDiscard, RandomLegal } from '../../simple/baselines';
import { EfficiencyBot } from '../../simple/efficiency';
import { TiitoitsuBot } from '../../simple/tiitoitsu';

export const BUILT_IN_BOTS: Readonly<Record<string, BotClass>> = {
  Nop,
  RandomDiscard,
  TiitoitsuBot,
  RandomLegal,
  EfficiencyBot,
  // These three load on first use, because their weights would slow the start of every command.
  get MctsBot() {
    return (require('../../mcts/mcts-bot') as typeof import('../../mcts/mcts-bot')).MctsBot;
  },
  get ExpertBot() {
    return (require('../../expert-bot') as typeof import('../../expert-bot')).ExpertBot;
  },
  get NeuralBot() {
    return (require('../../neural-bot') as typeof import('../../neural-bot')).NeuralBot;
  },
};
