// Maximum-likelihood Plackett–Luce ratings, fitted to all of a league's finishing orders. An actor
// takes first place with probability proportional to e^strength; second place is drawn among the
// rest in the same way, and so on.
import { Matrix, inverse, solve } from 'ml-matrix';
import { NORMAL_Z, type Estimate } from './intervals';

/** How often each finishing order, such as `4,0,2,1`, occurred. */
type Orders = Readonly<Record<string, number>>;
type Finish = readonly [order: readonly number[], times: number];

/** The Elo scale: a lead of 400 points gives odds of 10 to 1 of finishing higher. */
const POINTS_PER_STRENGTH = 400 / Math.LN10;
const MAX_ITERATIONS = 200;
const TOLERANCE = 1e-9;

const parseOrders = (orders: Orders): Finish[] =>
  // Sort for reproducibility, since floating-point sums depend on their order.
  Object.keys(orders)
    .sort()
    .map((order) => [order.split(',').map(Number), orders[order]]);

const zeroMatrix = (size: number): number[][] =>
  Array.from({ length: size }, () => new Array<number>(size).fill(0));

/** The log-likelihood's derivatives. */
interface Derivatives {
  readonly gradient: number[];
  /** The Fisher information: the negated Hessian. */
  readonly information: number[][];
  /** The sum over games of the outer product of each game's gradient with itself. */
  readonly outerProducts: number[][];
}

function computeDerivatives(
  strengths: readonly number[],
  finishes: readonly Finish[],
): Derivatives {
  const weights = strengths.map(Math.exp);
  const [information, outerProducts] = [zeroMatrix(weights.length), zeroMatrix(weights.length)];
  // As a prior, each actor has one win and one loss against a strength of 0. Otherwise an actor
  // that always comes last would have an infinite rating.
  const gradient = weights.map((weight, actor) => {
    const probability = weight / (weight + 1);
    information[actor][actor] = 2 * probability * (1 - probability);
    return 1 - 2 * probability;
  });

  for (const [order, times] of finishes) {
    const residuals = order.map(() => 0);
    for (let place = 0; place < order.length - 1; place++) {
      const rest = order.slice(place);
      const total = rest.reduce((sum, actor) => sum + weights[actor], 0);
      residuals[place]++;
      rest.forEach((actor, offset) => {
        const probability = weights[actor] / total;
        residuals[place + offset] -= probability;
        information[actor][actor] += times * probability;
        for (const other of rest) {
          information[actor][other] -= (times * probability * weights[other]) / total;
        }
      });
    }
    order.forEach((actor, place) => {
      gradient[actor] += times * residuals[place];
      for (const [otherPlace, other] of order.entries()) {
        outerProducts[actor][other] += times * residuals[place] * residuals[otherPlace];
      }
    });
  }
  return { gradient, information, outerProducts };
}

/** Newton's method, with each step limited to 1 so that it does not overshoot. */
function fitStrengths(actors: number, finishes: readonly Finish[]): number[] {
  let strengths = new Array<number>(actors).fill(0);
  for (let iteration = 0; iteration < MAX_ITERATIONS; iteration++) {
    const { gradient, information } = computeDerivatives(strengths, finishes);
    const step = solve(information, Matrix.columnVector(gradient)).getColumn(0);
    const maxStep = Math.max(...step.map(Math.abs));
    strengths = strengths.map((strength, actor) => strength + step[actor] / Math.max(1, maxStep));
    if (maxStep < TOLERANCE) break;
  }
  return strengths;
}

/** Returns each actor's rating, in Elo points above the league's average. */
export function fitRatings(orders: Orders, actors: number): Estimate[] {
  const finishes = parseOrders(orders);
  const strengths = fitStrengths(actors, finishes);
  const average = strengths.reduce((sum, strength) => sum + strength) / actors;

  // The model-based variance is too small for a bot that takes more firsts and more lasts than the
  // model predicts. Huber's sandwich estimator allows for that, but is too small after few games.
  // So use the larger of the two.
  const { information, outerProducts } = computeDerivatives(strengths, finishes);
  const centring = Matrix.eye(actors).sub(1 / actors);
  const centredInverse = centring.mmul(inverse(information));
  const model = centredInverse.mmul(centring);
  const sandwich = centredInverse.mmul(new Matrix(outerProducts)).mmul(centredInverse.transpose());

  return strengths.map((strength, actor) => {
    const variance = Math.max(model.get(actor, actor), sandwich.get(actor, actor));
    const mean = POINTS_PER_STRENGTH * (strength - average);
    const margin = POINTS_PER_STRENGTH * NORMAL_Z * Math.sqrt(variance);
    return { mean, ci95: [mean - margin, mean + margin] };
  });
}

/** Entry [a][b] is how often actor a finished above actor b. */
export function countHeadToHead(orders: Orders, actors: number): number[][] {
  const above = zeroMatrix(actors);
  for (const [order, times] of parseOrders(orders)) {
    order.forEach((actor, place) => {
      for (const other of order.slice(place + 1)) if (other !== actor) above[actor][other] += times;
    });
  }
  return above;
}
