import type { Logger } from 'pino';
import type { BotRoster } from './bots/roster';
import type { Metrics } from './metrics';
import type { Queues } from './queues';
import type { Limits } from './settings';
import type { Store } from './storage/store';

/** What all parts of a server share. */
export interface Services {
  readonly store: Store;
  /** By match ID. A match's moves and the lobby's changes to it take turns here. */
  readonly queues: Queues;
  readonly roster: BotRoster;
  readonly limits: Limits;
  readonly metrics: Metrics;
  readonly log: Logger;
}
