import type { GameEvent } from '../game/engine/events';
import type { Outcome } from '../game/engine/outcome';
import type { EndReason, RoundStart, Seat } from '../game/engine/state';
import { InputError } from '../game/errors';
import type { Rules } from '../game/rules/options';
import type { Limit } from '../game/score/points';
import type { YakuId } from '../game/score/yaku';
import type { Tile } from '../game/tiles/tile';
import type { OpenRules } from './inference/open-rules';
import type { DecisionNote } from './notes';

export const FORMAT_NAME = 'bgio-riichi';

/** Of our own format, and of the field that we add to others. Each version has a fixture. */
export const RECORD_VERSION = 1;

/**
 * What a file says about a game, in any format. Nothing in it has been checked against the rules.
 * Optional fields are those that some formats leave out.
 */
export interface GameRecord {
  /** For those that are open, this is the reader's first guess. */
  readonly rules: Rules;
  readonly openRules?: OpenRules;
  /** Whole rule sets to try, in order, if the game does not fit. Our own readers give none. */
  readonly otherRules?: readonly Rules[];
  readonly players: readonly string[];
  readonly seed?: string;
  readonly rounds: readonly RoundRecord[];
  /** Whether the first round must be the game's first; otherwise this may be an excerpt. */
  readonly isFromStart: boolean;
  /** Null where the record does not say that the game ended. */
  readonly final: Partial<Omit<Outcome, 'winner'>> | null;
  readonly warnings: readonly string[];
}

export type RulesOfRecord = Pick<GameRecord, 'rules' | 'openRules'>;

export type RecordedStep = Extract<
  GameEvent,
  { type: 'draw' | 'discard' | 'deposit' | 'meld' | 'north' | 'indicator' }
> & {
  /** Everybody's points after a deposit. */
  readonly scores?: readonly number[];
};

export interface RoundRecord {
  readonly start: Omit<RoundStart, 'scores' | 'sticks'> & Partial<RoundStart>;
  /** A hand is empty where one seat's log hides it. */
  readonly hands: readonly (readonly Tile[])[];
  readonly indicator: Tile;
  /** For a format that lists the kan indicators without saying when they, or deposits, came. */
  readonly untimedIndicators?: readonly Tile[];
  /** For a format that has those among its steps, but not always at the right moment. */
  readonly isLooselyTimed?: boolean;
  readonly wall?: readonly Tile[];
  readonly steps: readonly RecordedStep[];
  /** Null where the record stops within the round. */
  readonly ending: RecordedEnding | null;
  readonly notes?: readonly DecisionNote[];
}

export function kanIndicatorsOf({ untimedIndicators, steps }: RoundRecord): readonly Tile[] {
  return untimedIndicators ?? steps.flatMap((step) => (step.type === 'indicator' ? step.tile : []));
}

/** The table as a result finds it. The second win of a double ron finds it after the first. */
export interface RecordedStakes {
  readonly honba?: number;
  readonly sticks?: number;
  readonly scoresBefore?: readonly number[];
  readonly deltas?: readonly number[];
  readonly scoresAfter?: readonly number[];
}

export interface RecordedEnding extends RecordedStakes {
  readonly reason?: EndReason;
  /** What the record calls a draw, where we know no such name. */
  readonly unknownName?: string;
  readonly winners: readonly RecordedWin[];
  readonly tenpai?: readonly boolean[];
  readonly shown?: readonly (readonly Tile[] | null)[];
}

export interface RecordedWin extends RecordedStakes {
  readonly seat: Seat;
  readonly from: Seat;
  readonly liable?: Seat | null;
  readonly winningTile?: Tile;
  /** The concealed tiles, with the winning tile among them. */
  readonly tiles?: readonly Tile[];
  readonly melded?: readonly Tile[];
  readonly doraIndicators?: readonly Tile[];
  readonly uraIndicators?: readonly Tile[];
  /** A yakuman has 0 han. */
  readonly yaku?: readonly { readonly id: string; readonly han: number }[];
  /** For a format with fewer names than there are yaku: the name that `yaku` has for each. */
  readonly yakuNames?: Readonly<Partial<Record<YakuId, string>>>;
  readonly han?: number;
  readonly fu?: number;
  readonly limit?: Limit | null;
  readonly points?: number;
}

/** A game as our engine played it, with nothing hidden unless it is one seat's log. Records are written from this. */
export interface Transcript {
  readonly rules: Rules;
  readonly players: readonly string[];
  readonly seed?: string;
  readonly rounds: readonly TranscriptRound[];
  /** Null for a game that is not known to be over. */
  readonly outcome: Outcome | null;
  /** What a reader of the record should know, such as that it is cut short. */
  readonly warnings: readonly string[];
}

/** One round of a transcript. */
export interface TranscriptRound {
  /** Null where only the tiles that came into play are known. */
  readonly wall: readonly Tile[] | null;
  /** From the deal to the result, if there is one. */
  readonly events: readonly GameEvent[];
  /** What bots said about their decisions, in order. */
  readonly notes?: readonly DecisionNote[];
}

/** mahjong_server adds no honba when the dealer wins, so a round's name can come twice. */
export function isLaterRound(from: RoundRecord['start'], to: RoundRecord['start']): boolean {
  const order = to.wind - from.wind || to.dealer - from.dealer || to.honba - from.honba;
  return order > 0 || (order === 0 && String(from.scores) !== String(to.scores));
}

/** A record's rounds have steps, and a transcript's have events. */
export function hasRoundsOf(field: 'steps' | 'events', game: GameRecord | Transcript): boolean {
  return Array.isArray(game?.rounds) && game.rounds.every((round) => field in Object(round));
}

export function checkTranscript(transcript: Transcript): void {
  if (hasRoundsOf('events', transcript)) return;
  throw new InputError('this takes a transcript, such as replayRecord gives');
}

/** A record that can be read, but tells of something that the rules do not allow. */
export class RecordMismatch extends Error {
  override name = 'RecordMismatch';

  /** `round` is a name such as `E2-1`. */
  constructor(
    readonly round: string,
    message: string,
  ) {
    super(message);
  }
}
