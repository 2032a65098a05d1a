import type { Rules } from '../rules/options';
import { resolveRules } from '../rules/resolve';

/** What both of Tenhou's formats say about a game's rules. */
export interface TenhouGameType {
  readonly seats: 3 | 4;
  readonly length: 'east' | 'east-south';
  readonly redFives: readonly number[];
  readonly openTanyao: boolean;
  /** The final results, in thousands, if the record gets that far. */
  readonly results: readonly number[] | undefined;
  /** Played around 2009. */
  readonly isOld: boolean;
}

export function tenhouRules(type: TenhouGameType): Rules {
  const { seats, length, redFives, openTanyao, results, isOld } = type;
  // Until 2021 results were rounded. Where unrounded ones come out whole, both ways agree.
  const resultRounding = results?.every(Number.isInteger) ? 'thousands' : 'none';
  const isOldEastOnly = isOld && length === 'east';
  return resolveRules({
    seats,
    length,
    openTanyao,
    redFives,
    resultRounding,
    dealerStop: isOld ? 'win' : undefined,
    extensionWinds: isOldEastOnly ? 2 : undefined,
    uma: isOldEastOnly && seats === 4 ? [10, 5, -5, -10] : undefined,
  });
}
