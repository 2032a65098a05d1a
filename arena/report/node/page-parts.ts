// The parts that the pages of `--report` share. A page is one self-contained file with no script.
import { VERSION } from '../../run/node/version';
import type { RunPlan } from '../../run/plan';
import type { ActorStatistics, RankStatistics } from '../../statistics/statistics';
import type { GameReference, Tally } from '../../statistics/tally';
import { colourClass, intervalPlots, placementBar, styleChart, type IntervalRow } from '../charts';
import { REPORT_STYLE, markup, type Html } from '../html';
import {
  MAX_COLUMNS,
  PLACE_NAMES,
  formatRunSummary,
  rankMetrics,
  type Conclusion,
  type Metric,
  type RunFacts,
} from '../metrics';
import { formatInteger } from '../text';
import { watchCommand } from './games';

/** On a narrow screen, a `stacked` table moves its wide cells to lines of their own. */
export function table(layout: 'stacked' | 'figures', head: Html, rows: readonly Html[]): Html {
  const body = rows.map((row) => markup`<tr>${row}</tr>`);
  return markup`<div class="scroll" tabindex="0"><table class="${layout}"><thead><tr>${head}</tr></thead><tbody>${body}</tbody></table></div>`;
}

export function label(name: string, colour: number): Html {
  return markup`<span class="tight ${colourClass(colour)}"><i class="key"></i><span class="name" title="${name}">${name}</span></span>`;
}

export const actorLabel = (names: readonly string[], actor: number): Html =>
  label(`${actor} ${names[actor]}`, actor);

export function section(title: string, note: string, ...parts: Html[]): Html {
  return markup`<h2>${title}</h2>${note !== '' && markup`<p class="note">${note}</p>`}${parts}`;
}

export const scrollable = (chart: Html): Html =>
  markup`<div class="scroll wide-chart" tabindex="0">${chart}</div>`;

export function styleSection(points: Parameters<typeof styleChart>[0]): Html | false {
  const note =
    'Rates per round. An actor higher up wins more often, and one further left deals in less often.';
  return points.length > 1 && section('Attack and defence', note, scrollable(styleChart(points)));
}

interface RankingOptions<Row> {
  readonly heading: string;
  readonly rows: readonly Row[];
  readonly labels: readonly Html[];
  readonly metrics: readonly Metric<Row>[];
  readonly intervals: readonly IntervalRow[];
  readonly baseline: number;
}

/** A table with a row for each actor: metrics, an interval plot, and placements if there are any. */
export function rankingTable<Row extends RankStatistics & Partial<ActorStatistics>>(
  options: RankingOptions<Row>,
): Html {
  const { heading, rows, labels, metrics, intervals, baseline } = options;
  const { plots, axis } = intervalPlots(intervals, baseline);
  const seats = Math.max(...rows.map(({ placements = [] }) => placements.length));
  const places = PLACE_NAMES.slice(0, seats).map(
    (name, place) => markup`<span class="place-${place}" style="flex:1">${name}</span>`,
  );
  const cell = (row: Row, index: number, [, format]: Metric<Row>, column: number): Html =>
    markup`<td class="tight">${column === 0 ? markup`<b>${format(row, index)}</b>` : format(row, index)}</td>`;
  return table(
    'stacked',
    markup`<th>${heading}</th>${metrics.map(([name]) => markup`<th>${name}</th>`)}<td class="wide">${axis}</td>
      ${seats > 0 && markup`<th class="wide"><div class="bar">${places}</div></th>`}`,
    rows.map(
      (row, index) =>
        markup`<th>${labels[index]}</th>${metrics.map((metric, column) => cell(row, index, metric, column))}
        <td class="wide">${plots[index]}</td>${row.placements ? markup`<td class="wide">${placementBar(row.placements)}</td>` : ''}`,
    ),
  );
}

/** A ranking by average rank. */
export function averageRankTable<Row extends RankStatistics>(
  heading: string,
  rows: readonly Row[],
  names: readonly string[],
  seats: number,
  extraMetrics: readonly Metric<Row>[] = [],
): Html {
  const intervals = rows.map((row, colour) => {
    const plain = { mean: row.averageRank, ci95: row.averageRankCi95 };
    if (row.adjustedRank === undefined) return { colour, estimate: plain };
    const estimate = { mean: row.adjustedRank, ci95: row.adjustedRankCi95! };
    return { colour, estimate, unadjusted: plain };
  });
  const metrics = [...rankMetrics(rows), ...extraMetrics];
  const labels = names.map(label);
  return rankingTable({ heading, rows, labels, metrics, intervals, baseline: (seats + 1) / 2 });
}

export function averageRankNote(rows: readonly RankStatistics[]): string {
  const note = 'A lower rank is better. The dashed line is the rank of equal players.';
  if (!rows.some((row) => 'adjustedRank' in row)) return note;
  return `${note} The dark bar is the interval without luck, and the pale bar the plain one.`;
}

/** The table of playing style, with a column for each actor, or a row each if there are many. */
export function playSection(
  actors: readonly ActorStatistics[],
  labels: readonly Html[],
  metrics: readonly Metric[],
): Html {
  const names = metrics.map(([name]) => markup`${name}`);
  const hasActorColumns = actors.length <= MAX_COLUMNS;
  const [columns, rows] = hasActorColumns ? [labels, names] : [names, labels];
  const textAt = (metric: number, actor: number): string | number =>
    metrics[metric][1](actors[actor], actor);
  const cells = (row: number): Html[] =>
    columns.map(
      (_, column) =>
        markup`<td>${hasActorColumns ? textAt(row, column) : textAt(column, row)}</td>`,
    );
  return section(
    'Play',
    'A score change is the average gain or loss: over a game, or over a round with a riichi or a call.',
    table(
      'figures',
      markup`<td></td>${columns.map((column) => markup`<th>${column}</th>`)}`,
      rows.map((name, row) => markup`<th>${name}</th>${cells(row)}`),
    ),
  );
}

export function notableGamesSection(
  tally: Readonly<Tally>,
  { experiment, ruleFlags }: RunPlan,
): Html {
  const names = experiment.actors;
  const row = (actor: number, reason: string, game: GameReference & { seat?: number }): Html => {
    const command = watchCommand(game, game.seat ?? game.seating.indexOf(actor), names, ruleFlags);
    return markup`<th>${actorLabel(names, actor)}</th><td class="left">${reason}</td><td>${game.game}</td>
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
    "Run a command in the folder where you started the run. It opens the game from that actor's seat.",
    table(
      'stacked',
      markup`<th>Actor</th><th class="left">Why</th><th>Game</th><th class="left command">To watch it</th>`,
      [...extremes, ...faults],
    ),
  );
}

export function describeRun(
  results: RunFacts,
  seating: string,
  { ruleFlags, games }: RunPlan,
): string {
  const facts = [formatRunSummary(results), seating, `Rules: ${ruleFlags.join(' ') || 'tenhou'}`];
  if (results.interrupted) facts.unshift(`Interrupted before its ${formatInteger(games)} games`);
  return `${facts.join('. ')}.`;
}

export function renderPage(
  title: string,
  facts: string,
  conclusions: readonly Conclusion[],
  sections: readonly (Html | false)[],
): string {
  return markup`<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="generator" content="bgio-riichi">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>${title}</title>
<style>${REPORT_STYLE}</style>
<main>
<h1>${title}</h1>
<p class="note">${facts} bgio-riichi ${VERSION}.</p>
${conclusions.map(({ text, isSignificant }) => markup`<p class="verdict ${isSignificant && 'significant'}">${text}</p>`)}
${sections}
</main>
</html>
`.source;
}
