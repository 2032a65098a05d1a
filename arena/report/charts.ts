// The report's drawings.
import { nice, ticks as ticksBetween } from 'd3-array';
import type { Estimate, RankTotals } from '../statistics/intervals';
import { LEAST_SAMPLES_TO_JUDGE, type ActorStatistics } from '../statistics/statistics';
import { markup, type Html } from './html';
import { PLACES } from './summary';
import { grouped, percent } from './text';

/** Round ranks that enclose all of these. */
function ticksAround(ranks: readonly number[]): number[] {
  const [least, most] = nice(Math.min(...ranks) - 0.001, Math.max(...ranks) + 0.001, 4);
  return ticksBetween(least, most, 4);
}

function scale(
  from: readonly number[],
  [start, end]: readonly number[],
): (value: number) => number {
  return (value) =>
    Number((start + ((end - start) * (value - from[0])) / (from.at(-1)! - from[0])).toFixed(1));
}

export function placementBar({ placements }: ActorStatistics, games: number): Html {
  const parts = placements.map((times, place) => {
    const share = times / games;
    const title = `${PLACES[place]}: ${grouped(times)}`;
    return markup`<span class="place-${place}" style="flex:${times}" title="${title}">${share >= 0.12 && percent(share)}</span>`;
  });
  return markup`<div class="bar">${parts}</div>`;
}

/** Each actor's interval on one common scale, and the scale itself. */
export function intervalPlots(actors: readonly ActorStatistics[]): { plots: Html[]; axis: Html } {
  const even = (actors.length + 1) / 2;
  const ticks = ticksAround([even, ...actors.flatMap((actor) => actor.averageRankCi95)]);
  const x = scale(ticks, [7, 93]);
  const plots = actors.map(
    ({ averageRank, averageRankCi95: [low, high] }, actor) =>
      markup`<svg class="interval actor-${actor}" aria-hidden="true">
      <line class="even" x1="${x(even)}%" x2="${x(even)}%" y2="100%"/>
      <line class="range" x1="${x(low)}%" x2="${x(high)}%" y1="50%" y2="50%"/>
      <circle cx="${x(averageRank)}%" cy="50%" r="4"/></svg>`,
  );
  const labels = ticks.map(
    (tick) => markup`<text x="${x(tick)}%" y="70%" text-anchor="middle">${tick}</text>`,
  );
  return { plots, axis: markup`<svg class="interval" aria-hidden="true">${labels}</svg>` };
}

const [WIDTH, HEIGHT] = [900, 320];

/** Every actor's average rank and its interval, against the games played so far. */
export function convergenceChart(history: readonly RankTotals[], seats: number): Html {
  const points = history.filter(({ samples }) => samples >= LEAST_SAMPLES_TO_JUDGE);
  if (points.length < 2) return markup`<p>There are too few games to draw.</p>`;

  const series = Array.from({ length: seats }, (_, actor) =>
    points.map((totals) => totals.averageRank(actor)),
  );
  const ticks = ticksAround(series.flat().flatMap(({ ci95 }) => ci95));
  const [first, last] = [points[0].games, points.at(-1)!.games];
  const across = scale([Math.log(first), Math.log(last)], [44, WIDTH - 36]);
  const x = (games: number): number => across(Math.log(games));
  const y = scale(ticks, [12, HEIGHT - 28]);
  const path = (estimates: readonly Estimate[], rankOf: (estimate: Estimate) => number): string[] =>
    estimates.map((estimate, at) => `${x(points[at].games)},${y(rankOf(estimate))}`);

  const rounded = Array.from({ length: 9 }, (_, power) =>
    [1, 3].map((digit) => digit * 10 ** power),
  ).flat();
  const marks = [
    first,
    ...rounded.filter((games) => x(games) > x(first) + 70 && x(games) < x(last) - 70),
    last,
  ];
  return markup`<svg class="chart" viewBox="0 0 ${WIDTH} ${HEIGHT}" role="img" aria-label="Average rank against games played">
    ${ticks.map((tick) => markup`<line class="grid" x1="44" x2="${x(last)}" y1="${y(tick)}" y2="${y(tick)}"/><text x="36" y="${y(tick) + 4}" text-anchor="end">${tick}</text>`)}
    ${marks.map((games) => markup`<text x="${x(games)}" y="${HEIGHT - 6}" text-anchor="middle">${grouped(games)}</text>`)}
    ${series.map((estimates, actor) => {
      const band = [
        ...path(estimates, ({ ci95 }) => ci95[0]),
        ...path(estimates, ({ ci95 }) => ci95[1]).reverse(),
      ];
      return markup`<g class="actor-${actor}"><polygon points="${band.join(' ')}"/><polyline points="${path(estimates, ({ mean }) => mean).join(' ')}"/></g>`;
    })}
  </svg>`;
}
