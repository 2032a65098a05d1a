// A run's results: the fields of `simulate --json`, and the words and tables that show them.
import type { Experiment } from '../run/plan';
import { convergenceOf } from '../statistics/intervals';
import {
  LEAST_SAMPLES_TO_JUDGE,
  actorStatistics,
  comparisons,
  type ActorStatistics,
  type Comparison,
} from '../statistics/statistics';
import type { FaultReport, Tally } from '../statistics/tally';
import { plainTable } from './plain-table';
import { count, percent, printable, signed } from './text';

export interface Summary {
  readonly seed: string;
  readonly games: number;
  readonly rounds: number;
  readonly discards: number;
  readonly elapsedSeconds: number;
  readonly actors: readonly ActorStatistics[];
  readonly comparisons: readonly Comparison[];
  readonly firstFaults: readonly FaultReport[];
  /** Present when Ctrl-C or a failure has ended the run before all its games were played. */
  readonly interrupted?: true;
}

export function summarise(
  { seed, actors, rules }: Experiment,
  tally: Readonly<Tally>,
  elapsedSeconds: number,
  rankPoints?: readonly number[],
): Summary {
  const { games, rounds, discards, firstFaults } = tally;
  return {
    seed,
    games,
    rounds,
    discards,
    elapsedSeconds,
    actors: actorStatistics(tally, actors, rules, rankPoints),
    comparisons: comparisons(tally, actors),
    firstFaults,
  };
}

const orDash = (value: number | null, format: (value: number) => string): string =>
  value === null ? '–' : format(value);

export const interval = ([low, high]: readonly number[]): string =>
  `${low.toFixed(3)}–${high.toFixed(3)}`;
export const PLACES = ['1st', '2nd', '3rd', '4th'];

type Figure = readonly [name: string, textOf: (actor: ActorStatistics) => string | number];

export const MAIN_FIGURES: readonly Figure[] = [
  ['Score', (actor) => signed(actor.averageScoreDelta)],
  ['Win', (actor) => percent(actor.winRate)],
  ['Deal-in', (actor) => percent(actor.dealInRate)],
  ['Riichi', (actor) => percent(actor.riichiRate)],
  ['Call', (actor) => percent(actor.callRate)],
  ['Faults', (actor) => actor.faults],
];

const figuresAfter = (what: string, field: 'afterRiichi' | 'afterCall'): Figure[] => [
  [`Win after ${what}`, (actor) => percent(actor[field].winRate)],
  [`Deal-in after ${what}`, (actor) => percent(actor[field].dealInRate)],
  [`Score after ${what}`, (actor) => orDash(actor[field].averageScoreDelta, signed)],
];

export const FURTHER_FIGURES: readonly Figure[] = [
  ['Rank points', (actor) => signed(actor.averageRankPoints, 1)],
  ['Result with uma', (actor) => signed(actor.averageResult, 1)],
  ['Value of a win', (actor) => orDash(actor.averageWinValue, (value) => value.toFixed(0))],
  ['Cost of a deal-in', (actor) => orDash(actor.averageDealInValue, (value) => value.toFixed(0))],
  ['Turn of a win', (actor) => orDash(actor.averageWinTurn, (value) => value.toFixed(1))],
  ...figuresAfter('riichi', 'afterRiichi'),
  ...figuresAfter('a call', 'afterCall'),
  ['Drawn rounds', (actor) => percent(actor.drawRate)],
  ['Games below zero', (actor) => percent(actor.bustRate)],
];

/** A sentence for each comparison. */
export function verdicts({ actors, comparisons }: Summary, tally: Readonly<Tally>): string[] {
  const { samples } = convergenceOf(tally).at(-1)!;
  const nameOf = (group: readonly number[]): string =>
    `${actors[group[0]].name} (${group.join(', ')})`;
  return comparisons.map(({ actors: groups, rankDifference, rankDifferenceCi95, significant }) => {
    const sign = rankDifference > 0 ? 1 : -1;
    const [better, worse] = (sign > 0 ? groups.toReversed() : groups).map(nameOf);
    const [low, high] = rankDifferenceCi95.map((bound) => sign * bound).sort((a, b) => a - b);
    const judgement = significant
      ? 'significant'
      : samples < LEAST_SAMPLES_TO_JUDGE
        ? 'too few games to judge'
        : 'not significant, so it may be luck';
    const lead = Math.abs(rankDifference).toFixed(3);
    return `${better} leads ${worse} by ${lead} of a rank (95%: ${low.toFixed(3)} to ${high.toFixed(3)}): ${judgement}.`;
  });
}

export function totalsLine({ games, rounds, elapsedSeconds, seed }: Summary): string {
  return `${count(games, 'game')} (${count(rounds, 'round')}) in ${elapsedSeconds.toFixed(2)} s, seed ${seed}`;
}

export function summaryText(summary: Summary, tally: Readonly<Tally>): string {
  const { actors } = summary;
  const head = [
    'Actor',
    'Rank',
    '95% interval',
    ...PLACES.slice(0, actors.length),
    ...MAIN_FIGURES.map(([name]) => name),
  ];
  const main = actors.map((actor, index) => [
    `${index} ${printable(actor.name)}`,
    actor.averageRank.toFixed(3),
    interval(actor.averageRankCi95),
    ...actor.placements,
    ...MAIN_FIGURES.map(([, textOf]) => textOf(actor)),
  ]);
  const further = FURTHER_FIGURES.map(([name, textOf]) => [name, ...actors.map(textOf)]);
  return [
    plainTable(head, 'l'.padEnd(head.length, 'r'), main),
    plainTable(
      ['', ...actors.map((_, index) => `Actor ${index}`)],
      'l'.padEnd(actors.length + 1, 'r'),
      further,
    ),
    printable(verdicts(summary, tally).join('\n')),
    printable(totalsLine(summary)),
  ].join('\n\n');
}
