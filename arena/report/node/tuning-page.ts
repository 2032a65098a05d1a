// The page of `tune --report`.
import { argumentText, type Argument } from '../../../bots/host/actor-spec';
import { isRange, type TunedParameter } from '../../run/parameters';
import type { RunPlan, RunState } from '../../run/plan';
import { lineChart, ticksAround } from '../charts';
import { markup, type Html } from '../html';
import { count } from '../text';
import { GAP_METRIC, tuningConclusion, formatValues, type TuningResults } from '../tuning';
import { playCommand } from './games';
import { renderPage, describeRun, section, averageRankTable, averageRankNote } from './page';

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
      if (isRange(values)) return argumentText(tick);
      return tick % labelEvery === 0 ? argumentText(values[tick]) : '';
    },
    mark: toY(best[name]),
    size: [460, 200],
  });
  return markup`<figure><figcaption>${name}: <b>${argumentText(best[name])}</b></figcaption>${chart}</figure>`;
}

function faultSection({ faults, firstFaults }: TuningResults, { ruleFlags }: RunPlan): Html {
  const items = firstFaults.map(({ players, seat, seed, round, message }) => {
    const command = playCommand(seed, players, [...ruleFlags, '--seat', String(seat), '-v']);
    return markup`<p>${players[seat]} in ${round}: ${message.split('\n')[0]}<br><code>${command}</code></p>`;
  });
  return section('Faults', `${count(faults, 'fault')} in all.`, ...items);
}

export function renderTuningPage(results: TuningResults, { plan }: RunState): string {
  const { candidates, check } = results;
  const { actors, rules } = plan.experiment;
  const opponents = `The opponents are ${[...new Set(actors.slice(1))].join(', ')}`;
  const sides = check ? [check.best, check.start] : [];
  const choice = candidates
    ? section(
        'The listed values',
        `Each played the same ${count(candidates[0].games, 'deal')} from the same seats. ${averageRankNote(candidates)}`,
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
