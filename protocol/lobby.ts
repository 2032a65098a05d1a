// The lobby server's own request and response types, which extend boardgame.io's protocol.
import type { Gameover } from '../game/bgio/state';
import type { RoundStart } from '../game/engine/state';
import type { ErrorParams } from '../game/errors';
import type { RulesInput } from '../game/rules/resolve';

export const MAX_NAME_LENGTH = 32;
export const MAX_CHAT_LENGTH = 200;
/** The length of the chat history that the server sends on connection and the client keeps. */
export const MAX_CHAT_LINES = 50;
/** The maximum number of seats in one `/players/claim` request. */
export const MAX_SEATS_PER_CLAIM = 50;
/** The server pings each connection at this interval, so a longer silence means an outage. */
export const PING_INTERVAL_MILLISECONDS = 2500;

/** The response header that holds a refusal's code. */
export const REFUSAL_HEADER = 'Riichi-Refusal';
/** The response header that holds a refusal's cause as JSON, if it has one. */
export const REFUSAL_CAUSE_HEADER = 'Riichi-Refusal-Cause';

/**
 * The error behind a refusal, such as the invalid rule behind a `badRequest`. The arguments of a
 * socket's `refused` event are the English message, the refusal's code and this, if there is one.
 */
export interface ServerRefusalCause {
  readonly code: string;
  readonly params: ErrorParams;
}

/** The HTTP status and the default message of each refusal, by code. */
export const SERVER_REFUSALS = {
  badRequest: [400, 'the request is not valid'],
  serverFailed: [500, 'the server failed'],
  notSaved: [503, 'the change could not be saved; the disk may be full'],
  damaged: [500, 'the stored data is damaged'],
  tooFast: [429, 'too many requests'],
  tooManyRooms: [429, 'this address has too many unfinished matches'],
  tooManyGames: [429, 'this player has too many unfinished matches; finish or leave one first'],
  tooManyNewMatches: [429, 'this address has created too many matches today'],
  botBusy: [503, 'this bot already plays as many seats as the server allows'],
  botMissing: [503, 'this server does not offer a bot of this match'],
  keyReplaced: [403, 'this player key has been replaced'],
  serverFull: [503, 'the server has as many rooms as it allows'],
  tooManySpectators: [429, 'this match has too many spectators'],
  tooManyTabs: [429, 'this seat has too many connections'],
  noMatch: [404, 'there is no such match'],
  roomClosed: [404, 'the room has closed'],
  notYourSeat: [403, 'these credentials are not for that seat'],
  seatTaken: [409, 'there is no such empty seat'],
  seatHeld: [409, 'a seat is held for somebody who has yet to come'],
  nameTaken: [409, 'another seat has that name, or one that looks like it'],
  removed: [403, 'the host has removed this player from the room'],
  rematchStarted: [409, 'the rematch has started without this player'],
  tooEarly: [409, 'the match has not been waiting for long enough'],
  notHost: [403, 'only the host of a room may do this'],
  started: [409, 'the match has started'],
  notOver: [409, 'the match is not over'],
  noRecord: [410, "this match's log was damaged, so it has no record"],
  tooLate: [409, 'that decision is over'],
  illegalMove: [400, 'the move is illegal'],
  badChat: [400, 'the chat message is not valid'],
  chatTooFast: [429, 'too many chat messages'],
  noLadder: [404, 'there is no such ladder'],
  noEntrant: [404, 'the ladder has no such entrant'],
  ladderClosed: [410, "the ladder's season is closed"],
  botAbsent: [409, 'a bot of this room is not connected, or is still playing another game'],
} as const;

/** Why the server refused a request, in a form that a client can act on and translate. */
export type ServerRefusalCode = keyof typeof SERVER_REFUSALS;

/** The time control of a timed match. */
export interface MatchClock {
  /** The time allowed for each decision. */
  readonly turnSeconds: number;
  /** Extra time, spent once `turnSeconds` has run out. It is refilled every round. */
  readonly bankSeconds: number;
}

/** A match's `setupData`, with the lobby's defaults filled in. */
export interface MatchSetup {
  readonly rules?: RulesInput;
  /** Bot names by seat number. */
  readonly bots: Readonly<Partial<Record<string, string>>>;
  /** Null for an untimed match. */
  readonly clock: MatchClock | null;
  /** The pause before a bot's turn. 0 also disables decoy pauses. */
  readonly botDelayMs: number;
  /** One human against bots. If the human creates the match as its host, their seat is random. */
  readonly solo?: boolean;
}

