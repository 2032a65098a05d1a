// Maximum-likelihood Plackett–Luce ratings, fitted to all of a league's finishing orders. An actor
// takes first place with probability proportional to e^strength; second place is drawn among the
// rest in the same way, and so on.
import { Matrix, inverse } from 'ml-matrix';
import { solveByConjugateGradients } from './conjugate-gradients';
import { studentT, type Estimate } from './intervals';
import type { Tally } from './schemas';

/** How often each finishing order, such as `4,0=2,1`, occurred. */
type Orders = Readonly<Record<string, number>>;

/** A seat that covers the places from `first` up to but excluding `end`. */
interface Finisher {
  readonly actor: number;
  readonly first: number;
  readonly end: number;
}

interface Finish {
  readonly order: string;
  readonly seats: readonly Finisher[];
  readonly times: number;
}

/** The Elo scale: a lead of 400 points gives odds of 10 to 1 of finishing higher. */
const POINTS_PER_STRENGTH = 400 / Math.LN10;
/** Chosen with bench/trials.ts, so that the intervals of very unequal actors keep their coverage. */
const PULL_WEIGHT = 2.5;
/** A rating has no bounds, so its interval needs more games than that of a rank. */
const MIN_GAMES_FOR_INTERVAL = 10;
const MAX_ITERATIONS = 200;
const TOLERANCE = 1e-9;
/** The full covariance of the ratings takes cubic time, so it is limited to this many actors. */
const MAX_ACTORS_FOR_COVARIANCE = 128;
const MAX_SEATS = 4;

/** After this many games, an actor's luck gets half of its fitted weight, against overfitting. */
const LUCK_SHRINKAGE_GAMES = 6;

function parseOrder(order: string): Finisher[] {
  let end = 0;
  return order.split(',').flatMap((place) => {
    const [actors, first] = [place.split('='), end];
    end += actors.length;
    return actors.map((actor) => ({ actor: Number(actor), first, end }));
  });
}

const parseOrders = (orders: Orders): Finish[] =>
  // Sort for reproducibility, since floating-point sums depend on their order.
  Object.keys(orders)
    .sort()
    .map((order) => ({ order, seats: parseOrder(order), times: orders[order] }));

const zeroMatrix = (size: number): number[][] =>
  Array.from({ length: size }, () => new Array<number>(size).fill(0));

/** Adds a matrix whose rows and columns are a game's seats to one whose are the league's actors. */
function addBySeat(
  sums: number[][],
  seats: readonly Finisher[],
  entry: (row: number, column: number) => number,
): void {
  seats.forEach(({ actor }, row) => {
    seats.forEach((other, column) => (sums[actor][other.actor] += entry(row, column)));
  });
}

/**
 * The log-likelihood's derivatives. The Fisher information, which is the negated Hessian, is kept as
 * a sum of parts, since most pairs of players in a large set of records never meet.
 */
interface Derivatives {
  readonly gradient: number[];
  /** By actor, the prior's part of the information's diagonal. */
  readonly prior: number[];
  /** Each finish's part of the information, by pair of seats. See `blockIndex`. */
  readonly blocks: Float64Array;
  /** The whole of the information's diagonal. */
  readonly diagonal: number[];
  /** By finish and then by seat, the gradient of one game's log-likelihood. */
  readonly residuals: number[][];
}

const blockIndex = (finish: number, row: number, column: number): number =>
  (finish * MAX_SEATS + row) * MAX_SEATS + column;

function computeDerivatives(
  strengths: readonly number[],
  finishes: readonly Finish[],
): Derivatives {
  const weights = strengths.map(Math.exp);
  // As a prior, each actor has one win and one loss against a strength of 0. Otherwise an actor
  // that always comes last would have an infinite rating.
  const winChances = weights.map((weight) => weight / (weight + 1));
  const gradient = winChances.map((chance) => 1 - 2 * chance);
  const prior = winChances.map((chance) => 2 * chance * (1 - chance));
  const diagonal = [...prior];
  const blocks = new Float64Array(blockIndex(finishes.length, 0, 0));

  const residuals = finishes.map(({ seats, times }, finish) => {
    const own = seats.map(() => 0);
    for (let place = 0; place < seats.length - 1; place++) {
      // Seats that share places each take an equal part of them (Efron's method for ties).
      const remaining = seats.map(
        ({ actor, first, end }) =>
          weights[actor] * Math.min(1, Math.max(0, (end - place) / (end - first))),
      );
      const total = remaining.reduce((sum, weight) => sum + weight);
      seats.forEach(({ actor, first, end }, a) => {
        const chance = remaining[a] / total;
        own[a] += Number(first <= place && place < end) / (end - first) - chance;
        for (let b = 0; b < seats.length; b++) {
          const entry = times * chance * (Number(a === b) - remaining[b] / total);
          blocks[blockIndex(finish, a, b)] += entry;
          if (seats[b].actor === actor) diagonal[actor] += entry;
        }
      });
    }
    seats.forEach(({ actor }, seat) => (gradient[actor] += times * own[seat]));
    return own;
  });
  return { gradient, prior, blocks, diagonal, residuals };
}

