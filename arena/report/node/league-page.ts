// The page of `league --report`.
import type { Standing } from '../../run/plan';
import { FAULTS, FURTHER_FIGURES, MAIN_FIGURES, rankFigures } from '../figures';
import { markup, type Html } from '../html';
import { RATING_FIGURES, shareAbove, shareText, type LeagueResults } from '../league';
import {
  actorLabel,
  notableGames,
  page,
  playSection,
  ranking,
  runFacts,
  section,
  styleSection,
  table,
} from './page';

function shareCell(share: number | null): Html {
  if (share === null) return markup`<td class="share">–</td>`;
  const colour = share > 0.5 ? '28 138 99' : '194 87 26';
  const strength = Math.abs(share - 0.5).toFixed(2);
  return markup`<td class="share" style="background:rgb(${colour} / ${strength})">${shareText(share)}</td>`;
}

export function leaguePage(results: LeagueResults, { plan, tally }: Standing): string {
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
        markup`<th>${label}</th>${ratings.map((_, column) => shareCell(shareAbove(results, row, column)))}`,
    ),
  );
  return page(
    `A league of ${names.length}`,
    runFacts(results, 'The actors take turns at the table', plan),
    [],
    [
      section(
        'Ratings',
        "The dashed line is the league's average. An actor 100 points ahead finishes above the other in 64% of their games.",
        ranking({
          heading: 'Actor',
          rows: ratings,
          labels,
          figures: RATING_FIGURES,
          intervals,
          even: 0,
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
        ...rankFigures(ratings),
        ...MAIN_FIGURES,
        FAULTS,
        ...FURTHER_FIGURES,
      ]),
      notableGames(tally, plan),
    ],
  );
}
