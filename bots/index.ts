// The entry point `bgio-riichi/bots`. It runs in a browser too.
export type { Fault, MatchResult, RoundCounts } from './arena/match';
export type { BotClass } from './built-in';
export { EfficiencyBot } from './efficiency';
export type { Advice, Reason, ReasonKind } from './expert/advice';
export type { Checkpoint, TableWeights } from './expert/checkpoint';
export { ExpertBot, type ExpertOptions } from './expert/expert-bot';
export { MctsBot, type MctsAmount, type MctsOptions } from './mcts/mcts-bot';
export { Nop } from './nop';
export { playGame, type PlayGameOptions } from './play-game';
export { RandomDiscard } from './random-discard';
export { RandomLegal } from './random-legal';
export { reviewGame, type ReviewedDecision, type Reviewer } from './review';
export { RiichiBot, type BotOptions, type Choice } from './riichi-bot';
export { TiitoitsuBot } from './tiitoitsu';