/** The product of the information and a vector. */
function multiply(
  finishes: readonly Finish[],
  { prior, blocks }: Derivatives,
  vector: readonly number[],
): number[] {
  const product = vector.map((value, actor) => prior[actor] * value);
  finishes.forEach(({ seats }, finish) => {
    for (let a = 0; a < seats.length; a++) {
      for (let b = 0; b < seats.length; b++) {
        product[seats[a].actor] += blocks[blockIndex(finish, a, b)] * vector[seats[b].actor];
      }
    }
  });
  return product;
}

/** Newton's method, with each step limited to 1 so that it does not overshoot. */
function fitStrengths(actors: number, finishes: readonly Finish[]): number[] {
  let strengths = new Array<number>(actors).fill(0);
  for (let iteration = 0; iteration < MAX_ITERATIONS; iteration++) {
    const derivatives = computeDerivatives(strengths, finishes);
    const step = solveByConjugateGradients(
      (vector) => multiply(finishes, derivatives, vector),
      derivatives.diagonal,
      derivatives.gradient,
    );
    const maxStep = step.reduce((max, size) => Math.max(max, Math.abs(size)), 0);
    strengths = strengths.map((strength, actor) => strength + step[actor] / Math.max(1, maxStep));
    if (maxStep < TOLERANCE) break;
  }
  return strengths;
}

/** Sums over games, by actor, of the residuals r and the luck l. */
interface GameSums {
  /** Σ r rᵀ */
  readonly residualProducts: Matrix;
  /** Σ l, as a column */
  readonly luck: Matrix;
  /** Σ l lᵀ */
  readonly luckProducts: Matrix;
  /** Σ r lᵀ */
  readonly crossProducts: Matrix;
}

function sumGames(
  actors: number,
  finishes: readonly Finish[],
  residuals: readonly (readonly number[])[],
  orderLuck: Tally['orderLuck'] = {},
): GameSums {
  const [rr, ll, rl] = [zeroMatrix(actors), zeroMatrix(actors), zeroMatrix(actors)];
  const luck = new Array<number>(actors).fill(0);
  finishes.forEach(({ order, seats, times }, finish) => {
    const [own, sums] = [residuals[finish], orderLuck[order]];
    addBySeat(rr, seats, (a, b) => times * own[a] * own[b]);
    if (!sums) return;
    addBySeat(ll, seats, (a, b) => sums.products[a][b]);
    addBySeat(rl, seats, (a, b) => own[a] * sums.ranks[b]);
    seats.forEach(({ actor }, seat) => (luck[actor] += sums.ranks[seat]));
  });
  return {
    residualProducts: new Matrix(rr),
    luck: Matrix.columnVector(luck),
    luckProducts: new Matrix(ll),
    crossProducts: new Matrix(rl),
  };
}

/** The diagonal of left × middle × rightᵀ. */
const sandwich = (left: Matrix, middle: Matrix, right = left): number[] =>
  left.mmul(middle).mmul(right.transpose()).diag();

/**
 * Uses luck as a control variate. A game moves the strengths by about `influence` × r, and luck has a
 * mean of zero, so subtracting any multiple of `influence` × l adds no bias. Each actor's multiple is
 * fitted by least squares. Returns what to subtract from each strength, and from its variance.
 */
function explainByLuck(
  influence: Matrix,
  centring: Matrix,
  games: readonly number[],
  { luck, luckProducts, crossProducts }: GameSums,
): { strengths: number[]; variances: number[] } {
  const luckVariances = sandwich(influence, luckProducts);
  const slopes = sandwich(influence, crossProducts).map((covariance, actor) => {
    const shrinkage = games[actor] / (games[actor] + LUCK_SHRINKAGE_GAMES);
    return covariance > 0 ? (shrinkage * covariance) / luckVariances[actor] : 0;
  });
  const control = centring.mmul(Matrix.diag(slopes)).mmul(influence);
  const added = sandwich(control, luckProducts);
  return {
    strengths: control.mmul(luck).getColumn(0),
    variances: sandwich(influence, crossProducts, control).map(
      (covariance, actor) => 2 * covariance - added[actor],
    ),
  };
}

