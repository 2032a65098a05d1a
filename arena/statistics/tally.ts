// The running totals of a simulation. All are integers, so the order of addition does not matter.
import type { Fault } from '../../bots/host/hosted-bot';
import { midranks } from '../../game/engine/midranks';
import type { Transcript } from '../../records/record';
import type { MatchResult } from '../match/match';
import { COUNT_NAMES, emptyRoundCounts } from './round-counts';
import type { ActorTally, RankSums, Tally } from './schemas';
import { PLACE_SCALE, RANK_SCALE } from './units';

export type { Tally };

export interface PlayedGame extends MatchResult {
  /** The game's index in its run, from 0. */
  readonly index: number;
  /** The actor in each seat. */
  readonly seating: readonly number[];
  /** The ranks that each seat gained by luck, times RANK_SCALE, if the run measures luck. */
  readonly luck?: readonly number[];
  /** Present if the run keeps transcripts. */
  readonly transcript?: Transcript;
}

/** What the totals need of a game, whether it was played here or read from a record. */
export type CountedGame = Pick<PlayedGame, 'outcome' | 'counts' | 'rounds' | 'draws' | 'luck'>;

/** Identifies one game of a run, with the seed and seating that reproduce it. */
export interface GameReference {
  readonly game: number;
  readonly seed: string;
  readonly seating: readonly number[];
}

/** A bot's fault, with the seed and seating that reproduce its game. */
export interface FaultReport extends GameReference, Fault {
  readonly actor: number;
}

/** A fault, with the name of the actor in each seat. */
export interface NamedFault extends FaultReport {
  readonly players: readonly string[];
}

export const MAX_REPORTED_FAULTS = 10;
const MAX_FAULT_LENGTH = 1200;
const STRETCHES_PER_DOUBLING = 4;

const zeros = (length: number): number[] => new Array<number>(length).fill(0);

export function emptyActorTally(seats: number): ActorTally {
  return {
    placements: zeros(seats),
    rounds: 0,
    draws: 0,
    score: 0,
    result: 0,
    busts: 0,
    faults: 0,
    faultyGames: 0,
    counts: emptyRoundCounts(),
    best: null,
    worst: null,
  };
}

export function emptyTally(seats: number, actors = seats, isLeague = false): Tally {
  return {
    games: 0,
    rounds: 0,
    draws: 0,
    discards: 0,
    actors: Array.from({ length: actors }, () => emptyActorTally(seats)),
    stretches: {},
    firstFaults: [],
    ...(isLeague && { orders: {} }),
  };
}

/** Converts to integers by rounding the cumulative sums, so that zero-sum luck stays zero-sum. */
export function quantiseLuck(luck: readonly number[]): number[] {
  let sum = 0;
  return luck.map((ranks) => -Math.round(sum) + Math.round((sum += RANK_SCALE * ranks)) + 0);
}

/** By seat, in the unit of the totals. */
export function scaledRanks({ outcome }: CountedGame): number[] {
  return midranks(outcome.ranks).map((rank) => RANK_SCALE * rank);
}

function toRankSums(ranks: number[]): RankSums {
  return { samples: 1, ranks, products: ranks.map((rank) => ranks.map((other) => rank * other)) };
}

/** Adds to `target` in place, or returns a copy of the addend if `target` is undefined. */
export function addRankSums(target: RankSums | undefined, addend: Readonly<RankSums>): RankSums {
  const { samples, ranks, products } = addend;
  if (!target) return { samples, ranks: [...ranks], products: products.map((row) => [...row]) };
  target.samples += samples;
  products.forEach((row, actor) => {
    target.ranks[actor] += ranks[actor];
    row.forEach((product, other) => (target.products[actor][other] += product));
  });
  return target;
}

export function toFaultReport(
  { index, seed, seating }: Pick<PlayedGame, 'index' | 'seed' | 'seating'>,
  { seat, round, message, where }: Fault,
): FaultReport {
  const fault = { seat, round, message: message.slice(0, MAX_FAULT_LENGTH) };
  return { game: index, seed, seating, actor: seating[seat], ...fault, ...(where && { where }) };
}

export function toNamedFault(fault: FaultReport, names: readonly string[]): NamedFault {
  return { ...fault, players: fault.seating.map((actor) => names[actor]) };
}

export function countFaults({ actors }: Readonly<Tally>): number {
  return actors.reduce((sum, actor) => sum + actor.faults, 0);
}

function recordFaults(tally: Tally, reports: readonly FaultReport[]): void {
  const all = [...tally.firstFaults, ...reports].sort((a, b) => a.game - b.game || a.seat - b.seat);
  tally.firstFaults = all.slice(0, MAX_REPORTED_FAULTS);
}

/** On a tie, the earlier game is kept. */
function updateExtremes(totals: ActorTally, candidate: ActorTally['best']): void {
  if (!candidate) return;
  const beats = (kept: ActorTally['best'], sign: number): boolean =>
    !kept || (sign * (candidate.score - kept.score) || kept.game - candidate.game) > 0;
  if (beats(totals.best, 1)) totals.best = candidate;
  if (beats(totals.worst, -1)) totals.worst = candidate;
}

