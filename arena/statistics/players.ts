// The simulator's statistics for the players of recorded games.
import * as z from 'zod/mini';
import { luckOf } from '../../analysis/luck/luck';
import { firstView, followEvent } from '../../game/engine/follow';
import { bySeat } from '../../game/engine/state';
import { InputError, quote } from '../../game/errors';
import { checkTranscript, type Transcript } from '../../records/record';
import { dealOf, resultOf } from '../../records/transcript';
import { expecting, optionsSchema, parseWith } from '../../records/validation/parse';
import { countRound, emptyRoundCounts } from './round-counts';
import { summariseActor, defaultRankPoints, type ActorStatistics } from './statistics';
import { addSeat, emptyActorTally, quantiseLuck, type ActorTally, type CountedGame } from './tally';

/** One player's results at tables of one size. */
export interface PlayerStatistics extends ActorStatistics {
  /** Three or four. Ranks at the two kinds of table cannot be averaged together. */
  readonly seats: number;
  /** A name that took several seats in a game counts once for each. */
  readonly games: number;
  readonly rounds: number;
}

/** A game needs an end to have ranks. Hands may be hidden, since all that is counted is public. */
export function isCountable({ outcome }: Transcript): boolean {
  return outcome !== null;
}

function countGame(game: Transcript, luck?: readonly number[]): CountedGame {
  const { rules, outcome } = game;
  const counts = bySeat(rules, emptyRoundCounts);
  const rounds = game.rounds.filter(resultOf);
  for (const round of rounds) {
    const { table } = round.events.reduce(followEvent, firstView(rules, null));
    const { scores } = dealOf(round).start;
    counts.forEach((own, seat) => countRound(own, table, seat, scores[seat]));
  }
  const draws = rounds.filter(
    (round) => !['ron', 'tsumo'].includes(resultOf(round)!.reason),
  ).length;
  const whole = luck ? quantiseLuck(luck) : undefined;
  return { outcome: outcome!, counts, rounds: rounds.length, draws, luck: whole };
}

interface PlayerTally {
  readonly name: string;
  readonly totals: ActorTally;
  /** Summed over its games, whose rules may differ. */
  startScores: number;
}

interface StoredTotals {
  readonly games: number;
  readonly players: PlayerTally[];
}

const playerKey = (name: string, seats: number): string => `${seats} ${name}`;

/** Takes games one at a time, and keeps only a few totals for each player. */
export class PlayerTotals {
  games: number;
  private readonly players = new Map<string, PlayerTally>();

  constructor(saved: StoredTotals = { games: 0, players: [] }) {
    this.games = saved.games;
    for (const player of structuredClone(saved.players)) this.register(player);
  }

  /** By seat, `names` has null for a seat to leave out, and `luck` is in ranks gained. */
  add(
    game: Transcript,
    names: readonly (string | null | undefined)[],
    luck?: readonly number[],
  ): void {
    const { seats, startScore } = game.rules;
    const counted = countGame(game, luck);
    this.games++;
    for (let seat = 0; seat < seats; seat++) {
      const { [seat]: name = '' } = names;
      if (name === null) continue;
      const player =
        this.players.get(playerKey(name, seats)) ??
        // A name that was cut out of a file would keep all of that file's text in memory.
        this.register({ name: structuredClone(name), totals: emptyActorTally(seats), startScores: 0 });
      addSeat(player.totals, counted, seat);
      player.startScores += startScore;
    }
  }

  /** Plain data, from which the constructor goes on. */
  toStored(): StoredTotals {
    return { games: this.games, players: [...this.players.values()] };
  }

  /** Those with the most games first, and the better among equals. */
  statistics(): PlayerStatistics[] {
    const all = [...this.players.values()].map(({ name, totals, startScores }) => {
      const seats = totals.placements.length;
      const games = totals.placements.reduce((sum, times) => sum + times);
      const own = summariseActor(totals, name, startScores / games, defaultRankPoints(seats));
      return Object.assign({ name, seats, games, rounds: totals.rounds }, own);
    });
    return all.sort((a, b) => b.games - a.games || a.averageRank - b.averageRank);
  }

  private register(player: PlayerTally): PlayerTally {
    this.players.set(playerKey(player.name, player.totals.placements.length), player);
    return player;
  }
}

/** The options of `playerStatistics`. */
export interface PlayerStatisticsOptions {
  /** Whether to give ranks with their luck taken out as well. */
  readonly luck?: boolean;
}

const statisticsOptionsSchema = optionsSchema('playerStatistics', {
  luck: z.optional(z.boolean(expecting('this is true or false'))),
});

/** The results of each player in some games, as `riichi stats` gives them, less unfinished games. */
export function playerStatistics(
  games: Iterable<Transcript>,
  options: PlayerStatisticsOptions = {},
): PlayerStatistics[] {
  parseWith(statisticsOptionsSchema, options);
  const totals = new PlayerTotals();
  if (typeof games !== 'object' || !(Symbol.iterator in Object(games))) {
    throw new InputError(`playerStatistics takes a list of transcripts, not ${quote(games)}`);
  }
  for (const game of games) {
    checkTranscript(game);
    if (!isCountable(game)) continue;
    totals.add(game, game.players, options.luck ? luckOf(game)?.total : undefined);
  }
  return totals.statistics();
}
