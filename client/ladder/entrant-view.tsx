// One entrant or house bot: its results, its opponents, its games and, for a bot's author, its faults.
import { ChevronLeft } from 'lucide-react';
import { useCallback, useState, type ReactNode } from 'react';
import { FAULT_KINDS, type BotFault, type HeadToHead, type Standing } from '../../protocol/ladders';
import { Page } from '../app/page';
import { LINKS, navigate } from '../app/routes';
import { Problem } from '../common/controls';
import { useLoaded } from '../common/hooks';
import { formatSigned, useText } from '../locales/text';
import { askLadder, entrantLink } from './api';
import { TokenDialog } from './dialogs';
import { Games, useGames } from './games';
import { HistoryGraph } from './history-graph';
import { TaskButton, Time, formatRatingInterval, type LadderProps } from './parts';

type Figure = readonly [label: string, value: string | number, note?: string];

function Figures({ items }: { readonly items: readonly Figure[] }): ReactNode {
  return (
    <dl className="ladder-figures">
      {items.map(([label, value, note]) => (
        <div key={label} className="card">
          <dt>{label}</dt>
          <dd>{value}</dd>
          {note && <dd className="muted">{note}</dd>}
        </div>
      ))}
    </dl>
  );
}

function Results({ own }: { readonly own: Standing }): ReactNode {
  const { t } = useText();
  const interval = (ends?: readonly number[] | null): string | undefined =>
    ends?.map((end) => end.toFixed(2)).join('–');
  const placements = own.placements.map((times) => Number(times.toFixed(2))).join(' / ');
  return (
    <Figures
      items={[
        [t('ladder.measures.rating'), formatSigned(own.rating), formatRatingInterval(own, t)],
        [t('ladder.measures.totalPoints'), formatSigned(own.totalPoints, 1)],
        [t('statistics.rank'), own.averageRank.toFixed(2), interval(own.averageRankCi95)],
        [
          t('statistics.adjustedRank'),
          own.adjustedRank?.toFixed(2) ?? '–',
          interval(own.adjustedRankCi95),
        ],
        [t('statistics.games'), own.games, placements],
        [t('ladder.columns.faults'), own.faults],
      ]}
    />
  );
}

function Opponents({ id, rows }: { id: string; rows: readonly HeadToHead[] }): ReactNode {
  const { t } = useText();
  return (
    <section className="matches" aria-label={t('ladder.headToHead')}>
      <h2>{t('ladder.headToHead')}</h2>
      <div className="card head-to-head">
        <table>
          <thead>
            <tr>
              <th scope="col">{t('ladder.opponent')}</th>
              <th scope="col">{t('ladder.above')}</th>
              <td />
              <th scope="col">{t('ladder.below')}</th>
            </tr>
          </thead>
          <tbody>
            {rows.map(({ name, above, below }) => (
              <tr key={name}>
                <th scope="row">
                  <a href={entrantLink(id, name)}>
                    <bdi>{name}</bdi>
                  </a>
                </th>
                <td>{above}</td>
                <td>
                  <div className="share-bar" aria-hidden>
                    <span style={{ flex: above }} />
                    <span style={{ flex: below }} />
                  </div>
                </td>
                <td>{below}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </section>
  );
}

/** Loads the faults again whenever `total` has changed. */
function FaultList({ id, name, total }: { id: string; name: string; total: number }): ReactNode {
  const { t } = useText();
  const load = useCallback(
    async () => ({ ...(await askLadder<{ faults: BotFault[] }>(id, 'faults', { name })), total }),
    [id, name, total],
  );
  const { value, problem } = useLoaded(load);
  if (problem) return <Problem cause={problem} />;
  return value?.faults.map(({ kind, at, matchID, round, message, exchange }, index) => (
    <details key={value.total - index} className="card bot-fault">
      <summary>
        {t(`ladder.faultKinds.${kind}`)} · {round} · <Time at={at} />
      </summary>
      <p lang="en">{message}</p>
      <pre tabIndex={0}>{exchange.join('\n')}</pre>
      <a className="button" href={LINKS.room(matchID)}>
        {t('ladder.openGame')}
      </a>
    </details>
  ));
}

export function EntrantView(props: LadderProps & { readonly name: string }): ReactNode {
  const { ladder, refresh, name } = props;
  const { id } = ladder;
  const { t } = useText();
  const [token, setToken] = useState<string>();
  const games = useGames(ladder, name);
  const standing = ladder.standings.find((row) => row.name === name);
  const entrant = ladder.entrants.find((one) => one.name === name);
  const known = entrant ?? standing;
  const isAuthor = entrant?.kind === 'bot' && ladder.own.includes(name);

  const replaceToken = async (): Promise<void> =>
    setToken((await askLadder<{ token: string }>(id, 'token', { name })).token);
  const remove = (): Promise<void> =>
    askLadder(id, 'remove', { name }).then(() => navigate(LINKS.ladder(id)));
  return (
    <Page>
      <header className="ladder-header">
        <div>
          <a className="flex-row muted" href={LINKS.ladder(id)}>
            <ChevronLeft aria-hidden />
            <bdi>{ladder.name}</bdi>
          </a>
          <h1 className="ladder-title">
            <bdi>{name}</bdi>
            {known && <span className="badge quiet">{t(`ladder.kinds.${known.kind}`)}</span>}
            {known?.status && <span className="badge">{t(`ladder.statuses.${known.status}`)}</span>}
            {known?.isRemoved && <span className="badge absent">{t('ladder.removed')}</span>}
          </h1>
        </div>
        <div className="wrap-row">
          {isAuthor && (
            <TaskButton question={t('ladder.confirmToken')} task={replaceToken}>
              {t('ladder.newToken')}
            </TaskButton>
          )}
          {entrant && !entrant.isRemoved && (isAuthor || ladder.isOwner) && (
            <TaskButton question={t('ladder.confirmRemove', { name })} task={remove}>
              {t('ladder.remove')}
            </TaskButton>
          )}
        </div>
      </header>
      {!known && <p className="lead">{t('refusals.noEntrant')}</p>}
      {standing && <Results own={standing} />}
      <div className="columns">
        <div className="match-lists">
          {standing && <Opponents id={id} rows={games.page?.headToHead ?? []} />}
          {entrant?.kind === 'bot' && (
            <section className="matches" aria-label={t('ladder.columns.faults')}>
              <h2>{t('ladder.columns.faults')}</h2>
              <Figures
                items={FAULT_KINDS.map((kind) => [t(`ladder.faultKinds.${kind}`), entrant[kind]])}
              />
              {isAuthor && (
                <FaultList
                  id={id}
                  name={name}
                  total={FAULT_KINDS.reduce((sum, kind) => sum + entrant[kind], 0)}
                />
              )}
            </section>
          )}
        </div>
        <div className="match-lists">
          {standing && (
            <section className="matches">
              <h2>{t('ladder.graphs.rating')}</h2>
              <HistoryGraph ladder={ladder} measure="rating" names={[name]} />
            </section>
          )}
          {known && <Games {...{ ladder, refresh, name }} {...games} />}
        </div>
      </div>
      {token && <TokenDialog id={id} token={token} onClose={() => setToken(undefined)} />}
    </Page>
  );
}
