// Wald's sequential probability ratio test. H0: actor 0 has no lead. H1: it has a given lead.
import { sumRanks, type Moments } from './intervals';
import type { Tally } from './tally';

/** The result of a sequential test: whether actor 0 is better by the requested lead. */
export type TestDecision = 'better' | 'notBetter' | 'undecided';

export interface SequentialTestResult {
  readonly decision: TestDecision;
  /** The log-likelihood ratio divided by its bound: 1 accepts H1, and -1 accepts H0. */
  readonly evidence: number;
}

const ERROR_RATE = 0.05;
const BOUND = Math.log((1 - ERROR_RATE) / ERROR_RATE);
/** Fewer samples give too poor an estimate of the variance. */
const MIN_SAMPLES = 20;

/** The variance is unknown, so each hypothesis uses its own maximum-likelihood estimate. */
export function testLead({ samples, mean, variance }: Moments, lead: number): SequentialTestResult {
  if (samples < MIN_SAMPLES) return { decision: 'undecided', evidence: 0 };
  const ratio = (variance + mean ** 2) / (variance + (mean - lead) ** 2);
  const evidence = Math.max(-1, Math.min(1, ((samples / 2) * Math.log(ratio)) / BOUND));
  if (Math.abs(evidence) < 1) return { decision: 'undecided', evidence };
  return { decision: evidence > 0 ? 'better' : 'notBetter', evidence };
}

/** Splits the actors into actor 0 with its copies, and the rest. If all are copies, 0 is alone. */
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
  return testLead(sumRanks(tally).preferred.difference(others, own), lead);
}
