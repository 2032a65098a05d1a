// The HTML reports that `--report` writes for `simulate`, `league`, `tune` and `stats`.
import { formatArgument, type Argument } from '../../../bots/host/actor-spec';
import { isRange, type TunedParameter } from '../../run/parameters';
import { getRunKind, type RunPlan, type RunState } from '../../run/plan';
import { cumulativeRankTotals, type RankTotals } from '../../statistics/intervals';
import { testLead, splitSides } from '../../statistics/sequential';
import { MIN_SAMPLES_FOR_INFERENCE } from '../../statistics/statistics';
import { lineChart, ticksAround } from '../charts';
import { markup, type Html } from '../html';
import { RATING_METRICS, formatHeadToHead, headToHeadRate, leagueResults } from '../league';
import { DETAILED_METRICS, FAULTS_METRIC, MAIN_METRICS, rankMetrics } from '../metrics';
import { formatPlayerName, formatRecordSummary, type StatsResults } from '../players';
import { simulationConclusions, simulationResults } from '../simulation';
import { formatCount, formatInteger } from '../text';
import {
  GAP_METRIC,
  formatValues,
  tuningConclusion,
  tuningResults,
  type TuningResults,
} from '../tuning';
import { playCommand } from './games';
import {
  actorLabel,
  averageRankNote,
  averageRankTable,
  describeRun,
  label,
  notableGamesSection,
  playSection,
  rankingTable,
  renderPage,
  scrollable,
  section,
  styleSection,
  table,
} from './page-parts';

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
  const values = history.map((totals) => testLead(totals.difference(others, own), lead).evidence);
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

