// What the server keeps in a boardgame.io storage adapter. Matches from earlier releases must still
// open, so a new field is optional, and any other change needs a migration.
import { createHash, timingSafeEqual } from 'node:crypto';
import type { Server, State, StorageAPI } from 'boardgame.io';
import type { RiichiState } from '../../game/bgio/state';
import { isUnderWay, type MatchSetup, type PublicSeat } from '../../protocol/lobby';

/** The last two fields are hints for our own adapter, which others ignore. */
export interface ListOptions extends StorageAPI.ListMatchesOpts {
  readonly listedOnly?: boolean;
  readonly most?: number;
}

export const STATE_VERSION = 1;

/** boardgame.io's state, with ours beside it so that one write saves both. */
export interface StoredState extends State<RiichiState> {
  readonly host: {
    readonly version: number;
    /** What is left of each seat's time bank in this round. */
    readonly banksMs: readonly number[];
    /** For each seat, the decisions that the server has made since its player last made one. */
    readonly playedFor?: readonly number[];
    /** A finished match, in our record format. */
    readonly record?: string;
  };
}

export interface StoredSeat extends PublicSeat {
  readonly data?: unknown;
  readonly credentials?: string;
  /** The `ownerOf` each key that opens the seat. */
  readonly owners?: readonly string[];
}

export interface MatchData extends Server.MatchData {
  players: Record<number, StoredSeat>;
  setupData: MatchSetup;
  awaitsHost?: true;
}

export function seatsIn({ players }: MatchData): StoredSeat[] {
  return Object.values(players);
}

/** For a match that has started. */
export function namesIn(match: MatchData): string[] {
  return seatsIn(match).map(({ name }) => name!);
}

export function hasStarted(match: MatchData): boolean {
  return isUnderWay(seatsIn(match), match.awaitsHost);
}

/** Some adapters store a missing outcome as null. */
export function isOver({ gameover }: Server.MatchData): boolean {
  return gameover !== undefined && gameover !== null;
}

/** Names its fields, so that no secret gets out by being added to a seat. */
export function publicSeat(seat: StoredSeat): PublicSeat & Pick<StoredSeat, 'data'> {
  const { id, name, data, isBot, isProgram, isHost, isHeld, isConnected } = seat;
  return { id, name, data, isBot, isProgram, isHost, isHeld, isConnected };
}

const digest = (text: string): Buffer => createHash('sha256').update(text).digest();

/** Stands for a secret without giving it away. A player's key is stored only in this form. */
export function ownerOf(playerKey: string): string {
  return digest(playerKey).toString('base64url');
}

export function ownersIn(match: MatchData): string[] {
  return seatsIn(match).flatMap(({ owners = [] }) => owners);
}

export function seatOwnedBy(match: MatchData, owner: string): StoredSeat | undefined {
  return seatsIn(match).find(({ owners }) => owners?.includes(owner));
}

/** An empty seat and a bot's have no credentials, so nothing opens them. */
export function opensSeat(credentials: unknown, seat: StoredSeat | undefined): boolean {
  if (typeof credentials !== 'string' || seat?.credentials === undefined) return false;
  return timingSafeEqual(digest(credentials), digest(seat.credentials));
}
