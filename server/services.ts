import type PQueue from 'p-queue';
import type { Logger } from 'pino';
import type { AccessControl } from './access-control';
import type { HostedGame } from './bgio/master';
import type { BotRegistry } from './bots/registry';
import type { KeyedQueue } from './keyed-queue';
import type { Ladders } from './ladder/ladders';
import type { Metrics } from './metrics';
import type { Limits } from './settings';
import type { Store } from './storage/store';

/** The dependencies shared by all parts of a server. */
export interface Services {
  readonly game: HostedGame;
  readonly store: Store;
  /** Keyed by match ID. Serialises a match's moves and the lobby's changes to it. */
  readonly queues: KeyedQueue;
  /** Limits how many moves of ladder games without people are being played and saved at once. */
  readonly backgroundMoves: PQueue;
  readonly ladders: Ladders;
  readonly botRegistry: BotRegistry;
  readonly access: AccessControl;
  readonly limits: Limits;
  readonly metrics: Metrics;
  readonly log: Logger;
}
