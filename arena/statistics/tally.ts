// The running totals of a simulation. All are integers, so the order of addition does not matter.
// Progress files store them, so any change of shape needs a new version in progress-file.ts.
import type { Fault } from '../../bots/host/hosted-bot';
import type { Transcript } from '../../records/record';
import type { MatchResult } from '../match/match';
import { COUNT_NAMES, emptyRoundCounts, type RoundCounts } from './round-counts';

export interface PlayedGame extends MatchResult {
  /** The game's index in its run, from 0. */
  readonly index: number;
  /** The actor in each seat. */
  readonly seating: readonly number[];
  /** The ranks that each seat gained by luck, times LUCK_SCALE, if the run measures luck. */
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

interface ScoredGame extends GameReference {
  readonly score: number;
  /** Missing in totals from a progress file of version 1. */
  readonly seat?: number;
}

export interface ActorTally {
  placements: number[];
  rounds: number;
  draws: number;
  score: number;
  /** After uma and oka, in points. */
  result: number;
  /** Games that ended with a negative score. */
  busts: number;
  faults: number;
  counts: RoundCounts;
  best: ScoredGame | null;
  worst: ScoredGame | null;
  /** This actor's own ranks and luck, over the games whose luck is known. */
  withLuck?: RankSums;
}

/** A bot's fault, with the seed and seating that reproduce its game. */
export interface FaultReport extends GameReference, Fault {
  readonly actor: number;
}

/** A fault, with the name of the actor in each seat. */
export interface NamedFault extends FaultReport {
  readonly players: readonly string[];
}

/** Sums over independent samples, each of which is the games of one seed. */
export interface RankSums {
  samples: number;
  /** The sum of each actor's ranks, followed by the sum of each actor's luck if that is measured. */
  ranks: number[];
  /** Entry [i][j] is the sum over samples of the product of the sample's values i and j. */
  products: number[][];
}

export interface Tally {
  games: number;
  rounds: number;
  /** Rounds that nobody won. */
  draws: number;
  discards: number;
  actors: ActorTally[];
  /** Sums by stretch of the run. Stretches grow geometrically, for the convergence chart. */
  stretches: Record<number, RankSums>;
  /** In a league, this replaces `stretches`: the count of each finishing order, such as `4,0,2,1`. */
  orders?: Record<string, number>;
  /** The first fault of each actor in each game, for the earliest games that had any. */
  firstFaults: FaultReport[];
}

/** Luck is kept in hundredths of a rank. Finer units could overflow the sums of their squares. */
export const LUCK_SCALE = 100;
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
  return luck.map((ranks) => -Math.round(sum) + Math.round((sum += LUCK_SCALE * ranks)) + 0);
}

function toRankSums(ranks: number[]): RankSums {
  return { samples: 1, ranks, products: ranks.map((rank) => ranks.map((other) => rank * other)) };
}

/** Adds to `target` in place, or to new sums if it is undefined. */
export function addRankSums(target: RankSums | undefined, addend: Readonly<RankSums>): RankSums {
  const { length } = addend.ranks;
  const sums = target ?? {
    samples: 0,
    ranks: zeros(length),
    products: addend.ranks.map(() => zeros(length)),
  };
  sums.samples += addend.samples;
  addend.products.forEach((row, actor) => {
    sums.ranks[actor] += addend.ranks[actor];
    row.forEach((product, other) => (sums.products[actor][other] += product));
  });
  return sums;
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
  const all = [...tally.firstFaults, ...reports];
  tally.firstFaults = all
    .sort((a, b) => a.game - b.game || a.seat - b.seat)
    .slice(0, MAX_REPORTED_FAULTS);
}

/** On a tie, the earlier game is kept. */
function updateExtremes(totals: ActorTally, candidate: ScoredGame | null): void {
  if (!candidate) return;
  const beats = (kept: ScoredGame | null, sign: number): boolean =>
    !kept || (sign * (candidate.score - kept.score) || kept.game - candidate.game) > 0;
  if (beats(totals.best, 1)) totals.best = candidate;
  if (beats(totals.worst, -1)) totals.worst = candidate;
}

