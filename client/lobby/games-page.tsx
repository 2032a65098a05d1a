// All of a player's finished games, and their statistics.
import type { TFunction } from 'i18next';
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

type Row = readonly [name: string, textOf: (own: OwnFigures) => string | undefined];

const percent = (share: number | null): string | undefined =>
  share === null ? undefined : `${(100 * share).toFixed(1)}%`;
const change = (value: number | null | undefined, decimals = 0): string | undefined =>
  typeof value === 'number' ? changeText(value, decimals) : undefined;
const interval = (bounds?: readonly number[]): string | undefined =>
  bounds?.map((bound) => bound.toFixed(2)).join('–');

function mainRows(t: TFunction): Row[] {
  return [
    [t('statistics.games'), (own) => String(own.games)],
    [t('statistics.placements'), (own) => own.placements.join(' / ')],
    [t('statistics.rank'), (own) => own.averageRank.toFixed(2)],
    [t('statistics.interval'), (own) => interval(own.averageRankCi95)],
    [t('statistics.averageLuck'), (own) => change(own.averageLuck, 2)],
    [t('statistics.adjustedRank'), (own) => own.adjustedRank?.toFixed(2)],
    [t('statistics.interval'), (own) => interval(own.adjustedRankCi95)],
    [t('statistics.averageScoreDelta'), (own) => change(own.averageScoreDelta)],
    ...(['winRate', 'dealInRate', 'riichiRate', 'callRate'] as const).map((rate): Row => [
      t(`statistics.${rate}`),
      (own) => percent(own[rate]),
    ]),
  ];
}

function furtherRows(t: TFunction): Row[] {
  return [
    [t('statistics.averageRankPoints'), (own) => change(own.averageRankPoints, 1)],
    [t('statistics.averageResult'), (own) => change(own.averageResult, 1)],
    [t('statistics.averageWinValue'), (own) => own.averageWinValue?.toFixed(0)],
    [t('statistics.averageDealInValue'), (own) => own.averageDealInValue?.toFixed(0)],
    [t('statistics.averageWinTurn'), (own) => own.averageWinTurn?.toFixed(1)],
    ...(['afterRiichi', 'afterCall'] as const).flatMap((after): Row[] => [
      [t(`statistics.${after}.win`), (own) => percent(own[after].winRate)],
      [t(`statistics.${after}.dealIn`), (own) => percent(own[after].dealInRate)],
      [t(`statistics.${after}.change`), (own) => change(own[after].averageScoreDelta)],
    ]),
    [t('statistics.drawRate'), (own) => percent(own.drawRate)],
    [t('statistics.bustRate'), (own) => percent(own.bustRate)],
  ];
}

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
        {rows.map(([name, textOf], index) => (
          <tr key={index}>
            <th scope="row">{name}</th>
            {columns.map((own) => (
              <td key={own.seats}>{textOf(own) ?? '–'}</td>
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
          <Figures rows={mainRows(t)} columns={columns} />
          <p className="muted">{t('statistics.luck')}</p>
          <details>
            <summary>{t('statistics.more')}</summary>
            <Figures rows={furtherRows(t)} columns={columns} />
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
