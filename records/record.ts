import type { GameEvent } from '../game/engine/events';
import type { Outcome } from '../game/engine/outcome';
import type { EndReason, RoundStart, Seat } from '../game/engine/state';
import { InputError, type ErrorParams } from '../game/errors';
import type { Rules } from '../game/rules/options';
import type { Limit } from '../game/score/points';
import type { YakuId } from '../game/score/yaku';
import type { Tile } from '../game/tiles/tile';
import type { OpenRules } from './inference/open-rules';
import type { DecisionNote } from './notes';

export const NATIVE_FORMAT = 'bgio-riichi';

/** The version of the native format and of the `bgio_riichi` field. Each version has a fixture. */
export const RECORD_VERSION = 1;

/**
 * A game as a file states it, in any format, not yet checked against the rules. Optional fields are
 * those that some formats omit.
 */
export interface GameRecord {
  /** For a rule that the file does not state, the value is the reader's first guess. */
  readonly rules: Rules;
  readonly openRules?: OpenRules;

  readonly players: readonly string[];
  readonly seed?: string;
  readonly faults?: readonly RecordedFault[];
  readonly rotation?: number;
  /** The seat that the file was saved or reviewed for, if it names one. */
  readonly viewpoint?: Seat;
  readonly rounds: readonly RoundRecord[];
  /** The rounds that could not be read, which `rounds` omits. */
  readonly badRounds?: readonly BadRound[];
  /** Whether the file's last round is one of them. */
  readonly endsInGap?: boolean;
  /** Whether the first round must be the game's first; otherwise this may be an excerpt. */
  readonly isFromStart: boolean;
  /** Null if the record does not state that the game ended. */
  readonly final: Partial<Omit<Outcome, 'winner'>> | null;
  readonly warnings: readonly string[];
  readonly codedWarnings?: readonly CodedMessage[];
}

export interface BadRound {
  /** A name such as `E2-1`. */
  readonly round: string;
  readonly error: InputError | RecordMismatch;
}

/** A message in English, with the code and parameters from which it can be translated. */
export interface CodedMessage {
  readonly code: string;
  readonly params: ErrorParams;
  readonly message: string;
}

export type RecordRules = Pick<GameRecord, 'rules' | 'openRules'>;

export type RecordedStep = Extract<
  GameEvent,
  { type: 'draw' | 'discard' | 'deposit' | 'meld' | 'north' | 'indicator' }
> & {
  /** Every seat's score after a deposit. */
  readonly scores?: readonly number[];
};

export type RecordedStart = Omit<RoundStart, 'scores' | 'sticks'> & Partial<RoundStart>;

export interface RoundRecord {
  readonly start: RecordedStart;
  /** The dealt hands. In one seat's log, the hidden hands are empty. */
  readonly hands: readonly (readonly Tile[])[];
  readonly indicator: Tile;
  /** Set if the format misplaces or omits deposits, or misplaces kan indicators, among the steps. */
  readonly isLooselyTimed?: boolean;
  /** Set if the round before this one could not be read. */
  readonly followsGap?: boolean;
  readonly wall?: readonly Tile[];
  readonly steps: readonly RecordedStep[];
  /** Null if the record stops within the round. */
  readonly ending: RecordedEnding | null;
  readonly notes?: readonly DecisionNote[];
}

export function kanIndicatorsOf({ steps }: RoundRecord): readonly Tile[] {
  return steps.flatMap((step) => (step.type === 'indicator' ? step.tile : []));
}

/**
 * The largest number of copies of a tile that any one round shows. Melds are not counted, because
 * some programs write a red five in every kan of fives.
 */
export function maxCopiesInRound(rounds: readonly RoundRecord[], tile: Tile): number {
  const copiesIn = ({ hands, steps, indicator, ending }: RoundRecord): number => {
    const seen = steps.flatMap((step) => {
      if (step.type === 'draw' || step.type === 'indicator') return [step.tile];
      return step.type === 'discard' && !hands[step.seat]?.length ? [step.tile] : [];
    });
    const ura = ending?.winners.at(0)?.uraIndicators ?? [];
    return [indicator, ...hands.flat(), ...seen, ...ura].filter((one) => one === tile).length;
  };
  return rounds.reduce((max, round) => Math.max(max, copiesIn(round)), 0);
}

/** The stakes and scores around a result. In a double ron, the second win follows the first. */
export interface RecordedStakes {
  readonly honba?: number;
  readonly sticks?: number;
  readonly scoresBefore?: readonly number[];
  readonly deltas?: readonly number[];
  readonly scoresAfter?: readonly number[];
}

export interface RecordedEnding extends RecordedStakes {
  readonly reason?: EndReason;
  /** The record's name for a draw, if the reader does not recognise it. */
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
  /** For a format that gives several yaku one name: the name that `yaku` uses for each. */
  readonly yakuNames?: Readonly<Partial<Record<YakuId, string>>>;
  readonly han?: number;
  readonly fu?: number;
  readonly limit?: Limit | null;
  readonly points?: number;
}

/**
 * A game as the engine played it, which is what `writeRecord` takes. No tile is hidden, unless the
 * game comes from one seat's log.
 */
export interface Transcript {
  readonly rules: Rules;
  readonly players: readonly string[];
  readonly seed?: string;
  /** Absent if there were none, or if the record does not say. */
  readonly faults?: readonly RecordedFault[];
  /**
   * In a duplicate set, how many seats the players were moved by. It distinguishes rotations that
   * were played identically.
   */
  readonly rotation?: number;
  readonly rounds: readonly TranscriptRound[];
  /** Null for a game that is not known to be over. */
  readonly outcome: Outcome | null;
  /** Warnings about the record, such as that it is truncated. */
  readonly warnings: readonly string[];
  /** The same warnings with their codes and parameters. */
  readonly codedWarnings?: readonly CodedMessage[];
}

type Provenance = Pick<Transcript, 'seed' | 'faults' | 'rotation'>;

/** The fields that only this package's own records have. */
export function provenanceOf({ seed, faults, rotation }: Provenance = {}): Provenance {
  return { seed, faults, rotation };
}

/** A decision at which the default action was played, for a bot's fault or an absent player. */
export interface RecordedFault extends Pick<DecisionNote, 'seat' | 'at'> {
  /** A name such as `E2-1`, which also holds in an excerpt. */
  readonly round: string;
}

/** One round of a transcript. */
export interface TranscriptRound {
  /** Null if only the tiles that came into play are known. */
  readonly wall: readonly Tile[] | null;
  /** From the deal to the result, if there is one. */
  readonly events: readonly GameEvent[];
  /** Bots' explanations of their decisions, in order. */
  readonly notes?: readonly DecisionNote[];
}

/**
 * Whether `to` comes after `from`. mahjong_server adds no honba when the dealer wins, so two rounds
 * can share a name and differ only in their scores.
 */
export function isLaterRound(from: RecordedStart, to: RecordedStart): boolean {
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

/** The error for a well-formed record that disagrees with the rules. */
export class RecordMismatch extends Error {
  override name = 'RecordMismatch';
  /** Identifies the cause, as an InputError's code does. */
  code = 'recordMismatch';
  params: ErrorParams = {};

  /** `round` is a name such as `E2-1`. */
  constructor(
    readonly round: string,
    message: string,
  ) {
    super(message);
  }
}
