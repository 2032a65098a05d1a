// The reports' drawings.
import { nice, ticks as ticksBetween } from 'd3-array';
import type { Estimate } from '../statistics/intervals';
import { PLACES } from './figures';
import { markup, type Html } from './html';
import { grouped, percent, shortened } from './text';

const COLOURS = 8;

export const colourOf = (actor: number): string => `actor-${actor % COLOURS}`;

/** Round numbers that enclose all of these. */
export function ticksAround(values: readonly number[]): number[] {
  const [least, most] = [Math.min(...values), Math.max(...values)];
  const room = least === most ? 0.01 : 0;
  return ticksBetween(...nice(least - room, most + room, 4), 4);
}

function scale(
  from: readonly number[],
  [start, end]: readonly number[],
): (value: number) => number {
  return (value) =>
    Number((start + ((end - start) * (value - from[0])) / (from.at(-1)! - from[0])).toFixed(1));
}

export function placementBar(placements: readonly number[]): Html {
  const games = placements.reduce((sum, times) => sum + times);
  const parts = placements.map((times, place) => {
    const share = times / games;
    const title = `${PLACES[place]}: ${grouped(times)}`;
    return markup`<span class="place-${place}" style="flex:${times}" title="${title}">${share >= 0.16 && percent(share)}</span>`;
  });
  return markup`<div class="bar">${parts}</div>`;
}

export interface IntervalRow {
  readonly colour: number;
  readonly estimate: Estimate;
  /** A rougher estimate of the same thing, drawn faintly behind it. */
  readonly rougher?: Estimate;
}

/** Intervals on one common scale with a dashed line at `even`, and the scale itself. */
export function intervalPlots(
  rows: readonly IntervalRow[],
  even: number,
): { plots: Html[]; axis: Html } {
  const ends = rows.flatMap(({ estimate, rougher }) => [
    ...estimate.ci95,
    ...(rougher?.ci95 ?? []),
  ]);
  const ticks = ticksAround([even, ...ends]);
  const x = scale(ticks, [7, 93]);
  const line = (kind: string, { ci95: [low, high] }: Estimate): Html =>
    markup`<line class="${kind}" x1="${x(low)}%" x2="${x(high)}%" y1="50%" y2="50%"/>`;
  const plots = rows.map(
    ({ colour, estimate, rougher }) =>
      markup`<svg class="interval ${colourOf(colour)}" aria-hidden="true">
      <line class="even" x1="${x(even)}%" x2="${x(even)}%" y2="100%"/>
      ${rougher ? line('range rougher', rougher) : ''}${line('range', estimate)}
      <circle cx="${x(estimate.mean)}%" cy="50%" r="4"/></svg>`,
  );
  const labels = ticks.map(
    (tick) => markup`<text x="${x(tick)}%" y="70%" text-anchor="middle">${tick}</text>`,
  );
  return { plots, axis: markup`<svg class="interval" aria-hidden="true">${labels}</svg>` };
}

interface Series {
  readonly values: readonly number[];
  readonly band?: readonly Estimate['ci95'][];
}

interface LineChart {
  readonly title: string;
  /** The games played at each point. */
  readonly games: readonly number[];
  readonly series: readonly Series[];
  /** From top to bottom. */
  readonly ticks: readonly number[];
  readonly tickText?: (tick: number) => string;
  /** Where to draw a dashed line. */
  readonly mark?: number;
  readonly isLogarithmic?: boolean;
  readonly size?: readonly [width: number, height: number];
}

const LEFT = 72;
const LABEL_WIDTH = 56;

