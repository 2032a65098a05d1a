// Computes a ladder's standings from its results, with the totals and ratings of `riichi stats`.
import { FinishingOrders } from '../../arena/statistics/finishing-orders';
import { totalPointsOf } from '../../arena/statistics/players';
import { emptyRoundCounts } from '../../arena/statistics/round-counts';
import type { ActorTally } from '../../arena/statistics/schemas';
import { countSeats, summariseActor } from '../../arena/statistics/statistics';
import { addSeats, emptyActorTally, seatsByPlayer } from '../../arena/statistics/tally';
import type { HistoryPoint, StandingResults } from '../../protocol/ladders';
import { SUMMARY_VERSION, type GameResult, type Summary } from './documents';

/** Each point takes a fit. Their spacing doubles as a ladder grows, so old ones can be reused. */
const MAX_HISTORY_POINTS = 40;
const NO_COUNTS = [0, 1, 2, 3].map(emptyRoundCounts);

const toTenths = (value: number): number => Math.round(10 * value) / 10;

class Totals {
  readonly orders = new FinishingOrders();
  private readonly byName = new Map<string, ActorTally>();

  add({ names, scores, ranks, results, faults, luck }: GameResult): void {
    const outcome = { scores, ranks, results, winner: ranks.indexOf(1) };
    const game = { outcome, counts: NO_COUNTS, rounds: 0, draws: 0, luck };
    for (const [name, seats] of seatsByPlayer(names)) {
      if (!this.byName.has(name)) this.byName.set(name, emptyActorTally(names.length));
      const totals = this.byName.get(name)!;
      addSeats(totals, game, seats);
      for (const seat of seats) totals.faults += faults[seat];
    }
    // The ratings leave luck alone, so that anybody can check them against the final places.
    this.orders.add(names, ranks);
  }

  /** Best first. */
  standings(): StandingResults[] {
    const standings = [...this.orders.ratings()].map(([name, { mean, ci95 }]) => {
      const totals = this.byName.get(name)!;
      const own = summariseActor(totals, name, 0);
      const { averageRank, averageRankCi95, adjustedRank, adjustedRankCi95 } = own;
      return {
        name,
        games: countSeats(totals),
        rating: mean,
        ratingCi95: ci95,
        totalPoints: totalPointsOf(totals),
        ...{ averageRank, averageRankCi95, adjustedRank, adjustedRankCi95 },
        placements: own.placements,
        faults: own.faults,
      };
    });
    return standings.sort((a, b) => b.rating - a.rating);
  }
}

/** `results` are all of the ladder's, in order. `previous` is any earlier summary of it. */
export function summarise(
  results: readonly GameResult[],
  previous: Pick<Summary, 'revision' | 'history'>,
): Summary {
  const games = results.filter(({ isVoid }) => !isVoid);
  const firstChange = results.find(({ revision }) => revision > previous.revision)?.index;
  const spacing = 2 ** Math.max(0, Math.ceil(Math.log2(games.length / MAX_HISTORY_POINTS)));
  const totals = new Totals();
  const history: HistoryPoint[] = [];
  let standings: StandingResults[] = [];
  for (const [before, game] of games.entries()) {
    totals.add(game);
    const isLast = before + 1 === games.length;
    if (!isLast && (before + 1) % spacing !== 0) continue;
    const isUnchanged = !isLast && game.index < (firstChange ?? Infinity);
    const known = isUnchanged && previous.history.find((point) => point.games === before + 1);
    if (!known) standings = totals.standings();
    history.push(
      known || {
        games: before + 1,
        at: game.finishedAt,
        values: standings.map((own) => [own.name, toTenths(own.rating), toTenths(own.totalPoints)]),
      },
    );
  }

  const above = totals.orders.headToHead();
  const actors = standings.map(({ name }) => totals.orders.stored.names.indexOf(name));
  return {
    version: SUMMARY_VERSION,
    revision: results.reduce((max, { revision }) => Math.max(max, revision), 0),
    standings,
    finishedAbove: actors.map((one) => actors.map((other) => above[one][other])),
    history,
  };
}