/** The public information about a seat. */
export interface PublicSeat {
  readonly id: number;
  readonly name?: string;
  readonly isBot?: true;
  /** The seat is played by an mjai client. */
  readonly isProgram?: true;
  readonly isHost?: true;
  /** The seat is reserved for an entrant or a player of the previous match, who has not connected yet. */
  readonly isHeld?: true;
  readonly isConnected?: boolean;
  /** The seat with which this player has offered to swap. */
  readonly wantsSeat?: number;
  /** The player has left the match for good, and the server plays their seat. */
  readonly hasLeft?: true;
  /** The server made much of this player's play in a finished match. Statistics leave it out. */
  readonly isAutoplayed?: true;
}

/** The information about a match that is visible to anyone who has its ID. */
export interface PublicMatch {
  readonly matchID: string;
  readonly players: readonly PublicSeat[];
  readonly setupData: MatchSetup;
  readonly unlisted?: boolean;
  /** The match has a host, who has not started it yet. */
  readonly awaitsHost?: true;
  readonly gameover?: Gameover;
  readonly nextMatchID?: string;
  /** The ladder that the match counts towards. */
  readonly ladderID?: string;
  /** When the match was unloaded because nobody was connected. Connecting resumes it. */
  readonly suspendedAt?: number;
  readonly createdAt: number;
  readonly updatedAt: number;
}

type Seats = readonly Omit<PublicSeat, 'id'>[];

export function isPerson({ name, isBot, isProgram }: Seats[number]): boolean {
  return name !== undefined && !isBot && !isProgram;
}

/** A match starts once its seats are filled and any host has started it. Seats are then fixed. */
export function isUnderWay(seats: Seats, awaitsHost: boolean | undefined): boolean {
  return !awaitsHost && seats.every(({ name }) => name !== undefined);
}

/** Whether a seat has a human who has not left the match for good. */
export function isPlayingPerson(seat: Seats[number]): boolean {
  return isPerson(seat) && !seat.hasLeft;
}

/** Whether only bots would remain if one player left. The match is then deleted. */
export function hasSinglePlayer(seats: Seats): boolean {
  return seats.filter(({ isBot, hasLeft }) => !isBot && !hasLeft).length === 1;
}

/** A seat number and the credentials that authenticate it. */
export interface SeatCredentials {
  readonly playerID: string;
  readonly credentials: string;
}

/** The response of `/visit`: a match, and the requester's seat in it. */
export interface VisitResponse {
  readonly match: PublicMatch;
  readonly seat: SeatCredentials | null;
  /** Why the requester no longer has a seat. */
  readonly lostSeat?: 'removed' | 'left';
  /** Whether the host has removed a player, who cannot join again until `/readmit`. */
  readonly hasRemoved: boolean;
  /** How long an untimed match must wait for a move before `/hurry` is accepted. */
  readonly idleSeconds: number;
}

/** One of a player's games. */
export interface PlayerGame {
  readonly match: PublicMatch;
  readonly playerID: string;
  /** The current or final round, and the player's score. Null before the match starts. */
  readonly progress:
    (Pick<RoundStart, 'wind' | 'dealer' | 'honba'> & { readonly score: number }) | null;
}

export interface PlayerGamesResponse {
  /** All unfinished games, newest first. */
  readonly unfinished: readonly PlayerGame[];
  /** One page of finished games, newest first. */
  readonly finished: readonly PlayerGame[];
  readonly finishedInAll: number;
}

/** Null if there are too few games. */
type Interval = readonly [number, number] | null;
type ConditionalStatistics = Readonly<
  Record<'winRate' | 'dealInRate' | 'averageScoreDelta', number | null>
>;
type NumericField =
  | 'seats'
  | 'games'
  | 'averageRank'
  | 'averageScoreDelta'
  | 'averageRankPoints'
  | 'averageResult'
  | `${'win' | 'dealIn' | 'riichi' | 'call' | 'draw' | 'bust'}Rate`;

/** The subset of the simulator's statistics that the web client shows, for one table size. */
export interface PlayerSummary
  extends
    Readonly<Record<NumericField, number>>,
    Readonly<Record<`average${'WinValue' | 'DealInValue' | 'WinTurn'}`, number | null>> {
  readonly placements: readonly number[];
  readonly averageRankCi95: Interval;
  readonly adjustedRank?: number;
  readonly adjustedRankCi95?: Interval;
  readonly averageLuck?: number;
  readonly afterRiichi: ConditionalStatistics;
  readonly afterCall: ConditionalStatistics;
}

export interface PlayerStatisticsResponse {
  readonly statistics: readonly PlayerSummary[];
  /** The number of finished games not yet included. Repeat the request until it is 0. */
  readonly uncounted: number;
}

/** boardgame.io's chat message, extended with the sender's identity. */
export interface ChatLine {
  readonly id: string;
  readonly sender: string;
  readonly payload: unknown;
  readonly name: string;
  /** An ID of the sender that survives a change of name or seat. */
  readonly speaker: string;
}
