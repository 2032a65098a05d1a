// The entry point `bgio-riichi/training`. It runs in a browser too.
export type { BatchBuffers } from './batch-buffers';
export { BatchEnvironment, type BatchOptions } from './batch-environment';
export { CompactObserver } from './compact-observer';
export { Environment, type TimeStep } from './environment';
export { OpponentsObserver, PlayoutObserver, RiverObserver } from './neural-observers';
export type { Observer, StateObserver } from './observer';
export type { Reward, RewardFunction, RoundEnd } from './rewards';
export { suitPermutations, type SuitPermutation } from './suits';
export { TensorObserver } from './tensor-observer';
export type { EnvironmentBot, EnvironmentOptions } from './setup';
export { WholeStateObserver } from './whole-state-observer';
