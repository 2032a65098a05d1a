// What the server keeps in a boardgame.io storage adapter. Any change here needs a migration.
import { createHash, timingSafeEqual } from 'node:crypto';
import type { Server, State, StorageAPI } from 'boardgame.io';
import type { RiichiState } from '../../game/bgio/state';
import type { RulesInput } from '../../game/rules/resolve';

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
    /** A finished match, in our record format. */
    readonly record?: string;
  };
}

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
  /** One person against bots, who is waited for when away and may give the match up. */
  readonly solo?: boolean;
}

type SeatData = Server.PlayerMetadata & { isBot?: true };

export interface MatchData extends Server.MatchData {
  players: Record<number, SeatData>;
  setupData: MatchSetup;
}

export function seatsIn({ players }: MatchData): SeatData[] {
  return Object.values(players);
}

/** For a match that has started. */
export function namesIn(match: MatchData): string[] {
  return seatsIn(match).map(({ name }) => name!);
}

/** A match starts when its seats are filled, and nobody leaves after that. */
export function hasStarted(match: MatchData): boolean {
  return seatsIn(match).every(({ name }) => name !== undefined);
}

/** Some adapters store a missing outcome as null. */
export function isOver({ gameover }: Server.MatchData): boolean {
  return gameover !== undefined && gameover !== null;
}

/** Puts the bots of `setupData` in their seats. */
export function withBotsSeated(match: MatchData): MatchData {
  const seats = seatsIn(match).map((seat): SeatData => {
    const name = match.setupData.bots[seat.id];
    return name === undefined ? seat : { id: seat.id, name, isBot: true };
  });
  return { ...match, players: { ...seats } };
}

const digest = (text: string): Buffer => createHash('sha256').update(text).digest();

/** An empty seat and a bot's have no credentials, so nothing opens them. */
export function opensSeat(credentials: unknown, seat: Server.PlayerMetadata | undefined): boolean {
  if (typeof credentials !== 'string' || seat?.credentials === undefined) return false;
  return timingSafeEqual(digest(credentials), digest(seat.credentials));
}
