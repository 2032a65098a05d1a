// The entry point `bgio-riichi/server`.
export type { MatchClock, MatchSetup } from '../protocol/lobby';
export type { ClockView } from '../server/match/clocks';
export type { HostedView } from '../server/bgio/snapshots';
export { createServer, type RiichiServer, type ServerOptions } from '../server/server';
export type { Limits } from '../server/settings';
