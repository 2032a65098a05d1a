// All of a player's finished games, and their statistics.
import type { ParseKeys } from 'i18next';
import { useCallback, useState, type ReactNode } from 'react';
import type { OwnFigures, OwnGame } from '../../protocol/lobby';
import { Page } from '../app/page';
import { Problem } from '../common/controls';
import { Button } from '../common/elements';
import { useLoaded, useTask } from '../common/hooks';
import { changeText } from '../locales/numbers';
import { useText } from '../locales/text';
import { loadOwnGames, loadOwnStatistics } from './api';
import { MatchList } from './match-list';

const GAMES_IN_PAGE = 20;
const COUNTING_MILLISECONDS = 200;

type Row = readonly [label: ParseKeys, format: (own: OwnFigures) => string | undefined];

const percent = (share: number | null): string | undefined =>
  share === null ? undefined : `${(100 * share).toFixed(1)}%`;
const change = (value: number | null | undefined, decimals = 0): string | undefined =>
  typeof value === 'number' ? changeText(value, decimals) : undefined;
const interval = (bounds?: readonly number[]): string | undefined =>
  bounds?.map((bound) => bound.toFixed(2)).join('–');

const MAIN_ROWS: readonly Row[] = [
  ['statistics.games', (own) => String(own.games)],
  ['statistics.placements', (own) => own.placements.join(' / ')],
  ['statistics.rank', (own) => own.averageRank.toFixed(2)],
  ['statistics.interval', (own) => interval(own.averageRankCi95)],
  ['statistics.averageLuck', (own) => change(own.averageLuck, 2)],
  ['statistics.adjustedRank', (own) => own.adjustedRank?.toFixed(2)],
  ['statistics.interval', (own) => interval(own.adjustedRankCi95)],
  ['statistics.averageScoreDelta', (own) => change(own.averageScoreDelta)],
  ['statistics.winRate', (own) => percent(own.winRate)],
  ['statistics.dealInRate', (own) => percent(own.dealInRate)],
  ['statistics.riichiRate', (own) => percent(own.riichiRate)],
  ['statistics.callRate', (own) => percent(own.callRate)],
];

const EXTRA_ROWS: readonly Row[] = [
  ['statistics.averageRankPoints', (own) => change(own.averageRankPoints, 1)],
  ['statistics.averageResult', (own) => change(own.averageResult, 1)],
  ['statistics.averageWinValue', (own) => own.averageWinValue?.toFixed(0)],
  ['statistics.averageDealInValue', (own) => own.averageDealInValue?.toFixed(0)],
  ['statistics.averageWinTurn', (own) => own.averageWinTurn?.toFixed(1)],
  ...(['afterRiichi', 'afterCall'] as const).flatMap((after): Row[] => [
    [`statistics.${after}.win`, (own) => percent(own[after].winRate)],
    [`statistics.${after}.dealIn`, (own) => percent(own[after].dealInRate)],
    [`statistics.${after}.change`, (own) => change(own[after].averageScoreDelta)],
  ]),
  ['statistics.drawRate', (own) => percent(own.drawRate)],
  ['statistics.bustRate', (own) => percent(own.bustRate)],
];

interface FiguresProps {
  readonly rows: readonly Row[];
  readonly columns: readonly OwnFigures[];
}

function Figures({ rows, columns }: FiguresProps): ReactNode {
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
    latest.value?.uncounted ? COUNTING_MILLISECONDS : null,
  );
  const isCounting = Boolean(value?.uncounted) && !problem;
  const columns = value?.statistics ?? [];
  return (
    <section className="matches" aria-label={t('statistics.title')}>
      <h2>{t('statistics.title')}</h2>
      {problem && <Problem title={t('sorry')} cause={problem} />}
      {!value && !problem && <p className="empty">{t('loading')}</p>}
      {isCounting && (
        <p className="empty">{t('statistics.counting', { games: value?.uncounted })}</p>
      )}
      {value?.uncounted === 0 && columns.length === 0 && (
        <p className="empty">{t('statistics.none')}</p>
      )}
      {value?.uncounted === 0 && columns.length > 0 && (
        <div className="card">
          <Figures rows={MAIN_ROWS} columns={columns} />
          <p className="muted">{t('statistics.luck')}</p>
          <details>
            <summary>{t('statistics.more')}</summary>
            <Figures rows={EXTRA_ROWS} columns={columns} />
          </details>
        </div>
      )}
    </section>
  );
}

function FinishedGames(): ReactNode {
  const { t } = useText();
  const { value: first, problem } = useLoaded(useCallback(() => loadOwnGames(GAMES_IN_PAGE), []));
  const [later, setLater] = useState<readonly (readonly OwnGame[])[]>([]);
  const more = useTask();
  if (problem) return <Problem title={t('sorry')} cause={problem} />;
  if (!first) return <p className="muted">{t('loading')}</p>;

  const skip = GAMES_IN_PAGE * (later.length + 1);
  const loadMore = async (): Promise<void> =>
    setLater([...later, (await loadOwnGames(GAMES_IN_PAGE, skip)).finished]);
  // A game that ends meanwhile pushes one from each page on to the next.
  const games = new Map(
    [first.finished, ...later].flat().map((game) => [game.match.matchID, game]),
  );
  return (
    <MatchList
      title={t('lobby.finished')}
      whenEmpty={t('lobby.noneMine')}
      games={[...games.values()]}
    >
      {more.problem && <Problem title={t('sorry')} cause={more.problem} />}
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
