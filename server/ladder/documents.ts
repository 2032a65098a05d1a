// What the server stores about ladders, as documents. A new field must be optional, and any other
// change needs a new version and a migration.
import type {
  EntrantKind,
  FaultCounts,
  HistoryPoint,
  LadderGame,
  LadderSettings,
  StandingResults,
} from '../../protocol/ladders';

export const LADDER_VERSION = 1;

export interface Entrant extends FaultCounts {
  readonly id: string;
  readonly name: string;
  readonly kind: EntrantKind;
  /** The hash of the player key of the person, or of the bot's author. */
  readonly owner: string;
  readonly tokenHash?: string;
  /** A removed entrant is kept if it has played, so that nobody else can take over its games. */
  readonly isRemoved?: true;
}

/** The document `ladder.ID`. */
export interface StoredLadder extends LadderSettings {
  readonly version: typeof LADDER_VERSION;
  readonly id: string;
  readonly owner: string;
  readonly createdAt: number;
  readonly closedAt?: number;
  readonly entrants: readonly Entrant[];
  /** Its games are being deleted, which continues after a restart. */
  readonly isDeleted?: true;
}

/** The document `result.LADDER.MATCH`. */
export interface GameResult extends LadderGame {
  /** Its position among the ladder's results, from 0. */
  readonly index: number;
  /** Each new or changed result of a ladder gets a higher one. */
  readonly revision: number;
  /** By seat, in the unit of the totals. */
  readonly luck?: readonly number[];
}

/** Increase it when the ratings change their meaning. The summaries are then computed again. */
export const SUMMARY_VERSION = 1;

/** The document `summary.LADDER`, which is derived from the results up to a revision. */
export interface Summary {
  readonly version: typeof SUMMARY_VERSION;
  readonly revision: number;
  readonly standings: readonly StandingResults[];
  /** Entry [a][b] is how often `standings[a]` finished above `standings[b]`. */
  readonly finishedAbove: readonly (readonly number[])[];
  readonly history: readonly HistoryPoint[];
}

export const EMPTY_SUMMARY: Summary = {
  version: SUMMARY_VERSION,
  revision: 0,
  standings: [],
  finishedAbove: [],
  history: [],
};
