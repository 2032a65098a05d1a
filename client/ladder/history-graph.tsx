import type { CSSProperties, ReactNode } from 'react';
import type { LadderResponse } from '../../protocol/ladders';
import { formatSigned, useText } from '../locales/text';
import { LineGraph } from '../results/line-graph';
import type { Measure } from './parts';

const COLOURS = [
  '#ecc56c',
  '#7cc7f2',
  '#f59c8c',
  '#93e2b2',
  '#cdb6f5',
  '#f5a9d3',
  '#d4e67a',
  '#e9e4d4',
];
const OTHERS_COLOUR = '#86a397';
const LABELS = 5;
const SIZE = [400, 250] as const;

/** The names that get a line, in an order that their results do not change. */
function leadersOf({ standings, houseBots, entrants }: LadderResponse, measure: Measure): string[] {
  const leaders = standings.toSorted((a, b) => b[measure] - a[measure]).slice(0, COLOURS.length);
  const names = [...entrants.map(({ name }) => name), ...houseBots];
  return names.filter((name) => leaders.some((leader) => leader.name === name));
}

/** Gives each leader a colour of its own. */
export function coloursOf(ladder: LadderResponse, measure: Measure): (name: string) => string {
  const leaders = leadersOf(ladder, measure);
  return (name) => COLOURS[leaders.indexOf(name)] ?? OTHERS_COLOUR;
}

interface Props {
  readonly ladder: LadderResponse;
  readonly measure: Measure;
  /** By default, the leaders. */
  readonly names?: readonly string[];
}

/** Ratings or total points against the number of the ladder's games. */
export function HistoryGraph({ ladder, measure, names: chosen }: Props): ReactNode {
  const { t, language } = useText();
  const { history } = ladder;
  const names = chosen ?? leadersOf(ladder, measure);
  const colourOf = coloursOf(ladder, measure);
  if (history.length < 2) return <p className="empty">{t('ladder.noGraph')}</p>;

  const lines = names.map((name) =>
    history.flatMap(({ values }, index) => {
      const [, rating, totalPoints] = values.find((value) => value[0] === name) ?? [];
      const value = { rating, totalPoints }[measure];
      return value === undefined ? [] : [{ index, value }];
    }),
  );
  const values = lines.flat().map(({ value }) => value);
  const spacing = Math.ceil(history.length / LABELS);
  const dates = [history[0], history.at(-1)!].map(({ at }) => new Date(at));
  return (
    <figure className="card history">
      <LineGraph
        title={t(`ladder.graphs.${measure}`)}
        size={SIZE}
        series={[]}
        range={[Math.min(-1, ...values), Math.max(1, ...values)]}
        format={(value) => formatSigned(value, Number.isInteger(value) ? 0 : 1)}
        labels={history.map(({ games }, index) => (index % spacing ? '' : String(games)))}
      >
        {(x, y) =>
          lines.map((line, at) => (
            <g key={names[at]} color={colourOf(names[at])}>
              <title>{names[at]}</title>
              <polyline
                points={line.map(({ index, value }) => `${x(index)},${y(value)}`).join(' ')}
              />
              {line.slice(-1).map(({ index, value }) => (
                <circle key="end" cx={x(index)} cy={y(value)} r={3} />
              ))}
            </g>
          ))
        }
      </LineGraph>
      <figcaption>
        <p className="muted">
          {t('ladder.axis', {
            dates: new Intl.DateTimeFormat(language, { dateStyle: 'medium' }).formatRange(
              dates[0],
              dates[1],
            ),
          })}
        </p>
        <ul className="wrap-row">
          {names.map((name) => (
            <li key={name} style={{ '--series': colourOf(name) } as CSSProperties}>
              <bdi>{name}</bdi>
            </li>
          ))}
        </ul>
      </figcaption>
    </figure>
  );
}
