// The entry point `bgio-riichi/server`.
export type { ClockView, HostedView } from './match/frames';
export { createServer, type RiichiServer, type ServerOptions } from './server';
export type { Limits } from './settings';
export type { MatchSetup } from './storage/stored';
