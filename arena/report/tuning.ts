// A tuning run's results: the fields of `tune --json`, and the words and tables that show them.
import { argumentText } from '../../bots/host/actor-spec';
import { valuesAt, type ArgumentValues } from '../run/parameters';
import { gamesIn, type Standing } from '../run/plan';
import { Tuning } from '../run/tuning';
import { rankTotalsOf } from '../statistics/intervals';
import { batchPairs } from '../statistics/spsa';
import {
  rankDifference,
  rankStatistics,
  type RankDifference,
  type RankStatistics,
} from '../statistics/statistics';
import type { NamedFault, Tally } from '../statistics/tally';
import {
  paragraphs,
  rankFigures,
  rowsTable,
  totalsLine,
  verdictOf,
  type Figure,
  type RunFacts,
  type Verdict,
} from './figures';
import { count, signed } from './text';

/** One combination of listed values. Its difference is from the best of them, on the same deals. */
export interface Candidate extends RankStatistics, RankDifference {
  readonly values: ArgumentValues;
  readonly games: number;
}

/** The chosen values against the starting ones, on deals that had no part in the choice. */
export interface TuningCheck extends RankDifference {
  /** Each of the two played half of them. */
  readonly games: number;
  readonly best: RankStatistics;
  readonly start: RankStatistics;
}

/** What `riichi tune --json` prints. */
export interface TuningResults extends RunFacts {
  /** A value for each name. */
  readonly best: ArgumentValues;
  /** The actor with those values, as `-0` takes it. */
  readonly bestActor: string;
  readonly startActor: string;
  /** For listed values, best first. */
  readonly candidates?: readonly Candidate[];
  /** For a search: where it stood as its games went by. */
  readonly path?: readonly { readonly games: number; readonly values: ArgumentValues }[];
  /** Null if the run was interrupted before that. */
  readonly check: TuningCheck | null;
  readonly faults: number;
  readonly firstFaults: readonly NamedFault[];
}

function candidatesOf(listed: Readonly<Tally>, candidates: readonly ArgumentValues[]): Candidate[] {
  const ranks = rankTotalsOf(listed, 1);
  const meanOf = (variant: number): number => ranks.finest.averageRank(variant).mean;
  const order = [...candidates.keys()].sort((a, b) => meanOf(a) - meanOf(b));
  return order.map((variant) => ({
    values: candidates[variant],
    games: ranks.games,
    ...rankStatistics(ranks, variant),
    ...rankDifference(ranks, [variant], [order[0]]),
  }));
}

function checkOf(tally: Readonly<Tally>): TuningCheck | null {
  if (tally.games === 0) return null;
  const ranks = rankTotalsOf(tally, 1);
  const [best, start] = [0, 1].map((variant) => rankStatistics(ranks, variant));
  return { games: tally.games, best, start, ...rankDifference(ranks, [0], [1]) };
}

export function tuningResults(standing: Standing): TuningResults {
  const { plan, tally, elapsedSeconds } = standing;
  const study = new Tuning(plan, standing);
  const { listed, search, games, faults, firstFaults } = study.totals.tuning;
  const path = search?.path.map((position, batch) => ({
    games: Math.min(games, 2 * batch * batchPairs(study.searchPlan)),
    values: valuesAt(plan.parameters!, position),
  }));
  return {
    seed: plan.experiment.seed,
    games: gamesIn(standing),
    elapsedSeconds,
    best: study.best,
    bestActor: study.actorWith(study.best),
    startActor: study.actorWith({}),
    ...(listed ? { candidates: candidatesOf(listed, study.candidates!) } : { path }),
    check: checkOf(tally),
    faults,
    firstFaults,
    ...(!study.isOver && { interrupted: true }),
  };
}

export function valuesText(values: ArgumentValues): string {
  return Object.entries(values)
    .map(([name, value]) => `${name}=${argumentText(value)}`)
    .join(', ');
}

export const BEHIND_THE_BEST: Figure<Candidate> = [
  'Behind the best',
  (candidate, index) => {
    const mean = candidate.adjustedRankDifference ?? candidate.rankDifference;
    const [low, high] = candidate.adjustedRankDifferenceCi95 ?? candidate.rankDifferenceCi95;
    return index === 0 ? '–' : `${mean.toFixed(3)} (${signed(low, 3)} to ${signed(high, 3)})`;
  },
];

export function tuningVerdict({ check, bestActor, startActor }: TuningResults): Verdict {
  if (!check) {
    return { text: 'The run has not yet measured these values on fresh deals.', isFirm: false };
  }
  const deals = check.games / 2;
  if (check.rankDifferenceCi95.every((end) => end === 0)) {
    const text = `On ${count(deals, 'fresh deal')}, the best and the starting values always took the same place.`;
    return { text, isFirm: false };
  }
  const { text, isFirm } = verdictOf([bestActor, startActor], check, deals);
  return { text: `On ${count(deals, 'fresh deal')}, ${text}`, isFirm };
}

export function tuningText(results: TuningResults): string {
  const { candidates, path, best, check } = results;
  const sides = check ? [check.best, check.start] : [];
  return paragraphs(
    candidates
      ? rowsTable(candidates, [
          ['Values', ({ values }) => valuesText(values)],
          ['Games', ({ games }) => games],
          ...rankFigures(candidates),
          BEHIND_THE_BEST,
        ])
      : rowsTable(Object.keys(best), [
          ['Argument', (name) => name],
          ['Search began at', (name) => argumentText(path![0].values[name])],
          ['Best', (name) => argumentText(best[name])],
        ]),
    check !== null &&
      rowsTable(sides, [
        ['On fresh deals', (_, side) => ['Best values', 'Starting values'][side]],
        ...rankFigures(sides),
      ]),
    `Best: ${results.bestActor}\n${tuningVerdict(results).text}`,
    totalsLine(results),
  );
}