/** By actor, what the interval of its strength is made of. */
interface Uncertainty {
  readonly modelVariances: readonly number[];
  readonly robustVariances: readonly number[];
  /** How far the prior has moved each strength. */
  readonly priorPulls: readonly number[];
  readonly byLuck?: ReturnType<typeof explainByLuck>;
}

function jointUncertainty(
  finishes: readonly Finish[],
  { prior, blocks, residuals }: Derivatives,
  priorGradient: number[],
  games: readonly number[],
  orderLuck: Tally['orderLuck'],
): Uncertainty {
  const actors = games.length;
  const information = Matrix.diag(prior).to2DArray();
  finishes.forEach(({ seats }, finish) => {
    addBySeat(information, seats, (a, b) => blocks[blockIndex(finish, a, b)]);
  });
  const sums = sumGames(actors, finishes, residuals, orderLuck);
  const centring = Matrix.eye(actors).sub(1 / actors);
  const influence = centring.mmul(inverse(information));
  return {
    modelVariances: influence.mmul(centring).diag(),
    robustVariances: sandwich(influence, sums.residualProducts),
    priorPulls: influence.mmul(Matrix.columnVector(priorGradient)).getColumn(0),
    byLuck: explainByLuck(influence, centring, games, sums),
  };
}

/** Takes the opponents' strengths as known, and ignores luck. */
function separateUncertainty(
  finishes: readonly Finish[],
  { diagonal, residuals }: Derivatives,
  priorGradient: readonly number[],
): Uncertainty {
  const squares = diagonal.map(() => 0);
  finishes.forEach(({ seats, times }, finish) => {
    const own = residuals[finish];
    seats.forEach(({ actor }, a) => {
      seats.forEach((other, b) => {
        if (other.actor === actor) squares[actor] += times * own[a] * own[b];
      });
    });
  });
  return {
    modelVariances: diagonal.map((information) => 1 / information),
    robustVariances: diagonal.map((information, actor) => squares[actor] / information ** 2),
    priorPulls: diagonal.map((information, actor) => priorGradient[actor] / information),
  };
}

/** Returns each actor's rating, in Elo points above the league's average. */
export function fitRatings(
  orders: Orders,
  actors: number,
  orderLuck?: Tally['orderLuck'],
): Estimate[] {
  const finishes = parseOrders(orders);
  const strengths = fitStrengths(actors, finishes);
  const average = strengths.reduce((sum, strength) => sum + strength) / actors;
  const games = strengths.map(() => 0);
  for (const { seats, times } of finishes) {
    for (const actor of new Set(seats.map((seat) => seat.actor))) games[actor] += times;
  }

  const derivatives = computeDerivatives(strengths, finishes);
  const priorGradient = strengths.map((strength) => -Math.tanh(strength / 2));
  const { modelVariances, robustVariances, priorPulls, byLuck } =
    actors <= MAX_ACTORS_FOR_COVARIANCE
      ? jointUncertainty(finishes, derivatives, priorGradient, games, orderLuck)
      : separateUncertainty(finishes, derivatives, priorGradient);

  const z = studentT(Infinity);
  return strengths.map((strength, actor) => {
    const mean = POINTS_PER_STRENGTH * (strength - average - (byLuck?.strengths[actor] ?? 0));
    if (games[actor] < MIN_GAMES_FOR_INTERVAL) return { mean, ci95: null };
    // The model-based variance is too small for a bot that takes more firsts and more lasts than the
    // model predicts. Huber's sandwich estimator allows for that, but is too small after few games.
    // So use the larger of the two.
    const plainVariance = Math.max(modelVariances[actor], robustVariances[actor]);
    // Both are too small for an actor that nearly always wins or loses: the prior pulls its rating
    // inwards, and an upset that has not happened yet would move it far. Both errors grow with the
    // prior's pull, which is negligible for any other actor.
    const variance =
      plainVariance - (byLuck?.variances[actor] ?? 0) + (PULL_WEIGHT * priorPulls[actor]) ** 2;
    const margin = POINTS_PER_STRENGTH * z * Math.sqrt(variance);
    return { mean, ci95: [mean - margin, mean + margin] };
  });
}

/** Entry [a][b] is how often actor a finished above actor b. A shared place counts half for each. */
export function countHeadToHead(orders: Orders, actors: number): number[][] {
  const above = zeroMatrix(actors);
  for (const { seats, times } of parseOrders(orders)) {
    addBySeat(above, seats, (a, b) => {
      if (seats[a].actor === seats[b].actor) return 0;
      return (times * (1 + Math.sign(seats[b].first - seats[a].first))) / 2;
    });
  }
  return above;
}
