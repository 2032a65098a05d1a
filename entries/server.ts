// The entry point `bgio-riichi/server`.
export type { MatchClock, MatchSetup } from '../protocol/lobby';
export type { ClockView } from '../server/match/clocks';
export type { HostedView } from '../server/bgio/snapshots';
export { createServer, type RiichiServer } from '../server/server';
export type { Limits, ServerOptions } from '../server/settings';
