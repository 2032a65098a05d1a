// Wald's sequential probability ratio test of actor 0's lead: is it some number of ranks, or none?
import { rankTotalsOf, type Moments } from './intervals';
import type { Tally } from './tally';

/** Whether actor 0 is better by the lead that was asked for. */
export type TestDecision = 'better' | 'notBetter' | 'undecided';

export interface SequentialTestResult {
  readonly decision: TestDecision;
  /** The log-likelihood ratio as a share of its bound: 1 decides for better, and -1 against. */
  readonly evidence: number;
}

const ERROR_RATE = 0.05;
const BOUND = Math.log((1 - ERROR_RATE) / ERROR_RATE);
/** Fewer say too little of the variance. */
const MIN_SAMPLES = 20;

/** The variance is unknown, so each hypothesis takes the one that suits it best. */
export function judgeLead({ samples, mean, variance }: Moments, lead: number): SequentialTestResult {
  if (samples < MIN_SAMPLES) return { decision: 'undecided', evidence: 0 };
  const ratio = (variance + mean ** 2) / (variance + (mean - lead) ** 2);
  const evidence = Math.max(-1, Math.min(1, ((samples / 2) * Math.log(ratio)) / BOUND));
  if (Math.abs(evidence) < 1) return { decision: 'undecided', evidence };
  return { decision: evidence > 0 ? 'better' : 'notBetter', evidence };
}

/** Actor 0 with its copies, and all the others. If all are copies, actor 0 stands alone. */
export function splitSides(names: readonly string[]): [own: number[], others: number[]] {
  const actors = [...names.keys()];
  const others = actors.filter((actor) => names[actor] !== names[0]);
  if (others.length === 0) return [[0], actors.slice(1)];
  return [actors.filter((actor) => !others.includes(actor)), others];
}

export function sequentialTest(
  tally: Readonly<Tally>,
  names: readonly string[],
  lead: number,
): SequentialTestResult {
  if (tally.games === 0) return { decision: 'undecided', evidence: 0 };
  const [own, others] = splitSides(names);
  return judgeLead(rankTotalsOf(tally).preferred.difference(others, own), lead);
}
