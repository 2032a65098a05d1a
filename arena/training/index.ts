// The entry point `bgio-riichi/training`. It runs in a browser too.
export { BatchEnvironment, type BatchBuffers, type BatchOptions } from './batch-environment';
export { CompactObserver } from './compact-observer';
export { Environment, type TimeStep } from './environment';
export type { EnvironmentOptions } from './episode';
export type { Observer } from './observer';
export type { Reward, RewardFunction, RoundEnd } from './rewards';
export { TensorObserver } from './tensor-observer';
