/** Does some work, and returns the number of operations performed. */
export type Workload = () => number | Promise<number>;

export interface Comparison {
  /** Operations a second. */
  readonly ours: number;
  readonly peer: number;
  readonly ratio: number;
}

/** Many short rounds, since a shared machine's speed can change from one second to the next. */
const ROUNDS = 31;
const SLICE_MILLISECONDS = 250;
const WARM_UP_MILLISECONDS = 3000;

export function quantile(values: readonly number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length * share)];
}

export function median(values: readonly number[]): number {
  return quantile(values, 0.5);
}

async function rateOf(workload: Workload, milliseconds: number): Promise<number> {
  const started = performance.now();
  let operations = 0;
  while (performance.now() - started < milliseconds) operations += await workload();
  return (1000 * operations) / (performance.now() - started);
}

/** Warms both up, then alternates, so that a change in the machine's load affects both equally. */
export async function compare(ours: Workload, peer: Workload): Promise<Comparison> {
  for (const workload of [ours, peer]) await rateOf(workload, WARM_UP_MILLISECONDS);
  const rounds: [number, number][] = [];
  while (rounds.length < ROUNDS) {
    rounds.push([await rateOf(ours, SLICE_MILLISECONDS), await rateOf(peer, SLICE_MILLISECONDS)]);
  }
  return {
    ours: median(rounds.map(([rate]) => rate)),
    peer: median(rounds.map(([, rate]) => rate)),
    ratio: median(rounds.map(([our, their]) => our / their)),
  };
}
