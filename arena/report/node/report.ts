// The page of `simulate --report`: one file, with no script and nothing to fetch.
import { VERSION } from '../../run/node/version';
import type { Plan } from '../../run/plan';
import { convergenceOf } from '../../statistics/intervals';
import type { GameReference, Tally } from '../../statistics/tally';
import { convergenceChart, intervalPlots, placementBar } from '../charts';
import { playCommand } from '../games';
import { markup, type Html } from '../html';
import { REPORT_STYLE } from '../report-style';
import {
  FURTHER_FIGURES,
  MAIN_FIGURES,
  PLACES,
  interval,
  totalsLine,
  verdicts,
  type Summary,
} from '../summary';
import { grouped } from '../text';

/** On a phone, a `stacked` table gives its wide cells lines of their own. */
function table(layout: 'stacked' | 'figures', head: Html, rows: readonly Html[]): Html {
  const body = rows.map((row) => markup`<tr>${row}</tr>`);
  return markup`<div class="scroll" tabindex="0"><table class="${layout}"><thead><tr>${head}</tr></thead><tbody>${body}</tbody></table></div>`;
}

function label({ actors }: Summary, actor: number): Html {
  const { name } = actors[actor];
  return markup`<span class="tight actor-${actor}"><i class="key"></i><span class="name" title="${name}">${actor} ${name}</span></span>`;
}

function standings(summary: Summary): Html {
  const { actors, games } = summary;
  const { plots, axis } = intervalPlots(actors);
  const places = actors.map(
    (_, place) => markup`<span class="place-${place}" style="flex:1">${PLACES[place]}</span>`,
  );
  return table(
    'stacked',
    markup`<th>Actor</th><th>Rank</th><th>95% interval</th><td class="wide">${axis}</td><th class="wide"><div class="bar">${places}</div></th>`,
    actors.map(
      (actor, index) =>
        markup`<th>${label(summary, index)}</th><td><b>${actor.averageRank.toFixed(3)}</b></td>
        <td class="tight">${interval(actor.averageRankCi95)}</td>
        <td class="wide">${plots[index]}</td><td class="wide">${placementBar(actor, games)}</td>`,
    ),
  );
}

function figures(summary: Summary): Html {
  const { actors } = summary;
  return table(
    'figures',
    markup`<td></td>${actors.map((_, actor) => markup`<th>${label(summary, actor)}</th>`)}`,
    [...MAIN_FIGURES, ...FURTHER_FIGURES].map(
      ([name, textOf]) =>
        markup`<th>${name}</th>${actors.map((actor) => markup`<td>${textOf(actor)}</td>`)}`,
    ),
  );
}

function notableGames(
  summary: Summary,
  tally: Readonly<Tally>,
  { experiment, ruleFlags }: Plan,
): Html {
  const row = (actor: number, why: string, game: GameReference): Html =>
    markup`<th>${label(summary, actor)}</th><td class="left">${why}</td><td>${game.game}</td>
      <td class="left command"><code>${playCommand(game, experiment.actors, ruleFlags)} -v</code></td>`;
  return table(
    'stacked',
    markup`<th>Actor</th><th class="left">Why</th><th>Game</th><th class="left command">To watch it</th>`,
    [
      ...tally.actors.flatMap(({ best, worst }, actor) => [
        row(actor, `Best score: ${grouped(best!.score)}`, best!),
        row(actor, `Worst score: ${grouped(worst!.score)}`, worst!),
      ]),
      ...tally.firstFaults.map((fault) =>
        row(fault.actor, `Fault in ${fault.round}: ${fault.message.split('\n')[0]}`, fault),
      ),
    ],
  );
}

export function reportPage(summary: Summary, tally: Readonly<Tally>, plan: Plan): string {
  const { actors, duplicate } = plan.experiment;
  const names = [...new Set(actors)];
  const title = `${names[0]} against ${names.slice(1).join(', ') || 'itself'}`;
  const facts = [
    totalsLine(summary),
    duplicate ? 'Every deal is played in every seat' : 'Seats are random',
    `Rules: ${plan.ruleFlags.join(' ') || 'tenhou'}`,
    `bgio-riichi ${VERSION}`,
  ];
  const sentences = verdicts(summary, tally).map(
    (verdict, index) =>
      markup`<p class="verdict ${summary.comparisons[index].significant && 'significant'}">${verdict}</p>`,
  );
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
<p class="note">${facts.join('. ')}.</p>
${summary.interrupted === true && markup`<p><b>This run was interrupted before its ${grouped(plan.games)} games.</b></p>`}
${sentences}
<h2>Ranks and placements</h2>
<p class="note">A lower rank is better. The dashed line is the rank of equal players.</p>
${standings(summary)}
<h2>Convergence</h2>
<p class="note">Average rank and its 95% interval, against the games played so far on a logarithmic scale.</p>
<p class="legend">${actors.map((_, actor) => label(summary, actor))}</p>
<div class="scroll" tabindex="0">${convergenceChart(convergenceOf(tally), actors.length)}</div>
<h2>Play</h2>
${figures(summary)}
<h2>Notable games</h2>
${notableGames(summary, tally, plan)}
</main>
</html>
`.source;
}
