// What the lobby server and the web client tell each other, beside boardgame.io's own messages.
import type { Gameover } from '../game/bgio/state';
import type { RoundStart } from '../game/engine/state';
import type { ErrorParams } from '../game/errors';
import type { RulesInput } from '../game/rules/resolve';

export const LONGEST_NAME = 32;
export const LONGEST_CHAT = 200;
/** The lines of chat that a page which connects is sent, and that it keeps. */
export const CHAT_LINES_KEPT = 50;
/** The seats that fit in one request to tie them to a key. */
export const SEATS_IN_CLAIM = 50;
/** The server pings each connection this often, so a longer silence means an outage. */
export const PING_MILLISECONDS = 2500;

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

/** Why the server refused. Unlike the English message, a client can act on this and translate it. */
export type RefusalCode =
  | 'badRequest'
  | 'serverFailed'
  | 'notSaved'
  | 'damaged'
  | 'tooFast'
  | 'tooManyRooms'
  | 'serverFull'
  | 'tooManySpectators'
  | 'tooManyTabs'
  | 'noMatch'
  | 'roomClosed'
  | 'notYourSeat'
  | 'seatTaken'
  | 'seatHeld'
  | 'notHost'
  | 'started'
  | 'notOver'
  | 'noRecord'
  | 'tooLate'
  | 'illegalMove'
  | 'badChat'
  | 'chatTooFast';

/** How long a person has to decide, in a timed match. */
export interface MatchClock {
  /** For each decision. */
  readonly turnSeconds: number;
  /** Used after that, and filled again for each round. */
  readonly bankSeconds: number;
}

/** A match's `setupData`, with the lobby's defaults filled in. */
export interface MatchSetup {
  readonly rules?: RulesInput;
  /** The name of each seat's bot. */
  readonly bots: Readonly<Partial<Record<string, string>>>;
  /** Null is untimed. */
  readonly clock: MatchClock | null;
  readonly botDelayMs: number;
  /** One person against bots, who may give the match up even if it is timed. */
  readonly solo?: boolean;
}

/** What anybody may know of a seat. */
export interface PublicSeat {
  readonly id: number;
  readonly name?: string;
  readonly isBot?: true;
  /** An mjai client, which is no person and cannot come back. */
  readonly isProgram?: true;
  readonly isHost?: true;
  /** Kept for somebody from the last game, who has yet to come. */
  readonly isHeld?: true;
  readonly isConnected?: boolean;
}

/** What anybody who has a match's ID may know of it. */
export interface PublicMatch {
  readonly matchID: string;
  readonly players: readonly PublicSeat[];
  readonly setupData: MatchSetup;
  readonly unlisted?: boolean;
  /** Whether the match does not start until its host says so. */
  readonly awaitsHost?: true;
  readonly gameover?: Gameover;
  readonly nextMatchID?: string;
  readonly createdAt: number;
  readonly updatedAt: number;
}

type Seats = readonly Omit<PublicSeat, 'id'>[];

export function isPerson({ name, isBot, isProgram }: Seats[number]): boolean {
  return name !== undefined && !isBot && !isProgram;
}

/** A match starts when its seats are filled and any host has said so. Nobody leaves after that. */
export function isUnderWay(seats: Seats, awaitsHost: boolean | undefined): boolean {
  return !awaitsHost && seats.every(({ name }) => name !== undefined);
}

/** Such a match keeps nobody else waiting, so it waits for its person, who may give it up. */
export function isUntimedAlone(seats: Seats, { clock }: MatchSetup): boolean {
  return clock === null && seats.filter(isPerson).length === 1;
}

export function mayGiveUp(seats: Seats, setup: MatchSetup): boolean {
  return setup.solo === true || isUntimedAlone(seats, setup);
}

/** A seat with what proves it. */
export interface OwnSeat {
  readonly playerID: string;
  readonly credentials: string;
}

/** A match as one visitor finds it. */
export interface Visit {
  readonly match: PublicMatch;
  readonly seat: OwnSeat | null;
}

/** One of a player's games. */
export interface OwnGame {
  readonly match: PublicMatch;
  readonly playerID: string;
  /** The round that is being played or was the last, and the player's score. Null before the start. */
  readonly progress:
    (Pick<RoundStart, 'wind' | 'dealer' | 'honba'> & { readonly score: number }) | null;
}

export interface OwnGames {
  /** All of them, the newest first. */
  readonly unfinished: readonly OwnGame[];
  /** One page of them, the newest first. */
  readonly finished: readonly OwnGame[];
  readonly finishedInAll: number;
}

type Interval = readonly [number, number];
type AfterMove = Readonly<Record<'winRate' | 'dealInRate' | 'averageScoreDelta', number | null>>;
type Figure =
  | 'seats'
  | 'games'
  | 'averageRank'
  | 'averageScoreDelta'
  | 'averageRankPoints'
  | 'averageResult'
  | `${'win' | 'dealIn' | 'riichi' | 'call' | 'draw' | 'bust'}Rate`;

/** What the web client shows of the simulator's statistics for a player at tables of one size. */
export interface OwnFigures
  extends
    Readonly<Record<Figure, number>>,
    Readonly<Record<`average${'WinValue' | 'DealInValue' | 'WinTurn'}`, number | null>> {
  readonly placements: readonly number[];
  readonly averageRankCi95: Interval;
  readonly adjustedRank?: number;
  readonly adjustedRankCi95?: Interval;
  readonly averageLuck?: number;
  readonly afterRiichi: AfterMove;
  readonly afterCall: AfterMove;
}

export interface OwnStatistics {
  readonly statistics: readonly OwnFigures[];
  /** The finished games that are yet to be counted. Each request counts some more. */
  readonly uncounted: number;
}

/** boardgame.io's chat message, with who sent it. */
export interface ChatLine {
  readonly id: string;
  readonly sender: string;
  readonly payload: unknown;
  readonly name: string;
  /** Stays the same when the sender changes their name or seat. */
  readonly speaker: string;
}
