// The paired playouts of `riichi ask --playouts`, and their intervals.
import { mean, variance } from 'd3-array';
import { distinctOptions } from '../../analysis/explanation/comparison';
import { pairedPlayouts, type PlayoutResult } from '../../analysis/review/paired-playouts';
import { formatRows } from '../../arena/report/metrics';
import { formatCount, formatPercent, formatWithSign } from '../../arena/report/text';
import { studentT, type Interval } from '../../arena/statistics/intervals';
import { NeuralBot } from '../../bots/neural-bot';
import { formatAction, type Action } from '../../game/engine/actions';
import type { SeatView } from '../../game/engine/view';
import { fastRandom } from '../../game/random/fast';
import { startProgress } from '../output';

/** One option's playouts. `gain` is in places, against the bot's choice on the same tiles. */
export interface PlayoutSummary {
  readonly action: Action;
  readonly gain: number;
  readonly gainCi95: Interval;
  readonly winRate: number;
  readonly dealInRate: number;
  readonly points: number;
}

/** Fewer playouts often miss every rare large loss, which makes an interval too narrow. */
export const MIN_PLAYOUTS = 30;

/** Plays out the first `count` different choices of `actions`, and NeuralBot's if those are too few. */
export async function comparePlayouts(
  view: SeatView,
  actions: readonly Action[],
  { count, playouts, seed }: { count: number; playouts: number; seed: string },
): Promise<PlayoutSummary[]> {
  const candidates = [...actions.map((action) => ({ action })), ...new NeuralBot().advise(view)];
  const compared = distinctOptions(candidates)
    .slice(0, count)
    .map(({ action }) => action);
  const playOut = pairedPlayouts(view, compared, fastRandom(`${seed}/playouts`));
  const bar = await startProgress(playouts, 'playouts');
  const samples = Array.from({ length: playouts }, (_, done) => (bar.update(done), playOut()));
  bar.stop();

  return compared.map((action, index) => {
    const meanOf = (read: (result: PlayoutResult) => number | boolean): number =>
      mean(samples, (results) => Number(read(results[index])))!;
    const gains = samples.map((results) => results[index].value - results[0].value);
    const gain = mean(gains)!;
    const margin = studentT(playouts - 1) * Math.sqrt(variance(gains)! / playouts);
    return {
      action,
      gain,
      gainCi95: index === 0 ? null : [gain - margin, gain + margin],
      winRate: meanOf(({ hasWon }) => hasWon),
      dealInRate: meanOf(({ hasDealtIn }) => hasDealtIn),
      points: meanOf(({ points }) => points),
    };
  });
}

export function renderPlayouts(summaries: readonly PlayoutSummary[], playouts: number): string {
  const places = (gain: number): string => formatWithSign(gain, 3);
  const table = formatRows(summaries, [
    [formatCount(playouts, 'playout'), ({ action }) => formatAction(action)],
    ['Places gained', ({ gain }, index) => (index === 0 ? '–' : places(gain))],
    ['95% interval', ({ gainCi95 }) => gainCi95?.map(places).join(' to ') ?? '–'],
    ['Win', ({ winRate }) => formatPercent(winRate)],
    ['Deal-in', ({ dealInRate }) => formatPercent(dealInRate)],
    ['Points', ({ points }) => formatWithSign(points)],
  ]);
  const [chosen, ...others] = summaries;
  const names = (found: readonly PlayoutSummary[]): string =>
    found.map(({ action }) => formatAction(action)).join(' and ');
  const better = others.filter(({ gainCi95 }) => gainCi95![0] > 0);
  const unclear = others.filter(({ gainCi95 }) => gainCi95![1] >= 0);
  let verdict = `The playouts support ${names([chosen])}.`;
  if (better.length > 0) verdict = `The playouts prefer ${names(better)} to ${names([chosen])}.`;
  else if (unclear.length > 0) {
    verdict = `The playouts cannot tell ${names([chosen])} from ${names(unclear)}.`;
  }
  return others.length > 0 ? `${table}\n${verdict}` : table;
}
