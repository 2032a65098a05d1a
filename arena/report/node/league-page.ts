// The page of `league --report`.
import type { RunState } from '../../run/plan';
import { FAULTS_METRIC, DETAILED_METRICS, MAIN_METRICS, rankMetrics } from '../figures';
import { markup, type Html } from '../html';
import { RATING_METRICS, headToHeadRate, formatHeadToHead, type LeagueResults } from '../league';
import {
  actorLabel,
  notableGamesSection,
  renderPage,
  playSection,
  rankingTable,
  describeRun,
  section,
  styleSection,
  table,
} from './page';

function headToHeadCell(rate: number | null): Html {
  if (rate === null) return markup`<td class="share">–</td>`;
  const colour = rate > 0.5 ? '28 138 99' : '194 87 26';
  const opacity = Math.abs(rate - 0.5).toFixed(2);
  return markup`<td class="share" style="background:rgb(${colour} / ${opacity})">${formatHeadToHead(rate)}</td>`;
}

export function renderLeaguePage(results: LeagueResults, { plan, tally }: RunState): string {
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
