// The data that the server keeps in a boardgame.io storage adapter. Matches from earlier releases
// must still open, so a new field must be optional, and any other change needs a migration.
import { createHash, timingSafeEqual } from 'node:crypto';
import type { LogEntry, Server, State, StorageAPI } from 'boardgame.io';
import type { RiichiState } from '../../game/bgio/state';
import type { Claim } from '../../game/engine/state';
import {
  isUnderWay,
  type MatchSetup,
  type PublicMatch,
  type PublicSeat,
} from '../../protocol/lobby';

/** Adds hints for the built-in adapters. Third-party adapters ignore them. */
export interface ListOptions extends StorageAPI.ListMatchesOpts {
  readonly listedOnly?: boolean;
  readonly limit?: number;
}

export const STATE_VERSION = 1;

/** boardgame.io's state, extended with the server's own, so that one write saves both. */
export interface StoredState extends State<RiichiState> {
  readonly host: {
    readonly version: number;
    /** Each seat's remaining time bank in this round. */
    readonly banksMs: readonly number[];
    /** By seat, the number of decisions that the server has made since the player's last turn or call. */
    readonly playedFor?: readonly number[];
    /** By seat, the number of decisions in the whole match, and how many the server made. */
    readonly decisions?: readonly { readonly total: number; readonly byServer: number }[];
    /** When the last move of a finished match was played. */
    readonly endedAt?: number;
    /** A finished match's record, in the `riichi` format. */
    readonly record?: string;
  };
}

export interface SeatMove extends Claim {
  /** The seat had a choice but did not make it, because of a timeout, an absence or a fault. */
  readonly isFault?: boolean;
}

export type StoredLogEntry = LogEntry & Pick<SeatMove, 'isFault'>;

export interface StoredSeat extends PublicSeat {
  readonly data?: unknown;
  readonly credentials?: string;
  /** The hashes of the player keys that give access to the seat. */
  readonly owners?: readonly string[];
}

export interface MatchData extends Server.MatchData {
  players: Record<number, StoredSeat>;
  setupData: MatchSetup;
  awaitsHost?: true;
  suspendedAt?: number;
  /** The players whom the host has removed: their owners or, if they had no key, their names. */
  removed?: readonly string[];
  /** The match of which this is the rematch. */
  previousMatchID?: string;
  ladderID?: string;
}

/** The owner of matches that only bots play, by which the oldest are found and deleted. */
export const BOT_OWNER = 'bots';

/** The owner by which a ladder's matches are found. No key's hash has a space. */
export const ladderOwner = (id: string): string => `ladder ${id}`;

/** A seat is marked if the server made more than this share of its decisions. */
const MAX_SERVER_SHARE = 0.2;
/** A state without `decisions` counts only the server's last run of moves. This is half a round. */
const MAX_SERVER_RUN = 9;

/** Whether the server made much of a human player's play. */
export function isAutoplayed({ host }: StoredState, seat: number): boolean {
  const counts = host.decisions?.[seat];
  if (counts) return counts.byServer > MAX_SERVER_SHARE * counts.total;
  return (host.playedFor?.[seat] ?? 0) > MAX_SERVER_RUN;
}

export function getSeats({ players }: MatchData): StoredSeat[] {
  return Object.values(players);
}

/** The players' names by seat. Every seat must be filled. */
export function getPlayerNames(match: MatchData): string[] {
  return getSeats(match).map(({ name }) => name!);
}

export function hasStarted(match: MatchData): boolean {
  return isUnderWay(getSeats(match), match.awaitsHost);
}

/** Some adapters store a missing outcome as null. */
export function isOver({ gameover }: Server.MatchData): boolean {
  return gameover !== undefined && gameover !== null;
}

export function matchesFilter(match: MatchData, { where = {}, listedOnly }: ListOptions): boolean {
  const { isGameover = isOver(match), updatedAfter = -Infinity, updatedBefore = Infinity } = where;
  const isInRange = match.updatedAt > updatedAfter && match.updatedAt < updatedBefore;
  return isInRange && isGameover === isOver(match) && !(listedOnly && match.unlisted);
}

/** Copies an explicit list of fields, so that a new private field cannot leak. */
export function toPublicSeat(seat: StoredSeat): PublicSeat & Pick<StoredSeat, 'data'> {
  const { id, name, data, isBot, isProgram, isHost, isHeld, isConnected } = seat;
  const { wantsSeat, hasLeft, isAutoplayed } = seat;
  const status = { isHost, isHeld, isConnected, wantsSeat, hasLeft, isAutoplayed };
  return { id, name, data, isBot, isProgram, ...status };
}

/** A match in the shape that boardgame.io's own routes return. */
export function toPublicMatch(matchID: string, match: MatchData): PublicMatch {
  const hidden = { removed: undefined, previousMatchID: undefined };
  return { ...match, ...hidden, matchID, players: getSeats(match).map(toPublicSeat) };
}

const digest = (text: string): Buffer => createHash('sha256').update(text).digest();

/** Hashes a secret. A player's key is stored only in this form, which is called its "owner". */
export function hashKey(playerKey: string): string {
  return digest(playerKey).toString('base64url');
}

export function getOwners(match: MatchData): string[] {
  const players = getSeats(match).flatMap(({ owners = [] }) => owners);
  return match.ladderID === undefined ? players : [...players, ladderOwner(match.ladderID)];
}

export function findSeatByOwner(match: MatchData, owner: string): StoredSeat | undefined {
  return getSeats(match).find(({ owners }) => owners?.includes(owner));
}

/** Compares in constant time. Empty seats and bots have no credentials, so they never match. */
export function credentialsMatch(credentials: unknown, seat: StoredSeat | undefined): boolean {
  if (typeof credentials !== 'string' || seat?.credentials === undefined) return false;
  return timingSafeEqual(digest(credentials), digest(seat.credentials));
}