/** Adds all the seats that one actor took in a game. Their ranks are not independent. */
export function addSeats(totals: ActorTally, game: CountedGame, seats: readonly number[]): void {
  const { outcome, counts, luck } = game;
  for (const seat of seats) {
    const rank = outcome.ranks[seat];
    const sharers = outcome.ranks.filter((other) => other === rank).length;
    for (let place = rank - 1; place < rank - 1 + sharers; place++) {
      totals.placements[place] += PLACE_SCALE / sharers;
    }
    totals.rounds += game.rounds;
    totals.draws += game.draws;
    totals.score += outcome.scores[seat];
    totals.result += Math.round(1000 * outcome.results[seat]);
    if (outcome.scores[seat] < 0) totals.busts++;
    for (const name of COUNT_NAMES) totals.counts[name] += counts[seat][name];
  }
  const ownSum = (values: readonly number[]): number =>
    seats.reduce((sum, seat) => sum + values[seat], 0);
  const sample = [seats.length, ownSum(scaledRanks(game))];
  totals.ranks = addRankSums(totals.ranks, toRankSums(sample));
  if (luck) totals.withLuck = addRankSums(totals.withLuck, toRankSums([...sample, ownSum(luck)]));
}

/** The seats of each distinct player. */
export function seatsByPlayer<Player>(seating: readonly Player[]): Map<Player, number[]> {
  const seats = new Map<Player, number[]>();
  seating.forEach((player, seat) => seats.set(player, [...(seats.get(player) ?? []), seat]));
  return seats;
}

function addGame(tally: Tally, game: PlayedGame): void {
  const { index, seed, seating, outcome, faults } = game;
  tally.games++;
  tally.rounds += game.rounds;
  tally.draws += game.draws;
  tally.discards += game.discards;
  for (const [actor, seats] of seatsByPlayer(seating)) {
    addSeats(tally.actors[actor], game, seats);
    if (faults.length > 0) tally.actors[actor].faultyGames++;
  }
  seating.forEach((actor, seat) => {
    const totals = tally.actors[actor];
    updateExtremes(totals, { game: index, seed, seating, seat, score: outcome.scores[seat] });

    const own = faults.filter((fault) => fault.seat === seat);
    totals.faults += own.length;
    if (own.length > 0) recordFaults(tally, [toFaultReport(game, own[0])]);
  });
}

/** Seats that share a place are listed in the order of their `tieBreaks`. */
export function addFinishingOrder(
  tally: Pick<Tally, 'orders' | 'orderLuck'>,
  game: Pick<PlayedGame, 'seating' | 'luck'> & { outcome: Pick<PlayedGame['outcome'], 'ranks'> },
  tieBreaks = game.seating,
): void {
  const { seating, luck } = game;
  const { ranks } = game.outcome;
  const seats = [...seating.keys()].sort(
    (a, b) => ranks[a] - ranks[b] || tieBreaks[a] - tieBreaks[b],
  );
  const order = seats
    .map((seat, place) => `${ranks[seat] === place + 1 ? ',' : '='}${seating[seat]}`)
    .join('')
    .slice(1);
  tally.orders![order] = (tally.orders![order] ?? 0) + 1;
  if (!luck) return;
  const sums = (tally.orderLuck ??= {});
  sums[order] = addRankSums(sums[order], toRankSums(seats.map((seat) => luck[seat])));
}

/** Adds games that together are one independent sample. */
export function addSample(tally: Tally, games: readonly PlayedGame[]): void {
  const { actors, orders, stretches } = tally;
  for (const game of games) addGame(tally, game);
  if (orders) return games.forEach((game) => addFinishingOrder(tally, game));

  const ranks = zeros(games[0].luck ? 2 * actors.length : actors.length);
  for (const game of games) {
    const { seating, luck } = game;
    const bySeat = scaledRanks(game);
    seating.forEach((actor, seat) => {
      ranks[actor] += bySeat[seat];
      if (luck) ranks[actors.length + actor] += luck[seat];
    });
  }
  const sampleNumber = games[0].index / games.length + 1;
  const stretch = Math.ceil(STRETCHES_PER_DOUBLING * Math.log2(sampleNumber));
  stretches[stretch] = addRankSums(stretches[stretch], toRankSums(ranks));
}

/** Adds nested numbers to `target` in place. Whatever it lacks is copied from the addend. */
function addDeep(target: object, addend: object): void {
  const sums = target as Record<string, number | object | undefined>;
  for (const [key, value] of Object.entries(addend as typeof sums)) {
    if (sums[key] === undefined) sums[key] = structuredClone(value);
    else if (typeof sums[key] === 'number') sums[key] += value as number;
    else if (value) addDeep(sums[key], value as object);
  }
}

export function addTally(tally: Tally, { actors, firstFaults, ...sums }: Readonly<Tally>): void {
  addDeep(tally, sums);
  actors.forEach(({ best, worst, ...actorSums }, actor) => {
    addDeep(tally.actors[actor], actorSums);
    updateExtremes(tally.actors[actor], best);
    updateExtremes(tally.actors[actor], worst);
  });
  recordFaults(tally, firstFaults);
}
