// Running totals of a simulation. All are whole numbers, so the order of adding does not matter.
// A run's progress file stores them, so a change of shape needs a new version there.
import type { Transcript } from '../../game/records/record';
import type { Fault } from '../match/game-loop';
import type { MatchResult } from '../match/match';
import { COUNT_NAMES, noRoundCounts, type RoundCounts } from './round-counts';

export interface PlayedGame extends MatchResult {
  /** The game's place in its run, from 0. */
  readonly index: number;
  /** The actor in each seat. */
  readonly seating: readonly number[];
  /** If the run keeps transcripts. */
  readonly transcript?: Transcript;
}

/** Enough to play one game of a run again. */
export interface GameReference {
  readonly game: number;
  readonly seed: string;
  readonly seating: readonly number[];
}

interface ScoredGame extends GameReference {
  readonly score: number;
}

interface ActorTally {
  placements: number[];
  score: number;
  /** After uma and oka, in points. */
  result: number;
  /** Games that ended below zero. */
  busts: number;
  faults: number;
  counts: RoundCounts;
  best: ScoredGame | null;
  worst: ScoredGame | null;
}

export interface FaultReport extends GameReference, Fault {
  readonly actor: number;
}

/** Sums over independent samples: games or, in a duplicate run, sets of games. */
export interface RankSums {
  samples: number;
  /** By actor, its ranks added up. */
  ranks: number[];
  /** For two actors, the products of their total ranks in each sample. */
  products: number[][];
}

export interface Tally {
  games: number;
  rounds: number;
  /** Rounds that nobody won. */
  draws: number;
  discards: number;
  actors: ActorTally[];
  /** By stretches of the run that grow in length, from which its convergence can be drawn. */
  stretches: Record<number, RankSums>;
  /** The first fault of each actor in each game, for the earliest games that had any. */
  firstFaults: FaultReport[];
}

const FAULTS_KEPT = 10;
const LONGEST_FAULT = 1200;
const STRETCHES_PER_DOUBLING = 4;

const zeros = (length: number): number[] => new Array<number>(length).fill(0);

export function emptyTally(seats: number): Tally {
  const actors = Array.from({ length: seats }, () => ({
    placements: zeros(seats),
    score: 0,
    result: 0,
    busts: 0,
    faults: 0,
    counts: noRoundCounts(),
    best: null,
    worst: null,
  }));
  return { games: 0, rounds: 0, draws: 0, discards: 0, actors, stretches: {}, firstFaults: [] };
}

export function emptyRankSums(seats: number): RankSums {
  return { samples: 0, ranks: zeros(seats), products: zeros(seats).map(() => zeros(seats)) };
}

export function addRankSums(sums: RankSums, more: Readonly<RankSums>): RankSums {
  sums.samples += more.samples;
  more.products.forEach((row, actor) => {
    sums.ranks[actor] += more.ranks[actor];
    row.forEach((product, other) => (sums.products[actor][other] += product));
  });
  return sums;
}

export function faultReport(
  { index, seed, seating }: Pick<PlayedGame, 'index' | 'seed' | 'seating'>,
  { seat, round, message: text }: Fault,
): FaultReport {
  const message = text.slice(0, LONGEST_FAULT);
  return { game: index, seed, seating, actor: seating[seat], seat, round, message };
}

function keepFaults(tally: Tally, reports: readonly FaultReport[]): void {
  const all = [...tally.firstFaults, ...reports];
  tally.firstFaults = all.sort((a, b) => a.game - b.game || a.seat - b.seat).slice(0, FAULTS_KEPT);
}

/** Of equal scores, the earlier game is kept. */
function keepExtremes(totals: ActorTally, candidate: ScoredGame | null): void {
  if (!candidate) return;
  const beats = (kept: ScoredGame | null, sign: number): boolean =>
    !kept || (sign * (candidate.score - kept.score) || kept.game - candidate.game) > 0;
  if (beats(totals.best, 1)) totals.best = candidate;
  if (beats(totals.worst, -1)) totals.worst = candidate;
}

function addCounts(counts: RoundCounts, more: Readonly<RoundCounts>): void {
  for (const name of COUNT_NAMES) counts[name] += more[name];
}

function addGame(tally: Tally, game: PlayedGame): void {
  const { index, seed, seating, outcome, counts, faults } = game;
  tally.games++;
  tally.rounds += game.rounds;
  tally.draws += game.draws;
  tally.discards += game.discards;
  seating.forEach((actor, seat) => {
    const totals = tally.actors[actor];
    const score = outcome.scores[seat];
    totals.placements[outcome.ranks[seat] - 1]++;
    totals.score += score;
    totals.result += Math.round(1000 * outcome.results[seat]);
    if (score < 0) totals.busts++;
    addCounts(totals.counts, counts[seat]);
    keepExtremes(totals, { game: index, seed, seating, score });

    const own = faults.filter((fault) => fault.seat === seat);
    totals.faults += own.length;
    if (own.length > 0) keepFaults(tally, [faultReport(game, own[0])]);
  });
}

function stretchOf(tally: Tally, stretch: number): RankSums {
  return (tally.stretches[stretch] ??= emptyRankSums(tally.actors.length));
}

/** Adds games that together are one independent sample. */
export function addSample(tally: Tally, games: readonly PlayedGame[]): void {
  const ranks = zeros(tally.actors.length);
  for (const game of games) {
    addGame(tally, game);
    game.seating.forEach((actor, seat) => (ranks[actor] += game.outcome.ranks[seat]));
  }
  const number = games[0].index / games.length + 1;
  const products = ranks.map((rank) => ranks.map((other) => rank * other));
  const stretch = Math.ceil(STRETCHES_PER_DOUBLING * Math.log2(number));
  addRankSums(stretchOf(tally, stretch), { samples: 1, ranks, products });
}

export function addTally(tally: Tally, other: Readonly<Tally>): void {
  for (const name of ['games', 'rounds', 'draws', 'discards'] as const) tally[name] += other[name];
  tally.actors.forEach((totals, actor) => {
    const more = other.actors[actor];
    for (const name of ['score', 'result', 'busts', 'faults'] as const) totals[name] += more[name];
    more.placements.forEach((count, place) => (totals.placements[place] += count));
    addCounts(totals.counts, more.counts);
    keepExtremes(totals, more.best);
    keepExtremes(totals, more.worst);
  });
  for (const [stretch, sums] of Object.entries(other.stretches)) {
    addRankSums(stretchOf(tally, Number(stretch)), sums);
  }
  keepFaults(tally, other.firstFaults);
}