function addCounts(counts: RoundCounts, addend: Readonly<RoundCounts>): void {
  for (const name of COUNT_NAMES) counts[name] += addend[name];
}

export function addSeat(totals: ActorTally, game: CountedGame, seat: number): void {
  const { outcome, counts, luck } = game;
  totals.placements[outcome.ranks[seat] - 1]++;
  totals.rounds += game.rounds;
  totals.draws += game.draws;
  totals.score += outcome.scores[seat];
  totals.result += Math.round(1000 * outcome.results[seat]);
  if (outcome.scores[seat] < 0) totals.busts++;
  addCounts(totals.counts, counts[seat]);
  if (!luck) return;
  totals.withLuck = addRankSums(totals.withLuck, toRankSums([outcome.ranks[seat], luck[seat]]));
}

function addGame(tally: Tally, game: PlayedGame): void {
  const { index, seed, seating, outcome, faults } = game;
  tally.games++;
  tally.rounds += game.rounds;
  tally.draws += game.draws;
  tally.discards += game.discards;
  seating.forEach((actor, seat) => {
    const totals = tally.actors[actor];
    addSeat(totals, game, seat);
    updateExtremes(totals, { game: index, seed, seating, seat, score: outcome.scores[seat] });

    const own = faults.filter((fault) => fault.seat === seat);
    totals.faults += own.length;
    if (own.length > 0) recordFaults(tally, [toFaultReport(game, own[0])]);
  });
}

/** Tied actors are ordered by seat, which favours none of them, since seats are random. */
function finishingOrder({ seating, outcome: { ranks } }: PlayedGame): string {
  const seats = [...seating.keys()].sort((a, b) => ranks[a] - ranks[b]);
  return seats.map((seat) => seating[seat]).join();
}

/** Adds games that together are one independent sample. */
export function addSample(tally: Tally, games: readonly PlayedGame[]): void {
  const { actors, orders, stretches } = tally;
  for (const game of games) addGame(tally, game);
  if (orders) {
    for (const order of games.map(finishingOrder)) orders[order] = (orders[order] ?? 0) + 1;
    return;
  }

  const ranks = zeros(games[0].luck ? 2 * actors.length : actors.length);
  for (const { seating, outcome, luck } of games) {
    seating.forEach((actor, seat) => {
      ranks[actor] += outcome.ranks[seat];
      if (luck) ranks[actors.length + actor] += luck[seat];
    });
  }
  const sampleNumber = games[0].index / games.length + 1;
  const stretch = Math.ceil(STRETCHES_PER_DOUBLING * Math.log2(sampleNumber));
  stretches[stretch] = addRankSums(stretches[stretch], toRankSums(ranks));
}

const SUMMED_FIELDS = ['rounds', 'draws', 'score', 'result', 'busts', 'faults'] as const;

export function addTally(tally: Tally, other: Readonly<Tally>): void {
  const { actors, stretches, orders } = tally;
  for (const name of ['games', 'rounds', 'draws', 'discards'] as const) tally[name] += other[name];
  actors.forEach((totals, actor) => {
    const addend = other.actors[actor];
    for (const name of SUMMED_FIELDS) totals[name] += addend[name];
    addend.placements.forEach((count, place) => (totals.placements[place] += count));
    addCounts(totals.counts, addend.counts);
    updateExtremes(totals, addend.best);
    updateExtremes(totals, addend.worst);
    if (addend.withLuck) totals.withLuck = addRankSums(totals.withLuck, addend.withLuck);
  });
  for (const [stretch, sums] of Object.entries(other.stretches)) {
    stretches[Number(stretch)] = addRankSums(stretches[Number(stretch)], sums);
  }
  for (const [order, times] of Object.entries(other.orders ?? {})) {
    orders![order] = (orders![order] ?? 0) + times;
  }
  recordFaults(tally, other.firstFaults);
}
