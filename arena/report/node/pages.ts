// The HTML reports that `--report` writes for `simulate`, `league`, `tune` and `stats`.
// A page is one self-contained file with no script.
import { formatArgument, type Argument } from '../../../bots/host/actor-spec';
import { isRange, type TunedParameter } from '../../run/parameters';
import { getRunKind, type RunPlan, type RunState } from '../../run/plan';
import { cumulativeRankTotals, type RankTotals } from '../../statistics/intervals';
import { testLead, splitSides } from '../../statistics/sequential';
import { MIN_SAMPLES_FOR_INFERENCE } from '../../statistics/statistics';
import type { GameReference, Tally } from '../../statistics/tally';
import { intervalPlots, lineChart, ticksAround } from '../charts';
import { markup, scrollable, section, table, type Html } from '../html';
import {
  RATING_METRICS,
  formatHeadToHead,
  headToHeadRates,
  leagueConclusions,
  leagueResults,
} from '../league';
import { DETAILED_METRICS, FAULTS_METRIC, MAIN_METRICS, rankMetrics } from '../metrics';
import {
  PLAYER_RATING_METRICS,
  formatPlayerName,
  formatRecordSummary,
  playerMetrics,
  type StatsResults,
} from '../players';
import { simulationConclusions, simulationRanks, simulationResults } from '../simulation';
import { formatCount, formatInteger } from '../text';
import {
  GAP_METRIC,
  formatValues,
  selectionOf,
  sideNames,
  tuningConclusions,
  tuningResults,
  type Candidate,
  type TuningResults,
} from '../tuning';
import { playCommand, watchCommand } from './games';
import {
  actorLabel,
  averageRanking,
  describeRun,
  fingerprintSection,
  label,
  playSection,
  rankingTable,
  renderPage,
  styleSection,
} from './page-parts';

function notableGamesSection(tally: Readonly<Tally>, { experiment, ruleFlags }: RunPlan): Html {
  const names = experiment.actors;
  const row = (actor: number, reason: string, game: GameReference & { seat?: number }): Html => {
    const seat = game.seat ?? game.seating.indexOf(actor);
    const command = watchCommand(game, seat, names, ruleFlags);
    return markup`<th>${actorLabel(names, actor)}</th><td class="left">${reason}</td><td class="tight">Game ${game.game}, seat ${seat}</td>
      <td class="left command"><code>${command}</code></td>`;
  };
  const extremes = tally.actors.flatMap(({ best, worst }, actor) =>
    Object.entries({ Best: best, Worst: worst }).flatMap(([kind, game]) =>
      game ? row(actor, `${kind} final score: ${formatInteger(game.score)}`, game) : [],
    ),
  );
  const faults = tally.firstFaults.map((fault) =>
    row(fault.actor, `Fault in ${fault.round}: ${fault.message.split('\n')[0]}`, fault),
  );
  return section(
    'Notable games',
    "Run a command in the folder where you started the run. It opens the game from that actor's seat. In a command, -0 to -3 and --seat are seats, which change from game to game; the table that opens shows the actors with their numbers from this report.",
    table(
      'stacked',
      markup`<th>Actor</th><th class="left">Why</th><th>Where</th><th class="left command">To watch it</th>`,
      [...extremes, ...faults],
    ),
  );
}

const PLAY_METRICS = [...MAIN_METRICS, FAULTS_METRIC, ...DETAILED_METRICS];

