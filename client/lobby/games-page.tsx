// All of a player's finished games, and their statistics.
import type { ParseKeys } from 'i18next';
import { useCallback, useState, type ReactNode } from 'react';
import type { PlayerSummary, PlayerGame } from '../../protocol/lobby';
import { Page } from '../app/page';
import { LINKS } from '../app/routes';
import { Problem, Button } from '../common/controls';
import { useLoaded, useTask } from '../common/hooks';
import { formatSigned, useText } from '../locales/text';
import { loadOwnGames, loadOwnStatistics } from './api';
import { MatchList } from './match-list';

const PAGE_SIZE = 20;
const POLL_MILLISECONDS = 200;

type Row = readonly [label: ParseKeys, format: (own: PlayerSummary) => string | undefined];

const formatPercent = (share: number | null): string | undefined =>
  share === null ? undefined : `${(100 * share).toFixed(1)}%`;
const formatDelta = (value: number | null | undefined, decimals = 0): string | undefined =>
  typeof value === 'number' ? formatSigned(value, decimals) : undefined;
const formatInterval = (bounds?: readonly number[] | null): string | undefined =>
  bounds?.map((bound) => bound.toFixed(2)).join('–');

const MAIN_ROWS: Row[] = [
  ['statistics.games', (own) => String(own.games)],
  [
    'statistics.placements',
    (own) => own.placements.map((times) => Number(times.toFixed(2))).join(' / '),
  ],
  ['statistics.rank', (own) => own.averageRank.toFixed(2)],
  ['statistics.interval', (own) => formatInterval(own.averageRankCi95)],
  ['statistics.averageLuck', (own) => formatDelta(own.averageLuck, 2)],
  ['statistics.adjustedRank', (own) => own.adjustedRank?.toFixed(2)],
  ['statistics.interval', (own) => formatInterval(own.adjustedRankCi95)],
  ['statistics.averageScoreDelta', (own) => formatDelta(own.averageScoreDelta)],
  ['statistics.winRate', (own) => formatPercent(own.winRate)],
  ['statistics.dealInRate', (own) => formatPercent(own.dealInRate)],
  ['statistics.riichiRate', (own) => formatPercent(own.riichiRate)],
  ['statistics.callRate', (own) => formatPercent(own.callRate)],
];

const EXTRA_ROWS: Row[] = [
  ['statistics.averageRankPoints', (own) => formatDelta(own.averageRankPoints, 1)],
  ['statistics.averageResult', (own) => formatDelta(own.averageResult, 1)],
  ['statistics.averageWinValue', (own) => own.averageWinValue?.toFixed(0)],
  ['statistics.averageDealInValue', (own) => own.averageDealInValue?.toFixed(0)],
  ['statistics.averageWinTurn', (own) => own.averageWinTurn?.toFixed(1)],
  ...(['afterRiichi', 'afterCall'] as const).flatMap((after): Row[] => [
    [`statistics.${after}.win`, (own) => formatPercent(own[after].winRate)],
    [`statistics.${after}.dealIn`, (own) => formatPercent(own[after].dealInRate)],
    [`statistics.${after}.change`, (own) => formatDelta(own[after].averageScoreDelta)],
  ]),
  ['statistics.drawRate', (own) => formatPercent(own.drawRate)],
  ['statistics.bustRate', (own) => formatPercent(own.bustRate)],
];

function StatisticsTable({
  rows,
  columns,
}: {
  rows: Row[];
  columns: readonly PlayerSummary[];
}): ReactNode {
  const { t } = useText();
  return (
    <table className="own-figures">
      <thead>
        <tr>
          <td />
          {columns.map(({ seats }) => (
            <th key={seats} scope="col">
              {t('statistics.players', { players: seats })}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map(([label, format], index) => (
          <tr key={index}>
            <th scope="row">{t(label)}</th>
            {columns.map((own) => (
              <td key={own.seats}>{format(own) ?? '–'}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Statistics(): ReactNode {
  const { t } = useText();
  const { value, problem } = useLoaded(loadOwnStatistics, (latest) =>
    latest.value?.uncounted ? POLL_MILLISECONDS : null,
  );
  const { uncounted, statistics: columns = [] } = value ?? {};
  const isCounting = Boolean(uncounted) && !problem;
  return (
    <section className="matches" aria-label={t('statistics.title')}>
      <h2>{t('statistics.title')}</h2>
      {problem && <Problem cause={problem} />}
      {!value && !problem && <p className="empty">{t('loading')}</p>}
      {isCounting && <p className="empty">{t('statistics.counting', { games: uncounted })}</p>}
      {uncounted === 0 && columns.length === 0 && <p className="empty">{t('statistics.none')}</p>}
      {uncounted === 0 && columns.length > 0 && (
        <div className="card">
          <StatisticsTable rows={MAIN_ROWS} columns={columns} />
          <p className="muted">{t('statistics.luck')}</p>
          <details>
            <summary>{t('statistics.more')}</summary>
            <StatisticsTable rows={EXTRA_ROWS} columns={columns} />
          </details>
        </div>
      )}
    </section>
  );
}

function FinishedGames(): ReactNode {
  const { t } = useText();
  const { value: first, problem } = useLoaded(useCallback(() => loadOwnGames(PAGE_SIZE), []));
  const [laterPages, setLaterPages] = useState<readonly (readonly PlayerGame[])[]>([]);
  const more = useTask();
  if (problem) return <Problem cause={problem} />;
  if (!first) return <p className="muted">{t('loading')}</p>;

  const skip = PAGE_SIZE * (laterPages.length + 1);
  const loadMore = async (): Promise<void> =>
    setLaterPages([...laterPages, (await loadOwnGames(PAGE_SIZE, skip)).finished]);
  // Deduplicate by ID: a game that finishes between two requests shifts the pages by one.
  const games = new Map(
    [first.finished, ...laterPages].flat().map((game) => [game.match.matchID, game]),
  );
  return (
    <MatchList
      title={t('lobby.finished')}
      emptyText={t('lobby.noneMine')}
      games={[...games.values()]}
    >
      {first.finishedInAll > 0 && (
        <a className="button" href={`${LINKS.study}?games=mine`}>
          {t('lobby.study')}
        </a>
      )}
      {more.problem && <Problem cause={more.problem} />}
      {skip < first.finishedInAll && (
        <Button disabled={more.isBusy} onClick={() => more.run(loadMore)}>
          {t('lobby.showMore')}
        </Button>
      )}
    </MatchList>
  );
}

export function GamesPage(): ReactNode {
  const { t } = useText();
  return (
    <Page title={t('lobby.mine')}>
      <div className="columns">
        <Statistics />
        <FinishedGames />
      </div>
    </Page>
  );
}
