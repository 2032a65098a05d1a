import { Bot, House, User } from 'lucide-react';
import type { CSSProperties, ReactNode } from 'react';
import { FAULT_KINDS, type Standing } from '../../protocol/ladders';
import { formatSigned, useText } from '../locales/text';
import { entrantLink, type VisitedLadder } from './api';
import { coloursOf } from './history-graph';
import { formatRatingInterval, type Measure } from './parts';

const ICONS = { bot: Bot, house: House, person: User };

type Named = Pick<Standing, 'name' | 'kind' | 'status' | 'isRemoved'>;

function Name({ ladder, row }: { ladder: VisitedLadder; row: Named }): ReactNode {
  const { t } = useText();
  const Icon = ICONS[row.kind];
  const status = row.status && t(`ladder.statuses.${row.status}`);
  return (
    <th scope="row">
      <a href={entrantLink(ladder.id, row.name)} data-own={ladder.own.includes(row.name)}>
        <Icon role="img" aria-label={t(`ladder.kinds.${row.kind}`)} />
        <bdi>{row.name}</bdi>
        {status && <span className="online" role="img" aria-label={status} title={status} />}
        {row.isRemoved && <span className="badge quiet">{t('ladder.removed')}</span>}
      </a>
    </th>
  );
}

/** Draws a rating and its interval on an axis from `-extent` to `extent`. */
function IntervalBar({ row, extent }: { row: Standing; extent: number }): ReactNode {
  const { t } = useText();
  const x = (rating: number): string => `${50 + (48 * rating) / extent}%`;
  const [low, high] = row.ratingCi95 ?? [row.rating, row.rating];
  return (
    <div className="interval">
      <svg aria-hidden>
        <line className="zero" x1="50%" x2="50%" y2="100%" />
        <line x1={x(low)} x2={x(high)} y1="50%" y2="50%" />
        <circle cx={x(row.rating)} cy="50%" r={4} />
      </svg>
      <small>{formatRatingInterval(row, t)}</small>
    </div>
  );
}

export function Standings({
  ladder,
  measure,
}: {
  ladder: VisitedLadder;
  measure: Measure;
}): ReactNode {
  const { t } = useText();
  const rows = ladder.standings.toSorted((a, b) => b[measure] - a[measure]);
  const ends = rows.flatMap(({ rating, ratingCi95 }) => ratingCi95 ?? rating);
  const extent = Math.max(1, ...ends.map(Math.abs));
  const newcomers = ladder.entrants.filter(
    ({ name, isRemoved }) => !isRemoved && !rows.some((row) => row.name === name),
  );
  if (rows.length + newcomers.length === 0) {
    return <p className="empty">{t('ladder.noEntrants')}</p>;
  }

  const colourOf = coloursOf(ladder, measure);
  const sortBy = (column: Measure): 'descending' | undefined =>
    column === measure ? 'descending' : undefined;
  const faultsOf = (row: Standing): string =>
    FAULT_KINDS.map((kind) => `${t(`ladder.faultKinds.${kind}`)}: ${row[kind]}`).join('\n');
  return (
    <div className="card standings" role="region" aria-label={t('ladder.standings')} tabIndex={0}>
      <table>
        <thead>
          <tr>
            <td />
            <th scope="col">{t('ladder.columns.name')}</th>
            <th scope="col" aria-sort={sortBy('rating')}>
              {t('ladder.measures.rating')}
            </th>
            <th scope="col">{t('statistics.interval')}</th>
            <th scope="col" aria-sort={sortBy('totalPoints')}>
              {t('ladder.columns.points')}
            </th>
            {(['rank', 'adjusted', 'games', 'faults'] as const).map((column) => (
              <th key={column} scope="col">
                {t(`ladder.columns.${column}`)}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, index) => (
            <tr key={row.name} style={{ '--series': colourOf(row.name) } as CSSProperties}>
              <td>{index + 1}</td>
              <Name ladder={ladder} row={row} />
              <td>
                <strong>{formatSigned(row.rating)}</strong>
              </td>
              <td>
                <IntervalBar row={row} extent={extent} />
              </td>
              <td data-sign={Math.sign(row.totalPoints)}>{formatSigned(row.totalPoints, 1)}</td>
              <td>{row.averageRank.toFixed(2)}</td>
              <td>{row.adjustedRank?.toFixed(2) ?? '–'}</td>
              <td>{row.games}</td>
              <td title={row.kind === 'bot' ? faultsOf(row) : undefined}>{row.faults}</td>
            </tr>
          ))}
          {newcomers.map((row) => (
            <tr key={row.name}>
              <td />
              <Name ladder={ladder} row={row} />
              <td colSpan={7} className="muted unrated">
                {t(row.status ? `ladder.statuses.${row.status}` : 'ladder.noGames')}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