/** Values against the games played so far. */
export function lineChart(chart: LineChart): Html {
  const { title, games, series, ticks, tickText = String, mark, isLogarithmic } = chart;
  if (games.length < 2) return markup`<p>There are too few games to draw.</p>`;
  const [width, height] = chart.size ?? [900, 320];
  const [first, last] = [games[0], games.at(-1)!];
  const stretch = isLogarithmic ? Math.log : Number;
  const across = scale([stretch(first), stretch(last)], [LEFT, width - 36]);
  const x = (played: number): number => across(stretch(played));
  const y = scale(ticks, [12, height - 28]);
  const points = (values: readonly number[]): string[] =>
    values.map((value, at) => `${x(games[at])},${y(value)}`);
  const level = (kind: string, value: number): Html =>
    markup`<line class="${kind}" x1="${LEFT}" x2="${x(last)}" y1="${y(value)}" y2="${y(value)}"/>`;

  const rounded = isLogarithmic
    ? Array.from({ length: 9 }, (_, power) => [10 ** power, 3 * 10 ** power]).flat()
    : ticksBetween(first, last, 4).filter(Number.isInteger);
  const hasRoom = (played: number): boolean =>
    x(played) > x(first) + LABEL_WIDTH && x(played) < x(last) - LABEL_WIDTH;
  const lines = series.map(({ values, band = [] }, colour) => {
    const [lows, highs] = [0, 1].map((end) => points(band.map((ends) => ends[end])));
    return markup`<g class="${colourOf(colour)}"><polygon points="${[...lows, ...highs.reverse()].join(' ')}"/><polyline points="${points(values).join(' ')}"/></g>`;
  });
  return markup`<svg class="chart" viewBox="0 0 ${width} ${height}" role="img" aria-label="${title}">
    ${ticks.map((tick) => markup`${level('grid', tick)}<text x="${LEFT - 8}" y="${y(tick) + 4}" text-anchor="end">${tickText(tick)}</text>`)}
    ${[first, ...rounded.filter(hasRoom), last].map((played) => markup`<text x="${x(played)}" y="${height - 6}" text-anchor="middle">${grouped(played)}</text>`)}
    ${mark !== undefined && level('even', mark)}${lines}
  </svg>`;
}

interface StylePoint {
  readonly name: string;
  readonly colour: number;
  readonly winRate: number;
  readonly dealInRate: number;
}

const NAME_ROOM = { letters: 24, width: 180, height: 14 };

/** Wins against deal-ins. A name that would cover an earlier one is left to its dot's tooltip. */
export function styleChart(points: readonly StylePoint[]): Html {
  const [width, height] = [900, 300];
  const [right, bottom] = [width - NAME_ROOM.width, height - 44];
  const across = ticksAround(points.map(({ dealInRate }) => 100 * dealInRate));
  const up = ticksAround(points.map(({ winRate }) => 100 * winRate));
  const [x, y] = [scale(across, [LEFT, right]), scale(up, [bottom, 12])];
  const named: [number, number][] = [];
  const dots = points.map(({ name, colour, winRate, dealInRate }) => {
    const [left, top] = [x(100 * dealInRate), y(100 * winRate)];
    const hasRoom = named.every(
      ([a, b]) => Math.abs(a - left) >= NAME_ROOM.width || Math.abs(b - top) >= NAME_ROOM.height,
    );
    if (hasRoom) named.push([left, top]);
    return markup`<g class="${colourOf(colour)}"><circle cx="${left}" cy="${top}" r="6"><title>${name}</title></circle>
      ${hasRoom && markup`<text x="${left + 10}" y="${top + 4}">${shortened(name, NAME_ROOM.letters)}</text>`}</g>`;
  });
  return markup`<svg class="chart" viewBox="0 0 ${width} ${height}" role="img" aria-label="Wins against deal-ins">
    ${up.map((tick) => markup`<line class="grid" x1="${LEFT}" x2="${right}" y1="${y(tick)}" y2="${y(tick)}"/><text x="${LEFT - 12}" y="${y(tick) + 4}" text-anchor="end">${tick}%</text>`)}
    ${across.map((tick) => markup`<text x="${x(tick)}" y="${bottom + 22}" text-anchor="middle">${tick}%</text>`)}
    <text x="${(LEFT + right) / 2}" y="${height - 4}" text-anchor="middle">Deal-ins</text>
    <text transform="translate(14 ${bottom / 2}) rotate(-90)" text-anchor="middle">Wins</text>${dots}
  </svg>`;
}
