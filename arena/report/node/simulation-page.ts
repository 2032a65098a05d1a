// The page of `simulate --report`.
import type { RunState } from '../../run/plan';
import { cumulativeRankTotals, type RankTotals } from '../../statistics/intervals';
import { judgeLead, splitSides } from '../../statistics/sequential';
import { MIN_SAMPLES_FOR_INFERENCE } from '../../statistics/statistics';
import { lineChart, ticksAround } from '../charts';
import { FAULTS_METRIC, DETAILED_METRICS, MAIN_METRICS } from '../figures';
import { markup, type Html } from '../html';
import { simulationConclusions, type SimulationResults } from '../summary';
import {
  actorLabel,
  notableGamesSection,
  renderPage,
  playSection,
  describeRun,
  scrollable,
  section,
  averageRankTable,
  averageRankNote,
} from './page';

function convergenceSection(
  history: readonly RankTotals[],
  labels: readonly Html[],
  hasLuck: boolean,
): Html {
  const series = labels.map((_, actor) => {
    const estimates = history.map((totals) => totals.averageRank(actor));
    return { values: estimates.map(({ mean }) => mean), band: estimates.map(({ ci95 }) => ci95) };
  });
  const title = hasLuck ? 'Average rank without luck' : 'Average rank';
  const ticks = ticksAround(series.flatMap(({ band }) => band.flat()));
  const games = history.map((totals) => totals.games);
  return section(
    'Convergence',
    `${title} and its 95% interval, against the games played so far on a logarithmic scale.`,
    markup`<p class="legend">${labels}</p>`,
    scrollable(lineChart({ title, games, series, ticks, isLogarithmic: true })),
  );
}

function evidenceSection(
  history: readonly RankTotals[],
  names: readonly string[],
  lead: number,
): Html {
  const [own, others] = splitSides(names);
  const values = history.map((totals) => judgeLead(totals.difference(others, own), lead).evidence);
  const chart = lineChart({
    title: 'Evidence against games played',
    games: history.map((totals) => totals.games),
    series: [{ values }],
    ticks: [1, 0, -1],
    tickText: (tick) => ['Not better', '', 'Better'][tick + 1],
    size: [900, 200],
  });
  const note =
    'The evidence against the games played so far. The test stops when it reaches either edge.';
  return section('Sequential test', note, scrollable(chart));
}

export function renderSimulationPage(results: SimulationResults, state: RunState): string {
  const { plan, tally } = state;
  const { actors: names, duplicate, rules, luck = false } = plan.experiment;
  const { actors } = results;
  const [first, ...others] = new Set(names);
  const labels = names.map((_, actor) => actorLabel(names, actor));
  const numbered = names.map((name, actor) => `${actor} ${name}`);
  const history = cumulativeRankTotals(tally)
    .filter(({ samples }) => samples >= MIN_SAMPLES_FOR_INFERENCE)
    .map((totals) => totals.preferred);
  return renderPage(
    `${first} against ${others.join(', ') || 'itself'}`,
    describeRun(
      results,
      duplicate ? 'Every deal is played in every seat' : 'Seats are random',
      plan,
    ),
    simulationConclusions(results, state),
    [
      section(
        'Ranks and placements',
        averageRankNote(actors),
        averageRankTable('Actor', actors, numbered, rules.seats),
      ),
      plan.untilDecided !== undefined && evidenceSection(history, names, plan.untilDecided),
      convergenceSection(history, labels, luck),
      playSection(actors, labels, [...MAIN_METRICS, FAULTS_METRIC, ...DETAILED_METRICS]),
      notableGamesSection(tally, plan),
    ],
  );
}
