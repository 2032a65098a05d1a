// The HTML report of `review --report`.
import { cumsum } from 'd3-array';
import { adviceFor } from '../../../analysis/review/mistakes';
import { formatAction, type Action } from '../../../game/engine/actions';
import { seatWind, type Discard, type Seat, type TableMeld } from '../../../game/engine/state';
import type { SeatView } from '../../../game/engine/view';
import { formatTile } from '../../../game/tiles/notation';
import { isRed, type Tile } from '../../../game/tiles/tile';
import { formatPositionLine } from '../../../records/position/write-line';
import { lineChart, ticksAround } from '../charts';
import { markup, scrollable, section, table, type Html } from '../html';
import {
  CATEGORY_LABELS,
  categoryMetrics,
  formatAgreement,
  formatCost,
  formatMoment,
  formatReason,
  formatRepeats,
  formatVerdict,
  reviewConclusions,
  type ReviewExample,
  type ReviewResults,
} from '../review';
import { formatCount } from '../text';
import { riichiCommand } from './command-line';
import { label, renderPage } from './page-parts';

const STYLE = markup`<style>
.example { margin: 12px 0; padding: 8px 14px; border: 1px solid #e2e3da; border-radius: 6px; background: #fff }
.example h3 { margin: 4px 0; font-size: 15px; overflow-wrap: anywhere }
.example dl { display: grid; grid-template-columns: max-content minmax(0, 1fr); gap: 4px 12px; margin: 8px 0; font-size: 13px }
.example dd { margin: 0 }
.tile { display: inline-block; width: 23px; margin: 1px 0; border: 1px solid #a9b5ae; border-radius: 3px;
  background: #fff; font-size: 12px; font-weight: 600; line-height: 26px; text-align: center }
.tile.m { color: #8a4b08 } .tile.p { color: #2166ac } .tile.s { color: #1c6b52 } .tile.red { color: #c01818 }
.tile.drawn { background: #e8e9e2 } .tile.called { border-style: dashed } .tile.riichi { outline: 2px solid #c01818 }
.tile.apart { margin-left: 10px }
.meld { display: inline-block; margin-left: 10px; white-space: nowrap; border-bottom: 3px solid #1c6b52 }
</style>`;

const WIND_NAMES = ['East', 'South', 'West', 'North'];

function tile(face: Tile, marks = ''): Html {
  const name = formatTile(face);
  return markup`<span class="tile ${name[0]} ${isRed(face) && 'red'} ${marks}">${name}</span>`;
}

const meld = ({ tiles }: TableMeld): Html =>
  markup` <span class="meld">${tiles.map((one) => tile(one))}</span>`;

function discard(one: Discard): Html {
  const marks = (['drawn', 'riichi', 'called'] as const).filter((mark) => one[mark]);
  return tile(one.tile, marks.join(' '));
}

function playerRow({ table, seat: own }: SeatView, seat: Seat): Html {
  const { score, river, melds, norths, riichi } = table.players[seat];
  const notes = [
    seat === own && 'you',
    riichi !== 'none' && 'riichi',
    norths > 0 && formatCount(norths, 'North'),
  ];
  return markup`<dt>${WIND_NAMES[seatWind(table, seat)]} ${score}<br><b>${notes.filter(Boolean).join(', ')}</b></dt>
    <dd>${river.map(discard)}${seat !== own && melds.map(meld)}</dd>`;
}

function exampleCard(example: ReviewExample, bot: string): Html {
  const { view, source, cost, played, chosen } = example;
  const { table, hand } = view;
  const held = hand.drawn === null ? hand.tiles : hand.tiles.slice(0, -1);
  const extra = table.offer?.tile ?? hand.drawn;
  const option = (who: string, action: Action): Html =>
    markup`<dt>${who}</dt><dd><b>${formatAction(action)}</b> (${formatReason(adviceFor(example, action).reason)})</dd>`;
  const seats = table.players.map((_, wind) => (table.dealer + wind) % table.players.length);
  return markup`<article class="example"><h3>Cost ${cost.toFixed(3)}: ${source}, ${formatMoment(example)}</h3><p>${formatVerdict(example)}</p><dl>
    <dt>Hand</dt><dd>${held.map((one) => tile(one))}${extra !== null && tile(extra, 'apart')} ${table.offer !== null && `from ${WIND_NAMES[seatWind(table, table.turn)]}`}${table.players[view.seat].melds.map(meld)}</dd>
    ${option('Played', played)}${option('Bot', chosen)}
    <dt>Indicators</dt><dd>${table.doraIndicators.map((one) => tile(one))} ${formatCount(table.tilesLeft, 'tile')} left</dd>
    ${seats.map((seat) => playerRow(view, seat))}</dl>
    <p class="note">${formatRepeats(example)}</p>
    <details><summary class="note">Ask about this position</summary><code>${riichiCommand('ask', formatPositionLine(view), '--bot', bot)}</code></details></article>`;
}

function categorySection(results: ReviewResults): Html {
  const [name, ...figures] = categoryMetrics(results);
  const [{ cost: largest }] = results.categories;
  const rows = results.categories.map((category, index) => {
    const width = largest > 0 ? Math.max(0, (100 * category.cost) / largest) : 0;
    return markup`<th>${name[1](category, index)}</th>${figures.map(([, format]) => markup`<td>${format(category, index)}</td>`)}
      <td class="wide"><div class="bar place-3" style="width:${width.toFixed(1)}%;height:12px"></div></td>`;
  });
  const head = markup`${[name, ...figures].map(([title]) => markup`<th>${title}</th>`)}<td class="wide"></td>`;
  const note = `The disagreements cost ${formatCost(results, results.cost)}. A decision that repeats over several turns is charged once.`;
  return section('Cost by category', note, table('stacked', head, rows));
}

const CATEGORIES_IN_TREND = 3;

function trendSection({ trend, categories }: ReviewResults): Html | false {
  const largest = categories.slice(0, CATEGORIES_IN_TREND).map(({ name }) => name);
  const series = [
    { values: trend.map(({ cost }) => cost) },
    ...largest.map((name) => ({ values: trend.map((point) => point.categories[name]) })),
  ];
  const games = [...cumsum(trend, (point) => point.games)];
  const ticks = ticksAround([0, ...series.flatMap(({ values }) => values)]).reverse();
  const labels = ['All', ...largest.map((name) => CATEGORY_LABELS[name])].map(label);
  const note = 'The cost per game in each run of games, in the order of their file names.';
  const chart = scrollable(lineChart({ title: 'Cost per game', games, series, ticks }));
  return trend.length > 1 && section('Trend', note, markup`<p class="legend">${labels}</p>`, chart);
}

const LEGEND =
  'A shaded tile was discarded as drawn, a dashed one was called, and a red frame marks a riichi. Melds are underlined.';

export function renderReviewPage(results: ReviewResults): string {
  const examples = results.categories
    .filter(({ examples }) => examples.length > 0)
    .map(({ name, examples }, index) =>
      section(
        `${CATEGORY_LABELS[name]}: the worst decisions`,
        index === 0 ? LEGEND : '',
        ...examples.map((example) => exampleCard(example, results.bot)),
      ),
    );
  return renderPage(
    `Review of ${results.subject}`,
    formatAgreement(results),
    reviewConclusions(results),
    [STYLE, categorySection(results), trendSection(results), ...examples],
  );
}
