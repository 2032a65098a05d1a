// A review's output in the terminal, and as JSON.
import { cumsum, max } from 'd3-array';
import { adviceFor } from '../../analysis/review/mistakes';
import { formatConclusions, formatRows } from '../../arena/report/metrics';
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
} from '../../arena/report/review';
import { toPrintable } from '../../arena/report/text';
import type { Opinion } from '../../bots/host/opinions';
import { formatAction, isSameChoice, type Action } from '../../game/engine/actions';
import { roundName } from '../../game/engine/state';
import { formatTile, formatTiles } from '../../game/tiles/notation';
import { formatPositionLine, turnOf } from '../../records/position/write-line';
import { renderOption } from '../terminal/events';
import { applyStyle, renderOwnTiles, renderPublicTable } from '../terminal/table';

const MAX_OPTIONS_SHOWN = 3;

/** The bot's best options by its own scores, plus the action that was played, whatever its rank. */
function renderExplanation({ explanation = {}, played }: Opinion): string[] {
  const { note, options = [] } = explanation;
  const rows = options
    .toSorted((a, b) => b.score - a.score)
    .filter(({ action }, place) => place < MAX_OPTIONS_SHOWN || isSameChoice(action, played))
    .map(renderOption);
  return [
    ...(note ? [`  The bot says: ${note}`] : []),
    ...(rows.length > 0 ? ["  The bot's own scores:", ...rows] : []),
  ].map(toPrintable);
}

function renderExample(example: ReviewExample, showsSource: boolean): string {
  const { view, played, chosen, cost, source } = example;
  const line = (who: string, action: Action): string =>
    `  ${who.padEnd(8)}${formatAction(action).padEnd(18)}${formatReason(adviceFor(example, action).reason)}`;
  const remarks = [formatVerdict(example), formatRepeats(example)].filter(Boolean);
  return [
    toPrintable(
      `${showsSource ? `${source} ` : ''}${formatMoment(example)}: cost ${cost.toFixed(3)}`,
    ),
    `  ${renderOwnTiles(view)}`,
    line('Played', played),
    line('Bot', chosen),
    ...remarks.map((remark) => `  ${remark}`),
    ...renderExplanation(example),
    renderPublicTable(view).replace(/^/gm, '  '),
  ].join('\n');
}

const BAR_WIDTH = 30;

function renderTrend({ trend }: ReviewResults): string {
  const ends = cumsum(trend, ({ games }) => games);
  const highest = max(trend, ({ cost }) => cost)!;
  const rows = formatRows(trend, [
    ['Games', ({ games }, at) => (games > 1 ? `${ends[at] - games + 1}–${ends[at]}` : ends[at])],
    ['Cost per game', ({ cost }) => cost.toFixed(3)],
  ]);
  const bars = trend.map(({ cost }) => '█'.repeat(cost > 0 ? (BAR_WIDTH * cost) / highest : 0));
  return rows
    .split('\n')
    .map((row, at) => `${row}  ${bars[at - 1] ?? ''}`.trimEnd())
    .join('\n');
}

function renderTotals(results: ReviewResults, remark = ''): string {
  const { agreed, decisions, cost } = results;
  const total =
    agreed < decisions ? `\nThe others cost ${formatCost(results, cost)}${remark}.` : '';
  return toPrintable(formatAgreement(results) + total);
}

const mistakesOf = ({ categories }: ReviewResults): ReviewExample[] =>
  categories.flatMap(({ examples }) => examples).sort((a, b) => b.cost - a.cost);

/** One game's `top` costliest decisions. */
export function renderGameReview(results: ReviewResults, top: number): string {
  const mistakes = mistakesOf(results);
  const more = top < mistakes.length ? `; --top ${mistakes.length} shows them all` : '';
  const metrics = categoryMetrics(results).filter(([name]) => name !== 'Per game');
  const charged = results.categories.filter(({ decisions }) => decisions > 0);
  return [
    ...mistakes.slice(0, top).map((example) => renderExample(example, false)),
    ...(charged.length > 0 ? [formatRows(charged, metrics)] : []),
    renderTotals(results, more),
  ].join('\n\n');
}

/** The `top` worst examples of each category, and then the totals, which stay on the screen. */
export function renderLeaks(results: ReviewResults, top: number): string {
  const examples = results.categories.flatMap(({ name, examples }) => {
    const shown = examples.slice(0, top).map((example) => renderExample(example, true));
    return shown.length > 0 ? [applyStyle('bold', `== ${CATEGORY_LABELS[name]} ==`), ...shown] : [];
  });
  return [
    ...examples,
    renderTrend(results),
    formatRows(results.categories, categoryMetrics(results)),
    [renderTotals(results), formatConclusions(reviewConclusions(results))].join('\n').trimEnd(),
  ].join('\n\n');
}

export function withActionText(option: { readonly action: Action }): object {
  return { ...option, action: formatAction(option.action) };
}

function opinionToJson(opinion: Opinion): { cost: number } & Record<string, unknown> {
  const { view, round, event, options, played, chosen, cost } = opinion;
  return {
    round: roundName(view.table),
    roundIndex: round,
    eventIndex: event,
    turn: turnOf(view),
    hand: formatTiles(view.hand.tiles),
    offer: view.table.offer && formatTile(view.table.offer.tile),
    position: formatPositionLine(view),
    played: formatAction(played),
    chosen: formatAction(chosen),
    cost,
    options: options.map(withActionText),
    botNote: opinion.explanation?.note,
    botOptions: opinion.explanation?.options?.map(withActionText),
  };
}

function mistakeToJson(mistake: ReviewExample): ReturnType<typeof opinionToJson> {
  const { category, repeats } = mistake;
  const verdict = formatVerdict(mistake) || undefined;
  return { ...opinionToJson(mistake), category, verdict, repeats: repeats.length };
}

/** The fields of `review --json`. `top` limits each list of decisions. */
export function reviewToJson(results: ReviewResults, top: number): object {
  const { bot, costsBy, scale, games, seats, decisions, agreed, cost, trend, change } = results;
  const categories = results.categories.map(({ name, decisions, cost }) => ({
    name,
    decisions,
    cost,
  }));
  const totals = {
    bot,
    costsBy,
    scale,
    games,
    seats,
    decisions,
    agreed,
    cost,
    categories,
    trend,
    change,
  };
  if (seats > 1) {
    const examples = results.categories
      .flatMap(({ examples }) => examples.slice(0, top))
      .map((one) => ({ file: one.source, seat: one.view.seat, ...mistakeToJson(one) }));
    return { ...totals, examples };
  }
  const disagreements = mistakesOf(results).flatMap((mistake) => {
    const repeat = { category: mistake.category, cost: 0, isRepeat: true };
    return [
      mistakeToJson(mistake),
      ...mistake.repeats.map((one) => ({ ...opinionToJson(one), ...repeat })),
    ];
  });
  disagreements.sort((a, b) => b.cost - a.cost);
  return { ...totals, disagreements: disagreements.slice(0, top) };
}
