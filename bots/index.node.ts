// The entry point `bgio-riichi/bots` under Node, which adds the bots that need its APIs.
export * from './';
export type { MjaiStyle } from '../game/records/mjai/styles';
export type { PipeDialect } from './mjai/dialects';
export { MjaiEndpoint, type MjaiEndpointOptions } from './mjai/node/endpoint';
export { MjaiProcess, type MjaiProcessOptions } from './mjai/node/process';
