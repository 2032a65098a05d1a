import { nice, ticks } from 'd3-array';
import type { ReactNode } from 'react';

const MARGIN = { right: 16, top: 8, bottom: 20 };
/** The width that an x-axis label such as `E2-1` needs. */
const LABEL_WIDTH = 32;

interface Props {
  readonly title: string;
  readonly size: readonly [width: number, height: number];
  /** The y values of each line: one line per seat, or a single line. */
  readonly series: readonly (readonly number[])[];
  /** The minimum extent of the y-axis, from bottom to top. It may be descending. */
  readonly range: readonly [bottom: number, top: number];
  readonly format: (value: number) => string;
  /** The x-axis label of each point, or an empty string. */
  readonly labels: readonly string[];
  /** Renders an overlay, given the scales of the two axes. */
  readonly children?: (x: (index: number) => number, y: (value: number) => number) => ReactNode;
}

export function LineGraph(props: Props): ReactNode {
  const { title, size, series, range, format, labels, children } = props;
  const [width, height] = size;
  const steps = Math.min(4, Math.round(height / 35));
  const [bottom, top] = nice(...range, steps);
  const lines = ticks(bottom, top, steps);
  const left = 10 + 7 * Math.max(...lines.map((value) => format(value).length));
  const x = (index: number): number =>
    left + ((width - MARGIN.right - left) * index) / Math.max(1, labels.length - 1);
  const y = (value: number): number =>
    MARGIN.top + ((height - MARGIN.top - MARGIN.bottom) * (top - value)) / (top - bottom);

  const labelled: number[] = [];
  for (const [index, label] of labels.entries()) {
    const hasRoom = labelled.length === 0 || x(index) - x(labelled.at(-1)!) >= LABEL_WIDTH;
    if (label && hasRoom) labelled.push(index);
  }
  return (
    <svg className="line-graph" viewBox={`0 0 ${width} ${height}`} role="img" aria-label={title}>
      {lines.map((value) => (
        <g key={value} transform={`translate(0 ${y(value)})`}>
          <path className="grid" d={`M${left} 0H${width - MARGIN.right}`} />
          <text x={left - 6} y={4} textAnchor="end">
            {format(value)}
          </text>
        </g>
      ))}
      {labelled.map((index) => (
        <text key={index} className="round-label" x={x(index)} y={height - 4} textAnchor="middle">
          {labels[index]}
        </text>
      ))}
      {series.map((values, seat) => (
        <polyline
          key={seat}
          className="series"
          data-seat={seat}
          points={values.map((value, index) => `${x(index)},${y(value)}`).join(' ')}
        />
      ))}
      {children?.(x, y)}
    </svg>
  );
}
