import type { Action } from '../../game/engine/actions';

/** The main purpose of an option. */
export type ReasonKind =
  /** Tsumo or ron. */
  | 'win'
  /** A discard that works towards tenpai. */
  | 'build'
  /** A discard that keeps tenpai without riichi. */
  | 'tenpai'
  | 'riichi'
  /** A discard that takes a real risk for the hand's sake. */
  | 'push'
  /** A discard or a pass that gives the hand up. */
  | 'fold'
  /** A chi or pon towards a win. */
  | 'call'
  /** A chi or pon for the payment when the wall runs out. */
  | 'lateTenpai'
  | 'pass'
  | 'kan'
  | 'north'
  /** Nine terminals. */
  | 'abort';

/** Why an option scores as it does. The numbers describe the hand that it leaves. */
export interface Reason {
  readonly kind: ReasonKind;
  /** 0 is tenpai, and -1 a win. */
  readonly shanten: number;
  /** The unseen tiles that lower shanten. */
  readonly ukeire: number;
  /** The chance of winning this round by playing on, from 0 to 1. */
  readonly winChance: number;
  /** The mean points of those wins, without honba, sticks, ura dora or ippatsu. */
  readonly points: number;
  /** The chance that the discard deals in; for a call, the best discard after it. */
  readonly dealInChance: number;
}

/** One legal action, with ExpertBot's score for it and the reason. */
export interface Advice {
  readonly action: Action;
  /** About how many opponents the seat can expect to finish above. A difference of 1 is a place. */
  readonly score: number;
  readonly reason: Reason;
}
