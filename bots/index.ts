// The entry point `bgio-riichi/bots`. It runs in a browser too.
export type { Fault } from '../arena/match/game-loop';
export type { MatchResult } from '../arena/match/match';
export type { RoundCounts } from '../arena/statistics/round-counts';
export type { BotClass } from './built-in';
export { EfficiencyBot } from './simple/efficiency';
export type { Advice, Reason, ReasonKind } from './expert/advice';
export type { Checkpoint, TableWeights } from './evaluation/checkpoint';
export type { ExpertParameters, ParameterRange } from './evaluation/parameters';
export { dealInChance, estimateOpponents, type OpponentEstimate } from './expert/opponents';
export { ExpertBot, type ExpertOptions } from './expert/expert-bot';
export { luckOf, luckWith, type GameLuck } from './luck/luck';
export type { LuckModel } from './luck/model';
export { MctsBot, type MctsAmount, type MctsOptions } from './mcts/mcts-bot';
export { NeuralBot, type NeuralOptions } from './neural/neural-bot';
export type { NeuralWeights } from './neural/weights';
export { Nop } from './simple/nop';
export { playGame, type PlayGameOptions } from '../arena/match/play-game';
export { RandomDiscard } from './simple/random-discard';
export { RandomLegal } from './simple/random-legal';
export { reviewGame, type ReviewedDecision, type Reviewer } from './review/review';
export {
  RiichiBot,
  type Answer,
  type BotOptions,
  type Choice,
  type ExplainedChoice,
  type ReasonsListener,
} from './riichi-bot';
export { TiitoitsuBot } from './simple/tiitoitsu';
export {
  playerStatistics,
  type PlayerStatistics,
  type PlayerStatisticsOptions,
} from '../arena/statistics/players';
export type {
  ActorStatistics,
  RankStatistics,
  RoundOutcomes,
} from '../arena/statistics/statistics';
