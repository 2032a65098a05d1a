// Sums the reviews of any number of games by category, in constant memory.
import { sum } from 'd3-array';
import { CATEGORIES, findMistakes, type Category, type Judgement, type Mistake } from './mistakes';

/** What is kept of one seat's review of one game. */
export interface SeatReview<Decision extends Judgement = Judgement> {
  readonly decisions: number;
  readonly mistakes: readonly Mistake<Decision>[];
}

export function toSeatReview<Decision extends Judgement>(
  decisions: readonly Decision[],
): SeatReview<Decision> {
  return { decisions: decisions.length, mistakes: findMistakes(decisions) };
}

/** A mistake, with the game that it was made in. */
export type Example<Source, Decision extends Judgement = Judgement> = Mistake<Decision> & {
  readonly source: Source;
};

export interface CategoryTotal<Source, Decision extends Judgement = Judgement> {
  readonly name: Category;
  /** The disagreements that were charged. */
  readonly decisions: number;
  readonly cost: number;
  /** The costliest ones, worst first. */
  readonly examples: readonly Example<Source, Decision>[];
}

/** A run of consecutive games. Its costs are per game. */
export interface TrendPoint {
  readonly games: number;
  readonly cost: number;
  readonly categories: Readonly<Record<Category, number>>;
}

/** The cost per game in the earlier and the later half of the games. */
export interface CostChange {
  readonly before: number;
  readonly after: number;
  readonly isSignificant: boolean;
}

export interface Leaks<Source, Decision extends Judgement = Judgement> {
  readonly games: number;
  /** The seats reviewed. This exceeds `games` if the player's name has several seats in a game. */
  readonly seats: number;
  readonly decisions: number;
  readonly agreed: number;
  readonly cost: number;
  /** Every category, costliest first. Their costs add up to `cost`. */
  readonly categories: readonly CategoryTotal<Source, Decision>[];
  /** In the order in which the games were added. */
  readonly trend: readonly TrendPoint[];
  /** Null if there are too few games to say. */
  readonly change: CostChange | null;
}

/** The sums over a run of games. `costs` is by category, and `squares` is of each seat's total. */
interface Block {
  readonly games: number;
  readonly seats: number;
  readonly costs: readonly number[];
  readonly squares: number;
}

const EMPTY_BLOCK: Block = { games: 0, seats: 0, costs: CATEGORIES.map(() => 0), squares: 0 };
const MAX_BLOCKS = 12;
const MIN_GAMES_FOR_CHANGE = 20;
/** Student's t at 95% for that many games. */
const CRITICAL_T = 2.1;

const merge = (a: Block, b: Block = EMPTY_BLOCK): Block => ({
  games: a.games + b.games,
  seats: a.seats + b.seats,
  costs: a.costs.map((cost, index) => cost + b.costs[index]),
  squares: a.squares + b.squares,
});

const mergeAll = (blocks: readonly Block[]): Block =>
  blocks.reduce((total, block) => merge(total, block), EMPTY_BLOCK);

/** `Source` identifies a game, for its examples. */
export class LeakTotals<Source, Decision extends Judgement = Judgement> {
  private blocks: Block[] = [];
  private gamesPerBlock = 1;
  private decisions = 0;
  private disagreements = 0;
  private readonly counts = CATEGORIES.map(() => 0);
  private readonly examples = CATEGORIES.map((): Example<Source, Decision>[] => []);

  /** `maxExamples` is for each category. */
  constructor(private readonly maxExamples: number) {}

  /** Adds one game, with a review of each seat that the player had in it. */
  add(source: Source, reviews: readonly SeatReview<Decision>[]): void {
    const seats = reviews.map((review) => this.addSeat(source, review));
    const game = { ...mergeAll(seats), games: 1 };
    const last = this.blocks.at(-1);
    if (last && last.games < this.gamesPerBlock) this.blocks.push(merge(this.blocks.pop()!, game));
    else this.blocks.push(game);
    if (this.blocks.length <= MAX_BLOCKS) return;
    this.gamesPerBlock *= 2;
    this.blocks = this.blocks.flatMap((block, at, all) =>
      at % 2 ? [] : merge(block, all[at + 1]),
    );
  }

  summary(): Leaks<Source, Decision> {
    const { decisions, blocks } = this;
    const { games, seats, costs } = mergeAll(blocks);
    const categories = CATEGORIES.map((name, index) => ({
      name,
      decisions: this.counts[index],
      cost: costs[index],
      examples: this.examples[index],
    })).sort((a, b) => b.cost - a.cost);
    // A short last block would be the noisiest point, where it draws the eye most.
    const isLastShort = blocks.length > 1 && blocks.at(-1)!.games < this.gamesPerBlock / 2;
    const runs = isLastShort ? [...blocks.slice(0, -2), mergeAll(blocks.slice(-2))] : blocks;
    return {
      games,
      seats,
      decisions,
      agreed: decisions - this.disagreements,
      cost: sum(costs),
      categories,
      trend: runs.map(toTrendPoint),
      change: games < MIN_GAMES_FOR_CHANGE ? null : changeOver(runs),
    };
  }

  private addSeat(source: Source, { decisions, mistakes }: SeatReview<Decision>): Block {
    this.decisions += decisions;
    this.disagreements += sum(mistakes, ({ repeats }) => 1 + repeats.length);
    const costs = CATEGORIES.map((category, index) => {
      const own = mistakes.filter((mistake) => mistake.category === category);
      this.counts[index] += own.length;
      this.examples[index] = [...this.examples[index], ...own.map((one) => ({ ...one, source }))]
        .sort((a, b) => b.cost - a.cost)
        .slice(0, this.maxExamples);
      return sum(own, ({ cost }) => cost);
    });
    return { games: 0, seats: 1, costs, squares: sum(costs) ** 2 };
  }
}

function toTrendPoint({ games, seats, costs }: Block): TrendPoint {
  const entries = CATEGORIES.map((name, index) => [name, costs[index] / seats]);
  const categories = Object.fromEntries(entries) as TrendPoint['categories'];
  return { games, cost: sum(costs) / seats, categories };
}

/** Welch's test between the two halves. */
function changeOver(blocks: readonly Block[]): CostChange {
  const middle = Math.floor(blocks.length / 2);
  const [before, after] = [blocks.slice(0, middle), blocks.slice(middle)].map((half) => {
    const { seats, costs, squares } = mergeAll(half);
    const mean = sum(costs) / seats;
    return { mean, variance: Math.max(0, squares / seats - mean ** 2) / (seats - 1) };
  });
  const margin = CRITICAL_T * Math.sqrt(before.variance + after.variance);
  const isSignificant = Math.abs(after.mean - before.mean) > margin + 1e-9;
  return { before: before.mean, after: after.mean, isSignificant };
}
