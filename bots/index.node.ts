// The entry point `bgio-riichi/bots` under Node, which adds the bots that need its APIs.
export * from './';
export type { MjaiStyle } from '../game/records/mjai/styles';
export type { PipeDialect } from './mjai/dialects';
export { MjaiEndpoint, type MjaiEndpointOptions } from './mjai/node/endpoint';
export { MjaiProcess, type MjaiProcessOptions } from './mjai/node/process';
export type { RunFacts } from '../arena/report/figures';
export type { LeagueResults, Rating } from '../arena/report/league';
export type { SimulationResults } from '../arena/report/summary';
export type { Candidate, TuningCheck, TuningResults } from '../arena/report/tuning';
export {
  playLeague,
  simulate,
  tune,
  type LeagueOptions,
  type RunOptions,
  type SimulateOptions,
  type TuneOptions,
} from '../arena/run/node/experiments';
export type { ParameterRange, ArgumentValues } from '../arena/run/parameters';
export type { Argument } from '../arena/seat/actor-spec';
export type { TestDecision } from '../arena/statistics/sequential';
export type { Comparison, RankDifference } from '../arena/statistics/statistics';
export type { FaultReport, GameReference, NamedFault } from '../arena/statistics/tally';
export { OnnxBot, type OnnxOptions } from '../arena/training/node/models/onnx-bot';
export {
  TensorProcess,
  type TensorProcessOptions,
} from '../arena/training/node/models/tensor-process';