function renderSimulationPage(state: RunState): string {
  const results = simulationResults(state);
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

function headToHeadCell(rate: number | null): Html {
  if (rate === null) return markup`<td class="share">–</td>`;
  const colour = rate > 0.5 ? '28 138 99' : '194 87 26';
  const opacity = Math.abs(rate - 0.5).toFixed(2);
  return markup`<td class="share" style="background:rgb(${colour} / ${opacity})">${formatHeadToHead(rate)}</td>`;
}

function renderLeaguePage(state: RunState): string {
  const { plan, tally } = state;
  const results = leagueResults(state);
  const { ratings } = results;
  const names = plan.experiment.actors;
  const labels = ratings.map(({ actor }) => actorLabel(names, actor));
  const intervals = ratings.map(({ actor, rating, ratingCi95 }) => ({
    colour: actor,
    estimate: { mean: rating, ci95: ratingCi95 },
  }));
  const pairs = table(
    'figures',
    markup`<td></td>${ratings.map(({ actor }) => markup`<th class="share" title="${names[actor]}">${actor}</th>`)}`,
    labels.map(
      (label, row) =>
        markup`<th>${label}</th>${ratings.map((_, column) => headToHeadCell(headToHeadRate(results, row, column)))}`,
    ),
  );
  return renderPage(
    `A league of ${names.length}`,
    describeRun(results, 'The actors take turns at the table', plan),
    [],
    [
      section(
        'Ratings',
        "The dashed line is the league's average. An actor 100 points ahead finishes above the other in 64% of their games.",
        rankingTable({
          heading: 'Actor',
          rows: ratings,
          labels,
          metrics: RATING_METRICS,
          intervals,
          baseline: 0,
        }),
      ),
      section(
        'Who beats whom',
        "How often the row's actor finished above the column's, in the games that they shared.",
        pairs,
      ),
      styleSection(
        ratings.map((one) => ({ ...one, name: `${one.actor} ${one.name}`, colour: one.actor })),
      ),
      playSection(ratings, labels, [
        ...rankMetrics(ratings),
        ...MAIN_METRICS,
        FAULTS_METRIC,
        ...DETAILED_METRICS,
      ]),
      notableGamesSection(tally, plan),
    ],
  );
}

const MAX_LIST_LABELS = 6;

function pathChart({ name, values }: TunedParameter, { path = [], best }: TuningResults): Html {
  // A listed value is plotted at its index in the list.
  const toY = (value: Argument): number =>
    isRange(values) ? Number(value) : values.indexOf(value);
  const ticks = isRange(values) ? ticksAround([values.low, values.high]) : [...values.keys()];
  const labelEvery = Math.ceil(ticks.length / MAX_LIST_LABELS);
  const chart = lineChart({
    title: `${name} against games played`,
    games: path.map(({ games }) => games),
    series: [{ values: path.map((point) => toY(point.values[name])) }],
    ticks: ticks.reverse(),
    tickText: (tick) => {
      if (isRange(values)) return formatArgument(tick);
      return tick % labelEvery === 0 ? formatArgument(values[tick]) : '';
    },
    mark: toY(best[name]),
    size: [460, 200],
  });
  return markup`<figure><figcaption>${name}: <b>${formatArgument(best[name])}</b></figcaption>${chart}</figure>`;
}

function faultSection({ faults, firstFaults }: TuningResults, { ruleFlags }: RunPlan): Html {
  const items = firstFaults.map(({ players, seat, seed, round, message }) => {
    const command = playCommand(seed, players, [...ruleFlags, '--seat', String(seat), '-v']);
    return markup`<p>${players[seat]} in ${round}: ${message.split('\n')[0]}<br><code>${command}</code></p>`;
  });
  return section('Faults', `${formatCount(faults, 'fault')} in all.`, ...items);
}

function renderTuningPage(state: RunState): string {
  const { plan } = state;
  const results = tuningResults(state);
  const { candidates, check } = results;
  const { actors, rules } = plan.experiment;
  const opponents = `The opponents are ${[...new Set(actors.slice(1))].join(', ')}`;
  const sides = check ? [check.best, check.start] : [];
  const choice = candidates
    ? section(
        'The listed values',
        `Each played the same ${formatCount(candidates[0].games, 'deal')} from the same seats. ${averageRankNote(candidates)}`,
        averageRankTable(
          'Values',
          candidates,
          candidates.map(({ values }) => formatValues(values)),
          rules.seats,
          [GAP_METRIC],
        ),
      )
    : section(
        'The search',
        'Each argument against the games played so far. The dashed line is the chosen value: the average over the later half.',
        markup`<div class="multiples">${plan.parameters!.map((one) => pathChart(one, results))}</div>`,
      );
  return renderPage(
    `Tuning ${results.startActor}`,
    describeRun(results, opponents, plan),
    [{ text: `Best: ${results.bestActor}`, isSignificant: false }, tuningConclusion(results)],
    [
      choice,
      check !== null &&
        section(
          'On fresh deals',
          averageRankNote(sides),
          averageRankTable('Actor', sides, ['Best values', 'Starting values'], rules.seats),
        ),
      results.faults > 0 && faultSection(results, plan),
    ],
  );
}

export function renderRunPage(state: RunState): string {
  const pages = {
    simulate: renderSimulationPage,
    league: renderLeaguePage,
    tune: renderTuningPage,
  };
  return pages[getRunKind(state.plan)](state);
}

/** Shows the `maxPlayers` players with the most games. */
export function renderPlayersPage(results: StatsResults, maxPlayers: number): string {
  const shown = results.players.slice(0, maxPlayers);
  // Three-player and four-player ranks need separate scales.
  const sections = [4, 3].flatMap((seats) => {
    const players = shown.filter((player) => player.seats === seats);
    if (players.length === 0) return [];
    const names = players.map(formatPlayerName);
    return [
      section(
        `Ranks and placements with ${seats === 4 ? 'four' : 'three'} players`,
        averageRankNote(players),
        averageRankTable('Player', players, names, seats, [
          ['Games', ({ games }) => formatInteger(games)],
        ]),
      ),
      styleSection(players.map((one, colour) => ({ ...one, name: names[colour], colour }))),
      playSection(players, names.map(label), [...MAIN_METRICS, ...DETAILED_METRICS]),
    ];
  });
  const facts = `${results.interrupted ? 'Interrupted after ' : ''}${formatRecordSummary(results, maxPlayers)}`;
  const title = shown.length === 1 ? formatPlayerName(shown[0]) : 'Players';
  return renderPage(title, facts, [], sections);
}
