import { nice, ticks } from 'd3-array';
import type { ReactNode } from 'react';
import { firstRound, type Seat } from '../../game/engine/state';
import { scoreText } from '../locales/numbers';
import { useText } from '../locales/text';
import { isSameRound, type Scene } from '../table/scene';

const [WIDTH, HEIGHT] = [420, 150];
const PLOT = { left: 44, right: WIDTH - 14, top: 8, bottom: HEIGHT - 22 };
const MOST_LABELS = 12;

/** Lines differ in their dashes as well as in colour. */
export function SeriesKey({ seat }: { readonly seat: Seat }): ReactNode {
  return (
    <svg className="series-key" viewBox="0 0 22 6" aria-hidden>
      <path className="series" data-seat={seat} d="M1 3h20" />
    </svg>
  );
}

interface Props {
  readonly scene: Scene;
  readonly finalScores: readonly number[];
}

/** Every seat's score after each round. */
export function ScoreGraph({ scene: { table, rounds }, finalScores }: Props): ReactNode {
  const { t, windSign } = useText();
  const opening = firstRound(table.rules);
  const points = [
    ...(isSameRound(rounds[0], opening) ? [{ label: '', scores: opening.scores }] : []),
    ...rounds
      .filter(({ result }) => result)
      .map(({ wind, dealer, result }) => ({
        label: windSign(wind) + (dealer + 1),
        scores: result!.next ? result!.scores : finalScores,
      })),
  ];
  if (points.length < 2) return null;

  const all = points.flatMap(({ scores }) => scores);
  // With room on top, so that a game in which nothing is paid has a scale too.
  const lines = ticks(...nice(Math.min(...all), Math.max(...all) + 1000, 4), 4);
  const x = (index: number): number =>
    PLOT.left + ((PLOT.right - PLOT.left) * index) / (points.length - 1);
  const y = (score: number): number =>
    PLOT.bottom - ((PLOT.bottom - PLOT.top) * (score - lines[0])) / (lines.at(-1)! - lines[0]);
  const labelEvery = Math.ceil(points.length / MOST_LABELS);
  return (
    <svg
      className="score-graph"
      viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
      role="img"
      aria-label={t('results.graph')}
    >
      {lines.map((score) => (
        <g key={score} transform={`translate(0 ${y(score)})`}>
          <path className="grid" d={`M${PLOT.left} 0H${PLOT.right}`} />
          <text x={PLOT.left - 6} y={3.5} textAnchor="end">
            {scoreText(score)}
          </text>
        </g>
      ))}
      {points.map(({ label }, index) => (
        <text key={index} x={x(index)} y={HEIGHT - 6} textAnchor="middle">
          {index % labelEvery === 0 && label}
        </text>
      ))}
      {finalScores.map((_, seat) => (
        <polyline
          key={seat}
          className="series"
          data-seat={seat}
          points={points.map(({ scores }, index) => `${x(index)},${y(scores[seat])}`).join(' ')}
        />
      ))}
    </svg>
  );
}
