// Scores one wait of a hand that the seat has, or could have.
import { EMPTY, seatWind } from '../../game/engine/state';
import { isFirstTurn } from '../../game/engine/table-effects';
import type { SeatView } from '../../game/engine/view';
import { scoreWin, type Score } from '../../game/score/score';
import type { Win } from '../../game/score/win';
import { addKind, copyCounts, type Counts } from '../../game/tiles/counts';
import type { Meld } from '../../game/tiles/meld';
import type { Kind } from '../../game/tiles/tile';

/** The tiles that a seat has melded or set aside. */
export interface Declared {
  readonly melds: readonly Meld[];
  readonly melded: Readonly<Counts>;
  readonly norths: number;
  readonly isClosed: boolean;
}

/** Adds the melded tiles to the counts of the concealed ones. */
export function withMelds(counts: Readonly<Counts>, { melded }: Pick<Declared, 'melded'>): Counts {
  const sumIn = (suit: number): number => counts[suit] + melded[suit];
  return [sumIn(0), sumIn(1), sumIn(2), sumIn(3)];
}

/** Scores a closed hand as if in riichi, and any hand without its concealed red fives. */
export function scoreWait(
  { table, seat }: SeatView,
  declared: Declared,
  waiting: Readonly<Counts>,
  kind: Kind,
  tsumo: boolean,
): Score | null {
  const concealed = copyCounts(waiting);
  addKind(concealed, kind);
  const win: Win = {
    // Given the counts, the scorer reads only the winning tile and the red fives from these.
    tiles: [kind],
    melds: declared.melds,
    tsumo,
    roundWind: table.wind,
    seatWind: seatWind(table, seat),
    riichi: declared.isClosed ? 'single' : 'none',
    ippatsu: false,
    occasion: 'none',
    doraIndicators: table.doraIndicators,
    uraIndicators: EMPTY,
    norths: declared.norths,
  };
  return scoreWin(win, table.rules, { concealed, all: withMelds(concealed, declared) });
}

/** The han that `scoreWait` leaves out if the seat's riichi, past or next, is a double riichi. */
export function doubleRiichiHan({ table, seat }: SeatView): number {
  return Number(table.players[seat].riichi === 'double' || isFirstTurn(table, seat));
}

/** Whether the win would have a yaku without riichi. */
export function hasOwnYaku({ yaku }: Score): boolean {
  return yaku.some(({ id }) => id !== 'riichi' && id !== 'dora' && id !== 'akaDora');
}
