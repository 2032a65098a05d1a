import type { Rules } from '../rules/options';
import type { Seat, Table } from './state';
import { DEPOSIT } from './table-effects';

/** How a game ended. Arrays are by seat. */
export interface Outcome {
  /** With any sticks left on the table given to first place. */
  readonly scores: readonly number[];
  /** 1 is first. Equal scores share a rank only where the rules say so. */
  readonly ranks: readonly number[];
  /** In thousands, after uma and oka. They add up to 0. */
  readonly results: readonly number[];
  readonly winner: Seat;
}

export function ranksOf(scores: readonly number[], rules: Rules): number[] {
  return scores.map((score, seat) => {
    const isAhead = (other: number, otherSeat: Seat): boolean =>
      other > score || (other === score && otherSeat < seat && rules.ties === 'seat');
    return 1 + scores.filter(isAhead).length;
  });
}

/** Splits points in hundreds among those who share a rank; the earliest seat takes the rest. */
function shareOf(points: number, tiedSeats: readonly Seat[], seat: Seat): number {
  const each = Math.floor(points / tiedSeats.length / 100) * 100;
  return seat === tiedSeats[0] ? points - each * (tiedSeats.length - 1) : each;
}

function rounded(score: number, rules: Rules): number {
  if (rules.resultRounding === 'none') return score;
  // Halves go away from zero.
  return Math.sign(score) * Math.round(Math.abs(score) / 1000) * 1000;
}

/** The uma by place for these final scores. */
export function umaFor(scores: readonly number[], rules: Rules): readonly number[] {
  const { uma, floatingUma, returnScore, seats } = rules;
  const floating = scores.filter((score) => score >= returnScore).length;
  if (floatingUma === 'none' || floating === 0 || floating === seats) return uma;
  return floatingUma.slice((floating - 1) * seats, floating * seats);
}

/** The points that first place takes, so that the results add up to 0. */
export function okaFor(scores: readonly number[], rules: Rules): number {
  return scores.reduce((sum, score) => sum + rules.returnScore - rounded(score, rules), 0);
}

export function finalOutcome(table: Readonly<Table>): Outcome {
  const { rules, players } = table;
  const ranks = ranksOf(
    players.map(({ score }) => score),
    rules,
  );
  const tiedSeats = ranks.map((rank) => [...ranks.keys()].filter((seat) => ranks[seat] === rank));
  const scores = players.map(
    ({ score }, seat) =>
      score + (ranks[seat] === 1 ? shareOf(table.sticks * DEPOSIT, tiedSeats[seat], seat) : 0),
  );

  const gains = scores.map((score) => rounded(score, rules) - rules.returnScore);
  const oka = okaFor(scores, rules);
  const bonuses = umaFor(scores, rules).map((uma, place) => uma * 1000 + (place === 0 ? oka : 0));
  const results = gains.map((gain, seat) => {
    const places = bonuses.slice(ranks[seat] - 1, ranks[seat] - 1 + tiedSeats[seat].length);
    const bonus = places.reduce((sum, points) => sum + points);
    // Adding 0 turns -0 into 0.
    return (gain + shareOf(bonus, tiedSeats[seat], seat)) / 1000 + 0;
  });
  return { scores, ranks, results, winner: ranks.indexOf(1) };
}
