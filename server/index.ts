// The entry point `bgio-riichi/server`.
export type { MatchClock, MatchSetup } from '../game/lobby-messages';
export type { ClockView } from './match/clocks';
export type { HostedView } from './bgio/snapshots';
export { createServer, type RiichiServer, type ServerOptions } from './server';
export type { Limits } from './settings';
