// Statistics for the players of recorded games, with the same fields as a simulation's.
import * as z from 'zod/mini';
import { luckOf } from '../../analysis/luck/luck';
import { bySeat } from '../../game/engine/state';
import { InputError, quote } from '../../game/errors';
import { checkTranscript, type Transcript } from '../../records/record';
import { dealOf, resultOf } from '../../records/transcript';
import { expectedError, optionsSchema, parseWith } from '../../records/validation';
import { walkEvents } from '../../records/walk-events';
import { FinishingOrders } from './finishing-orders';
import type { Interval } from './intervals';
import { countRound, emptyRoundCounts } from './round-counts';
import type { ActorTally, NamedOrders, PlayerTally } from './schemas';
import { countSeats, summariseActor, type ActorStatistics } from './statistics';
import { addSeats, emptyActorTally, quantiseLuck, seatsByPlayer, type CountedGame } from './tally';

/** One player's results in either three-player or four-player games. */
export interface PlayerStatistics extends ActorStatistics {
  /** 3 or 4. Ranks from the two table sizes cannot be averaged together. */
  readonly seats: number;
  /** A name that took several seats in a game counts once for each. */
  readonly games: number;
  readonly rounds: number;
  /** The sum of the results after uma and oka, in thousands. */
  readonly totalPoints: number;
  /** As in a league, with the average of all players at this table size at 0. */
  readonly rating: number;
  readonly ratingCi95: Interval;
}

type UnratedPlayer = Omit<PlayerStatistics, 'rating' | 'ratingCi95'>;

export const totalPointsOf = ({ result }: Readonly<ActorTally>): number => result / 1000;

/** The game must be finished. Its hands may be hidden, since only public facts are counted. */
function countGame(game: Transcript, luck?: readonly number[]): CountedGame {
  const { rules } = game;
  const counts = bySeat(rules, emptyRoundCounts);
  const rounds = game.rounds.filter(resultOf);
  let draws = 0;
  for (const round of rounds) {
    const { table } = [...walkEvents(rules, round.events, null)].at(-1)!.after;
    const { scores } = dealOf(round).start;
    counts.forEach((own, seat) => countRound(own, table, seat, scores[seat]));
    if (!['ron', 'tsumo'].includes(table.result!.reason)) draws++;
  }
  const quantised = luck && quantiseLuck(luck);
  return { outcome: game.outcome!, counts, rounds: rounds.length, draws, luck: quantised };
}

interface StoredTotals {
  readonly games: number;
  readonly players: PlayerTally[];
}

const playerKey = (name: string, seats: number): string => `${seats} ${name}`;

/** Accumulates games one at a time, and keeps only a few totals for each player. */
export class PlayerTotals {
  games: number;
  private readonly players = new Map<string, PlayerTally>();

  constructor(saved: StoredTotals = { games: 0, players: [] }) {
    this.games = saved.games;
    for (const player of saved.players) this.register(player);
  }

  /** Both lists are by seat. A null name excludes that seat, and `luck` is in ranks gained. */
  add(
    game: Transcript,
    names: readonly (string | null | undefined)[],
    luck?: readonly number[],
  ): void {
    const { seats, startScore } = game.rules;
    const { faults = [] } = game;
    const counted = countGame(game, luck);
    this.games++;
    const seating = bySeat(game.rules, (seat) => (names[seat] === undefined ? '' : names[seat]));
    for (const [name, ownSeats] of seatsByPlayer(seating)) {
      if (name === null) continue;
      const player =
        this.players.get(playerKey(name, seats)) ??
        this.register({ name, totals: emptyActorTally(seats), startScores: 0 });
      addSeats(player.totals, counted, ownSeats);
      player.totals.faults += faults.filter(({ seat }) => ownSeats.includes(seat)).length;
      if (faults.length > 0) player.totals.faultyGames++;
      player.startScores += ownSeats.length * startScore;
    }
  }

  /** Returns plain data, from which the constructor can resume. */
  toStored(): StoredTotals {
    return { games: this.games, players: [...this.players.values()] };
  }

  /** Sorted by number of games, descending, and then by average rank. */
  statistics(): UnratedPlayer[] {
    const all = [...this.players.values()].map(({ name, totals, startScores }) => {
      const seats = totals.placements.length;
      const games = countSeats(totals);
      const own = summariseActor(totals, name, startScores / games);
      const totalPoints = totalPointsOf(totals);
      return Object.assign({ name, seats, games, rounds: totals.rounds, totalPoints }, own);
    });
    return all.sort((a, b) => b.games - a.games || a.averageRank - b.averageRank);
  }

  private register(source: PlayerTally): PlayerTally {
    // Copy the name too: as a V8 string slice, it would keep its whole file's text in memory.
    const player = structuredClone(source);
    this.players.set(playerKey(player.name, player.totals.placements.length), player);
    return player;
  }
}

/** Rates every player of the games, since a rating depends on those of the opponents. */
export class PlayerRatings {
  /** For three players, and for four. */
  private readonly orders: FinishingOrders[];

  constructor(saved: readonly NamedOrders[] = []) {
    this.orders = [0, 1].map((index) => new FinishingOrders(saved[index]));
  }

  /** `luck` is in ranks gained. Names are compared in NFC. */
  add({ rules, players, outcome }: Transcript, luck?: readonly number[]): void {
    const names = bySeat(rules, (seat) => (players[seat] ?? '').normalize());
    this.orders[rules.seats - 3].add(names, outcome!.ranks, luck && quantiseLuck(luck));
  }

  toStored(): NamedOrders[] {
    return this.orders.map(({ stored }) => stored);
  }

  rate(players: readonly UnratedPlayer[]): PlayerStatistics[] {
    const ratings = this.orders.map((orders) => orders.ratings());
    return players.map(({ name, seats, games, rounds, ...rest }) => {
      const { mean, ci95 } = ratings[seats - 3].get(name.normalize())!;
      return { name, seats, games, rounds, rating: mean, ratingCi95: ci95, ...rest };
    });
  }
}

/** The options of `playerStatistics`. */
export interface PlayerStatisticsOptions {
  /** Whether to report luck-adjusted ranks as well. */
  readonly luck?: boolean;
}

const statisticsOptionsSchema = optionsSchema('playerStatistics', {
  luck: z.optional(z.boolean(expectedError('this is true or false'))),
});

/**
 * Computes each player's results, as `riichi stats` does. Unfinished games are skipped, but every
 * other transcript counts, even a copy.
 */
export function playerStatistics(
  games: Iterable<Transcript>,
  options: PlayerStatisticsOptions = {},
): PlayerStatistics[] {
  parseWith(statisticsOptionsSchema, options);
  const [totals, ratings] = [new PlayerTotals(), new PlayerRatings()];
  if (typeof games !== 'object' || !(Symbol.iterator in Object(games))) {
    throw new InputError(`playerStatistics takes a list of transcripts, not ${quote(games)}`);
  }
  for (const game of games) {
    checkTranscript(game);
    if (!game.outcome) continue;
    const luck = options.luck ? luckOf(game)?.total : undefined;
    totals.add(game, game.players, luck);
    ratings.add(game, luck);
  }
  return ratings.rate(totals.statistics());
}
