const MAX_ITERATIONS = 500;
/** The share of the squared residual that may remain. */
const TOLERANCE = 1e-12;

export const dot = (a: readonly number[], b: readonly number[]): number =>
  a.reduce((sum, value, index) => sum + value * b[index], 0);

/**
 * Solves A x = b for a symmetric positive-definite A, given as the function that multiplies by it.
 * A's diagonal is the preconditioner.
 */
export function solveByConjugateGradients(
  multiply: (vector: readonly number[]) => number[],
  diagonal: readonly number[],
  b: readonly number[],
): number[] {
  const precondition = (vector: readonly number[]): number[] =>
    vector.map((value, index) => value / diagonal[index]);
  const addScaled = (to: readonly number[], scale: number, vector: readonly number[]): number[] =>
    to.map((value, index) => value + scale * vector[index]);

  let [x, residual, direction] = [b.map(() => 0), b, precondition(b)];
  let size = dot(residual, direction);
  const goal = TOLERANCE * size;
  for (let iteration = 0; iteration < MAX_ITERATIONS && size > goal; iteration++) {
    const product = multiply(direction);
    const length = size / dot(direction, product);
    x = addScaled(x, length, direction);
    residual = addScaled(residual, -length, product);
    const [scaled, previous] = [precondition(residual), size];
    size = dot(residual, scaled);
    direction = addScaled(scaled, size / previous, direction);
  }
  return x;
}
