// The standings after each outcome of a round, and the expected final ranks that they imply.
import { ranksOf } from '../../game/engine/outcome';
import { notenDeltas, plainWinDeltas } from '../../game/engine/payments';
import { roundAfter } from '../../game/engine/progression';
import {
  bySeat,
  type EndReason,
  type RoundResult,
  type Seat,
  type Table,
} from '../../game/engine/state';
import type { Rules } from '../../game/rules/options';
import type { Estimators } from '../expert/estimators';
import { floatArray } from '../features/kinds';
import { placementInput } from './placement-model';

/** The scores after a round, and the start of the next one unless the game is over. */
export type Standing = Pick<RoundResult, 'scores' | 'next'>;

export function standingAfter(
  table: Readonly<Table>,
  reason: EndReason,
  dealerWonOrTenpai: boolean,
  deltas: readonly number[],
): Standing {
  const scores = bySeat(table.rules, (seat) => table.players[seat].score + deltas[seat]);
  return { scores, next: roundAfter(table, { reason, dealerWonOrTenpai, scores }) };
}

/** The standings after a win with these base points. It is a tsumo if `from` is `winner`. */
export function standingAfterWin(
  table: Readonly<Table>,
  winner: Seat,
  from: Seat,
  base: number,
): Standing {
  const deltas = plainWinDeltas(table, winner, from, base);
  return standingAfter(table, winner === from ? 'tsumo' : 'ron', winner === table.dealer, deltas);
}

/** The standings after an exhaustive draw. `tenpai` has a bit set for each seat that is tenpai. */
export function standingAfterDraw(table: Readonly<Table>, tenpai: number): Standing {
  const isTenpai = table.players.map((_, seat) => (tenpai & (1 << seat)) !== 0);
  return standingAfter(table, 'exhaustive', isTenpai[table.dealer], notenDeltas(table, isTenpai));
}

/** A seat's expected final rank: 1 plus the sum of each opponent's chance of finishing above it. */
export function expectedRank(
  estimators: Estimators,
  rules: Rules,
  { scores, next }: Standing,
  seat: Seat,
): number {
  if (!next) return ranksOf(scores, rules)[seat];
  let rank = 1;
  for (let other = 0; other < rules.seats; other++) {
    if (other !== seat) rank += estimators.placement(placementInput(rules, next, other, seat));
  }
  return rank;
}

/** The expected final rank of every seat. It evaluates each pair of seats only once. */
export function expectedRanks(
  estimators: Estimators,
  rules: Rules,
  { scores, next }: Standing,
): number[] {
  const ranks = floatArray(rules.seats, 1);
  if (!next) return Object.assign(ranks, ranksOf(scores, rules));
  for (let seat = 1; seat < rules.seats; seat++) {
    for (let other = 0; other < seat; other++) {
      const chanceBelow = estimators.placement(placementInput(rules, next, other, seat));
      ranks[seat] += chanceBelow;
      ranks[other] += 1 - chanceBelow;
    }
  }
  return ranks;
}
