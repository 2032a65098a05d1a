// The page of `simulate --report`.
import type { Standing } from '../../run/plan';
import { convergenceOf, type RankTotals } from '../../statistics/intervals';
import { judgeLead, sidesOf } from '../../statistics/sequential';
import { MIN_SAMPLES_TO_JUDGE } from '../../statistics/statistics';
import { lineChart, ticksAround } from '../charts';
import { FAULTS, FURTHER_FIGURES, MAIN_FIGURES } from '../figures';
import { markup, type Html } from '../html';
import { simulationVerdicts, type SimulationResults } from '../summary';
import {
  actorLabel,
  notableGames,
  page,
  playSection,
  runFacts,
  scrolling,
  section,
  standings,
  standingsNote,
} from './page';

function convergence(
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
    scrolling(lineChart({ title, games, series, ticks, isLogarithmic: true })),
  );
}

function evidence(history: readonly RankTotals[], names: readonly string[], lead: number): Html {
  const [own, others] = sidesOf(names);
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
  return section('Sequential test', note, scrolling(chart));
}

export function simulationPage(results: SimulationResults, standing: Standing): string {
  const { plan, tally } = standing;
  const { actors: names, duplicate, rules, luck = false } = plan.experiment;
  const { actors } = results;
  const [first, ...others] = new Set(names);
  const labels = names.map((_, actor) => actorLabel(names, actor));
  const numbered = names.map((name, actor) => `${actor} ${name}`);
  const history = convergenceOf(tally)
    .filter(({ samples }) => samples >= MIN_SAMPLES_TO_JUDGE)
    .map((totals) => totals.finest);
  return page(
    `${first} against ${others.join(', ') || 'itself'}`,
    runFacts(results, duplicate ? 'Every deal is played in every seat' : 'Seats are random', plan),
    simulationVerdicts(results, standing),
    [
      section(
        'Ranks and placements',
        standingsNote(actors),
        standings('Actor', actors, numbered, rules.seats),
      ),
      plan.untilDecided !== undefined && evidence(history, names, plan.untilDecided),
      convergence(history, labels, luck),
      playSection(actors, labels, [...MAIN_FIGURES, FAULTS, ...FURTHER_FIGURES]),
      notableGames(tally, plan),
    ],
  );
}
