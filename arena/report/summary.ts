// A simulation's results: the fields of `simulate --json`, and the words and tables that show them.
import type { Plan, Standing } from '../run/plan';
import { Simulation } from '../run/study';
import { rankTotalsOf } from '../statistics/intervals';
import {
  sequentialTest,
  type TestDecision,
  type SequentialVerdict,
} from '../statistics/sequential';
import {
  actorStatistics,
  comparisons,
  equivalentGames,
  type ActorStatistics,
  type Comparison,
} from '../statistics/statistics';
import type { FaultReport } from '../statistics/tally';
import {
  FAULTS,
  MAIN_FIGURES,
  furtherTable,
  paragraphs,
  placeFigures,
  rankFigures,
  rowsTable,
  totalsLine,
  verdictOf,
  type RunFacts,
  type Verdict,
} from './figures';
import { count, grouped } from './text';

/** What `riichi simulate --json` prints. */
export interface SimulationResults extends RunFacts {
  readonly rounds: number;
  readonly discards: number;
  readonly actors: readonly ActorStatistics[];
  readonly comparisons: readonly Comparison[];
  readonly firstFaults: readonly FaultReport[];
  /** With luck taken out: how many plain games would tell as much. Null if there are too few to say. */
  readonly equivalentGames?: number | null;
  /** Of a sequential test. */
  readonly decision?: TestDecision;
  /** How far that test has come, from -1 for `notBetter` to 1 for `better`. */
  readonly evidence?: number;
}

export function simulationResults({ plan, tally, elapsedSeconds }: Standing): SimulationResults {
  const { experiment, rankPoints, untilDecided } = plan;
  const { seed, actors, rules, luck } = experiment;
  const { games, rounds, discards, firstFaults } = tally;
  return {
    seed,
    games,
    rounds,
    discards,
    elapsedSeconds,
    actors: actorStatistics(tally, actors, rules, rankPoints),
    comparisons: comparisons(tally, actors),
    firstFaults,
    ...(luck && { equivalentGames: equivalentGames(tally) }),
    ...(untilDecided !== undefined && sequentialTest(tally, actors, untilDecided)),
    ...(!new Simulation(plan, { tally }).isOver && { interrupted: true }),
  };
}

/** Such as `62% of the way to "better"`. */
export function nearness({ evidence }: Pick<SequentialVerdict, 'evidence'>): string {
  const side = evidence < 0 ? 'not better' : 'better';
  return `${Math.floor(100 * Math.abs(evidence))}% of the way to "${side}"`;
}

function decisionOf({ decision, evidence = 0, games }: SimulationResults, plan: Plan): Verdict {
  const [name] = plan.experiment.actors;
  const test = `The test was between no lead and a lead of ${plan.untilDecided} of a rank, with 5% error each way.`;
  const outcomes = {
    better: `Decided after ${count(games, 'game')}: ${name} (0) is better.`,
    notBetter: `Decided after ${count(games, 'game')}: ${name} (0) is not better by ${plan.untilDecided} of a rank.`,
    undecided: `Undecided after ${count(games, 'game')}: ${nearness({ evidence })}.`,
  };
  return { text: `${outcomes[decision!]} ${test}`, isFirm: decision !== 'undecided' };
}

export function simulationVerdicts(
  results: SimulationResults,
  { plan, tally }: Standing,
): Verdict[] {
  const { actors, games, equivalentGames: worth, decision } = results;
  const { samples } = rankTotalsOf(tally);
  const nameOf = (group: readonly number[]): string =>
    `${actors[group[0]].name} (${group.join(', ')})`;
  const verdicts = results.comparisons.map((comparison) =>
    verdictOf(comparison.actors.map(nameOf), comparison, samples),
  );
  if (worth) {
    const text = `With luck taken out, these ${count(games, 'game')} are worth ${grouped(worth)} plain games.`;
    verdicts.push({ text, isFirm: false });
  }
  return decision ? [...verdicts, decisionOf(results, plan)] : verdicts;
}

export function simulationText(results: SimulationResults, standing: Standing): string {
  const { actors } = results;
  const verdicts = simulationVerdicts(results, standing);
  return paragraphs(
    rowsTable(actors, [
      ['Actor', ({ name }, index) => `${index} ${name}`],
      ...rankFigures(actors),
      ...placeFigures(actors),
      ...MAIN_FIGURES,
      FAULTS,
    ]),
    furtherTable(
      actors,
      actors.map((_, index) => `Actor ${index}`),
    ),
    verdicts.map(({ text }) => text).join('\n'),
    totalsLine(results),
  );
}