function convergenceSection(
  history: readonly RankTotals[],
  labels: readonly Html[],
  hasLuck: boolean,
): Html {
  const series = labels.map((_, actor) => {
    const estimates = history.map((totals) => totals.averageRank(actor));
    return { values: estimates.map(({ mean }) => mean), band: estimates.map(({ ci95 }) => ci95!) };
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
  // The history does not record when the faults happened.
  const values = history.map(
    (totals) => testLead({ ...totals.difference(others, own), faultBias: 0 }, lead).evidence,
  );
  const chart = lineChart({
    title: 'Evidence against games played',
    games: history.map((totals) => totals.games),
    series: [{ values }],
    ticks: [1, 0, -1],
    tickText: (tick) => ['Not better', '', 'Better'][tick + 1],
    size: [900, 200],
  });
  const note =
    'The evidence against the games played so far. Unless there are faults, the test stops when it reaches either edge.';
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
  const seating = duplicate ? 'Every deal is played in every seat' : 'Seats are random';
  const history = cumulativeRankTotals(tally, simulationRanks(state))
    .filter(({ samples }) => samples >= MIN_SAMPLES_FOR_INFERENCE)
    .map((totals) => totals.preferred);
  return renderPage(
    `${first} against ${others.join(', ') || 'itself'}`,
    describeRun(results, seating, plan),
    simulationConclusions(results, state),
    [
      section('Ranks and placements', ...averageRanking('Actor', actors, numbered, rules.seats)),
      plan.untilDecided !== undefined && evidenceSection(history, names, plan.untilDecided),
      convergenceSection(history, labels, luck),
      playSection(actors, labels, PLAY_METRICS),
      notableGamesSection(tally, plan),
      fingerprintSection(results),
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
    estimate: rating === null ? null : { mean: rating, ci95: ratingCi95 },
  }));
  const pairs = table(
    'figures',
    markup`<td></td>${labels.map((name) => markup`<th class="share opponent">${name}</th>`)}`,
    headToHeadRates(results).map(
      (rates, row) => markup`<th>${labels[row]}</th>${rates.map(headToHeadCell)}`,
    ),
  );
  return renderPage(
    `A league of ${names.length}`,
    describeRun(results, 'The actors take turns at the table', plan),
    leagueConclusions(results),
    [
      section(
        'Ratings',
        "The dashed line is the league's average. An actor 100 points ahead finishes above the other in 64% of their games.",
        rankingTable('Actor', ratings, labels, RATING_METRICS, intervalPlots(intervals, 0)),
      ),
      section(
        'Who beats whom',
        "How often the row's actor finished above the column's, in the games that they shared. A tie counts half.",
        pairs,
      ),
      styleSection(
        ratings.map((one) => ({ ...one, name: `${one.actor} ${one.name}`, colour: one.actor })),
      ),
      playSection(ratings, labels, [...rankMetrics(ratings), ...PLAY_METRICS]),
      notableGamesSection(tally, plan),
      fingerprintSection(results),
    ],
  );
}

const MAX_LIST_LABELS = 6;

function pathChart({ name, values }: TunedParameter, results: TuningResults): Html {
  const { path = [] } = results;
  const selected = selectionOf(results).values[name];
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
    mark: toY(selected),
    size: [460, 200],
  });
  return markup`<figure><figcaption>${name}: <b>${formatArgument(selected)}</b></figcaption>${chart}</figure>`;
}

function searchSection(results: TuningResults, { parameters = [] }: RunPlan): Html {
  const note =
    'Each argument against the games played so far. The dashed line is the chosen value: the average over the later half.';
  const charts = parameters.map((parameter) => pathChart(parameter, results));
  return section('The search', note, markup`<div class="multiples">${charts}</div>`);
}

function candidateSection(candidates: readonly Candidate[], seats: number): Html {
  const intro = `Each played the same ${formatCount(candidates[0].games, 'deal')} from the same seats.`;
  const names = candidates.map(({ values }) => formatValues(values));
  const [note, ranking] = averageRanking('Values', candidates, names, seats, [GAP_METRIC]);
  return section('The listed values', `${intro} ${note}`, ranking);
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
  return renderPage(
    `Tuning ${results.startActor}`,
    describeRun(results, opponents, plan),
    tuningConclusions(results),
    [
      candidates ? candidateSection(candidates, rules.seats) : searchSection(results, plan),
      check !== null &&
        section(
          'On fresh deals',
          ...averageRanking('Actor', [check.best, check.start], sideNames(results), rules.seats),
        ),
      results.faults > 0 && faultSection(results, plan),
      fingerprintSection(results),
    ],
  );
}

const RUN_PAGES = {
  simulate: renderSimulationPage,
  league: renderLeaguePage,
  tune: renderTuningPage,
};

export function renderRunPage(state: RunState): string {
  return RUN_PAGES[getRunKind(state.plan)](state);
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
        ...averageRanking('Player', players, names, seats, PLAYER_RATING_METRICS),
      ),
      styleSection(players.map((one, colour) => ({ ...one, name: names[colour], colour }))),
      playSection(players, names.map(label), [...playerMetrics(players), ...DETAILED_METRICS]),
    ];
  });
  const facts = `${results.interrupted ? 'Interrupted after ' : ''}${formatRecordSummary(results, maxPlayers)}`;
  const title = shown.length === 1 ? formatPlayerName(shown[0]) : 'Players';
  return renderPage(title, facts, [], sections);
}
