import type { Action } from '../../game/engine/actions';
import type { SeatView } from '../../game/engine/view';
import type { Tile } from '../../game/tiles/tile';

/** The main purpose of an option. */
export type ReasonKind =
  /** Tsumo or ron. */
  | 'win'
  /** A discard that works towards tenpai. */
  | 'build'
  /** A discard that keeps tenpai without riichi. */
  | 'tenpai'
  | 'riichi'
  /** A discard that takes a significant risk of dealing in, other than as a fold. */
  | 'push'
  /** A pass, or one of the safest discards, when the best plan against a threat is to fold. */
  | 'fold'
  /** A chi or pon towards a win. */
  | 'call'
  /** A chi or pon that only aims to be tenpai in an exhaustive draw. */
  | 'lateTenpai'
  | 'pass'
  | 'kan'
  | 'north'
  /** An abortive draw by nine terminals. */
  | 'abort';

/** The reason for an option's score. The numbers describe the hand that the option leaves. */
export interface Reason {
  readonly kind: ReasonKind;
  /** 0 is tenpai, and -1 a win. */
  readonly shanten: number;
  /** The unseen tiles that lower shanten. */
  readonly ukeire: number;
  /** The chance of winning this round, from 0 to 1. It allows for folding later. */
  readonly winChance: number;
  /** The mean points of those wins, without honba, sticks, ura dora or ippatsu. */
  readonly points: number;
  /** The tile that opponents may win on, if any. For a call, it is the best discard after it. */
  readonly discard: Tile | null;
  /** The chance that this tile deals in, and the expected cost of that, in places. */
  readonly dealInChance: number;
  readonly dealInCost: number;
  /** The expected cost of folding from the next turn on, in places. It is 0 in riichi. */
  readonly foldCost: number;
}

/** One legal action, with ExpertBot's score for it and the reason. */
export interface Advice {
  readonly action: Action;
  /** The expected number of opponents that the seat finishes above. 1 more is one place better. */
  readonly score: number;
  readonly reason: Reason;
}

/** Whether the seat has a turn or a call window, where there is something to advise on. */
export function isDeciding({ table, mustAct }: SeatView): boolean {
  return mustAct && (table.step === 'turn' || table.step === 'callWindow');
}
