// The request and response types of the `/ladders` routes.
import type { RulesInput } from '../game/rules/resolve';
import type { MatchClock, PublicMatch } from './lobby';

export const LADDER_DEFAULTS = {
  houseBots: ['PolicyBot', 'CasualBot', 'NoviceBot'],
  fillSeconds: 5,
  clock: { turnSeconds: 3, bankSeconds: 15 },
} as const;

/** The refusals that only a ladder's pages and bots can meet, in the form of `SERVER_REFUSALS`. */
export const LADDER_REFUSALS = {
  tooManyLadders: [429, 'the server, this address or this player has too many ladders'],
  tooManyEntrants: [409, 'the ladder has as many entrants as the server allows'],
  tooManyBots: [409, 'this player has entered as many bots as the server allows'],
  entrantNameTaken: [409, 'an entrant or a house bot has that name, or one that looks like it'],
  alreadyEntered: [409, 'this player has already entered the ladder'],
  notOwner: [403, 'this player key may not do that on this ladder'],
  badToken: [401, "the token is not that of one of this ladder's bots"],
  tokenInUse: [409, 'another connection is using this token'],
  ladderFull: [410, 'the ladder has as many games as the server stores'],
  seatsReserved: [409, "the seats and names of a ladder's room are fixed"],
  badPlayers: [400, 'name a player for each seat, with at least one person and no entrant twice'],
} as const;

export const MAX_HOUSE_BOTS = 12;
export const GAMES_PER_PAGE = 10;

export interface LadderSettings {
  readonly name: string;
  readonly rules?: RulesInput;
  /** The server's bots that fill a table. With none, bots wait for each other. */
  readonly houseBots: readonly string[];
  /** How long a bot waits for others before house bots fill its table. */
  readonly fillSeconds: number;
  /** The clock of the games that bots queue for. */
  readonly clock: MatchClock;
  readonly unlisted: boolean;
}

/** A ladder, as it is listed. */
export interface PublicLadder extends LadderSettings {
  readonly id: string;
  readonly createdAt: number;
  readonly closedAt?: number;
  /** The games that count. */
  readonly games: number;
  readonly entrantCount: number;
  readonly lastGameAt?: number;
  /** The ladder, its owner or the server has reached a limit of games, so no more are played. */
  readonly isFull: boolean;
}

export const FAULT_KINDS = ['timeouts', 'illegalReplies', 'disconnections'] as const;
export type FaultKind = (typeof FAULT_KINDS)[number];
export type FaultCounts = Readonly<Record<FaultKind, number>>;

export type EntrantKind = 'bot' | 'person';

export interface PublicEntrant extends FaultCounts {
  readonly name: string;
  readonly kind: EntrantKind;
  readonly isRemoved?: true;
  /** For a bot that is connected. */
  readonly status?: 'waiting' | 'playing';
}

type Interval = readonly [low: number, high: number] | null;

/** A name's results, with the same meanings as in `riichi stats`. */
export interface StandingResults {
  readonly name: string;
  readonly games: number;
  readonly rating: number;
  readonly ratingCi95: Interval;
  readonly totalPoints: number;
  readonly averageRank: number;
  readonly averageRankCi95: Interval;
  readonly adjustedRank?: number;
  readonly adjustedRankCi95?: Interval;
  readonly placements: readonly number[];
  /** The decisions that the server had to make. */
  readonly faults: number;
}

export interface Standing extends StandingResults, Omit<PublicEntrant, 'kind'> {
  readonly kind: EntrantKind | 'house';
}

/** The standings after a number of games. */
export interface HistoryPoint {
  readonly games: number;
  readonly at: number;
  /** For each name that had played, rounded to a tenth. */
  readonly values: readonly (readonly [name: string, rating: number, totalPoints: number])[];
}

/** The response of `GET /ladders/:id`. */
export interface LadderResponse extends PublicLadder {
  /** Everybody who has played, best first. */
  readonly standings: readonly Standing[];
  /** False while the latest games are being added to the standings of a large ladder. */
  readonly isCurrent: boolean;
  readonly history: readonly HistoryPoint[];
  readonly entrants: readonly PublicEntrant[];
  /** The latest unfinished matches. */
  readonly tables: readonly PublicMatch[];
}

/** A finished game. The lists are by seat. */
export interface LadderGame {
  readonly matchID: string;
  readonly finishedAt: number;
  readonly names: readonly string[];
  readonly scores: readonly number[];
  readonly ranks: readonly number[];
  readonly results: readonly number[];
  /** The decisions that the server had to make. */
  readonly faults: readonly number[];
  readonly isVoid?: true;
}

export interface HeadToHead {
  readonly name: string;
  /** How often the entrant finished above and below this opponent. A tie counts half for each. */
  readonly above: number;
  readonly below: number;
}

/** The response of `GET /ladders/:id/games`. */
export interface LadderGamesResponse {
  /** One page, newest first. */
  readonly games: readonly LadderGame[];
  readonly total: number;
  /** Present if the games are one entrant's. */
  readonly headToHead?: readonly HeadToHead[];
}

/** The response of `POST /ladders/:id/visit`. */
export interface LadderVisit {
  /** Whether the key is that of the ladder's owner, or of the server's operator. */
  readonly isOwner: boolean;
  /** The names of the key's own entrants. */
  readonly own: readonly string[];
}

export interface BotFault {
  readonly kind: FaultKind;
  readonly at: number;
  readonly matchID: string;
  readonly round: string;
  readonly message: string;
  /** The last messages before the fault, each after `>` if the server sent it, or else `<`. */
  readonly exchange: readonly string[];
}
